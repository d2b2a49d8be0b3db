package atlas

import (
	"cmp"
	"slices"
)

var problemTitles = map[string]string{"console": "Console error", "request": "Failed request", "link": "Broken link"}

// Reproduction is a flow that fails for as long as the problem is there. It is false where no way to its state is known.
func (m *Map) Reproduction(problem Problem) (Flow, bool) {
	flow := Flow{Name: cmp.Or(problemTitles[problem.Kind], "Problem"), Description: problem.Message, URL: m.Start()}
	var steps []Step
	if at := slices.IndexFunc(m.States, func(state *State) bool { return state.ID == problem.State }); at >= 0 {
		state := m.States[at]
		flow.Name += " in " + state.Name
		// The fewer pages it passes, the fewer other problems it can fail on.
		if at > 0 && state.Addressable {
			flow.URL = state.URL
		} else if path, reachable := m.StepsTo(state.ID); reachable {
			steps = path[1:]
		} else {
			return flow, false
		}
	}
	for _, step := range slices.Concat(steps, problem.Steps) {
		flow.Steps = append(flow.Steps, NotedStep{Step: step})
	}
	return flow, len(problem.Steps) > 0
}
