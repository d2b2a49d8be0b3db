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

// sourceEndings are those of files that a person edits. An app's logs and databases would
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
	// What the flows write is no change to answer.
	written := map[string]bool{absolute(options.Reports.HTML): true}
	options.onWritten = func(path string) { written[absolute(path)] = true }
	for changed, open := []string(nil), true; open; changed, open = <-changes {
		flows, err := Load(source)
		isShared := func(file string) bool {
			return !isFlowFile(file) && slices.Contains(sourceEndings, filepath.Ext(file)) || file == absolute(source.Data)
		}
		options.Touching = slices.DeleteFunc(changed, func(file string) bool { return written[file] })
		switch {
		case changed == nil || slices.ContainsFunc(options.Touching, isShared):
			options.Touching = nil
		case err != nil && !slices.ContainsFunc(options.Touching, isFlowFile),
			err == nil && !slices.ContainsFunc(flows.flows, func(each loadedFlow) bool { return options.takes(&each) }):
			continue
		}
		// The server outlives each run, which finds it answering.
		if err == nil && stopServer == nil {
			if stopServer, err = flows.startServer(ctx, options.BaseURL); err == nil {
				defer stopServer()
			}
		}
		run(flows, options, err)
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
