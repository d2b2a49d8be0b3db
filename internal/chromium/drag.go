package chromium

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"
	"time"

	proto "github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/cdp/jsonv2"
	"github.com/chromedp/cdproto/input"

	"github.com/waymark/waymark/internal/chromium/cdp"
	"github.com/waymark/waymark/internal/diag"
	"github.com/waymark/waymark/internal/driver"
)

// firstMove is further than any page asks a pointer to go before it counts as dragging.
const firstMove = 12

// dragEvent carries the browser's data for a drag back to it unread.
type dragEvent struct {
	Type      string       `json:"type"`
	X         float64      `json:"x"`
	Y         float64      `json:"y"`
	Data      jsonv2.Value `json:"data"`
	Modifiers int64        `json:"modifiers"`
}

var dispatchDrag = proto.Command[dragEvent, cdp.None]{Method: input.DispatchDragEvent.Method}

func (a *acting) drag(ctx context.Context, drag driver.Drag) error {
	var corner driver.Point
	err := a.land(ctx, intent{Kind: "click"}, drag.Offset, func(at aim) error {
		corner = plus(at.Point, at.Corner)
		return a.press(ctx, at.Point, "", firstPress)
	})
	if err != nil {
		return err
	}
	if err = a.travel(ctx, drag, corner); err != nil {
		a.cancelDrag()
	}
	return cmp.Or(err, a.release(ctx, ""))
}

func (a *acting) travel(ctx context.Context, drag driver.Drag, corner driver.Point) error {
	for _, point := range drag.Path {
		if err := a.moveTo(ctx, plus(corner, point)); err != nil {
			return err
		}
		// A library may take no further move, nor the drop, until it has drawn this one.
		if _, err := a.page.Wait(ctx, driver.CaughtUp, a.timeout); err != nil {
			return err
		}
	}
	if drag.To == nil {
		return nil
	}
	// The drag has to begin before its destination is looked for: that may appear only now, or need scrolling to.
	if len(drag.Path) == 0 {
		if err := a.moveTo(ctx, a.firstMoveToward(ctx, drag)); err != nil {
			return err
		}
	}
	if _, err := a.page.Wait(ctx, driver.CaughtUp, a.timeout); err != nil {
		return err
	}
	destination, err := a.page.search(drag.To, a.timeout).pointOf(ctx, drag.ToOffset, true)
	if err != nil {
		return err
	}
	// Libraries learn what is under the pointer from one move, and act on it at the next.
	if err := a.moveTo(ctx, toward(destination, a.pointer.at, 1), destination); err != nil {
		return err
	}
	_, err = a.page.Wait(ctx, driver.CaughtUp, a.timeout)
	return err
}

func (a *acting) firstMoveToward(ctx context.Context, drag driver.Drag) driver.Point {
	glance := a.page.search(drag.To, 0)
	glance.effort = driver.Glance
	destination, err := glance.pointOf(ctx, drag.ToOffset, false)
	if err != nil {
		destination = plus(a.pointer.at, driver.Point{X: firstMove, Y: firstMove})
	}
	return toward(a.pointer.at, destination, firstMove)
}

func plus(a, b driver.Point) driver.Point { return driver.Point{X: a.X + b.X, Y: a.Y + b.Y} }

// toward goes a distance from one point to another, and no further than that.
func toward(from, to driver.Point, distance float64) driver.Point {
	share := min(distance/math.Hypot(to.X-from.X, to.Y-from.Y), 1)
	return driver.Point{X: from.X + (to.X-from.X)*share, Y: from.Y + (to.Y-from.Y)*share}
}

// pointOf finds a point of the target without a hit test, as what is being dragged often covers it.
func (s *search) pointOf(ctx context.Context, offset *driver.Point, reveal bool) (driver.Point, error) {
	found, path, err := s.pick(ctx, pickRequest{Offset: offset, Reveal: reveal})
	if err != nil {
		return driver.Point{}, err
	}
	box, err := s.boxInTop(ctx, path, driver.Rect{X: found.Point.X, Y: found.Point.Y})
	return driver.Point{X: box.X, Y: box.Y}, err
}

// boxInTop maps a box of the path's last document to the viewport of its first.
func (c caller) boxInTop(ctx context.Context, path []*world, box driver.Rect) (driver.Rect, error) {
	for _, outer := range slices.Backward(path[:len(path)-1]) {
		around, err := ask[frameAround](ctx, c, outer, "frameAround", box, 0)
		if err != nil {
			return box, err
		}
		box = around.Box
	}
	return box, nil
}

func (a *acting) mouse(ctx context.Context, mouse driver.Mouse) error {
	if a.target != nil && mouse.Phase == "down" {
		return a.land(ctx, intent{Kind: "click"}, mouse.Offset, func(at aim) error { return a.press(ctx, at.Point, mouse.Button, firstPress) })
	}
	at := *cmp.Or(mouse.Offset, &a.pointer.at)
	var err error
	if a.target != nil {
		at, err = a.pointOf(ctx, mouse.Offset, true)
	} else {
		a.document, err = a.topDocument(ctx)
	}
	if err != nil {
		return err
	}
	a.beginGesture()
	if mouse.Phase == "down" {
		return a.press(ctx, at, mouse.Button, 0)
	}
	if at != a.pointer.at || mouse.Phase == "move" {
		err = a.moveTo(ctx, at)
	}
	if err != nil || mouse.Phase == "move" {
		return err
	}
	if a.pointer.buttons == 0 {
		return diag.New(diag.Unsuitable, "no mouse button is down")
	}
	return a.release(ctx, mouse.Button)
}

// press leaves a button down. The browser would run an HTML5 drag in a loop of its own, so it is told to hand that over.
func (a *acting) press(ctx context.Context, at driver.Point, name string, mark float64) error {
	button := input.MouseButton(cmp.Or(name, "left"))
	a.pointer.buttons |= buttonBits[button]
	a.pointer.pressedIn = a.document
	return a.acknowledged(ctx, []inputReply{
		cdp.Send(a.session, input.SetInterceptDrags, input.SetInterceptDragsParams{Enabled: true}),
		a.sendMouse(input.DispatchMouseEventTypeMouseMoved, at, input.DispatchMouseEventParams{}),
		a.sendMouse(input.DispatchMouseEventTypeMousePressed, at, input.DispatchMouseEventParams{
			Button: button, Buttons: a.pointer.buttons, ClickCount: 1, Force: 0.5, TangentialPressure: mark,
		}),
	})
}

// moveTo waits for each move, as the browser would merge those that arrive within one frame.
func (c caller) moveTo(ctx context.Context, points ...driver.Point) error {
	for _, at := range points {
		if !c.pointer.entered {
			if err := c.moveMouse(ctx, at); err != nil {
				return err
			}
		}
		if data := c.draggedData(); data != nil {
			kinds := []string{"dragOver", "dragOver"}
			if !c.pointer.entered {
				kinds[0] = "dragEnter"
			}
			c.pointer.entered, c.pointer.at = true, at
			if err := c.acknowledged(ctx, []inputReply{c.sendDrag(kinds[0], data), c.sendDrag(kinds[1], data)}); err != nil {
				return err
			}
		}
	}
	return nil
}

func (c caller) moveMouse(ctx context.Context, at driver.Point) error {
	move := input.DispatchMouseEventParams{Buttons: c.pointer.buttons}
	if c.pointer.buttons&buttonBits["left"] != 0 {
		move.Button, move.Force = "left", 0.5
	}
	if err := c.acknowledged(ctx, []inputReply{c.sendMouse(input.DispatchMouseEventTypeMouseMoved, at, move)}); err != nil || move.Button == "" {
		return err
	}
	// The drag's data may come after the move is acknowledged, but the page knows by then that it has begun.
	began, err := ask[bool](ctx, c, c.pointer.pressedIn, "isDragging", nil, 0)
	if began {
		err = c.page.until(ctx, time.Now().Add(c.patience), func() bool { return c.pointer.dragged != nil })
	}
	if errors.Is(err, errTimeUp) || errors.Is(err, errLostDocument) {
		return nil // The browser gave the drag up, or the page has moved on.
	}
	return err
}

func (t *tab) draggedData() jsonv2.Value {
	return read(t.page, func() jsonv2.Value { return t.pointer.dragged })
}

func (t *tab) sendDrag(kind string, data jsonv2.Value) inputReply {
	return cdp.Send(t.session, dispatchDrag, dragEvent{kind, t.pointer.at.X, t.pointer.at.Y, data, t.modifierBits()})
}

func (t *tab) cancelDrag() {
	if data := t.draggedData(); data != nil {
		t.sendDrag("dragCancel", data)
		t.page.update(func() { t.pointer.dragged = nil })
	}
}

func (c caller) release(ctx context.Context, name string) error {
	button := input.MouseButton(cmp.Or(name, "left"))
	c.pointer.buttons &^= buttonBits[button]
	var letGo inputReply
	if data := c.draggedData(); data != nil {
		letGo = c.sendDrag("drop", data)
	} else {
		letGo = c.sendMouse(input.DispatchMouseEventTypeMouseReleased, c.pointer.at, input.DispatchMouseEventParams{
			Button: button, Buttons: c.pointer.buttons, ClickCount: 1,
		})
	}
	c.page.update(func() { c.pointer.dragged, c.pointer.entered = nil, false })
	return c.acknowledged(ctx, []inputReply{letGo, cdp.Send(c.session, input.SetInterceptDrags, input.SetInterceptDragsParams{})})
}
