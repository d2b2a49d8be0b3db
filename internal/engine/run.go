package engine

import (
	"context"
	"time"

	"github.com/waymark/waymark/internal/diag"
	"github.com/waymark/waymark/internal/result"
)

// Run runs the flow in a session of its own. The steps after one that fails are skipped.
func (p *Plan) Run(ctx context.Context, config Config) result.Flow {
	record := p.NotRun()
	record.StartedAt, record.Status = time.Now(), result.Passed
	config.Use = p.Use.Over(config.Use)
	if record.Error = p.runSteps(ctx, config, &record); record.Error != nil {
		record.Status = result.Failed
	}
	record.Duration = result.Since(record.StartedAt)
	return record
}

// NotRun returns the record of the flow with every step skipped.
func (p *Plan) NotRun() result.Flow {
	record := result.Flow{Name: p.Name, File: p.File, Status: result.Skipped, Outputs: map[string]any{}}
	for _, step := range p.steps {
		record.Steps = append(record.Steps, result.Step{Line: step.Place.Line, Action: step.Action, Status: result.Skipped})
	}
	return record
}

func (p *Plan) runSteps(ctx context.Context, config Config, record *result.Flow) *diag.Error {
	session, err := Open(ctx, config, p.actions)
	if err != nil {
		if ctx.Err() != nil {
			return interrupted()
		}
		return diag.From(err)
	}
	defer session.Close()
	defer func() { record.Outputs = session.Outputs() }()
	if err := p.bind(session.scope); err != nil {
		return session.presentError(diag.All(err)[0])
	}
	for i, step := range p.steps {
		nextLooksAtOnce := i+1 < len(p.steps) && p.steps[i+1].looksAtOnce
		if record.Steps[i] = session.do(ctx, step.Step, nextLooksAtOnce); record.Steps[i].Error != nil {
			return record.Steps[i].Error
		}
	}
	return nil
}
