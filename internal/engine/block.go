package engine

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/waymark/waymark/internal/action"
	"github.com/waymark/waymark/internal/flow"
	"github.com/waymark/waymark/internal/result"
)

// runBlock returns nil, a failure that stopped it, or a jump or a break that is meant for a block around it.
func (s *Session) runBlock(ctx context.Context, block flow.Block) error {
	for i := 0; i < len(block); i++ {
		rest := block[i+1:]
		err := s.runStep(ctx, block[i], len(rest) > 0 && s.looksAtOnce(rest[0]))
		if err == nil {
			continue
		}
		target := -1
		if jump, jumps := errors.AsType[action.Jump](err); jumps {
			target = slices.IndexFunc(rest, func(step *flow.Step) bool { return step.ID == jump.ID })
		}
		if target < 0 {
			s.skip(rest)
			return err
		}
		s.skip(rest[:target])
		i += target
	}
	return nil
}

func (s *Session) looksAtOnce(step *flow.Step) bool {
	_, atOnce := s.plan.compiler.atOnce.Load(step)
	return atOnce
}

func (s *Session) skip(steps flow.Block) {
	for _, step := range steps {
		record := s.newRecord(step, result.Skipped)
		s.tell(record)
		s.enter(record)
	}
}

func (s *Session) newRecord(step *flow.Step, status result.Status) result.Step {
	record := result.Step{Line: step.Place.Line, Action: step.Action, ID: step.ID, Status: status, Iteration: s.here.iteration, Depth: s.here.depth}
	if !s.offRecord {
		record.Number = int(s.numbered.Add(1))
	}
	if s.config.Recorder != nil {
		record.Detail = &result.Detail{Written: s.written(step)}
	}
	if step.Place.File != s.plan.File {
		record.File = step.Place.File
	}
	return record
}

// cleanupGrace is how long finally may go on after the run has been interrupted.
const cleanupGrace = 30 * time.Second

// runCleanup runs every step, whatever became of the flow and of the steps before it.
func (s *Session) runCleanup(ctx context.Context, block flow.Block) {
	if len(block) == 0 {
		return
	}
	graceful, cancel := context.WithCancel(context.WithoutCancel(ctx))
	defer cancel()
	defer context.AfterFunc(ctx, func() {
		select {
		case <-time.After(cleanupGrace):
			cancel()
		case <-graceful.Done():
		}
	})()
	s.here.cleaningUp = true
	_ = s.runBlock(graceful, block) // Its failures are in the journal.
	s.here.cleaningUp = false
}
