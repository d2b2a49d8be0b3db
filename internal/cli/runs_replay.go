package cli

import (
	"cmp"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/waymark/waymark/internal/app"
	"github.com/waymark/waymark/internal/diag"
	"github.com/waymark/waymark/internal/result"
)

func replayCommand(out *console) *cobra.Command {
	var flags runFlags
	var inputs inputFlags
	command := &cobra.Command{
		Use: "replay [RUN]", Short: "Run a past run's flow again, as it was and with the values that it had", Args: cobra.MaximumNArgs(1),
		Example: "  waymark runs replay\n  waymark runs replay akiaf3t5 --to 6 --headed --base-url http://localhost:3000",
		RunE: func(command *cobra.Command, args []string) error {
			source, err := inputs.source(nil)
			if err = cmp.Or(err, flags.validate(command)); err != nil {
				return err
			}
			var flows *app.Suite
			if err := withRun(command.Context(), args, func(past *app.History, run result.Flow) (err error) {
				if command.Flags().Changed("to") {
					flags.debug, err = true, checkStepNumber(run, flags.debugAfter)
				}
				if err == nil {
					flows, err = past.Replay(run, source.Vars)
				}
				return err
			}); err != nil {
				return err
			}
			return out.run(command.Context(), flows, flags)
		},
	}
	command.Flags().IntVar(&flags.debugAfter, "to", 0, "run the steps up to this `NUMBER`, and then pause in the debugger")
	command.Flags().StringVar((*string)(&flags.options.BaseURL), "base-url", "", "a `URL` in place of the run's own")
	inputs.addVariablesTo(command)
	flags.addForOneFlow(command)
	return command
}

// checkStepNumber passes any number for a run that was cut short, as its flow has more steps than its record.
func checkStepNumber(run result.Flow, number int) error {
	has := slices.ContainsFunc(run.Steps, func(step result.Step) bool { return step.Number == number })
	if number < 0 || number > 0 && !has && run.Status != result.Interrupted {
		return diag.New(diag.Usage, "the run has no step %d", number).WithHint("waymark runs show %s lists its steps", run.RunID)
	}
	return nil
}

func saveCommand(out *console) *cobra.Command {
	var output string
	var force bool
	command := &cobra.Command{
		Use: "save [RUN]", Short: "Write a past run's flow, with the values that it had as defaults", Args: cobra.MaximumNArgs(1),
		Example: "  waymark runs save akiaf3t5 -o repro.flow.yaml",
		RunE: func(command *cobra.Command, args []string) error {
			return withRun(command.Context(), args, func(past *app.History, run result.Flow) error {
				output = cmp.Or(output, run.RunID+".flow.yaml")
				written, err := past.Save(run, output, force)
				if err != nil {
					return err
				}
				if err := out.sayWritten(map[string]any{"files": written, "baseUrl": run.Recipe.BaseURL, "profile": run.Profile}, written); err != nil || out.json {
					return err
				}
				line := []string{"waymark run", output}
				if run.Recipe.BaseURL != "" {
					line = append(line, "--base-url", run.Recipe.BaseURL)
				}
				if run.Profile != "" {
					line = append(line, "--profile", run.Profile)
				}
				out.printer().Line("To run it as it ran: %s", strings.Join(line, " "))
				return nil
			})
		},
	}
	command.Flags().StringVarP(&output, "output", "o", "", "the flow's `FILE` (default: the run's id and .flow.yaml)")
	command.Flags().BoolVar(&force, "force", false, "replace files that are there")
	return command
}

func (c *console) sayWritten(document any, files []string) error {
	if c.json {
		return c.printJSON(document)
	}
	for _, file := range files {
		c.printer().Line("Wrote %s", file)
	}
	return nil
}
