package main

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"time"

	"github.com/waymark/waymark/internal/atlas"
)

const (
	blockOtherHosts = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"
	signInFile      = "_sign-in.flow.yaml"
)

// project is a folder in which the binary runs.
type project struct{ binary, folder string }

func (p project) write(name string, data []byte) error {
	return os.WriteFile(filepath.Join(p.folder, name), data, 0o600)
}

func (p project) create(app *instance) error {
	return errors.Join(
		os.MkdirAll(p.folder, 0o750),
		p.write("waymark.yaml", fmt.Appendf(nil, "history: false\nbrowserArgs: [%q]\n", blockOtherHosts)),
		p.write(signInFile, []byte(app.signInFlow)),
	)
}

func (p project) run(ctx context.Context, args ...string) ([]byte, error) {
	var stderr bytes.Buffer
	command := exec.CommandContext(ctx, p.binary, args...)
	command.Dir, command.Stderr, command.WaitDelay = p.folder, &stderr, 5*time.Second
	command.Cancel = func() error { return command.Process.Signal(os.Interrupt) }
	output, err := command.Output()
	if err != nil {
		err = fmt.Errorf("waymark %s: %w\n%s", args[0], err, &stderr)
	}
	return output, errors.Join(err, p.write(args[0]+".log", append(stderr.Bytes(), output...)))
}

func (p project) explore(ctx context.Context, opts options, app *instance) ([]state, error) {
	if err := p.create(app); err != nil {
		return nil, err
	}
	args := []string{"explore", app.url + "/", "-o", "map", "--budget", opts.budget.String()}
	if app.signInFlow != "" {
		args = append(args, "--setup", signInFile)
	}
	if opts.workers > 0 {
		args = append(args, "--workers", strconv.Itoa(opts.workers))
	}
	began := time.Now()
	if _, err := p.run(ctx, args...); err != nil {
		return nil, err
	}
	found, err := atlas.Load(filepath.Join(p.folder, "map"))
	if err != nil {
		return nil, err
	}
	var states []state
	for _, s := range found.States {
		outline, err := os.ReadFile(filepath.Join(p.folder, "map", atlas.CaptureFile(s.ID, atlas.Settled, atlas.OutlineFile)))
		if err != nil {
			return nil, err
		}
		states = append(states, state{s.URL, string(outline), s.FoundAt.Sub(began)})
	}
	return states, nil
}

type flowResults struct {
	total, passed int
	failures      []string
}

// runFlows makes flows from the map, and runs them on a fresh instance.
func (p project) runFlows(ctx context.Context, opts options, name string) (flowResults, error) {
	if _, err := p.run(ctx, "map", "flows", "map", "-o", "flows"); err != nil {
		return flowResults{}, err
	}
	app, err := start(ctx, opts, name)
	if err != nil {
		return flowResults{}, err
	}
	defer app.stop()
	output, err := p.run(ctx, "run", "flows", "--base-url", app.url, "--json")
	var run struct {
		Flows []struct {
			File, Status string
			Steps        []struct {
				Line  int
				Error *struct{ Message string }
			}
		}
	}
	if unread := json.Unmarshal(output, &run); unread != nil || len(run.Flows) == 0 {
		return flowResults{}, errors.Join(errors.New("no flow ran"), err, unread)
	}
	results := flowResults{total: len(run.Flows)}
	for _, flow := range run.Flows {
		if flow.Status == "passed" {
			results.passed++
			continue
		}
		failure := flow.File + ": " + flow.Status
		for _, step := range flow.Steps {
			if step.Error != nil {
				failure = fmt.Sprintf("%s:%d: %s", flow.File, step.Line, step.Error.Message)
			}
		}
		results.failures = append(results.failures, failure)
	}
	return results, nil
}
