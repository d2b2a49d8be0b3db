package watch

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/fsnotify/fsnotify"
	"go.uber.org/goleak"

	"github.com/waymark/waymark/internal/diag"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func write(t *testing.T, paths ...string) {
	t.Helper()
	for _, path := range paths {
		must(t, os.MkdirAll(filepath.Dir(path), 0o700))
		must(t, os.WriteFile(path, []byte("text"), 0o600))
	}
}

// watching watches the working folder, a new one with the given files.
func watching(t *testing.T, files ...string) <-chan []string {
	t.Helper()
	t.Chdir(t.TempDir())
	write(t, files...)
	batches, err := Changes(t.Context(), []string{"."})
	must(t, err)
	return batches
}

func absolute(t *testing.T, paths ...string) []string {
	t.Helper()
	folder, err := os.Getwd()
	must(t, err)
	for i, path := range paths {
		paths[i] = filepath.Join(folder, path)
	}
	return slices.Sorted(slices.Values(paths))
}

// expect lets the changes come in several batches, as they may on a busy machine.
func expect(t *testing.T, batches <-chan []string, paths ...string) {
	t.Helper()
	var got []string
	want := absolute(t, paths...)
	for len(got) < len(want) {
		select {
		case batch := <-batches:
			got = slices.Compact(slices.Sorted(slices.Values(append(got, batch...))))
		case <-time.After(10 * time.Second):
			t.Fatalf("got only %v, want %v", got, want)
		}
	}
	if !slices.Equal(got, want) {
		t.Fatalf("got %v, want %v", got, want)
	}
}

func TestFiles(t *testing.T) {
	batches := watching(t, "written", "sub/removed", "renamed", "touched", "untouched")
	write(t, "written", "sub/created", ".env")
	must(t, os.Remove("sub/removed"))
	must(t, os.Rename("renamed", "sub/moved"))
	must(t, os.Chtimes("touched", time.Time{}, time.Now().Add(time.Hour)))
	expect(t, batches, "written", "sub/created", ".env", "sub/removed", "renamed", "sub/moved", "touched")
}

func TestFolders(t *testing.T) {
	batches := watching(t)
	write(t, "a/b/flow")
	expect(t, batches, "a/b/flow")
	must(t, os.Rename("a", "z"))
	expect(t, batches, "a/b/flow", "z/b/flow")
	write(t, "z/b/new")
	expect(t, batches, "z/b/new")
	must(t, os.RemoveAll("z"))
	write(t, "z/b/again")
	expect(t, batches, "z/b/flow", "z/b/new", "z/b/again")
}

func TestSavingByRename(t *testing.T) {
	batches := watching(t, "flow")
	for range 2 {
		write(t, ".flow.swp", "flow.tmp")
		must(t, os.Rename("flow", "flow~"))
		must(t, os.Rename("flow.tmp", "flow"))
		expect(t, batches, "flow")
	}
}

func TestIgnored(t *testing.T) {
	batches := watching(t, "node_modules/a", ".git/a", "mode")
	write(t, "node_modules/a", ".git/a", ".waymark/a", "sub/node_modules/a", "#a#", "~$rows.csv", "4913", "a___jb_tmp___")
	must(t, os.Chmod("mode", 0o700))
	write(t, "last")
	expect(t, batches, "last")
}

func TestChangesGatherWhileTheReceiverIsBusy(t *testing.T) {
	batches := watching(t)
	for _, name := range []string{"b", "a", "b"} {
		write(t, name)
		time.Sleep(4 * quietTime)
	}
	if got := <-batches; !slices.Equal(got, absolute(t, "a", "b")) {
		t.Errorf("got %v", got)
	}
}

func TestRescanFindsWhatEventsMissed(t *testing.T) {
	t.Chdir(t.TempDir())
	write(t, "kept", "removed")
	notifier, err := fsnotify.NewWatcher()
	must(t, err)
	defer notifier.Close()
	files := newTree(notifier)
	must(t, addRoot(files, "."))
	files.takeChanges()
	write(t, "new/file", "draft")
	files.touch(absolute(t, "draft")[0])
	must(t, os.Remove("draft"))
	must(t, os.Remove("removed"))
	files.rescan()
	if got := slices.Sorted(slices.Values(files.takeChanges())); !slices.Equal(got, absolute(t, "kept", "removed", "new/file")) {
		t.Errorf("got %v", got)
	}
}

func TestEnding(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	batches, err := Changes(ctx, []string{t.TempDir()})
	cancel()
	must(t, err)
	if batch, open := <-batches; open {
		t.Errorf("got %v", batch)
	}
	if _, err := Changes(t.Context(), []string{t.TempDir(), filepath.Join(t.TempDir(), "none")}); !diag.Is(err, diag.Invalid) {
		t.Errorf("a missing root gave %v", err)
	}
}
