//go:build linux

package recordtest_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/waymark/waymark/internal/yamlfile"
)

// expectations holds the rest of each line under its first word. testdata/README.md lists the words.
type expectations map[string][]string

func parseExpectations(t *testing.T, text string) expectations {
	words := strings.Fields("open before flags state causes steps has lacks file secret hides")
	e := expectations{}
	for line := range strings.Lines(text) {
		word, rest, _ := strings.Cut(strings.TrimSpace(line), " ")
		if slices.Contains(words, word) {
			e[word] = append(e[word], rest)
		} else if word != "" && word != "#" {
			t.Fatalf("%q is not one of %v", word, words)
		}
	}
	return e
}

func (e expectations) one(word string) string { return strings.Join(e[word], " ") }

func (e expectations) checkFlow(t *testing.T, d *desk) {
	t.Helper()
	text := d.read(flowFile)
	flow, err := yamlfile.Parse(flowFile, text)
	must(t, err)
	if flow.Get("steps") == nil {
		t.Fatal("the flow has no steps")
	}
	for count := range strings.FieldsSeq(e.one("steps")) {
		actions, want, _ := strings.Cut(count, "=")
		got := 0
		for _, step := range flow.Get("steps").Items {
			if slices.ContainsFunc(strings.Split(actions, "|"), func(action string) bool { return step.Get(action) != nil }) {
				got++
			}
		}
		if !slices.Contains(strings.Split(want, "|"), strconv.Itoa(got)) {
			t.Errorf("the flow has %d steps of %s, not %s", got, actions, want)
		}
	}
	for word, want := range map[string]bool{"has": true, "lacks": false} {
		for _, pattern := range e[word] {
			if regexp.MustCompile(pattern).MatchString(text) != want {
				t.Errorf("it is not true that the flow %s %s", word, pattern)
			}
		}
	}
	for _, name := range e["file"] {
		if d.read(name) == "" {
			t.Errorf("%s is not beside the flow", name)
		}
	}
}

// checkSecrets requires the expected secrets and no others, and returns the flags that give them to a replay.
func (e expectations) checkSecrets(t *testing.T, d *desk, names []string, printed string) (flags []string) {
	t.Helper()
	hidden := slices.Clone(e["hides"])
	for _, line := range e["secret"] {
		pattern, value, _ := strings.Cut(line, " ")
		hidden = append(hidden, value)
		isNamed := regexp.MustCompile("(?i)" + pattern).MatchString
		own := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return !isNamed(name) })
		values := []string{value}
		if len(own) > 1 {
			values = strings.Split(value, "") // A box for each character may have a variable each.
		}
		if len(own) != len(values) {
			t.Fatalf("%d of the secrets %q match %s", len(own), names, pattern)
		}
		for i, name := range own {
			flags = append(flags, "--var="+name+"="+values[i])
		}
	}
	if len(flags) != len(names) {
		t.Fatalf("the secrets are %q, where %q were expected", names, e["secret"])
	}
	texts := map[string]string{"the output": printed}
	must(t, filepath.WalkDir(d.dir, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := os.ReadFile(path)
		texts[entry.Name()] = string(data)
		return err
	}))
	for place, text := range texts {
		for _, value := range hidden {
			// A short number can turn up by chance inside a port or a hash.
			if regexp.MustCompile(`\b` + regexp.QuoteMeta(value) + `\b`).MatchString(text) {
				t.Errorf("%s gives away %q", place, value)
			}
		}
	}
	return flags
}
