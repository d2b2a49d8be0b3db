package explore

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/waymark/waymark/internal/atlas"
	"github.com/waymark/waymark/internal/diag"
	"github.com/waymark/waymark/internal/screen"
)

// take enters a job's outcome in the chart, and returns the state that it has found or nil.
func (e *explorer) take(j *job) (*atlas.State, error) {
	if j.way == noWay {
		e.replan(j)
		return nil, nil //nolint:nilnil // See above.
	}
	e.noteWay(j)
	blocked := e.noteBlocked(j)
	if blocked == "" {
		e.noteProblems(j)
	}
	e.learnFromSample(j, blocked == "" && j.reason == "" && j.status < http.StatusBadRequest)
	switch {
	case j.origin == nil && (j.reason != "" || j.captures == nil):
		return nil, diag.New(diag.Navigation, "cannot explore %s: %s", e.options.URL, j.reason).WithHint("name the address that it ends up at")
	case blocked != "":
		e.skip(j.From, j.Control, blocked)
	case j.status >= http.StatusBadRequest:
	case j.reason != "":
		e.skip(j.From, j.Control, j.reason)
	default:
		return e.arrive(j)
	}
	return nil, nil //nolint:nilnil // See above.
}

func (c *chart) skip(at int, control, reason string) {
	// What every page has is listed once.
	if key := "skip " + control + reason; !c.Noted[key] {
		c.Noted[key], c.Skips = true, append(c.Skips, placed[atlas.Skip]{at, atlas.Skip{Control: control, Reason: reason}})
	}
}

// noteWay learns whether an address is enough.
func (c *chart) noteWay(j *job) {
	if j.way < 0 {
		return
	}
	own := c.Nodes[j.From]
	switch anchor := c.anchorOf(own); {
	case j.way == 0 && len(j.origin.ways[0]) == 1:
		own.State.Addressable = true
	case j.way > 0 && anchor.Edge >= 0 && len(j.origin.ways[0]) < len(j.origin.ways[1]):
		anchor.MayOpen, anchor.State.Addressable = false, false
	}
}

func (e *explorer) arrive(j *job) (found *atlas.State, err error) {
	to, isKnown := screen.Find(e.known, j.identity, e.Routes)
	if !isKnown && j.captures != nil {
		to, isKnown = e.meantBy(j)
	}
	switch {
	case isKnown && j.captures == nil:
		e.takeOn(j.From, j)
	case isKnown:
	case j.captures == nil || !e.hasRoom(j):
		return nil, nil //nolint:nilnil // Nothing is found.
	default:
		to = len(e.Nodes)
		found = e.addNode(j)
	}
	if j.origin != nil && (to != e.resolve(j.From) || j.toast != nil) {
		e.Edges = append(e.Edges, &edge{j.From, to, j.url, atlas.Transition{
			Instruction: j.Instruction, Steps: j.Steps, Success: true, DurationMs: float64(j.duration.Microseconds()) / 1000, Toast: j.toast, Menu: j.Menu,
		}})
	}
	if found != nil {
		e.enter(to)
		e.takeOn(to, j)
		err = writeCaptures(stateFolder(e.options.Dir, found.ID), j.captures)
	}
	return found, err
}

func (c *chart) takeOn(at int, j *job) {
	c.enqueue(at, j.tasks)
	for _, each := range j.skips {
		c.skip(at, each.Control, each.Reason)
	}
}

// meantBy finds the known state that a new identity only seems to differ from.
func (e *explorer) meantBy(j *job) (at int, isKnown bool) {
	if j.origin == nil {
		return 0, false
	}
	from, now := e.resolve(j.From), j.identity
	was := j.origin.identity.Structure(e.Routes, false)
	is := now.Structure(e.Routes, false)
	lost := slices.DeleteFunc(slices.Clone(was), func(part string) bool { return slices.Contains(is, part) })
	gained := slices.DeleteFunc(slices.Clone(is), func(part string) bool { return slices.Contains(was, part) })
	hasFlipped := slices.Equal(lost, []string{j.Part}) && len(gained) <= 1 && !slices.ContainsFunc(gained, func(part string) bool { return !strings.HasPrefix(part, "button ") })
	if hasFlipped && e.Routes.Of(now.Path) == e.Routes.Of(j.origin.identity.Path) {
		e.Nodes[from].Variants = append(e.Nodes[from].Variants, now)
		e.enter(from)
		return from, true
	}
	// The same dialog over another page, or another row of a list whose addresses have no fixed start.
	isRow := j.Rows != nil && j.Href != "" && j.Rows.Route == "" && !j.Rows.IsOneRoute && !j.Rows.MayBeMenu
	if isRow || len(now.Titles) > 0 || slices.Contains(now.Parts, "dialog") {
		key := fmt.Sprint(j.Key, now.Parts, now.Titles, map[bool]int{true: strings.Count(now.Path, "/")}[isRow])
		if first, isKnown := e.Opened[key]; isKnown && first < len(e.Nodes) {
			own := e.Nodes[e.resolve(first)]
			own.Variants = append(own.Variants, now)
			e.enter(own.Same)
			return own.Same, true
		}
		e.Opened[key] = len(e.Nodes)
	}
	return 0, false
}

// hasRoom says what it has cut.
func (e *explorer) hasRoom(j *job) bool {
	route := e.Routes.Of(j.identity.Path)
	switch {
	case j.origin != nil && e.depthOf(e.Nodes[j.From]) >= longestWay:
		e.skip(j.From, j.Control, fmt.Sprintf("it is more than %d transitions from the start", longestWay))
	case e.Turns["states "+route] >= statesOfRoute:
		e.skip(j.From, j.Control, fmt.Sprintf("%s has %d states already", route, statesOfRoute))
	default:
		e.Turns["states "+route]++
		return true
	}
	return false
}

func (e *explorer) addNode(j *job) *atlas.State {
	own := &node{
		State:    &atlas.State{URL: j.url, FoundAt: time.Now().UTC().Truncate(time.Millisecond)},
		Identity: j.identity, Portrait: j.portrait, Edge: len(e.Edges), Same: len(e.Nodes),
		// The headings of what a row opens are that row's, whatever the address says.
		IsLoose: j.Rows != nil && j.Rows.IsOneRoute && (len(j.identity.Titles) > 0 || !j.identity.ShowsData(e.Routes)),
	}
	if j.origin == nil {
		own.Edge = -1
	} else {
		own.MayOpen = j.url != j.origin.url
	}
	own.State.Addressable = j.origin == nil || j.Href != "" && relative(j.asked) == j.url
	e.Nodes = append(e.Nodes, own)
	return own.State
}
