package chromium

import (
	"context"
	"errors"
	"slices"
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
	// target is nil when the step is about the top document, and empty when it is about the current frame.
	target *driver.Locator
	// withHidden lets the frames on the way be hidden.
	withHidden bool
	// frameMayBeAbsent ends the search well when a frame on the way is not there.
	frameMayBeAbsent bool
	effort           driver.Effort
	// onMiss may bring a target that is not in the page into it. It is tried once, and returns whether it did.
	onMiss func(ctx context.Context, document *world) (bool, error)
	// slice is how long the inspector may wait in the current attempt.
	slice time.Duration
	guidance
}

func (p *Page) search(target *driver.Locator, timeout time.Duration) *search {
	return &search{caller: p.caller(timeout), timeout: timeout, target: target}
}

// repeat makes attempts until one succeeds or the time is up. An attempt gets the documents from the top down to the
// target's, and returns a *problem or errLostDocument to be made again.
func (s *search) repeat(ctx context.Context, attempt func(path []*world) error) error {
	deadline := time.Now().Add(s.timeout)
	latest := &problem{Code: diag.Timeout, Found: "the page kept being replaced"}
	extended, rescanned := false, false
	if s.target != nil && s.target.Guide != nil && s.target.Guide.Replace != nil {
		s.missWait = new(time.Duration)
	}
	for slice := firstSlice; ; slice = min(2*slice, longestSlice) {
		s.slice = max(min(slice, time.Until(deadline)), 0)
		err := s.enterFrames(ctx, attempt)
		stuck, isProblem := errors.AsType[*problem](err)
		if err == nil {
			return nil
		}
		if loss := s.page.loss(); loss != nil && s.followTab() {
			continue
		} else if loss != nil || !isProblem && !errors.Is(err, errLostDocument) {
			return s.page.explained(err)
		}
		if isProblem {
			latest = stuck
			next, err := s.seekAdvice(ctx, stuck, time.Now().After(deadline))
			if next == keepLooking {
				_, err = s.getHelp(ctx, stuck, false)
			}
			if err != nil {
				return s.failure(ctx, err)
			}
			if s.missWait = map[advice]*time.Duration{lookAgain: new(time.Duration), keepLooking: new(missSlice)}[next]; next == guided {
				deadline = time.Now().Add(s.timeout)
			}
			if next != asUsual {
				slice = firstSlice / 2
				continue
			}
			if latest.Final || s.effort == driver.Glance {
				return s.explain(ctx, latest)
			}
		}
		late := time.Now().After(deadline)
		if isProblem && s.mayBeInClosedRoot(ctx, stuck) && late && !rescanned {
			rescanned = true
			continue
		}
		helped, err := s.getHelp(ctx, stuck, slice > firstSlice || late)
		switch {
		case err != nil:
			return s.page.explained(err)
		case helped:
			deadline, slice = time.Now().Add(s.timeout), firstSlice/2
		case !isProblem && late && !extended:
			// The time went into a navigation, which has a timeout of its own.
			deadline, extended = time.Now().Add(s.timeout), true
		case late:
			return s.explain(ctx, latest)
		}
	}
}

// getHelp lets the flow clear what is in the way and, once the target has had time to come by itself, tries onMiss.
func (s *search) getHelp(ctx context.Context, stuck *problem, overdue bool) (bool, error) {
	if stuck == nil {
		return false, nil
	}
	if unblock := s.page.options.OnStuck; unblock != nil {
		if helped, err := unblock(ctx); helped || err != nil {
			return helped, err
		}
	}
	hunt := s.onMiss
	if hunt == nil || !overdue || stuck.Code != diag.NotFound || stuck.locator != nil {
		return false, nil
	}
	s.onMiss = nil
	helped, err := hunt(ctx, stuck.world)
	if errors.Is(err, errLostDocument) {
		return false, nil
	}
	return helped, err
}

// followTab moves to the tab that takes the place of one that has closed itself, and returns whether there is one.
func (c *caller) followTab() bool {
	before := c.tab
	c.tab = c.page.tab()
	return c.tab != before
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
		for _, step := range slices.Concat(read(s.page, func() []driver.Locator { return s.framePath }), s.target.FramePath()) {
			inner, err := s.enterFrame(ctx, last(path), &step)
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
	if read(s.page, func() bool { return last(path).makesClosedRoots }) && s.target != nil && !s.target.IsZero() {
		if err := s.adoptClosedRoots(ctx, last(path)); err != nil {
			return err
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
	return s.enterFoundFrame(ctx, outer)
}

// enterFoundFrame returns the document of the frame that the outer inspector holds.
func (s *search) enterFoundFrame(ctx context.Context, outer *world) (*world, error) {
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
	if err == nil {
		if address := read(s.page, func() string { return inner.frame.unreachable }); address != "" {
			return nil, &problem{Code: diag.Navigation, Found: "cannot open " + address}
		}
	}
	return inner, err
}

// pick finds an element that the pointer need not reach, and returns the documents down to the one that now holds it.
func (s *search) pick(ctx context.Context, request pickRequest) (found picked, path []*world, err error) {
	if s.target != nil && !s.target.IsZero() {
		request.Locator = s.target
	}
	err = s.repeat(ctx, func(documents []*world) (err error) {
		path = documents
		found, err = ask[picked](ctx, s.caller, last(path), "pick", request, s.slice)
		found.Element = s.place(ctx, path, found.Element)
		return err
	})
	return found, path, err
}

func last(path []*world) *world { return path[len(path)-1] }

// failure turns what a single call could not get past into the step's failure.
func (s *search) failure(ctx context.Context, err error) error {
	if stuck, ok := errors.AsType[*problem](err); ok {
		return s.explain(ctx, stuck)
	}
	if errors.Is(err, errLostDocument) {
		err = diag.New(diag.Navigation, "the page went away in the middle of the step")
	}
	return s.page.explained(err)
}
