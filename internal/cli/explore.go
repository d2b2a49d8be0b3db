package cli

import (
	"regexp"
	"time"

	"github.com/spf13/cobra"

	"github.com/waymark/waymark/internal/app"
	"github.com/waymark/waymark/internal/diag"
)

// exploringFlags are those of explore and of map verify.
type exploringFlags struct {
	options     app.ExploreOptions
	inputs      inputFlags
	allow, deny []string
}

func (f *exploringFlags) addTo(command *cobra.Command) {
	flags, options := command.Flags(), &f.options
	flags.StringVar(&options.Setup, "setup", "", "a `FLOW` that signs in")
	flags.BoolVar(&options.Write, "write", false, "let forms submit, and other requests through that may change data")
	flags.StringArrayVar(&f.allow, "allow", nil, "try the controls, and let the requests through, whose caption or address matches this `REGEX`")
	flags.StringArrayVar(&f.deny, "deny", nil, "skip the controls, and block the requests, whose caption or address matches this `REGEX`")
	flags.IntVar(&options.Workers, "workers", 0, "use `N` pages at a time (default: chosen by the number of cores)")
	flags.DurationVar(&options.Timeout, "timeout", 0, "how long a step may wait for its control (default 2s)")
	flags.BoolVar(&options.Headed, "headed", false, "show the browser's windows")
	f.inputs.addVariablesTo(command)
}

func (f *exploringFlags) read(command *cobra.Command, out *console) (app.ExploreOptions, error) {
	options := f.options
	source, err := f.inputs.source(nil)
	var mistakes diag.List
	mistakes.Add(err)
	options.Allow, options.Deny = patterns("--allow", f.allow, &mistakes), patterns("--deny", f.deny, &mistakes)
	if options.Budget < 0 || options.Workers < 0 || options.Timeout < 0 {
		mistakes.Add(diag.New(diag.Usage, "--budget, --workers and --timeout must be more than 0"))
	}
	options.Via, options.Vars, options.Ask = via, source.Vars, out.asker(command.Context())
	return options, mistakes.Err()
}

func exploreCommand(out *console) *cobra.Command {
	var flags exploringFlags
	command := &cobra.Command{
		Use: "explore URL", Short: "Build a map of an app's screens, changing none of its data", Args: cobra.ExactArgs(1),
		Example: "  waymark explore http://localhost:3000 -o map --setup _sign-in.flow.yaml --budget 2m",
		RunE: func(command *cobra.Command, args []string) error {
			options, err := flags.read(command, out)
			if err != nil {
				return err
			}
			var mistakes diag.List
			printer, began := out.printer(), time.Now()
			options.URL, options.OnProgress = args[0], printer.Exploring()
			drawn, err := app.Explore(command.Context(), options)
			if drawn == nil {
				return out.failedOnTheWay(err)
			}
			if printer.Explored(options.Dir, drawn, time.Since(began)); out.json {
				mistakes.Add(out.printJSON(map[string]any{
					"dir": options.Dir, "complete": drawn.Complete, "states": len(drawn.States), "transitions": len(drawn.Transitions),
					"skipped": len(drawn.Skipped), "problems": drawn.Problems,
				}))
			}
			mistakes.Add(err)
			return mistakes.Err()
		},
	}
	command.Flags().StringVarP(&flags.options.Dir, "output", "o", "map", "the map's `DIR`")
	command.Flags().DurationVar(&flags.options.Budget, "budget", 0, "stop after this `DURATION`")
	flags.addTo(command)
	return command
}

func patterns(flag string, texts []string, mistakes *diag.List) (all []*regexp.Regexp) {
	for _, each := range texts {
		pattern, err := regexp.Compile("(?i)" + each)
		if all = append(all, pattern); err != nil {
			mistakes.Add(diag.New(diag.Usage, "%s: %v", flag, err).WithHint("it is a regular expression, so write .* for anything"))
		}
	}
	return all
}
