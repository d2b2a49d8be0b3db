package engine

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/waymark/waymark/internal/action"
	"github.com/waymark/waymark/internal/diag"
	"github.com/waymark/waymark/internal/flow"
	"github.com/waymark/waymark/internal/result"
)

// deepestCall stops a flow that calls itself by a name which only a variable gives.
const deepestCall = 1000

// within runs something in another setting.
func (s *Session) within(inside setting, run func() error) error {
	outer := s.here
	s.here = inside
	defer func() { s.here = outer }()
	return run()
}

func (r *running) RunBlock(ctx context.Context, block flow.Block) error {
	return r.within(r.inside, func() error { return r.runBlock(ctx, block) })
}

func (r *running) RunText(ctx context.Context, text string) error {
	step, err := r.ParseStep(text)
	if err != nil {
		return err
	}
	// Its record and its failure point at the step that asked for it.
	step.Place = r.step.Place
	return r.RunBlock(ctx, flow.Block{step})
}

func (r *running) RunRound(ctx context.Context, block flow.Block, nth int, variables map[string]any) (bool, error) {
	return r.runRound(ctx, r.inside, block, nth, variables)
}

func (s *Session) runRound(ctx context.Context, inside setting, block flow.Block, nth int, variables map[string]any) (bool, error) {
	for name, value := range variables {
		defer s.scope.Shadow(name, value)()
	}
	inside.iteration = append(slices.Clip(inside.iteration), nth)
	err := s.within(inside, func() error { return s.runBlock(ctx, block) })
	if errors.Is(err, action.ErrBreak) {
		return false, nil
	}
	return err == nil, err
}

func (r *running) Call(ctx context.Context, target string, args map[string]any, share bool) (map[string]any, error) {
	callee, err := r.plan.compiler.resolve(r.here.flow, target)
	if err != nil {
		return nil, err
	}
	if r.here.depth >= deepestCall {
		return nil, diag.New(diag.Loop, "calls nest deeper than the limit of %d", deepestCall)
	}
	if callee.Use != nil || callee.Setup != nil && r.plan.Setup == nil {
		r.env.Notes = append(r.env.Notes, "the use and setup of "+callee.File+" do not apply when it is called")
	}
	callers, callersSaved := r.scope, r.saved
	own, saved := callers.Clone(), map[string]bool{}
	r.scope, r.saved = own, saved
	for name, value := range args {
		own.Set(name, value, false)
	}
	inside := r.inside
	inside.flow, inside.handlers = callee, slices.Concat(inside.handlers, callee.Handlers)
	err = r.within(inside, func() error { return r.runCallee(ctx, callee) })
	r.scope, r.saved, callers.Expanded = callers, callersSaved, own.Expanded

	values := map[string]any{}
	for name := range saved {
		if values[name] = own.Get(name); share {
			r.Save(name, values[name], own.IsDeclaredSecret(name))
		}
	}
	return values, err
}

func (s *Session) runCallee(ctx context.Context, callee *flow.Flow) error {
	if err := s.bind(callee.Variables); err != nil {
		return err
	}
	err := s.runBlock(ctx, slices.Concat(callee.Main, callee.Goals))
	s.runCleanup(ctx, callee.Cleanup)
	if err != nil && !isFailure(err) {
		// Only a flow that was named by a variable can get this far unchecked.
		return diag.New(diag.Invalid, "%s: %v", callee.File, err)
	}
	return err
}

func (r *running) Reread() (action.Action, error) {
	r.expanded = nil
	params, targets, err := r.plan.compiler.Actions.Decode(r.step, r.expand)
	r.guide(targets)
	return params, err
}

func (r *running) Gather(rows result.Rows) error {
	if r.config.DataFile != "" && identity(rows.Path) == identity(r.config.DataFile) {
		return diag.New(diag.File, "%s is where the run's data comes from", rows.Path).WithHint("gather the rows in another file")
	}
	rows.Columns = slices.Clone(rows.Columns)
	for i, column := range rows.Columns {
		rows.Columns[i] = r.masker.Text(column)
	}
	for i, row := range rows.Cells {
		rows.Cells[i], _ = r.masker.Value(row).([]any)
	}
	r.gathered = append(r.gathered, rows)
	return nil
}

func (r *running) Reached(checkpoint result.Checkpoint) {
	checkpoint.At = result.Since(r.startedAt)
	r.checkpoints = append(r.checkpoints, checkpoint)
}

func (r *running) Keep(folder, name string, data []byte) (string, error) {
	if r.config.Keep == nil {
		return "", diag.New(diag.File, "this run keeps no files")
	}
	path, err := r.config.Keep(folder, name, data)
	if err != nil {
		return "", diag.New(diag.File, "cannot keep %s: %v", name, err)
	}
	return path, nil
}

func (r *running) Baseline(name, ending string) (path string, update bool) {
	if name == "" {
		name = "line" + strconv.Itoa(r.step.Place.Line)
		if at := slices.Index(r.plan.unnamedBaselines, r.step); at >= 0 {
			name = strconv.Itoa(at + 1)
		}
		for _, round := range r.here.iteration {
			name += "." + strconv.Itoa(round)
		}
	}
	if r.config.Profile != "" {
		name = fmt.Sprintf("%s-%s", name, strings.NewReplacer("/", "-", `\`, "-").Replace(r.config.Profile))
	}
	// The baselines of a shared file belong to the flow that calls it, whose page they show.
	return filepath.Join(filepath.Dir(r.plan.File), flow.Stem(r.plan.File)+".snapshots", name+ending), r.config.UpdateSnapshots
}

func (r *running) Use() flow.Use { return r.user.use }

func (r *running) ChangeUse(ctx context.Context, use flow.Use) error {
	return r.user.changeUse(ctx, use)
}
