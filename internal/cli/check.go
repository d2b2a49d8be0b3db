package cli

import (
	"github.com/spf13/cobra"

	"github.com/waymark/waymark/internal/app"
	"github.com/waymark/waymark/internal/report"
	"github.com/waymark/waymark/internal/result"
)

func checkCommand(out *console) *cobra.Command {
	var inputs inputFlags
	command := &cobra.Command{
		Use:   "check [PATH...]",
		Short: "Validate flows, without a browser",
		RunE: func(_ *cobra.Command, paths []string) error {
			source, err := inputs.source(paths)
			if err != nil {
				return err
			}
			flows, err := app.Load(source)
			if err != nil {
				return err
			}
			return out.say(map[string]any{"status": result.Passed, "files": flows.Files()}, "%s checked, no errors", report.Count(len(flows.Files()), "flow"))
		},
	}
	inputs.addTo(command)
	return command
}
