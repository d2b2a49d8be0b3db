package cli

import "github.com/spf13/cobra"

func mapCommand(out *console) *cobra.Command {
	command := &cobra.Command{
		Use:   "map",
		Short: "Use the map that explore has made of an app",
		Args:  cobra.NoArgs,
		RunE:  func(command *cobra.Command, _ []string) error { return command.Help() },
	}
	return command
}
