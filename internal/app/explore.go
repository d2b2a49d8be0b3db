package app

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"sync/atomic"
	"time"

	"github.com/waymark/waymark/internal/action"
	"github.com/waymark/waymark/internal/atlas"
	"github.com/waymark/waymark/internal/chromium"
	"github.com/waymark/waymark/internal/diag"
	"github.com/waymark/waymark/internal/engine"
	"github.com/waymark/waymark/internal/explore"
	"github.com/waymark/waymark/internal/flow"
	"github.com/waymark/waymark/internal/suite"
	"github.com/waymark/waymark/internal/yamlfile"
)

// ExploreOptions say what to explore, and where its map goes.
type ExploreOptions struct {
	// Options has the base URL, the workers and how to ask for a variable.
	Options
	explore.Policy
	Vars       map[string]string
	Dir, Setup string
	// Budget is 0 for no limit.
	Budget     time.Duration
	OnProgress func(explore.Progress, *atlas.State)
}

// exploreTimeout is for a step on a control that has just been seen.
const exploreTimeout = 2 * time.Second

// Explore writes the map also when it is interrupted, and then returns it with the error.
func Explore(ctx context.Context, options ExploreOptions) (*atlas.Map, error) {
	earlier, err := atlas.Load(options.Dir)
	if others, _ := os.ReadDir(options.Dir); errors.Is(err, fs.ErrNotExist) && len(others) > 0 && (len(others) > 1 || others[0].Name() != "states") {
		return nil, diag.New(diag.Usage, "%s has files, and no map", options.Dir).WithHint("name an empty folder or a new one")
	} else if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	outing, err := options.setOut(ctx)
	if err != nil {
		return nil, err
	}
	defer outing.close()
	outing.Dir, outing.Earlier, outing.OnProgress = options.Dir, earlier, options.OnProgress
	if options.Setup != "" {
		outing.Setup = engine.Relative(options.Dir, options.Setup)
	}
	bounded, cancel := context.WithCancel(ctx)
	defer cancel()
	if options.Budget > 0 {
		defer time.AfterFunc(options.Budget, cancel).Stop()
	}
	drawn, err := explore.Run(bounded, outing.Options)
	if ctx.Err() != nil {
		err = diag.New(diag.Interrupted, "exploring was interrupted").WithHint("the same command goes on from here")
	} else if drawn == nil && bounded.Err() != nil {
		err = diag.New(diag.Usage, "the budget was over before the first page had come")
	}
	if drawn == nil {
		return nil, err
	}
	return drawn, cmp.Or(PublishMap(options.Dir, drawn), err)
}

// VerifyMap checks the build at BaseURL, or else the one that was explored. It signs in as exploring did, unless Setup is set.
func VerifyMap(ctx context.Context, options ExploreOptions) ([]atlas.Verdict, error) {
	drawn, err := atlas.Load(options.Dir)
	if err != nil {
		return nil, err
	}
	if drawn.Write && !options.Write {
		return nil, diag.New(diag.Usage, "this map was made with --write, and its paths may change data").WithHint("add --write to let them")
	}
	if options.Setup == "" && drawn.Setup != "" {
		options.Setup = filepath.Join(options.Dir, drawn.Setup)
	}
	options.URL, options.BaseURL = drawn.Start(), cmp.Or(options.BaseURL, flow.BaseURL(drawn.Origin()))
	outing, err := options.setOut(ctx)
	if err != nil {
		return nil, err
	}
	defer outing.close()
	outing.Dir, outing.Earlier = options.Dir, drawn
	return explore.Verify(ctx, outing.Options)
}

// outing is a guarded browser, with a way to open sessions in it.
type outing struct {
	explore.Options
	close func()
}

// setOut signs in with a browser of its own, as the guard lets nothing through for anyone.
func (o ExploreOptions) setOut(ctx context.Context) (*outing, error) {
	flows, err := standIn(filepath.Join(o.Dir, "map.flow.yaml"), o.Setup, o.Vars)
	if err != nil {
		return nil, err
	}
	settings := flows.flows[0].project.settings
	if o.URL, err = startingAddress(o.URL, cmp.Or(o.BaseURL, settings.BaseURL, cmp.Or(settings.Server, &flow.Server{}).URL)); err != nil {
		return nil, err
	}
	start, err := url.Parse(o.URL)
	if err != nil || start.Host == "" || start.User != nil {
		return nil, diag.New(diag.Usage, "only an http or https address with no password can be explored").WithHint("for HTTP authentication, set use.httpAuth in %s", flow.SettingsFile)
	}
	o.BaseURL, o.NoHistory = flow.BaseURL(start.Scheme+"://"+start.Host), true
	run, err := flows.Start(ctx, o.Options)
	if err != nil {
		return nil, err
	}
	guarded := chromium.New(chromium.Options{Headed: o.Headed, Args: settings.BrowserArgs, Guard: o.Guard()})
	config, plan := run.config(run.entries[0], "exploring"), flows.flows[0].plan
	config.Driver, config.SetupDriver = guarded, run.browser
	var setups atomic.Pointer[engine.Setups]
	setups.Store(config.Setups)
	own := &outing{close: func() { guarded.Close(); _ = run.Close() }} // It has nothing to write.
	own.Policy, own.Workers = o.Policy, cmp.Or(o.Workers, suite.DefaultWorkers())
	own.Open = func(ctx context.Context) (*engine.Session, error) {
		each := config
		each.Setups = setups.Load()
		session, err := plan.Open(ctx, each)
		if err == nil {
			session.SetTimeout(cmp.Or(o.Timeout, exploreTimeout))
		}
		return session, err
	}
	if o.Setup != "" {
		own.SignInAgain = func() { setups.Store(&engine.Setups{Inputs: config.Setups.Inputs}) }
	}
	return own, nil
}

// standIn is a flow that does nothing, at a path, so that the project's settings hold in the usual way. setup may be "".
func standIn(path, setup string, given map[string]string) (*Suite, error) {
	document := map[string]any{"steps": []any{map[string]any{"navigate": "about:blank"}}}
	if setup != "" {
		if _, err := yamlfile.ReadText(setup); err != nil {
			return nil, err
		}
		document["setup"] = absolute(setup)
	}
	read := func(name string) (string, error) {
		if name == path {
			return yamlfile.NodeOf(document).Document(), nil
		}
		return yamlfile.ReadText(name)
	}
	known := projects{given: given, actions: action.Builtin(), read: read, byRoot: map[string]*project{}}
	owner, err := known.of(path)
	if err != nil {
		return nil, err
	}
	owner.compiler.ReadLock = func(name string) (string, error) {
		if name == engine.LockPath(path) {
			return "", fs.ErrNotExist
		}
		return readLock(name)
	}
	plan, err := owner.compiler.Compile(path, owner.inputs)
	return &Suite{flows: []loadedFlow{{plan, owner}}}, err
}
