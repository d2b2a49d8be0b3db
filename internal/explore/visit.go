package explore

import (
	"cmp"
	"context"
	"errors"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/waymark/waymark/internal/atlas"
	"github.com/waymark/waymark/internal/diag"
	"github.com/waymark/waymark/internal/driver"
	"github.com/waymark/waymark/internal/engine"
	"github.com/waymark/waymark/internal/screen"
	"github.com/waymark/waymark/internal/secret"
)

// job is a task with all that a worker needs for it, so that the map can change meanwhile.
type job struct {
	task
	// origin is nil for the very first, which only opens the app.
	origin *origin
	done   chan struct{}
	outcome
}

type origin struct {
	url      string
	identity screen.Identity
	// ways lead there, the cheapest first. Each begins with a navigate.
	ways [][]atlas.Step
}

// outcome is what has come of a job.
type outcome struct {
	// failure ends the exploring, and reason is why only this task has led nowhere.
	failure error
	reason  string
	// way is the one that has worked, or one of the constants.
	way      int
	duration time.Duration
	events   driver.Events
	// asked is the address of the page that it has loaded, and status the answer.
	asked  string
	status int

	url      string
	identity screen.Identity
	toast    atlas.Step
	// tasks and skips are those of a new state or, in the same one, of what has come into view.
	tasks []task
	skips []atlas.Skip
	// captures is nil unless the state looked new.
	captures map[string]map[string][]byte
	portrait portrait
}

// visitor is a worker with its session.
type visitor struct {
	*explorer
	session *engine.Session
	// signIn counts the sign-ins at the time that the session was opened.
	signIn int
	// here is nil unless the page is in a state as a way would leave it.
	here *look
	// isSoiled is true once the app may have kept something on the client that a new flow would not have.
	isSoiled bool
}

func (v *visitor) leave() {
	if v.session != nil {
		v.session.Close()
	}
	v.session, v.here, v.isSoiled = nil, nil, false
}

var errSignedOut = errors.New("signed out")

// do tries a task again, and alone, after the sign-in was lost. One that loses it even so is to blame.
func (v *visitor) do(ctx context.Context, j *job) {
	v.signingIn.RLock()
	err := v.try(ctx, j)
	v.signingIn.RUnlock()
	if errors.Is(err, errSignedOut) {
		v.signingIn.Lock()
		v.regain()
		if err = v.try(ctx, j); errors.Is(err, errSignedOut) {
			v.regain()
			j.outcome, err = outcome{reason: "it leads to the sign-in page, or ends the sign-in"}, nil
		}
		v.signingIn.Unlock()
	}
	switch code := diag.From(cmp.Or(err, errSignedOut)).Code; {
	case err == nil:
	case j.origin == nil || ctx.Err() != nil || v.session == nil || code == diag.File:
		j.failure = err
	default:
		j.reason = firstLine(err)
		if v.here = nil; code == diag.Dialog {
			j.reason = "it asks to be confirmed"
		}
		if code == diag.Crashed || code == diag.Timeout {
			v.leave()
		}
	}
}

// regain is called with the sign-in's lock held.
func (v *visitor) regain() {
	if v.signIn == v.signIns {
		v.options.SignInAgain()
		v.signIns++
	}
	v.leave()
}

func (v *visitor) open(ctx context.Context) (err error) {
	if v.isSoiled || v.signIn != v.signIns {
		v.leave()
	}
	if v.session == nil {
		v.signIn = v.signIns
		v.session, err = v.options.Open(ctx)
	}
	return err
}

func (v *visitor) takeEvents() driver.Events {
	if witness, able := v.session.Page().(driver.Witness); able {
		return witness.TakeEvents(false)
	}
	return driver.Events{}
}

// returnTo leaves here nil if no way leads to the state any longer.
func (v *visitor) returnTo(ctx context.Context, j *job) error {
	isThere := func() bool { return v.here != nil && v.isSameState(v.here.identity, j.origin.identity) }
	if err := v.open(ctx); err != nil || isThere() && relative(v.here.URL) == j.origin.url {
		j.way = alreadyThere
		return err
	}
	for at, way := range j.origin.ways {
		v.isSoiled = v.isSoiled || at > 0
		if err := v.open(ctx); err != nil {
			return err
		}
		// An address that differs only after its # would not load the page anew.
		if strings.Contains(string(way[0]), "#") {
			way = slices.Concat([]atlas.Step{step("navigate", text("about:blank"))}, way)
		}
		err := run(ctx, v.session, way...)
		if v.here = nil; ctx.Err() == nil {
			v.here, _ = lookAtSettled(ctx, v.session) // It is then nil.
		}
		if err == nil && isThere() {
			j.way = at
			return nil
		}
		if v.options.SignInAgain != nil && v.here != nil && v.here.asksForPassword() {
			return errSignedOut
		}
	}
	v.here, j.way = nil, noWay
	return context.Cause(ctx)
}

const alreadyThere, noWay = -2, -1

func (v *visitor) try(ctx context.Context, j *job) error {
	j.outcome = outcome{way: alreadyThere}
	before := &look{Screen: &screen.Screen{Survey: &driver.Survey{}}}
	if j.origin == nil {
		if err := v.open(ctx); err != nil {
			return err
		}
	} else if err := v.returnTo(ctx, j); err != nil || v.here == nil {
		return err
	} else {
		before = v.here
	}
	v.here = nil
	v.takeEvents()
	cookies, began := v.cookieNames(ctx), time.Now()
	err := run(ctx, v.session, j.Steps...)
	j.duration = time.Since(began)
	if err == nil {
		err = v.observe(ctx, j, before)
	}
	j.events = secret.Copy(v.session.Masker(), v.takeEvents(), longestText)
	for _, each := range j.events.Network {
		if each.Kind == "document" && (j.asked == "" || j.status/100 == 3) {
			j.asked, j.status = each.URL, each.Status
		}
	}
	now := v.cookieNames(ctx)
	if v.options.SignInAgain != nil && slices.ContainsFunc(cookies, func(name string) bool { return !slices.Contains(now, name) }) && j.origin != nil && now != nil {
		return errSignedOut
	}
	return err
}

const longestText = 500

var signsIn = regexp.MustCompile(`(?i)sess|auth|token|sid|login|user|jwt`)

// cookieNames are those that look like a sign-in's. It is nil where they cannot be had.
func (v *visitor) cookieNames(ctx context.Context) []string {
	page, able := v.session.Page().(driver.Networker)
	if !able || v.options.SignInAgain == nil {
		return nil
	}
	cookies, err := page.Cookies(ctx, v.options.URL)
	if err != nil {
		return nil
	}
	names := []string{}
	for _, each := range cookies {
		if each.HTTPOnly && signsIn.MatchString(each.Name) {
			names = append(names, each.Name)
		}
	}
	return names
}

// observe looks at once, for what does not stay, and again when the page has settled.
func (v *visitor) observe(ctx context.Context, j *job, before *look) error {
	first, err := lookAt(ctx, v.session)
	if err != nil {
		return err
	}
	var immediate *capture
	if screen.PathOf(first.URL) == screen.PathOf(before.URL) || j.Href == "" {
		j.toast = first.toast(ctx, before.messages())
	}
	if !v.knows(first.identity) {
		if immediate, err = first.capture(ctx); err != nil {
			return err
		}
	}
	now, err := lookAtSettled(ctx, v.session)
	if err == nil && !v.knows(now.identity) {
		if err = park(ctx, v.session, j.Steps); err == nil {
			now, err = lookAtSettled(ctx, v.session)
		}
	}
	if err != nil {
		return err
	}
	hasMoved := screen.PathOf(now.URL) != screen.PathOf(cmp.Or(j.Href, before.URL))
	if v.options.SignInAgain != nil && j.origin != nil && hasMoved && now.asksForPassword() {
		return errSignedOut
	}
	masker := v.session.Masker()
	j.url, j.identity = masker.Text(relative(now.URL)), now.identity
	if witness, able := v.session.Page().(driver.Witness); able && len(witness.View().Tabs) > 1 || j.Href == "" && j.origin != nil && now.Storage != before.Storage {
		v.isSoiled = true
	}
	if !v.options.isOwn(now.URL) {
		j.reason = "it leaves the origin"
		return nil
	}
	plan := &planner{look: now, policy: v.options.Policy, wants: func(each task) bool { return v.wants(each, now.identity) }}
	if !v.knows(now.identity) {
		j.portrait = now.portray(ctx, before.identity)
		plan.plan(ctx, nil)
		if j.captures, err = captureBoth(ctx, immediate, now); err != nil {
			return err
		}
		v.here = now
	} else if j.origin != nil && v.isSameState(now.identity, before.identity) {
		if !v.planShown(ctx, j, plan, before) && now.URL == before.URL && j.toast == nil && len(j.Steps) == 1 && !j.IsMinor {
			v.here = now
		}
	}
	j.tasks, j.skips = secret.Copy(masker, plan.tasks, longestText), secret.Copy(masker, plan.skips, longestText)
	return nil
}

// planShown plans for the controls that a task has brought into view in the same state, and returns whether any have changed.
func (v *visitor) planShown(ctx context.Context, j *job, plan *planner, before *look) bool {
	const deepestMenu = 3
	keysOf := func(of *look) (keys []string) {
		for _, each := range of.Controls {
			keys = append(keys, each.Key)
		}
		return keys
	}
	old, all := keysOf(before), keysOf(plan.look)
	if j.Depth < deepestMenu && j.Href == "" {
		plan.plan(ctx, slices.Concat(old, j.Shown))
	}
	var within func(tasks []task)
	within = func(tasks []task) {
		for at := range tasks {
			each := &tasks[at]
			each.Steps, each.Instruction = slices.Concat(j.Steps, each.Steps), j.Instruction+", then "+strings.ToLower(each.Instruction[:1])+each.Instruction[1:]
			each.Depth, each.IsChrome = j.Depth+1, each.IsChrome || j.IsChrome
			each.Shown = slices.DeleteFunc(slices.Clone(all), func(key string) bool { return slices.Contains(old, key) })
			if each.Rows != nil {
				within(each.Rows.Rest)
			}
		}
	}
	within(plan.tasks)
	return !slices.Equal(old, all)
}

// captureBoth has the settled capture twice where the state was not there at once.
func captureBoth(ctx context.Context, immediate *capture, now *look) (map[string]map[string][]byte, error) {
	settled, err := now.capture(ctx)
	if err != nil {
		return nil, err
	}
	files, err := settled.files()
	both := map[string]map[string][]byte{atlas.Settled: files, atlas.Immediate: files}
	if err == nil && immediate != nil && !slices.Equal(immediate.png, settled.png) {
		both[atlas.Immediate], err = immediate.files()
	}
	return both, err
}
