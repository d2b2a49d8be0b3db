package main

import (
	"context"
	"fmt"
	"net/http/httptest"

	"github.com/waymark/waymark/bench/apps"
)

// servers keeps one server running at a time, so that an idle app takes nothing from another's measurement.
type servers struct {
	sharedDir string // holds the apps script
	running   *server
}

type server struct {
	app     string
	baseURL string
	stop    func()
}

// baseURL starts the app's server, unless it is the one that is running.
func (s *servers) baseURL(ctx context.Context, app string) (string, error) {
	if s.running != nil && s.running.app == app {
		return s.running.baseURL, nil
	}
	s.stop()
	if app == lightPages {
		site := httptest.NewServer(lightSite())
		s.running = &server{app, site.URL, site.Close}
		return site.URL, nil
	}
	started, err := apps.Start(ctx, s.sharedDir, app)
	if err != nil {
		return "", fmt.Errorf("starting %s: %w", app, err)
	}
	s.running = &server{app, started.BaseURL, started.Stop}
	return started.BaseURL, nil
}

func (s *servers) stop() {
	if s.running != nil {
		s.running.stop()
		s.running = nil
	}
}
