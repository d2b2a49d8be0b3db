package cli

import (
	"slices"

	"github.com/spf13/cobra"

	"github.com/waymark/waymark/internal/atlas"
	"github.com/waymark/waymark/internal/diag"
	"github.com/waymark/waymark/internal/report"
)

func mapCommand(out *console) *cobra.Command {
	command := &cobra.Command{
		Use:   "map",
		Short: "Use the map that explore has made of an app",
		Args:  cobra.NoArgs,
		RunE:  func(command *cobra.Command, _ []string) error { return command.Help() },
	}
	command.AddCommand(mapPathCommand(out), mapPlanCommand(out), mapFlowsCommand(out), mapCoverageCommand(out), mapVerifyCommand(out), mapDiffCommand(out), mapExportCommand(out))
	return command
}

// withMap loads the one that the first argument names.
func withMap(use func(*atlas.Map, []string) error) func(*cobra.Command, []string) error {
	return func(_ *cobra.Command, args []string) error {
		m, err := atlas.Load(args[0])
		if err != nil {
			return err
		}
		return use(m, args)
	}
}

// destination is where a command writes, and whether it may replace what is there.
type destination struct {
	path  string
	force bool
}

func (d *destination) addTo(command *cobra.Command, usage string) {
	command.Flags().StringVarP(&d.path, "output", "o", "", usage)
	command.Flags().BoolVar(&d.force, "force", false, "replace files that are there")
}

func oneOf(flag, value string, choices ...string) error {
	if !slices.Contains(choices, value) {
		return diag.New(diag.Usage, "%s cannot be %q", flag, value).WithHint("%s", diag.Suggest(value, choices))
	}
	return nil
}

// present prints the document with --json, and otherwise what it is to people.
func (c *console) present(document any, forPeople func(*report.Printer)) error {
	if c.json {
		return c.printJSON(document)
	}
	forPeople(c.printer())
	return nil
}
