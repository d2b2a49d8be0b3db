// Command bench runs the same scenarios with Waymark and with Playwright Test, and prints how they compare as
// Markdown. Run it from the repository's root, with `make bench`. It needs Linux.
package main

import (
	"errors"
	"flag"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/waymark/waymark/bench/harness"
)

type options struct {
	measures  []measure
	scenarios []scenario
	rounds    int
	flows     int
	dataRows  []int
	waymark   string
}

func main() { harness.Main("bench", parseOptions, runBenchmark) }

func parseOptions(args []string) (options, error) {
	var opts options
	flags := flag.NewFlagSet("bench", flag.ExitOnError)
	measureNames := flags.String("measures", "flow,features,cold,suite,steps", "what to measure, of "+joinNames(allMeasures))
	scenarioNames := flags.String("scenarios", joinNames(allScenarios), "the scenarios of the flow, history, capture and sweep measures")
	flags.IntVar(&opts.rounds, "rounds", 3, "how often to repeat each measurement")
	flags.IntVar(&opts.flows, "flows", 7, "flows per round in the flow, features and steps measures")
	rowCounts := flags.String("rows", "1000,10000", "the sizes of the data measure's files")
	flags.StringVar(&opts.waymark, "waymark", "bin/waymark", "the Waymark binary")
	if err := flags.Parse(args); err != nil {
		return opts, err
	}
	switch {
	case flags.NArg() > 0:
		return opts, fmt.Errorf("unexpected argument %q", flags.Arg(0))
	case opts.rounds < 1:
		return opts, errors.New("-rounds must be at least 1")
	case opts.flows < 2:
		return opts, errors.New("-flows must be at least 2, to time one flow's start to the next one's")
	}
	for text := range strings.SplitSeq(*rowCounts, ",") {
		count, err := strconv.Atoi(text)
		if err != nil || count < 1 {
			return opts, fmt.Errorf("-rows takes counts of at least 1, not %q", text)
		}
		opts.dataRows = append(opts.dataRows, count)
	}
	var measureErr, scenarioErr error
	opts.measures, measureErr = choose(allMeasures, *measureNames)
	opts.scenarios, scenarioErr = choose(allScenarios, *scenarioNames)
	return opts, errors.Join(measureErr, scenarioErr)
}

// choose picks the items that a comma-separated list names.
func choose[T fmt.Stringer](all []T, names string) ([]T, error) {
	var chosen []T
	for name := range strings.SplitSeq(names, ",") {
		index := slices.IndexFunc(all, func(item T) bool { return item.String() == name })
		if index < 0 {
			return nil, fmt.Errorf("%q is not one of %s", name, joinNames(all))
		}
		chosen = append(chosen, all[index])
	}
	return chosen, nil
}

func joinNames[T fmt.Stringer](items []T) string {
	names := make([]string, len(items))
	for i, item := range items {
		names[i] = item.String()
	}
	return strings.Join(names, ",")
}
