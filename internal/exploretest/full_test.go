//go:build linux && full

package exploretest_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/waymark/waymark/internal/atlas"
)

func init() { full = true }

func TestWriteSubmitsFormsButDestroysNothing(t *testing.T) {
	for name, want := range map[string]struct {
		screen      string
		made, never []string
	}{
		"admin": {"invitation", []string{"POST /users", "POST /settings"}, []string{"GET "}},
		"desk":  {"wizard done", []string{"mutation CreateInbox", "mutation CreateTicket"}, []string{"DeleteTicket", "Pay"}},
	} {
		t.Run(name, func(t *testing.T) {
			p := newProject(t, name)
			m := p.explore(t, "--write")
			if missing := without(want.made, p.Changes()); len(missing) > 0 || !m.Write {
				t.Errorf("write is %v, and the server never got %q", m.Write, missing)
			}
			if slices.ContainsFunc(want.never, func(part string) bool { return hasPart(p.Changes(), part) }) {
				t.Errorf("something destructive is among %q", p.Changes())
			}
			p.findsTheScreens(t, m)
			p.needState(t, m, want.screen)
		})
	}
}

func TestAllowLetsOneControlThrough(t *testing.T) {
	p := newProject(t, "admin")
	p.explore(t, "--allow", "删除项目")
	changes := p.Changes()
	if len(changes) == 0 || slices.ContainsFunc(changes, func(change string) bool { return !strings.Contains(change, "/op1") }) {
		t.Errorf("the server should be asked only to delete projects, but got %q", changes)
	}
}

func TestDeny(t *testing.T) {
	p := newProject(t, "shop")
	m := p.explore(t, "--deny", "Journal", "--deny", "^/guides")
	for _, path := range []string{"/journal", "/guides"} {
		if hasPart(p.Requests(), path) {
			t.Errorf("%s was requested", path)
		}
	}
	for _, caption := range []string{"Journal", "Guides"} {
		if !slices.ContainsFunc(m.Skipped, func(skip atlas.Skip) bool { return strings.Contains(skip.Control, caption) && skip.Reason != "" }) {
			t.Errorf("%q is not among %+v", caption, m.Skipped)
		}
	}
	p.needState(t, m, "reviews")
}

func TestDenyRefinesWrite(t *testing.T) {
	p := newProject(t, "admin")
	p.explore(t, "--write", "--deny", "Save settings")
	if changes := p.Changes(); slices.Contains(changes, "POST /settings") || !slices.Contains(changes, "POST /users") {
		t.Errorf("the server got %q", changes)
	}
}

func TestRegainsAShortSignIn(t *testing.T) {
	p := newProject(t, "admin")
	p.SessionLimit.Store(15)
	m := p.explore(t)
	p.findsTheScreens(t, m)
	p.changesNothing(t, m)
	if requests := p.Requests(); len(requests)-len(without(requests, []string{"POST /login"})) < 2 {
		t.Error("the session never expired")
	}
}
