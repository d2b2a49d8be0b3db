// Package apps starts the real web apps that the benchmarks run on.
package apps

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"os/exec"
	"path/filepath"
	"syscall"
	"time"
)

const (
	// startTimeout allows for an app being installed first.
	startTimeout = 10 * time.Minute
	// stopGrace is how long a server that was asked to stop has before it is killed.
	stopGrace = 5 * time.Second
)

// Server is a running app.
type Server struct {
	BaseURL string
	// Stop returns when the server has exited.
	Stop func()
}

// Start serves an app on a free port, with the apps script in sharedDir, and returns once it answers.
func Start(ctx context.Context, sharedDir, app string) (*Server, error) {
	port, err := freePort(ctx)
	if err != nil {
		return nil, err
	}
	alive, cancel := context.WithCancel(ctx)
	var output bytes.Buffer
	// The script replaces itself with the server, so a signal to it reaches the server.
	cmd := exec.CommandContext(alive, filepath.Join(sharedDir, "apps"), "start", app, port)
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
	started := &Server{"http://127.0.0.1:" + port, func() {
		cancel()
		<-exited
	}}
	if !awaitAnswer(alive, started.BaseURL) {
		started.Stop()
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
	ctx, cancel := context.WithTimeout(ctx, startTimeout)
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
