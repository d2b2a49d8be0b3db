package engine

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/waymark/waymark/internal/diag"
	"github.com/waymark/waymark/internal/result"
)

// Run runs the flow in a session of its own.
func (p *Plan) Run(ctx context.Context, config Config) result.Flow { return p.run(ctx, config, nil) }

// NotRun returns the record of the flow with every step skipped.
func (p *Plan) NotRun() result.Flow {
	record := result.Flow{Name: p.Name, File: p.File, Status: result.Skipped, Outputs: map[string]any{}}
	for _, step := range p.Main {
		record.Steps = append(record.Steps, result.Step{Line: step.Place.Line, Action: step.Action, ID: step.ID, Status: result.Skipped})
	}
	return record
}

// run calls harvest, if there is one, on the session of a flow that has passed.
func (p *Plan) run(ctx context.Context, config Config, harvest func(*Session) error) result.Flow {
	record := p.NotRun()
	record.StartedAt, record.Status = time.Now(), result.Passed
	if session, err := p.Open(ctx, config); err != nil {
		record.Error = diag.From(err)
	} else {
		session.runFlow(ctx, &record)
		if record.Error == nil && harvest != nil {
			if err := harvest(session); err != nil {
				record.Error = session.presentError(diagnose(ctx, err))
			}
		}
		session.Close()
	}
	if record.Error != nil {
		record.Status = result.Failed
	}
	record.Duration = result.Since(record.StartedAt)
	return record
}

func (s *Session) runFlow(ctx context.Context, record *result.Flow) {
	goals := slices.Clone(s.plan.Goals)
	s.here.goals = &goals
	stopped := s.runBlock(ctx, s.plan.Main)
	s.here.goals = nil
	if stopped == nil {
		// Those that are still not met get their time, and each says why it is missed.
		s.here.cleaningUp = true
		_ = s.runBlock(ctx, goals) // Its failures are in the journal.
	}
	record.Checkpoints, record.Score = s.score(ctx, stopped == nil)
	s.runCleanup(ctx, s.plan.Cleanup)
	record.Steps, record.Outputs, record.Gathered = s.records, s.Outputs(), s.gathered
	if stopped != nil {
		record.Error = diag.From(stopped)
	}
	record.Error = cmp.Or(s.firstFailure(), record.Error)
}
