package chromium

import (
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
	err := a.perform(ctx, gesture)
	return a.element, p.explained(err)
}

// acting is one call of Act.
type acting struct {
	*search
	// element and document are set once the target has been found.
	element  *driver.Element
	document *world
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
		return a.typeKeys(ctx, intent{Kind: "type", Secret: g.Secret}, pressesOf(g.Value))
	case driver.Keys:
		return a.typeKeys(ctx, intent{Kind: "keys"}, [][]driver.Stroke{g.Strokes})
	case driver.Select:
		return a.choose(ctx, g.Options)
	case driver.SetChecked:
		return a.setChecked(ctx, g.Checked)
	case driver.Scroll:
		return a.repeat(ctx, func(path []*world) error {
			a.beginGesture()
			seen, err := ask[driver.Sighting](ctx, a.caller, path[len(path)-1], "scroll", scrollRequest{a.target, g}, a.slice)
			a.element = seen.Element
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
		a.document = path[len(path)-1]
		if !a.document.caughtUp {
			// The document arrived during the wait, and its scripts may not have run yet.
			if _, err := a.page.Wait(ctx, driver.CaughtUp, a.timeout); err != nil {
				return err
			}
			a.document.caughtUp = true
		}
		a.gestures++
		token := strconv.Itoa(a.gestures)
		a.document.holdsSecret = a.document.holdsSecret || what.Secret
		at, err := a.aim(ctx, path, &request, token)
		if err != nil {
			return err
		}
		a.element = at.Element
		a.beginGesture()
		if at.Input == "none" {
			return nil
		}
		if err := send(at); err != nil {
			return err
		}
		return a.verdict(ctx, token)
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
func (a *acting) verdict(ctx context.Context, token string) error {
	reported := func() bool { return a.page.landed == token }
	if read(a.page, reported) {
		return nil
	}
	landed, err := ask[bool](ctx, a.caller, a.document, "disarm", token, 0)
	switch {
	case landed || read(a.page, reported):
		return nil
	case err == nil:
		return &problem{Code: diag.Moving, Found: "it keeps moving or losing the focus just as the input arrives"}
	default:
		// A document that goes away has sent its report first, and the one after it blocks a stray press.
		return err
	}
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
	for _, strokes := range groups {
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

func (a *acting) setChecked(ctx context.Context, checked bool) error {
	clicked := false
	err := a.land(ctx, intent{Kind: "check", Checked: checked}, nil, func(at aim) error {
		clicked = true
		return a.click(ctx, at.Point, driver.Click{Count: 1})
	})
	if err != nil || !clicked {
		return err
	}
	_, err = ask[bool](ctx, a.caller, a.document, "confirmChecked", checked, a.timeout)
	if stuck, ok := errors.AsType[*problem](err); ok {
		return a.explain(ctx, stuck)
	}
	if errors.Is(err, errLostDocument) {
		return nil // The click submitted a form.
	}
	return err
}

// choose sets a native dropdown at once. Any other it opens with a click, and then it clicks each option.
func (a *acting) choose(ctx context.Context, options []string) error {
	opened := false
	err := a.land(ctx, intent{Kind: "select", Options: options}, nil, func(at aim) error {
		opened = true
		return a.click(ctx, at.Point, driver.Click{Count: 1})
	})
	for _, option := range options {
		if err != nil || !opened {
			break
		}
		if _, err = a.page.Wait(ctx, driver.CaughtUp, a.timeout); err == nil {
			target := &driver.Locator{Role: "option", Name: driver.Exactly(option), Frame: a.target.FramePath()}
			_, err = a.page.Act(ctx, target, driver.Click{Count: 1}, a.timeout)
		}
	}
	return err
}
