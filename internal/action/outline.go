package action

import (
	"os"
	"strings"

	"github.com/waymark/waymark/internal/diag"
	"github.com/waymark/waymark/internal/flow"
	"github.com/waymark/waymark/internal/result"
	"github.com/waymark/waymark/internal/vars"
)

// Outline is what is known of a flow before it runs, at the step being checked.
type Outline struct {
	Structure
	Names *vars.Names
	Step  *flow.Step
}

// Structure is the engine's part in checking a step.
type Structure interface {
	// CheckBlock checks the steps inside this one.
	CheckBlock(block flow.Block, kind BlockKind) error
	// CheckCall checks a subflow or a flow's file, as called from here.
	CheckCall(target string) error
	CheckJump(id string) error
	CheckBreak() error
	NeedBaseURL()
	// NeedFile names one that the step reads, and NumberBaseline tells of a baseline of the step that has no name.
	NeedFile(path string)
	NumberBaseline()
	// LearnSecret tells of a secret that only the run will reveal.
	LearnSecret()
	ExpectCheckpoint(checkpoint result.Checkpoint)
}

// BlockKind says where a goto or a break inside a block may lead.
type BlockKind int

// The kinds.
const (
	Branch BlockKind = iota
	Loop
	// ConcurrentLoop cannot be left by a goto, as its other rounds go on.
	ConcurrentLoop
)

// checkAddress passes over one that starts with a variable, which may turn out to be absolute.
func (o *Outline) checkAddress(address string) error {
	known, _, _ := strings.Cut(address, "${")
	if known == "" || flow.IsAbsolute(known) || known != address && !strings.HasPrefix(known, "/") {
		return nil
	}
	o.NeedBaseURL()
	_, err := flow.BaseURL("http://localhost").Resolve(known)
	return err
}

// checkFile is for files that come with the flow, as opposed to those that an earlier step may write.
func (o *Outline) checkFile(written string) error {
	if written == "" || !isKnown(written) {
		return nil
	}
	path := flow.Beside(o.Step.Place.File, written)
	o.NeedFile(path)
	if _, err := os.Stat(path); err != nil {
		return diag.New(diag.Invalid, "there is no file %s", path).WithHint("paths start at the flow's folder")
	}
	return nil
}

func joined(errs ...error) error {
	var all diag.List
	for _, err := range errs {
		all.Add(err)
	}
	return all.Err()
}
