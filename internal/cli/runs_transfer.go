package cli

import (
	"cmp"
	"context"
	"regexp"

	"github.com/spf13/cobra"

	"github.com/waymark/waymark/internal/app"
	"github.com/waymark/waymark/internal/diag"
	"github.com/waymark/waymark/internal/history"
	"github.com/waymark/waymark/internal/report"
	"github.com/waymark/waymark/internal/result"
)

func exportCommand(out *console) *cobra.Command {
	var filters filterFlags
	var export app.Export
	command := &cobra.Command{
		Use: "export [RUN...]", Short: "Write runs, by default all of them, as one file to import or as reports",
		Example: "  waymark runs export --latest -o shard-1.zip\n  waymark runs export --since 1d --status failed --html failures.html",
		RunE: func(command *cobra.Command, args []string) error {
			ctx := command.Context()
			if export.Archive == "" && export.Reports == (app.Reports{}) {
				return diag.New(diag.Usage, "there is nothing to write").WithHint("give -o FILE, --html FILE or --junit FILE")
			}
			if err := cmp.Or(filters.validate(), export.Validate()); err != nil {
				return err
			}
			return withHistory(ctx, func(past *app.History) error {
				if err := filters.addRuns(ctx, past, args); err != nil {
					return err
				}
				ids, err := past.IDs(ctx, filters.Filter)
				if err != nil {
					return err
				}
				summary, err := out.export(ctx, past, ids, export)
				if err != nil {
					return err
				}
				if !out.json {
					out.printer().Line("Exported %s", report.Count(len(ids), "run"))
				}
				return out.sayWritten(map[string]any{"runs": len(ids), "files": summary.Files, "warnings": summary.Warnings}, summary.Files)
			})
		},
	}
	command.Flags().StringVarP(&export.Archive, "output", "o", "", "write a `FILE` for runs import")
	command.Flags().BoolVar(&export.Force, "force", false, "replace that file if it is there")
	addReportFlags(command, &export.Reports)
	filters.addTo(command)
	return command
}

func (c *console) export(ctx context.Context, past *app.History, ids []string, export app.Export) (result.Summary, error) {
	summary, err := past.Export(ctx, ids, export)
	report.NewPrinter(c.stderr).Warnings(summary.Warnings)
	return summary, err
}

func importCommand(out *console) *cobra.Command {
	var export app.Export
	command := &cobra.Command{
		Use: "import FILE...", Short: "Add exported runs to this history, as from the shards of a CI job", Args: cobra.MinimumNArgs(1),
		Example: "  waymark runs import shard-*.zip --html report.html",
		RunE: func(command *cobra.Command, paths []string) error {
			ctx := command.Context()
			if err := export.Validate(); err != nil {
				return err
			}
			imported, err := app.Import(ctx, via, paths)
			var summary result.Summary
			if err == nil && export.Reports != (app.Reports{}) {
				err = withHistory(ctx, func(past *app.History) error {
					ids, err := past.IDs(ctx, history.Filter{IDs: append([]string{}, imported.IDs...)})
					if err == nil {
						summary, err = out.export(ctx, past, ids, export)
					}
					return err
				})
			}
			if err != nil {
				return err
			}
			if !out.json {
				out.printer().Line("Added %s; %d were here already", report.Count(imported.Added, "run"), imported.Known)
			}
			return out.sayWritten(map[string]any{"added": imported.Added, "known": imported.Known, "files": summary.Files}, summary.Files)
		},
	}
	addReportFlags(command, &export.Reports)
	return command
}

func pruneCommand(out *console) *cobra.Command {
	var filters filterFlags
	var pruning history.Pruning
	var all bool
	command := &cobra.Command{
		Use: "prune [RUN...]", Short: "Delete runs, and the files that only they use",
		Example: "  waymark runs prune --older-than 30d\n  waymark runs prune --keep 1000 --dry-run",
		RunE: func(command *cobra.Command, args []string) error {
			ctx, flags := command.Context(), command.Flags()
			if err := filters.validate(); err != nil {
				return err
			}
			if age := filters.before.text; regexp.MustCompile(`^[1-9]\d?m$`).MatchString(age) {
				return diag.New(diag.Usage, "%s could be minutes or months", age).WithHint("write months in days, as in 30d, or minutes as %s0s", age)
			}
			if pruning.Keep < 0 || pruning.KeepEach < 0 {
				return diag.New(diag.Usage, "--keep and --keep-each must be at least 0")
			}
			if filters.isEmpty() && len(args) == 0 && !all && !flags.Changed("keep") && !flags.Changed("keep-each") {
				return diag.New(diag.Usage, "say which runs to delete").WithHint("as with --older-than 30d, --keep 1000 or --all")
			}
			var pruned history.Pruned
			if err := unlessEmpty(withHistory(ctx, func(past *app.History) (err error) {
				if err = filters.addRuns(ctx, past, args); err == nil {
					pruning.Filter = filters.Filter
					pruned, err = past.Prune(ctx, pruning)
				}
				return err
			})); err != nil {
				return err
			}
			if pruning.DryRun {
				return out.say(pruned, "Would delete %s", report.Count(pruned.Runs, "run"))
			}
			return out.say(pruned, "Deleted %s, and %s of %.1f MB", report.Count(pruned.Runs, "run"), report.Count(pruned.Files, "file"), float64(pruned.Bytes)/1e6)
		},
	}
	command.Flags().IntVar(&pruning.Keep, "keep", 0, "spare the newest `N` of those runs")
	command.Flags().IntVar(&pruning.KeepEach, "keep-each", 0, "spare the newest `N` of those runs of each flow")
	command.Flags().BoolVar(&all, "all", false, "delete every run")
	command.Flags().BoolVar(&pruning.DryRun, "dry-run", false, "only say how many would go")
	filters.addTo(command)
	return command
}
