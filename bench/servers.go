package main

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"os/exec"
	"path/filepath"
	"syscall"
	"time"
)

// appStartTimeout allows for an app being installed first.
const appStartTimeout = 10 * time.Minute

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
	started, err := startApp(ctx, filepath.Join(s.sharedDir, "apps"), app)
	if err != nil {
		return "", fmt.Errorf("starting %s: %w", app, err)
	}
	s.running = started
	return started.baseURL, nil
}

func (s *servers) stop() {
	if s.running != nil {
		s.running.stop()
		s.running = nil
	}
}

func startApp(ctx context.Context, script, app string) (*server, error) {
	port, err := freePort(ctx)
	if err != nil {
		return nil, err
	}
	alive, cancel := context.WithCancel(ctx)
	var output bytes.Buffer
	// The script replaces itself with the server, so a signal to it reaches the server.
	cmd := exec.CommandContext(alive, script, "start", app, port)
	cmd.Stdout, cmd.Stderr = &output, &output
	cmd.Cancel = func() error { return cmd.Process.Signal(syscall.SIGTERM) }
	cmd.WaitDelay = stopGrace

	var exitErr error
	exited := make(chan struct{})
	go func() {
		exitErr = cmd.Run()
		cancel()
		close(exited)
	}()
	started := &server{app, "http://127.0.0.1:" + port, func() {
		cancel()
		<-exited
	}}
	if !awaitAnswer(alive, started.baseURL) {
		started.stop()
		return nil, fmt.Errorf("it never answered: %w\n%s", cmp.Or(exitErr, alive.Err()), output.Bytes())
	}
	return started, nil
}

func freePort(ctx context.Context) (string, error) {
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", "127.0.0.1:0")
	if err != nil {
		return "", err
	}
	_, port, err := net.SplitHostPort(listener.Addr().String())
	return port, errors.Join(err, listener.Close())
}

func awaitAnswer(ctx context.Context, url string) bool {
	ctx, cancel := context.WithTimeout(ctx, appStartTimeout)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
	if err != nil {
		return false
	}
	request.Close = true
	for ctx.Err() == nil {
		if response, err := http.DefaultClient.Do(request); err == nil {
			return response.Body.Close() == nil
		}
		time.Sleep(100 * time.Millisecond)
	}
	return false
}
