package record

import (
	"strings"

	"github.com/waymark/waymark/internal/driver"
	"github.com/waymark/waymark/internal/locate"
)

// toggling says what a checkbox is to be, so that the step holds whatever it was.
type toggling struct {
	target  *target
	checked bool
	// refused stands in for it if the page has kept the change from happening.
	refused *click
}

func (c *composer) toggle(h driver.Happening, toggled *driver.Toggled) {
	own := &toggling{target: c.name(h.Target, naming{purpose: locate.Check, whole: true}), checked: toggled.Checked}
	instead := &click{Pressed: driver.Pressed{Button: "left"}, target: own.target}
	if last, clicked, is := lastOf[*click](c); is {
		if len(clicked.Modifiers) > 0 || h.Target.Node < 0 {
			return
		}
		last.deed, instead = own, clicked
	} else if _, struck, is := lastOf[*keys](c); is && h.Target.Node >= 0 {
		if chord := struck.chords[len(struck.chords)-1]; chord != "Space" && !strings.HasPrefix(chord, "Arrow") {
			return
		}
		c.dropKey(struck)
		c.addInField(h, own)
	}
	c.handled = func(answer driver.Handled) {
		if answer.Prevented {
			own.refused = instead
		}
	}
}

func (t *toggling) write(w *writer) {
	if t.refused != nil {
		t.refused.write(w)
		return
	}
	w.add(map[bool]string{true: "check", false: "uncheck"}[t.checked], w.locator(t.target), t.target)
}

type choice struct {
	target  *target
	options []string
}

// choose keeps an option that was only passed on the way if the page has acted on it.
func (c *composer) choose(h driver.Happening, chosen *driver.Chosen) {
	own := &choice{target: c.name(h.Target, naming{purpose: locate.Choose, whole: true}), options: chosen.Options}
	latest := c.addInField(h, own)
	c.dropLast()
	if last, before, is := lastOf[*choice](c); is && before.target.is(h.Target) && last.requests == 0 && last.dialog == nil && last.url == latest.url {
		before.options = own.options
		return
	}
	c.steps = append(c.steps, latest)
}

func (c *choice) isSilent() bool { return len(c.options) == 0 }

func (c *choice) write(w *writer) {
	options := list(c.options, w.value)
	if len(c.options) == 1 {
		options = options.Items[0]
	}
	w.add("select", with(w.locator(c.target), "option", options), c.target)
}

// setValue is that of a date, a colour or a range.
type setValue struct {
	target *target
	value  string
}

func (c *composer) set(h driver.Happening, set *driver.Set) {
	if last, before, is := lastOf[*setValue](c); is && before.target.is(h.Target) && last.dialog == nil {
		before.value = set.Value
		return
	}
	c.addInField(h, &setValue{c.name(h.Target, naming{purpose: locate.Fill, whole: true}), set.Value})
}

func (s *setValue) write(w *writer) {
	w.add("fill", with(w.locator(s.target), "value", w.value(s.value)), s.target)
}
