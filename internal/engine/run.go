package engine

import (
	"cmp"
	"context"
	"slices"

	"github.com/waymark/waymark/internal/diag"
	"github.com/waymark/waymark/internal/result"
)

// Run runs the flow in a session of its own, and in another for each retry.
func (p *Plan) Run(ctx context.Context, config Config) result.Flow {
	config.Setups = cmp.Or(config.Setups, &Setups{})
	var failed []attempt
	last := p.play(ctx, config, nil)
	for len(failed) < config.Retries && last.mayPassNextTime() && ctx.Err() == nil {
		config.Setups.forgetFailures()
		failed, config.secrets = append(failed, last), &last.masker
		last = p.play(ctx, config, nil)
	}
	record := last.complete()
	var earlier []result.Flow
	for _, each := range failed {
		// An attempt may have failed before the step that names a secret.
		each.masker.Include(&last.masker)
		own := each.complete()
		setups := own.Earlier
		own.Part, own.Earlier = result.Attempt, nil
		record.EarlierErrors, earlier = append(record.EarlierErrors, own.Error), slices.Concat(earlier, setups, []result.Flow{own})
	}
	if record.Earlier = append(earlier, record.Earlier...); failed != nil && record.Error == nil {
		record.Status = result.Flaky
	}
	return record
}

// attempt is a session that has ended, with a record that lacks its steps.
type attempt struct {
	*Session
	record result.Flow
}

func (a attempt) mayPassNextTime() bool {
	failure := a.record.Error
	return failure != nil && failure.Code != diag.Environment && failure.Code != diag.Interrupted
}

// NotRun returns the record of the flow with every step skipped.
func (p *Plan) NotRun() result.Flow {
	record := result.Flow{Name: p.Name, File: p.File, Status: result.Skipped, Outputs: map[string]any{}}
	for i, step := range p.Main {
		record.Steps = append(record.Steps, result.Step{Number: i + 1, Line: step.Place.Line, Action: step.Action, ID: step.ID, Status: result.Skipped})
	}
	return record
}

// play calls harvest, if there is one, on the session of the flow once that has ended.
func (p *Plan) play(ctx context.Context, config Config, harvest func(session *Session, passed bool) error) attempt {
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
	record.Duration = result.Since(record.StartedAt)
	return attempt{session, record}
}

func (s *Session) newFlowRecord() result.Flow {
	return result.Flow{Name: s.plan.Name, File: s.plan.File, StartedAt: s.startedAt, Part: s.config.part}
}

// complete masks the steps anew, with all the secrets that the flow has come to know.
func (a attempt) complete() result.Flow {
	s, record := a.Session, a.record
	for _, keep := range s.withheld {
		keep()
	}
	for _, step := range s.records {
		record.Steps = append(record.Steps, s.masked(step))
	}
	if record.Error != nil {
		record.Status, record.Error = result.Failed, s.masked(result.Step{Error: record.Error}).Error
	}
	if record.Earlier = s.setupRuns; record.Error == nil {
		s.judgeHeals(&record)
	}
	if s.config.Recorder != nil {
		record.Recipe = s.recipe(true)
	}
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
	s.leavePages(ctx)
	record.Outputs, record.Gathered = s.Outputs(), s.gathered
	if stopped != nil {
		record.Error = diag.From(stopped)
	}
	record.Error = cmp.Or(s.firstFailure(), record.Error)
}
