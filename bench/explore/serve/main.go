// Command serve serves one of the apps that exploring is tested on, and on exit lists the changes it was asked for.
package main

import (
	"context"
	"flag"
	"fmt"
	"net"
	"net/http"
	"os"
	"path/filepath"

	"github.com/waymark/waymark/bench/explore/fixtures"
	"github.com/waymark/waymark/bench/harness"
)

type options struct {
	app  *fixtures.App
	port int
}

func main() { harness.Main("serve", parseOptions, serve) }

func parseOptions(args []string) (options, error) {
	flags := flag.NewFlagSet("serve", flag.ExitOnError)
	name := flags.String("app", "admin", fmt.Sprint("one of ", fixtures.Names))
	port := flags.Int("port", 0, "the port (default: a free one)")
	nextBuild := flags.Bool("next-build", false, "serve the version that has lost a screen and changed another")
	lasting := flags.Bool("lasting-sessions", false, "never let a sign-in expire")
	if err := flags.Parse(args); err != nil {
		return options{}, err
	}
	app := fixtures.New(*name)
	if app == nil || flags.NArg() > 0 {
		return options{}, fmt.Errorf("-app takes one of %v", fixtures.Names)
	}
	app.NextBuild.Store(*nextBuild)
	if *lasting {
		app.SessionLimit.Store(0)
	}
	return options{app, *port}, nil
}

func serve(ctx context.Context, opts options) error {
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", fmt.Sprint("127.0.0.1:", opts.port))
	if err != nil {
		return err
	}
	fmt.Printf("http://%s/\n", listener.Addr())
	if opts.app.SignIn != "" {
		folder, err := os.MkdirTemp("", "waymark-serve-")
		if err != nil {
			return err
		}
		defer os.RemoveAll(folder)
		flow := filepath.Join(folder, "_sign-in.flow.yaml")
		if err := os.WriteFile(flow, []byte(opts.app.SignIn), 0o600); err != nil {
			return err
		}
		fmt.Println(flow)
	}
	context.AfterFunc(ctx, func() { listener.Close() })
	err = http.Serve(listener, opts.app)
	fmt.Printf("Changes: %q\n", opts.app.Changes())
	return err
}
