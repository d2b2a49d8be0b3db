package action

import (
	"context"
	"time"

	"github.com/waymark/waymark/internal/driver"
	"github.com/waymark/waymark/internal/flow"
)

var (
	_ = define[emulate]("emulate", "Changes what use sets, from this step on.")
	_ = define[clock]("clock", "Sets the page's time, or moves it on and runs the timers that fall due.")
)

type emulate struct{ flow.Use }

func (e *emulate) Validate() error {
	if e.Proxy != "" || e.StorageState != "" {
		return invalid("proxy and storageState cannot change once the page is open").WithHint("put them under use, or under a session's use")
	}
	return nil
}

func (e *emulate) Run(ctx context.Context, env *Env) error { return env.ChangeUse(ctx, e.Use) }

type clock struct {
	Set     flow.Moment   `json:"set" doc:"A date and time, such as 2027-01-31T09:30:00Z."`
	Advance time.Duration `json:"advance" file:"short" doc:"How much time passes at once."`
}

func (c *clock) Run(ctx context.Context, env *Env) error {
	page, err := capability[driver.Emulator](env, "change its clock")
	if err == nil && c.Set != "" {
		err = env.ChangeUse(ctx, flow.Use{Clock: c.Set})
	}
	if err != nil || c.Advance == 0 {
		return err
	}
	return page.AdvanceClock(ctx, c.Advance, env.Timeout)
}
