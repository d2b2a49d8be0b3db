package atlas

import (
	"bytes"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/waymark/waymark/internal/diag"
)

// Coverage is how much of a map the runs made with --map have been through.
type Coverage struct {
	Flows    int               `json:"flows"`
	States   Share             `json:"states"`
	Controls Share             `json:"controls"`
	Features []FeatureCoverage `json:"features"`
	Untested []Brief           `json:"untested"`
	Untried  []Untried         `json:"untried"`
	// Unknown counts the visits that are unreadable, or to states which the map no longer has.
	Unknown int `json:"unknownVisits"`
}

// Share is a part of a whole.
type Share struct {
	Covered int     `json:"covered"`
	Total   int     `json:"total"`
	Percent float64 `json:"percent"`
}

// add rounds down, so that only all is 100%.
func (s *Share) add(covered bool) {
	if s.Total++; covered {
		s.Covered++
	}
	s.Percent = float64(1000*s.Covered/s.Total) / 10
}

// FeatureCoverage is that of a feature's states, and of those below it.
type FeatureCoverage struct {
	ID     string `json:"id"`
	Name   string `json:"name"`
	Parent string `json:"parent"`
	States Share  `json:"states"`
}

// Untried is the controls of a state that no flow has acted on.
type Untried struct {
	State Brief `json:"state"`
	// Tested is true if a flow has been in the state.
	Tested   bool   `json:"tested"`
	Controls []Mark `json:"controls"`
}

// Coverage reads the visits and the marks in the map's folder. A control that most states have, as those of a menu
// bar, counts once.
func (m *Map) Coverage(dir string) (*Coverage, error) {
	found := &Coverage{Features: []FeatureCoverage{}, Untested: []Brief{}, Untried: []Untried{}}
	tried, err := m.readVisits(dir, found)
	if err != nil {
		return nil, err
	}
	marks, statesWith, triedAnywhere := make([][]Mark, len(m.States)), map[string]int{}, map[string]bool{}
	for at, state := range m.States {
		if marks[at], err = readMarks(dir, state.ID); err != nil {
			return nil, err
		}
		for _, mark := range marks[at] {
			statesWith[mark.Key]++
			triedAnywhere[mark.Key] = triedAnywhere[mark.Key] || tried[state.ID][mark.Key]
		}
	}
	counted := map[string]bool{}
	for at, state := range m.States {
		untried := Untried{State: state.Brief(), Tested: tried[state.ID] != nil}
		if found.States.add(untried.Tested); !untried.Tested {
			found.Untested = append(found.Untested, state.Brief())
		}
		for _, mark := range marks[at] {
			isCommon := statesWith[mark.Key] > max(2, len(m.States)/2)
			if isCommon && counted[mark.Key] {
				continue
			}
			counted[mark.Key] = true
			isTried := tried[state.ID][mark.Key] || isCommon && triedAnywhere[mark.Key]
			if found.Controls.add(isTried); !isTried {
				untried.Controls = append(untried.Controls, mark)
			}
		}
		if len(untried.Controls) > 0 {
			found.Untried = append(found.Untried, untried)
		}
	}
	for _, feature := range m.AllFeatures() {
		own := FeatureCoverage{ID: feature.ID, Name: feature.Name, Parent: feature.Parent}
		for _, id := range feature.AllStates() {
			own.States.add(tried[id] != nil)
		}
		found.Features = append(found.Features, own)
	}
	return found, nil
}

// readVisits returns the keys that have been acted on in each state that has been visited.
func (m *Map) readVisits(dir string, counts *Coverage) (map[string]map[string]bool, error) {
	text, err := os.ReadFile(filepath.Join(dir, VisitsFile))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, diag.New(diag.File, "cannot read the visits: %v", err)
	}
	nodes, tried, flows := m.ways().nodes, map[string]map[string]bool{}, map[string]bool{}
	for line := range bytes.Lines(bytes.TrimPrefix(text, byteOrderMark)) {
		if len(bytes.TrimSpace(line)) == 0 {
			continue
		}
		// A run that was killed may have left half a line.
		var visit Visit
		err := json.Unmarshal(line, &visit)
		if _, known := nodes[visit.State]; err != nil || !known {
			counts.Unknown++
			continue
		}
		if flows[visit.Flow] = true; tried[visit.State] == nil {
			tried[visit.State] = map[string]bool{}
		}
		for _, key := range visit.Controls {
			tried[visit.State][key] = true
		}
	}
	counts.Flows = len(flows)
	return tried, nil
}

// readMarks keeps the first of those with one key. A map that is kept without its captures has none.
func readMarks(dir, stateID string) (distinct []Mark, _ error) {
	path := filepath.Join(dir, CaptureFile(stateID, Settled, MarksFile))
	text, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	var marks []Mark
	if err == nil {
		err = json.Unmarshal(text, &marks)
	}
	if err != nil {
		return nil, diag.New(diag.Invalid, "cannot read the marks: %v", err).At(diag.Place{File: path}).WithHint("explore the app again")
	}
	seen := map[string]bool{}
	for _, mark := range marks {
		if !seen[mark.Key] {
			seen[mark.Key], distinct = true, append(distinct, mark)
		}
	}
	return distinct, nil
}
