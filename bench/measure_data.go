package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/waymark/waymark/bench/harness"
)

// measureData shows whether memory stays flat as a data file grows. Each size runs once, since a large one takes minutes.
func (b *benchmark) measureData(ctx context.Context) ([]harness.Target, error) {
	var rows [][]string
	for _, count := range b.dataRows {
		var data strings.Builder
		data.WriteString("note\n")
		for row := range count {
			fmt.Fprintf(&data, "Note %d\n", row+1)
		}
		path := filepath.Join(b.waymark.outputDir, "rows.csv")
		if err := os.WriteFile(path, []byte(data.String()), 0o600); err != nil {
			return nil, err
		}
		result, err := b.run(ctx, b.waymark, job{scenarios: []scenario{dataRow}, copies: count, data: path, watchMemory: true})
		if err != nil {
			return nil, err
		}
		if len(result.browserMiB) == 0 {
			return nil, errors.New("could not read the browser's memory from /proc; try more rows")
		}
		lastTenth := result.browserMiB[len(result.browserMiB)*9/10:]
		rows = append(rows, []string{
			fmt.Sprint(count), fmt.Sprintf("%.1f", result.largestProcessMiB()), fmt.Sprintf("%.0f", lastTenth.median()),
			fmt.Sprintf("%.1f", result.wallMs()/float64(count)),
		})
	}
	harness.PrintTable("One flow for each row of data",
		"Resident memory, with the default workers. The browser's is the sum of its processes, which counts shared pages "+
			"more than once, as the median over the run's last tenth. The time is the whole command's, over the rows.",
		[]string{"Rows", "Waymark's peak, MiB", "Browser near the end, MiB", "Milliseconds per row"}, rows)
	return nil, nil
}
