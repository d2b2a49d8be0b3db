package atlas

import "cmp"

const mostPaths = 3

// Derive works out all that follows from the states and transitions: paths, unique names and features. What a person
// has edited, in this map or in an earlier one, which may be nil, is kept. It may be called again as the map grows.
func (m *Map) Derive(earlier *Map) {
	kept := edits{names: map[string]string{}, descriptions: map[string]string{}}
	kept.gather(m)
	if earlier != nil {
		kept.gather(earlier)
	}
	if m.Features = nil; len(m.States) == 0 {
		return
	}
	w := m.ways()
	m.derivePaths(w)
	m.deriveNames(w, kept.names)
	for _, transition := range m.Transitions {
		if from, known := w.nodes[transition.From]; known {
			transition.FromName = m.States[from].Name
		}
		if to, known := w.nodes[transition.To]; known {
			transition.ToName = m.States[to].Name
		}
	}
	m.deriveFeatures(w)
	for _, feature := range m.AllFeatures() {
		feature.Name = cmp.Or(kept.names[feature.ID], feature.FoundName)
		feature.Description = cmp.Or(kept.descriptions[feature.ID], feature.FoundDescription)
	}
}

func (m *Map) derivePaths(w ways) {
	// listedBy has, for each state, one more than the last that has listed it as reachable.
	listedBy := make([]int, len(m.States))
	for node, paths := range w.Alternatives(0, mostPaths) {
		state := m.States[node]
		state.Reachable, state.Paths = []string{}, [][]string{}
		for _, edge := range w.Leaving(node) {
			if to := w.nodes[w.transitions[edge].To]; to != node && listedBy[to] != node+1 {
				listedBy[to], state.Reachable = node+1, append(state.Reachable, m.States[to].ID)
			}
		}
		for _, path := range paths {
			ids := make([]string, len(path))
			for at, edge := range path {
				ids[at] = w.transitions[edge].ID
			}
			state.Paths = append(state.Paths, ids)
		}
	}
}

// edits are a person's own words, by the id of a state or a feature.
type edits struct{ names, descriptions map[string]string }

func (e edits) gather(m *Map) {
	for _, state := range m.States {
		if state.isEdited() {
			e.names[state.ID] = state.Name
		}
	}
	for _, feature := range m.AllFeatures() {
		if feature.isEdited() {
			e.names[feature.ID] = feature.Name
		}
		if feature.Description != feature.FoundDescription {
			e.descriptions[feature.ID] = feature.Description
		}
	}
}

func (n Named) isEdited() bool { return n.Name != n.FoundName && n.Name != "" && n.FoundName != "" }
