//go:build linux

package recordtest_test

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/waymark/waymark/internal/fixture"
)

func TestCases(t *testing.T) {
	archives, err := filepath.Glob("testdata/cases/*.txtar")
	must(t, err)
	for _, archive := range archives {
		set := readSet(t, archive)
		t.Run(set.Name, func(t *testing.T) {
			forEachTrip(t, set, func(t *testing.T, _ string, trip trip) {
				d := newDesk(t, servePages(t, set))
				for name, text := range set.Files {
					if strings.HasSuffix(name, ".txt") {
						must(t, os.WriteFile(filepath.Join(d.folder, name), []byte(text), 0o600))
					}
				}
				trip.run(t, d)
			})
		})
	}
}

func readSet(t *testing.T, path string) fixture.Set {
	data, err := os.ReadFile(path)
	must(t, err)
	return fixture.Parse(strings.TrimSuffix(filepath.Base(path), ".txtar"), string(data))
}

func forEachTrip(t *testing.T, set fixture.Set, run func(t *testing.T, name string, trip trip)) {
	for _, file := range slices.Sorted(maps.Keys(set.Files)) {
		if name, found := strings.CutSuffix(file, ".person"); found {
			t.Run(name, func(t *testing.T) {
				run(t, name, trip{page: "/" + name + ".html", script: set.Files[file], expect: parseExpectations(t, set.Files[name+".expect"])})
			})
		}
	}
}
