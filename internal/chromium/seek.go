package chromium

import (
	"context"
	"errors"
	"time"

	"github.com/chromedp/cdproto/dom"

	"github.com/waymark/waymark/internal/chromium/cdp"
	"github.com/waymark/waymark/internal/diag"
	"github.com/waymark/waymark/internal/driver"
)

// The inspector waits in slices. Between them Go looks for closed shadow roots, which the inspector cannot find.
const (
	firstSlice   = 100 * time.Millisecond
	longestSlice = 800 * time.Millisecond
)

// search is one step's wait for something in the page.
type search struct {
	caller
	timeout time.Duration
	// target is nil when the step is about the page itself.
	target *driver.Locator
	// withHidden lets the frames on the way be hidden.
	withHidden bool
	// frameMayBeAbsent ends the search well when a frame on the way is not there.
	frameMayBeAbsent bool
	// slice is how long the inspector may wait in the current attempt.
	slice time.Duration
}

func (p *Page) search(target *driver.Locator, timeout time.Duration) *search {
	return &search{caller: p.caller(timeout), timeout: timeout, target: target}
}

// repeat makes attempts until one succeeds or the time is up. An attempt gets the documents from the top down to the
// target's, and returns a *problem or errLostDocument to be made again.
func (s *search) repeat(ctx context.Context, attempt func(path []*world) error) error {
	deadline := time.Now().Add(s.timeout)
	last := &problem{Code: diag.Timeout, Found: "the page kept being replaced"}
	extended, rescanned := false, false
	for slice := firstSlice; ; slice = min(2*slice, longestSlice) {
		s.slice = max(min(slice, time.Until(deadline)), 0)
		err := s.enterFrames(ctx, attempt)
		stuck, isProblem := errors.AsType[*problem](err)
		if !isProblem && !errors.Is(err, errLostDocument) {
			return s.page.explained(err)
		}
		if loss := s.page.loss(); loss != nil {
			return loss
		}
		if isProblem {
			last = stuck
			if last.Final {
				return s.explain(ctx, last)
			}
		}
		late := time.Now().After(deadline)
		switch {
		case !isProblem && late && !extended:
			// The time went into a navigation, which has a timeout of its own.
			deadline, extended = time.Now().Add(s.timeout), true
		case isProblem && s.mayBeInClosedRoot(ctx, stuck) && (!late || !rescanned):
			rescanned = late
		case late:
			return s.explain(ctx, last)
		}
	}
}

// mayBeInClosedRoot reports whether the problem's document has closed shadow roots, which are now open to us.
func (s *search) mayBeInClosedRoot(ctx context.Context, stuck *problem) bool {
	if stuck.world == nil || stuck.Code != diag.NotFound && stuck.Code != diag.Assertion && stuck.Code != diag.Unsuitable {
		return false
	}
	// Whatever keeps the scan from working also ends the next attempt, which reports it.
	return s.adoptClosedRoots(ctx, stuck.world) == nil && len(stuck.world.closedRoots) > 0
}

func (s *search) enterFrames(ctx context.Context, attempt func(path []*world) error) error {
	top, err := s.topDocument(ctx)
	if err != nil {
		return err
	}
	path := []*world{top}
	if s.target != nil {
		for _, step := range s.target.FramePath() {
			inner, err := s.enterFrame(ctx, path[len(path)-1], &step)
			if stuck, ok := errors.AsType[*problem](err); ok {
				if stuck.Code == diag.NotFound && s.frameMayBeAbsent {
					return nil
				}
				stuck.locator = &step
			}
			if err != nil {
				return err
			}
			path = append(path, inner)
		}
	}
	return attempt(path)
}

// topDocument waits for a navigation that is under way.
func (c caller) topDocument(ctx context.Context) (*world, error) {
	if err := c.arrive(ctx, c.page.options.NavigationTimeout); err != nil {
		return nil, err
	}
	var top *world
	err := c.page.until(ctx, time.Now().Add(c.patience), func() bool {
		top = c.main.inspector
		return top != nil
	})
	if isTimeout(err) {
		return nil, c.unresponsive()
	}
	return top, err
}

func (s *search) enterFrame(ctx context.Context, outer *world, locator *driver.Locator) (*world, error) {
	wait := s.slice
	if s.frameMayBeAbsent {
		if err := s.adoptClosedRoots(ctx, outer); err != nil {
			return nil, err
		}
		wait = 0
	}
	request := map[string]any{"locator": locator, "withHidden": s.withHidden}
	if _, err := ask[bool](ctx, s.caller, outer, "findFrame", request, wait); err != nil {
		return nil, err
	}
	element, err := s.handle(ctx, outer, `() => waymark.foundFrame()`)
	if err != nil {
		return nil, err
	}
	defer outer.free(element)
	described, err := roundTrip(ctx, s.caller, cdp.Send(outer.session, dom.DescribeNode, dom.DescribeNodeParams{ObjectID: element}))
	if err != nil {
		return nil, lostIfRefused(err)
	}
	var inner *world
	err = s.page.until(ctx, time.Now().Add(s.slice), func() bool {
		if f := s.frames[described.Node.FrameID]; f != nil && f.navigatingAt.IsZero() {
			inner = f.inspector
		}
		return inner != nil
	})
	if isTimeout(err) {
		return nil, &problem{Code: diag.Timeout, Found: "the frame has not loaded"}
	}
	return inner, err
}
