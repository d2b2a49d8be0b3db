// Package explore builds an app's map by trying its controls, and checks a build against one.
package explore

import (
	"cmp"
	"context"
	"sync"
	"time"

	"github.com/waymark/waymark/internal/atlas"
	"github.com/waymark/waymark/internal/engine"
)

// Options say what to explore, and how.
type Options struct {
	Policy
	// Dir is the map's folder, and Setup the sign-in flow's path from there.
	Dir, Setup string
	// Earlier is the map that is there already, or nil. One that is not complete is resumed.
	Earlier *atlas.Map
	Workers int
	// Open returns a new session, which is signed in. SignInAgain, which is nil with no setup, has the next ones do so anew.
	Open        func(ctx context.Context) (*engine.Session, error)
	SignInAgain func()
	// OnProgress is called from one goroutine, with a state if one has just been found.
	OnProgress func(progress Progress, found *atlas.State)
}

// Progress counts what has been done.
type Progress struct{ States, Transitions, Tried, Waiting int }

const (
	// window is how many tasks are under way. They are chosen, and their outcomes taken, in one order whichever worker is
	// quicker, so that an app gives the same map each time.
	window    = 12
	saveEvery = 3 * time.Second
)

// explorer is one run. The goroutine of Run changes it, with the lock held for what workers read.
type explorer struct {
	options Options
	mu      sync.RWMutex
	chart
	// underWay are in the order of their choosing.
	underWay []*job

	// signingIn is held for writing while the sign-in is regained, and guards signIns, which counts those times.
	signingIn sync.RWMutex
	signIns   int
}

// Run explores until nothing is left to try or the context ends. The map is saved as it grows, and is returned either way.
func Run(ctx context.Context, options Options) (*atlas.Map, error) {
	e := &explorer{options: options}
	e.begin()
	ctx, stop := context.WithCancel(ctx)
	jobs := make(chan *job, window)
	var workers sync.WaitGroup
	for range options.Workers {
		workers.Go(func() {
			own := &visitor{explorer: e}
			defer own.leave()
			for j := range jobs {
				if ctx.Err() == nil {
					own.do(ctx, j)
				}
				close(j.done)
			}
		})
	}
	err := e.direct(ctx, jobs)
	stop()
	close(jobs)
	workers.Wait()
	if len(e.Nodes) == 0 {
		return nil, cmp.Or(err, context.Cause(ctx))
	}
	drawn, saveErr := e.save()
	e.sweep(drawn)
	return drawn, cmp.Or(err, saveErr)
}

func (e *explorer) direct(ctx context.Context, jobs chan<- *job) error {
	for saved := time.Now(); ; {
		for len(e.underWay) < window {
			next := e.nextJob()
			if next == nil {
				break
			}
			e.underWay = append(e.underWay, next)
			jobs <- next
		}
		if len(e.underWay) == 0 {
			return nil
		}
		first := e.underWay[0]
		if <-first.done; ctx.Err() != nil {
			return nil //nolint:nilerr // What has been found stands.
		} else if first.failure != nil {
			return first.failure
		}
		e.mu.Lock()
		found, err := e.take(first)
		e.mu.Unlock()
		if e.underWay = e.underWay[1:]; err == nil && time.Since(saved) > saveEvery {
			_, err = e.save()
			saved = time.Now()
		}
		if err != nil {
			return err
		}
		e.Tried++
		e.options.OnProgress(Progress{States: len(e.states()), Transitions: len(e.Edges), Tried: e.Tried, Waiting: e.waiting()}, found)
	}
}
