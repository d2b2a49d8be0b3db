package action

import (
	"context"
	"time"
)

var _ = define[delay]("delay", "Waits for a fixed time.")

type delay struct {
	Duration time.Duration `json:"duration" file:"short,required"`
}

func (*delay) LooksAtOnce() bool { return false }

func (d *delay) Run(ctx context.Context, _ *Env) error { return sleep(ctx, d.Duration) }

func sleep(ctx context.Context, duration time.Duration) error {
	select {
	case <-time.After(duration):
		return nil
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}
