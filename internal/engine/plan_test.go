package engine_test

import (
	"flag"
	"os"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/waymark/waymark/internal/action"
	"github.com/waymark/waymark/internal/diag"
	"github.com/waymark/waymark/internal/engine"
	"github.com/waymark/waymark/internal/report"
)

var update = flag.Bool("update", false, "rewrite the expected messages")

type given map[string]string

func (g given) Lookup(name string, _ bool) (string, bool) {
	text, found := g[name]
	return text, found
}

func TestMistakesAreExplained(t *testing.T) {
	const path = "testdata/mistakes.txtar"
	archive, err := txtar.ParseFile(path)
	if err != nil {
		t.Fatal(err)
	}
	expected := map[string]string{}
	for _, file := range archive.Files {
		expected[file.Name] = string(file.Data)
	}
	rewritten := &txtar.Archive{Comment: archive.Comment}
	for _, file := range archive.Files {
		name, isFlow := strings.CutSuffix(file.Name, ".flow.yaml")
		if !isFlow {
			continue
		}
		_, err := engine.Compile(file.Name, string(file.Data), action.Builtin(), given{})
		var said strings.Builder
		report.NewPrinter(&said).Errors(diag.All(err))
		for _, mistake := range diag.All(err) {
			if mistake.Code != diag.Invalid || mistake.Line == 0 || mistake.Hint == "" {
				t.Errorf("%s: an error lacks its code, line or hint: %+v", name, mistake)
			}
		}
		if err == nil || said.String() != expected[name+".says"] && !*update {
			t.Errorf("%s says:\n%s\nwant:\n%s", name, &said, expected[name+".says"])
		}
		rewritten.Files = append(rewritten.Files, file, txtar.File{Name: name + ".says", Data: []byte(said.String())})
	}
	if *update {
		if err := os.WriteFile(path, txtar.Format(rewritten), 0o644); err != nil {
			t.Fatal(err)
		}
	}
}

func TestOnlyARunNeedsValuesAndABaseURL(t *testing.T) {
	const text = "url: /shop\nvars:\n  card: {secret: true}\nsteps:\n  - fill: {label: Card, value: '${card}'}\n"
	plan, err := engine.Compile("a.flow.yaml", text, action.Builtin(), given{})
	if err != nil {
		t.Fatal(err)
	}
	if missing := diag.All(plan.Ready("")); len(missing) != 2 || missing[0].Line != 1 || missing[1].Line != 3 {
		t.Errorf("got %v, want an error for the address and one for the variable", missing)
	}
	plan, _ = engine.Compile("a.flow.yaml", text, action.Builtin(), given{"card": "1"})
	if err := plan.Ready("http://localhost"); err != nil {
		t.Error(err)
	}
}
