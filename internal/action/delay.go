package action

import (
	"context"
	"time"
)

var _ = define[delay]("delay", "Waits for a fixed time.")

type delay struct {
	Duration time.Duration `json:"duration" file:"short,required" doc:"How long."`
}

func (*delay) LooksAtOnce() bool { return false }

func (d *delay) Run(ctx context.Context, _ *Env) error { return Sleep(ctx, d.Duration) }

// Sleep waits for a time, unless the context ends first.
func Sleep(ctx context.Context, duration time.Duration) error {
	select {
	case <-time.After(duration):
		return nil
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}
