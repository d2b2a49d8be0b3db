package main

import (
	"math"
	"slices"
	"testing"
	"time"

	"github.com/waymark/waymark/bench/harness"
)

func TestMedian(t *testing.T) {
	for want, s := range map[float64]sample{7: {7}, 2: {9, 1, 2}, 2.5: {9, 3, 1, 2}} {
		if got := s.median(); got != want {
			t.Errorf("median of %v = %v, want %v", []float64(s), got, want)
		}
	}
}

func TestGeometricMean(t *testing.T) {
	if got := (sample{1, 2, 32}).geometricMean(); math.Abs(got-4) > 1e-9 {
		t.Errorf("got %v, want 4", got)
	}
}

func TestSampleShowsMedianAndSpread(t *testing.T) {
	for want, s := range map[string]sample{"200 (190–260)": {260, 190, 200.2}, "2.3 (1.0–31.0)": {1, 31, 2.31}} {
		if got := s.String(); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestSpeedupIsPlaywrightOverWaymark(t *testing.T) {
	if got := speedup(sample{100, 90, 500}, sample{300, 310, 10}); got != 3 {
		t.Errorf("got %v, want 3", got)
	}
}

func TestPerFlowCountsTheTimeBetweenFlows(t *testing.T) {
	var o outcome
	for _, ms := range []int64{0, 900, 1100, 1310} {
		o.flows = append(o.flows, flowRun{startedAt: time.UnixMilli(ms), durationMs: 50})
	}
	if got := o.perFlowMs(); got != 210 {
		t.Errorf("got %v, want 210", got)
	}
}

func TestTargetsAtTheirBounds(t *testing.T) {
	for _, test := range []struct{ got, want harness.Target }{
		{speedupTarget("", 3, 3), harness.NewTarget("", "3.00x", "3x or better", true)},
		{speedupTarget("", 2.999, 3), harness.NewTarget("", "2.99x", "3x or better", false)},
		{limitTarget("", 9.9, 10, " ms"), harness.NewTarget("", "9.9 ms", "under 10 ms", true)},
		{limitTarget("", 50, 50, "%"), harness.NewTarget("", "50.0%", "under 50%", false)},
	} {
		if test.got != test.want {
			t.Errorf("got %+v, want %+v", test.got, test.want)
		}
	}
}

func TestFlowTargetsJudgeOnlyTheirGroup(t *testing.T) {
	speedups := map[scenario]float64{appScenarios[0]: 1.25, appScenarios[1]: 4, plainForm: 100}
	got := flowTargets("apps", appScenarios, speedups, 2, 1.5)
	want := []harness.Target{
		harness.NewTarget("Per flow, apps (only 2 of 4), geometric mean", "2.23x", "2x or better", true),
		harness.NewTarget("Per flow, apps (only 2 of 4), least", "1.25x", "1.5x or better", false),
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
	if got := flowTargets("apps", appScenarios, nil, 2, 1.5); got != nil {
		t.Errorf("judged a group that did not run: %+v", got)
	}
}
