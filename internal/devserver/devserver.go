// Package devserver starts the application under test, waits until it answers, and ends it with all that it started.
package devserver

import (
	"cmp"
	"context"
	"crypto/tls"
	"net"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"time"

	"github.com/waymark/waymark/internal/diag"
)

const (
	defaultTimeout = 60 * time.Second
	pollInterval   = 25 * time.Millisecond
)

// Options say what to start, and where it will answer.
type Options struct {
	Command, Dir, URL string
	Timeout           time.Duration // 0 means 60 s.
}

var client = &http.Client{
	Transport: &http.Transport{
		DialContext:       (&net.Dialer{Timeout: 3 * time.Second}).DialContext,
		TLSClientConfig:   &tls.Config{InsecureSkipVerify: true}, // Only the status is read.
		DisableKeepAlives: true,
	},
	// A redirect is an answer, and may lead to another site.
	CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
}

// Start runs the command, unless the URL answers already. ctx bounds only the start: the server lives until stop,
// which is never nil and may be called more than once.
func Start(ctx context.Context, options Options) (stop func(), err error) {
	nothing := func() {}
	if address, err := url.Parse(options.URL); err != nil || address.Host == "" || address.Scheme != "http" && address.Scheme != "https" {
		return nothing, diag.New(diag.Invalid, "the server's URL %q is not an HTTP address", options.URL).
			WithHint("write it in full, such as http://localhost:3000")
	}
	options.Timeout = cmp.Or(options.Timeout, defaultTimeout)
	waiting, cancel := context.WithTimeout(ctx, options.Timeout)
	defer cancel()
	_, err = probe(waiting, options.URL)
	switch {
	case ctx.Err() != nil:
		return nothing, interrupted()
	case err == nil:
		return nothing, nil
	case waiting.Err() != nil:
		return nothing, diag.New(diag.Environment, "%s neither answered nor refused in %v", options.URL, options.Timeout).
			WithHint("end the program that holds its port")
	case strings.TrimSpace(options.Command) == "":
		return nothing, diag.New(diag.Invalid, "%s does not answer, and the server has no command", options.URL).
			WithHint("give the command that starts it")
	}
	running, err := launch(options.Command, options.Dir, cancel)
	if err != nil {
		return nothing, diag.New(diag.Environment, "cannot run the server's command: %v", err).WithHint("check the command and its folder")
	}
	lastAnswer, ready := await(waiting, options.URL)
	if ready {
		running.tree.survey()
		return sync.OnceFunc(running.stop), nil
	}
	failure := explain(options, running, lastAnswer)
	running.stop()
	if ctx.Err() != nil {
		return nothing, interrupted()
	}
	failure.Found = running.output.String()
	return nothing, failure
}

func await(ctx context.Context, address string) (lastAnswer int, ready bool) {
	for {
		if status, err := probe(ctx, address); err == nil {
			if lastAnswer = status; status < http.StatusInternalServerError {
				return status, true
			}
		}
		select {
		case <-ctx.Done():
			return lastAnswer, false
		case <-time.After(pollInterval):
		}
	}
}

func probe(ctx context.Context, address string) (status int, err error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return 0, err
	}
	request.Header.Set("Accept", "text/html,*/*")
	response, err := client.Do(request)
	if err != nil {
		return 0, err
	}
	response.Body.Close()
	return response.StatusCode, nil
}

func explain(options Options, running *server, lastAnswer int) *diag.Error {
	ended, err := running.outcome()
	switch {
	case err != nil:
		return diag.New(diag.Environment, "the server's command failed (%v) before %s answered", err, options.URL).
			WithHint("try it in a terminal: %s", options.Command)
	case lastAnswer != 0:
		return diag.New(diag.Environment, "%s still answered with status %d after %v", options.URL, lastAnswer, options.Timeout).
			WithHint("look at the server's output, or wait for another of its URLs")
	case ended:
		return diag.New(diag.Environment, "the server's command ended, and %s did not answer in %v", options.URL, options.Timeout).
			WithHint("check that it starts a server on that port: %s", options.Command)
	default:
		return diag.New(diag.Environment, "%s did not answer in %v", options.URL, options.Timeout).
			WithHint("check that the server listens on that port, or give it a longer timeout")
	}
}

func interrupted() error {
	return diag.New(diag.Interrupted, "interrupted while waiting for the server")
}
