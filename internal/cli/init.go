package cli

import (
	"cmp"
	"encoding/json"

	"github.com/spf13/cobra"

	"github.com/waymark/waymark/internal/app"
	"github.com/waymark/waymark/internal/flow"
	"github.com/waymark/waymark/internal/reference"
)

func initCommand(out *console) *cobra.Command {
	var baseURL flow.BaseURL
	command := &cobra.Command{
		Use:   "init [DIR]",
		Short: "Start a project: settings, a first flow and a schema for editors",
		Args:  cobra.MaximumNArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			if err := baseURL.Validate(); err != nil {
				return err
			}
			written, kept, err := app.Init(cmp.Or(append(args, ".")...), baseURL, reference.Schema())
			if err != nil {
				return err
			}
			for _, file := range written {
				out.printer().Line("Wrote %s", file)
			}
			for _, file := range kept {
				out.printer().Line("Kept %s, which was there", file)
			}
			return out.say(map[string][]string{"written": written, "kept": kept}, "\nStart your app, and then: waymark run")
		},
	}
	command.Flags().StringVar((*string)(&baseURL), "base-url", "http://localhost:3000", "the app's `URL`")
	return command
}

func schemaCommand(out *console) *cobra.Command {
	return &cobra.Command{
		Use:   "schema",
		Short: "Print the JSON Schema of a flow, for editors",
		Args:  cobra.NoArgs,
		RunE:  func(*cobra.Command, []string) error { return out.printJSON(json.RawMessage(reference.Schema())) },
	}
}
