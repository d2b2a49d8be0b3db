package atlas

import "slices"

// Plan is what there is to test, feature by feature.
type Plan struct {
	URL      string        `json:"url"`
	Complete bool          `json:"complete"`
	Features []FeaturePlan `json:"features"`
}

// FeaturePlan has a case for each of a feature's own states.
type FeaturePlan struct {
	ID string `json:"id"`
	// Names are those of the features above it, less the root, and its own.
	Names       []string `json:"names"`
	Description string   `json:"description"`
	Cases       []Case   `json:"cases"`
}

// Case is the testing of one state.
type Case struct {
	State Brief `json:"state"`
	// Open is the address to begin at, or "" where no way to the state is known. Instructions follow it.
	Open         string   `json:"open"`
	Instructions []string `json:"instructions"`
	Checks       []Step   `json:"checks"`
	// Actions are what can be done there, less the menu items that an earlier case has.
	Actions  []*Transition `json:"actions"`
	Skipped  []Skip        `json:"skipped"`
	Problems []Problem     `json:"problems"`
}

// Plan leaves out the features that only hold others.
func (m *Map) Plan() *Plan {
	plan := &Plan{URL: m.URL, Complete: m.Complete, Features: []FeaturePlan{}}
	if m.fillLists(); len(m.States) == 0 {
		return plan
	}
	cases, names := m.cases(), map[string][]string{}
	for _, feature := range m.AllFeatures() {
		own := FeaturePlan{ID: feature.ID, Names: append(slices.Clip(names[feature.Parent]), feature.Name), Description: feature.Description}
		if feature.Parent != "" {
			names[feature.ID] = own.Names
		}
		for _, id := range feature.States {
			if each := cases[id]; each != nil {
				own.Cases = append(own.Cases, *each)
			}
		}
		if len(own.Cases) > 0 {
			plan.Features = append(plan.Features, own)
		}
	}
	return plan
}

func (m *Map) cases() map[string]*Case {
	w, cases, inMenu := m.ways(), map[string]*Case{}, map[[2]string]bool{}
	tree := w.Shortest(0)
	for node, state := range m.States {
		own := &Case{State: state.Brief(), Instructions: []string{}, Checks: state.Checks, Actions: []*Transition{}, Skipped: []Skip{}, Problems: []Problem{}}
		path, reachable := tree.To(node)
		if reachable {
			own.Open = m.Start()
		} else if state.Addressable {
			own.Open = state.URL
		}
		for _, edge := range path {
			own.Instructions = append(own.Instructions, w.transitions[edge].Instruction)
		}
		for _, edge := range w.Leaving(node) {
			// A name may have been edited since the transition was given it.
			action := *w.transitions[edge]
			action.FromName, action.ToName = state.Name, m.States[w.Edge(edge).To].Name
			if item := [2]string{action.Menu, action.To}; action.Menu == "" || !inMenu[item] {
				inMenu[item], own.Actions = true, append(own.Actions, &action)
			}
		}
		cases[state.ID] = own
	}
	for _, skip := range m.Skipped {
		if own := cases[skip.State]; own != nil {
			own.Skipped = append(own.Skipped, skip)
		}
	}
	for _, problem := range m.Problems {
		if own := cases[problem.State]; own != nil {
			own.Problems = append(own.Problems, problem)
		}
	}
	return cases
}
