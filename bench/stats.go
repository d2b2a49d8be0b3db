package main

import (
	"fmt"
	"math"
	"slices"
	"time"
)

// A sample is repeated measurements of one thing. Its methods need at least one.
type sample []float64

func sampleOf(outcomes []outcome, figure func(outcome) float64) sample {
	s := make(sample, len(outcomes))
	for i, o := range outcomes {
		s[i] = figure(o)
	}
	return s
}

func (s sample) median() float64 {
	sorted := slices.Sorted(slices.Values(s))
	return (sorted[(len(s)-1)/2] + sorted[len(s)/2]) / 2
}

func (s sample) percentile(percent int) float64 {
	return slices.Sorted(slices.Values(s))[(len(s)-1)*percent/100]
}

func (s sample) geometricMean() float64 {
	var logs float64
	for _, value := range s {
		logs += math.Log(value)
	}
	return math.Exp(logs / float64(len(s)))
}

// String gives the median and the spread.
func (s sample) String() string {
	decimals := 0
	if s.median() < 20 {
		decimals = 1
	}
	return fmt.Sprintf("%.*f (%.*f–%.*f)", decimals, s.median(), decimals, slices.Min(s), decimals, slices.Max(s))
}

// speedup is how many times faster Waymark was.
func speedup(waymark, playwright sample) float64 { return playwright.median() / waymark.median() }

func milliseconds(d time.Duration) float64 { return float64(d) / float64(time.Millisecond) }
