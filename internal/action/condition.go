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
	URL             *driver.TextMatch `json:"url" doc:"The page's address."`
	Title           *driver.TextMatch `json:"title" file:"blank" doc:"The page's title."`
	Expr            string            `json:"expr" file:"raw" doc:"An expression over the variables."`
	Request         *requestCheck     `json:"request" doc:"A request that the page has made since the flow began."`
	NoConsoleErrors *consoleCheck     `json:"noConsoleErrors" doc:"No console.error and no uncaught exception since the flow began."`
	Screenshot      *pictureCheck     `json:"screenshot" doc:"The page or the element looks as in a baseline."`
	Outline         *outlineCheck     `json:"outline" doc:"Its roles and names are as in a baseline."`
	Accessible      *accessibleCheck  `json:"accessible" doc:"axe-core finds nothing wrong with it."`
}

// oracle is a check that is judged once, on a settled page. target is nil for the whole page.
type oracle interface {
	judge(ctx context.Context, env *Env, target *driver.Locator) error
}

func (c *Condition) oracles() (all []oracle) {
	add := func(given bool, each oracle) {
		if given {
			all = append(all, each)
		}
	}
	add(c.NoConsoleErrors != nil, c.NoConsoleErrors)
	add(c.Screenshot != nil, c.Screenshot)
	add(c.Outline != nil, c.Outline)
	add(c.Accessible != nil, c.Accessible)
	return all
}

func (c *Condition) hasElementKeys() bool {
	return !c.IsZero() || c.LooksInside() || c.Visible != nil || c.Exists != nil || c.HasCount != nil
}

func (c *Condition) isAboutPage() bool {
	return c.hasElementKeys() || c.URL != nil || c.Title != nil || c.Request != nil || len(c.oracles()) > 0
}

func (c *Condition) isEmpty() bool { return !c.isAboutPage() && c.Expr == "" }

// Validate refuses keys that could not all be checked, so that none is silently passed over.
func (c *Condition) Validate() error {
	if c.Bare == "noConsoleErrors" {
		c.Bare, c.NoConsoleErrors = "", &consoleCheck{}
	}
	isFalse := func(value *bool) bool { return value != nil && !*value }
	switch {
	case c.isEmpty():
		return invalid("there is nothing to check").WithHint("name an element, or give url, title or expr")
	case !c.hasElementKeys():
		return nil
	case c.WantsAbsence() && (c.LooksInside() || c.Screenshot != nil || c.Outline != nil || c.Accessible != nil):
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
	if strings.HasPrefix(wholeText(c.URL), "/") {
		outline.NeedBaseURL()
	}
	if c.Screenshot != nil && c.Screenshot.Name.stem() == "" || c.Outline != nil && c.Outline.Name.stem() == "" {
		outline.NumberBaseline()
	}
	if c.Request != nil {
		outline.checkPattern(c.Request.URL)
	}
	if c.Expr == "" {
		return nil
	}
	return outline.Names.CheckCondition(c.Expr)
}

func wholeText(match *driver.TextMatch) string {
	if match == nil || match.Equals == nil {
		return ""
	}
	return *match.Equals
}

// needsSettledPage is true for what could hold merely because it was looked at early.
func (c *Condition) needsSettledPage() bool {
	wantsNoText := c.HasText != nil && c.HasText.Equals != nil && *c.HasText.Equals == ""
	return c.WantsAbsence() || c.HasCount != nil || c.Visible != nil && !*c.Visible || wantsNoText
}

// LooksAtOnce implements Observer. A field's state and the page's address are not among the things that flash by.
func (c *Condition) LooksAtOnce() bool {
	lasting := c.HasValue != nil || c.Checked != nil || c.Focused != nil || c.URL != nil || c.Title != nil || c.Request != nil
	return !lasting && !c.needsSettledPage() && len(c.oracles()) == 0
}

// await waits until the condition holds.
func (c *Condition) await(ctx context.Context, env *Env) error {
	return c.look(ctx, env, driver.Explained)
}

// Holds judges the condition on a settled page. It waits for it only as long as the step's own timeout.
func (c *Condition) Holds(ctx context.Context, env *Env) (bool, error) {
	if c.isAboutPage() && !c.needsSettledPage() {
		if err := env.Wait(ctx, driver.Settled); err != nil {
			return false, err
		}
	}
	return c.holdsNow(ctx, env, driver.Unexplained, env.OwnTimeout)
}

func (c *Condition) holdsNow(ctx context.Context, env *Env, effort driver.Effort, timeout time.Duration) (bool, error) {
	defer func(before time.Duration) { env.Timeout = before }(env.Timeout)
	env.Timeout = timeout
	err := c.look(ctx, env, effort)
	if diag.Is(err, diag.NotFound) || diag.Is(err, diag.Assertion) {
		return false, nil
	}
	return err == nil, err
}

func (c *Condition) look(ctx context.Context, env *Env, effort driver.Effort) error {
	if c.Expr != "" {
		holds, values, err := env.Vars.Holds(c.Expr)
		if err != nil {
			return err
		}
		if !holds {
			return &diag.Error{Code: diag.Assertion, Message: c.Expr + " is false", Found: values}
		}
	}
	if err := c.lookAtAddress(ctx, env, effort); err != nil {
		return err
	}
	if err := c.lookAtElements(ctx, env, effort); err != nil {
		return err
	}
	if c.Request != nil {
		if err := c.Request.await(ctx, env); err != nil {
			return err
		}
	}
	for _, each := range c.oracles() {
		if err := env.Wait(ctx, driver.Settled); err != nil {
			return err
		}
		if err := each.judge(ctx, env, nilIfZero(&c.Locator)); err != nil {
			return err
		}
	}
	return nil
}

func (c *Condition) lookAtAddress(ctx context.Context, env *Env, effort driver.Effort) error {
	if c.URL == nil && c.Title == nil {
		return nil
	}
	expectation := driver.Expectation{URL: c.URL, Title: c.Title, Effort: effort}
	if address := wholeText(c.URL); strings.HasPrefix(address, "/") {
		resolved, err := env.BaseURL.Resolve(address)
		if err != nil {
			return err
		}
		expectation.URL = driver.Exactly(resolved)
	}
	_, err := env.Page.Expect(ctx, expectation, env.Timeout)
	return err
}

func (c *Condition) lookAtElements(ctx context.Context, env *Env, effort driver.Effort) error {
	if !c.hasElementKeys() {
		return nil
	}
	expectation := driver.Expectation{Locator: &c.Locator, Checks: c.Checks, Effort: effort}
	if c.needsSettledPage() {
		return expectSettled(ctx, env, expectation)
	}
	sighting, err := env.Page.Expect(ctx, expectation, env.Timeout)
	env.Element = sighting.Element
	return err
}

// expectSettled passes only on a first look at a settled page. What came true later may be a state on the way.
func expectSettled(ctx context.Context, env *Env, expectation driver.Expectation) error {
	var deadline time.Time
	for {
		if err := env.Wait(ctx, driver.Settled); err != nil {
			return err
		}
		late := !deadline.IsZero() && time.Now().After(deadline)
		if deadline.IsZero() {
			deadline = time.Now().Add(env.Timeout)
		}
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
