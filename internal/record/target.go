package record

import (
	"context"
	"slices"
	"strings"

	"github.com/waymark/waymark/internal/driver"
	"github.com/waymark/waymark/internal/locate"
)

// target is an element as a step names it. It does not keep the scene, which is large.
type target struct {
	locator   *driver.Locator
	stability int
	// entries are for the lock: those of its frames, and then its own. One is nil where nothing could be learned.
	entries []*locate.Entry
	// path is as in a sight.
	path []string
}

// is is false if either is nil.
func (t *target) is(sight *driver.Sight) bool {
	return t != nil && sight != nil && t.path[0] == sight.Path[0]
}

// naming says how an element is to be named.
type naming struct {
	purpose locate.Purpose
	// blind rules out its own text, and whole an element inside it that has all of that text.
	blind, whole bool
	// briefly leaves out what only a lock needs.
	briefly bool
	// isRevealed is true for an element that a hover has brought into view.
	isRevealed bool
}

func (c *composer) name(sight *driver.Sight, how naming) *target {
	named := &target{stability: 100, path: sight.Path}
	var frames []driver.Locator
	for _, frame := range sight.Frames {
		best, entry := c.nameInDocument(frame, naming{purpose: locate.Enter, whole: true, briefly: how.briefly})
		frames, named.entries, named.stability = append(frames, *best.Locator), append(named.entries, entry), min(named.stability, best.Stability)
	}
	best, entry := c.nameInDocument(sight, how)
	named.locator, named.entries, named.stability = best.Locator, append(named.entries, entry), min(named.stability, best.Stability)
	named.locator.Frame = frames
	return named
}

func (c *composer) nameInDocument(sight *driver.Sight, how naming) (locate.Suggestion, *locate.Entry) {
	const lastResort = 5
	if sight.Node < 0 {
		return locate.Suggestion{Locator: &driver.Locator{CSS: pathTo(sight)}, Stability: lastResort}, nil
	}
	secrets := c.secrets()
	page := locate.NewPage(sight.Scene, secrets.variables())
	judge := locate.Still{Page: page, Node: sight.Node, Exact: sight.Names, OrInside: !how.whole}
	wish := locate.Wish{Most: locate.LocatorsKept, Blind: how.blind, Takes: func(each *driver.Locator) bool { return !secrets.masker.Holds(each.String()) }}
	if how.briefly {
		wish.Most = 1
	}
	suggestions, _ := page.Suggest(context.Background(), judge, sight.Node, wish) // This judge asks no one.
	// A long path says nothing to a reader. What only a hover shows is not there to be counted in a run.
	counted := judge.Counted(how.blind)
	if len(suggestions) == 0 || suggestions[0].Stability <= counted.Stability && !how.isRevealed && wish.Takes(counted.Locator) {
		suggestions = slices.Insert(suggestions, 0, counted)
	}
	if how.briefly {
		return suggestions[0], nil
	}
	entry := &locate.Entry{Locators: page.Listed(suggestions)}
	entry.Fingerprint, _ = page.Learn(locate.Subject{Locator: suggestions[0].Locator, Purpose: how.purpose}, sight.Node)
	return suggestions[0], entry
}

// pathTo is for what no scene has, such as the root or a field that is kept out of sight.
func pathTo(sight *driver.Sight) string {
	if len(sight.Names.Steps) == 0 {
		return sight.Tag
	}
	if slot := slices.IndexFunc(sight.Names.Steps, func(step string) bool { return strings.HasPrefix(step, "slot") }); slot >= 0 {
		return sight.Names.Steps[len(sight.Names.Steps)-1]
	}
	return strings.Join(sight.Names.Steps, " > ")
}

func isTag(sight *driver.Sight, tags ...string) bool { return slices.Contains(tags, sight.Tag) }

func hasType(sight *driver.Sight, types ...string) bool {
	return slices.Contains(types, sight.Attributes["type"])
}

func isEditor(sight *driver.Sight) bool { return hasType(sight, "editor") }

func isTextField(sight *driver.Sight) bool {
	return sight.Tag == "textarea" || sight.Tag == "input" && hasType(sight, "text", "email", "number", "password", "search", "tel", "url")
}

// isWidget is true for a field that the browser draws and works itself. Only the value that comes of that is a step.
func isWidget(sight *driver.Sight) bool {
	return isTag(sight, "select", "option", "optgroup") ||
		sight.Tag == "input" && hasType(sight, "range", "color", "date", "time", "datetime-local", "month", "week")
}

// isReachable is false for the document itself, and for a field that only catches the keys of an editor that is drawn elsewhere.
func isReachable(sight *driver.Sight) bool {
	const leastSize = 4
	return sight.Node >= 0 && min(sight.Box.Width, sight.Box.Height) >= leastSize && (!isTag(sight, "html", "body") || isEditor(sight))
}

// withoutScene keeps what tells an element from others, and lets go of what it takes to name it.
func withoutScene(sight *driver.Sight) *driver.Sight {
	if sight == nil {
		return nil
	}
	return &driver.Sight{Node: -1, Path: sight.Path, Tag: sight.Tag, Names: sight.Names}
}
