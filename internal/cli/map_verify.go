package cli

import (
	"slices"

	"github.com/spf13/cobra"

	"github.com/waymark/waymark/internal/app"
	"github.com/waymark/waymark/internal/atlas"
	"github.com/waymark/waymark/internal/report"
)

func mapVerifyCommand(out *console) *cobra.Command {
	var flags exploringFlags
	command := &cobra.Command{
		Use: "verify DIR", Short: "Check a build against the map's captures", Args: cobra.ExactArgs(1),
		Example: "  waymark map verify map --base-url http://localhost:4000",
		RunE: func(command *cobra.Command, args []string) error {
			options, err := flags.read(command, out)
			if err != nil {
				return err
			}
			options.Dir = args[0]
			verdicts, err := app.VerifyMap(command.Context(), options)
			if err != nil {
				return out.failedOnTheWay(err)
			}
			differs := slices.ContainsFunc(verdicts, func(each atlas.Verdict) bool { return each.Status != atlas.Same })
			document := map[string]any{"status": map[bool]string{true: "failed", false: "passed"}[differs], "states": verdicts}
			if err := out.present(document, func(p *report.Printer) { p.Verdicts(verdicts) }); err != nil || !differs {
				return err
			}
			return errFlowsFailed
		},
	}
	command.Flags().StringVar((*string)(&flags.options.BaseURL), "base-url", "", "the build's `URL` (default: the one that was explored)")
	flags.addTo(command)
	return command
}
