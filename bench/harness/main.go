// Package harness is what the benchmarks' commands share: starting and ending, and printing Markdown.
package harness

import (
	"context"
	"log"
	"os"
	"os/signal"
	"syscall"
)

// Main runs a command, and exits with 2 for bad options, with 130 after an interrupt and with 1 after any other error.
func Main[Options any](name string, parse func(args []string) (Options, error), run func(context.Context, Options) error) {
	log.SetFlags(0)
	options, err := parse(os.Args[1:])
	if err != nil {
		log.Printf("%s: %v", name, err)
		os.Exit(2)
	}
	// Otherwise a closed pipe, as after `| head`, would end the process with a server still running.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err = run(ctx, options)
	interrupted := ctx.Err() != nil
	stop()
	if interrupted {
		os.Exit(130)
	}
	if err != nil {
		log.Fatalf("%s: %v", name, err)
	}
}
