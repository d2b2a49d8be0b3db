package history

import (
	"context"
	"database/sql"
	"slices"
	"strings"
	"time"

	"github.com/waymark/waymark/internal/result"
)

// Filter chooses runs. Its zero value takes them all.
type Filter struct {
	// IDs are whole ones, as Resolve gives them.
	IDs []string
	// Flow is a part of a flow's name or path, in any letter case.
	Flow     string
	Statuses []result.Status
	// Since and Before bound the time of the start.
	Since, Before time.Time
	// Latest takes only the runs of the most recent command.
	Latest bool
}

// Page is a part of a list. Number counts from 1.
type Page struct{ Number, Size int }

func (p Page) offset() int { return (p.Number - 1) * p.Size }

// Listed is what a list says of a run.
type Listed struct {
	ID        string          `json:"id"`
	Name      string          `json:"name"`
	File      string          `json:"file"`
	Profile   string          `json:"profile,omitempty"`
	Row       int             `json:"row,omitzero"`
	Status    result.Status   `json:"status"`
	StartedAt time.Time       `json:"startedAt"`
	Duration  result.Duration `json:"durationMs"`
	Error     string          `json:"error,omitempty"`
	// Trend is that of its flow, as of now.
	Trend Trend `json:"trend"`

	flow int64
}

// currentStatus takes :alive, the list of the writers that are.
const currentStatus = `iif(status = 'running' AND writer NOT IN (SELECT value FROM json_each(:alive)), 'interrupted', status)`

// choose returns a query for the keys of the runs that pass, the newest first. Its one index has all that it looks at.
func (s *Store) choose(ctx context.Context, filter Filter) (statement string, arguments []any, err error) {
	alive, _ := s.writers()
	conditions, arguments := []string{":alive IS NOT NULL"}, []any{sql.Named("alive", list(alive))}
	add := func(condition, name string, value any) {
		conditions, arguments = append(conditions, condition), append(arguments, sql.Named(name, value))
	}
	if filter.IDs != nil {
		add(`key IN (SELECT key FROM runs WHERE id IN (SELECT value FROM json_each(:ids)))`, "ids", list(filter.IDs))
	}
	if filter.Flow != "" {
		flows, err := s.flowsLike(ctx, filter.Flow)
		if err != nil {
			return "", nil, err
		}
		add(`flow IN (SELECT value FROM json_each(:flows))`, "flows", list(flows))
	}
	if filter.Statuses != nil {
		add(currentStatus+` IN (SELECT value FROM json_each(:statuses))`, "statuses", list(filter.Statuses))
	}
	if !filter.Since.IsZero() {
		add(`started_at >= :since`, "since", filter.Since.UnixMicro())
	}
	if !filter.Before.IsZero() {
		add(`started_at < :before`, "before", filter.Before.UnixMicro())
	}
	if filter.Latest {
		conditions = append(conditions, `command = (SELECT command FROM runs ORDER BY started_at DESC LIMIT 1)`)
	}
	return `SELECT key FROM runs INDEXED BY runs_by_time WHERE ` + strings.Join(conditions, " AND ") + ` ORDER BY started_at DESC`, arguments, nil
}

// flowsLike compares in Go, as SQLite knows the letter case only of ASCII.
func (s *Store) flowsLike(ctx context.Context, part string) ([]int64, error) {
	part = strings.ToLower(strings.TrimPrefix(part, "./"))
	flows, err := query(ctx, s.db, `SELECT id, path || char(10) || name FROM flows`, nil, func(rows *sql.Rows) (id int64, err error) {
		var words string
		if err = rows.Scan(&id, &words); !strings.Contains(strings.ToLower(words), part) {
			id = 0
		}
		return id, err
	})
	return slices.DeleteFunc(flows, func(id int64) bool { return id == 0 }), err
}

// List returns a page of the runs that pass the filter, the newest first, and whether there are more.
func (s *Store) List(ctx context.Context, filter Filter, page Page) (runs []Listed, more bool, err error) {
	chosen, arguments, err := s.choose(ctx, filter)
	if err != nil {
		return nil, false, s.explain(err)
	}
	runs, err = query(ctx, s.db, `SELECT runs.id, name, path, profile, row, `+currentStatus+`, started_at, duration * 1000, error, flow
		FROM runs JOIN flows ON flows.id = flow WHERE key IN (`+chosen+` LIMIT :size OFFSET :offset) ORDER BY started_at DESC, key DESC`,
		append(arguments, sql.Named("size", page.Size+1), sql.Named("offset", page.offset())),
		func(rows *sql.Rows) (run Listed, err error) {
			err = rows.Scan(&run.ID, &run.Name, &run.File, &run.Profile, &run.Row, &run.Status, (*moment)(&run.StartedAt), &run.Duration, &run.Error, &run.flow)
			return run, err
		})
	runs, more = runs[:min(len(runs), page.Size)], len(runs) > page.Size
	trends := map[int64]Trend{}
	for i := 0; i < len(runs) && err == nil; i++ {
		trend, known := trends[runs[i].flow]
		if !known {
			trend, err = s.trendOf(ctx, runs[i].flow)
		}
		runs[i].Trend, trends[runs[i].flow] = trend, trend
	}
	return runs, more, s.explain(err)
}

// IDs returns those of all the runs that pass the filter, the oldest first.
func (s *Store) IDs(ctx context.Context, filter Filter) ([]string, error) {
	chosen, arguments, err := s.choose(ctx, filter)
	if err != nil {
		return nil, s.explain(err)
	}
	ids, err := column[string](ctx, s.db, `SELECT id FROM runs WHERE key IN (`+chosen+`) ORDER BY started_at, key`, arguments...)
	return ids, s.explain(err)
}
