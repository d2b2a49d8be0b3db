package cli

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/spf13/cobra"

	"github.com/waymark/waymark/internal/app"
	"github.com/waymark/waymark/internal/diag"
)

// runFlags are those of every command that runs flows.
type runFlags struct {
	options     app.Options
	retries     int
	grep, shard string
	debug       bool
	// debugAfter is the number of the last step to run before the first pause.
	debugAfter int
}

func (r *runFlags) addTo(command *cobra.Command) {
	flags, options := command.Flags(), &r.options
	flags.IntVar(&options.Workers, "workers", 0, "run `N` flows at a time (default: chosen by the number of cores)")
	flags.IntVar(&options.Repeat, "repeat", 1, "run each flow `N` times")
	flags.IntVar(&r.retries, "retries", 0, "run a flow that fails up to `N` more times; if it then passes, it is flaky")
	flags.StringSliceVar(&options.Tags, "tag", nil, "run only flows with this `TAG`, or with '!TAG' only those without it")
	flags.StringVar(&r.grep, "grep", "", "run only flows whose name or file matches this `REGEX`, in any letter case")
	flags.StringVar(&r.shard, "shard", "", "run only part I of N, written `I/N`")
	flags.StringVar(&options.Map, "map", "", "note the states that flows pass in the map in `DIR`, for map coverage")
	r.addForOneFlow(command)
}

// addForOneFlow adds those that do not choose or schedule flows.
func (r *runFlags) addForOneFlow(command *cobra.Command) {
	flags, options := command.Flags(), &r.options
	options.Via = via
	flags.DurationVar(&options.Timeout, "timeout", 0, "how long each step may wait (default 5s; a navigation gets at least 30s)")
	flags.StringVar(&options.Capture, "capture", "", "keep pictures, the DOM and the outline for `STEPS`: failure (the default) or all")
	flags.BoolVar(&options.NoHistory, "no-history", false, "keep no record of this run")
	flags.BoolVar(&options.Heals.Strict, "strict", false, "fail a flow that passes only by healing (default where CI is set)")
	flags.BoolVar(&options.Heals.Allow, "allow-heals", false, "let such a flow pass where CI is set")
	addReportFlags(command, &options.Reports)
	flags.StringVar(&options.Device, "device", "", "emulate the phone or tablet of this `NAME`")
	flags.BoolVar(&options.Headed, "headed", false, "show the browser's window")
	flags.BoolVar(&r.debug, "debug", false, "pause before the first step, and take commands")
	flags.StringVar(&options.Address, "cdp", "", "use the running browser at `ADDRESS`: a port, host:port or URL")
}

func addReportFlags(command *cobra.Command, reports *app.Reports) {
	command.Flags().StringVar(&reports.HTML, "html", "", "write a self-contained HTML report to `FILE`")
	command.Flags().StringVar(&reports.JUnit, "junit", "", "write a JUnit report to `FILE`")
}

// validate also completes the options.
func (r *runFlags) validate(command *cobra.Command) error {
	const mostRepeats = 1_000_000
	options := &r.options
	for name, value := range map[string]int64{"workers": int64(options.Workers), "repeat": int64(options.Repeat), "timeout": int64(options.Timeout)} {
		if command.Flags().Changed(name) && value <= 0 {
			return diag.New(diag.Usage, "--%s must be more than 0", name)
		}
	}
	if options.Repeat > mostRepeats || r.retries < 0 {
		return diag.New(diag.Usage, "--repeat must be at most %d, and --retries at least 0", mostRepeats)
	}
	if command.Flags().Changed("retries") {
		options.Retries = &r.retries
	}
	if r.shard != "" {
		_, err := fmt.Sscanf(r.shard, "%d/%d", &options.Shard, &options.Shards)
		if err != nil || options.Shard < 1 || options.Shard > options.Shards {
			return diag.New(diag.Usage, "%q is not a shard", r.shard).WithHint("write it as in 1/4, counting from 1")
		}
	}
	if r.grep != "" {
		var err error
		if options.Grep, err = regexp.Compile("(?i)" + r.grep); err != nil {
			return diag.New(diag.Usage, "--grep: %v", err)
		}
	}
	return options.Validate()
}

// inputFlags give variables their values. --var is no map flag, which would split values at commas and repeat them in errors.
type inputFlags struct {
	variables []string
	data      string
}

func (i *inputFlags) addVariablesTo(command *cobra.Command) {
	command.Flags().StringArrayVar(&i.variables, "var", nil, "give a variable its value, as `NAME=VALUE`")
}

func (i *inputFlags) addTo(command *cobra.Command) {
	i.addVariablesTo(command)
	command.Flags().StringVar(&i.data, "data", "", "run each flow once for each row of this CSV or JSON `FILE`")
}

func (i *inputFlags) source(paths []string) (app.Source, error) {
	source := app.Source{Paths: paths, Vars: map[string]string{}, Data: i.data}
	for _, flag := range i.variables {
		name, value, found := strings.Cut(flag, "=")
		if !found || name == "" {
			return source, diag.New(diag.Usage, "--var takes NAME=VALUE")
		}
		source.Vars[name] = value
	}
	return source, nil
}
