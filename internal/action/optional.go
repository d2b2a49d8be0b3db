package action

import (
	"context"

	"github.com/waymark/waymark/internal/diag"
	"github.com/waymark/waymark/internal/driver"
)

// IsMissing reports whether the element that an optional step is about is not on the settled page.
func IsMissing(ctx context.Context, env *Env, params Action) (bool, error) {
	targeted, hasTarget := params.(interface{ Target() *driver.Locator })
	absence, _ := params.(interface{ WantsAbsence() bool })
	// scroll goes looking for its element.
	if _, scrolls := params.(*scroll); scrolls || !hasTarget || targeted.Target().IsZero() || absence != nil && absence.WantsAbsence() {
		return false, nil
	}
	if observer, ok := params.(Observer); ok && observer.LooksAtOnce() {
		// What passes quickly would be gone by the time that the page had settled.
		if _, err := env.Page.Expect(ctx, driver.Expectation{Locator: targeted.Target(), Effort: driver.Glance}, 0); err == nil {
			return false, nil
		}
	}
	presence := Condition{Locator: *targeted.Target()}
	if _, hidden := params.(interface{ mayBeHidden() }); hidden {
		presence.Exists = new(true)
	}
	found, err := presence.Holds(ctx, env)
	if diag.Is(err, diag.Ambiguous) {
		return false, nil // The step itself says so.
	}
	return !found && err == nil, err
}
