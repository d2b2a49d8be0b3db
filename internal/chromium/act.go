package chromium

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"time"

	"github.com/waymark/waymark/internal/diag"
	"github.com/waymark/waymark/internal/driver"
)

// Act implements driver.Page.
func (p *Page) Act(ctx context.Context, target *driver.Locator, gesture driver.Gesture, timeout time.Duration) (*driver.Element, error) {
	a := &acting{search: p.search(target, timeout)}
	_, scrolls := gesture.(driver.Scroll)
	a.onMiss = func(ctx context.Context, document *world) (bool, error) { return a.hunt(ctx, document, scrolls) }
	err := a.perform(ctx, gesture)
	// A popup's button often closes it, which leaves the input unacknowledged.
	if read(p, func() bool { return a.closed && len(p.openTabs()) > 0 && (target == nil || p.landed == a.token) }) {
		err = nil
	}
	return a.element, a.failure(ctx, err)
}

// acting is one call of Act.
type acting struct {
	*search
	// element and document are set once the target has been found.
	element  *driver.Element
	document *world
	// token names the latest attempt to the guard.
	token string
}

func (a *acting) perform(ctx context.Context, gesture driver.Gesture) error {
	switch g := gesture.(type) {
	case driver.Click:
		return a.land(ctx, intent{Kind: "click"}, g.Offset, func(at aim) error { return a.click(ctx, at.Point, g) })
	case driver.Hover:
		return a.land(ctx, intent{Kind: "hover"}, g.Offset, func(at aim) error { return a.hover(ctx, at.Point, g.Modifiers) })
	case driver.Fill:
		return a.land(ctx, intent{Kind: "fill", Value: g.Value, Secret: g.Secret}, nil, func(at aim) error {
			if at.Input == "erase" {
				return a.strike(ctx, press("Delete"))
			}
			return a.insertText(ctx, g.Value)
		})
	case driver.Type:
		return a.typeKeys(ctx, intent{Kind: "type", Value: g.Value, Secret: g.Secret}, pressesOf(g.Value))
	case driver.Keys:
		return a.typeKeys(ctx, intent{Kind: "keys"}, [][]driver.Stroke{g.Strokes})
	case driver.Select:
		return a.choose(ctx, g.Options)
	case driver.SetChecked:
		return a.setChecked(ctx, g.Checked)
	case driver.Mouse:
		return a.mouse(ctx, g)
	case driver.Drag:
		return a.drag(ctx, g)
	case driver.Upload:
		return a.upload(ctx, g.Files)
	case driver.Dispatch:
		return a.callOnTarget(ctx, "dispatch", g)
	case driver.SetAttribute:
		return a.callOnTarget(ctx, "setAttribute", g)
	case driver.Scroll:
		return a.repeat(ctx, func(path []*world) error {
			a.beginGesture()
			seen, err := ask[driver.Sighting](ctx, a.caller, last(path), "scroll", scrollRequest{a.target, g}, a.slice)
			a.element = a.place(ctx, path, seen.Element)
			return err
		})
	default:
		return fmt.Errorf("a browser cannot perform %T", gesture)
	}
}

func (t *tab) beginGesture() {
	t.page.update(func() {
		t.polls.beginGesture()
		t.moved = false
	})
}

// land waits until the target is ready and sends the input, again only if the guard knows that it did not land.
func (a *acting) land(ctx context.Context, what intent, offset *driver.Point, send func(aim) error) error {
	request := aimRequest{Locator: a.target, Intent: what, Offset: offset}
	return a.repeat(ctx, func(path []*world) error {
		a.document = last(path)
		if !a.document.caughtUp {
			// The document arrived during the wait, and its scripts may not have run yet.
			if _, err := a.page.Wait(ctx, driver.CaughtUp, a.timeout); err != nil {
				return err
			}
			a.document.caughtUp = true
		}
		a.page.gestures++
		token := strconv.Itoa(a.page.gestures)
		a.token = token
		a.document.holdsSecret = a.document.holdsSecret || what.Secret
		at, err := a.aim(ctx, path, &request, token)
		if stuck, ok := errors.AsType[*problem](err); ok && stuck.Code == "unsettled" {
			request.Settled = true
			if _, err = a.page.Wait(ctx, driver.Settled, a.timeout); err == nil {
				at, err = a.aim(ctx, path, &request, token)
			}
		}
		if request.PointerLeft = false; err != nil {
			return err
		}
		a.element = a.place(ctx, path, at.Element)
		a.beginGesture()
		if at.Input == "none" {
			return nil
		}
		a.pointer.unguarded = at.Input == "unguarded"
		if err := send(at); err != nil || a.pointer.unguarded {
			return err
		}
		if err = a.verdict(ctx, token, &request); err != nil && a.pointer.buttons != 0 {
			// A press that missed is let go, and blocked like the rest of its gesture.
			_ = a.release(ctx, "")
		}
		return err
	})
}

// aim returns a point of the top document's viewport, at which every frame on the path lets the pointer through.
func (a *acting) aim(ctx context.Context, path []*world, request *aimRequest, token string) (aim, error) {
	if len(path) == 1 {
		request.Token = token
		return ask[aim](ctx, a.caller, a.document, "aim", request, a.slice)
	}
	at, err := ask[aim](ctx, a.caller, a.document, "aim", request, a.slice)
	if err != nil || at.Input == "none" {
		return at, err
	}
	point := at.Point
	for _, outer := range slices.Backward(path[:len(path)-1]) {
		inner := map[string]any{"point": point, "scrolled": request.Refusals > 0}
		if point, err = ask[driver.Point](ctx, a.caller, outer, "outOfFrame", inner, 0); err != nil {
			request.Refusals++
			return at, err
		}
	}
	at, err = ask[aim](ctx, a.caller, a.document, "commit", token, 0)
	at.Point = point
	return at, err
}

// verdict learns from the guard whether the input landed. Its report usually comes before the input is acknowledged.
func (a *acting) verdict(ctx context.Context, token string, request *aimRequest) error {
	reported := func() bool { return a.page.landed == token }
	if read(a.page, reported) {
		return nil
	}
	outcome, err := ask[string](ctx, a.caller, a.document, "disarm", token, 0)
	if outcome == "landed" || read(a.page, reported) {
		return nil
	}
	if outcome == "changed" {
		// Whether it changes back tells a hover effect from a list that has moved on.
		request.PointerLeft = true
		if err = a.hover(ctx, driver.Point{X: -1, Y: -1}, nil); err == nil {
			_, err = a.page.Wait(ctx, driver.CaughtUp, a.timeout)
		}
	}
	// A document that goes away has sent its report first, and the one after it blocks a stray press.
	return cmp.Or(err, error(&problem{Code: diag.Moving, Found: "it keeps moving or losing the focus just as the input arrives"}))
}

// typeKeys guards the first group of strokes. The rest go wherever the focus is by then, as a person's would.
func (a *acting) typeKeys(ctx context.Context, what intent, groups [][]driver.Stroke) error {
	if len(groups) == 0 {
		groups = [][]driver.Stroke{nil}
	}
	if a.target == nil {
		if _, err := a.topDocument(ctx); err != nil {
			return err
		}
		a.beginGesture()
	} else {
		first := groups[0]
		groups = groups[1:]
		if err := a.land(ctx, what, nil, func(aim) error { return a.strike(ctx, first) }); err != nil {
			return err
		}
	}
	for i, strokes := range groups {
		// A page may move the focus or the caret a moment after each key, as the boxes of a one-time code do.
		if i > 0 || a.target != nil {
			if _, err := (&waiting{caller: a.caller, level: driver.CaughtUp}).drainDocuments(ctx); err != nil {
				return err
			}
		}
		if what.Secret {
			a.coverFocused()
		}
		if err := a.strike(ctx, strokes); err != nil {
			return err
		}
	}
	return nil
}

// coverFocused follows a secret that is typed across several fields, as a one-time code is.
func (c caller) coverFocused() {
	c.page.update(func() {
		for _, f := range c.frames {
			if f.inspector != nil {
				f.inspector.holdsSecret = true
				c.start(f.inspector, "coverFocused", nil, 0)
			}
		}
	})
}

func (a *acting) callOnTarget(ctx context.Context, method string, argument any) error {
	found, path, err := a.pick(ctx, pickRequest{})
	if err != nil {
		return err
	}
	a.element = found.Element
	a.beginGesture()
	_, err = ask[any](ctx, a.caller, last(path), method, argument, 0)
	return err
}
