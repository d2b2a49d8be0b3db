// Command heal measures locator healing with the real binary: how often it is right across real redesigns, how often
// it refuses when the element is gone, and what it costs. It prints Markdown. Run it with `make bench-heal`.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/waymark/waymark/bench/harness"
)

const (
	redesignTable = "redesign"
	deletedTable  = "deleted"
	costTable     = "cost"
)

var allTables = []string{redesignTable, deletedTable, costTable}

type options struct {
	apps    []string // empty for every app of the set
	tables  []string
	alone   bool
	timeout time.Duration
	workers int
	waymark string
	keep    string
}

func (o options) wants(table string) bool { return slices.Contains(o.tables, table) }

func main() { harness.Main("heal", parseOptions, measure) }

func parseOptions(args []string) (options, error) {
	var opts options
	flags := flag.NewFlagSet("heal", flag.ExitOnError)
	appNames := flags.String("apps", "", "the apps to measure, with commas between them (default: all of the set)")
	tableNames := flags.String("tables", strings.Join(allTables, ","), "the tables to print")
	flags.BoolVar(&opts.alone, "alone", false, "give each element a flow and a lock of its own, not one per screen; slower")
	flags.DurationVar(&opts.timeout, "timeout", 700*time.Millisecond, "how long a step waits before it is refused")
	flags.IntVar(&opts.workers, "workers", 2, "flows at a time, in the redesign and deleted tables")
	flags.StringVar(&opts.waymark, "waymark", "bin/waymark", "the Waymark binary")
	flags.StringVar(&opts.keep, "keep", "", "a folder to leave the flows, locks and results in")
	if err := flags.Parse(args); err != nil {
		return opts, err
	}
	switch {
	case flags.NArg() > 0:
		return opts, fmt.Errorf("unexpected argument %q", flags.Arg(0))
	case opts.workers < 1 || opts.timeout <= 0:
		return opts, errors.New("-workers and -timeout must be above 0")
	}
	if *appNames != "" {
		opts.apps = strings.Split(*appNames, ",")
	}
	opts.tables = strings.Split(*tableNames, ",")
	for _, table := range opts.tables {
		if !slices.Contains(allTables, table) {
			return opts, fmt.Errorf("%q is not one of %s", table, strings.Join(allTables, ","))
		}
	}
	var err error
	opts.waymark, err = filepath.Abs(opts.waymark)
	return opts, err
}

func measure(ctx context.Context, opts options) error {
	folder := opts.keep
	if folder == "" {
		var err error
		if folder, err = os.MkdirTemp("", "waymark-heal-"); err != nil {
			return err
		}
		defer os.RemoveAll(folder)
	}
	root := project{binary: opts.waymark, folder: folder}

	var targets []harness.Target
	if opts.wants(redesignTable) || opts.wants(deletedTable) {
		if shared := os.Getenv("WAYMARK_SHARED"); shared == "" {
			fmt.Print("Skipped because WAYMARK_SHARED is unset: the redesign and deleted tables.\n\n")
		} else {
			measured, err := measureSet(ctx, opts, root, shared)
			if err != nil {
				return err
			}
			targets = reportSet(opts, measured)
		}
	}
	if opts.wants(costTable) {
		costs, err := measureCost(ctx, root)
		if err != nil {
			return fmt.Errorf("measuring cost: %w", err)
		}
		targets = append(targets, costs...)
	}
	harness.PrintTargets(targets)
	return nil
}
