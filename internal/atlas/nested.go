package atlas

import (
	"path/filepath"
	"time"
)

// Nested is a map for other tools: the features as a tree with their states in them, and indexes by id.
type Nested struct {
	URL         string                    `json:"url"`
	Root        *NestedFeature            `json:"root_feature"`
	States      map[string]*NestedState   `json:"state_index"`
	Features    map[string]IndexedFeature `json:"feature_index"`
	Transitions []NestedTransition        `json:"state_transitions"`
}

type featureFacts struct {
	ID          string `json:"feature_id"`
	Name        string `json:"feature_name"`
	Description string `json:"description"`
	Parent      string `json:"parent_feature_id"`
	EntryState  string `json:"entry_state_id"`
}

// NestedFeature holds its states and the features below it.
type NestedFeature struct {
	featureFacts
	States      []*NestedState   `json:"states"`
	SubFeatures []*NestedFeature `json:"sub_features"`
}

// IndexedFeature has only their ids.
type IndexedFeature struct {
	featureFacts
	States      []string `json:"states"`
	SubFeatures []string `json:"sub_features"`
}

// NestedState has the paths, from the map's folder, of each capture's files.
type NestedState struct {
	ID        string                       `json:"state_id"`
	Name      string                       `json:"state_name"`
	Feature   string                       `json:"feature_id"`
	URL       string                       `json:"url"`
	Route     string                       `json:"route"`
	FoundAt   time.Time                    `json:"found_at"`
	Captures  map[string]map[string]string `json:"captures"`
	Reachable []string                     `json:"reachable_states"`
	Paths     [][]string                   `json:"paths"`
}

// NestedTransition is a Transition.
type NestedTransition struct {
	ID          string  `json:"step_id"`
	Instruction string  `json:"instruction"`
	Steps       []Step  `json:"steps"`
	From        string  `json:"from_state_id"`
	FromName    string  `json:"from_state_name"`
	To          string  `json:"to_state_id"`
	ToName      string  `json:"to_state_name"`
	Success     bool    `json:"success"`
	DurationMs  float64 `json:"duration_ms"`
}

var captureFiles = map[string]string{
	"screenshot": ScreenshotFile, "marked_screenshot": MarkedFile, "raw_tree": RawTreeFile,
	"pruned_tree": PrunedTreeFile, "outline": OutlineFile, "marks": MarksFile,
}

// Nested returns it in that form.
func (m *Map) Nested() *Nested {
	m.fillLists()
	n := &Nested{URL: m.URL, States: map[string]*NestedState{}, Features: map[string]IndexedFeature{}, Transitions: []NestedTransition{}}
	for _, state := range m.States {
		captures := map[string]map[string]string{Immediate: {}, Settled: {}}
		for capture, files := range captures {
			for key, file := range captureFiles {
				files[key] = filepath.ToSlash(CaptureFile(state.ID, capture, file))
			}
		}
		n.States[state.ID] = &NestedState{
			ID: state.ID, Name: state.Name, URL: state.URL, Route: state.Route, FoundAt: state.FoundAt,
			Captures: captures, Reachable: state.Reachable, Paths: state.Paths,
		}
	}
	for _, each := range m.Transitions {
		n.Transitions = append(n.Transitions, NestedTransition{
			ID: each.ID, Instruction: each.Instruction, Steps: each.Steps, Success: each.Success, DurationMs: each.DurationMs,
			From: each.From, FromName: n.States[each.From].Name, To: each.To, ToName: n.States[each.To].Name,
		})
	}
	if len(m.Features) > 0 {
		n.Root = n.add(m.Features[0])
	}
	return n
}

func (n *Nested) add(feature *Feature) *NestedFeature {
	facts := featureFacts{feature.ID, feature.Name, feature.Description, feature.Parent, feature.EntryState}
	nested, indexed := &NestedFeature{facts, []*NestedState{}, []*NestedFeature{}}, IndexedFeature{facts, feature.States, []string{}}
	for _, id := range feature.States {
		if state := n.States[id]; state != nil {
			state.Feature, nested.States = feature.ID, append(nested.States, state)
		}
	}
	for _, sub := range feature.SubFeatures {
		nested.SubFeatures, indexed.SubFeatures = append(nested.SubFeatures, n.add(sub)), append(indexed.SubFeatures, sub.ID)
	}
	n.Features[feature.ID] = indexed
	return nested
}
