package cli

import (
	"context"
	"maps"
	"strings"

	"github.com/spf13/cobra"

	"github.com/waymark/waymark/internal/app"
	"github.com/waymark/waymark/internal/diag"
	"github.com/waymark/waymark/internal/report"
	"github.com/waymark/waymark/internal/result"
)

func recordCommand(out *console) *cobra.Command {
	var options app.RecordOptions
	var inputs inputFlags
	var verify bool
	command := &cobra.Command{
		Use: "record [URL]", Short: "Record what you do in a browser as a flow", Args: cobra.MaximumNArgs(1),
		Example: "  waymark record http://localhost:3000 -o checkout.flow.yaml\n  waymark record --into checkout.flow.yaml --after 4",
		RunE: func(command *cobra.Command, args []string) error {
			source, err := inputs.source(nil)
			if err != nil {
				return err
			}
			terminal := report.NewRecording(out.printer())
			options.URL, options.Vars, options.Listener, options.Ask = strings.Join(args, ""), source.Vars, terminal, out.asker(command.Context())
			recorded, err := app.Record(command.Context(), options)
			if terminal.Flush(); err != nil {
				return out.failedOnTheWay(err)
			}
			return out.concludeRecording(command.Context(), recorded, options, verify)
		},
	}
	flags := command.Flags()
	options.Via = via
	flags.StringVarP(&options.Output, "output", "o", "", "write the flow to this new `FILE`, and its lock beside it")
	flags.BoolVar(&options.Force, "force", false, "replace the file if it is there")
	flags.StringVar(&options.Into, "into", "", "run the flow in this `FILE`, and add what is recorded to it")
	flags.StringVar(&options.After, "after", "", "with --into, the id or the number of the `STEP` to record after (default: the last)")
	flags.StringVar(&options.Address, "cdp", "", "record the open tab of the running browser at `ADDRESS`: a port, host:port or URL")
	flags.StringVar((*string)(&options.BaseURL), "base-url", "", "the `URL` that relative addresses start from")
	flags.BoolVar(&options.NoAssertions, "no-assertions", false, "propose no assertions")
	flags.BoolVar(&verify, "verify", false, "run the flow afterwards in a clean context, which repeats its side effects")
	inputs.addVariablesTo(command)
	return command
}

// failedOnTheWay gives a step that has failed ahead of the recording the status of a failed flow.
func (c *console) failedOnTheWay(err error) error {
	first := diag.All(err)[0]
	if first.Line == 0 || first.Code == diag.Invalid || first.Code == diag.Usage || exitStatus(first.Code) != exitUsage {
		return err
	}
	report.NewPrinter(c.stderr).Errors(diag.All(err))
	if c.json {
		_ = c.printJSON(result.Summary{Status: result.Failed, Errors: diag.All(err)}) // The status says enough.
	}
	return errFlowsFailed
}

func (c *console) concludeRecording(ctx context.Context, recorded app.Recorded, options app.RecordOptions, verify bool) (err error) {
	printer := c.printer()
	printer.Line("Saved %s to %s", report.Count(recorded.Steps, "step"), recorded.File)
	for _, name := range recorded.Secrets {
		printer.Line("%s is a secret, and its value was not saved. A run asks for it, or store it with: waymark secret set %s", name, name)
	}
	document := struct {
		app.Recorded
		Verified *bool `json:"verified,omitempty"`
	}{Recorded: recorded}
	if verify {
		// The Ctrl-C that has ended the recording is not meant for this.
		err = c.verify(context.WithoutCancel(ctx), recorded, options)
		document.Verified = new(err == nil)
	}
	if c.json {
		if failure := c.printJSON(document); failure != nil {
			return failure
		}
	}
	return err
}

func (c *console) verify(ctx context.Context, recorded app.Recorded, options app.RecordOptions) error {
	ctx, stop := untilInterrupted(ctx)
	defer stop()
	maps.Copy(options.Vars, recorded.Values)
	flows, err := app.Load(app.Source{Paths: []string{recorded.File}, Vars: options.Vars})
	if err != nil {
		return err
	}
	quiet := *c
	if c.json {
		quiet.json, quiet.stdout = false, c.stderr
	}
	return quiet.run(ctx, flows, runFlags{options: app.Options{BaseURL: options.BaseURL, Via: via, Heals: app.Heals{Strict: true}, Retries: new(0)}})
}
