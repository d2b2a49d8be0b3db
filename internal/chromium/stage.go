package chromium

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/waymark/waymark/internal/chromium/cdp"
	"github.com/waymark/waymark/internal/diag"
	"github.com/waymark/waymark/internal/driver"
)

// doubted is the problem of a match that does not fit its guide's pin.
const doubted diag.Code = "doubted"

// missSlice is how long a guided search looks for a match before it asks again whether the page has come to rest.
const missSlice = 50 * time.Millisecond

// guidance is how far a search has come with its guides.
type guidance struct {
	// confirming is the guide that has been asked about its match.
	confirming *driver.Guide
	releases   int
}

// advice is what a search is to do about a problem.
type advice int

const (
	// asUsual: no guide can help, or one has refused.
	asUsual advice = iota
	lookAgain
	// keepLooking: the page is still at work.
	keepLooking
	// guided: the guide has an element, for which the step's time starts anew.
	guided
)

func (s *search) guideOf(stuck *problem) (*driver.Locator, *driver.Guide) {
	locator := cmp.Or(stuck.locator, s.target)
	if locator == nil || stuck.world == nil || stuck.Code != doubted && stuck.Code != diag.NotFound && stuck.Code != diag.Ambiguous {
		return nil, nil
	}
	return locator, locator.Guide
}

// seekAdvice lets a match that is there be confirmed at once, and has one replaced only on a settled page.
func (s *search) seekAdvice(ctx context.Context, stuck *problem, late bool) (next advice, err error) {
	const mostReleases = 10
	locator, guide := s.guideOf(stuck)
	if guide == nil || s.releases > mostReleases {
		return asUsual, nil
	}
	defer func() {
		if errors.Is(err, errLostDocument) {
			next, err, s.releases = lookAgain, nil, s.releases+1
		}
	}()
	here := stage{s.caller, stuck.world, locator}
	if guide.Held != "" {
		s.releases, s.confirming = s.releases+1, nil
		guide.Release()
		return lookAgain, nil
	}
	if stuck.Code == doubted && (s.confirming != guide || stuck.Final) {
		s.confirming = guide
		if stands, err := guide.Confirm(ctx, here); stands || err != nil {
			return guided, err
		}
	}
	if guide.Replace == nil {
		return asUsual, nil
	}
	outlook := still
	if !late {
		outlook = s.outlookOf(ctx, stuck.world)
	}
	if guide.MayCome = outlook == restless; outlook == busy || guide.MayCome && guide.Waits {
		return keepLooking, nil
	}
	// Whatever else could bring a match comes first: time, closed shadow roots, interrupts and scrolling.
	if _, err := s.page.Wait(ctx, driver.Settled, s.timeout); err != nil {
		return asUsual, err
	}
	if err := s.adoptClosedRoots(ctx, stuck.world); err != nil {
		return asUsual, err
	}
	if helped, err := s.getHelp(ctx, stuck, true); helped || err != nil {
		return guided, err
	}
	if replaced, err := guide.Replace(ctx, here); replaced || err != nil {
		return guided, err
	}
	if guide.Waits {
		return keepLooking, nil
	}
	return asUsual, nil
}

// outlook is how likely a page is to show something more. web/page/idle.ts has the same.
type outlook string

const (
	still outlook = "still"
	// restless: it has settled, with a clock, a poll or a spinner going on.
	restless outlook = "restless"
	// busy is stricter than unsettled by the timers of up to 3 s.
	busy outlook = "busy"
)

func (s *search) outlookOf(ctx context.Context, document *world) outlook {
	settling := &waiting{caller: s.caller, level: driver.Settled, cutoff: time.Now(), settleBound: settleRequestBound}
	if next := read(s.page, settling.soonestAwaited); next != nil && time.Since(next.since) < next.bound {
		return busy
	}
	own, err := ask[outlook](ctx, s.caller, document, "outlook", nil, 0)
	if err != nil {
		return busy
	}
	if own == still && read(s.page, func() bool { return len(s.page.requests) > 0 }) {
		return restless
	}
	return own
}

// stage implements driver.Stage.
type stage struct {
	caller
	document *world
	locator  *driver.Locator
}

func (s stage) Scene(ctx context.Context) (*driver.Scene, error) {
	text, err := ask[string](ctx, s.caller, s.document, "scene", s.locator, 0)
	if err != nil {
		return nil, err
	}
	scene := &driver.Scene{}
	return scene, cdp.Decode([]byte(text), scene)
}

func (s stage) Names(ctx context.Context, node int) (driver.Names, error) {
	return ask[driver.Names](ctx, s.caller, s.document, "names", node, 0)
}

func (s stage) FirstExact(ctx context.Context, node int, locators []*driver.Locator) (int, error) {
	return ask[int](ctx, s.caller, s.document, "firstExact", map[string]any{"node": node, "locators": locators}, 0)
}

func (s stage) Hold(ctx context.Context, node int, pin driver.Pin) (string, driver.Pin, error) {
	held, err := ask[struct {
		Token  string `json:"token"`
		Digest string `json:"digest"`
	}](ctx, s.caller, s.document, "holdNode", map[string]any{"node": node, "pin": pin}, 0)
	pin.Digest = held.Digest
	return held.Token, pin, err
}
