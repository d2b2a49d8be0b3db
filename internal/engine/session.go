package engine

import (
	"cmp"
	"context"
	"time"

	"github.com/waymark/waymark/internal/action"
	"github.com/waymark/waymark/internal/driver"
	"github.com/waymark/waymark/internal/flow"
	"github.com/waymark/waymark/internal/result"
	"github.com/waymark/waymark/internal/secret"
	"github.com/waymark/waymark/internal/vars"
)

// The timeouts that hold unless a user sets others.
const (
	DefaultTimeout           = 5 * time.Second
	DefaultNavigationTimeout = 30 * time.Second
)

var defaultViewport = driver.Size{Width: 1280, Height: 720}

// Config is what a session runs with.
type Config struct {
	Driver  driver.Driver
	BaseURL flow.BaseURL
	Use     flow.Use
	// Timeout is per step. Zero means DefaultTimeout.
	Timeout time.Duration
	// KeepScreenshot stores the picture of a failure and returns its path. It may be nil.
	KeepScreenshot func(png []byte) (string, error)
	// OnStep gets each step's record as the step ends. It may be nil.
	OnStep func(result.Step)
}

// Session is a live page with its variables.
type Session struct {
	config  Config
	actions action.Registry
	page    driver.Page
	masker  secret.Masker
	scope   *vars.Scope
	dialogs dialogs
	saved   []string
	// behind is true while the page may still be busy with what a step started.
	behind bool
	failed bool
}

// Open starts a session on a blank page.
func Open(ctx context.Context, config Config, actions action.Registry) (*Session, error) {
	config.Timeout = cmp.Or(config.Timeout, DefaultTimeout)
	s := &Session{config: config, actions: actions}
	s.scope = vars.NewScope(&s.masker)
	var err error
	s.page, err = config.Driver.Open(ctx, driver.PageOptions{
		Viewport:          *cmp.Or(config.Use.Viewport, &defaultViewport),
		KeepAnimations:    config.Use.Animations == "on",
		NavigationTimeout: s.navigationTimeout(),
		OnDialog:          s.dialogs.answer,
	})
	if err != nil {
		return nil, err
	}
	return s, nil
}

func (s *Session) navigationTimeout() time.Duration {
	return max(s.config.Timeout, DefaultNavigationTimeout)
}

// Close gives the page back.
func (s *Session) Close() { s.page.Close(!s.failed) }

// Do runs one step, and returns once the page has caught up with it.
func (s *Session) Do(ctx context.Context, step *flow.Step) result.Step { return s.do(ctx, step, false) }

// do leaves the catching up to the next step when that must look at once.
func (s *Session) do(ctx context.Context, step *flow.Step, nextLooksAtOnce bool) result.Step {
	started := time.Now()
	record := result.Step{Line: step.Place.Line, Action: step.Action, Status: result.Passed}
	env := &action.Env{
		Page: s.page, Vars: s.scope, BaseURL: s.config.BaseURL,
		Timeout: s.config.Timeout, NavigationTimeout: s.navigationTimeout(),
	}
	options, err := step.Options(s.scope.Expand)
	record.ID, record.Note = options.ID, options.Note
	if options.Timeout > 0 {
		env.Timeout, env.NavigationTimeout = options.Timeout, options.Timeout
	}
	if options.Skip {
		record.Status = result.Skipped
	}
	if err == nil {
		err = s.perform(ctx, step, options, env, nextLooksAtOnce)
	}
	s.saved = append(s.saved, env.Saved...)
	record.Duration, record.Element = result.Since(started), env.Element
	for _, note := range append(env.Notes, s.dialogs.takeNotes()...) {
		record.Notes = append(record.Notes, s.present(note))
	}
	if err != nil {
		s.failed = true
		record.Status, record.Error = result.Failed, s.explain(ctx, step.Place, err)
	}
	if s.config.OnStep != nil {
		s.config.OnStep(record)
	}
	return record
}

func (s *Session) perform(ctx context.Context, step *flow.Step, options flow.Options, env *action.Env, nextLooksAtOnce bool) (err error) {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	s.dialogs.interrupt(stop)
	defer func() { err = cmp.Or(s.dialogs.takeFailure(), err) }()

	acted := false
	if !options.Skip {
		params, err := s.actions.Decode(step, s.scope.Expand)
		if err != nil {
			return err
		}
		observer, observes := params.(action.Observer)
		if !observes || !observer.LooksAtOnce() {
			if err := s.catchUp(ctx, env); err != nil {
				return err
			}
		}
		// A dialog may come late, while the steps that follow are only watching.
		if acted = !observes; acted || options.Dialog != nil {
			s.dialogs.follow(options.Dialog)
		}
		s.behind = true
		if err := params.Run(ctx, env); err != nil {
			return err
		}
	}
	switch {
	case !nextLooksAtOnce:
		return s.catchUp(ctx, env)
	case acted:
		return env.Wait(ctx, driver.Arrived)
	default:
		return nil
	}
}

func (s *Session) catchUp(ctx context.Context, env *action.Env) error {
	if !s.behind {
		return nil
	}
	s.behind = false
	// A step's short timeout says how soon something must happen, not how busy the page may be afterwards.
	notes, err := s.page.Wait(ctx, driver.CaughtUp, max(env.Timeout, s.config.Timeout))
	env.Notes = append(env.Notes, notes...)
	return err
}

// Outputs returns what steps have saved, less secrets.
func (s *Session) Outputs() map[string]any {
	outputs := map[string]any{}
	for _, name := range s.saved {
		value := s.masker.Value(s.scope.Get(name))
		if text, _ := value.(string); text != secret.Mask && !s.scope.IsDeclaredSecret(name) {
			outputs[name] = value
		}
	}
	return outputs
}
