package engine

import (
	"context"
	"slices"

	"github.com/waymark/waymark/internal/action"
	"github.com/waymark/waymark/internal/driver"
	"github.com/waymark/waymark/internal/flow"
	"github.com/waymark/waymark/internal/result"
)

// lookAtGoals notes the flow's checkpoints that hold now, on a page that has caught up.
func (s *Session) lookAtGoals(ctx context.Context) {
	if s.here.goals == nil {
		return
	}
	*s.here.goals = slices.DeleteFunc(*s.here.goals, func(goal *flow.Step) bool {
		r := &running{Session: s, step: goal}
		if r.prepare(ctx) != nil {
			return false
		}
		// A goal may use a variable that a later step saves.
		params, err := r.Reread()
		return err == nil && params.(interface {
			IsMetNow(context.Context, *action.Env) bool
		}).IsMetNow(ctx, &r.env)
	})
}

// score lists every checkpoint of the plan with how it went, and scores them. One in a loop is missed if it ever is.
func (s *Session) score() ([]result.Checkpoint, *result.Score) {
	all := slices.Clone(s.plan.checkpoints)
	for _, reached := range s.checkpoints {
		at := slices.IndexFunc(all, func(each result.Checkpoint) bool { return each.Name == reached.Name && each.Line == reached.Line })
		if at < 0 {
			all = append(all, reached)
		} else if all[at].Status != result.Failed {
			all[at] = reached
		}
	}
	if len(all) == 0 {
		return nil, nil
	}
	var trajectory []string
	if page, able := s.users[""].page.(driver.Navigator); able {
		trajectory = s.presentAll(page.Trajectory())
	}
	return all, result.NewScore(all, s.plan.OptimalSteps, s.stepsTaken, trajectory)
}
