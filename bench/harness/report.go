package harness

import (
	"fmt"
	"strings"
)

// A Target is a figure beside what the project asks of it.
type Target struct {
	Name, Figure, Wanted string
	Met                  bool
}

// PrintTargets says of each whether it is met.
func PrintTargets(targets []Target) {
	var rows [][]string
	for _, t := range targets {
		word := "**missed**"
		if t.Met {
			word = "met"
		}
		rows = append(rows, []string{t.Name, t.Figure, t.Wanted, word})
	}
	PrintTable("Targets", "", []string{"Measure", "Result", "Target", "Verdict"}, rows)
}

// cellText keeps a page's text from ending its cell or being read as HTML.
var cellText = strings.NewReplacer("|", `\|`, "<", `\<`, "\n", " ")

// PrintTable prints a Markdown section, or nothing when there are no rows.
func PrintTable(title, note string, header []string, rows [][]string) {
	if len(rows) == 0 {
		return
	}
	fmt.Printf("## %s\n\n", title)
	if note != "" {
		fmt.Printf("%s\n\n", note)
	}
	fmt.Printf("| %s |\n|%s\n", strings.Join(header, " | "), strings.Repeat("---|", len(header)))
	for _, row := range rows {
		for _, cell := range row {
			fmt.Printf("| %s ", cellText.Replace(cell))
		}
		fmt.Println("|")
	}
	fmt.Println()
}

// NewTarget makes one.
func NewTarget(name, figure, wanted string, met bool) Target {
	return Target{name, figure, wanted, met}
}
