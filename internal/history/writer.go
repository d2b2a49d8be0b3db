package history

import (
	"context"
	"crypto/rand"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"github.com/gofrs/flock"

	"github.com/waymark/waymark/internal/diag"
	"github.com/waymark/waymark/internal/result"
)

// gatherFor is how long a record waits for others to be written with. With the writing, it is stored within 250 ms.
const gatherFor = 100 * time.Millisecond

// Writer stores runs as they go, in batches and from a goroutine of its own, so that no step waits for the disk.
type Writer struct {
	// token names the lock that this process holds while it lives, by which others know that its runs are still going.
	token string
	wake  chan struct{}
	// closing ends the wait for more, and closed is closed when all has been written.
	closing, closed chan struct{}

	mu      sync.Mutex
	changed []*Entry
	trouble diag.List
}

// Entry is one run that is being written. It implements engine.Recorder.
type Entry struct {
	writer *Writer
	head   result.Flow
	// The writer's lock guards what has yet to be stored.
	pending change
}

func newToken() string { return strings.ToLower(rand.Text()[:12]) }

// NewWriter opens the history in the background. Close tells if that has failed.
func NewWriter(folder string) *Writer {
	w := &Writer{token: newToken(), wake: make(chan struct{}, 1), closing: make(chan struct{}), closed: make(chan struct{})}
	go w.work(folder)
	return w
}

// Begin starts a run, of which head has the id, the names and the origin.
func (w *Writer) Begin(head result.Flow) *Entry {
	head.Status, head.StartedAt, head.Steps = result.Running, time.Now(), nil
	entry := &Entry{writer: w, head: head}
	entry.update(func(*change) {})
	return entry
}

// Progress adds a part of the record.
func (e *Entry) Progress(part result.Flow) {
	e.update(func(c *change) { c.parts = append(c.parts, part) })
}

// File adds one that the record refers to.
func (e *Entry) File(id result.FileID, content []byte) {
	e.update(func(c *change) { c.files[id] = content })
}

// End puts the whole record in place of its parts.
func (e *Entry) End(record result.Flow) {
	e.update(func(c *change) { c.head, c.parts = record, nil })
}

func (e *Entry) update(apply func(*change)) {
	w := e.writer
	w.mu.Lock()
	defer w.mu.Unlock()
	if e.pending.files == nil {
		// Each batch has the head, as any of them may be lost to a full disk.
		e.pending = change{head: e.head, parts: []result.Flow{e.head}, writer: w.token, files: map[result.FileID][]byte{}}
		w.changed = append(w.changed, e)
	}
	apply(&e.pending)
	select {
	case w.wake <- struct{}{}:
	default:
	}
}

func (w *Writer) take() (changes []change) {
	w.mu.Lock()
	defer w.mu.Unlock()
	for _, entry := range w.changed {
		changes, entry.pending = append(changes, entry.pending), change{}
	}
	w.changed = nil
	return changes
}

// Close stores what is left, and returns whatever has kept something from being stored.
func (w *Writer) Close() error {
	close(w.closing)
	<-w.closed
	return w.trouble.Err()
}

// work outlasts an interrupt, after which the steps that have ended are still to be kept.
func (w *Writer) work(folder string) {
	defer close(w.closed)
	ctx := context.Background()
	store, err := OpenOrCreate(ctx, folder)
	if err == nil {
		defer func() { w.note(store.Close()) }()
		var release func()
		if release, err = store.holdLock(w.token); err == nil {
			defer release()
		}
	}
	w.note(err)
	for open := true; open; {
		open = w.awaitBatch()
		changes := w.take()
		if err != nil || changes == nil {
			continue
		}
		// A later batch may still get through, as when the disk has room again.
		w.note(store.write(ctx, func(tx transaction) error { return store.apply(ctx, tx, changes) }))
	}
}

func (w *Writer) note(err error) {
	if w.trouble == nil {
		w.trouble.Add(err)
	}
}

// awaitBatch returns false for the last one.
func (w *Writer) awaitBatch() bool {
	select {
	case <-w.wake:
	case <-w.closing:
		return false
	}
	select {
	case <-time.After(gatherFor):
		return true
	case <-w.closing:
		return false
	}
}

func (s *Store) lockFolder() string { return filepath.Join(s.folder, "writers") }

// holdLock takes a lock that the system lets go of when this process dies, however it does.
func (s *Store) holdLock(token string) (release func(), err error) {
	lock := flock.New(filepath.Join(s.lockFolder(), token), flock.SetPermissions(0o644))
	if err := errors.Join(os.MkdirAll(s.lockFolder(), 0o755), lock.Lock()); err != nil {
		return nil, s.explain(err)
	}
	return func() {
		_ = errors.Join(lock.Close(), os.Remove(lock.Path())) // One that is left is not held, which says the same.
	}, nil
}

// writers returns the tokens of those that are alive, and of those that have died.
func (s *Store) writers() (alive, dead []string) {
	locks, _ := os.ReadDir(s.lockFolder()) // Without the folder there are none.
	for _, each := range locks {
		lock := flock.New(filepath.Join(s.lockFolder(), each.Name()), flock.SetFlag(os.O_RDONLY))
		if isFree, err := lock.TryRLock(); isFree || err != nil {
			dead = append(dead, each.Name())
		} else {
			alive = append(alive, each.Name())
		}
		_ = lock.Close()
	}
	return alive, dead
}
