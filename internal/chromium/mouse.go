package chromium

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/chromedp/cdproto/cdp/jsonv2"
	"github.com/chromedp/cdproto/input"

	"github.com/waymark/waymark/internal/chromium/cdp"
	"github.com/waymark/waymark/internal/driver"
)

// The guard knows our presses by these; see web/page/guard.ts.
const (
	firstPress = 1.0 / 1024
	laterPress = 1.0 / 512
)

var buttonBits = map[input.MouseButton]int64{"left": 1, "right": 2, "middle": 4}

type inputReply = cdp.Reply[cdp.None]

// pointer is the state of a tab's mouse.
type pointer struct {
	at      driver.Point
	buttons int64
	// unguarded is true for a gesture that no guard is waiting for, which must not be marked as ours.
	unguarded bool
	// pressedIn is the document that got the press of a button which is still down.
	pressedIn *world
	// entered is true once an HTML5 drag has been brought into the page.
	entered bool
	// dragged is the data of such a drag, which the browser hands to us. The page's lock guards it.
	dragged jsonv2.Value
}

func (t *tab) sendMouse(kind input.DispatchMouseEventType, at driver.Point, params input.DispatchMouseEventParams) inputReply {
	params.Type, params.X, params.Y, params.Modifiers = kind, at.X, at.Y, t.modifierBits()
	if t.pointer.at = at; t.pointer.unguarded {
		params.TangentialPressure = 0
	}
	return cdp.Send(t.session, input.DispatchMouseEvent, params)
}

// click sends the move, the press and the release together. Waiting for the move would cost a frame.
func (c caller) click(ctx context.Context, at driver.Point, click driver.Click) error {
	button := input.MouseButton(cmp.Or(click.Button, "left"))
	return c.holding(ctx, click.Modifiers, func() error {
		replies := []inputReply{c.sendMouse(input.DispatchMouseEventTypeMouseMoved, at, input.DispatchMouseEventParams{})}
		for count, mark := 1, firstPress; count <= click.Count; count, mark = count+1, laterPress {
			release := input.DispatchMouseEventParams{Button: button, ClickCount: int64(count)}
			down := release
			down.Buttons, down.Force, down.TangentialPressure = buttonBits[button], 0.5, mark
			replies = append(replies, c.sendMouse(input.DispatchMouseEventTypeMousePressed, at, down))
			if err := c.hold(ctx, click.Hold, replies); err != nil {
				return err
			}
			replies = append(replies, c.sendMouse(input.DispatchMouseEventTypeMouseReleased, at, release))
		}
		return c.acknowledged(ctx, replies)
	})
}

func (c caller) hold(ctx context.Context, duration time.Duration, sent []inputReply) error {
	if duration == 0 {
		return nil
	}
	if err := c.acknowledged(ctx, sent); err != nil {
		return err
	}
	select {
	case <-time.After(duration):
		return nil
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}

func (c caller) hover(ctx context.Context, at driver.Point, modifiers []driver.Key) error {
	return c.holding(ctx, modifiers, func() error {
		return c.acknowledged(ctx, []inputReply{c.sendMouse(input.DispatchMouseEventTypeMouseMoved, at, input.DispatchMouseEventParams{})})
	})
}

// holding keeps keys down while do runs.
func (c caller) holding(ctx context.Context, keys []driver.Key, do func() error) error {
	var down, up []driver.Stroke
	for _, key := range keys {
		if !slices.Contains(c.held, key) {
			down, up = append(down, driver.Stroke{Key: key, Down: true}), slices.Insert(up, 0, driver.Stroke{Key: key})
		}
	}
	if err := c.strike(ctx, down); err != nil {
		return err
	}
	if err := do(); err != nil {
		return err
	}
	return c.strike(ctx, up)
}

// acknowledged waits until the page has handled the input.
func (c caller) acknowledged(ctx context.Context, replies []inputReply) error {
	for _, reply := range replies {
		if _, err := roundTrip(ctx, c, reply); err != nil {
			return err
		}
	}
	return nil
}
