// Package internal_test holds the packages to the layers of docs/architecture.md.
package internal_test

import (
	"os/exec"
	"slices"
	"strings"
	"testing"
)

// A package may import only those on later lines, so that any layer can be understood without the ones above it.
var layers = [][]string{
	{"cli", "fixture", "healtest", "recordtest", "exploretest"},
	{"app", "demo", "debug", "reference"},
	{"suite", "report"},
	{"record", "explore"},
	{"history", "compare"},
	{"engine"},
	{"action"},
	{"chromium"},
	{"chromium/cdp"},
	{"atlas"},
	{"flow", "result", "screen", "locate"},
	{"driver", "vars", "table", "picture", "har", "vault", "devserver", "watch", "graph"},
	{"yamlfile"},
	{"diag", "secret"},
}

// onlyFor keeps a dependency to the packages whose job it is.
var onlyFor = map[string][]string{
	"github.com/waymark/waymark/internal/chromium": {"app", "fixture", "chromium"},
	"github.com/waymark/waymark/internal/fixture":  {},
	"github.com/chromedp/":                               {"chromium", "chromium/cdp"},
	"modernc.org/sqlite":                                 {"history"},
	"go.yaml.in/":                                        {"yamlfile"},
	"github.com/spf13/cobra":                             {"cli"},
}

func TestImportsPointDown(t *testing.T) {
	const prefix = "github.com/waymark/waymark/internal/"
	listing, err := exec.CommandContext(t.Context(), "go", "list", "-f", `{{.ImportPath}} {{join .Imports " "}}`, "./...").Output()
	if err != nil {
		t.Fatal(err)
	}
	layerOf := func(name string) int {
		return slices.IndexFunc(layers, func(layer []string) bool { return slices.Contains(layer, name) })
	}
	for line := range strings.Lines(string(listing)) {
		paths := strings.Fields(line)
		name, inside := strings.CutPrefix(paths[0], prefix)
		if inside && layerOf(name) < 0 {
			t.Errorf("%s is in no layer", name)
		}
		for _, imported := range paths[1:] {
			if other, ours := strings.CutPrefix(imported, prefix); ours && layerOf(other) <= layerOf(name) {
				t.Errorf("%s imports %s, which is not below it", name, other)
			}
			for dependency, allowed := range onlyFor {
				if strings.HasPrefix(imported, dependency) && !slices.Contains(allowed, name) {
					t.Errorf("%s imports %s, which is only for %v", name, imported, allowed)
				}
			}
		}
	}
}
