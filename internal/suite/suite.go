// Package suite schedules many flows.
package suite

import (
	"context"
	"runtime"
	"sync"
	"time"

	"github.com/waymark/waymark/internal/diag"
	"github.com/waymark/waymark/internal/result"
)

// DefaultWorkers is more than there are cores, as a flow spends much of its time waiting on its page. The measurement
// is in docs/performance.md.
func DefaultWorkers() int {
	const perCore, most = 2, 16
	return min(perCore*runtime.GOMAXPROCS(0), most)
}

// Jobs are the runs of flows to make, by their index. They are made on demand, so that a long suite takes no memory.
type Jobs interface {
	Len() int
	// Serial names the jobs that this one must not overlap with, or is "".
	Serial(index int) string
	Run(ctx context.Context, index int) result.Flow
	// NotRun is its record if the run ends before its turn.
	NotRun(index int) result.Flow
}

// Run runs the jobs, so many at a time, and hands each record to keep in the jobs' order. It ends early when it is
// interrupted, and when a flow finds that the environment cannot run any.
func Run(ctx context.Context, jobs Jobs, workers int, keep func(index int, record result.Flow)) result.Summary {
	started := time.Now()
	s := &tally{keep: keep, ended: map[int]result.Flow{}, summary: result.Summary{Counts: map[result.Status]int{}}}
	Each(jobs, workers, func(index int) {
		if ctx.Err() != nil || s.isHopeless() {
			s.end(index, jobs.NotRun(index))
		} else {
			s.end(index, jobs.Run(ctx, index))
		}
	})
	if ctx.Err() != nil {
		s.summary.Errors = diag.List{diag.New(diag.Interrupted, "the run was interrupted")}
	}
	if s.summary.Status = result.Overall(s.summary.Counts); len(s.summary.Errors) > 0 {
		s.summary.Status = result.Failed
	}
	s.summary.Duration = result.Since(started)
	return s.summary
}

// tally counts records as they come, and hands them on in order.
type tally struct {
	keep func(int, result.Flow)

	mu sync.Mutex
	// kept is the first job whose record has not been handed on.
	kept    int
	ended   map[int]result.Flow
	summary result.Summary
}

func (s *tally) isHopeless() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return len(s.summary.Errors) > 0
}

func (s *tally) end(index int, record result.Flow) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.summary.Counts[record.Status]++
	if record.Error != nil && record.Error.Code == diag.Environment {
		s.summary.Errors = diag.List{record.Error}
	}
	s.ended[index] = record
	for next, found := s.ended[s.kept]; found; next, found = s.ended[s.kept] {
		delete(s.ended, s.kept)
		s.keep(s.kept, next)
		s.kept++
	}
}
