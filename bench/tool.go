package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"
)

const (
	// jobTimeout grows by a second for each flow.
	jobTimeout = 10 * time.Minute
	// stopGrace is how long a process that was asked to stop has before it is killed.
	stopGrace = 5 * time.Second
	// defaultWorkers leaves the number of workers to the tool.
	defaultWorkers = 0
)

// A tool is a test runner, driven through its command line.
type tool interface {
	fmt.Stringer
	command(ctx context.Context, j job, baseURL string) *exec.Cmd
	// parseReport reads the tool's standard output. A flow that did not simply pass is an error.
	parseReport(report []byte) ([]flowRun, error)
}

// A job is what one process of a tool is asked to do.
type job struct {
	scenarios   []scenario // of one app
	copies      int        // of each scenario
	data        string     // for Waymark, a file with a row for each copy
	workers     int
	watchMemory bool
	flags       []string // more, of the tool's own
}

func (j job) with(flags ...string) job {
	j.flags = flags
	return j
}

func (j job) flowCount() int { return len(j.scenarios) * j.copies }

func (j job) String() string {
	workers := "default"
	if j.workers != defaultWorkers {
		workers = fmt.Sprint(j.workers)
	}
	return fmt.Sprintf("%s x%d, workers %s", joinNames(j.scenarios), j.copies, workers)
}

type outcome struct {
	wall       time.Duration
	flows      []flowRun // in the order that they started
	memory     memoryPeaks
	browserMiB sample // readings at even intervals, in a run with data
}

type flowRun struct {
	startedAt  time.Time
	durationMs float64
	steps      []stepRun // only Waymark reports them
}

type stepRun struct {
	Action     string  `json:"action"`
	DurationMs float64 `json:"durationMs"`
}

func (o outcome) wallMs() float64      { return milliseconds(o.wall) }
func (o outcome) firstFlowMs() float64 { return o.flows[0].durationMs }

// perFlowMs is the median time from one flow's start to the next one's. Unlike the durations that the tools report,
// it includes whatever they do between flows.
func (o outcome) perFlowMs() float64 {
	var gaps sample
	for i, flow := range o.flows[1:] {
		gaps = append(gaps, milliseconds(flow.startedAt.Sub(o.flows[i].startedAt)))
	}
	return gaps.median()
}

func runTool(ctx context.Context, t tool, j job, baseURL string) (outcome, error) {
	ctx, cancel := context.WithTimeout(ctx, jobTimeout+time.Duration(j.flowCount())*time.Second)
	defer cancel()
	var stdout, stderr bytes.Buffer
	cmd := t.command(ctx, j, baseURL)
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	// An interrupt lets the tool close its browser.
	cmd.Cancel = func() error { return cmd.Process.Signal(os.Interrupt) }
	cmd.WaitDelay = stopGrace

	start := time.Now()
	if err := cmd.Start(); err != nil {
		return outcome{}, err
	}
	stopWatching := func() memoryPeaks { return nil }
	if j.watchMemory {
		stopWatching = watchMemory(cmd.Process.Pid)
	}
	stopReading := func() sample { return nil }
	if j.data != "" {
		stopReading = watchBrowserMemory(cmd.Process.Pid)
	}
	exitErr := cmd.Wait()
	result := outcome{wall: time.Since(start), memory: stopWatching(), browserMiB: stopReading()}

	flows, reportErr := t.parseReport(stdout.Bytes())
	if err := errors.Join(ctx.Err(), exitErr, reportErr); err != nil {
		return outcome{}, fmt.Errorf("%w\n%s", err, bytes.TrimSpace(stderr.Bytes()))
	}
	if len(flows) != j.flowCount() {
		return outcome{}, fmt.Errorf("%d flows ran, not %d", len(flows), j.flowCount())
	}
	slices.SortFunc(flows, func(a, b flowRun) int { return a.startedAt.Compare(b.startedAt) })
	result.flows = flows
	return result, nil
}

// toolEnvironment leaves out CI, which changes both tools' defaults: Playwright would also collect facts from git.
func toolEnvironment(browser string, extra ...string) []string {
	inherited := slices.DeleteFunc(os.Environ(), func(entry string) bool { return strings.HasPrefix(entry, "CI=") })
	return slices.Concat(inherited, []string{"WAYMARK_BROWSER=" + browser}, extra)
}
