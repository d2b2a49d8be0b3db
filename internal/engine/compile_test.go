package engine_test

import (
	"errors"
	"flag"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
	"pgregory.net/rapid"

	"github.com/waymark/waymark/internal/action"
	"github.com/waymark/waymark/internal/chromium"
	"github.com/waymark/waymark/internal/diag"
	"github.com/waymark/waymark/internal/engine"
	"github.com/waymark/waymark/internal/fixture"
	"github.com/waymark/waymark/internal/flow"
	"github.com/waymark/waymark/internal/report"
	"github.com/waymark/waymark/internal/vars"
	"github.com/waymark/waymark/internal/yamlfile"
)

var update = flag.Bool("update", false, "rewrite the expected messages")

func compile(name string, files map[string]string) (*engine.Plan, error) {
	compiler := &engine.Compiler{Actions: action.Builtin(), Read: func(path string) (string, error) {
		if text, found := files[path]; found {
			return text, nil
		}
		return yamlfile.ReadText(path)
	}}
	return compiler.Compile(name, vars.Given{})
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
		if name[0] == '_' {
			rewritten.Files = append(rewritten.Files, file)
		}
		if !isFlow || name[0] == '_' {
			continue
		}
		_, err := compile(file.Name, expected)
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
	plan, err := compile("a.flow.yaml", map[string]string{"a.flow.yaml": text})
	if err != nil {
		t.Fatal(err)
	}
	if missing := diag.All(plan.Ready("", vars.Given{})); len(missing) != 2 || missing[0].Line != 1 || missing[1].Line != 3 {
		t.Errorf("got %v, want an error for the address and one for the variable", missing)
	}
	if err := plan.Ready("http://localhost", vars.Given{"card": "1"}); err != nil {
		t.Error(err)
	}
}

func TestCallsNestDeeply(t *testing.T) {
	const depth = 300
	var text strings.Builder
	text.WriteString("steps: [{executeFlow: level0}, {assert: {expr: reached}}]\nsubflows:\n")
	for level := range depth {
		fmt.Fprintf(&text, "  level%d: [{executeFlow: level%d}]\n", level, level+1)
	}
	fmt.Fprintf(&text, "  level%d: [{set: {reached: true}}]\n", depth)
	site := fixture.Set{Files: map[string]string{"deep.flow.yaml": text.String()}}.Serve(t)
	site.Check(t, fixture.Browser(t, chromium.Options{}), "deep.flow.yaml")
}

// Whatever stands under an action, checking it gives errors or none, and never panics.
func TestAnyStepCanBeChecked(t *testing.T) {
	if err := errors.Join(flag.Set("rapid.seed", "1"), flag.Set("rapid.checks", "3000")); err != nil {
		t.Fatal(err)
	}
	vocabulary := action.Builtin().Vocabulary()
	values := rapid.SampledFrom([]string{"", "a", "1", "true", "null", "[]", "{}", "[a, {b: 1}]", `"${x}"`, `"${"`, "{css: p}", "[{click: a}]", "[[1]]"})
	rapid.Check(t, func(t *rapid.T) {
		name := rapid.SampledFrom(slices.Sorted(maps.Keys(vocabulary))).Draw(t, "action")
		entries := func(keys []string) (text string) {
			for _, key := range rapid.SliceOfNDistinct(rapid.SampledFrom(append(keys, "other")), 0, 3, rapid.ID).Draw(t, "keys") {
				text += key + ": " + values.Draw(t, key) + ", "
			}
			return text
		}
		params := values.Draw(t, "params")
		if rapid.Bool().Draw(t, "long") {
			params = "{" + entries(vocabulary[name].Keys) + "}"
		}
		text := fmt.Sprintf("vars: {x: 1}\nsteps: [{%s%s: %s }]", entries(slices.Concat(vocabulary[name].Beside, flow.OptionKeys[:4])), name, params)
		_, err := compile("a.flow.yaml", map[string]string{"a.flow.yaml": text})
		for _, mistake := range diag.All(err) {
			if mistake.Code != diag.Invalid || mistake.Line == 0 {
				t.Fatalf("%s gives %+v", text, mistake)
			}
		}
	})
}

func TestOtherSpellingsAreRead(t *testing.T) {
	const text = `
use: {viewport: 800x600}
vars: {n: {type: integer, default: 3}, all: {type: array, default: [1]}}
steps:
  - click: {text: A, offset: [1, 2]}
    retry: {times: 2, backoff: exponential}
  - screenshot: {keyframes: [start, middle, end]}
  - switchTab: 2
  - assert: {screenshot: pages/home.png}
`
	plan, err := compile("a.flow.yaml", map[string]string{"a.flow.yaml": text})
	if err != nil {
		t.Fatal(err)
	}
	use, _ := flow.DecodeUse(nil, plan.Use)
	options, _ := plan.Main[0].Options(nil)
	if got := fmt.Sprint(*use.Viewport, options.Retry.Pause(3)); got != "{800 600} 400ms" {
		t.Errorf("got %s", got)
	}
}
