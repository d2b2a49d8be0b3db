// Package suite schedules many flows.
package suite

import (
	"context"
	"runtime"
	"sync"
	"sync/atomic"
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

// Job is one run of one flow.
type Job interface {
	Run(ctx context.Context) result.Flow
	// NotRun is its record if the run ends before its turn.
	NotRun() result.Flow
}

// Run runs the jobs, so many at a time, and returns their records in the jobs' order. It ends early when it is
// interrupted, and when a flow finds that the environment cannot run any.
func Run(ctx context.Context, jobs []Job, workers int) result.Run {
	started := time.Now()
	run := result.Run{Status: result.Passed, Flows: make([]result.Flow, len(jobs))}
	var next atomic.Int64
	var hopeless atomic.Pointer[diag.Error]
	var working sync.WaitGroup
	for range min(workers, len(jobs)) {
		working.Go(func() {
			for i := int(next.Add(1)) - 1; i < len(jobs); i = int(next.Add(1)) - 1 {
				if ctx.Err() != nil || hopeless.Load() != nil {
					run.Flows[i] = jobs[i].NotRun()
					continue
				}
				run.Flows[i] = jobs[i].Run(ctx)
				if failure := run.Flows[i].Error; failure != nil && failure.Code == diag.Environment {
					hopeless.Store(failure)
				}
			}
		})
	}
	working.Wait()
	if ctx.Err() != nil {
		run.Errors.Add(diag.New(diag.Interrupted, "the run was interrupted"))
	} else if failure := hopeless.Load(); failure != nil {
		run.Errors.Add(failure)
	}
	if len(run.Errors) > 0 || run.Count(result.Failed) > 0 {
		run.Status = result.Failed
	}
	run.Duration = result.Since(started)
	return run
}
