package action

import (
	"cmp"
	"context"
	"time"

	"github.com/waymark/waymark/internal/diag"
	"github.com/waymark/waymark/internal/driver"
	"github.com/waymark/waymark/internal/flow"
	"github.com/waymark/waymark/internal/vars"
)

// Outline is what is known of a flow before it runs, up to the step being checked.
type Outline struct {
	Names *vars.Names
	// NeedsBaseURL is set by a step with a relative address.
	NeedsBaseURL bool
}

// Env is what one step runs in, and what it leaves for its record.
type Env struct {
	Page    driver.Page
	Vars    *vars.Scope
	BaseURL flow.BaseURL
	// Timeout and NavigationTimeout are the same where the step has a timeout of its own.
	Timeout           time.Duration
	NavigationTimeout time.Duration

	Element *driver.Element
	Notes   []string
	// Saved names the variables that the step has set.
	Saved []string
}

func (e *Env) act(ctx context.Context, target *driver.Locator, gesture driver.Gesture) error {
	if target.IsZero() {
		target = nil
	}
	element, err := e.Page.Act(ctx, target, gesture, e.Timeout)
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
	SaveAs string `json:"saveAs" file:"raw"`
	Secret bool   `json:"secret"`
}

// Check implements Checker.
func (s *Saving) Check(outline *Outline) error {
	if s.SaveAs == "" {
		return nil
	}
	return outline.Names.Declare(s.SaveAs)
}

func (s *Saving) save(env *Env, value any) {
	if s.SaveAs != "" {
		env.Vars.Set(s.SaveAs, value, s.Secret)
		env.Saved = append(env.Saved, s.SaveAs)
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
