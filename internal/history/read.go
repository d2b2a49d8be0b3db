package history

import (
	"bytes"
	"cmp"
	"context"
	"database/sql"
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	"github.com/waymark/waymark/internal/diag"
	"github.com/waymark/waymark/internal/result"
)

// Resolve returns the id of the run that a person means: by its id, by a start or an end of that which only it has, or
// by "last", with "last~1" for the one before.
func (s *Store) Resolve(ctx context.Context, name string) (string, error) {
	const shortestPart = 4
	ids, err := column[string](ctx, s.db, `SELECT id FROM runs WHERE id = ?`, name)
	word, behind, _ := strings.Cut(name, "~")
	back, notANumber := strconv.ParseUint(cmp.Or(behind, "0"), 10, 31)
	switch {
	case err != nil || len(ids) > 0:
	case (word == "last" || word == "latest") && notANumber == nil:
		ids, err = column[string](ctx, s.db, `SELECT id FROM runs ORDER BY started_at DESC LIMIT 1 OFFSET ?`, back)
	case len(name) >= shortestPart:
		ids, err = column[string](ctx, s.db, `SELECT id FROM runs WHERE instr(id, ?1) AND ?1 IN (substr(id, 1, length(?1)), substr(id, -length(?1))) LIMIT 5`, name)
	}
	switch {
	case err != nil:
		return "", s.explain(err)
	case len(ids) == 0:
		return "", diag.New(diag.Usage, "there is no run %q", name).WithHint("waymark runs list shows the ids")
	case len(ids) > 1:
		return "", &diag.Error{Code: diag.Usage, Message: strconv.Quote(name) + " fits several runs", Candidates: ids}
	default:
		return ids[0], nil
	}
}

// PassedBefore returns the id of the same flow's latest run that passed before this one, or "".
func (s *Store) PassedBefore(ctx context.Context, id string) (string, error) {
	ids, err := column[string](ctx, s.db, `SELECT other.id FROM runs AS own JOIN runs AS other USING (flow)
		WHERE own.id = ? AND other.started_at < own.started_at AND other.status IN ('passed', 'healed', 'flaky') ORDER BY other.started_at DESC LIMIT 1`, id)
	return strings.Join(ids, ""), s.explain(err)
}

// Run returns the record of a run, or as much of it as there is of one that has not ended.
func (s *Store) Run(ctx context.Context, id string) (result.Flow, error) {
	var status result.Status
	alive, _ := s.writers()
	batches, err := query(ctx, s.db, `SELECT `+currentStatus+`, parts FROM runs JOIN records ON run = runs.key WHERE id = :id ORDER BY records.key`,
		[]any{sql.Named("id", id), sql.Named("alive", list(alive))},
		func(rows *sql.Rows) (parts []result.Flow, err error) {
			var packed []byte
			if err := rows.Scan(&status, &packed); err != nil {
				return nil, err
			}
			text, err := unpacker().DecodeAll(packed, nil)
			if err != nil || decode(text, &parts) != nil {
				return nil, s.damaged("the record of the run " + id + " cannot be read")
			}
			return parts, nil
		})
	parts := slices.Concat(batches...)
	if err != nil {
		return result.Flow{}, s.explain(err)
	}
	if len(parts) == 0 || parts[0].Origin == nil {
		return result.Flow{}, diag.New(diag.File, "the record of the run %s is missing", id).WithHint("it may just have been pruned")
	}
	if parts[0].Status != result.Running {
		return parts[0], nil
	}
	head := parts[0]
	record := assemble(head, slices.DeleteFunc(parts, func(part result.Flow) bool { return part.Origin != nil }))
	record.Status = status
	for _, run := range append(slices.Clip(record.Earlier), record) {
		for i, step := range run.Steps {
			if step.Status == result.Running {
				run.Steps[i].Status = status
			}
		}
	}
	return record, nil
}

// decode keeps numbers as they are written, as a float would round a long id.
func decode(text []byte, into any) error {
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	return decoder.Decode(into)
}

// assemble makes one record of the parts of a run that has not ended. Those of one attempt or setup share their start.
func assemble(record result.Flow, parts []result.Flow) result.Flow {
	var runs []result.Flow
	places := map[[2]int]int{}
	for _, part := range parts {
		at := slices.IndexFunc(runs, func(run result.Flow) bool { return run.StartedAt.Equal(part.StartedAt) && run.Part == part.Part })
		if at < 0 {
			at, runs = len(runs), append(runs, result.Flow{Name: part.Name, File: part.File, StartedAt: part.StartedAt, Part: part.Part})
		}
		run := &runs[at]
		run.Recipe = newer(run.Recipe, part.Recipe)
		for _, step := range part.Steps {
			place, known := places[[2]int{at, step.Number}]
			if !known {
				place, run.Steps = len(run.Steps), append(run.Steps, step)
			}
			// That a step is running may be told just after its end.
			if places[[2]int{at, step.Number}] = place; step.Status != result.Running {
				run.Steps[place] = step
			}
			if step.Detail != nil && !step.EndedAt.IsZero() {
				run.Duration = max(run.Duration, result.Duration(step.EndedAt.Sub(run.StartedAt)))
			}
		}
	}
	// The attempt that was cut short is the one that started last.
	slices.SortStableFunc(runs, func(a, b result.Flow) int { return a.StartedAt.Compare(b.StartedAt) })
	record.Steps = []result.Step{}
	for i, run := range runs {
		if run.Part == "" && !slices.ContainsFunc(runs[i+1:], func(later result.Flow) bool { return later.Part == "" }) {
			record.StartedAt, record.Duration, record.Recipe = run.StartedAt, run.Duration, run.Recipe
			record.Steps = append(record.Steps, run.Steps...)
			continue
		}
		run.Part, run.Status = cmp.Or(run.Part, result.Attempt), result.Interrupted
		if failed := slices.IndexFunc(run.Steps, func(step result.Step) bool { return step.Error != nil }); failed >= 0 {
			run.Status, run.Error = result.Failed, run.Steps[failed].Error
		} else if i < len(runs)-1 || len(record.Steps) > 0 {
			run.Status = result.Passed // Something has come after it.
		}
		record.Earlier = append(record.Earlier, run)
	}
	return record
}

// newer keeps the sources of a recipe that comes again with only the names of its secrets.
func newer(known, next *result.Recipe) *result.Recipe {
	if known != nil && next != nil && next.Sources == nil {
		known.Secrets = next.Secrets
		return known
	}
	return cmp.Or(next, known)
}
