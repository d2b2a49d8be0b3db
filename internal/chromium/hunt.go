package chromium

import (
	"context"
	"time"

	"github.com/waymark/waymark/internal/driver"
)

// huntTimeouts is how many of the step's timeouts a search through a long list may take.
const huntTimeouts = 4

// hunt scrolls through lists that draw only what is in view, until the target is there or they end.
func (a *acting) hunt(ctx context.Context, document *world, anyScroller bool) (bool, error) {
	deadline := time.Now().Add(huntTimeouts * a.timeout)
	for fromTop, more := true, true; more && time.Now().Before(deadline); fromTop = false {
		request := map[string]any{"locator": a.target, "anyScroller": anyScroller, "fromTop": fromTop}
		outcome, err := ask[string](ctx, a.caller, document, "hunt", request, longestSlice)
		if err != nil || outcome == "none" || outcome == "found" {
			return outcome == "found", err
		}
		if outcome == "more" {
			continue
		}
		// Reaching the end may load more rows.
		if _, err := a.page.Wait(ctx, driver.Settled, a.timeout); err != nil {
			return false, err
		}
		if more, err = ask[bool](ctx, a.caller, document, "huntHasMore", nil, 0); err != nil {
			return false, err
		}
		if a.isShown(ctx, a.target) {
			return true, nil
		}
	}
	_, err := ask[any](ctx, a.caller, document, "abandonHunt", nil, 0)
	return false, err
}
