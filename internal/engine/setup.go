package engine

import (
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
	failure *diag.Error
	failed  atomic.Bool
	// gathered goes to the first flow that takes it.
	gathered atomic.Pointer[[]result.Rows]
}

// ForgetFailures lets a retry run the setups that have failed again.
func (s *Setups) ForgetFailures() {
	s.mu.Lock()
	defer s.mu.Unlock()
	maps.DeleteFunc(s.byKey, func(_ setupKey, run *setupRun) bool { return run.failed.Load() })
}

func (s *Setups) run(ctx context.Context, plan *Plan, config Config) *setupRun {
	key := setupKey{identity(plan.File), config.Profile, config.BaseURL}
	s.mu.Lock()
	if s.byKey == nil {
		s.byKey = map[setupKey]*setupRun{}
	}
	if s.byKey[key] == nil {
		s.byKey[key] = &setupRun{}
	}
	run := s.byKey[key]
	s.mu.Unlock()

	config.OnStep = nil
	if s.Inputs != nil {
		config.Inputs = s.Inputs
	}
	run.once.Do(func() {
		record := plan.run(ctx, config, func(session *Session) (err error) {
			run.secrets = &session.masker
			if page, able := session.users[""].page.(driver.Networker); able {
				run.state, err = page.State(ctx, true)
			}
			return err
		})
		run.gathered.Store(&record.Gathered)
		if run.failure = record.Error; run.failure != nil {
			run.failed.Store(true)
		}
	})
	return run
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
		run := s.config.Setups.run(ctx, setup, s.config)
		if run.failure != nil {
			failure := diag.From(run.failure)
			if failure.Code != diag.Environment {
				failure.Message = "the setup failed: " + failure.Message
			}
			return nil, failure
		}
		s.masker.Include(run.secrets)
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
