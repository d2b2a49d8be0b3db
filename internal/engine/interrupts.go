package engine

import (
	"context"

	"github.com/waymark/waymark/internal/diag"
	"github.com/waymark/waymark/internal/driver"
	"github.com/waymark/waymark/internal/flow"
	"github.com/waymark/waymark/internal/yamlfile"
)

// mostInterrupts in one step means that their steps do not clear what is in the way.
const mostInterrupts = 10

// clearObstacle runs the first of the interrupts whose element is there, and returns whether there was one.
func (s *Session) clearObstacle(ctx context.Context, current *user) (bool, error) {
	if current.clearing || len(s.here.handlers) == 0 {
		return false, nil
	}
	current.clearing = true
	defer func() { current.clearing = false }()
	for _, handler := range s.here.handlers {
		var obstacle driver.Locator
		if err := (yamlfile.Decoder{Expand: s.scope.Expand}).Decode("when", handler.When, &obstacle); err != nil {
			return false, err
		}
		_, err := current.page.Expect(ctx, driver.Expectation{Locator: &obstacle, Effort: driver.Glance}, 0)
		if diag.Is(err, diag.NotFound) {
			continue
		}
		if err != nil {
			return false, err
		}
		if current.cleared++; current.cleared > mostInterrupts {
			return false, diag.New(diag.Loop, "%v is still in the way after its steps have run %d times", &obstacle, mostInterrupts).At(handler.When.Place)
		}
		return true, s.runHandler(ctx, current, handler, &obstacle)
	}
	return false, nil
}

func (s *Session) runHandler(ctx context.Context, current *user, handler flow.Handler, obstacle *driver.Locator) error {
	inside := setting{flow: s.here.flow, timeout: s.config.Timeout, iteration: s.here.iteration, depth: s.here.depth + 1}
	for name, each := range s.users {
		if each == current {
			inside.user = name
		}
	}
	// The step that was interrupted goes on with its own answer to dialogs, and has yet to be caught up with.
	defer current.dialogs.follow(current.dialogs.following())
	defer func(behind bool) { current.behind = behind }(current.behind)
	if err := s.within(inside, func() error { return s.runBlock(ctx, handler.Do) }); err != nil {
		return err
	}
	if err := s.captureSettled(ctx); err != nil {
		return err
	}
	// What fades out slowly would be taken for the next one.
	if _, err := current.page.Expect(ctx, driver.Expectation{Locator: obstacle, Effort: driver.Glance}, 0); err == nil {
		_, err = current.page.Wait(ctx, driver.Settled, s.config.Timeout)
		return err
	}
	return nil
}
