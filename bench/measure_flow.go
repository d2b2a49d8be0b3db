package main

import (
	"context"
	"fmt"
	"slices"

	"github.com/waymark/waymark/bench/harness"
)

func (b *benchmark) measureFlows(ctx context.Context) ([]harness.Target, error) {
	speedups, err := b.comparePerFlow(ctx, "Per flow, one worker", b.scenarios, nil, nil)
	return slices.Concat(
		flowTargets("real apps", appScenarios, speedups, 2, 1.5),
		flowTargets("light pages", lightScenarios, speedups, 3, 3),
	), err
}

func (b *benchmark) measureFeatures(ctx context.Context) ([]harness.Target, error) {
	speedups, err := b.comparePerFlow(ctx, "Features, per flow, one worker", featureScenarios, nil, nil)
	return flowTargets("features", featureScenarios, speedups, 2, 1), err
}

// comparePerFlow prints a table of the scenarios' times, and returns their speedups.
func (b *benchmark) comparePerFlow(ctx context.Context, title string, scenarios []scenario, waymarkFlags, playwrightFlags []string) (map[scenario]float64, error) {
	var rows [][]string
	speedups := map[scenario]float64{}
	for _, s := range scenarios {
		j := job{scenarios: []scenario{s}, copies: b.flows, workers: 1}
		if err := b.warmUp(ctx, j.scenarios, b.waymark, b.playwright); err != nil {
			return nil, err
		}
		c, err := b.interleave(ctx, b.rounds, j.with(waymarkFlags...), j.with(playwrightFlags...))
		if err != nil {
			return nil, err
		}
		waymark, playwright := c.samples(outcome.perFlowMs)
		waymarkFirst, playwrightFirst := c.samples(outcome.firstFlowMs)
		speedups[s] = speedup(waymark, playwright)
		rows = append(rows, []string{
			s.name, fmt.Sprint(len(c.waymark[0].flows[0].steps)),
			waymark.String(), playwright.String(), formatSpeedup(speedups[s]),
			waymarkFirst.String(), playwrightFirst.String(),
		})
	}
	harness.PrintTable(title,
		fmt.Sprintf("Milliseconds from one flow's start to the next one's; rounds: %d, of %d flows in one process. "+
			"The first flow's duration is as each tool reports it.", b.rounds, b.flows),
		[]string{"Scenario", "Steps", "Waymark", "Playwright", "Ratio", "Waymark, first", "Playwright, first"}, rows)
	return speedups, nil
}

// flowTargets judges the speedups of one group of scenarios, and says so when only part of the group ran.
func flowTargets(name string, group []scenario, speedups map[scenario]float64, mean, least float64) []harness.Target {
	var ratios sample
	for _, s := range group {
		if ratio, ran := speedups[s]; ran {
			ratios = append(ratios, ratio)
		}
	}
	if len(ratios) == 0 {
		return nil
	}
	if len(ratios) < len(group) {
		name += fmt.Sprintf(" (only %d of %d)", len(ratios), len(group))
	}
	return []harness.Target{
		speedupTarget("Per flow, "+name+", geometric mean", ratios.geometricMean(), mean),
		speedupTarget("Per flow, "+name+", least", slices.Min(ratios), least),
	}
}

func (b *benchmark) measureColdStart(ctx context.Context) ([]harness.Target, error) {
	j := job{scenarios: []scenario{plainForm}, copies: 1, workers: defaultWorkers}
	if err := b.warmUp(ctx, j.scenarios, b.waymark, b.playwright); err != nil {
		return nil, err
	}
	rounds := 2 * b.rounds // these are short, and so noisier
	c, err := b.interleave(ctx, rounds, j, j)
	if err != nil {
		return nil, err
	}
	waymark, playwright := c.samples(outcome.wallMs)
	ratio := speedup(waymark, playwright)
	harness.PrintTable("One flow from a cold start", fmt.Sprintf("Milliseconds for the whole command; rounds: %d.", rounds),
		[]string{"Scenario", "Waymark", "Playwright", "Ratio"},
		[][]string{{plainForm.name, waymark.String(), playwright.String(), formatSpeedup(ratio)}})
	return []harness.Target{speedupTarget("One flow from a cold start", ratio, 3)}, nil
}

func (b *benchmark) measureSteps(ctx context.Context) ([]harness.Target, error) {
	durations := map[string]sample{}
	for range b.rounds {
		result, err := b.run(ctx, b.waymark, job{scenarios: []scenario{plainForm}, copies: b.flows, workers: 1})
		if err != nil {
			return nil, err
		}
		for _, flow := range result.flows {
			for _, step := range flow.steps {
				durations[step.Action] = append(durations[step.Action], step.DurationMs)
			}
		}
	}
	var rows [][]string
	var targets []harness.Target
	for _, action := range []string{"click", "fill"} {
		taken := durations[action]
		if len(taken) == 0 {
			return nil, fmt.Errorf("the report has no %s step", action)
		}
		rows = append(rows, []string{action, fmt.Sprint(len(taken)), taken.String()})
		targets = append(targets, limitTarget("Median "+action, taken.median(), 10, " ms"))
	}
	harness.PrintTable("Waymark's steps on the plain form", "The median, least and greatest of all such steps.",
		[]string{"Action", "Steps", "Milliseconds"}, rows)
	return targets, nil
}
