package main

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/waymark/waymark/bench/harness"
)

const (
	suiteCopies = 8
	// appSweepCopies gives every worker a flow at the highest count of the sweep.
	appSweepCopies = 12
)

var (
	playwrightWorkerCounts = []int{1, 2, 3, 4, 6, 8}
	sweepWorkerCounts      = []int{1, 2, 3, 4, 6, 8, 12}
)

func suiteJob(workers int) job {
	return job{scenarios: lightScenarios, copies: suiteCopies, workers: workers, watchMemory: true}
}

func (b *benchmark) measureSuite(ctx context.Context) ([]harness.Target, error) {
	if err := b.warmUp(ctx, lightScenarios, b.waymark, b.playwright); err != nil {
		return nil, err
	}
	best, err := b.findBestPlaywrightWorkers(ctx)
	if err != nil {
		return nil, err
	}
	c, err := b.interleave(ctx, b.rounds, suiteJob(defaultWorkers), suiteJob(best))
	if err != nil {
		return nil, err
	}
	waymark, playwright := c.samples(outcome.wallMs)
	waymarkLargest, playwrightLargest := c.samples(outcome.largestProcessMiB)
	waymarkSum, playwrightSum := c.samples(outcome.allProcessesMiB)
	if slices.Contains(slices.Concat(waymarkLargest, playwrightLargest), 0) {
		return nil, errors.New("could not read the tools' memory from /proc")
	}
	title := fmt.Sprintf("%d light flows", suiteJob(best).flowCount())
	harness.PrintTable(title, fmt.Sprintf("Memory is the peak resident size, without the browser; rounds: %d.", b.rounds),
		[]string{"Tool", "Workers", "Milliseconds", "Largest process, MiB", "Sum of processes, MiB"},
		[][]string{
			{"Waymark", "default", waymark.String(), waymarkLargest.String(), waymarkSum.String()},
			{"Playwright", fmt.Sprint(best), playwright.String(), playwrightLargest.String(), playwrightSum.String()},
		})
	memoryPercent := 100 * waymarkSum.median() / playwrightLargest.median()
	return []harness.Target{
		speedupTarget(title+", against Playwright's best worker count", speedup(waymark, playwright), 2.5),
		limitTarget("Peak memory, against Playwright's largest process", memoryPercent, 50, "%"),
	}, nil
}

func (b *benchmark) findBestPlaywrightWorkers(ctx context.Context) (int, error) {
	var times sample
	var rows [][]string
	for _, workers := range playwrightWorkerCounts {
		result, err := b.run(ctx, b.playwright, suiteJob(workers))
		if err != nil {
			return 0, err
		}
		times = append(times, result.wallMs())
		rows = append(rows, []string{fmt.Sprint(workers), fmt.Sprintf("%.0f", result.wallMs())})
	}
	harness.PrintTable("Playwright's worker counts", "One run of the light flows at each count, to find its best.",
		[]string{"Workers", "Milliseconds"}, rows)
	return playwrightWorkerCounts[slices.Index(times, slices.Min(times))], nil
}

// measureSweep has no target: it is what Waymark's default worker count is chosen from.
func (b *benchmark) measureSweep(ctx context.Context) ([]harness.Target, error) {
	// A run has one base URL, so each app gets a run of its own.
	var jobs []job
	light, apps := splitByKind(b.scenarios)
	if len(light) > 0 {
		jobs = append(jobs, job{scenarios: light, copies: suiteCopies})
	}
	for _, s := range apps {
		jobs = append(jobs, job{scenarios: []scenario{s}, copies: appSweepCopies})
	}

	header := []string{"Scenarios", "Flows"}
	for _, workers := range sweepWorkerCounts {
		header = append(header, fmt.Sprint(workers))
	}
	var rows [][]string
	for _, j := range jobs {
		times, err := b.sweep(ctx, j)
		if err != nil {
			return nil, err
		}
		row := []string{joinNames(j.scenarios), fmt.Sprint(j.flowCount())}
		for _, workers := range sweepWorkerCounts {
			row = append(row, times[workers].String())
		}
		rows = append(rows, row)
	}
	harness.PrintTable("Waymark's worker counts", fmt.Sprintf("Milliseconds for the whole command; rounds: %d.", b.rounds),
		header, rows)
	return nil, nil
}

// sweep times a job at each worker count, going up in one round and down in the next.
func (b *benchmark) sweep(ctx context.Context, j job) (map[int]sample, error) {
	if err := b.warmUp(ctx, j.scenarios, b.waymark); err != nil {
		return nil, err
	}
	times := map[int]sample{}
	counts := slices.Clone(sweepWorkerCounts)
	for range b.rounds {
		for _, workers := range counts {
			j.workers = workers
			result, err := b.run(ctx, b.waymark, j)
			if err != nil {
				return nil, err
			}
			times[workers] = append(times[workers], result.wallMs())
		}
		slices.Reverse(counts)
	}
	return times, nil
}
