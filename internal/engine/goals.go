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
	*s.here.goals = slices.DeleteFunc(*s.here.goals, func(step *flow.Step) bool { return s.ask(ctx, step, action.Goal.Meet) })
}

func (s *Session) ask(ctx context.Context, step *flow.Step, question func(action.Goal, context.Context, *action.Env) bool) bool {
	r := &running{Session: s, step: step}
	if r.prepare(ctx) != nil {
		return false
	}
	// A goal may use a variable that a later step saves.
	params, err := r.Reread()
	return err == nil && question(params.(action.Goal), ctx, &r.env)
}

// score lists every checkpoint of the plan with how it went, and scores them. One in a loop is missed if it ever is,
// and a flow that has none is its own.
func (s *Session) score(ctx context.Context, finished bool) ([]result.Checkpoint, *result.Score) {
	all := slices.Clone(s.plan.checkpoints)
	for _, reached := range s.checkpoints {
		at := slices.IndexFunc(all, func(each result.Checkpoint) bool { return each.Name == reached.Name && each.Line == reached.Line })
		if at < 0 {
			all = append(all, reached)
		} else if all[at].Status != result.Failed {
			all[at] = reached
		}
	}
	scored := all
	if len(all) == 0 && s.plan.OptimalSteps == 0 {
		return nil, nil
	} else if len(all) == 0 {
		scored = []result.Checkpoint{{Status: map[bool]result.Status{true: result.Passed}[s.firstFailure() == nil]}}
	}
	var trajectory []string
	if page, able := s.users[""].page.(driver.Navigator); able {
		trajectory = s.presentAll(page.Trajectory())
	}
	score := result.NewScore(scored, s.plan.OptimalSteps, s.stepsTaken, trajectory)
	// A goal may have been met on the way, and then left again.
	goals := s.plan.Goals
	score.FinalStateCorrect = score.FinalStateCorrect && finished && (len(goals) == 0 || s.ask(ctx, goals[len(goals)-1], action.Goal.HoldsNow))
	return all, score
}
