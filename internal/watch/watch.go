// Package watch reports the files that change under some folders.
package watch

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/fsnotify/fsnotify"

	"github.com/waymark/waymark/internal/diag"
)

const (
	// quietTime outlasts the several steps in which an editor saves.
	quietTime = 75 * time.Millisecond
	// longestDelay keeps a file that is written all the time from holding back the others.
	longestDelay = time.Second
)

// Changes sends the sorted, absolute paths of the files that were created, written, renamed or removed under the
// roots. Changes gather while the receiver is busy. The channel closes when ctx ends.
func Changes(ctx context.Context, roots []string) (<-chan []string, error) {
	notifier, err := fsnotify.NewWatcher()
	if err != nil {
		return nil, cannotWatch("", err)
	}
	files := newTree(notifier)
	for _, root := range roots {
		if err := addRoot(files, root); err != nil {
			notifier.Close()
			return nil, err
		}
	}
	files.takeChanges() // What is there at the start is no change.
	batches := make(chan []string)
	go func() {
		defer close(batches)
		defer notifier.Close()
		relay(ctx, files, batches)
	}()
	return batches, nil
}

func addRoot(files *tree, root string) error {
	absolute, err := filepath.Abs(root)
	if err != nil {
		return cannotWatch(root, err)
	}
	if info, err := os.Stat(absolute); err != nil || !info.IsDir() {
		return diag.New(diag.Invalid, "there is no such folder to watch").At(diag.Place{File: root}).WithHint("check the path")
	}
	files.roots = append(files.roots, absolute)
	if err := files.addFolder(absolute); err != nil {
		return cannotWatch(root, err)
	}
	return nil
}

func relay(ctx context.Context, files *tree, batches chan<- []string) {
	var batch []string
	var quiet, overdue <-chan time.Time
	unsettle := func() {
		if quiet = time.After(quietTime); overdue == nil {
			overdue = time.After(longestDelay)
		}
	}
	settle := func() {
		batch = append(batch, files.takeChanges()...)
		slices.Sort(batch)
		batch, quiet, overdue = slices.Compact(batch), nil, nil
	}
	for {
		var receiver chan<- []string
		if len(batch) > 0 {
			receiver = batches
		}
		select {
		case <-ctx.Done():
			return
		case receiver <- batch:
			batch = nil
		case event := <-files.notifier.Events:
			if files.note(event) {
				unsettle()
			}
		case err := <-files.notifier.Errors:
			if errors.Is(err, fsnotify.ErrEventOverflow) {
				files.rescan()
				unsettle()
			}
		case <-quiet:
			settle()
		case <-overdue:
			settle()
		}
	}
}

func cannotWatch(root string, err error) error {
	return diag.New(diag.Environment, "cannot watch for changes: %v", err).At(diag.Place{File: root}).
		WithHint("watch a smaller folder, or raise the system's limit: fs.inotify.max_user_watches and max_user_instances on Linux, ulimit -n on macOS")
}
