package chromium

import (
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"
)

const (
	profilePattern = "waymark-browser-*"
	profileLock    = "waymark.lock"
)

// profile is the temporary folder of one browser. It is locked while its owner lives, so that a later run can tell
// what a killed one has left behind.
type profile struct {
	dir  string
	lock *flock.Flock
}

func newProfile() (*profile, error) {
	dir, err := os.MkdirTemp("", profilePattern)
	if err != nil {
		return nil, err
	}
	lock := flock.New(filepath.Join(dir, profileLock))
	if err := lock.Lock(); err != nil {
		_ = os.RemoveAll(dir) // The first error is the one to report.
		return nil, err
	}
	return &profile{dir: dir, lock: lock}, os.Mkdir(filepath.Join(dir, "data"), 0o700)
}

// remove leaves whatever it cannot delete to the next sweep.
func (p *profile) remove() {
	_ = p.lock.Unlock()
	_ = os.RemoveAll(p.dir)
}

func sweepProfiles() {
	const surelySetUp = time.Minute
	entries, _ := os.ReadDir(os.TempDir()) // Without a listing there is nothing to sweep.
	for _, entry := range entries {
		if ours, _ := filepath.Match(profilePattern, entry.Name()); !ours || !entry.IsDir() {
			continue
		}
		left := profile{dir: filepath.Join(os.TempDir(), entry.Name())}
		// The data folder is made after the lock is taken. Without it, the owner may be between the two.
		if _, err := os.Stat(filepath.Join(left.dir, "data")); err != nil {
			if info, err := entry.Info(); err != nil || time.Since(info.ModTime()) < surelySetUp {
				continue
			}
		}
		left.lock = flock.New(filepath.Join(left.dir, profileLock))
		if free, _ := left.lock.TryLock(); free {
			left.remove()
		}
	}
}
