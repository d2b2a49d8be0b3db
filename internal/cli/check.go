package cli

import (
	"github.com/spf13/cobra"

	"github.com/waymark/waymark/internal/report"
	"github.com/waymark/waymark/internal/result"
)

func checkCommand(out *console) *cobra.Command {
	var variables variableFlags
	command := &cobra.Command{
		Use:   "check [PATH...]",
		Short: "Validate flows, without a browser",
		RunE: func(_ *cobra.Command, paths []string) error {
			flows, err := variables.load(paths)
			if err != nil {
				return err
			}
			if out.json {
				return out.printJSON(map[string]any{"status": result.Passed, "files": flows.Files()})
			}
			out.printer().Line("%s checked, no errors", report.Count(len(flows.Files()), "flow"))
			return nil
		},
	}
	variables.addTo(command)
	return command
}
