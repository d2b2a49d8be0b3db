package main

import (
	"fmt"
	"math"
	"strings"
)

// A target is a figure beside what the project asks of it.
type target struct {
	name   string
	figure string
	wanted string
	met    bool
}

func speedupTarget(name string, ratio, least float64) target {
	return target{name, formatSpeedup(ratio), fmt.Sprintf("%gx or better", least), ratio >= least}
}

func limitTarget(name string, value, limit float64, unit string) target {
	return target{name, fmt.Sprintf("%.1f%s", value, unit), fmt.Sprintf("under %g%s", limit, unit), value < limit}
}

// formatSpeedup rounds down, so that a missed target never reads as if it were met.
func formatSpeedup(ratio float64) string { return fmt.Sprintf("%.2fx", math.Floor(ratio*100)/100) }

func printTargets(targets []target) {
	var rows [][]string
	for _, t := range targets {
		verdict := "**missed**"
		if t.met {
			verdict = "met"
		}
		rows = append(rows, []string{t.name, t.figure, t.wanted, verdict})
	}
	printTable("Targets", "", []string{"Measure", "Result", "Target", "Verdict"}, rows)
}

// printTable prints a Markdown section, or nothing when there are no rows.
func printTable(title, note string, header []string, rows [][]string) {
	if len(rows) == 0 {
		return
	}
	fmt.Printf("## %s\n\n", title)
	if note != "" {
		fmt.Printf("%s\n\n", note)
	}
	fmt.Printf("| %s |\n|%s\n", strings.Join(header, " | "), strings.Repeat("---|", len(header)))
	for _, row := range rows {
		fmt.Printf("| %s |\n", strings.Join(row, " | "))
	}
	fmt.Println()
}
