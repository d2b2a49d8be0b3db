package record

import (
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/waymark/waymark/internal/driver"
	"github.com/waymark/waymark/internal/locate"
	"github.com/waymark/waymark/internal/yamlfile"
)

// click is a step from the moment of its press, as the page may be gone by its release.
type click struct {
	driver.Pressed
	target   *target
	sight    *driver.Sight
	offset   *driver.Point
	hold     time.Duration
	isDouble bool
	// isDown is true until its release, and mattered once the page has done something about it.
	isDown, mattered bool
	// onWidget is true for a click that only opens the browser's own widget.
	onWidget bool
}

func (c *composer) press(h driver.Happening, pressed *driver.Pressed) {
	if _, before, is := lastOf[*click](c); is {
		before.isDown = false
	}
	sight := h.Target
	own := &click{Pressed: *pressed, sight: sight, isDown: true, onWidget: isWidget(sight) && pressed.Button == "left"}
	if goesByPlace(sight) {
		own.offset = offsetIn(sight)
	}
	own.target = c.name(sight, naming{purpose: locate.Press, whole: own.offset != nil, blind: isEditor(sight), isRevealed: len(h.Hovers) > 0})
	c.add(h, own)
	c.struck, c.handled = nil, func(answer driver.Handled) { own.mattered = own.mattered || answer.Reacted || answer.Prevented }
}

// goesByPlace is true where it may matter which part of an element is pressed.
func goesByPlace(sight *driver.Sight) bool {
	const iconSize = 64
	isBare := sight.Names.Text == "" && !isTag(sight, "a", "button", "input", "textarea", "select", "label", "img") && !isEditor(sight)
	return sight.NeedsOffset || isSurface(sight) || isTag(sight, "html", "body") && !isEditor(sight) || isEditor(sight) && sight.Names.Text != "" || isBare && max(sight.Box.Width, sight.Box.Height) > iconSize
}

func isSurface(sight *driver.Sight) bool {
	return isTag(sight, "canvas", "video") || sight.Attributes["role"] == "slider"
}

// offsetIn is nil at the centre, where a step presses by itself.
func offsetIn(sight *driver.Sight) *driver.Point {
	if math.Hypot(sight.Offset.X-sight.Box.Width/2, sight.Offset.Y-sight.Box.Height/2) < 0.5 && !sight.NeedsOffset {
		return nil
	}
	return &sight.Offset
}

func (k *click) isSilent() bool { return k.onWidget }

func (k *click) onlyFocuses(field *driver.Sight) bool {
	isOnLabel := k.sight.Tag == "label" && k.sight.Names.Text != "" && slices.Contains(field.Names.Labels, k.sight.Names.Text)
	return k.onWidget && slices.Contains(k.target.path, field.Path[0]) || k.onWidget && field.Tag == "select" ||
		(k.target.is(field) || isOnLabel) && k.Button == "left" && !k.mattered
}

func (k *click) write(w *writer) {
	params := w.locator(k.target)
	if k.Button != "left" {
		params = with(params, "button", word(k.Button))
	}
	if len(k.Modifiers) > 0 {
		params = with(params, "modifiers", list(portable(k.Modifiers), word))
	}
	if k.offset != nil {
		params = with(params, "offset", point(*k.offset))
	}
	if k.hold > 0 {
		params = with(params, "hold", word(fmt.Sprintf("%dms", k.hold.Milliseconds())))
	}
	w.add(map[bool]string{true: "dblclick", false: "click"}[k.isDouble], params, k.target)
}

func (c *composer) release(h driver.Happening, released *driver.Released) {
	const longPress = 700 * time.Millisecond
	last, own, is := lastOf[*click](c)
	if released.WithFiles {
		c.warn("files that are dropped on the page are not recorded; choose them with its button instead")
		return
	}
	if !is || !own.isDown {
		return
	}
	own.isDown = false
	switch held := time.Duration(released.HeldMs) * time.Millisecond; {
	case released.Cancelled:
		c.dropLast()
	case own.Button == "left" && !own.onWidget && isDrag(own.sight, released.Path, h.Target):
		last.deed = c.newDrag(own, released.Path, h.Target)
		// A list takes no new drag while its timers are still putting the last one's rows in their places.
		if at := len(c.steps) - 2; at >= 0 && !isTag(own.sight, "canvas", "svg") {
			if _, isDrag := c.steps[at].deed.(*drag); isDrag {
				c.steps[at].debounced = time.Second
			}
		}
	case held >= longPress && last.dialog == nil && own.Button == "left":
		own.hold = held.Round(100 * time.Millisecond)
	}
}

// double makes one step of the two clicks before.
func (c *composer) double() {
	second, _, is := lastOf[*click](c)
	if !is {
		return
	}
	c.dropLast()
	first, own, is := lastOf[*click](c)
	if !is || own.isDouble || first.tab != second.tab || first.dialog != nil {
		c.steps = append(c.steps, second)
		return
	}
	own.isDouble, own.hold = true, 0
	c.handled = func(answer driver.Handled) { own.mattered = own.mattered || answer.Reacted }
}

// scrolling is all of a person's scrolling of one thing, until that has grown.
type scrolling struct {
	driver.Scrolled
	// target is nil for the page.
	target *target
	// mattered is true once the page has done something about it.
	mattered bool
}

func (c *composer) scroll(h driver.Happening, scrolled *driver.Scrolled) {
	last, own, is := lastOf[*scrolling](c)
	isSame := is && last.tab == h.Tab && (own.target.is(h.Target) || own.target == nil && h.Target == nil)
	if isSame && own.Length >= scrolled.Length {
		own.Scrolled = *scrolled
	} else {
		if isSame {
			own.mattered = true
		}
		own = &scrolling{Scrolled: *scrolled}
		if h.Target != nil {
			own.target = c.name(h.Target, naming{purpose: locate.Press, whole: true, blind: true})
		}
		h.Target = nil
		c.add(h, own)
	}
	c.handled = func(answer driver.Handled) { own.mattered = own.mattered || answer.Reacted }
}

// dropImpliedScroll takes out those that did no more than bring a target into view, as its step will.
func (c *composer) dropImpliedScroll(h driver.Happening) {
	around := slices.Clone(h.Target.Path)
	for _, frame := range h.Target.Frames {
		around = append(around, frame.Path...)
	}
	for {
		last, own, is := lastOf[*scrolling](c)
		if !is || last.tab != h.Tab || own.mattered || last.requests > 0 || own.target != nil && !slices.Contains(around, own.target.path[0]) {
			return
		}
		if ready := h.Target.ReadyForMs; ready > 0 && ready < float64(h.At.Sub(last.at).Milliseconds()) {
			return
		}
		c.dropLast()
	}
}

func (s *scrolling) write(w *writer) {
	params := mapping()
	if s.target != nil {
		params = w.locator(s.target)
	}
	if s.To.X != 0 {
		params = with(params, "x", yamlfile.NodeOf(math.Round(s.To.X)))
	}
	w.add("scroll", with(params, "y", yamlfile.NodeOf(math.Round(s.To.Y))), s.target)
}
