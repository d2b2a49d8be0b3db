package cli

import (
	"regexp"
	"time"

	"github.com/spf13/cobra"

	"github.com/waymark/waymark/internal/app"
	"github.com/waymark/waymark/internal/diag"
)

func exploreCommand(out *console) *cobra.Command {
	var options app.ExploreOptions
	var inputs inputFlags
	var allow, deny []string
	command := &cobra.Command{
		Use: "explore URL", Short: "Build a map of an app's screens, changing none of its data", Args: cobra.ExactArgs(1),
		Example: "  waymark explore http://localhost:3000 -o map --setup _sign-in.flow.yaml --budget 2m",
		RunE: func(command *cobra.Command, args []string) error {
			source, err := inputs.source(nil)
			var mistakes diag.List
			mistakes.Add(err)
			options.Allow, options.Deny = patterns("--allow", allow, &mistakes), patterns("--deny", deny, &mistakes)
			if options.Budget < 0 || options.Workers < 0 || options.Timeout < 0 {
				mistakes.Add(diag.New(diag.Usage, "--budget, --workers and --timeout must be more than 0"))
			}
			if len(mistakes) > 0 {
				return mistakes
			}
			printer, began := out.printer(), time.Now()
			options.URL, options.Vars, options.Ask, options.OnProgress = args[0], source.Vars, out.asker(command.Context()), printer.Exploring()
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
	flags := command.Flags()
	options.Via = via
	flags.StringVarP(&options.Dir, "output", "o", "map", "the map's `DIR`")
	flags.StringVar(&options.Setup, "setup", "", "a `FLOW` that signs in")
	flags.BoolVar(&options.Write, "write", false, "let forms submit, and other requests through that may change data")
	flags.StringArrayVar(&allow, "allow", nil, "try the controls, and let the requests through, whose caption or address matches this `REGEX`")
	flags.StringArrayVar(&deny, "deny", nil, "skip the controls, and block the requests, whose caption or address matches this `REGEX`")
	flags.DurationVar(&options.Budget, "budget", 0, "stop after this `DURATION`")
	flags.IntVar(&options.Workers, "workers", 0, "use `N` pages at a time (default: chosen by the number of cores)")
	flags.DurationVar(&options.Timeout, "timeout", 0, "how long a step may wait for its control (default 2s)")
	flags.BoolVar(&options.Headed, "headed", false, "show the browser's windows")
	inputs.addVariablesTo(command)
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
