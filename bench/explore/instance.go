package main

import (
	"context"
	"net/http/httptest"

	"github.com/waymark/waymark/bench/explore/fixtures"
)

// instance is a running app with fresh data.
type instance struct {
	name, url string
	// signInPath and signInFlow are "" for an app that has no accounts.
	signInPath, signInFlow string
	// screens is how many it has, or 0 if nobody knows.
	screens int
	// screenOf is the rule by which both tools' states are counted. It gives "" for one that does not count.
	screenOf func(state) string
	changes  func(context.Context) ([]string, error)
	stop     func()
}

func start(ctx context.Context, opts options, name string) (*instance, error) {
	if name == gitea {
		return startGitea(ctx, opts.shared)
	}
	app := fixtures.New(name)
	app.SessionLimit.Store(0) // Crawljax has no way to regain a sign-in.
	server := httptest.NewServer(app)
	started := &instance{
		name: name, url: server.URL, signInFlow: app.SignIn, screens: len(app.Score(nil).Missed), stop: server.Close,
		changes: func(context.Context) ([]string, error) { return app.Changes(), nil },
		screenOf: func(s state) string {
			if screen := app.ScreenOf(s.text); screen.Kind == fixtures.Required {
				return screen.Name
			}
			return ""
		},
	}
	if app.SignIn != "" {
		started.signInPath = "/login"
	}
	return started, nil
}
