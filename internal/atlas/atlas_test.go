package atlas_test

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/waymark/waymark/internal/atlas"
	"github.com/waymark/waymark/internal/diag"
)

// sample is a small app. Its states' ids are state_0 and so on.
func sample() *atlas.Map {
	m := &atlas.Map{URL: "http://localhost:3000/?welcome", Complete: true}
	add := func(from int, menu, name, route string, structure ...string) {
		id := fmt.Sprint("state_", len(m.States))
		isAddressable := from < 0 || m.States[from].Route != route
		m.States = append(m.States, &atlas.State{
			ID: id, Named: atlas.Named{Name: name, FoundName: name}, Route: route, URL: strings.ReplaceAll(route, "*", "7"), Title: name + " - Acme",
			Addressable: isAddressable, Structure: structure, Checks: []atlas.Step{fmt.Appendf(nil, `{"assert":{"text":%q}}`, id)},
		})
		if from >= 0 {
			m.Transitions = append(m.Transitions, &atlas.Transition{
				ID: "to_" + id, From: m.States[from].ID, To: id, Success: true, Menu: menu, Instruction: "Click " + id,
				Steps: []atlas.Step{fmt.Appendf(nil, `{"click":%q}`, id)},
			})
		}
	}
	add(-1, "", "Home", "/")
	add(0, "Catalogue 12", "Products", "/products", "button new", "rows")
	add(1, "", "Product", "/products/*", "button edit")
	add(1, "", "Products", "/products", "button new")
	add(0, "", "Profile settings", "/user/settings")
	add(4, "", "Billing settings", "/user/settings/billing")
	add(5, "", "Billing settings", "/user/settings/billing", "dialog")
	add(0, "Inbox", "Messages", "/")
	add(0, "", "Products", "/admin/products")
	m.Derive(nil)
	return m
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func equal(t *testing.T, got, want any) {
	t.Helper()
	if fmt.Sprint(got) != fmt.Sprint(want) {
		t.Errorf("got  %v\nwant %v", got, want)
	}
}

func names(m *atlas.Map) (all []string) {
	for _, state := range m.States {
		all = append(all, state.Name)
	}
	return all
}

func TestNamesakesSayHowTheyDiffer(t *testing.T) {
	m := sample()
	want := "Home|Products|Product|Products (empty)|Profile settings|Billing settings|Billing settings (dialog)|Messages|Products (/admin/products)"
	equal(t, strings.Join(names(m), "|"), want)
	m.Derive(m)
	equal(t, strings.Join(names(m), "|"), want)
}

func TestFeaturesComeFromRoutesAndMenus(t *testing.T) {
	var lines []string
	for _, feature := range sample().AllFeatures() {
		lines = append(lines, fmt.Sprint(feature.Name, feature.States))
	}
	equal(t, lines, "[Acme[state_0] Catalogue[state_1 state_2 state_3] Settings[state_4] Billing[state_5 state_6] Inbox[state_7] Products (/admin/products)[state_8]]")
}

func TestEditsSurviveExploringAgain(t *testing.T) {
	earlier, m := sample(), sample()
	earlier.States[2].Name = "Home"
	feature := earlier.AllFeatures()[1]
	feature.Name, feature.Description = "Shop", "Where the money is made."
	m.Derive(earlier)
	equal(t, names(m)[:3], "[Home (/) Products Home]")
	equal(t, m.Transitions[1].ToName, "Home")
	equal(t, m.AllFeatures()[1].Name+": "+m.AllFeatures()[1].Description, "Shop: Where the money is made.")
}

func TestAFailedTransitionIsInNoPathOrFlow(t *testing.T) {
	m := sample()
	steps, _ := m.StepsTo("state_3")
	equal(t, fmt.Sprintf("%s", steps), `[{"navigate":"/?welcome"} {"click":"state_1"} {"click":"state_3"}]`)
	m.Transitions[1].Success, m.Transitions[2].Success = false, false
	m.Derive(nil)
	_, reachable := m.StepsTo("state_3")
	equal(t, []any{reachable, m.States[3].Paths, m.States[1].Reachable}, "[false [] []]")
	// The other of the two has an address.
	_, uncovered := m.Flows(atlas.CoverStates)
	equal(t, uncovered, "[state_3]")
	_, uncovered = m.Flows(atlas.CoverTransitions)
	equal(t, uncovered, "[to_state_2 to_state_3]")
}

func TestLoading(t *testing.T) {
	dir := t.TempDir()
	if _, err := atlas.Load(dir); !errors.Is(err, fs.ErrNotExist) || !diag.Is(err, diag.Usage) {
		t.Errorf("a folder with no map gives %v", err)
	}
	must(t, sample().Save(dir))
	path := filepath.Join(dir, atlas.File)
	saved, err := os.ReadFile(path)
	must(t, err)
	if strings.Contains(string(saved), "null") {
		t.Error("the file has a null")
	}
	for _, each := range [][3]string{
		{"\n", "\r\n", ""},
		{`"version": 1`, `"version": 2, "write": []`, "has version 2"},
		{`"version": 1,`, `"version": 1`, "map.json:3: the map is damaged"},
		{`"version": 1,`, ``, "no version"},
		{`"complete": true`, `"complete": "yes"`, "a JSON string does not belong"},
		{`"id": "state_2"`, `"id": "other"`, "no state's id"},
		{`"id": "state_2"`, `"id": "../other"`, "cannot be a state's id"},
		{`"transitions": [`, `"transitions": [null,`, "null"},
	} {
		must(t, os.WriteFile(path, []byte("\ufeff"+strings.ReplaceAll(string(saved), each[0], each[1])), 0o600))
		if _, err := atlas.Load(dir); (err == nil) != (each[2] == "") || !strings.Contains(fmt.Sprint(err), each[2]) {
			t.Errorf("%q gives %v", each[1], err)
		}
	}
}

func find(t *testing.T, dir, query string) string {
	t.Helper()
	index, err := atlas.OpenIndex(dir)
	must(t, err)
	defer index.Close()
	node, err := index.Find(query)
	if err != nil {
		return fmt.Sprint(diag.From(err).Code, " ", len(diag.From(err).Candidates))
	}
	way, err := index.FromStart(node)
	must(t, err)
	return way.State.ID
}

func TestFinding(t *testing.T) {
	dir := t.TempDir()
	must(t, sample().Save(dir))
	for query, want := range map[string]string{
		"products": "state_1", "state_6": "state_6", "/products/*": "state_2", "http://localhost:3000/products/7": "state_2",
		"/user/settings/billing": "state_5", "catalogue": "state_1", "the profile page": "state_4", "biling dailog": "state_6",
		"mesages": "state_7", "empty": "state_3", "admin products": "state_8", "settings billing": "state_5",
		"setting": "ambiguous 2", "billing zebra": "not_found 2", "zebra": "not_found 0", "": "not_found 0",
	} {
		equal(t, query+": "+find(t, dir, query), query+": "+want)
	}
}

func TestTheIndexIsRebuiltWhenStaleOrDamaged(t *testing.T) {
	dir := t.TempDir()
	must(t, sample().Save(dir))
	for _, each := range [][3]string{{atlas.File, "Messages", "Letters"}, {".cache/paths.index", "Letters", "Litters"}} {
		text, err := os.ReadFile(filepath.Join(dir, each[0]))
		must(t, err)
		must(t, os.WriteFile(filepath.Join(dir, each[0]), []byte(strings.ReplaceAll(strings.ReplaceAll(string(text), each[1], each[2]), "letters", "zzzzzzz")), 0o600))
		equal(t, find(t, dir, "letters"), "state_7")
	}
}

func TestDiffPairsTheMostAlikeAtARoute(t *testing.T) {
	older, newer := sample(), sample()
	newer.States[1].ID, newer.States[1].Structure = "fuller", []string{"button import", "button new", "rows"}
	newer.States[3].ID, newer.States[3].Structure = "emptier", []string{"button import", "button new"}
	newer.States[8].ID, newer.States[8].Route = "moved", "/staff"
	slices.Reverse(newer.States)
	found := atlas.Diff(older, newer)
	equal(t, []any{found.Added[0].ID, found.Lost[0].ID, found.Unchanged, len(found.Changed)}, "[moved state_8 6 2]")
	equal(t, []any{found.Changed[0].Old.ID, found.Changed[0].New.ID, found.Changed[0].Added}, "[state_3 emptier [button import]]")
}

func TestNoPathGoesOnFromAnotherRecord(t *testing.T) {
	m := sample()
	m.Transitions = append(m.Transitions, &atlas.Transition{ID: "featured", From: "state_0", To: "state_2", Success: true, OtherData: true, Steps: []atlas.Step{[]byte(`{"click":"featured"}`)}})
	m.Derive(nil)
	equal(t, m.States[2].Paths, [][]string{{"to_state_1", "to_state_2"}})
	equal(t, slices.Contains(m.States[0].Reachable, "state_2"), true)
	_, uncovered := m.Flows(atlas.CoverTransitions)
	equal(t, uncovered, []string{})
}
