package atlas

import (
	"cmp"
	"slices"
	"strings"
)

// Difference is what has become of an app between two maps.
type Difference struct {
	Added     []Brief  `json:"added"`
	Lost      []Brief  `json:"lost"`
	Changed   []Change `json:"changed"`
	Unchanged int      `json:"unchanged"`
	// NewProblems are those that only the newer map has.
	NewProblems []Problem `json:"newProblems"`
	// OldComplete and NewComplete are false for a map that may lack states which the app has.
	OldComplete bool `json:"oldComplete"`
	NewComplete bool `json:"newComplete"`
}

// Change is a state whose structure, and so its id, is no longer the same.
type Change struct {
	Old Brief `json:"old"`
	New Brief `json:"new"`
	// Added and Lost are parts of its structure.
	Added []string `json:"added"`
	Lost  []string `json:"lost"`
}

// Diff takes a lost and an added state for one that has changed if they have one route and are alike.
func Diff(older, newer *Map) *Difference {
	found := &Difference{Added: []Brief{}, Lost: []Brief{}, Changed: []Change{}, NewProblems: []Problem{}, OldComplete: older.Complete, NewComplete: newer.Complete}
	lost, added := older.lackedBy(newer), newer.lackedBy(older)
	found.Unchanged = len(newer.States) - len(added)
	partners := pair(lost, added)
	for _, state := range added {
		if old := partners[state]; old == nil {
			found.Added = append(found.Added, state.Brief())
		} else {
			found.Changed = append(found.Changed, Change{old.Brief(), state.Brief(), without(state.Structure, old.Structure), without(old.Structure, state.Structure)})
		}
	}
	for _, state := range lost {
		if partners[state] == nil {
			found.Lost = append(found.Lost, state.Brief())
		}
	}
	known := map[string]bool{}
	for _, problem := range older.Problems {
		known[older.withoutOrigin(problem.Message)] = true
	}
	for _, problem := range newer.Problems {
		if !known[newer.withoutOrigin(problem.Message)] {
			found.NewProblems = append(found.NewProblems, problem)
		}
	}
	return found
}

// withoutOrigin makes a message the same on any server of the app.
func (m *Map) withoutOrigin(message string) string {
	return strings.ReplaceAll(message, m.Origin(), "")
}

// lackedBy goes by keys too, as a state with several has its id from whichever was met first.
func (m *Map) lackedBy(other *Map) []*State {
	known := map[string]bool{}
	for _, state := range other.States {
		known[state.ID] = true
		for _, key := range state.Keys {
			known[key] = true
		}
	}
	return slices.DeleteFunc(slices.Clone(m.States), func(state *State) bool {
		return known[state.ID] || slices.ContainsFunc(state.Keys, func(key string) bool { return known[key] })
	})
}

// pair gives each state its partner, the most alike first.
func pair(lost, added []*State) map[*State]*State {
	const leastLikeness = 0.4
	type couple struct {
		older, newer *State
		likeness     float64
	}
	atRoute := map[string][]*State{}
	for _, state := range lost {
		atRoute[state.Route] = append(atRoute[state.Route], state)
	}
	var couples []couple
	for _, newer := range added {
		for _, older := range atRoute[newer.Route] {
			if alike := likeness(older, newer); alike >= leastLikeness {
				couples = append(couples, couple{older, newer, alike})
			}
		}
	}
	slices.SortStableFunc(couples, func(a, b couple) int { return cmp.Compare(b.likeness, a.likeness) })
	partners := map[*State]*State{}
	for _, each := range couples {
		if partners[each.older] == nil && partners[each.newer] == nil {
			partners[each.older], partners[each.newer] = each.newer, each.older
		}
	}
	return partners
}

// likeness is the share of their parts that both have. What an address opens is the same page, however it has changed.
func likeness(a, b *State) float64 {
	shared := len(a.Structure) - len(without(a.Structure, b.Structure))
	share := float64(shared) / float64(max(1, len(a.Structure)+len(b.Structure)-shared))
	if a.Addressable && b.Addressable && a.URL == b.URL || a.FoundName == b.FoundName {
		return share + 0.5
	}
	return share
}
