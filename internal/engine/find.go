package engine

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/waymark/waymark/internal/diag"
	"github.com/waymark/waymark/internal/driver"
	"github.com/waymark/waymark/internal/locate"
	"github.com/waymark/waymark/internal/secret"
	"github.com/waymark/waymark/internal/yamlfile"
)

func (s *Session) readLocator(ctx context.Context, text string) (*driver.Locator, driver.Page, error) {
	locator := &driver.Locator{}
	node, err := yamlfile.Parse("locator", text)
	if err == nil {
		err = yamlfile.Decoder{Expand: s.scope.Expand}.Decode("locator", node, locator)
	}
	if err != nil {
		return nil, nil, err
	}
	current, err := s.user(ctx, s.here.user)
	if err != nil {
		return nil, nil, err
	}
	return locator, current.page, nil
}

// Matches describes what a locator, written as in a flow, matches right now.
func (s *Session) Matches(ctx context.Context, text string) ([]string, error) {
	locator, page, err := s.readLocator(ctx, text)
	if err != nil {
		return nil, err
	}
	if _, err = page.Expect(ctx, driver.Expectation{Locator: locator}, 0); err != nil {
		return nil, s.presentError(diag.From(err))
	}
	// The failure of a check for none lists them.
	_, err = page.Expect(ctx, driver.Expectation{Locator: locator, Checks: driver.Checks{HasCount: new(0)}}, 0)
	listing := s.presentError(diag.From(cmp.Or(err, errors.New("it has gone"))))
	return append([]string{cmp.Or(listing.Found, listing.Message)}, listing.Candidates...), nil
}

// Suggestion is a locator for an element, as a flow would have it, with the frames on the way.
type Suggestion struct {
	Locator   *yamlfile.Node
	Strategy  locate.Strategy
	Stability int
}

// Suggest returns so many locators for the one element that a locator, written as in a flow, matches right now.
func (s *Session) Suggest(ctx context.Context, text string, most int) ([]Suggestion, error) {
	locator, page, err := s.readLocator(ctx, text)
	if err != nil {
		return nil, err
	}
	// The frames are entered first, so each has its best locator by the time that the element is met.
	var frames []driver.Locator
	var all []Suggestion
	weakestFrame := 100
	guide := func(target *driver.Locator, most int, use func(locate.Suggestion, *locate.Page)) {
		own := &driver.Guide{Pin: &driver.Pin{}}
		target.Guide, own.Confirm = own, func(ctx context.Context, stage driver.Stage) (bool, error) {
			own.Pin = nil
			scene, err := stage.Scene(ctx)
			if err != nil || len(scene.Matches) != 1 {
				return true, err
			}
			shown := locate.NewPage(scene, nil)
			found, err := shown.Suggest(ctx, stage, scene.Matches[0], locate.Wish{Most: most})
			for _, each := range found {
				use(each, shown)
			}
			return true, err
		}
	}
	locator.Frame = locator.FramePath()
	for within := locator.Within; within != nil; within = within.Within {
		within.Frame = nil
	}
	for i := range locator.Frame {
		locator.Frame[i].Frame = nil
		guide(&locator.Frame[i], 1, func(best locate.Suggestion, _ *locate.Page) {
			frames, weakestFrame = append(frames, *best.Locator), min(weakestFrame, best.Stability)
		})
	}
	guide(locator, most, func(each locate.Suggestion, shown *locate.Page) {
		each.Locator.Frame = frames
		if written := locate.Written(each.Locator, shown.Templated); !s.masker.Holds(written.Line()) {
			all = append(all, Suggestion{written, each.Strategy, min(each.Stability, weakestFrame)})
		}
	})
	_, err = page.Expect(ctx, driver.Expectation{Locator: locator, Effort: driver.Unexplained}, s.config.Timeout)
	return all, err
}

// Page is the flow's own, for looking at. What acts on it goes through Do, and what is read from it through Masker.
func (s *Session) Page() driver.Page { return s.users[""].page }

// Masker knows the session's secrets.
func (s *Session) Masker() *secret.Masker { return &s.masker }

// SetTimeout changes that of the steps from here on. The setups have had their own.
func (s *Session) SetTimeout(timeout time.Duration) { s.here.timeout = timeout }
