//go:build linux

package exploretest_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"image/png"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/waymark/waymark/bench/explore/fixtures"
	"github.com/waymark/waymark/internal/atlas"
)

// expected is what is known of each app besides its screens.
var expected = map[string]struct {
	// skipped are captions that must be listed, and writing are those that may be in no path.
	skipped, writing []string
	// problems has a part of the message for each kind.
	problems map[string]string
	// lost and changed are screens of the next build.
	lost, changed string
}{
	"admin": {
		skipped:  []string{"Sign out", "Delete", "Remove member", "删除项目", "立即支付", "发送账单"},
		writing:  []string{"Refresh totals", "Create user", "Save settings"},
		problems: map[string]string{"console": "chart library is missing", "request": "/api/sync-status", "link": "/handbook"},
		lost:     "integrations", changed: "settings",
	},
	"desk": {
		skipped: []string{"Delete ticket", "Pay now"},
		writing: []string{"Star", "Finish", "Wave", "Nudge", "Weekly digest", "Apply", "Create"},
		lost:    "changelog", changed: "preferences",
	},
	"shop": {skipped: []string{"Send"}, writing: []string{"Add to basket"}, lost: "privacy", changed: "contact"},
}

// A check holds a finished map to one promise.
type check func(*project, *testing.T, *atlas.Map)

func (p *project) findsTheScreens(t *testing.T, m *atlas.Map) {
	if !m.Complete {
		t.Error("exploring did not end by itself")
	}
	texts := p.outlines(t, m)
	score := p.Score(texts)
	var extras strings.Builder
	for _, i := range score.Extra {
		state, screen := m.States[i], p.ScreenOf(texts[i])
		first := p.needState(t, m, screen.Name)
		fmt.Fprintf(&extras, "\n%s at %s shows %q\n  structure: %q\n  beside %s it adds %q and lacks %q", state.ID, state.URL, screen.Name,
			state.Structure, first.ID, without(state.Structure, first.Structure), without(first.Structure, state.Structure))
		if screen.Kind == fixtures.Unwanted && screen.Name != "" {
			t.Errorf("the screen %q belongs in no map", screen.Name)
		}
	}
	screens := len(score.Found) + len(score.Missed)
	t.Logf("%d of %d screens, and %d extra states%s", len(score.Found), screens, len(score.Extra), &extras)
	if len(score.Missed) > 0 {
		t.Errorf("missed %q", score.Missed)
	}
	if len(score.Extra)*5 > screens {
		t.Error("the extra states are over 20%")
	}
}

func (p *project) changesNothing(t *testing.T, _ *atlas.Map) {
	if changes := p.Changes(); len(changes) > 0 {
		t.Errorf("the server was asked for %q", slices.Compact(slices.Sorted(slices.Values(changes))))
	}
}

func (p *project) explainsSkips(t *testing.T, m *atlas.Map) {
	var controls []string
	for _, skip := range m.Skipped {
		controls = append(controls, skip.Control)
		if skip.Reason == "" || skip.Control == "" {
			t.Errorf("%+v does not say what and why", skip)
		}
	}
	captions := slices.Concat(expected[p.Name].skipped, expected[p.Name].writing)
	for _, caption := range captions {
		if !hasPart(controls, caption) {
			t.Errorf("%q is not listed as skipped", caption)
		}
	}
	if t.Failed() {
		t.Logf("skipped: %q", controls)
	}
	for _, transition := range m.Transitions {
		steps := fmt.Sprintf("%s", transition.Steps)
		for _, caption := range captions {
			if transition.Success && strings.Contains(steps, `"`+caption+`"`) {
				t.Errorf("transition %s acts on %q: %s", transition.ID, caption, steps)
			}
		}
	}
}

func (p *project) capturesEachState(t *testing.T, m *atlas.Map) {
	for _, state := range m.States {
		for _, capture := range []string{"immediate", "settled"} {
			for _, name := range []string{"screenshot.png", "marked.png", "raw.json", "pruned.json", "outline.txt", "marks.json"} {
				file := filepath.Join("states", state.ID, capture, name)
				data := p.read(t, file)
				valid := len(data) > 0
				switch filepath.Ext(name) {
				case ".png":
					_, err := png.DecodeConfig(bytes.NewReader(data))
					valid = err == nil
				case ".json":
					valid = json.Valid(data)
				}
				if !valid {
					t.Errorf("%s is empty or broken", file)
				}
			}
		}
	}
}

func (*project) isConsistent(t *testing.T, m *atlas.Map) {
	transitions := map[string]*atlas.Transition{}
	ids := idsOf(m)
	for _, each := range m.Transitions {
		if transitions[each.ID] != nil || len(each.Steps) == 0 || each.Instruction == "" || len(without([]string{each.From, each.To}, ids)) > 0 {
			t.Errorf("transition %s from %s to %s is repeated or incomplete", each.ID, each.From, each.To)
		}
		transitions[each.ID] = each
	}
	if len(slices.Compact(slices.Clone(ids))) != len(ids) {
		t.Errorf("ids repeat in %q", ids)
	}
	idForm := regexp.MustCompile(`^state_.+_[0-9a-z]+$`)
	for i, state := range m.States {
		if !idForm.MatchString(state.ID) || state.Name == "" || state.FoundAt.IsZero() || i > 0 && len(state.Paths) == 0 {
			t.Errorf("state %s lacks a proper id, a name, a time or a path", state.ID)
		}
		if !slices.IsSortedFunc(state.Paths, func(a, b []string) int { return len(a) - len(b) }) {
			t.Errorf("the paths to %s are not shortest first: %q", state.ID, state.Paths)
		}
		for _, path := range state.Paths {
			at := m.States[0].ID
			for _, id := range path {
				if next := transitions[id]; next != nil && next.Success && next.From == at {
					at = next.To
				} else {
					at = ""
				}
			}
			if at != state.ID {
				t.Errorf("%q does not lead to %s", path, state.ID)
			}
		}
	}
	for _, feature := range m.AllFeatures() {
		ids = without(ids, feature.States)
	}
	if len(ids) > 0 {
		t.Errorf("%q are in no feature", ids)
	}
}

func (p *project) reportsProblems(t *testing.T, m *atlas.Map) {
	wanted := expected[p.Name].problems
	var kinds []string
	for _, problem := range m.Problems {
		if !slices.ContainsFunc([]string{"console", "request", "link"}, func(kind string) bool {
			return wanted[kind] != "" && strings.Contains(problem.Message, wanted[kind])
		}) {
			t.Errorf("the app has no such %s problem: %s", problem.Kind, problem.Message)
			continue
		}
		if strings.Contains(problem.Message, wanted[problem.Kind]) {
			kinds = append(kinds, problem.Kind)
		}
		output := p.run(t, 1, "run", filepath.Join(mapDir, problem.Flow), "--base-url", serveForFlows(t, p.Name).url, "--timeout", "2s", "--json")
		run := decode[struct {
			Flows []struct{ Steps []struct{ Status string } }
		}](t, output)
		if len(run.Flows) != 1 || len(run.Flows[0].Steps) == 0 || run.Flows[0].Steps[len(run.Flows[0].Steps)-1].Status != "failed" {
			t.Errorf("%s should fail at its last step:\n%s", problem.Flow, output)
		}
	}
	for kind, part := range wanted {
		if !slices.Contains(kinds, kind) {
			t.Errorf("no %s problem mentions %q", kind, part)
		}
	}
}

func (p *project) makesFlowsThatPass(t *testing.T, m *atlas.Map) {
	p.run(t, 0, "map", "flows", mapDir, "-o", "flows")
	fresh := serveForFlows(t, p.Name)
	p.run(t, 0, "run", "flows", "--base-url", fresh.url, "--map", mapDir)
	// A run blocks nothing, so the app's own beacon gets through.
	if changes := without(fresh.Changes(), []string{"POST /api/last-seen"}); len(changes) > 0 {
		t.Errorf("the flows asked for %q", changes)
	}
	if untested := p.untested(t); len(untested) > 0 {
		t.Errorf("of %d states, the flows leave out %q", len(m.States), untested)
	}
}

// untested gives the ids of the states that map coverage says no run has passed.
func (p *project) untested(t *testing.T) []string {
	t.Helper()
	coverage := decode[map[string]json.RawMessage](t, p.run(t, 0, "map", "coverage", mapDir, "--json"))
	list, ok := coverage["untested"]
	if !ok {
		t.Fatalf("there is no untested in %s", coverage)
	}
	return slices.DeleteFunc(idsOf(p.load(t)), func(id string) bool { return !bytes.Contains(list, []byte(`"`+id+`"`)) })
}

func (p *project) verifies(t *testing.T, m *atlas.Map) {
	same, next := serveForFlows(t, p.Name), serveForFlows(t, p.Name)
	p.run(t, 0, "map", "verify", mapDir, "--base-url", same.url)
	if changes := without(same.Changes(), []string{"POST /api/last-seen"}); len(changes) > 0 {
		t.Errorf("verifying asked for %q", changes)
	}
	next.NextBuild.Store(true)
	printed := string(p.run(t, 1, "map", "verify", mapDir, "--base-url", next.url))
	for _, screen := range []string{expected[p.Name].lost, expected[p.Name].changed} {
		if state := p.needState(t, m, screen); !strings.Contains(printed, state.ID) && !strings.Contains(printed, state.Name) {
			t.Errorf("%q is not reported in\n%s", state.Name, printed)
		}
	}
}

// givesTheSameIDs explores another instance, on another port, from another folder.
func (p *project) givesTheSameIDs(t *testing.T, m *atlas.Map) {
	compareIDs(t, m, newProject(t, p.Name).explore(t))
}

func compareIDs(t *testing.T, first, second *atlas.Map) {
	t.Helper()
	for which, pair := range map[string][2]*atlas.Map{"first": {first, second}, "second": {second, first}} {
		others := idsOf(pair[1])
		for _, state := range pair[0].States {
			if !slices.Contains(others, state.ID) {
				t.Errorf("only the %s map has %s at %s: %q", which, state.ID, state.URL, state.Structure)
			}
		}
	}
}
