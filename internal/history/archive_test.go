package history_test

import (
	"archive/zip"
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/waymark/waymark/internal/history"
	"github.com/waymark/waymark/internal/result"
)

func openArchive(t *testing.T, content []byte) (*history.Archive, error) {
	path := filepath.Join(t.TempDir(), "runs.zip")
	must(t, os.WriteFile(path, content, 0o600))
	archive, err := history.OpenArchive(path)
	if err == nil {
		t.Cleanup(func() { must(t, archive.Close()) })
	}
	return archive, err
}

func export(t *testing.T, runs ...result.Flow) []byte {
	store := open(t, t.TempDir(), runs...)
	ids, err := store.IDs(t.Context(), history.Filter{})
	must(t, err)
	var content bytes.Buffer
	missing, err := store.Export(t.Context(), ids, &content)
	must(t, err)
	must(t, missing.Err())
	return content.Bytes()
}

func TestShardsMergeAndARunThatWasCutShortGivesWayToItsWholeRecord(t *testing.T) {
	whole := newRun(2, "b", result.Failed, "picture")
	store := open(t, t.TempDir(), newRun(1, "a", result.Passed, "x"))
	var imported history.Imported
	for _, content := range [][]byte{
		export(t, newRun(2, "b", result.Interrupted, "x"), newRun(3, "a", result.Passed, "x")),
		export(t, whole, newRun(1, "a", result.Passed, "x")),
		export(t, newRun(2, "b", result.Interrupted, "x")),
	} {
		archive, err := openArchive(t, content)
		must(t, err)
		must(t, store.Import(t.Context(), archive, someone, &imported))
	}
	expectSame(t, "counts", []int{imported.Added, imported.Known}, []int{3, 2})
	expectSame(t, "list", listed(t, store, history.Filter{}, all), "a-03 b-02 a-01")
	run, err := store.Run(t.Context(), whole.RunID)
	must(t, err)
	expectSame(t, "record", run, whole)
	content, err := store.Read(run.Steps[0].Capture.Immediate)
	expectSame(t, "picture", []any{string(content), err}, []any{"picture", nil})
}

func TestABadArchiveIsRefusedBeforeAnythingIsImported(t *testing.T) {
	pack := func(namesAndTexts ...string) []byte {
		var content bytes.Buffer
		archive := zip.NewWriter(&content)
		for i := 0; i < len(namesAndTexts); i += 2 {
			entry, _ := archive.Create(namesAndTexts[i])
			_, _ = entry.Write([]byte(namesAndTexts[i+1]))
		}
		must(t, archive.Close())
		return content.Bytes()
	}
	const manifest = `{"format": "waymark-runs", "version": 1}`
	sound := export(t, newRun(1, "a", result.Passed, "x"))
	for says, content := range map[string][]byte{
		"not a valid zip":     sound[:len(sound)/2],
		"it has no manifest":  pack("shard.zip", string(sound)),
		"a newer Waymark":     pack("manifest.json", `{"format": "waymark-runs", "version": 99}`),
		"files/00 is damaged": pack("manifest.json", manifest, "files/00", "x"),
		"it has no id":        pack("manifest.json", manifest, "runs/a.json", `{"runId": "../a", "status": "passed", "origin": {}}`),
		"unexpected EOF":      pack("manifest.json", manifest, "runs/a.json", `{"runId": `),
	} {
		if _, err := openArchive(t, content); err == nil || !strings.Contains(err.Error(), says) {
			t.Errorf("%s: %v", says, err)
		}
	}
}
