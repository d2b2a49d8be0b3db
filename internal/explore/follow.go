package explore

import (
	"context"
	"slices"
	"strings"

	"github.com/waymark/waymark/internal/atlas"
	"github.com/waymark/waymark/internal/driver"
	"github.com/waymark/waymark/internal/screen"
)

// Index tells which of a map's states a screen is.
type Index struct {
	routes screen.Routes
	byKey  map[string]*atlas.State
}

// NewIndex keeps the map's states.
func NewIndex(of *atlas.Map) Index {
	index := Index{of.Routes, map[string]*atlas.State{}}
	for _, state := range slices.Backward(of.States) {
		for _, key := range state.Keys {
			index.byKey[key] = state
		}
	}
	return index
}

// stateOf is nil for a screen that the map lacks.
func (x Index) stateOf(identity screen.Identity) *atlas.State {
	state, _ := screen.Find(x.byKey, identity, x.routes)
	return state
}

// Trail notes the states that one flow passes, and the controls that it uses there. It is an engine.Follower.
type Trail struct {
	Index
	Flow   string
	Visits []atlas.Visit

	// here is the place of the latest look among the visits, and controls are that look's, or nil outside the map.
	here     int
	controls []*screen.Control
}

// See passes over a page that cannot be looked at, which is for the flow's own steps to find.
func (t *Trail) See(ctx context.Context, page driver.Page) {
	t.controls = nil
	surveyor, able := page.(driver.Surveyor)
	if !able {
		return
	}
	survey, _, err := surveyor.Survey(ctx, true)
	if err != nil {
		return
	}
	seen := screen.Read(survey)
	state := t.stateOf(seen.Identify())
	if state == nil {
		return
	}
	if t.here = slices.IndexFunc(t.Visits, func(each atlas.Visit) bool { return each.State == state.ID }); t.here < 0 {
		t.here, t.Visits = len(t.Visits), append(t.Visits, atlas.Visit{Flow: t.Flow, State: state.ID, Controls: []string{}})
	}
	t.controls = seen.Controls
}

// Acted counts for the innermost control that is the element, or has it.
func (t *Trail) Acted(element *driver.Element) {
	for _, each := range slices.Backward(t.controls) {
		if len(element.Frames) == 0 && strings.HasPrefix(element.XPath+"/", each.Facts["xpath"]+"/") && each.Facts["xpath"] != "" {
			if visit := &t.Visits[t.here]; !slices.Contains(visit.Controls, each.Key) {
				visit.Controls = append(visit.Controls, each.Key)
			}
			return
		}
	}
}
