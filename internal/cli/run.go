package cli

import (
	"context"
	"errors"
	"os"

	"github.com/spf13/cobra"

	"github.com/waymark/waymark/internal/app"
	"github.com/waymark/waymark/internal/debug"
	"github.com/waymark/waymark/internal/diag"
	"github.com/waymark/waymark/internal/report"
	"github.com/waymark/waymark/internal/result"
)

func runCommand(out *console) *cobra.Command {
	var flags runFlags
	var inputs inputFlags
	var watch bool
	command := &cobra.Command{
		Use:     "run [PATH...]",
		Short:   "Run flows",
		Long:    "Run flows. A folder means every *.flow.yaml under it, except names that begin with _.",
		Example: "  waymark run flows --base-url http://localhost:3000 --var user=admin",
		RunE: func(command *cobra.Command, paths []string) error {
			source, err := inputs.source(paths)
			if err = errors.Join(err, flags.validate(command)); err != nil {
				return err
			}
			if watch {
				return out.watch(command.Context(), source, flags)
			}
			flows, err := app.Load(source)
			if err != nil {
				return out.couldNotStart(flags.options, err)
			}
			return out.run(command.Context(), flows, flags)
		},
	}
	own, options := command.Flags(), &flags.options
	own.StringVar((*string)(&options.BaseURL), "base-url", "", "the `URL` that relative addresses start from")
	own.StringSliceVar(&options.Profiles, "profile", nil, "run only under the profile of this `NAME`")
	own.BoolVar(&options.LastFailed, "last-failed", false, "run only the flows that failed when they last ran")
	own.BoolVar(&options.UpdateSnapshots, "update-snapshots", false, "write the baselines that are missing or differ")
	own.BoolVar(&options.Heals.Learn, "learn", false, "write a lock for each flow that passes, so that its locators can heal")
	own.BoolVar(&options.Heals.Apply, "apply-heals", false, "write the locators that have healed into the flows that pass")
	own.BoolVar(&watch, "watch", false, "run again whenever a flow or a source file changes")
	inputs.addTo(command)
	flags.addTo(command)
	return command
}

func (c *console) couldNotStart(options app.Options, cause error) error {
	all := diag.All(cause)
	all.Add(options.Reports.WriteFailure(cause))
	return all
}

func (c *console) run(ctx context.Context, flows *app.Suite, flags runFlags) error {
	options, debugging := flags.options, flags.debug
	progress := report.NewProgress(c.printer(), !debugging)
	options.Progress, options.Ask = progress, c.asker(ctx)
	if debugging {
		terminal := debug.NewTerminal(c.stdin, c.isInteractive(), c.printer())
		ctx, terminal.OnQuit = context.WithCancel(ctx)
		defer terminal.OnQuit()
		terminal.RunTo(flags.debugAfter)
		options.Workers, options.Hooks = 1, terminal.Hooks()
	}
	run, err := flows.Start(ctx, options)
	if err != nil {
		return c.couldNotStart(options, err)
	}
	var document report.JSON
	summary := run.All(ctx, func(ended result.Flow) {
		if c.json {
			document.Add(ended.Brief())
		}
		if os.Getenv("GITHUB_ACTIONS") == "true" {
			progress.Annotate(ended)
		}
	})
	progress.RunEnded(summary)
	report.NewPrinter(c.stderr).Warnings(summary.Warnings)
	if c.json {
		c.printedJSON = true
		if err := document.Write(c.stdout, summary); err != nil {
			return diag.New(diag.Environment, "cannot write the result: %v", err)
		}
	}
	if summary.Status == result.Failed && len(summary.Errors) == 0 {
		return errFlowsFailed
	}
	return summary.Errors.Err()
}

func (c *console) watch(ctx context.Context, source app.Source, flags runFlags) error {
	return app.Watch(ctx, source, flags.options, func(flows *app.Suite, options app.Options, err error) {
		if err == nil {
			err = c.run(ctx, flows, runFlags{options: options, debug: flags.debug})
		}
		if ctx.Err() != nil {
			return
		}
		if !errors.Is(err, errFlowsFailed) {
			report.NewPrinter(c.stderr).Errors(diag.All(err))
		}
		c.printer().Line("Watching for changes. Ctrl-C stops.\n")
	})
}
