package action

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"github.com/waymark/waymark/internal/diag"
	"github.com/waymark/waymark/internal/driver"
	"github.com/waymark/waymark/internal/flow"
	"github.com/waymark/waymark/internal/secret"
	"github.com/waymark/waymark/internal/vars"
	"github.com/waymark/waymark/internal/yamlfile"
)

// Env is what one step runs in, and what it leaves for its record.
type Env struct {
	Runner
	Page    driver.Page
	Vars    *vars.Scope
	Step    *flow.Step
	BaseURL flow.BaseURL
	// Timeout and NavigationTimeout are the same where the step has a timeout of its own.
	Timeout           time.Duration
	NavigationTimeout time.Duration
	// OwnTimeout is 0 for a step that has none.
	OwnTimeout time.Duration

	// Expand is that of Vars, and notes the values for the record.
	Expand yamlfile.Expander

	Element *driver.Element
	Notes   []string
	Files   []string
	// Extracted is what the step has read or computed.
	Extracted any
	Compared  *Comparison
}

// Comparison is the PNGs of a picture that differs from its baseline.
type Comparison struct{ Baseline, Actual, Diff []byte }

// path resolves one that is written in the flow.
func (e *Env) path(written string) string { return flow.Beside(e.Step.Place.File, written) }

func (e *Env) act(ctx context.Context, target *driver.Locator, gesture driver.Gesture) error {
	element, err := e.Page.Act(ctx, nilIfZero(target), gesture, e.Timeout)
	e.Element = cmp.Or(e.Element, element)
	return err
}

// Wait lets the page reach a level, and notes what it gave up on.
func (e *Env) Wait(ctx context.Context, level driver.Level) error {
	notes, err := e.Page.Wait(ctx, level, e.Timeout)
	e.Notes = append(e.Notes, notes...)
	return err
}

// capability returns the page as one that can do more than a driver's core.
func capability[C any](env *Env, what string) (C, error) {
	capable, ok := env.Page.(C)
	if !ok {
		return capable, diag.New(diag.Unsuitable, "this platform cannot %s", what)
	}
	return capable, nil
}

// Saving is the keys of an action that can keep its result in a variable.
type Saving struct {
	SaveAs string `json:"saveAs" file:"raw" doc:"The variable to keep the result in."`
	Secret bool   `json:"secret" doc:"Makes that variable a secret."`
}

// Check implements Checker.
func (s *Saving) Check(outline *Outline) error {
	if s.SaveAs == "" {
		return nil
	}
	if s.Secret {
		outline.LearnSecret()
	}
	return outline.Names.Declare(s.SaveAs)
}

func (s *Saving) save(env *Env, value any) {
	if s.SaveAs != "" {
		env.Vars.MaskPartsOfSecrets(value)
		env.Save(s.SaveAs, value, s.Secret)
		if env.Extracted = value; s.Secret {
			env.Extracted = secret.Mask
		}
	}
}

func invalid(message string) *diag.Error { return diag.New(diag.Invalid, "%s", message) }

// validateIfGiven is for actions whose locator is optional.
func validateIfGiven(locator *driver.Locator) error {
	if locator.IsZero() {
		return nil
	}
	return locator.Validate()
}

func countTrue(conditions ...bool) int {
	return len(slices.DeleteFunc(conditions, func(holds bool) bool { return !holds }))
}

// isKnown is false for a value that is being checked and holds ${...}.
func isKnown(text string) bool { return !strings.Contains(text, "${") }

func nilIfZero(locator *driver.Locator) *driver.Locator {
	if locator.IsZero() {
		return nil
	}
	return locator
}
