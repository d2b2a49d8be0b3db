package engine

import (
	"cmp"
	"context"
	"slices"

	"github.com/waymark/waymark/internal/diag"
	"github.com/waymark/waymark/internal/result"
)

// Run runs the flow in a session of its own.
func (p *Plan) Run(ctx context.Context, config Config) result.Flow { return p.run(ctx, config, nil) }

// NotRun returns the record of the flow with every step skipped.
func (p *Plan) NotRun() result.Flow {
	record := result.Flow{Name: p.Name, File: p.File, Status: result.Skipped, Outputs: map[string]any{}}
	for i, step := range p.Main {
		record.Steps = append(record.Steps, result.Step{Number: i + 1, Line: step.Place.Line, Action: step.Action, ID: step.ID, Status: result.Skipped})
	}
	return record
}

// run calls harvest, if there is one, on the session of the flow once that has ended.
func (p *Plan) run(ctx context.Context, config Config, harvest func(session *Session, passed bool) error) result.Flow {
	session := p.newSession(config)
	record := session.newFlowRecord()
	record.Status, record.Outputs = result.Passed, map[string]any{}
	if err := session.open(ctx); err != nil {
		record.Error = diag.From(err)
		session.skip(p.Main)
	} else {
		session.runFlow(ctx, &record)
	}
	if harvest != nil {
		if err := harvest(session, record.Error == nil); err != nil && record.Error == nil {
			record.Error = session.presentError(diagnose(ctx, err))
		}
	}
	session.Close()
	session.complete(&record)
	return record
}

func (s *Session) newFlowRecord() result.Flow {
	return result.Flow{Name: s.plan.Name, File: s.plan.File, StartedAt: s.startedAt, Part: s.config.part}
}

// complete masks the steps anew, with all the secrets that the flow has come to know.
func (s *Session) complete(record *result.Flow) {
	for _, keep := range s.withheld {
		keep()
	}
	for _, step := range s.records {
		record.Steps = append(record.Steps, s.masked(step))
	}
	if record.Error != nil {
		record.Status, record.Error = result.Failed, s.masked(result.Step{Error: record.Error}).Error
	}
	if s.config.Recorder != nil {
		record.Recipe, record.Earlier = s.recipe(true), s.setupRuns
	}
	record.Duration = result.Since(record.StartedAt)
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
	s.leavePages(ctx)
	record.Outputs, record.Gathered = s.Outputs(), s.gathered
	if stopped != nil {
		record.Error = diag.From(stopped)
	}
	record.Error = cmp.Or(s.firstFailure(), record.Error)
}
