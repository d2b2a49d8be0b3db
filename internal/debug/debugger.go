// Package debug pauses a flow between steps and hands it to a front end, such as the terminal.
package debug

import (
	"context"
	"math"
	"path/filepath"
	"slices"
	"strconv"
	"sync"

	"github.com/waymark/waymark/internal/diag"
	"github.com/waymark/waymark/internal/engine"
	"github.com/waymark/waymark/internal/flow"
	"github.com/waymark/waymark/internal/result"
)

// Resume says how far a paused flow goes on.
type Resume int

// The ways to go on.
const (
	// Step pauses before the very next step, and Next before the next that is not inside this one.
	Step Resume = iota
	Next
	// Continue pauses at a breakpoint or a failure, and Detach never.
	Continue
	Detach
	// Quit fails the flow here. Its finally still runs.
	Quit
)

// Pause is a flow that waits before a step, or after one: one that has failed, or the one that it was to run to.
type Pause struct {
	engine.Moment
	After   bool
	Failure *diag.Error
}

const never = -1

// Debugger decides where a flow pauses. It begins paused.
type Debugger struct {
	front func(context.Context, Pause) Resume
	// paused lets one of a loop's concurrent rounds pause at a time.
	paused sync.Mutex

	mu sync.Mutex
	// depth is the deepest at which the next step pauses.
	depth       int
	breakpoints []string
	detached    bool
	lastFailure *diag.Error
	// lastUnpaused is the number of the step after which it pauses first, or 0.
	lastUnpaused int
}

// New returns a debugger that calls front for each pause, and goes on as that says.
func New(front func(context.Context, Pause) Resume) *Debugger {
	return &Debugger{front: front, depth: math.MaxInt}
}

// Hooks attach the debugger to a run.
func (d *Debugger) Hooks() engine.Hooks {
	return engine.Hooks{
		Before: func(ctx context.Context, moment engine.Moment) error { return d.pause(ctx, Pause{Moment: moment}) },
		After: func(ctx context.Context, moment engine.Moment, record result.Step) error {
			if record.Error != nil && record.Error.Code == diag.Interrupted {
				return nil
			}
			return d.pause(ctx, Pause{moment, true, record.Error})
		},
	}
}

// RunTo lets the flow run until the step of this number has ended, or has been passed over.
func (d *Debugger) RunTo(number int) { d.lastUnpaused = number }

// Interrupt pauses a running flow before its next step.
func (d *Debugger) Interrupt() {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.depth, d.lastUnpaused = math.MaxInt, 0
}

// SetBreakpoint sets or clears one at a line, at FILE:LINE or at a step's id, and returns them all.
func (d *Debugger) SetBreakpoint(where string, on bool) []string {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.breakpoints = slices.DeleteFunc(d.breakpoints, func(each string) bool { return each == where }); on && where != "" {
		d.breakpoints = append(d.breakpoints, where)
	}
	return slices.Clone(d.breakpoints)
}

func (d *Debugger) stopsAt(pause Pause) bool {
	d.mu.Lock()
	defer d.mu.Unlock()
	if pause.Failure != nil {
		// The steps around the one that failed end with the same error.
		isNew := d.lastFailure == nil || pause.Failure.Error() != d.lastFailure.Error()
		d.lastFailure = pause.Failure
		return isNew && !d.detached
	}
	if d.lastFailure = nil; pause.After {
		return d.lastUnpaused > 0 && pause.Number == d.lastUnpaused
	}
	if pause.Number <= d.lastUnpaused {
		return false
	}
	return !d.detached && (pause.Depth <= d.depth || slices.ContainsFunc(d.breakpoints, func(where string) bool { return isAt(pause.Step, where) }))
}

func isAt(step *flow.Step, where string) bool {
	line := strconv.Itoa(step.Place.Line)
	return where == step.ID || where == line || where == step.Place.File+":"+line || where == filepath.Base(step.Place.File)+":"+line
}

func (d *Debugger) pause(ctx context.Context, pause Pause) error {
	d.paused.Lock()
	defer d.paused.Unlock()
	if ctx.Err() != nil || !d.stopsAt(pause) {
		return nil
	}
	resume := d.front(ctx, pause)
	d.mu.Lock()
	defer d.mu.Unlock()
	d.depth = map[Resume]int{Step: math.MaxInt, Next: pause.Depth, Continue: never}[resume]
	d.lastUnpaused = 0
	d.detached = resume == Detach || resume == Quit
	if resume == Quit {
		return diag.New(diag.Interrupted, "the debugger has quit")
	}
	return nil
}
