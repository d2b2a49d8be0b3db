package atlas

import (
	"encoding/json"
	"net/url"
	"strings"

	"github.com/waymark/waymark/internal/graph"
	"github.com/waymark/waymark/internal/vars"
)

// ways is a map as a graph: a node is a state's place in the map, and an edge a transition that has succeeded. One
// that brings other data is a loop here, so that no path goes on from it.
type ways struct {
	*graph.Graph
	nodes       map[string]int
	transitions []*Transition
}

func (m *Map) ways() ways {
	w := ways{nodes: make(map[string]int, len(m.States))}
	for node, state := range m.States {
		w.nodes[state.ID] = node
	}
	var edges []graph.Edge
	for _, transition := range m.Transitions {
		from, hasFrom := w.nodes[transition.From]
		if to, hasTo := w.nodes[transition.To]; hasFrom && hasTo && transition.Success {
			if transition.OtherData {
				to = from
			}
			edges, w.transitions = append(edges, graph.Edge{From: from, To: to}), append(w.transitions, transition)
		}
	}
	w.Graph = graph.New(len(m.States), edges)
	return w
}

// StepsTo opens the start and takes the shortest path to a state. Its addresses are relative, to Origin or to another
// server of the same app. It is false for a state that no path leads to.
func (m *Map) StepsTo(stateID string) ([]Step, bool) {
	w := m.ways()
	node, known := w.nodes[stateID]
	if !known {
		return nil, false
	}
	path, reachable := w.Shortest(0).To(node)
	if !reachable {
		return nil, false
	}
	steps := []Step{Navigate(m.Start())}
	for _, edge := range path {
		steps = append(steps, w.transitions[edge].Steps...)
	}
	return steps, true
}

// Origin is the server that was explored, as a base URL.
func (m *Map) Origin() string {
	address, err := url.Parse(m.URL)
	if err != nil || address.Host == "" {
		return m.URL
	}
	return address.Scheme + "://" + address.Host
}

// Start is URL from its host on.
func (m *Map) Start() string {
	address, err := url.Parse(m.URL)
	if err != nil || address.Host == "" {
		return m.URL
	}
	address.Scheme, address.User, address.Host = "", nil, ""
	return "/" + strings.TrimPrefix(address.String(), "/")
}

// Navigate is the step that opens an address.
func Navigate(address string) Step {
	step, _ := json.Marshal(map[string]string{"navigate": vars.Literal(address)}) // Strings always encode.
	return step
}
