package main

import (
	"context"
	"errors"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"strings"

	"github.com/waymark/waymark/bench/harness"
)

// A measure prints its own table, and returns how its figures compare with their targets.
type measure struct {
	name string
	take func(*benchmark, context.Context) ([]harness.Target, error)
}

func (m measure) String() string { return m.name }

var allMeasures = []measure{
	{"flow", (*benchmark).measureFlows},
	{"features", (*benchmark).measureFeatures},
	{"cold", (*benchmark).measureColdStart},
	{"suite", (*benchmark).measureSuite},
	{"steps", (*benchmark).measureSteps},
	{"history", (*benchmark).measureHistory},
	{"capture", (*benchmark).measureCapture},
	{"space", (*benchmark).measureSpace},
	{"queries", (*benchmark).measureQueries},
	{"paths", (*benchmark).measurePaths},
	{"record", (*benchmark).measureRecording},
	{"sweep", (*benchmark).measureSweep},
	{"data", (*benchmark).measureData},
}

type benchmark struct {
	rounds     int
	flows      int
	dataRows   []int
	scenarios  []scenario
	waymark    waymarkTool
	playwright playwrightTool
	servers    *servers
}

func runBenchmark(ctx context.Context, opts options) (err error) {
	browser, err := findBrowser()
	if err != nil {
		return err
	}
	scratch, err := os.MkdirTemp("", "waymark-bench-")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(scratch)) }()

	b := &benchmark{
		rounds:     opts.rounds,
		flows:      opts.flows,
		dataRows:   opts.dataRows,
		scenarios:  opts.scenarios,
		waymark:    waymarkTool{binary: opts.waymark, browser: browser, outputDir: scratch},
		playwright: playwrightTool{browser: browser, outputDir: filepath.Join(scratch, "playwright")},
		servers:    &servers{sharedDir: os.Getenv("WAYMARK_SHARED")},
	}
	defer b.servers.stop()

	if err := printMachine(ctx, browser, opts.waymark); err != nil {
		return err
	}
	if _, apps := splitByKind(b.scenarios); len(apps) > 0 && b.servers.sharedDir == "" {
		fmt.Printf("Skipped because WAYMARK_SHARED is unset: %s.\n\n", strings.ReplaceAll(joinNames(apps), ",", ", "))
		b.scenarios, _ = splitByKind(b.scenarios)
	}
	var targets []harness.Target
	for _, m := range opts.measures {
		taken, err := m.take(b, ctx)
		if err != nil {
			return fmt.Errorf("%s: %w", m, err)
		}
		targets = append(targets, taken...)
	}
	harness.PrintTargets(targets)
	return nil
}

// run has one tool do a job, and fails unless every flow ran and passed.
func (b *benchmark) run(ctx context.Context, t tool, j job) (outcome, error) {
	baseURL, err := b.servers.baseURL(ctx, j.scenarios[0].app)
	if err != nil {
		return outcome{}, err
	}
	result, err := runTool(ctx, t, j, baseURL)
	// A click can overtake an app's own save, and Playwright does not wait for that. Waymark gets no second try.
	if err != nil && ctx.Err() == nil && t == b.playwright {
		log.Printf("%s, %s: trying again after: %v", t, j, err)
		result, err = runTool(ctx, t, j, baseURL)
	}
	if err != nil {
		return outcome{}, fmt.Errorf("%s, %s: %w", t, j, err)
	}
	log.Printf("%s, %s: %.2f s", t, j, result.wall.Seconds())
	return result, nil
}

// warmUp runs scenarios once untimed, so that no round pays for a cold server, file cache or TypeScript cache.
func (b *benchmark) warmUp(ctx context.Context, scenarios []scenario, tools ...tool) error {
	for _, t := range tools {
		if _, err := b.run(ctx, t, job{scenarios: scenarios, copies: 1, workers: 1}); err != nil {
			return err
		}
	}
	return nil
}

func (b *benchmark) interleave(ctx context.Context, rounds int, waymarkJob, playwrightJob job) (comparison, error) {
	outcomes, err := b.takeTurns(ctx, rounds, turn{b.waymark, waymarkJob}, turn{b.playwright, playwrightJob})
	return comparison{outcomes[0], outcomes[1]}, err
}

type turn struct {
	tool tool
	job  job
}

// takeTurns runs each once a round. They take turns to go first, so that drift in the machine or the server favours neither.
func (b *benchmark) takeTurns(ctx context.Context, rounds int, first, second turn) (outcomes [2][]outcome, err error) {
	for round := range rounds {
		for _, i := range []int{round % 2, 1 - round%2} {
			each := [2]turn{first, second}[i]
			result, err := b.run(ctx, each.tool, each.job)
			if err != nil {
				return outcomes, err
			}
			outcomes[i] = append(outcomes[i], result)
		}
	}
	return outcomes, nil
}

// A comparison holds each tool's outcome of every round.
type comparison struct {
	waymark, playwright []outcome
}

func (c comparison) samples(figure func(outcome) float64) (waymark, playwright sample) {
	return sampleOf(c.waymark, figure), sampleOf(c.playwright, figure)
}
