package record

import (
	"context"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/waymark/waymark/internal/driver"
	"github.com/waymark/waymark/internal/locate"
	"github.com/waymark/waymark/internal/yamlfile"
)

const (
	// latestEffect is within a step's default timeout. What comes later may have another cause.
	latestEffect = 4 * time.Second
	// briefestMessage is the least time for which a run can count on seeing one.
	briefestMessage = 500 * time.Millisecond
)

// notice is a heading or a message.
type notice struct {
	node      int
	text      string
	isHeading bool
}

func noticesIn(scene *driver.Scene) (all []notice) {
	for at, node := range scene.Nodes {
		if text := node.Attributes["notice"]; text != "" && node.Flags&(driver.Unseen|driver.Invisible) == 0 {
			all = append(all, notice{at, text, node.Role == "heading"})
		}
	}
	return all
}

// effects are what has changed from one step until the next.
type effects struct {
	urlBefore, urlAfter string
	before              []notice
	// since is when the step was taken or its page arrived.
	since            time.Time
	heading, message *finding
	slider           *target
	sliderValue      string
	// isOver is true once what changes is no longer its doing.
	isOver bool
}

// finding is a new notice, with a locator that has only it.
type finding struct {
	text    string
	locator *driver.Locator
	seenAt  time.Time
}

func (e *effects) begin(own *tab) {
	*e = effects{urlBefore: own.url, before: own.notices, since: time.Now()}
}

func (e *effects) hasChecks() bool {
	return e.heading != nil || e.message != nil || e.urlAfter != "" && e.urlAfter != e.urlBefore
}

// observe takes a new scene or, for nil, a new address.
func (c *composer) observe(h driver.Happening, scene *driver.Scene, isPaused bool) {
	last := c.last()
	if last == nil || last.tab != h.Tab || last.isOver || !c.setting.Proposes {
		return
	}
	own, isLate := c.tab(h.Tab), h.At.Sub(last.since) > latestEffect
	if last.isOver = isPaused; isPaused {
		return
	}
	if scene == nil {
		// One that comes late still ends the address before it.
		if last.urlAfter, last.message = own.url, nil; isLate {
			last.urlAfter = ""
		} else {
			last.since = h.At
		}
		return
	}
	isShown := func(found *finding) bool {
		return slices.ContainsFunc(own.notices, func(each notice) bool { return each.text == found.text })
	}
	if last.heading != nil && !isShown(last.heading) {
		last.heading = nil
	}
	_, isTyping := last.deed.(*typing)
	hasPassed := last.message != nil && !isShown(last.message)
	if hasPassed && (isTyping || h.At.Sub(last.message.seenAt) < briefestMessage) {
		last.message = nil
	}
	if isLate {
		return
	}
	if last.heading == nil {
		last.heading = c.find(scene, own.notices, last, true)
	}
	if last.message == nil || hasPassed {
		if found := c.find(scene, own.notices, last, false); found != nil {
			last.message = found
		}
	}
}

// find returns the first heading or message that is new and has a stable part, or nil.
func (c *composer) find(scene *driver.Scene, notices []notice, after *step, isHeading bool) *finding {
	const mostTried = 5
	tried := 0
	for _, each := range notices {
		if each.isHeading != isHeading || slices.ContainsFunc(after.before, func(old notice) bool { return old.text == each.text }) {
			continue
		}
		if tried++; tried > mostTried {
			break
		}
		match := c.stableMatch(each.text)
		if match == nil || slices.ContainsFunc(after.before, func(old notice) bool { return match.Tester()(old.text) }) {
			continue
		}
		var candidates []*driver.Locator
		if !isHeading {
			candidates = append(candidates, &driver.Locator{Text: match})
		}
		if role := driver.Role(scene.Nodes[each.node].Role); role == "heading" || role == "alert" || role == "status" {
			candidates = append(candidates, &driver.Locator{Role: role, Text: match})
		}
		judge := locate.Still{Page: locate.NewPage(scene, nil), Node: each.node, Exact: driver.Names{Text: each.text}, OrInside: true}
		if at, _ := judge.FirstExact(context.Background(), each.node, candidates); at >= 0 {
			return &finding{each.text, candidates[at], time.Now()}
		}
	}
	return nil
}

func (c *composer) slide(h driver.Happening, slid *driver.Slid) {
	if last := c.last(); last != nil && h.Target != nil && c.setting.Proposes {
		last.slider, last.sliderValue = c.name(h.Target, naming{purpose: locate.Read, whole: true, blind: true}), slid.Value
	}
}

// write puts the message first, as it may not stay.
func (e *effects) write(w *writer) {
	for _, found := range []*finding{e.message, e.heading} {
		if found != nil && !w.secrets.masker.Holds(found.text) && (found == e.message || e.message == nil || e.message.text != found.text) {
			w.add("assert", locate.Written(found.locator, w.text))
		}
	}
	if e.urlAfter != "" && e.urlAfter != e.urlBefore {
		if match := w.addressCheck(e.urlBefore, e.urlAfter); match != nil {
			w.add("assert", mapping("url", match))
		}
	}
	if e.slider != nil {
		w.add("assert", with(w.locator(e.slider), "hasValue", word(e.sliderValue)), e.slider)
	}
}

// addressCheck returns what holds for the new address and not for the old, or nil.
func (w *writer) addressCheck(before, after string) *yamlfile.Node {
	start, pattern := w.stableAddress(after)
	switch {
	case w.secrets.masker.Holds(pattern) || w.secrets.masker.Holds(start):
		return nil
	case start == pathOf(after) && w.address(after).Text == start:
		return w.value(start)
	case len(start) > 1 && !strings.Contains(before, start):
		return mapping("contains", w.value(start))
	case pattern != "" && !regexp.MustCompile(pattern).MatchString(before):
		return mapping("matches", w.value(pattern))
	default:
		return nil
	}
}
