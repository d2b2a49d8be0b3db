package action

import (
	"context"
	"errors"

	"github.com/waymark/waymark/internal/flow"
	"github.com/waymark/waymark/internal/result"
)

// Runner is what an action may ask of the engine that runs it.
type Runner interface {
	// RunBlock runs steps inside this one.
	RunBlock(ctx context.Context, block flow.Block) error
	// RunRound runs a loop's steps for the nth time, from 1, with variables that hold meanwhile. It is false after a break.
	RunRound(ctx context.Context, block flow.Block, nth int, variables map[string]any) (more bool, err error)
	// RunRounds runs a round for each set of variables, so many at a time, each on a page of its own.
	RunRounds(ctx context.Context, block flow.Block, rounds []map[string]any, concurrency int) error
	// Call runs a subflow or a flow's file. What that saves is returned and, with share, is the caller's too.
	Call(ctx context.Context, target string, args map[string]any, share bool) (map[string]any, error)
	// RunText runs a step, written as in a flow, inside this one.
	RunText(ctx context.Context, step string) error
	// Reread decodes the step again, with the variables as they are now.
	Reread() (Action, error)

	// Value returns a variable's, or nil.
	Value(name string) any
	// Save sets a variable, which is then among the flow's outputs.
	Save(name string, value any, secret bool)
	// Gather adds rows to a data file of the run.
	Gather(rows result.Rows) error
	// Reached records a checkpoint.
	Reached(checkpoint result.Checkpoint)
	// Keep stores a file of this run under a folder of the project's own, and returns its path.
	Keep(folder, name string, data []byte) (string, error)
	// Baseline returns where a baseline is kept, and whether it is to be written. Those with no name are numbered.
	Baseline(name, ending string) (path string, update bool)
	// Mask hides the secrets in a text.
	Mask(text string) string

	// AwaitDialog waits until one has been answered since the last action.
	AwaitDialog(ctx context.Context) error
	// Use is the page's surroundings, and ChangeUse puts others over them.
	Use() flow.Use
	ChangeUse(ctx context.Context, use flow.Use) error
}

// ErrBreak ends the innermost loop.
var ErrBreak = errors.New("break outside of a loop")

// Jump goes on at the later step with that id.
type Jump struct{ ID string }

func (j Jump) Error() string { return "there is no later step with the id " + j.ID }

// Soft is a failure after which the flow goes on. It still fails.
type Soft struct{ Err error }

func (s Soft) Error() string { return s.Err.Error() }
func (s Soft) Unwrap() error { return s.Err }

func softIf(soft bool, err error) error {
	if soft && err != nil {
		return Soft{err}
	}
	return err
}
