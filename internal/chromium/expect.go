package chromium

import (
	"context"
	"time"

	"github.com/waymark/waymark/internal/driver"
)

// Expect implements driver.Page.
func (p *Page) Expect(ctx context.Context, expectation driver.Expectation, timeout time.Duration) (driver.Sighting, error) {
	s := p.search(expectation.Locator, timeout)
	s.withHidden, s.frameMayBeAbsent = expectation.Exists != nil, expectation.WantsAbsence()
	s.effort = expectation.Effort
	// What is in a closed root would be missed, and the check would pass for that.
	needsEveryRoot := expectation.WantsAbsence() || expectation.HasCount != nil
	var sighting driver.Sighting
	attempts := 0
	err := s.repeat(ctx, func(path []*world) (err error) {
		attempts++
		document := last(path)
		if needsEveryRoot {
			if err := s.adoptClosedRoots(ctx, document); err != nil {
				return err
			}
		}
		sighting, err = ask[driver.Sighting](ctx, s.caller, document, "expect", expectation, s.slice)
		sighting.Element = s.place(ctx, path, sighting.Element)
		return err
	})
	sighting.Waited = sighting.Waited || attempts > 1
	return sighting, err
}
