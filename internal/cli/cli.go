// Package cli is the command line. It holds no rule of the product: it reads flags, calls app and prints.
package cli

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"os"
	"os/signal"
	"slices"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/waymark/waymark/internal/diag"
	"github.com/waymark/waymark/internal/report"
	"github.com/waymark/waymark/internal/result"
)

// Exit statuses.
const (
	exitPassed      = 0
	exitFailed      = 1
	exitUsage       = 2
	exitEnvironment = 3
	exitInterrupted = 130
)

// errFlowsFailed ends a command whose failures have been reported already.
var errFlowsFailed = errors.New("a flow failed")

// console is where a command's output goes.
type console struct {
	stdin          *os.File
	stdout, stderr io.Writer
	json           bool
	printedJSON    bool
	answers        map[string]string
}

// Main runs the command line and returns its exit status.
func Main(args []string, stdin *os.File, stdout, stderr io.Writer) int {
	ctx, stop := untilInterrupted(context.Background())
	// A reader that stops early, such as head, must not end us before we have cleaned up.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
	defer stop()

	out := &console{stdin: stdin, stdout: stdout, stderr: stderr, answers: map[string]string{}}
	root := &cobra.Command{
		Use:           "waymark",
		Short:         "Waymark tests and automates user interfaces.",
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.PersistentFlags().BoolVar(&out.json, "json", false, "print one JSON document; progress goes to standard error")
	root.AddCommand(runCommand(out), checkCommand(out), recordCommand(out), exploreCommand(out), mapCommand(out), runsCommand(out), initCommand(out), secretCommand(out), schemaCommand(out), demoCommand(out), versionCommand(out))
	root.SetArgs(args)
	root.SetOut(stdout)
	root.SetErr(stderr)
	command, err := root.ExecuteContextC(ctx)
	switch {
	case err == nil:
		return exitPassed
	case errors.Is(err, errFlowsFailed):
		return exitFailed
	}
	mistakes := diag.All(err)
	// Every error of ours has a code, so this is one of cobra's.
	if mistakes[0].Code == diag.Internal {
		mistakes = diag.List{diag.New(diag.Usage, "%s", strings.Join(strings.Fields(err.Error()), " ")).WithHint("see %s --help", command.CommandPath())}
	}
	report.NewPrinter(stderr).Errors(mistakes)
	// A bad flag stops the parser before it has read the rest.
	if (out.json || slices.Contains(args, "--json")) && !out.printedJSON {
		_ = out.printJSON(result.Run{Summary: result.Summary{Status: result.Failed, Errors: mistakes}, Flows: []result.Flow{}}) // The status says enough.
	}
	return exitStatus(mistakes[0].Code)
}

func untilInterrupted(ctx context.Context) (context.Context, context.CancelFunc) {
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	// A second Ctrl-C ends the process at once.
	context.AfterFunc(ctx, stop)
	return ctx, stop
}

func exitStatus(code diag.Code) int {
	switch code {
	case diag.Interrupted:
		return exitInterrupted
	case diag.Environment, diag.File:
		return exitEnvironment
	default:
		return exitUsage
	}
}

// printer writes for people, on standard output unless that is kept for JSON.
func (c *console) printer() *report.Printer {
	if c.json {
		return report.NewPrinter(c.stderr)
	}
	return report.NewPrinter(c.stdout)
}

func (c *console) printJSON(document any) error {
	c.printedJSON = true
	encoder := json.NewEncoder(c.stdout)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	if err := encoder.Encode(document); err != nil {
		return diag.New(diag.Environment, "cannot write the result: %v", err)
	}
	return nil
}

// say prints the document with --json, and otherwise a line.
func (c *console) say(document any, format string, args ...any) error {
	if c.json {
		return c.printJSON(document)
	}
	c.printer().Line(format, args...)
	return nil
}
