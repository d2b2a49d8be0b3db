package chromium

import (
	"context"
	"errors"

	"github.com/waymark/waymark/internal/diag"
	"github.com/waymark/waymark/internal/driver"
)

// clickIfNeeded is for gestures that the inspector may settle without input, and returns whether it took a click.
func (a *acting) clickIfNeeded(ctx context.Context, what intent) (clicked bool, err error) {
	err = a.land(ctx, what, nil, func(at aim) error {
		clicked = true
		return a.click(ctx, at.Point, driver.Click{Count: 1})
	})
	return clicked, err
}

func (a *acting) setChecked(ctx context.Context, checked bool) error {
	clicked, err := a.clickIfNeeded(ctx, intent{Kind: "check", Checked: checked})
	if err != nil || !clicked {
		return err
	}
	if _, err = ask[bool](ctx, a.caller, a.document, "confirmChecked", checked, a.timeout); errors.Is(err, errLostDocument) {
		return nil // The click submitted a form.
	}
	return err
}

// choose sets a native dropdown at once. Any other it opens with a click, and then it clicks each option, wherever in
// the document the list is drawn.
func (a *acting) choose(ctx context.Context, options []string) error {
	for i, option := range options {
		choice := &driver.Locator{Choice: option, Frame: a.target.FramePath()}
		if i == 0 || !a.isShown(ctx, choice) {
			opened, err := a.clickIfNeeded(ctx, intent{Kind: "select", Options: options})
			if err != nil || !opened {
				return err
			}
			if _, err = a.page.Wait(ctx, driver.CaughtUp, a.timeout); err != nil {
				return err
			}
		}
		_, err := a.page.Act(ctx, choice, driver.Click{Count: 1}, a.timeout)
		if diag.Is(err, diag.NotFound) {
			// The dropdown was found, so this is not a miss that an optional step forgives.
			failure := diag.From(err)
			failure.Code = diag.Unsuitable
			return failure
		}
		if err == nil && i+1 < len(options) {
			_, err = a.page.Wait(ctx, driver.CaughtUp, a.timeout)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (a *acting) isShown(ctx context.Context, locator *driver.Locator) bool {
	_, err := a.page.Expect(ctx, driver.Expectation{Locator: locator, Effort: driver.Glance}, 0)
	return err == nil
}
