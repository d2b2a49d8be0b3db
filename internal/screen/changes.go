package screen

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rogpeppe/go-internal/diff"
)

// Changes lists the lines that an outline has lost, each after "-", and those that it has gained, each after "+".
func Changes(before, after string) []string {
	const header = 3
	lines := strings.Split(string(diff.Diff("before", []byte(before), "after", []byte(after))), "\n")
	return slices.DeleteFunc(lines[min(header, len(lines)):], func(line string) bool {
		return !strings.HasPrefix(line, "+") && !strings.HasPrefix(line, "-")
	})
}

// Shortened keeps the first lines, and says how many more there are.
func Shortened(lines []string, most int) []string {
	if len(lines) <= most {
		return lines
	}
	return append(lines[:most:most], fmt.Sprintf("... and %d more lines", len(lines)-most))
}
