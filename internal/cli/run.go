package cli

import (
	"context"
	"strings"

	"github.com/spf13/cobra"

	"github.com/waymark/waymark/internal/app"
	"github.com/waymark/waymark/internal/diag"
	"github.com/waymark/waymark/internal/report"
	"github.com/waymark/waymark/internal/result"
)

func runCommand(out *console) *cobra.Command {
	var options app.Options
	var variables variableFlags
	command := &cobra.Command{
		Use:     "run [PATH...]",
		Short:   "Run flows",
		Long:    "Run flows. A folder means every *.flow.yaml under it, except names that begin with _.",
		Example: "  waymark run flows --base-url http://localhost:3000 --var user=admin",
		RunE: func(command *cobra.Command, paths []string) error {
			if err := validateRunFlags(command, options); err != nil {
				return err
			}
			flows, err := variables.load(paths)
			if err != nil {
				return err
			}
			return out.run(command.Context(), flows, options)
		},
	}
	command.Flags().StringVar((*string)(&options.BaseURL), "base-url", "", "the `URL` that relative addresses start from")
	variables.addTo(command)
	addRunFlags(command, &options)
	return command
}

func addRunFlags(command *cobra.Command, options *app.Options) {
	flags := command.Flags()
	flags.IntVar(&options.Workers, "workers", 0, "run `N` flows at a time (default: chosen by the number of cores)")
	flags.DurationVar(&options.Timeout, "timeout", 0, "how long each step may wait (default 5s; a navigation gets at least 30s)")
	flags.IntVar(&options.Repeat, "repeat", 1, "run each flow `N` times")
	flags.BoolVar(&options.Headed, "headed", false, "show the browser's window")
	flags.StringVar(&options.Address, "cdp", "", "use the running browser at `ADDRESS`: a port, host:port or URL")
}

func validateRunFlags(command *cobra.Command, options app.Options) error {
	const mostRepeats = 1_000_000
	for name, value := range map[string]int64{"workers": int64(options.Workers), "repeat": int64(options.Repeat), "timeout": int64(options.Timeout)} {
		if command.Flags().Changed(name) && value <= 0 {
			return diag.New(diag.Usage, "--%s must be more than 0", name)
		}
	}
	if options.Repeat > mostRepeats {
		return diag.New(diag.Usage, "--repeat must be at most %d", mostRepeats)
	}
	if options.BaseURL != "" {
		return options.BaseURL.Validate()
	}
	return nil
}

func (c *console) run(ctx context.Context, flows *app.Suite, options app.Options) error {
	progress := report.NewProgress(c.printer())
	run, err := flows.Run(ctx, options, progress)
	if err != nil {
		return err
	}
	progress.RunEnded(run)
	if c.json {
		if err := c.printJSON(run); err != nil {
			return err
		}
	}
	if run.Status == result.Failed && len(run.Errors) == 0 {
		return errFlowsFailed
	}
	return run.Errors.Err()
}

// variableFlags gathers --var. It is not a map flag, which would split values at commas and repeat them in errors.
type variableFlags []string

func (v *variableFlags) addTo(command *cobra.Command) {
	command.Flags().StringArrayVar((*[]string)(v), "var", nil, "give a variable its value, as `NAME=VALUE`")
}

func (v *variableFlags) load(paths []string) (*app.Suite, error) {
	values := map[string]string{}
	for _, flag := range *v {
		name, value, found := strings.Cut(flag, "=")
		if !found || name == "" {
			return nil, diag.New(diag.Usage, "--var takes NAME=VALUE")
		}
		values[name] = value
	}
	return app.Load(paths, values)
}
