package cli

import (
	"cmp"
	"context"
	"fmt"
	"net"
	"net/http"
	"os"
	"time"

	"github.com/spf13/cobra"

	"github.com/waymark/waymark/internal/app"
	"github.com/waymark/waymark/internal/demo"
	"github.com/waymark/waymark/internal/diag"
	"github.com/waymark/waymark/internal/flow"
)

type demoFlags struct {
	runFlags
	serve  bool
	port   int
	folder string
}

func demoCommand(out *console) *cobra.Command {
	var flags demoFlags
	command := &cobra.Command{
		Use:     "demo",
		Short:   "Run example flows on a small built-in shop",
		Example: "  waymark demo\n  waymark demo --serve --port 4100 -o flows",
		Args:    cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			if err := flags.validate(command); err != nil {
				return err
			}
			return out.demo(command.Context(), flags)
		},
	}
	command.Flags().BoolVar(&flags.serve, "serve", false, "keep the shop open until Ctrl-C instead of running the flows")
	command.Flags().IntVar(&flags.port, "port", 0, "the shop's port on 127.0.0.1 (default: any that is free)")
	command.Flags().StringVarP(&flags.folder, "output", "o", "", "copy the example flows into `DIR`")
	flags.addTo(command)
	return command
}

func (c *console) demo(ctx context.Context, flags demoFlags) error {
	printer := c.printer()
	if flags.folder != "" {
		// CopyFS overwrites nothing.
		if err := os.CopyFS(flags.folder, demo.Flows()); err != nil {
			return diag.New(diag.Usage, "cannot copy the flows: %v", err).WithHint("name a new folder")
		}
		printer.Line("Copied the example flows to %s", flags.folder)
	}
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", fmt.Sprintf("127.0.0.1:%d", flags.port))
	if err != nil {
		return diag.New(diag.Environment, "cannot open the shop: %v", err).WithHint("choose another --port")
	}
	server := &http.Server{Handler: demo.Handler(), ReadHeaderTimeout: time.Minute}
	go server.Serve(listener) //nolint:errcheck // It returns when the server is closed.
	defer server.Close()
	address := "http://" + listener.Addr().String()

	if flags.serve {
		printer.Line("The shop is open at %s until you press Ctrl-C.", address)
		printer.Line("Run flows on it with: waymark run --base-url %s", address)
		<-ctx.Done()
		return nil
	}
	flows, err := app.Load(app.Source{FS: demo.Flows()})
	if err != nil {
		return err
	}
	printer.Line("Running the example flows on the demo shop at %s\n", address)
	options := &flags.options
	options.BaseURL, options.Via, options.Capture = flow.BaseURL(address), "demo", cmp.Or(options.Capture, "all")
	if options.Reports.HTML == "" {
		options.Reports.HTML = app.OwnFile("demo-report.html")
	}
	if err := c.run(ctx, flows, flags.runFlags); err != nil {
		return err
	}
	printer.Line("\nTo read the flows and try your own: waymark demo --serve -o flows")
	if options.Reports.HTML != "" {
		printer.Line("Open the report in a browser: %s", options.Reports.HTML)
	}
	return nil
}
