package engine

import (
	"context"

	"github.com/waymark/waymark/internal/driver"
)

// Follower is shown the settled page before each action and at the end, and then told what the action has used. The
// concurrent rounds of a loop call it one at a time.
type Follower interface {
	See(ctx context.Context, page driver.Page)
	Acted(element *driver.Element)
}

// showPage returns an error that the next step would otherwise have met.
func (s *Session) showPage(ctx context.Context, of *user) error {
	if s.config.Follower == nil || s.offRecord || of.troubled {
		return nil
	}
	if _, err := of.page.Wait(ctx, driver.Settled, s.config.Timeout); err != nil {
		return err
	}
	s.following.Lock()
	defer s.following.Unlock()
	s.config.Follower.See(ctx, of.page)
	return nil
}

func (r *running) showElement() {
	if r.config.Follower != nil && r.acted && r.record.Error == nil && r.record.Element != nil {
		r.following.Lock()
		defer r.following.Unlock()
		r.config.Follower.Acted(r.record.Element)
	}
}
