package atlas

import (
	"fmt"
	"slices"
	"strings"

	"github.com/waymark/waymark/internal/graph"
)

// Cover is what a set of flows is to pass through.
type Cover string

// The covers. That of states has each different toast too.
const (
	CoverStates      Cover = "states"
	CoverTransitions Cover = "transitions"
)

// Flow is a walk through the app, to be written as a file.
type Flow struct {
	Name, Description string
	// URL is opened first.
	URL   string
	Steps []NotedStep
}

// NotedStep has a note where it begins the checks of a state.
type NotedStep struct {
	Step Step
	Note string
}

const (
	// longestWalk, in transitions and jumps, keeps a flow to about a screenful.
	longestWalk = 16
	// largestGroup is the most states for which a feature shares its flows with those below it.
	largestGroup = 10
)

// walking turns one map into flows.
type walking struct {
	*Map
	ways    ways
	cover   Cover
	tour    *graph.Tour
	tree    *graph.Tree
	visited []bool
	toasts  map[string]bool
}

// Flows cover the map feature by feature. Uncovered has the ids of the states, or transitions, that none could.
func (m *Map) Flows(cover Cover) (flows []Flow, uncovered []string) {
	uncovered = []string{}
	if len(m.States) == 0 {
		return nil, uncovered
	}
	w := newWalking(m, cover)
	for _, group := range m.groups() {
		walks := w.walksOf(group.states)
		for at, walk := range walks {
			flow := w.flowOf(walk)
			if flow.Name = group.name; len(walks) > 1 {
				flow.Name = fmt.Sprintf("%s %d", group.name, at+1)
			}
			flows = append(flows, flow)
		}
	}
	if cover == CoverStates {
		for node, state := range m.States {
			if !w.visited[node] {
				uncovered = append(uncovered, state.ID)
			}
		}
		return flows, uncovered
	}
	edge := 0
	for _, transition := range m.Transitions {
		isEdge := edge < len(w.ways.transitions) && w.ways.transitions[edge] == transition
		if !isEdge || !w.tour.Taken(edge) {
			uncovered = append(uncovered, transition.ID)
		}
		if isEdge {
			edge++
		}
	}
	return flows, uncovered
}

func newWalking(m *Map, cover Cover) *walking {
	w := &walking{Map: m, ways: m.ways(), cover: cover, visited: make([]bool, len(m.States)), toasts: map[string]bool{}}
	var starts []int
	for node, state := range m.States {
		if node == 0 || state.Addressable {
			starts = append(starts, node)
		}
	}
	w.tour, w.tree = w.ways.Tour(longestWalk, starts...), w.ways.Shortest(0)
	for node, via := range w.ways.Shortest(starts...).Via {
		if w.tree.Depth[node] < 0 {
			w.tree.Via[node] = via
		}
	}
	w.tour.EndsLeg = func(edge int) bool { return w.ways.transitions[edge].OtherData }
	// What has been saved may change the screens after it.
	w.tour.EndsWalk = func(edge int) bool { return m.Write && w.ways.transitions[edge].Toast != nil }
	return w
}

type group struct {
	name   string
	states []string
}

// groups gives a feature of one state to its parent, and has the start's come last, when least of it is left.
func (m *Map) groups() (groups []group) {
	grouped := map[string]bool{}
	var add func(feature *Feature)
	add = func(feature *Feature) {
		own := group{feature.Name, slices.Clone(feature.States)}
		isSmall := feature.Parent != "" && len(feature.AllStates()) <= largestGroup
		for _, sub := range feature.SubFeatures {
			if states := sub.AllStates(); isSmall || len(states) == 1 {
				own.states = append(own.states, states...)
			} else {
				add(sub)
			}
		}
		for _, id := range own.states {
			grouped[id] = true
		}
		groups = append(groups, own)
	}
	for _, root := range m.Features {
		add(root)
	}
	// A person may have taken states out of the tree.
	rest := group{name: "Other screens"}
	for _, state := range m.States {
		if !grouped[state.ID] {
			rest.states = append(rest.states, state.ID)
		}
	}
	return append(groups, rest)
}

// AllStates has the ids of its own states, and of those of the features below it.
func (f *Feature) AllStates() (ids []string) {
	for _, each := range (&Map{Features: []*Feature{f}}).AllFeatures() {
		ids = append(ids, each.States...)
	}
	return ids
}

func (w *walking) walksOf(states []string) []graph.Walk {
	var nodes, wanted []int
	for _, id := range states {
		node, known := w.ways.nodes[id]
		if !known {
			continue
		}
		// Arriving by a click, and not by its address, tests the way there too.
		if nodes = append(nodes, node); w.cover == CoverStates && w.tree.Via[node] >= 0 && !w.visited[node] {
			wanted = append(wanted, w.tree.Via[node])
		}
		for _, edge := range w.ways.Leaving(node) {
			if toast := string(w.ways.transitions[edge].Toast); w.cover == CoverTransitions || toast != "" && !w.toasts[toast] {
				wanted, w.toasts[toast] = append(wanted, edge), true
			}
		}
	}
	walks := w.tour.Cover(wanted)
	for _, leg := range slices.Concat(walks...) {
		w.visited[leg.Start] = true
		for _, edge := range leg.Path {
			w.visited[w.ways.Edge(edge).To] = true
		}
	}
	for _, node := range nodes {
		if w.visited[node] || node > 0 && !w.States[node].Addressable || w.cover == CoverTransitions && len(w.ways.transitions) > 0 {
			continue
		}
		if w.visited[node] = true; len(walks) == 0 || len(walks[len(walks)-1]) >= longestWalk/2 {
			walks = append(walks, nil)
		}
		walks[len(walks)-1] = append(walks[len(walks)-1], graph.Leg{Start: node})
	}
	return walks
}

func (w *walking) flowOf(walk graph.Walk) (flow Flow) {
	const mostNamed = 6
	var names []string
	checked := map[int]bool{}
	add := func(note string, steps ...Step) {
		for _, step := range steps {
			flow.Steps, note = append(flow.Steps, NotedStep{step, note}), ""
		}
	}
	check := func(node int) {
		if !checked[node] {
			checked[node], names = true, append(names, w.States[node].Name)
		}
		add(w.States[node].Name, w.States[node].Checks...)
	}
	for at, leg := range walk {
		address := w.States[leg.Start].URL
		if leg.Start == 0 {
			address = w.Start()
		}
		if at == 0 {
			flow.URL = address
		} else if add("", Navigate(address)); strings.Contains(address, "#") {
			add("A new fragment alone loads no new page", Navigate("reload"))
		}
		if !checked[leg.Start] {
			check(leg.Start)
		}
		for _, edge := range leg.Path {
			transition := w.ways.transitions[edge]
			if add("", transition.Steps...); transition.Toast != nil {
				add("", transition.Toast)
			}
			if to := w.ways.nodes[transition.To]; transition.From != transition.To && (!checked[to] || w.cover == CoverTransitions) {
				check(to)
			}
		}
	}
	// A flow needs a step.
	if len(flow.Steps) == 0 {
		add("", Navigate(flow.URL))
	}
	flow.Description = "Visits " + listed(names, mostNamed) + "."
	return flow
}
