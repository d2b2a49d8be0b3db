package yamlfile_test

import (
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"

	"github.com/waymark/waymark/internal/diag"
	"github.com/waymark/waymark/internal/yamlfile"
)

var locatorKeys = []string{"role", "name", "label", "text", "within", "nth"}

func clicks(node *yamlfile.Node) (found []*yamlfile.Node) {
	for _, item := range node.Items {
		found = append(found, clicks(item)...)
	}
	for _, entry := range node.Entries {
		if entry.Key.Text == "click" {
			found = append(found, entry.Value)
		}
		found = append(found, clicks(entry.Value)...)
	}
	return found
}

// editsOf replaces the locator of every click in a file.
func editsOf(t rapid.TB, path, with string) (text string, edits []yamlfile.Edit) {
	text, readErr := yamlfile.ReadText(path)
	root, parseErr := yamlfile.Parse(path, text)
	replacement, withErr := yamlfile.Parse("with", with)
	if err := errors.Join(readErr, parseErr, withErr); err != nil {
		t.Fatalf("%v in\n%s", err, text)
	}
	for _, node := range clicks(root) {
		edits = append(edits, yamlfile.Edit{Node: node, Keys: locatorKeys, With: replacement})
	}
	return text, edits
}

func editClicks(t rapid.TB, path, content, with string) (string, error) {
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	text, edits := editsOf(t, path, with)
	err := yamlfile.EditFile(path, text, edits)
	after, _ := os.ReadFile(path)
	return string(after), err
}

// savedAs are the ways in which editors store the same text.
var savedAs = map[string]func(string) string{
	"as it is":         func(text string) string { return text },
	"CRLF":             strings.NewReplacer("\n", "\r\n").Replace,
	"CR":               strings.NewReplacer("\n", "\r").Replace,
	"BOM":              func(text string) string { return "\ufeff" + text },
	"no final newline": func(text string) string { return strings.TrimSuffix(text, "\n") },
	"blank lines":      func(text string) string { return "\n\n" + text + "\n  \n" },
	"UTF-16 LE":        func(text string) string { return utf16(unicode.LittleEndian, strings.ReplaceAll(text, "\n", "\r\n")) },
	"UTF-16 BE":        func(text string) string { return utf16(unicode.BigEndian, text) },
}

func utf16(order unicode.Endianness, text string) string {
	encoded, _ := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(text)
	return encoded
}

func TestAnEditLeavesEveryOtherByte(t *testing.T) {
	const button, label = "{role: button, name: Log in}", "{label: Mail}"
	for _, each := range []struct{ name, with, before, after string }{
		{"plain", "Log in", "- click:   Sign in   # why\n- key: 'a'", "- click:   Log in   # why\n- key: 'a'"},
		{"double quotes", "Log in", `click: "Sign \" # in"`, `click: "Log in"`},
		{"single quotes", "It's", `click: 'Sign '' in' # c`, `click: 'It''s' # c`},
		{"text that needs quotes", `"7"`, "click: Six", `click: "7"`},
		{"scalar to mapping", button, "click: Sign in # c", "click: {role: button, name: Log in} # c"},
		{"plain on two lines", "Go", "- click: Sign\n    in # c\n\n- back", "- click: Go # c\n\n- back"},
		{"quoted on two lines", "Go", "click: \"Sign\n  in\"\nx: y", "click: \"Go\"\nx: y"},
		{"block scalar", "Go", "click: >-  # c\n  Sign\n  # in\n\nx: y", "click: Go  # c\n\nx: y"},
		{"unused anchor", "Go", "click: &a Save", "click: &a Go"},
		{"flow", button, `click: { value: 'x', label: Name , nth: 2 }`, `click: { value: 'x', role: button , name: Log in }`},
		{"flow shrinks", label, `click: {role: a, value: "x", name: b, nth: 2}`, `click: {label: Mail, value: "x"}`},
		{"flow grows", button, `click: {label: a, value: x,}`, `click: {role: button, name: Log in, value: x,}`},
		{"flow to scalar", "Go", "click: {text: a, within: {role: b}} # c", "click: Go # c"},
		{"no key to remove", button, "click: {value: x}", "click: {role: button, name: Log in, value: x}"},
		{"flow grows past a comment", button, "click: {within: {a: b # c\n }\n }", "click: {role: button, name: Log in # c\n }"},
		{"empty mapping", label, "click: {}", "click: {label: Mail}"},
		{"pair in a list", button, "[click: a]", "[click: {role: button, name: Log in}]"},
		{
			"flow on lines", label,
			"click: {\n  role: a, # one\n\n  value: x, # two\n  name: b,\n  nth: 2 # three\n}",
			"click: {\n  label: Mail, # one\n\n  value: x # two\n  # three\n}",
		},
		{
			"block", button,
			"- click:\n    role: \"button\" # one\n    # two\n\n    name: 'Sign in'  # three\n  timeout: 1s",
			"- click:\n    role: \"button\" # one\n    # two\n\n    name: 'Log in'  # three\n  timeout: 1s",
		},
		{"block grows", button, "click:\n  label: a # c", "click:\n  role: button # c\n  name: Log in"},
		{"block shrinks", label, "click:\n  role: a\n  value: x\n  name:\n  nth: 2", "click:\n  label: Mail\n  value: x"},
		{"block gains keys", button, "click:\n  value: x", "click:\n  role: button\n  name: Log in\n  value: x"},
		{"block to scalar", "Go", "- click:\n    text: a\n    nth: 2\n- back", "- click: Go\n- back"},
		{"block with comments to scalar", "Go", "click: # see:\n  text: a # c\n  nth: 2 # d", "click: # see:\n  Go # c\n  # d"},
		{
			"nested values go", label,
			"click:\n  text: |\n    a\n    # b\n  value: |\n    x\n  within: # one\n    # two\n    role: row\n    name: [a, 'b]'] # three\nx: y",
			"click:\n  label: Mail\n  value: |\n    x\n  # one\n  # two\n  # three\nx: y",
		},
		{
			"nested block stays one", "{text: b, within: {role: row, name: Tea}}",
			"click:\n  text: a\n  within:\n      role: row # c", "click:\n  text: b\n  within:\n      role: row # c\n      name: Tea",
		},
		{"an alias goes", label, "a: &a {role: b}\nclick: {text: c, within: *a}", "a: &a {role: b}\nclick: {label: Mail}"},
		{"beside a merge", label, "a: &a {value: b}\nclick: {<<: *a, text: c}", "a: &a {value: b}\nclick: {<<: *a, label: Mail}"},
		{"two on a line", "Go", "[{né😀: 日本, click: é}, {click: {text: b}}]", "[{né😀: 日本, click: Go}, {click: Go}]"},
		{"after a line separator", "Go", "a: \"b\u2028c\"\nclick: d\ne: f", "a: \"b\u2028c\"\nclick: Go\ne: f"},
		{"JSON", "{name: a, nth: 2}", `{"a\\":"\ud83d\ude00\n","click":"b"}`, `{"a\\":"\ud83d\ude00\n","click":{"name": "a", "nth": 2}}`},
		{
			"JSON on lines", button,
			"{\"click\": {\n\t\"label\": \"a\",\n\t\"value\": 1,\n\t\"nth\": 2\n}}",
			"{\"click\": {\n\t\"role\": \"button\",\n\t\"name\": \"Log in\",\n\t\"value\": 1\n}}",
		},
	} {
		t.Run(each.name, func(t *testing.T) {
			path := filepath.Join(t.TempDir(), "a.yaml")
			for way, save := range savedAs {
				if got, err := editClicks(t, path, save(each.before+"\n"), each.with); err != nil || got != save(each.after+"\n") {
					t.Fatalf("%s: %v:\n%s", way, err, got)
				}
			}
		})
	}
}

func TestAnEditKeepsMixedLineEnds(t *testing.T) {
	got, err := editClicks(t, filepath.Join(t.TempDir(), "a.yaml"), "click:\n  text: a\r\n  nth: 2\n  name: b\nx: y\n", "{label: b}")
	if err != nil || got != "click:\n  label: b\r\nx: y\n" {
		t.Errorf("%v: %q", err, got)
	}
}

func TestAMappingOnTheLineOfItsDashIsEdited(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a.yaml")
	const text = "- label: a # c\n  value: x\n"
	root, err := yamlfile.Parse(path, text)
	with := yamlfile.NodeOf(map[string]any{"name": "b", "role": "c"})
	err = errors.Join(err, os.WriteFile(path, []byte(text), 0o600),
		yamlfile.EditFile(path, text, []yamlfile.Edit{{Node: root.Items[0], Keys: locatorKeys, With: with}}))
	if got, _ := os.ReadFile(path); err != nil || string(got) != "- name: b # c\n  role: c\n  value: x\n" {
		t.Errorf("%v:\n%s", err, got)
	}
}

func TestAnEditThatWouldChangeMoreIsRefused(t *testing.T) {
	for _, each := range []struct{ with, text, want string }{
		{"Go", "a: &a Save\nclick: *a", "1:4: cannot edit this value, as an alias or a merge key uses it"},
		{"Go", "- &a {click: Save}\n- *a", "1:14: cannot edit this value, as an alias or a merge key uses it"},
		{"Go", "<<: {click: Save}", "1:13: cannot edit this value, as an alias or a merge key uses it"},
		{"{text: c}", "a: &a {text: b}\nclick: {<<: *a}", "2:8: cannot edit this value, as its key text comes through a merge key"},
		{"{text: c}", "click: {text: &a b}\nx: *a", "1:8: cannot edit this value, as an alias uses the anchor &a in it"},
		{"Go", "click: {text: a, value: b}", `1:8: cannot replace this mapping with "Go", as it has other keys`},
		{"{value: c}", "click: {text: a, value: b}", "1:8: cannot edit the file without changing what else it says"},
		{"Go", "click: [a]", "1:8: cannot edit this value, as it is not text or a mapping of the file"},
	} {
		path := filepath.Join(t.TempDir(), "a.yaml")
		if got, err := editClicks(t, path, each.text, each.with); got != each.text || !diag.Is(err, diag.Invalid) || err.Error() != path+":"+each.want {
			t.Errorf("%v:\n%s", err, got)
		}
	}
}

func TestAFileThatHasChangedIsNotEdited(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a.yaml")
	_, err := editClicks(t, path, "click: a", "b")
	_, edits := editsOf(t, path, "c")
	err = errors.Join(err, yamlfile.EditFile(path, "click: a", edits))
	if got, _ := os.ReadFile(path); string(got) != "click: b" || !diag.Is(err, diag.File) || !strings.Contains(err.Error(), "has changed") {
		t.Errorf("%v:\n%s", err, got)
	}
}

func TestAnEditFollowsALinkAndKeepsTheMode(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows has no modes")
	}
	folder := t.TempDir()
	target, link := filepath.Join(folder, "a.yaml"), filepath.Join(t.TempDir(), "link.yaml")
	if err := errors.Join(os.WriteFile(target, nil, 0o600), os.Chmod(target, 0o664), os.Symlink(target, link)); err != nil {
		t.Fatal(err)
	}
	_, err := editClicks(t, link, "click: a", "b")
	got, _ := os.ReadFile(target)
	info, _ := os.Stat(target)
	if files, _ := os.ReadDir(folder); err != nil || string(got) != "click: b" || info.Mode() != 0o664 || len(files) != 1 {
		t.Errorf("%v: %q, %v, %v", err, got, info.Mode(), files)
	}
}

// layout writes values in any of YAML's styles, with numbered comments.
type layout struct {
	t        *rapid.T
	comments int
}

func (l *layout) oneOf(choices ...string) string {
	return rapid.SampledFrom(choices).Draw(l.t, "choice")
}

func (l *layout) lineEnd(indent string) string {
	end := l.oneOf("", "", " ", " #", "\n"+indent+"#", "\n")
	if strings.HasSuffix(end, "#") {
		l.comments++
		end += fmt.Sprintf(" comment %d: {'", l.comments)
	}
	return end + "\n" + indent
}

func (l *layout) keys() []string {
	return rapid.SliceOfNDistinct(rapid.SampledFrom(append([]string{"value", "é"}, locatorKeys...)), 1, 4, rapid.ID).Draw(l.t, "keys")
}

func (l *layout) flow(indent string, depth int) string {
	if depth == 0 || l.oneOf("scalar", "mapping") == "scalar" {
		return l.oneOf("a", "é😀 b#c", `"a, # \" }"`, `'it''s'`, "7", "[a, {b: c}, ]", "a\n"+indent+" b")
	}
	gap := func() string {
		if gap := l.oneOf("", " ", "\n"); gap != "\n" {
			return gap
		}
		return l.lineEnd(indent + " ")
	}
	var entries []string
	for _, key := range l.keys() {
		entries = append(entries, gap()+key+": "+l.flow(indent, depth-1)+gap())
	}
	return "{" + strings.Join(entries, ",") + l.oneOf("", ",") + "}"
}

// block starts after a key's colon.
func (l *layout) block(indent string, depth int) string {
	switch style := l.oneOf("flow", "block", "block", "literal"); {
	case style == "literal":
		return " " + l.oneOf("|", ">-") + "\n" + indent + "  a\n\n" + indent + "  # b\n"
	case style == "flow" || depth == 0:
		return " " + l.flow(indent, depth)
	}
	var text strings.Builder
	indent += l.oneOf("  ", "    ")
	for _, key := range l.keys() {
		text.WriteString(l.lineEnd(indent) + key + ":" + l.block(indent, depth-1))
	}
	return text.String()
}

func TestAnyLayoutIsEditedAndKeepsItsComments(t *testing.T) {
	if err := errors.Join(flag.Set("rapid.seed", "1"), flag.Set("rapid.checks", "400")); err != nil {
		t.Fatal(err)
	}
	path := filepath.Join(t.TempDir(), "a.yaml")
	rapid.Check(t, func(t *rapid.T) {
		const head, tail = "name:  'a'\nsteps:\n- click:", "- back\n"
		l := &layout{t: t}
		before := head + l.block("  ", 3) + l.lineEnd("") + tail
		if root, err := yamlfile.Parse("a", before); err != nil || clicks(root)[0].Kind == yamlfile.List {
			t.Skip("no locator")
		}
		value := rapid.OneOf(anyText().AsAny(), rapid.MapOfN(rapid.SampledFrom(locatorKeys), anyValue(1), 1, 3).AsAny())
		locator := rapid.MapOfN(rapid.SampledFrom(locatorKeys), value, 1, 4).Draw(t, "locator")
		with := "{" + yamlfile.NodeOf(locator).Line() + "}"
		after, err := editClicks(t, path, before, with)
		if err != nil || !strings.HasPrefix(after, head) || !strings.HasSuffix(after, tail) || strings.Count(after, "# comment") != l.comments {
			t.Fatalf("%v:\n%s\nfrom\n%s\nwith %s", err, after, before, with)
		}
		root, _ := yamlfile.Parse("a", after)
		written := clicks(root)[0]
		written = written.WithEntries(slices.DeleteFunc(written.Entries, func(entry yamlfile.Entry) bool { return locator[entry.Key.Text] == nil }))
		if "{"+written.Line()+"}" != with {
			t.Fatalf("%s\nlacks %s", after, with)
		}
		asJSON, _ := json.MarshalIndent(map[string]any{"click": value.Draw(t, "old")}, "", l.oneOf("", "\t"))
		if _, err := yamlfile.Parse("a", string(asJSON)); err != nil {
			return
		}
		if after, err := editClicks(t, path, string(asJSON), with); err != nil || !json.Valid([]byte(after)) {
			t.Fatalf("%v:\n%s\nwith %s", err, after, with)
		}
	})
}
