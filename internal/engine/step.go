package engine

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/waymark/waymark/internal/action"
	"github.com/waymark/waymark/internal/diag"
	"github.com/waymark/waymark/internal/driver"
	"github.com/waymark/waymark/internal/flow"
	"github.com/waymark/waymark/internal/result"
)

// recorded is a failure that a step's record already has, on its way out through the steps around that one.
type recorded struct{ failure *diag.Error }

func (r recorded) Error() string { return r.failure.Error() }
func (r recorded) Unwrap() error { return r.failure }

func isFailure(err error) bool {
	_, jumps := errors.AsType[action.Jump](err)
	return err != nil && !jumps && !errors.Is(err, action.ErrBreak)
}

// running is one step while it runs. It implements action.Runner.
type running struct {
	*Session
	step    *flow.Step
	options flow.Options
	env     action.Env
	user    *user
	// inside is the setting of the steps inside this one.
	inside setting
	// nextLooksAtOnce leaves the catching up to the next step.
	nextLooksAtOnce bool
	attempts        int
	skipped         bool
	runsOthers      bool
	acted           bool

	began    time.Time
	record   result.Step
	expanded []expansion
	healers  []*healer
	// told is true once the recorder has had the record, and so must hear of whatever is added to it.
	told bool
}

// runStep records the step, and returns what its block is to do: go on for nil, and otherwise stop, jump or break.
func (s *Session) runStep(ctx context.Context, step *flow.Step, nextLooksAtOnce bool) error {
	r := &running{Session: s, step: step, nextLooksAtOnce: nextLooksAtOnce, record: s.newRecord(step, result.Passed)}
	moment := Moment{Session: s, Step: step, Number: r.record.Number, Depth: s.here.depth}
	var err error
	if before := s.config.Hooks.Before; before != nil && !s.offRecord {
		err = before(ctx, moment)
	}
	r.began = time.Now()
	stopWatching := r.tellIfLong()
	if err == nil {
		err = r.prepare(ctx)
	}
	if err == nil {
		err = r.attemptUntilDone(ctx)
	}
	stopWatching()
	r.conclude(ctx, err)
	if after := s.config.Hooks.After; after != nil && !s.offRecord {
		if refusal := after(ctx, moment, s.masked(r.record)); refusal != nil && r.record.Error == nil {
			err = refusal
			r.conclude(ctx, err)
		}
	}
	record := r.record
	s.enter(record)
	if r.user != nil && !r.user.behind {
		s.lookAtGoals(ctx)
	}
	if record.Error == nil {
		return err
	}
	_, soft := err.(action.Soft) //nolint:errorlint // Only this step's own failure can be soft.
	switch onError := r.options.OnError; {
	case record.Error.Code == diag.Interrupted:
	case onError == "continue", onError == "" && (soft || s.here.cleaningUp):
		return nil
	case onError != "" && onError != "stop":
		return action.Jump{ID: onError}
	}
	return recorded{record.Error}
}

func (r *running) prepare(ctx context.Context) (err error) {
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	if r.options, err = r.step.Options(r.scope.Expand); err != nil {
		return err
	}
	r.inside = r.here
	r.inside.depth, r.inside.cleaningUp = r.here.depth+1, false
	r.inside.user, r.inside.dialog = cmp.Or(r.options.Session, r.here.user), cmp.Or(r.options.Dialog, r.here.dialog)
	if r.user, err = r.Session.user(ctx, r.inside.user); err != nil {
		return err
	}
	r.env = action.Env{
		Runner: r, Expand: r.expand, Page: r.user.page, Vars: r.scope, Step: r.step, BaseURL: r.config.BaseURL, OwnTimeout: r.options.Timeout,
		Timeout:           cmp.Or(r.options.Timeout, r.here.timeout),
		NavigationTimeout: cmp.Or(r.options.Timeout, max(r.here.timeout, DefaultNavigationTimeout)),
	}
	return nil
}

func (r *running) attemptUntilDone(ctx context.Context) error {
	if r.options.Retry.Times > 0 || r.options.Optional {
		r.tentative++
		defer func() { r.tentative-- }()
	}
	for {
		before := r.mark()
		r.attempts++
		err := r.attempt(ctx)
		switch {
		case !isFailure(err) || ctx.Err() != nil:
			return err
		case r.options.Optional && r.isOwnMiss(before, err):
			r.forgive(before, diag.From(err))
			r.skipped = true
			return nil
		case r.attempts > r.options.Retry.Times || diag.Is(err, diag.Crashed):
			return err
		}
		r.takeBack(before)
		if err := action.Sleep(ctx, r.options.Retry.Pause(r.attempts)); err != nil {
			return err
		}
	}
}

// isOwnMiss is true when the step's element is not there or, for steps that run others, when that of the very first one
// is not. A miss after something has been done would leave that half done.
func (r *running) isOwnMiss(since mark, err error) bool {
	inner, isInner := errors.AsType[recorded](err)
	if !isInner || !diag.Is(err, diag.NotFound) {
		return diag.Is(err, diag.NotFound)
	}
	at := slices.IndexFunc(r.records[since.records:], func(record result.Step) bool { return record.Status != result.Skipped })
	first := r.records[since.records+at]
	return r.runsOthers && first.Error == inner.failure && len(first.Iteration) == len(r.here.iteration)
}

func (r *running) attempt(ctx context.Context) (err error) {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	defer r.user.dialogs.interrupt(stop)()
	defer func() {
		if failure := r.user.dialogs.takeFailure(); failure != nil {
			err = failure
		}
		if isFailure(err) {
			// The page may be frozen, and a step that does not need it, as in finally, must not wait for it.
			r.user.behind = false
		}
	}()
	if r.skipped = r.options.Skip; !r.skipped {
		if r.acted, err = r.perform(ctx); err != nil {
			return err
		}
	}
	switch {
	case !r.nextLooksAtOnce:
		return r.catchUp(ctx)
	case r.acted:
		return r.env.Wait(ctx, driver.Arrived)
	default:
		return nil
	}
}

// perform returns whether the step did something to the page.
func (r *running) perform(ctx context.Context) (acted bool, err error) {
	params, err := r.Reread()
	if err != nil {
		return false, err
	}
	observer, observes := params.(action.Observer)
	_, aside := params.(action.Aside)
	r.runsOthers = aside
	if _, waitsByItself := params.(interface{ WaitsByItself() }); !waitsByItself {
		r.inside.timeout = r.env.Timeout
	}
	if r.user.behind && (!observes || !observer.LooksAtOnce()) {
		if err := r.catchUp(ctx); err != nil {
			return false, err
		}
		r.lookAtGoals(ctx)
	}
	acts := !observes && !aside
	if _, refocuses := params.(action.Refocus); acts && !refocuses && (r.config.CaptureAll || r.config.Follower != nil) {
		if err := r.captureSettled(ctx); err != nil {
			return false, err
		}
		if err := r.showPage(ctx, r.user); err != nil {
			return false, err
		}
		// That time belongs to the steps before.
		if r.attempts == 1 {
			r.began = time.Now()
		}
	}
	if !r.user.clearing {
		r.user.cleared = 0
	}
	if acts {
		if _, err := r.clearObstacle(ctx, r.user); err != nil {
			return false, err
		}
	}
	if r.options.Optional {
		if r.skipped, err = action.IsMissing(ctx, &r.env, params); r.skipped || err != nil {
			return false, err
		}
	}
	// A dialog may come late, while the steps that follow are only watching.
	if acts || r.options.Dialog != nil {
		r.user.dialogs.follow(r.inside.dialog)
	}
	if acts {
		r.user.dialogs.beginAction()
	}
	if acts && r.step != r.here.flow.Opening() {
		r.stepsTaken++
	}
	r.user.behind = r.user.behind || !aside
	// A fingerprint is the same each time only on a settled page.
	if acts && len(r.healers) > 0 && r.config.Healing.Learn {
		if err := r.env.Wait(ctx, driver.Settled); err != nil {
			return false, err
		}
	}
	r.begin(aside)
	return acts, params.Run(ctx, &r.env)
}

func (r *running) catchUp(ctx context.Context) error {
	if !r.user.behind {
		return nil
	}
	r.user.behind = false
	// A step's short timeout says how soon something must happen, not how busy the page may be afterwards.
	notes, err := r.user.page.Wait(ctx, driver.CaughtUp, max(r.env.Timeout, r.config.Timeout))
	r.env.Notes = append(r.env.Notes, notes...)
	return err
}

func (r *running) conclude(ctx context.Context, err error) {
	record := &r.record
	record.Note, record.Session = r.options.Note, r.inside.user
	record.Duration, record.Element = result.Since(r.began), r.env.Element
	if r.skipped {
		record.Status = result.Skipped
	}
	if r.attempts > 1 {
		record.Attempts = r.attempts
	}
	if r.user != nil {
		r.env.Notes = append(r.env.Notes, r.user.dialogs.takeNotes()...)
	}
	record.Notes, record.Files = r.presentAll(r.env.Notes), r.presentAll(r.env.Files)
	if isFailure(err) {
		record.Status, record.Error = result.Failed, r.explain(ctx, err)
	}
	r.showElement()
	r.concludeHeals()
	r.describe()
	r.tell(*record)
	if r.told = true; record.Error == nil {
		r.glimpse(ctx)
	}
}
