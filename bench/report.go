package main

import (
	"fmt"
	"math"

	"github.com/waymark/waymark/bench/harness"
)

func speedupTarget(name string, ratio, least float64) harness.Target {
	return harness.NewTarget(name, formatSpeedup(ratio), fmt.Sprintf("%gx or better", least), ratio >= least)
}

func limitTarget(name string, value, limit float64, unit string) harness.Target {
	return harness.NewTarget(name, fmt.Sprintf("%.1f%s", value, unit), fmt.Sprintf("under %g%s", limit, unit), value < limit)
}

// formatSpeedup rounds down, so that a missed target never reads as if it were met.
func formatSpeedup(ratio float64) string { return fmt.Sprintf("%.2fx", math.Floor(ratio*100)/100) }
