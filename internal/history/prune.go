package history

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/waymark/waymark/internal/result"
)

// Pruning says which runs to delete: those that pass the filter, but for any that are still going.
type Pruning struct {
	Filter
	// Keep spares so many of the newest of those, and KeepEach so many for each flow.
	Keep, KeepEach int
	// DryRun only counts.
	DryRun bool
}

// Pruned is what has gone.
type Pruned struct {
	Runs  int `json:"runs"`
	Files int `json:"files"`
	// Bytes are those of the files.
	Bytes int64 `json:"bytes"`
	// These are for those who keep files of their own.
	RunIDs  []string        `json:"-"`
	FileIDs []result.FileID `json:"-"`
}

// runsAtATime keeps a transaction short, so that the flows that are running meanwhile have their steps stored in time.
const runsAtATime = 500

// Prune deletes runs, and the files that no other run uses. The audit trail stays.
func (s *Store) Prune(ctx context.Context, pruning Pruning, by result.Origin) (Pruned, error) {
	chosen, arguments, err := s.choose(ctx, pruning.Filter)
	if err != nil {
		return Pruned{}, s.explain(err)
	}
	keys, err := column[int64](ctx, s.db, `SELECT key FROM (
			SELECT key, row_number() OVER (ORDER BY started_at DESC) AS nth, row_number() OVER (PARTITION BY flow ORDER BY started_at DESC) AS nth_of_flow
			FROM runs WHERE key IN (`+chosen+`) AND `+currentStatus+` != 'running')
		WHERE nth > :keep AND nth_of_flow > :each`, append(arguments, sql.Named("keep", pruning.Keep), sql.Named("each", pruning.KeepEach))...)
	pruned := Pruned{Runs: len(keys)}
	if err != nil || pruning.DryRun {
		return pruned, s.explain(err)
	}
	for some := range slices.Chunk(keys, runsAtATime) {
		if err := s.write(ctx, func(tx transaction) error {
			ids, err := column[string](ctx, tx, `DELETE FROM runs WHERE key IN (SELECT value FROM json_each(?)) RETURNING id`, list(some))
			pruned.RunIDs = append(pruned.RunIDs, ids...)
			return err
		}); err != nil {
			return pruned, err
		}
	}
	err = s.write(ctx, func(tx transaction) error {
		return errors.Join(s.sweep(ctx, tx, &pruned), audit(ctx, tx, deedBy(by, "prune", runCount(len(keys)))))
	})
	if err == nil {
		err = s.shrink(ctx)
	}
	return pruned, s.explain(err)
}

func runCount(count int) string {
	if count == 1 {
		return "1 run"
	}
	return fmt.Sprintf("%d runs", count)
}

// sweep also removes what a writer left when it died.
func (s *Store) sweep(ctx context.Context, tx transaction, pruned *Pruned) error {
	_, err := tx.ExecContext(ctx, `DELETE FROM files WHERE key NOT IN (SELECT file FROM uses); DELETE FROM flows WHERE id NOT IN (SELECT flow FROM runs)`)
	if err != nil {
		return err
	}
	used, err := column[string](ctx, tx, `SELECT id FROM files ORDER BY id`)
	if err != nil {
		return err
	}
	s.removeDeadLocks()
	return filepath.WalkDir(s.Files.folder, func(path string, entry fs.DirEntry, err error) error {
		if errors.Is(err, fs.ErrNotExist) || err == nil && entry.IsDir() {
			return nil
		} else if err != nil {
			return err
		}
		id, ending, _ := strings.Cut(entry.Name(), ".")
		if _, isUsed := slices.BinarySearch(used, id); isUsed && "."+ending == packedEnding || !soundID.MatchString(id) {
			return nil
		}
		if info, err := entry.Info(); err == nil {
			pruned.Files, pruned.Bytes, pruned.FileIDs = pruned.Files+1, pruned.Bytes+info.Size(), append(pruned.FileIDs, result.FileID(id))
		}
		return os.Remove(path)
	})
}

// removeDeadLocks spares a new one, which its writer may be about to take.
func (s *Store) removeDeadLocks() {
	_, dead := s.writers()
	for _, token := range dead {
		path := filepath.Join(s.lockFolder(), token)
		if info, err := os.Stat(path); err == nil && time.Since(info.ModTime()) > time.Minute {
			_ = os.Remove(path) // It takes no room.
		}
	}
}

// shrink gives the free pages back to the disk. The first statement frees one for each row that is read of it.
func (s *Store) shrink(ctx context.Context) error {
	for _, statement := range []string{`PRAGMA incremental_vacuum`, `PRAGMA wal_checkpoint(truncate)`} {
		if _, err := query(ctx, s.db, statement, nil, func(*sql.Rows) (bool, error) { return true, nil }); err != nil {
			return err
		}
	}
	return nil
}
