package action

import (
	"context"
	"time"

	"github.com/waymark/waymark/internal/driver"
)

var _ = define[wait]("wait", "Waits for what assert takes, or for a navigation, an idle network, a settled page, the end of animations or a dialog.")

type wait struct {
	Condition
	Navigation     bool `json:"navigation" doc:"Until the address has changed or the page has loaded again since the last action."`
	NetworkIdle    bool `json:"networkIdle" doc:"Until no request is in flight, but for polls and streams."`
	Animations     bool `json:"animations" doc:"Until no animation with an end is running."`
	Settled        bool `json:"settled" doc:"Until the page has settled, as it has once a debounce of up to 1 s has run."`
	DialogAnswered bool `json:"dialogAnswered" doc:"Until a dialog has opened and been answered since the last action."`
}

// Validate also reads the forms that are one word, such as "wait: navigation".
func (w *wait) Validate() error {
	if flag := map[string]*bool{"navigation": &w.Navigation, "networkIdle": &w.NetworkIdle, "animations": &w.Animations}[w.Bare]; flag != nil {
		*flag, w.Bare = true, ""
	}
	if _, err := time.ParseDuration(w.Bare); err == nil {
		return invalid(`"wait" waits for something to be true, not for a time`).
			WithHint("write delay: %s or, for that text, wait: {text: %s}", w.Bare, w.Bare)
	}
	if w.hasEvent() && w.isEmpty() {
		return nil
	}
	return w.Condition.Validate()
}

func (w *wait) hasEvent() bool {
	return w.Navigation || w.NetworkIdle || w.Animations || w.DialogAnswered || w.Settled
}

func (w *wait) LooksAtOnce() bool { return !w.hasEvent() && w.Condition.LooksAtOnce() }

func (w *wait) Run(ctx context.Context, env *Env) error {
	if w.Navigation {
		page, err := capability[driver.Navigator](env, "navigate")
		if err != nil {
			return err
		}
		if err := page.AwaitNavigation(ctx, env.Timeout); err != nil {
			return err
		}
	}
	if w.DialogAnswered {
		if err := env.AwaitDialog(ctx); err != nil {
			return err
		}
	}
	if w.NetworkIdle {
		if err := env.Wait(ctx, driver.NetworkIdle); err != nil {
			return err
		}
	}
	if w.Settled {
		if err := env.Wait(ctx, driver.Settled); err != nil {
			return err
		}
	}
	if w.Animations {
		if _, err := env.Page.Expect(ctx, driver.Expectation{Still: true}, env.Timeout); err != nil {
			return err
		}
	}
	return w.await(ctx, env)
}
