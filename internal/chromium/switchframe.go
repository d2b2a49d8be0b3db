package chromium

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/waymark/waymark/internal/diag"
	"github.com/waymark/waymark/internal/driver"
)

// EnterFrame implements driver.Tabs. It keeps a locator of the frame, not the frame, which the page may draw anew.
func (p *Page) EnterFrame(ctx context.Context, target *driver.Locator, which driver.Which, timeout time.Duration) error {
	if target == nil && which.Index > 0 {
		target = nthFrame(which.Index)
	}
	s := p.search(&driver.Locator{}, timeout)
	var err error
	if target != nil {
		s.target.Frame = []driver.Locator{*target}
		err = s.repeat(ctx, func([]*world) error { return nil })
	} else {
		err = s.repeat(ctx, func(path []*world) (err error) {
			target, err = s.frameThatFits(ctx, last(path), which)
			return err
		})
	}
	if err == nil {
		p.update(func() { s.framePath = slices.Concat(s.framePath, target.FramePath(), []driver.Locator{*target}) })
	}
	return err
}

func nthFrame(nth int) *driver.Locator { return &driver.Locator{CSS: "iframe, frame", Nth: nth} }

func (s *search) frameThatFits(ctx context.Context, outer *world, which driver.Which) (*driver.Locator, error) {
	var seen []string
	for nth := 1; ; nth++ {
		// Waiting for the frame after the last is what paces the search.
		inner, err := s.enterFrame(ctx, outer, nthFrame(nth))
		stuck, isProblem := errors.AsType[*problem](err)
		if isProblem && stuck.Code == diag.NotFound {
			return nil, &problem{Code: diag.NotFound, Expected: "a frame with " + which.Description, Found: "none", Candidates: seen}
		}
		if isProblem {
			continue
		}
		var now about
		if err == nil {
			now, err = ask[about](ctx, s.caller, inner, "about", nil, 0)
		}
		if err != nil || now.fits(which) {
			return nthFrame(nth), err
		}
		seen = append(seen, now.String())
	}
}

// LeaveFrames implements driver.Tabs.
func (p *Page) LeaveFrames(toTop bool) error {
	t := p.tab()
	return read(p, func() error {
		switch {
		case toTop:
			t.framePath = nil
		case len(t.framePath) == 0:
			return diag.New(diag.Unsuitable, "the top frame has no parent")
		default:
			t.framePath = t.framePath[:len(t.framePath)-1]
		}
		return nil
	})
}
