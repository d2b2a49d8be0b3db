package explore

import (
	"cmp"
	"encoding/json"
	"fmt"
	"hash/fnv"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/waymark/waymark/internal/atlas"
	"github.com/waymark/waymark/internal/diag"
	"github.com/waymark/waymark/internal/screen"
)

// chart is all that exploring has found and has yet to try. It is stored while that is not complete.
type chart struct {
	Version int
	// Policy is the one that the waiting tasks were planned under.
	Policy string
	Nodes  []*node
	Edges  []*edge
	Routes screen.Routes
	// Queues are by urgency.
	Queues [urgencies][]task
	// Turns counts the tasks that have been taken on, by what they claim.
	Turns map[string]int
	// Lists has what the samples of each have led to, and Opened the node that a kind of control has led to.
	Lists  map[string]*sampling
	Opened map[string]int
	// Ambient has the blocked requests that pages make by themselves.
	Ambient  map[string]bool
	Skips    []placed[atlas.Skip]
	Problems []placed[atlas.Problem]
	Tried    int

	// known has the nodes' places by their keys, and noted what has been listed as skipped or as a problem.
	known map[string]int
	Noted map[string]bool
}

type placed[T any] struct {
	Node  int
	Entry T
}

// node is a state while it may still turn out to be another.
type node struct {
	State    *atlas.State
	Identity screen.Identity
	Portrait portrait
	// Variants are other identities that mean it, as when a button's caption has flipped.
	Variants []screen.Identity
	IsLoose  bool
	// Edge is the one that it is reached by, or -1. Same is its own place, unless it has been merged into another.
	Edge, Same int
	// MayOpen is true until its address has failed to bring it up. Failures counts the times that no way has.
	MayOpen  bool
	Failures int
}

type edge struct {
	From, To int
	// Arrival is the address that it has led to.
	Arrival string
	atlas.Transition
}

const chartVersion, chartFile = 1, "progress.json"

// begin goes on with the chart of a map that is not complete, if that is of the same exploring.
func (e *explorer) begin() {
	if earlier := e.options.Earlier; earlier != nil && !earlier.Complete {
		// Without it, exploring starts over.
		if data, err := os.ReadFile(filepath.Join(e.options.Dir, chartFile)); err == nil && json.Unmarshal(data, &e.chart) == nil && e.Version == chartVersion && e.Policy == e.options.String() {
			e.index()
			return
		}
	}
	e.chart = chart{
		Version: chartVersion, Policy: e.options.String(), Turns: map[string]int{}, Lists: map[string]*sampling{}, Opened: map[string]int{}, Ambient: map[string]bool{},
		Noted: map[string]bool{}, known: map[string]int{},
	}
	e.Queues[0] = []task{{From: -1, Href: relative(e.options.URL), Steps: []atlas.Step{step("navigate", text(relative(e.options.URL)))}}}
}

func (c *chart) resolve(at int) int {
	for at >= 0 && c.Nodes[at].Same != at {
		at = c.Nodes[at].Same
	}
	return at
}

func (c *chart) states() []*node {
	var live []*node
	for at, each := range c.Nodes {
		if each.Same == at {
			live = append(live, each)
		}
	}
	return live
}

// before is the node that one is reached from, or nil.
func (c *chart) before(of *node) *node {
	if of.Edge < 0 {
		return nil
	}
	return c.Nodes[c.resolve(c.Edges[of.Edge].From)]
}

// index works out every key anew. Nodes that then have the same become one, under the first.
func (e *explorer) index() {
	e.known = map[string]int{}
	for at := range e.Nodes {
		e.enter(at)
	}
}

func (e *explorer) enter(at int) {
	own := e.Nodes[at]
	key := own.Identity.Key(e.Routes, own.IsLoose)
	if first, isKnown := e.known[key]; isKnown && own.Same == at && first != at {
		own.Same = first
	}
	if own.Same != at {
		e.known[key] = e.resolve(at)
		return
	}
	own.State.Keys = []string{key}
	for _, each := range own.Variants {
		own.State.Keys = append(own.State.Keys, each.Key(e.Routes, false))
	}
	for _, each := range own.State.Keys {
		if _, isKnown := e.known[each]; !isKnown {
			e.known[each] = at
		}
	}
	if id := screen.StateID(key); id != own.State.ID {
		if own.State.ID != "" {
			_ = os.RemoveAll(stateFolder(e.options.Dir, id)) // It is an earlier map's. Renaming then fails, and leaves that.
			_ = os.Rename(stateFolder(e.options.Dir, own.State.ID), stateFolder(e.options.Dir, id))
		}
		own.State.ID = id
	}
	own.describe(e.Routes, e.before(own))
}

func (e *explorer) knows(identity screen.Identity) bool {
	e.mu.RLock()
	defer e.mu.RUnlock()
	_, isKnown := screen.Find(e.known, identity, e.Routes)
	return isKnown
}

func (e *explorer) isSameState(one, other screen.Identity) bool {
	e.mu.RLock()
	defer e.mu.RUnlock()
	a, isKnown := screen.Find(e.known, one, e.Routes)
	b, isKnownToo := screen.Find(e.known, other, e.Routes)
	return isKnown && isKnownToo && a == b
}

func (e *explorer) draw() *atlas.Map {
	drawn := &atlas.Map{URL: e.options.URL, Setup: e.options.Setup, Write: e.options.Write, Routes: e.Routes, Complete: e.waiting() == 0}
	for _, each := range e.states() {
		state := *each.State
		drawn.States = append(drawn.States, &state)
	}
	idOf := func(at int) string { return e.Nodes[max(e.resolve(at), 0)].State.ID }
	has := map[string]bool{}
	for at, each := range e.Edges {
		own, end := each.Transition, e.Nodes[e.resolve(each.To)]
		own.From, own.To, own.OtherData = idOf(each.From), idOf(each.To), each.Arrival != end.State.URL && end.Edge != at
		// What was found from a state that has been merged goes by that one's data, and so has to go there first.
		if e.resolve(each.From) != each.From {
			if end.Edge != at {
				continue
			}
			own.Steps = slices.Concat(e.wayTo(e.Nodes[each.From], e.Nodes[each.From].State.Addressable), own.Steps)
		}
		hash := fnv.New64a()
		fmt.Fprintf(hash, "%s %s", own.From, own.Steps)
		// A second row adds nothing.
		like := own.From + own.To + own.Instruction
		if own.ID = fmt.Sprintf("step_%010x", hash.Sum64()>>24); has[own.ID] || has[like] && end.Edge != at || own.From == own.To && own.Toast == nil {
			continue
		}
		has[own.ID], has[like], drawn.Transitions = true, true, append(drawn.Transitions, &own)
	}
	for _, each := range e.Skips {
		each.Entry.State = idOf(each.Node)
		drawn.Skipped = append(drawn.Skipped, each.Entry)
	}
	for _, each := range e.Problems {
		each.Entry.State = idOf(each.Node)
		drawn.Problems = append(drawn.Problems, each.Entry)
	}
	drawn.Derive(e.options.Earlier)
	return drawn
}

func (e *explorer) save() (*atlas.Map, error) {
	drawn, path := e.draw(), filepath.Join(e.options.Dir, chartFile)
	if err := drawn.Save(e.options.Dir); err != nil || drawn.Complete {
		_ = os.Remove(path) // One that is left is not read.
		return drawn, err
	}
	stored := e.chart
	for _, each := range slices.Backward(e.underWay) {
		stored.Queues[0] = slices.Concat([]task{each.task}, stored.Queues[0])
	}
	data, err := json.Marshal(stored)
	if err = cmp.Or(err, os.WriteFile(path+".part", data, 0o644), os.Rename(path+".part", path)); err != nil {
		return drawn, diag.New(diag.File, "cannot write %s: %v", path, err)
	}
	return drawn, nil
}

// sweep removes the files of the states that the map no longer has.
func (e *explorer) sweep(drawn *atlas.Map) {
	folders, _ := os.ReadDir(stateFolder(e.options.Dir, "")) // Without the folder there are none.
	for _, each := range folders {
		if id := each.Name(); strings.HasPrefix(id, "state_") && !slices.ContainsFunc(drawn.States, func(state *atlas.State) bool { return state.ID == id }) {
			_ = os.RemoveAll(stateFolder(e.options.Dir, id)) // It does no harm if it stays.
		}
	}
}
