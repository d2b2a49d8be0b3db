package engine

import (
	"cmp"
	"context"
	"encoding/json"
	"maps"
	"net/url"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/waymark/waymark/internal/diag"
	"github.com/waymark/waymark/internal/driver"
	"github.com/waymark/waymark/internal/flow"
	"github.com/waymark/waymark/internal/result"
	"github.com/waymark/waymark/internal/secret"
	"github.com/waymark/waymark/internal/vars"
	"github.com/waymark/waymark/internal/yamlfile"
)

// Setups runs each setup flow once, for all the flows that share it. The zero value is ready.
type Setups struct {
	// Inputs, if set, are those of the suite. A flow's own may hold its row of data, which a shared setup must not see.
	Inputs vars.Inputs

	mu    sync.Mutex
	byKey map[setupKey]*setupRun
}

type setupKey struct {
	file    string
	profile string
	baseURL flow.BaseURL
}

type setupRun struct {
	once    sync.Once
	state   *driver.State
	secrets *secret.Masker
	reads   *reads
	record  result.Flow
	failed  atomic.Bool
	// gathered goes to the first flow that takes it.
	gathered atomic.Pointer[[]result.Rows]
}

// forgetFailures lets a retry run the setups that have failed again.
func (s *Setups) forgetFailures() {
	s.mu.Lock()
	defer s.mu.Unlock()
	maps.DeleteFunc(s.byKey, func(_ setupKey, run *setupRun) bool { return run.failed.Load() })
}

// run returns whether it was this call that ran it.
func (s *Setups) run(ctx context.Context, plan *Plan, config Config) (run *setupRun, ranNow bool) {
	key := setupKey{identity(plan.File), config.Profile, config.BaseURL}
	s.mu.Lock()
	if s.byKey == nil {
		s.byKey = map[setupKey]*setupRun{}
	}
	if s.byKey[key] == nil {
		s.byKey[key] = &setupRun{}
	}
	run = s.byKey[key]
	s.mu.Unlock()

	config.OnStep, config.part, config.Driver = nil, result.Setup, cmp.Or(config.SetupDriver, config.Driver)
	if s.Inputs != nil {
		config.Inputs = s.Inputs
	}
	run.once.Do(func() {
		run.record = plan.play(ctx, config, func(session *Session, passed bool) error { return run.harvest(ctx, session, passed) }).complete()
		run.gathered.Store(new(run.record.Gathered))
		run.failed.Store(run.record.Error != nil)
		ranNow = true
	})
	return run, ranNow
}

// harvest masks the state for the setup's own record too, even if no flow is to start from it.
func (run *setupRun) harvest(ctx context.Context, session *Session, passed bool) (err error) {
	run.secrets, run.reads = &session.masker, session.reads
	own := session.users[""]
	if own == nil {
		return nil
	}
	if page, able := own.page.(driver.Networker); able {
		if !passed {
			var cancel context.CancelFunc
			ctx, cancel = context.WithTimeout(ctx, captureTimeout)
			defer cancel()
		}
		if run.state, err = page.State(ctx, passed); run.state != nil {
			maskState(run.secrets, run.state)
		}
	}
	return err
}

// startingState returns nil when the page is to start with nothing.
func (s *Session) startingState(ctx context.Context, setup *Plan, file string) (*driver.State, error) {
	if setup == nil && file == "" {
		return nil, nil //nolint:nilnil // See above.
	}
	state := &driver.State{}
	if file != "" {
		text, err := yamlfile.ReadText(file)
		if err != nil {
			return nil, err
		}
		if json.Unmarshal([]byte(text), state) != nil || state.Cookies == nil && state.Origins == nil {
			return nil, diag.New(diag.Invalid, "this is not a storage state").At(diag.Place{File: file}).WithHint("it is JSON with cookies and origins")
		}
	}
	if setup != nil {
		config := s.config
		config.secrets = &s.masker
		run, ranNow := config.Setups.run(ctx, setup, config)
		s.masker.Include(run.secrets)
		s.reads.include(run.reads)
		if ranNow || run.record.Error != nil {
			s.mu.Lock()
			s.setupRuns = append(s.setupRuns, run.record)
			s.mu.Unlock()
		}
		if run.record.Error != nil {
			failure := diag.From(run.record.Error)
			if failure.Code != diag.Environment {
				failure.Message = "the setup failed: " + failure.Message
			}
			return nil, failure
		}
		if rows := run.gathered.Swap(nil); rows != nil {
			s.gathered = append(s.gathered, *rows...)
		}
		if run.state != nil {
			state.Cookies, state.Origins = append(state.Cookies, run.state.Cookies...), append(state.Origins, run.state.Origins...)
		}
	}
	maskState(&s.masker, state)
	return state, nil
}

// maskState passes over values too short or too wordy to be what signs a user in, such as a language or a theme.
func maskState(masker *secret.Masker, state *driver.State) {
	const shortestCookie, shortestToken, longestToken = 8, 24, 8192
	for _, cookie := range state.Cookies {
		if len(cookie.Value) >= shortestCookie {
			plain, _ := url.PathUnescape(cookie.Value) // It is "" if it was not escaped.
			masker.Add(cookie.Value)
			masker.Add(plain)
		}
	}
	for _, origin := range state.Origins {
		for _, item := range slices.Concat(origin.Local, origin.Session) {
			for token := range strings.FieldsFuncSeq(item.Value, func(r rune) bool { return strings.ContainsRune(` "{}[],`, r) }) {
				if len(token) >= shortestToken && len(token) <= longestToken && !strings.ContainsAny(token, "@:") {
					masker.Add(token)
				}
			}
		}
	}
}
