package action

import (
	"context"
	"strings"
	"time"

	"github.com/waymark/waymark/internal/diag"
	"github.com/waymark/waymark/internal/driver"
)

// Condition is something that can be true of the page or of the variables. All of its keys must hold.
type Condition struct {
	driver.Locator
	driver.Checks
	URL   *driver.TextMatch `json:"url"`
	Title *driver.TextMatch `json:"title" file:"blank"`
	Expr  string            `json:"expr"  file:"raw"`
}

func (c *Condition) hasElementKeys() bool {
	return !c.IsZero() || c.LooksInside() || c.Visible != nil || c.Exists != nil || c.HasCount != nil
}

func (c *Condition) isAboutPage() bool { return c.hasElementKeys() || c.URL != nil || c.Title != nil }

func (c *Condition) isEmpty() bool { return !c.isAboutPage() && c.Expr == "" }

// Validate refuses keys that could not all be checked, so that none is silently passed over.
func (c *Condition) Validate() error {
	isFalse := func(value *bool) bool { return value != nil && !*value }
	switch {
	case c.isEmpty():
		return invalid("there is nothing to check").WithHint("name an element, or give url, title or expr")
	case !c.hasElementKeys():
		return nil
	case c.WantsAbsence() && c.LooksInside():
		return invalid("an element that must be absent cannot be checked further").WithHint("make it two steps")
	case isFalse(c.Exists) && (c.HasCount != nil || c.Visible != nil && *c.Visible),
		isFalse(c.Visible) && c.HasCount != nil && c.Exists == nil:
		return invalid("these keys contradict each other").WithHint("hasCount counts what is visible, or with exists: true, all")
	default:
		return c.Locator.Validate()
	}
}

// Check implements Checker.
func (c *Condition) Check(outline *Outline) error {
	if address := c.wholeAddress(); strings.HasPrefix(address, "/") {
		outline.NeedsBaseURL = true
	}
	if c.Expr == "" {
		return nil
	}
	return outline.Names.CheckCondition(c.Expr)
}

func (c *Condition) wholeAddress() string {
	if c.URL == nil || c.URL.Equals == nil {
		return ""
	}
	return *c.URL.Equals
}

// needsSettledPage is true for what could hold merely because it was looked at early.
func (c *Condition) needsSettledPage() bool {
	wantsNoText := c.HasText != nil && c.HasText.Equals != nil && *c.HasText.Equals == ""
	return c.WantsAbsence() || c.HasCount != nil || c.Visible != nil && !*c.Visible || wantsNoText
}

// LooksAtOnce implements Observer. A field's state and the page's address are not among the things that flash by.
func (c *Condition) LooksAtOnce() bool {
	lasting := c.HasValue != nil || c.Checked != nil || c.Focused != nil || c.URL != nil || c.Title != nil
	return !lasting && !c.needsSettledPage()
}

// await waits until the condition holds.
func (c *Condition) await(ctx context.Context, env *Env) error {
	if c.Expr != "" {
		holds, values, err := env.Vars.Holds(c.Expr)
		if err != nil {
			return err
		}
		if !holds {
			return &diag.Error{Code: diag.Assertion, Message: c.Expr + " is false", Found: values}
		}
	}
	if !c.isAboutPage() {
		return nil
	}
	expectation, err := c.expectation(env)
	if err != nil {
		return err
	}
	if c.needsSettledPage() {
		return expectSettled(ctx, env, expectation)
	}
	sighting, err := env.Page.Expect(ctx, expectation, env.Timeout)
	env.Element = sighting.Element
	return err
}

func (c *Condition) expectation(env *Env) (driver.Expectation, error) {
	expectation := driver.Expectation{Checks: c.Checks, URL: c.URL, Title: c.Title}
	if c.hasElementKeys() {
		expectation.Locator = &c.Locator
	}
	if address := c.wholeAddress(); strings.HasPrefix(address, "/") {
		resolved, err := env.BaseURL.Resolve(address)
		expectation.URL = driver.Exactly(resolved)
		return expectation, err
	}
	return expectation, nil
}

// expectSettled passes only on a first look at a settled page. What came true later may be a state on the way.
func expectSettled(ctx context.Context, env *Env, expectation driver.Expectation) error {
	var deadline time.Time
	for {
		if err := env.Wait(ctx, driver.Settled); err != nil {
			return err
		}
		if deadline.IsZero() {
			deadline = time.Now().Add(env.Timeout)
		}
		late := time.Now().After(deadline)
		sighting, err := env.Page.Expect(ctx, expectation, env.Timeout)
		if err != nil || !sighting.Waited {
			env.Element = sighting.Element
			return err
		}
		if late {
			return diag.New(diag.Assertion, "%v keeps changing, and was not as expected whenever the page had settled", expectation.Locator)
		}
	}
}
