package history_test

import (
	"crypto/rand"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/waymark/waymark/internal/history"
	"github.com/waymark/waymark/internal/result"
)

func TestAFullDiskIsNamedAndHarmsNothing(t *testing.T) {
	disk := t.TempDir()
	if err := syscall.Mount("tmpfs", disk, "tmpfs", 0, "size=1m"); err != nil {
		t.Skipf("skipped, as it needs the right to mount a small disk: %v", err)
	}
	t.Cleanup(func() { must(t, syscall.Unmount(disk, 0)) })
	folder, filler := filepath.Join(disk, "history"), filepath.Join(disk, "filler")
	must(t, write(folder, newRun(1, "a", result.Passed, "x")))
	var large strings.Builder
	for range 20_000 {
		large.WriteString(rand.Text())
	}
	// With no room it cannot even be opened; with a little, it fails in the middle of writing.
	for _, room := range []int64{0, 40 << 10, 100 << 10, 450 << 10} {
		_ = os.WriteFile(filler, make([]byte, 2<<20), 0o600)
		info, err := os.Stat(filler)
		must(t, err)
		must(t, os.Truncate(filler, info.Size()-room))
		if err := write(folder, newRun(2, "a", result.Passed, large.String())); err == nil || !strings.Contains(err.Error(), "is full") {
			t.Errorf("with %d bytes of room: %v", room, err)
		}
	}
	must(t, os.Remove(filler))
	store := open(t, folder, newRun(3, "a", result.Passed, "y"))
	expectSame(t, "runs", listed(t, store, history.Filter{}, all), "a-03 a-01")
	_, err := store.Run(t.Context(), "run-a-01")
	must(t, err)
}
