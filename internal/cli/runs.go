package cli

import (
	"cmp"
	"context"
	"errors"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"github.com/waymark/waymark/internal/app"
	"github.com/waymark/waymark/internal/compare"
	"github.com/waymark/waymark/internal/diag"
	"github.com/waymark/waymark/internal/history"
	"github.com/waymark/waymark/internal/report"
	"github.com/waymark/waymark/internal/result"
)

// via names this way in to the audit trail.
const via = "cli"

func runsCommand(out *console) *cobra.Command {
	command := &cobra.Command{
		Use:   "runs",
		Short: "Inspect, compare, replay and move past runs",
		Long:  "Inspect, compare, replay and move past runs. A RUN is an id, its start or its end, \"last\", or \"last~1\" for the one before.",
		Args:  cobra.NoArgs,
		RunE:  func(command *cobra.Command, _ []string) error { return command.Help() },
	}
	command.AddCommand(listCommand(out), showCommand(out), diffCommand(out), replayCommand(out), saveCommand(out),
		exportCommand(out), importCommand(out), pruneCommand(out), auditCommand(out))
	return command
}

func withHistory(ctx context.Context, use func(*app.History) error) error {
	past, err := app.OpenHistory(ctx, via, false)
	if err != nil {
		return err
	}
	return cmp.Or(use(past), past.Close())
}

// unlessEmpty is for commands to which a project with no history is one with no runs.
func unlessEmpty(err error) error {
	if errors.Is(err, app.ErrNoHistory) {
		return nil
	}
	return err
}

// withRun takes the run that the first argument names, or the last run.
func withRun(ctx context.Context, args []string, use func(*app.History, result.Flow) error) error {
	return withHistory(ctx, func(past *app.History) error {
		run, err := past.Find(ctx, append(args, "last")[0])
		if err != nil {
			return err
		}
		return use(past, run)
	})
}

func listCommand(out *console) *cobra.Command {
	var filters filterFlags
	var page pageFlags
	command := &cobra.Command{
		Use: "list", Aliases: []string{"ls"}, Short: "List runs, the newest first, with each flow's flakiness and trend of times", Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			ctx, runs, more := command.Context(), []history.Listed{}, false
			err := cmp.Or(page.validate(), filters.validate())
			if err == nil {
				err = withHistory(ctx, func(past *app.History) (err error) {
					runs, more, err = past.List(ctx, filters.Filter, page.Page)
					return err
				})
			}
			if err = unlessEmpty(err); err != nil {
				return err
			}
			if out.json {
				return out.printJSON(map[string]any{"runs": runs, "more": more})
			}
			if len(runs) > 0 {
				out.printer().Runs(runs)
			}
			out.endPage(page, len(runs), more)
			return nil
		},
	}
	filters.addTo(command)
	page.addTo(command)
	return command
}

func auditCommand(out *console) *cobra.Command {
	var page pageFlags
	var since timeFlag
	var secret string
	command := &cobra.Command{
		Use: "audit", Short: "List who ran what, when, by which way in, and which secrets it read", Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			ctx, deeds, more := command.Context(), []history.Deed{}, false
			if err := page.validate(); err != nil {
				return err
			}
			if err := unlessEmpty(withHistory(ctx, func(past *app.History) (err error) {
				deeds, more, err = past.Audit(ctx, since.Time, secret, page.Page)
				return err
			})); err != nil {
				return err
			}
			if out.json {
				return out.printJSON(map[string]any{"entries": deeds, "more": more})
			}
			if len(deeds) > 0 {
				out.printer().Audit(deeds)
			}
			out.endPage(page, len(deeds), more)
			return nil
		},
	}
	command.Flags().Var(&since, "since", "only since this `TIME`: 2h, 7d or 2027-01-31")
	command.Flags().StringVar(&secret, "secret", "", "only what read the secret of this `NAME`")
	page.addTo(command)
	return command
}

func (c *console) endPage(page pageFlags, shown int, more bool) {
	if shown == 0 {
		c.printer().Line("Nothing to list. A project's history is read from its own folder, or one below it.")
	} else if more {
		c.printer().Line("\nThere is more: --page %d", page.Number+1)
	}
}

type showFlags struct {
	step, earlier int
	folder        string
	force         bool
}

func showCommand(out *console) *cobra.Command {
	var flags showFlags
	command := &cobra.Command{
		Use: "show [RUN]", Short: "Show a run's steps, or all that is known of one step", Args: cobra.MaximumNArgs(1),
		Example: "  waymark runs show\n  waymark runs show akiaf3t5 --step 4 --files out",
		RunE: func(command *cobra.Command, args []string) error {
			return withRun(command.Context(), args, func(past *app.History, run result.Flow) error { return out.show(past, run, flags) })
		},
	}
	command.Flags().IntVar(&flags.step, "step", 0, "show only the step of this `NUMBER`, in full")
	command.Flags().IntVar(&flags.earlier, "earlier", 0, "show the failed attempt or the setup of this `NUMBER`")
	command.Flags().StringVar(&flags.folder, "files", "", "write the pictures, DOM and outlines into `DIR`")
	command.Flags().BoolVar(&flags.force, "force", false, "replace files that are there")
	return command
}

func (c *console) show(past *app.History, run result.Flow, flags showFlags) error {
	if flags.earlier < 0 || flags.earlier > len(run.Earlier) {
		return diag.New(diag.Usage, "the run has no earlier part %d", flags.earlier)
	} else if flags.earlier > 0 {
		whole := run
		run = run.Earlier[flags.earlier-1]
		run.RunID, run.Origin = whole.RunID, whole.Origin
	}
	steps := run.Steps
	if flags.step != 0 {
		at := slices.IndexFunc(steps, func(step result.Step) bool { return step.Number == flags.step })
		if at < 0 {
			return diag.New(diag.Usage, "the run has no step %d", flags.step).WithHint("waymark runs show %s lists its steps", run.RunID)
		}
		steps = steps[at : at+1]
	}
	var written []string
	if flags.folder != "" {
		var err error
		if written, err = past.Unpack(steps, flags.folder, flags.force); err != nil {
			return err
		}
	}
	if c.json && flags.step != 0 {
		return c.printJSON(steps[0])
	} else if c.json {
		return c.printJSON(struct {
			ID string `json:"id"`
			result.Flow
		}{run.RunID, run})
	}
	forgetLostPaths(run)
	if flags.step != 0 {
		c.printer().Step(steps[0])
	} else {
		c.printer().Run(run)
	}
	if flags.folder != "" {
		c.printer().Line("\nWrote %s to %s", report.Count(len(written), "file"), flags.folder)
	} else if flags.step == 0 {
		c.printer().Line("\nAdd --step N for one step, or --files DIR for the pictures. waymark runs export %s --html FILE makes a report.", run.RunID)
	}
	return nil
}

// forgetLostPaths keeps a run from another machine from pointing at pictures that are only in the history here.
func forgetLostPaths(run result.Flow) {
	for _, step := range append(slices.Clip(run.Steps), result.Step{Error: run.Error}) {
		if step.Error == nil {
			continue
		}
		for _, path := range []*string{&step.Error.Screenshot, &step.Error.Diff} {
			if _, err := os.Stat(*path); err != nil {
				*path = ""
			}
		}
	}
}

func diffCommand(out *console) *cobra.Command {
	return &cobra.Command{
		Use: "diff [RUN] [RUN]", Short: "Show where two runs first part, and what differs there", Args: cobra.MaximumNArgs(2),
		Long: "Show where two runs first part, and what differs there. One run is compared with the last run of its flow that passed before it.",
		RunE: func(command *cobra.Command, args []string) error {
			ctx := command.Context()
			return withRun(ctx, args[max(len(args)-1, 0):], func(past *app.History, b result.Flow) error {
				a, err := counterpart(ctx, past, args, b)
				if err != nil {
					return err
				}
				comparison := compare.Runs(a, b, past.Read)
				if out.json {
					return out.printJSON(struct {
						A string `json:"a"`
						B string `json:"b"`
						compare.Comparison
					}{a.RunID, b.RunID, comparison})
				}
				out.printer().Comparison(a, b, comparison)
				return nil
			})
		},
	}
}

func counterpart(ctx context.Context, past *app.History, args []string, run result.Flow) (result.Flow, error) {
	if len(args) == 2 {
		return past.Find(ctx, args[0])
	}
	id, err := past.PassedBefore(ctx, run.RunID)
	if id == "" {
		return run, cmp.Or(err, error(diag.New(diag.Usage, "no run of this flow has passed before %s", run.RunID).WithHint("name two runs")))
	}
	return past.Run(ctx, id)
}
