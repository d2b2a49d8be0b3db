//go:build linux

package exploretest_test

import (
	"encoding/json"
	"path/filepath"
	"slices"
	"syscall"
	"testing"
	"time"

	"github.com/waymark/waymark/bench/explore/fixtures"
	"github.com/waymark/waymark/internal/atlas"
)

// full is set by the build tag of that name.
var full bool

// TestExploring explores each app once, and then runs the checks in order.
func TestExploring(t *testing.T) {
	for _, name := range fixtures.Names {
		t.Run(name, func(t *testing.T) {
			p := newProject(t, name)
			m := p.explore(t)
			thorough := full || name == "shop"
			for _, each := range []struct {
				name   string
				check  check
				wanted bool
			}{
				{"screens", (*project).findsTheScreens, true},
				{"unchanged", (*project).changesNothing, true},
				{"skipped", (*project).explainsSkips, true},
				{"files", (*project).capturesEachState, true},
				{"consistent", (*project).isConsistent, true},
				{"problems", (*project).reportsProblems, true},
				{"coverage", (*project).measuresCoverage, name == "shop"},
				{"flows", (*project).makesFlowsThatPass, true},
				{"verify", (*project).verifies, thorough},
				{"ids", (*project).givesTheSameIDs, thorough},
				{"names", (*project).keepsEditedNames, full && name == "shop"},
			} {
				if each.wanted {
					t.Run(each.name, func(t *testing.T) { each.check(p, t, m) })
				}
			}
		})
	}
}

func (p *project) measuresCoverage(t *testing.T, m *atlas.Map) {
	// The product is one that no list begins with, so the run must know the state from other data.
	p.write(t, "product.flow.yaml", "name: Read reviews\nurl: /products/misty-garden\nsteps:\n"+
		"  - click: {role: link, name: {contains: reviews}}\n  - assert: {role: link, name: Back to the tea}\n")
	p.run(t, 0, "run", "product.flow.yaml", "--base-url", p.url, "--map", mapDir)
	tested := without(idsOf(m), p.untested(t))
	if want := []string{p.needState(t, m, "product").ID, p.needState(t, m, "reviews").ID}; len(tested) != 2 || len(without(want, tested)) > 0 {
		t.Errorf("%q count as tested, not %q", tested, want)
	}
}

func (p *project) keepsEditedNames(t *testing.T, m *atlas.Map) {
	edited := p.load(t)
	p.needState(t, edited, "basket").Name = "My own state"
	features := edited.AllFeatures()
	feature := features[len(features)-1]
	feature.Name = "My own feature"
	text, err := json.Marshal(edited)
	must(t, err)
	p.write(t, filepath.Join(mapDir, atlas.File), string(text))

	again := p.explore(t)
	compareIDs(t, m, again)
	if name := p.needState(t, again, "basket").Name; name != "My own state" {
		t.Errorf("the state is named %q again", name)
	}
	if !slices.ContainsFunc(again.AllFeatures(), func(f *atlas.Feature) bool { return f.ID == feature.ID && f.Name == feature.Name }) {
		t.Errorf("feature %s has lost its name", feature.ID)
	}
}

func TestBudgetEndsExploring(t *testing.T) {
	p := newProject(t, "desk")
	began := time.Now()
	m := p.explore(t, "--budget", "3s", "--workers", "1")
	if took := time.Since(began); m.Complete || took > 15*time.Second {
		t.Errorf("complete is %v after %v", m.Complete, took)
	}
	p.capturesEachState(t, m)
	p.changesNothing(t, m) // Closing a page in a hurry must not let its beacon out.
}

func TestResumesAfterAnInterrupt(t *testing.T) {
	p := newProject(t, "shop")
	exploring := p.startExploring(t, "--workers", "1")
	pagesSeen := func() int {
		return len(without(slices.Compact(slices.Sorted(slices.Values(p.Requests()))), []string{"GET /style.css", "GET /favicon.ico"}))
	}
	for deadline := time.Now().Add(30 * time.Second); pagesSeen() < 6 && time.Now().Before(deadline); {
		time.Sleep(5 * time.Millisecond)
	}
	must(t, exploring.Process.Signal(syscall.SIGINT))
	exploring.exits(t, 130)
	partial := p.load(t)
	if partial.Complete || len(partial.States) == 0 {
		t.Fatalf("complete is %v, with %d states", partial.Complete, len(partial.States))
	}
	p.capturesEachState(t, partial)

	m := p.explore(t, "--workers", "1")
	p.findsTheScreens(t, m)
	p.isConsistent(t, m)
	p.capturesEachState(t, m)
	// Learning that a route holds data may rename a state, but nothing is found twice.
	if !m.States[0].FoundAt.Equal(partial.States[0].FoundAt) {
		t.Error("exploring began again")
	}
}
