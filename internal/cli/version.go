package cli

import (
	"runtime/debug"

	"github.com/spf13/cobra"
)

func versionCommand(out *console) *cobra.Command {
	return &cobra.Command{
		Use:   "version",
		Short: "Print the version",
		Args:  cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			version := "(devel)"
			if build, ok := debug.ReadBuildInfo(); ok && build.Main.Version != "" {
				version = build.Main.Version
			}
			return out.say(map[string]string{"version": version}, "waymark %s", version)
		},
	}
}
