package history

import (
	"cmp"
	"context"
	"encoding/json"
	"time"

	"github.com/waymark/waymark/internal/diag"
	"github.com/waymark/waymark/internal/result"
)

// change is what there is to store of one run.
type change struct {
	// head is the whole record of a run that has ended. One that is running has parts.
	head   result.Flow
	parts  []result.Flow
	files  map[result.FileID][]byte
	writer string
}

func (s *Store) apply(ctx context.Context, tx transaction, changes []change) error {
	for _, c := range changes {
		if c.head.Status != result.Running {
			c.head.Status, c.writer = statusInHistory(c.head), ""
			c.parts = []result.Flow{c.head}
		}
		err := putRun(ctx, tx, c)
		if err == nil {
			err = putRecord(ctx, tx, c)
		}
		if err == nil {
			err = s.putFiles(ctx, tx, c)
		}
		if err == nil {
			err = auditRun(ctx, tx, c)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func statusInHistory(record result.Flow) result.Status {
	if record.Error != nil && record.Error.Code == diag.Interrupted {
		return result.Interrupted
	}
	return record.Status
}

func putRun(ctx context.Context, tx transaction, c change) error {
	run := c.head
	var source result.FileID
	if run.Recipe != nil && len(run.Recipe.Sources) > 0 {
		source = run.Recipe.Sources[0].Text
	}
	flow := []any{run.Origin.Flow, run.Name, run.Profile, run.Row}
	if err := tx.again(ctx, `INSERT OR IGNORE INTO flows (path, name, profile, row) VALUES (?, ?, ?, ?)`, flow...); err != nil {
		return err
	}
	return tx.again(ctx, `INSERT INTO runs (flow, id, status, started_at, duration, command, writer, source, error)
		VALUES ((SELECT id FROM flows WHERE (path, name, profile, row) = (?, ?, ?, ?)), ?, ?, ?, ?, ?, ?, ?, ?)
		ON CONFLICT (id) DO UPDATE SET (status, started_at, duration, writer, source, error) =
			(excluded.status, excluded.started_at, excluded.duration, excluded.writer, excluded.source, excluded.error)`,
		append(flow, run.RunID, run.Status, run.StartedAt.UnixMicro(), time.Duration(run.Duration).Microseconds(),
			run.Origin.Command, c.writer, source, cmp.Or(run.Error, &diag.Error{}).Message)...)
}

func putRecord(ctx context.Context, tx transaction, c change) error {
	if c.head.Status != result.Running {
		if err := tx.again(ctx, `DELETE FROM records WHERE run = (SELECT key FROM runs WHERE id = ?)`, c.head.RunID); err != nil {
			return err
		}
	}
	text, err := json.Marshal(c.parts)
	if err == nil {
		err = tx.again(ctx, `INSERT INTO records (run, parts) SELECT key, ? FROM runs WHERE id = ?`, packer().EncodeAll(text, nil), c.head.RunID)
	}
	return err
}

// putFiles writes them inside the transaction, so that no prune can come between a file and its use.
func (s *Store) putFiles(ctx context.Context, tx transaction, c change) error {
	// Those of a setup that has failed come with only one of the flows that use them.
	used := c.head.Files()
	for id, content := range c.files {
		if err := s.Put(id, content); err != nil {
			return err
		}
		used = append(used, id)
	}
	if used == nil {
		return nil
	}
	ids := list(used)
	err := tx.again(ctx, `INSERT OR IGNORE INTO files (id) SELECT value FROM json_each(?)`, ids)
	if err == nil {
		err = tx.again(ctx, `INSERT OR IGNORE INTO uses SELECT runs.key, files.key FROM runs, files
			WHERE runs.id = ? AND files.id IN (SELECT value FROM json_each(?))`, c.head.RunID, ids)
	}
	return err
}

// list is a parameter for json_each, which stands in for the lists that SQL cannot be given.
func list[T ~string | int64](items []T) string {
	text, _ := json.Marshal(append([]T{}, items...)) // Texts and numbers always encode.
	return string(text)
}
