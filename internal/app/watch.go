package app

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/waymark/waymark/internal/diag"
	"github.com/waymark/waymark/internal/watch"
)

// sourceEndings are those of files that a person edits. An app's logs and databases, and what flows write, would
// otherwise start one run after another.
var sourceEndings = strings.Fields(`.html .css .scss .sass .less .js .jsx .mjs .cjs .ts .tsx .vue .svelte .astro .go .py .rb
	.erb .php .java .kt .cs .rs .ex .heex .tmpl .env .yaml .yml .har`)

// Watch calls run now and after each change: with the flows that use a changed flow's file, or with all of them after a
// change to the app or the settings. run also gets the mistakes of flows that do not load. It ends with ctx.
func Watch(ctx context.Context, source Source, options Options, run func(*Suite, Options, error)) error {
	changes, err := watch.Changes(ctx, watchedFolders(source))
	if err != nil {
		return err
	}
	var stopServer func()
	for changed, open := []string(nil), true; open; changed, open = <-changes {
		data, _ := filepath.Abs(source.Data) // Without a working folder nothing loads.
		relevant := slices.DeleteFunc(slices.Clone(changed), func(file string) bool {
			return !isFlowFile(file) && !slices.Contains(sourceEndings, filepath.Ext(file)) && file != data
		})
		if changed != nil && len(relevant) == 0 {
			continue
		}
		flows, err := Load(source)
		// The server outlives each run, which finds it answering.
		if err == nil && stopServer == nil {
			if stopServer, err = flows.startServer(ctx, options.BaseURL); err == nil {
				defer stopServer()
			}
		}
		if options.Touching = relevant; slices.ContainsFunc(relevant, func(file string) bool { return !isFlowFile(file) }) {
			options.Touching = nil
		}
		if err != nil || options.Touching == nil || slices.ContainsFunc(flows.flows, func(each loadedFlow) bool { return options.takes(&each) }) {
			run(flows, options, err)
		}
	}
	return diag.New(diag.Interrupted, "stopped watching")
}

func watchedFolders(source Source) (folders []string) {
	paths := slices.Concat(source.Paths, []string{source.Data})
	for _, path := range slices.DeleteFunc(paths, func(path string) bool { return path == "" }) {
		if info, err := os.Stat(path); err != nil || !info.IsDir() {
			path = filepath.Dir(path)
		}
		if root, marked := findRoot(path); marked {
			path = root
		}
		folders = append(folders, path)
	}
	if root, _ := findRoot("."); len(source.Paths) == 0 {
		folders = append(folders, root)
	}
	return slices.Compact(slices.Sorted(slices.Values(folders)))
}
