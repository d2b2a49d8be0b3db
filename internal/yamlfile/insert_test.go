package yamlfile_test

import (
	"encoding/json"
	"errors"
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/waymark/waymark/internal/diag"
	"github.com/waymark/waymark/internal/yamlfile"
)

func grow(t rapid.TB, path, content string) *yamlfile.Growing {
	writeErr := os.WriteFile(path, []byte(content), 0o600)
	text, readErr := yamlfile.ReadText(path)
	file, err := yamlfile.Grow(path, text)
	if err := errors.Join(writeErr, readErr, err); err != nil {
		t.Fatalf("%v in\n%s", err, content)
	}
	return file
}

func additionsOf(t rapid.TB, at int, steps, vars string) yamlfile.Additions {
	root, err := yamlfile.Parse("additions", "{steps: ["+steps+"], vars: {"+vars+"}}")
	if err != nil {
		t.Fatal(err)
	}
	return yamlfile.Additions{List: "steps", At: at, Items: root.Get("steps").Items, Mapping: "vars", Entries: root.Get("vars").Entries}
}

func contentOf(path string) string {
	data, _ := os.ReadFile(path)
	return string(data)
}

func TestAdditionsLeaveEveryOtherByte(t *testing.T) {
	const two, user = "{click: {text: Go}, timeout: 1s}, back", "user: Ann"
	for _, each := range []struct {
		name                       string
		at                         int
		steps, vars, before, after string
	}{
		{"last", 1, two, "", "steps:\n  - a # c", "steps:\n  - a # c\n  - click: {text: Go}\n    timeout: 1s\n  - back"},
		{"first", 0, "x", "", "steps: # c\n    # on a\n    - a", "steps: # c\n    - x\n    # on a\n    - a"},
		{"dashes at column 0", 1, two, "", "steps:\n- a\n- b\nz: 1", "steps:\n- a\n- click: {text: Go}\n  timeout: 1s\n- back\n- b\nz: 1"},
		{
			"between comments", 1, "x", "",
			"steps:\n  - a: 1\n    # b: 2\n\n  # on c\n  - c", "steps:\n  - a: 1\n    # b: 2\n  - x\n\n  # on c\n  - c",
		},
		{"after nothing", 2, "x", "", "steps:\n- a:\n-\n- b", "steps:\n- a:\n-\n- x\n- b"},
		{"after an alias", 2, "x", "", "steps: &s\n- &a a\n- *a", "steps: &s\n- &a a\n- *a\n- x"},
		{"block scalar", 1, "x", "", "steps:\n- a: |\n    b\n    # c\n\n- d", "steps:\n- a: |\n    b\n    # c\n- x\n\n- d"},
		{"block scalar with its blank lines", 1, "x", "", "steps:\n- |+\n  b\n\n\n- d", "steps:\n- |+\n  b\n\n\n- x\n- d"},
		{"document markers", 1, "x", user, "---\nsteps:\n- a\n...", "---\nvars:\n  user: Ann\nsteps:\n- a\n- x\n..."},
		{"empty brackets", 0, "x", user, "vars: {} # c\nsteps: [] # d", "vars: # c\n  user: Ann\nsteps: # d\n  - x"},
		{"null", 0, "x", user, "vars: ~\nsteps:\nz: 1", "vars:\n  user: Ann\nsteps:\n  - x\nz: 1"},
		{"brackets, first", 0, "x, y", user, "vars: { a: 1 }\nsteps: [a]", "vars: { a: 1, user: Ann }\nsteps: [x, y, a]"},
		{"brackets, between", 1, two, "", "steps: [a: 1, b] # c", "steps: [a: 1, {click: {text: Go}, timeout: 1s}, back, b] # c"},
		{"brackets on lines, first", 0, "x", "", "steps: [ # c\n  # on a\n  a]", "steps: [ # c\n  x,\n  # on a\n  a]"},
		{"brackets on lines, between", 1, "x", "", "steps: [\n  a, # c\n  # on b\n  b\n ]", "steps: [\n  a, # c\n  x,\n  # on b\n  b\n ]"},
		{"brackets on lines, last", 1, "x, y", "", "steps: [\n  a # c\n ]", "steps: [\n  a, # c\n  x,\n  y\n ]"},
		{"all in braces", 0, "x", user, "{name: a, steps: }", "{name: a, vars: {user: Ann}, steps: [x] }"},
		{"more variables", 0, "", user, "steps: []\nvars:\n   a: 1 # c\n# end", "steps: []\nvars:\n   a: 1 # c\n   user: Ann\n# end"},
		{"beside a merge", 0, "", user, "a: &a {b: 1}\nvars:\n  <<: *a", "a: &a {b: 1}\nvars:\n  <<: *a\n  user: Ann"},
		{
			"new variables", 0, "", user,
			"name: a\n\n# on steps\nsteps:\n    - a", "name: a\nvars:\n    user: Ann\n\n# on steps\nsteps:\n    - a",
		},
		{"new variables, first", 0, "", user, "# schema\nsteps:\n- a", "# schema\nvars:\n  user: Ann\nsteps:\n- a"},
		{
			"JSON", 1, two, "n: 7", `{"name":"\ud83d\ude00","steps":["a"]}`,
			`{"name":"\ud83d\ude00", "vars": {"n": 7},"steps":["a", {"click": {"text": "Go"}, "timeout": "1s"}, "back"]}`,
		},
		{
			"JSON on lines", 0, "x, y", user,
			"{\n\t\"steps\": []\n}", "{\n\t\"vars\": {\"user\": \"Ann\"},\n\t\"steps\": [\n\t\t\"x\",\n\t\t\"y\"\n\t]\n}",
		},
	} {
		t.Run(each.name, func(t *testing.T) {
			path := filepath.Join(t.TempDir(), "a.yaml")
			for way, save := range savedAs {
				file := grow(t, path, save(each.before+"\n"))
				text, err := file.Write(additionsOf(t, each.at, each.steps, each.vars))
				if read, _ := yamlfile.ReadText(path); err != nil || contentOf(path) != save(each.after+"\n") || text != read {
					t.Fatalf("%s: %v:\n%s", way, err, contentOf(path))
				}
				if _, err := file.Write(yamlfile.Additions{}); err != nil || contentOf(path) != save(each.before+"\n") {
					t.Fatalf("%s, undone: %v:\n%s", way, err, contentOf(path))
				}
			}
		})
	}
}

func TestABlockScalarThatEndsTheFileGainsNoNewline(t *testing.T) {
	file := grow(t, filepath.Join(t.TempDir(), "a.yaml"), "steps:\n- a: |\n    b")
	if text, err := file.Write(additionsOf(t, 1, "x", "")); err != nil || text != "steps:\n- a: |-\n    b\n- x" {
		t.Errorf("%v:\n%s", err, text)
	}
}

func TestAdditionsThatCannotBeMadeAreRefused(t *testing.T) {
	for _, each := range []struct{ vars, text, want string }{
		{"", "a: &a [b]\nsteps: *a", "2:1: cannot add to steps, as it is an alias"},
		{"", "steps: &a [b]\nc: *a", "1:1: cannot add to steps, as an alias or a merge key uses it"},
		{"", "<<: {steps: [a]}", "1:13: cannot add to steps, as it comes through a merge key"},
		{"", "name: a", "1:1: cannot add to steps, as the file has no such key"},
		{"", "steps: []", "1:8: cannot add to steps at index 1, as its length is 0"},
		{"a: 1", "vars: [a]\nsteps: [a]", "1:1: cannot add to vars, as it is a list and not a mapping"},
		{"a: 1", "vars: {a: 2}\nsteps: [a]", "1:11: cannot add a to vars, as it is there already"},
		{"a: 1", "? steps\n: [a]", "1:1: cannot add to the file without changing what else it says"},
	} {
		path := filepath.Join(t.TempDir(), "a.yaml")
		_, err := grow(t, path, each.text).Write(additionsOf(t, 1, "x", each.vars))
		if contentOf(path) != each.text || !diag.Is(err, diag.Invalid) || err.Error() != path+":"+each.want {
			t.Errorf("%v:\n%s", err, contentOf(path))
		}
	}
}

func TestAFileThatSomethingElseHasChangedDoesNotGrow(t *testing.T) {
	const theirs = "steps: [a, x]\r\n"
	path := filepath.Join(t.TempDir(), "a.yaml")
	file := grow(t, path, "steps: [a]\n")
	_, err := file.Write(additionsOf(t, 1, "x", ""))
	if err := errors.Join(err, os.WriteFile(path, []byte(theirs), 0o600)); err != nil {
		t.Fatal(err)
	}
	_, writeErr := file.Write(yamlfile.Additions{})
	_, growErr := yamlfile.Grow(path, "steps: [a]\n")
	if !diag.Is(writeErr, diag.File) || !diag.Is(growErr, diag.File) || contentOf(path) != theirs {
		t.Errorf("%v, %v:\n%s", writeErr, growErr, contentOf(path))
	}
}

// steps starts after the key's colon.
func (l *layout) steps(count int) string {
	var text strings.Builder
	if count == 0 || l.oneOf("block", "block", "flow") == "flow" {
		var items []string
		for range count {
			items = append(items, l.oneOf("", l.lineEnd("  "))+l.flow("  ", 1)+l.oneOf("", l.lineEnd("  ")))
		}
		return " [" + strings.Join(items, ",") + "]"
	}
	indent := l.oneOf("", "  ", "    ")
	for range count {
		text.WriteString(l.lineEnd(indent) + "- click:" + l.block(indent+"  ", 2))
	}
	return text.String()
}

func TestAnyLayoutGrowsAndLosesNothing(t *testing.T) {
	if err := errors.Join(flag.Set("rapid.seed", "1"), flag.Set("rapid.checks", "200")); err != nil {
		t.Fatal(err)
	}
	path := filepath.Join(t.TempDir(), "a.yaml")
	rapid.Check(t, func(t *rapid.T) {
		l, count := &layout{t: t}, rapid.IntRange(0, 3).Draw(t, "count")
		before := l.oneOf("name:", "vars:") + l.block("", 2) + l.lineEnd("") + "steps:" + l.steps(count) + l.oneOf("", l.lineEnd(""))
		root, err := yamlfile.Parse("a", before)
		if err != nil || root.Get("vars") != nil && root.Get("vars").Kind != yamlfile.Map {
			t.Skip("no flow")
		}
		additions := additionsOf(t, rapid.IntRange(0, count).Draw(t, "at"), "", l.oneOf("", "new: {secret: true}"))
		additions.Items = yamlfile.NodeOf(rapid.SliceOfN(anyValue(2), 1, 3).Draw(t, "items")).Items
		after, err := grow(t, path, before).Write(additions)
		if err != nil || !isWithin(strings.Replace(before, "steps: []", "steps:", 1), after) {
			t.Fatalf("%v:\n%s\nfrom\n%s", err, after, before)
		}
		grown, _ := yamlfile.Parse("a", after)
		if got := grown.Get("steps").Items; len(got) != count+len(additions.Items) || got[additions.At].Line() != additions.Items[0].Line() {
			t.Fatalf("%s\nfrom\n%s", after, before)
		}
		asJSON, _ := json.MarshalIndent(map[string][]int{"steps": make([]int, count)}, "", l.oneOf("", "\t"))
		if after, err := grow(t, path, string(asJSON)).Write(additions); err != nil || !json.Valid([]byte(after)) {
			t.Fatalf("%v:\n%s", err, after)
		}
	})
}

// isWithin reports whether the longer text has all the bytes of the shorter, in their order.
func isWithin(shorter, longer string) bool {
	for i := range len(longer) {
		shorter = strings.TrimPrefix(shorter, longer[i:i+1])
	}
	return shorter == ""
}
