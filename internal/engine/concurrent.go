package engine

import (
	"context"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/waymark/waymark/internal/driver"
	"github.com/waymark/waymark/internal/flow"
	"github.com/waymark/waymark/internal/result"
)

// origin is what each concurrent round's page takes over from the loop's.
type origin struct {
	state  *driver.State
	routes []driver.Route
	// address is "" where the round opens a page by itself.
	address string
}

// RunRounds starts no more rounds after a failure or a break. Their records and rows come in the list's order.
func (r *running) RunRounds(ctx context.Context, block flow.Block, rounds []map[string]any, concurrency int) error {
	from, err := r.origin(ctx, block)
	if err != nil {
		return err
	}
	journals, failures := make([]journal, len(rounds)), make([]error, len(rounds))
	var next atomic.Int64
	var ended atomic.Bool
	var working sync.WaitGroup
	for range min(concurrency, len(rounds)) {
		working.Go(func() {
			for !ended.Load() {
				i := int(next.Add(1)) - 1
				if i >= len(rounds) {
					return
				}
				round := r.fork()
				more, err := round.runOwnRound(ctx, r, from, block, i+1, rounds[i])
				if page, able := r.user.page.(driver.Networker); able && round.users[r.inside.user] != nil {
					page.Absorb(round.users[r.inside.user].page)
				}
				round.leavePages(ctx)
				round.Close()
				if journals[i], failures[i] = round.journal, err; !more {
					ended.Store(true)
				}
			}
		})
	}
	working.Wait()
	for i := range journals {
		r.append(&journals[i])
	}
	if at := slices.IndexFunc(failures, func(err error) bool { return err != nil }); at >= 0 {
		return failures[at]
	}
	return nil
}

func (r *running) origin(ctx context.Context, block flow.Block) (from origin, err error) {
	if page, able := r.user.page.(driver.Networker); able {
		from.routes = page.Routes()
		from.state, err = page.State(ctx, false)
	}
	if page, able := r.user.page.(driver.Navigator); able && block[0].Action != "navigate" {
		if shown := page.Trajectory(); len(shown) > 0 {
			from.address = shown[len(shown)-1]
		}
	}
	return from, err
}

func (r *running) fork() *Session {
	// Its records wait for their turn, so they are not told as they come.
	return &Session{
		shared: r.shared, scope: r.scope.Clone(), saved: map[string]bool{}, users: map[string]*user{}, here: r.inside,
		journal: journal{tentative: 1, offRecord: r.offRecord, records: []result.Step{}},
	}
}

func (s *Session) runOwnRound(ctx context.Context, loop *running, from origin, block flow.Block, nth int, variables map[string]any) (bool, error) {
	s.here.goals = nil
	own, err := s.openUser(ctx, s.here.user, loop.user.use, from.state)
	for _, route := range slices.Backward(from.routes) {
		if err == nil {
			err = own.page.(driver.Networker).AddRoute(ctx, route)
		}
	}
	if err == nil && from.address != "" {
		own.behind = true
		_, err = own.page.(driver.Navigator).Navigate(ctx, from.address, loop.env.NavigationTimeout)
	}
	if err != nil {
		return false, err
	}
	return s.runRound(ctx, s.here, block, nth, variables)
}
