// Command explore measures exploring with the real binary, on apps whose screens are known and on Gitea, beside
// Crawljax. It prints Markdown. Run it with `make bench-explore`.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/waymark/waymark/bench/explore/fixtures"
	"github.com/waymark/waymark/bench/harness"
)

type options struct {
	apps, tools, settings []string
	budget                time.Duration
	workers               int
	waymark, keep, shared string
	serveGitea            bool
}

func main() { harness.Main("explore", parseOptions, measure) }

func parseOptions(args []string) (options, error) {
	opts := options{shared: os.Getenv("WAYMARK_SHARED")}
	flags := flag.NewFlagSet("explore", flag.ExitOnError)
	list := func(target *[]string, name, usage string, all ...string) {
		*target = all
		flags.Func(name, fmt.Sprintf("%s (default %s)", usage, strings.Join(all, ",")), func(text string) error {
			*target = strings.Split(text, ",")
			if slices.ContainsFunc(*target, func(each string) bool { return !slices.Contains(all, each) }) {
				return fmt.Errorf("it takes some of %s", strings.Join(all, ","))
			}
			return nil
		})
	}
	list(&opts.apps, "apps", "the apps to explore", append(slices.Clone(fixtures.Names), gitea)...)
	list(&opts.tools, "tools", "the tools to measure", "waymark", "crawljax")
	list(&opts.settings, "crawljax", "the settings to run Crawljax with; its best one counts", crawljaxSettings...)
	flags.DurationVar(&opts.budget, "budget", time.Minute, "how long each tool has for each app")
	flags.IntVar(&opts.workers, "workers", 0, "pages at a time (default: Waymark's own choice, and a browser per core for Crawljax)")
	flags.StringVar(&opts.waymark, "waymark", "bin/waymark", "the Waymark binary")
	flags.StringVar(&opts.keep, "keep", "", "a new folder to leave the maps, flows and logs in")
	flags.BoolVar(&opts.serveGitea, "serve-gitea", false, "only seed and serve Gitea, and on Ctrl-C say what has changed in it")
	if err := flags.Parse(args); err != nil {
		return opts, err
	}
	switch {
	case flags.NArg() > 0:
		return opts, fmt.Errorf("unexpected argument %q", flags.Arg(0))
	case opts.workers < 0 || opts.budget <= 0:
		return opts, errors.New("-workers and -budget must be above 0")
	case opts.serveGitea && opts.shared == "":
		return opts, errors.New("-serve-gitea needs WAYMARK_SHARED")
	}
	var err error
	if opts.keep != "" {
		// A map that is there already would be resumed, and not measured.
		if entries, _ := os.ReadDir(opts.keep); len(entries) > 0 {
			return opts, fmt.Errorf("%s is not empty", opts.keep)
		}
		if opts.keep, err = filepath.Abs(opts.keep); err != nil {
			return opts, err
		}
	}
	opts.waymark, err = filepath.Abs(opts.waymark)
	return opts, err
}

func measure(ctx context.Context, opts options) (err error) {
	folder := opts.keep
	if folder == "" {
		if folder, err = os.MkdirTemp("", "waymark-explore-"); err != nil {
			return err
		}
		defer os.RemoveAll(folder)
	}
	if opts.serveGitea {
		return serveGitea(ctx, opts, folder)
	}
	var rival *crawljax
	if slices.Contains(opts.tools, "crawljax") {
		if rival, err = installCrawljax(ctx, folder); err != nil {
			return fmt.Errorf("installing Crawljax (-tools waymark does without): %w", err)
		}
	}
	var results []appResult
	defer func() { report(opts, results) }()
	for _, name := range opts.apps {
		if name == gitea && opts.shared == "" {
			fmt.Print("Skipped because WAYMARK_SHARED is unset: Gitea.\n\n")
			continue
		}
		result, err := measureApp(ctx, opts, rival, name, filepath.Join(folder, name))
		if err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		results = append(results, result)
	}
	return nil
}

func measureApp(ctx context.Context, opts options, rival *crawljax, name, folder string) (appResult, error) {
	result := appResult{name: name}
	if slices.Contains(opts.tools, "waymark") {
		p := project{opts.waymark, folder}
		ours, err := tryTool(ctx, opts, name, "Waymark", func(app *instance) ([]state, error) { return p.explore(ctx, opts, app) })
		if err != nil {
			return result, err
		}
		result.ours = &ours
		if result.flows, err = p.runFlows(ctx, opts, name); err != nil {
			result.flows.failures = []string{err.Error()}
		}
	}
	if rival == nil {
		return result, ctx.Err()
	}
	for _, setting := range opts.settings {
		theirs, err := tryTool(ctx, opts, name, "Crawljax, "+setting, func(app *instance) ([]state, error) {
			return rival.crawl(ctx, opts, app, setting)
		})
		if err != nil {
			return result, err
		}
		result.theirs = append(result.theirs, theirs)
	}
	return result, nil
}

// tryTool gives a tool an instance of its own.
func tryTool(ctx context.Context, opts options, name, tool string, explore func(*instance) ([]state, error)) (trial, error) {
	log.Printf("%s: %s", name, tool)
	app, err := start(ctx, opts, name)
	if err != nil {
		return trial{}, err
	}
	defer app.stop()
	states, err := explore(app)
	if err != nil {
		return trial{}, fmt.Errorf("%s: %w", tool, err)
	}
	result := count(app, states, opts.budget)
	result.tool = tool
	result.changes, err = app.changes(ctx)
	return result, err
}

func serveGitea(ctx context.Context, opts options, folder string) error {
	// It must outlive Ctrl-C, for its data to be read.
	lasting := context.WithoutCancel(ctx)
	app, err := startGitea(lasting, opts.shared)
	if err != nil {
		return err
	}
	defer app.stop()
	if err := (project{folder: folder}).create(app); err != nil {
		return err
	}
	fmt.Printf("%s/\n%s\n", app.url, filepath.Join(folder, signInFile))
	<-ctx.Done()
	changes, err := app.changes(lasting)
	fmt.Printf("Changes: %q\n", changes)
	return err
}
