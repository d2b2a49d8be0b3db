package cli

import (
	"github.com/spf13/cobra"

	"github.com/waymark/waymark/internal/app"
)

func versionCommand(out *console) *cobra.Command {
	return &cobra.Command{
		Use:   "version",
		Short: "Print the version",
		Args:  cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			version := app.Version()
			return out.say(map[string]string{"version": version}, "waymark %s", version)
		},
	}
}
