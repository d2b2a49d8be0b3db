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
	"time"

	"github.com/waymark/waymark/internal/fixture"
	"github.com/waymark/waymark/internal/result"
)

type object = map[string]any

// A flow is written with one step to a line, so that a line names a step in the result.
type flow struct {
	name, url string
	steps     []object
	// ran is the latest run.
	ran result.Flow
}

const linesBeforeSteps = 3

// add returns the step's line.
func (f *flow) add(step object) int {
	f.steps = append(f.steps, step)
	return linesBeforeSteps + len(f.steps)
}

func (f *flow) file() string { return f.name + ".flow.yaml" }

func (f *flow) text() ([]byte, error) {
	text := bytes.NewBufferString(fmt.Sprintf("name: %q\nurl: %q\nsteps:\n", f.name, f.url))
	encoder := json.NewEncoder(text)
	encoder.SetEscapeHTML(false)
	for _, step := range f.steps {
		text.WriteString("  - ")
		if err := encoder.Encode(step); err != nil {
			return nil, err
		}
	}
	return text.Bytes(), nil
}

// step returns what became of a line. One that was never reached is an error, lest it be counted as a refusal.
func (f *flow) step(line int) (result.Step, error) {
	for _, step := range f.ran.Steps {
		if step.Line == line && step.Status != result.Skipped {
			return step, nil
		}
	}
	return result.Step{}, fmt.Errorf("%s:%d was not reached: %w", f.file(), line, f.failure())
}

// failure is the last error of the latest run.
func (f *flow) failure() error {
	last := f.ran.Error
	for _, step := range f.ran.Steps {
		if step.Error != nil {
			last = step.Error
		}
	}
	if last == nil {
		return fmt.Errorf("the flow's status is %q", f.ran.Status)
	}
	return last
}

// A project is a folder of flows that the binary runs in.
type project struct {
	binary, folder string
}

func (p project) within(name string) project {
	return project{p.binary, filepath.Join(p.folder, name)}
}

func (p project) lockOf(name string) string { return filepath.Join(p.folder, name+".flow.lock") }

func (p project) copyLock(from, to string) error {
	lock, err := os.ReadFile(p.lockOf(from))
	if err != nil {
		return err
	}
	return os.WriteFile(p.lockOf(to), lock, 0o600)
}

func (p project) write(flows []*flow) error {
	if err := os.MkdirAll(p.folder, 0o700); err != nil {
		return err
	}
	for _, f := range flows {
		text, err := f.text()
		if err != nil {
			return err
		}
		if err := os.WriteFile(filepath.Join(p.folder, f.file()), text, 0o600); err != nil {
			return err
		}
	}
	settings := fmt.Sprintf("use: {viewport: {width: 1280, height: 720}}\nbrowserArgs: [%q]\n", fixture.BlockOtherHosts)
	return os.WriteFile(filepath.Join(p.folder, "waymark.yaml"), []byte(settings), 0o600)
}

// run writes the flows, runs them, and gives each its result. A flow that fails is no error.
func (p project) run(ctx context.Context, baseURL string, flows []*flow, flags ...string) error {
	if len(flows) == 0 {
		return nil
	}
	if err := p.write(flows); err != nil {
		return err
	}
	args := append([]string{"run", "--json", "--no-history", "--allow-heals", "--base-url", baseURL}, flags...)
	byName := map[string]*flow{}
	for _, f := range flows {
		args = append(args, f.file())
		byName[f.name], f.ran = f, result.Flow{}
	}
	var progress bytes.Buffer
	cmd := exec.CommandContext(ctx, p.binary, args...)
	cmd.Dir, cmd.Stderr = p.folder, &progress
	cmd.Cancel = func() error { return cmd.Process.Signal(os.Interrupt) }
	cmd.WaitDelay = 5 * time.Second
	output, err := cmd.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); err != nil && (!ok || exit.ExitCode() != 1) {
		return fmt.Errorf("waymark run: %w\n%s%s", err, progress.Bytes(), output)
	}
	var report struct{ Flows []result.Flow }
	if err := json.Unmarshal(output, &report); err != nil {
		return fmt.Errorf("reading the result: %w", err)
	}
	for _, ran := range report.Flows {
		if f := byName[ran.Name]; f != nil {
			f.ran = ran
		}
	}
	return os.WriteFile(filepath.Join(p.folder, flows[0].name+".json"), output, 0o600)
}
