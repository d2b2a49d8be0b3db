package history_test

import (
	"archive/zip"
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/waymark/waymark/internal/history"
)

// Each format-N in testdata is a history as a version wrote it, and format-N.zip is that version's export of it: a
// captured run, one that failed twice, and one that was killed. They are never written again.
func TestEveryFormatOpensWhole(t *testing.T) {
	exports, _ := filepath.Glob("testdata/format-*.zip")
	if len(exports) == 0 {
		t.Fatal("there is no fixture")
	}
	for _, export := range exports {
		folder := t.TempDir()
		must(t, os.CopyFS(folder, os.DirFS(strings.TrimSuffix(export, ".zip"))))
		opened, imported := open(t, folder), open(t, t.TempDir())
		archive, err := history.OpenArchive(export)
		must(t, err)
		must(t, imported.Import(t.Context(), archive, someone, &history.Imported{}))
		must(t, archive.Close())
		for _, store := range []*history.Store{opened, imported} {
			expectAllOf(t, export, store)
		}
		must(t, write(folder, newRun(1, "a", "passed", "x")))
	}
}

func expectAllOf(t *testing.T, export string, store *history.Store) {
	archive, err := zip.OpenReader(export)
	must(t, err)
	defer archive.Close()
	runs, _, err := store.List(t.Context(), history.Filter{}, all)
	must(t, err)
	var statuses []string
	for _, listed := range runs {
		statuses = append(statuses, string(listed.Status))
		run, err := store.Run(t.Context(), listed.ID)
		must(t, err)
		then, err := fs.ReadFile(archive, "runs/"+listed.ID+".json")
		must(t, err)
		now, _ := json.Marshal(run)
		var had, has any
		must(t, json.Unmarshal(then, &had))
		must(t, json.Unmarshal(now, &has))
		expectKept(t, export+" "+listed.ID, had, has)
		for _, id := range run.Files() {
			_, err := store.Read(id)
			must(t, err)
		}
	}
	deeds, _, err := store.Audit(t.Context(), time.Time{}, "password", all)
	expectSame(t, export, []any{statuses, len(deeds), err}, []any{[]string{"interrupted", "failed", "passed"}, 3, nil})
}

// expectKept lets a later version add fields.
func expectKept(t *testing.T, place string, had, has any) {
	switch had := had.(type) {
	case map[string]any:
		fields, _ := has.(map[string]any)
		for key, value := range had {
			expectKept(t, place+"."+key, value, fields[key])
		}
	case []any:
		items, _ := has.([]any)
		expectSame(t, place+", length", len(items), len(had))
		for i := range min(len(had), len(items)) {
			expectKept(t, fmt.Sprintf("%s[%d]", place, i), had[i], items[i])
		}
	default:
		expectSame(t, place, has, had)
	}
}
