package watch

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/fsnotify/fsnotify"
)

// tree knows the watched files, because events do not tell all: none names the files of a folder that moved, or says
// whether a removed file was ever seen.
type tree struct {
	notifier *fsnotify.Watcher
	roots    []string
	folders  map[string]bool
	modified map[string]time.Time // Of each file, as of the last batch.
	touched  map[string]bool
}

func newTree(notifier *fsnotify.Watcher) *tree {
	return &tree{notifier: notifier, folders: map[string]bool{}, modified: map[string]time.Time{}, touched: map[string]bool{}}
}

// addFolder watches before it lists, so that no file falls between the two.
func (t *tree) addFolder(folder string) error {
	if err := t.notifier.Add(folder); err != nil {
		return err
	}
	t.folders[folder] = true
	entries, err := os.ReadDir(folder)
	if err != nil {
		return err
	}
	for _, entry := range entries {
		switch path := filepath.Join(folder, entry.Name()); {
		case !entry.IsDir():
			t.touch(path)
		case !isIgnoredFolder(entry.Name()):
			if err := t.addFolder(path); err != nil && !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, fs.ErrPermission) {
				return err
			}
		}
	}
	return nil
}

func (t *tree) dropFolder(folder string) {
	inside := folder + string(filepath.Separator)
	for path := range t.folders {
		if path == folder || strings.HasPrefix(path, inside) {
			_ = t.notifier.Remove(path) // The system may have dropped the watch already.
			delete(t.folders, path)
		}
	}
	for path := range t.modified {
		if strings.HasPrefix(path, inside) {
			t.touch(path)
		}
	}
}

// note takes in an event, and reports whether it may matter.
func (t *tree) note(event fsnotify.Event) bool {
	path := event.Name
	wasFolder := t.folders[path]
	if wasFolder {
		if !event.Has(fsnotify.Create | fsnotify.Remove | fsnotify.Rename) {
			return false
		}
		t.dropFolder(path)
	}
	info, err := os.Lstat(path)
	switch {
	case err == nil && info.IsDir():
		if !wasFolder && isIgnoredFolder(info.Name()) {
			return false
		}
		_ = t.addFolder(path) // A folder that is gone again, or over the system's limit, stays unwatched.
		return true
	case err == nil && event.Op == fsnotify.Chmod && info.ModTime().Equal(t.modified[path]):
		return false // Only touch, which sets the time, is meant as a change.
	default:
		return t.touch(path)
	}
}

func (t *tree) touch(path string) bool {
	if isTemporaryFile(filepath.Base(path)) {
		return false
	}
	t.touched[path] = true
	return true
}

// rescan takes every file for changed, after the system has lost events.
func (t *tree) rescan() {
	for _, root := range t.roots {
		t.dropFolder(root)
	}
	for _, root := range t.roots {
		_ = t.addFolder(root) // The files of a root that is gone are reported as removed.
	}
}

// takeChanges leaves out files that came and went since the last call, such as an editor's draft under any name.
func (t *tree) takeChanges() []string {
	var changed []string
	for path := range t.touched {
		if info, err := os.Lstat(path); err == nil && !info.IsDir() {
			t.modified[path] = info.ModTime()
			changed = append(changed, path)
		} else if _, known := t.modified[path]; known {
			delete(t.modified, path)
			changed = append(changed, path)
		}
	}
	clear(t.touched)
	return changed
}
