package record

import (
	"slices"
	"time"

	"github.com/waymark/waymark/internal/driver"
	"github.com/waymark/waymark/internal/locate"
	"github.com/waymark/waymark/internal/yamlfile"
)

// step is one thing that a person has done. It may take several of a flow's steps to write, or none.
type step struct {
	deed deed
	// tab is 0 for a step that may run in any. url and size are the tab's when it began.
	tab  int
	url  string
	size driver.Size
	at   time.Time
	// hovers brought its element into view.
	hovers []*target
	// waited is how long its element took to come.
	waited time.Duration
	dialog *driver.Answered
	// dialogDelay is how long after the person's input that opened.
	dialogDelay time.Duration
	// debounced is the delay of a timer that the person has waited out after it, or 0.
	debounced time.Duration
	// requests counts those that the page has made since.
	requests int
	effects
}

// deed is what a step does.
type deed interface {
	write(w *writer)
}

// composer makes steps of happenings.
type composer struct {
	setting Setting
	steps   []*step
	tabs    map[int]*tab
	// handled takes the page's answer to the latest event, and may be nil.
	handled func(driver.Handled)
	// requested takes a request that follows it, and may be nil too.
	requested func()
	// promptedAt is the latest input or arrival, which a dialog may be an answer to.
	promptedAt time.Time
	debounce   debounce
	// struck is the latest key, for the edit that may follow it.
	struck *struck
	// withSecrets has every deed that may hold one, also once it has been undone.
	withSecrets []secretHolder
	// hidden is a secret that is being typed during a pause.
	hidden *given
	files  []*File
	warn   func(format string, args ...any)
}

func (c *composer) take(h driver.Happening) {
	switch h.What.(type) {
	case *driver.Pressed, *driver.Released, *driver.Struck, *driver.Chosen, *driver.Attached, *driver.Navigated:
		c.promptedAt = h.At
	}
	switch h.What.(type) {
	case *driver.Pressed, *driver.Struck, *driver.Editing, *driver.Toggled, *driver.Chosen, *driver.Set:
		if c.handled, c.requested = nil, nil; h.Target == nil || c.tab(h.Tab).isEmpty {
			return
		}
	}
	switch what := h.What.(type) {
	case *driver.Pressed:
		c.press(h, what)
	case *driver.Released:
		c.release(h, what)
	case *driver.Doubled:
		c.double()
	case *driver.Slid:
		c.slide(h, what)
	case *driver.Scrolled:
		c.scroll(h, what)
	case *driver.Struck:
		c.strike(h, what)
	case *driver.Editing:
		c.edit(h, what)
	case *driver.Edited:
		c.edited(what)
	case *driver.Toggled:
		c.toggle(h, what)
	case *driver.Chosen:
		c.choose(h, what)
	case *driver.Set:
		c.set(h, what)
	case *driver.Choosing:
		c.openChooser(h)
	case *driver.Attached:
		c.attach(h, what)
	case *driver.Read:
		c.keepFile(what)
	case *driver.Handled:
		if c.handled != nil {
			c.handled(*what)
		}
	case *driver.Requested:
		if last := c.last(); last != nil {
			last.requests++
		}
		if c.requested != nil {
			c.requested()
		}
	case *driver.Answered:
		c.answer(what)
	case *driver.Downloaded:
		c.download(h, what)
	default:
		c.follow(h, false)
	}
}

// last is the latest step that a person has taken in a page, or nil.
func (c *composer) last() *step {
	for _, each := range slices.Backward(c.steps) {
		if each.tab != 0 {
			return each
		}
	}
	return nil
}

// lastOf returns the last step with its deed, if that is of this type and nothing has come after it.
func lastOf[D deed](c *composer) (*step, D, bool) {
	var none D
	if len(c.steps) == 0 {
		return nil, none, false
	}
	last := c.steps[len(c.steps)-1]
	own, is := last.deed.(D)
	return last, own, is
}

func (c *composer) dropLast() { c.steps = c.steps[:len(c.steps)-1] }

// add begins a step, and takes out what that makes needless.
func (c *composer) add(h driver.Happening, own deed) *step {
	next := &step{deed: own, tab: h.Tab, url: c.tab(h.Tab).url, size: c.tab(h.Tab).size, at: h.At}
	c.noteDebounce(h.At)
	c.noteAddress(next.url)
	c.closeLast()
	if h.Target != nil {
		c.dropImpliedScroll(h)
		if last := c.last(); last != nil && h.Target.ReadyForMs > 0 && len(h.Hovers) == 0 {
			next.waited = h.At.Sub(last.at) - time.Duration(h.Target.ReadyForMs)*time.Millisecond
		}
	}
	for _, each := range h.Hovers {
		if _, before, is := lastOf[*click](c); !is || !slices.Contains(before.target.path, each.Path[0]) {
			next.hovers = append(next.hovers, c.name(each, naming{purpose: locate.Press}))
		}
	}
	next.begin(c.tab(h.Tab))
	c.steps = append(c.steps, next)
	return next
}

// closeLast ends what may still be added to the last step.
func (c *composer) closeLast() {
	if last := c.last(); last != nil {
		switch own := last.deed.(type) {
		case *click:
			own.sight, own.isDown = withoutScene(own.sight), false
		case *keys:
			own.latest = withoutScene(own.latest)
		case *typing:
			own.isOpen = false
		}
	}
}

// addInField is add for a step that gives a field the focus by itself, so that the clicks and tabs that led there can go.
func (c *composer) addInField(h driver.Happening, own deed) *step {
	var first *step
	for {
		last, clicked, is := lastOf[*click](c)
		if !is || !clicked.onlyFocuses(h.Target) || last.dialog != nil {
			break
		}
		first = last
		c.dropLast()
	}
	if first == nil {
		c.dropTabs()
		return c.add(h, own)
	}
	first.deed = own
	first.begin(c.tab(h.Tab))
	c.steps = append(c.steps, first)
	return first
}

// undo takes back the last step that has a line, with its assertions, and returns that line or "".
func (c *composer) undo() string {
	for at, each := range slices.Backward(c.steps) {
		closed, isClosing := each.deed.(*closing)
		if _, isOpening := each.deed.(*opening); isOpening || isClosing && closed.byPage || each == c.firstInPage() && c.setting.OpensPage {
			continue
		}
		before := c.write().steps
		// No step is left that opens the tabs which it has.
		for _, later := range c.steps[at:] {
			if opened, is := later.deed.(*opening); is {
				opened.ByPage = false
			}
		}
		if typed, is := each.deed.(*typing); is && typed.replaces != nil {
			typed.replaces.replacedBy = nil
		}
		c.closeLast()
		c.steps, c.handled, c.requested, c.struck = slices.Delete(c.steps, at, at+1), nil, nil, nil
		if last := c.last(); last != nil {
			last.isOver = true
		}
		if after := c.write().steps; len(after) < len(before) {
			return before[len(after)].Line()
		} else if len(after) > 0 && after[len(after)-1].Line() != before[len(before)-1].Line() {
			return before[len(before)-1].Line()
		}
	}
	return ""
}

func (c *composer) firstInPage() *step {
	if at := slices.IndexFunc(c.steps, func(each *step) bool { return each.tab != 0 }); at >= 0 {
		return c.steps[at]
	}
	return nil
}

// answer gives a step its one way to answer dialogs, of which an alert asks least.
func (c *composer) answer(answered *driver.Answered) {
	last := c.last()
	if last == nil || answered.Kind == "beforeunload" {
		return
	}
	if last.dialog == nil {
		last.dialogDelay = answered.OpenedAt.Sub(c.promptedAt)
	}
	if answered.Kind == "prompt" && answered.Accepted {
		c.withSecrets = append(c.withSecrets, reply{answered})
	}
	switch before := last.dialog; {
	case before == nil || before.Kind == "alert":
		last.dialog = answered
	case answered.Kind == "alert":
	case before.Accepted != answered.Accepted || before.Kind == answered.Kind && before.Text != answered.Text:
		c.warn("a step can answer its dialogs in only one way, so the answer to %q is left out", answered.Message)
	case answered.Kind == "prompt":
		last.dialog = answered
	}
}

// write writes the step with all that goes with it.
func (s *step) write(w *writer) {
	if silent, mayBe := s.deed.(interface{ isSilent() bool }); mayBe && silent.isSilent() {
		return
	}
	if !w.enterTab(s) {
		w.resize(s)
		for _, each := range s.hovers {
			w.add("hover", w.locator(each), each)
		}
		first := len(w.steps)
		s.deed.write(w)
		if len(w.steps) > first {
			w.allowFor(first, s.waited)
		}
	}
	if dialog := s.dialog; dialog != nil && dialog.Kind != "alert" && len(w.steps) > 0 {
		answer := word(map[bool]string{true: "accept", false: "dismiss"}[dialog.Accepted])
		if dialog.Accepted && dialog.Kind == "prompt" {
			answer = mapping("accept", w.valueOf(reply{dialog}, dialog.Text))
		}
		w.beside(len(w.steps)-1, "dialog", answer)
		if s.dialogDelay > promptly {
			w.add("wait", mapping("dialogAnswered", yamlfile.NodeOf(true)))
			w.allowFor(len(w.steps)-1, s.dialogDelay)
		}
	}
	s.writeDebounce(w)
	s.effects.write(w)
}
