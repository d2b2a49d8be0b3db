package main

import (
	"context"
	"fmt"

	"github.com/waymark/waymark/bench/harness"
)

// measureHistory compares Waymark with itself. The difference is small, so it takes more rounds than a comparison of tools.
func (b *benchmark) measureHistory(ctx context.Context) ([]harness.Target, error) {
	var rows [][]string
	var ratios sample
	compare := func(name string, j job, rounds int, figure func(outcome) float64) (float64, error) {
		if err := b.warmUp(ctx, j.scenarios, b.waymark); err != nil {
			return 0, err
		}
		outcomes, err := b.takeTurns(ctx, rounds, turn{b.waymark, j}, turn{b.waymark, j.with("--no-history")})
		if err != nil {
			return 0, err
		}
		on, off := sampleOf(outcomes[0], figure), sampleOf(outcomes[1], figure)
		rows = append(rows, []string{name, on.String(), off.String(), fmt.Sprintf("%+.1f%%", percentMore(on.median()/off.median()))})
		return on.median() / off.median(), nil
	}
	for _, s := range b.scenarios {
		ratio, err := compare(s.name, job{scenarios: []scenario{s}, copies: b.flows, workers: 1}, 2*b.rounds, outcome.perFlowMs)
		if err != nil {
			return nil, err
		}
		ratios = append(ratios, ratio)
	}
	cold, err := compare("form, from a cold start", job{scenarios: []scenario{plainForm}, copies: 1}, 10*b.rounds, outcome.wallMs)
	if err != nil {
		return nil, err
	}
	suite, err := compare("24 light flows", job{scenarios: lightScenarios, copies: 8}, 2*b.rounds, outcome.wallMs)
	harness.PrintTable("What the history costs", "Milliseconds for each flow, and in the last two rows for the whole command.",
		[]string{"Scenario", "Default", "--no-history", "More"}, rows)
	return []harness.Target{
		limitTarget("The history adds, per flow, geometric mean", percentMore(ratios.geometricMean()), 5, "%"),
		limitTarget("The history adds, to a cold start", percentMore(cold), 5, "%"),
		limitTarget("The history adds, to 24 flows", percentMore(suite), 5, "%"),
	}, err
}

func percentMore(ratio float64) float64 { return 100 * (ratio - 1) }

func (b *benchmark) measureCapture(ctx context.Context) ([]harness.Target, error) {
	speedups, err := b.comparePerFlow(ctx, "With --capture all, against --trace on", b.scenarios, []string{"--capture", "all"}, []string{"--trace", "on"})
	return flowTargets("capturing everything", allScenarios, speedups, 1, 1), err
}
