package history_test

import (
	"database/sql"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/waymark/waymark/internal/diag"
	"github.com/waymark/waymark/internal/history"
	"github.com/waymark/waymark/internal/result"
)

var (
	noon    = time.Date(2027, 1, 1, 12, 0, 0, 0, time.UTC)
	someone = result.Origin{User: "user", Host: "host", Via: "test"}
	all     = history.Page{Number: 1, Size: 1000}
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func expectSame(t *testing.T, what string, got, want any) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s:\n got %+v\nwant %+v", what, got, want)
	}
}

// newRun starts so many minutes after noon, and has one step, whose picture is this text.
func newRun(minute int, name string, status result.Status, picture string) result.Flow {
	origin := someone
	origin.Flow, origin.Command = name+".flow.yaml", fmt.Sprint(minute/10)
	step := result.Step{Number: 1, Action: "click", Status: status, Detail: &result.Detail{Written: "click: " + picture}}
	step.Capture.Immediate = result.IDOf([]byte(picture))
	return result.Flow{
		RunID: fmt.Sprintf("run-%s-%02d", name, minute), Name: name, File: origin.Flow, Status: status, Origin: &origin,
		StartedAt: noon.Add(time.Duration(minute) * time.Minute), Duration: result.Duration(time.Duration(100+minute) * time.Millisecond),
		Steps: []result.Step{step},
	}
}

func write(folder string, runs ...result.Flow) error {
	writer := history.NewWriter(folder)
	for _, run := range runs {
		entry := writer.Begin(run)
		picture := strings.TrimPrefix(run.Steps[0].Written, "click: ")
		entry.File(result.IDOf([]byte(picture)), []byte(picture))
		entry.End(run)
	}
	return writer.Close()
}

func open(t *testing.T, folder string, runs ...result.Flow) *history.Store {
	t.Helper()
	must(t, write(folder, runs...))
	store, err := history.Open(t.Context(), folder)
	must(t, err)
	t.Cleanup(func() { must(t, store.Close()) })
	return store
}

func listed(t *testing.T, store *history.Store, filter history.Filter, page history.Page) string {
	t.Helper()
	runs, more, err := store.List(t.Context(), filter, page)
	must(t, err)
	var ids []string
	for _, run := range runs {
		ids = append(ids, strings.TrimPrefix(run.ID, "run-"))
	}
	if more {
		ids = append(ids, "...")
	}
	return strings.Join(ids, " ")
}

func contents(t *testing.T, folder string) map[string]string {
	t.Helper()
	files := map[string]string{}
	must(t, filepath.WalkDir(folder, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			data, err := os.ReadFile(path)
			files[path] = string(data)
			return err
		}
		return err
	}))
	return files
}

func execute(t *testing.T, folder, statement string) {
	t.Helper()
	db, err := sql.Open("sqlite", filepath.Join(folder, "runs.db"))
	must(t, err)
	_, err = db.ExecContext(t.Context(), statement)
	must(t, err)
	must(t, db.Close())
}

func TestRunsAreFilteredPagedAndFoundByName(t *testing.T) {
	folder := filepath.Join(t.TempDir(), "a #?% folder")
	store := open(t, folder, newRun(1, "Äpfel", result.Passed, "x"), newRun(2, "b", result.Failed, "x"), newRun(11, "Äpfel", result.Failed, "y"), newRun(12, "b", result.Flaky, "y"))
	for want, filter := range map[string]history.Filter{
		"b-12 Äpfel-11 b-02 Äpfel-01": {},
		"Äpfel-11 Äpfel-01":           {Flow: "äpf"},
		"Äpfel-11 b-02":               {Statuses: []result.Status{result.Failed}},
		"b-02":                        {Since: noon.Add(2 * time.Minute), Before: noon.Add(11 * time.Minute)},
		"b-12 Äpfel-11":               {Latest: true},
		"b-12":                        {IDs: []string{"run-b-12"}},
		"":                            {Flow: "%"},
	} {
		expectSame(t, fmt.Sprint(filter), listed(t, store, filter, all), want)
	}
	expectSame(t, "page 1", listed(t, store, history.Filter{}, history.Page{Number: 1, Size: 3}), "b-12 Äpfel-11 b-02 ...")
	expectSame(t, "page 2", listed(t, store, history.Filter{}, history.Page{Number: 2, Size: 3}), "Äpfel-01")
	for name, want := range map[string]string{
		"last": "run-b-12", "last~2": "run-b-02", "b-02": "run-b-02", "run-b-1": "run-b-12",
		"run-b": `"run-b" fits several runs`, "last~4": `there is no run "last~4"`, "n-b-": `there is no run "n-b-"`,
	} {
		id, err := store.Resolve(t.Context(), name)
		if err != nil {
			id = err.Error()
		}
		expectSame(t, name, id, want)
	}
	run, err := store.Run(t.Context(), "run-b-02")
	must(t, err)
	expectSame(t, "record", run, newRun(2, "b", result.Failed, "x"))
	expectSame(t, "files", len(contents(t, filepath.Join(folder, "files"))), 2)
}

func TestATrendTellsAFlakeFromAFix(t *testing.T) {
	var runs []result.Flow
	for minute, letter := range "ppFpfpFFXp" {
		run := newRun(minute, "a", map[rune]result.Status{'p': result.Passed, 'X': result.Passed, 'F': result.Failed, 'f': result.Flaky}[letter], "x")
		run.Recipe = &result.Recipe{Sources: []result.Source{{Text: result.IDOf(fmt.Append(nil, minute >= 8))}}}
		runs = append(runs, run)
	}
	list, _, err := open(t, t.TempDir(), runs...).List(t.Context(), history.Filter{}, all)
	must(t, err)
	trend := list[0].Trend
	expectSame(t, "trend", fmt.Sprintf("%d %d %.2f %d %.4f", trend.Runs, trend.Failed, trend.Flakiness, len(trend.Times), *trend.TimeChange), "10 3 0.20 7 0.0545")
}

func TestARunIsReadableWhileItGoesAndInterruptedOnceItsWriterHasGone(t *testing.T) {
	folder := t.TempDir()
	store, writer, run := open(t, folder), history.NewWriter(folder), newRun(1, "a", result.Passed, "x")
	entry := writer.Begin(run)
	step := func(started time.Duration, part result.Part, number int, status result.Status) {
		record := result.Step{Number: number, Status: status}
		if status == result.Failed {
			record.Error = diag.New(diag.NotFound, "gone")
		}
		entry.Progress(result.Flow{StartedAt: noon.Add(started), Part: part, Steps: []result.Step{record}})
	}
	step(1, result.Setup, 1, result.Passed)
	step(0, "", 1, result.Failed)
	step(2, "", 1, result.Skipped)
	step(2, "", 2, result.Passed)
	step(2, "", 1, result.Passed)
	entry.Progress(result.Flow{StartedAt: noon.Add(2), Recipe: &result.Recipe{Secrets: []string{"card"}}})
	describe := func() string {
		read, _ := store.Run(t.Context(), run.RunID)
		var text strings.Builder
		text.WriteString(string(read.Status))
		for _, step := range read.Steps {
			fmt.Fprint(&text, " ", step.Number, step.Status)
		}
		for _, earlier := range read.Earlier {
			fmt.Fprint(&text, ", ", earlier.Part, " ", earlier.Status)
		}
		return text.String()
	}
	const steps = " 1passed 2passed, attempt failed, setup passed"
	for deadline := time.Now().Add(30 * time.Second); describe() != "running"+steps; time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal(describe())
		}
	}
	pruned, err := store.Prune(t.Context(), history.Pruning{}, someone)
	expectSame(t, "pruned while it goes", []any{pruned.Runs, err}, []any{0, nil})
	must(t, writer.Close())
	expectSame(t, "afterwards", describe(), "interrupted"+steps)
	expectSame(t, "list", listed(t, store, history.Filter{Statuses: []result.Status{result.Interrupted}}, all), "a-01")
	deeds, _, err := store.Audit(t.Context(), time.Time{}, "card", all)
	expectSame(t, "audit", []any{len(deeds), err}, []any{1, nil})
}

func TestAPruneKeepsTheFilesOfTheRunsThatStayAndTheAuditTrail(t *testing.T) {
	folder := t.TempDir()
	store := open(t, folder, newRun(1, "a", result.Passed, "old"), newRun(2, "a", result.Passed, "shared"), newRun(3, "b", result.Failed, "b"), newRun(4, "a", result.Passed, "shared"))
	prune := func(pruning history.Pruning) string {
		pruned, err := store.Prune(t.Context(), pruning, someone)
		must(t, err)
		return fmt.Sprintf("%d runs, %d files: %s", pruned.Runs, pruned.Files, listed(t, store, history.Filter{}, all))
	}
	expectSame(t, "dry", prune(history.Pruning{Keep: 1, DryRun: true}), "3 runs, 0 files: a-04 b-03 a-02 a-01")
	expectSame(t, "each", prune(history.Pruning{KeepEach: 1}), "2 runs, 1 files: a-04 b-03")
	content, err := store.Read(result.IDOf([]byte("shared")))
	expectSame(t, "shared", []any{string(content), err}, []any{"shared", nil})
	expectSame(t, "all", prune(history.Pruning{}), "2 runs, 2 files: ")
	expectSame(t, "files", contents(t, filepath.Join(folder, "files")), map[string]string{})
	deeds, _, err := store.Audit(t.Context(), time.Time{}, "", all)
	expectSame(t, "audit", []any{len(deeds), deeds[0].Action, deeds[0].Subject, err}, []any{6, "prune", "2 runs", nil})
}

func TestAHistoryThatCannotBeUsedIsLeftAsItIs(t *testing.T) {
	overwrite := func(at int64) func(*testing.T, string) {
		return func(t *testing.T, folder string) {
			file, err := os.OpenFile(filepath.Join(folder, "runs.db"), os.O_WRONLY, 0)
			must(t, err)
			defer file.Close()
			_, err = file.WriteAt([]byte(strings.Repeat("junk", 20_000)), at)
			must(t, err)
		}
	}
	for name, c := range map[string]struct {
		spoil func(*testing.T, string)
		says  string
	}{
		"its start": {overwrite(0), "is damaged"},
		"its pages": {overwrite(8192), "is damaged"},
		"cut short": {func(t *testing.T, folder string) { must(t, os.Truncate(filepath.Join(folder, "runs.db"), 6000)) }, "is damaged"},
		"newer":     {func(t *testing.T, folder string) { execute(t, folder, "PRAGMA user_version = 999") }, "written by a newer Waymark"},
		"foreign":   {func(t *testing.T, folder string) { execute(t, folder, "PRAGMA application_id = 7") }, "a database of something else"},
	} {
		t.Run(name, func(t *testing.T) {
			folder := t.TempDir()
			must(t, write(folder, newRun(1, "a", result.Passed, "x")))
			c.spoil(t, folder)
			before := contents(t, folder)
			store, readErr := history.Open(t.Context(), folder)
			if readErr == nil {
				_, readErr = store.Prune(t.Context(), history.Pruning{}, someone)
				must(t, store.Close())
			}
			for _, err := range []error{readErr, write(folder, newRun(2, "a", result.Passed, "y"))} {
				if all := diag.All(err); len(all) != 1 || all[0].Code != diag.Environment || !strings.Contains(all[0].Message, c.says) {
					t.Errorf("the error is %v", err)
				}
			}
			if !reflect.DeepEqual(contents(t, folder), before) {
				t.Error("the folder has changed")
			}
		})
	}
}

func TestADamagedFileIsNotPassedOff(t *testing.T) {
	folder := t.TempDir()
	store := open(t, folder, newRun(1, "a", result.Passed, "x"))
	for path := range contents(t, filepath.Join(folder, "files")) {
		must(t, os.WriteFile(path, []byte("junk"), 0o600))
	}
	for id, says := range map[result.FileID]string{result.IDOf([]byte("x")): "is damaged", result.IDOf(nil): "is missing", "../runs.db": "is not the id"} {
		if _, err := store.Read(id); err == nil || !strings.Contains(err.Error(), says) {
			t.Errorf("%s: %v", id, err)
		}
	}
	must(t, write(folder, newRun(2, "a", result.Passed, "x")))
	_, err := store.Read(result.IDOf([]byte("x")))
	expectSame(t, "after a run that has the same file", err, nil)
}
