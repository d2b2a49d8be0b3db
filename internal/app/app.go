// Package app wires project settings, the driver and the engine together, once, for every way in.
package app

import (
	"cmp"
	"context"
	"crypto/rand"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/waymark/waymark/internal/action"
	"github.com/waymark/waymark/internal/chromium"
	"github.com/waymark/waymark/internal/diag"
	"github.com/waymark/waymark/internal/engine"
	"github.com/waymark/waymark/internal/flow"
	"github.com/waymark/waymark/internal/result"
	"github.com/waymark/waymark/internal/suite"
	"github.com/waymark/waymark/internal/yamlfile"
)

// Suite is a set of flows that have been checked.
type Suite struct {
	flows []loadedFlow
}

type loadedFlow struct {
	plan    *engine.Plan
	project *project
}

// Load checks the flows that paths name, or those under the working folder, and returns every mistake in them.
func Load(paths []string, variables map[string]string) (*Suite, error) {
	if len(paths) == 0 {
		paths = []string{"."}
	}
	files, err := discover(paths)
	if err != nil {
		return nil, err
	}
	return load(files, yamlfile.ReadText, variables)
}

// LoadFS is Load for the flows at the top of a file system.
func LoadFS(folder fs.FS, variables map[string]string) (*Suite, error) {
	files, err := fs.Glob(folder, "[^_]*.flow.yaml")
	if err != nil {
		return nil, err
	}
	return load(files, func(name string) (string, error) {
		data, err := fs.ReadFile(folder, name)
		return string(data), err
	}, variables)
}

func load(files []string, read func(string) (string, error), variables map[string]string) (*Suite, error) {
	loaded := &Suite{}
	actions := action.Builtin()
	known := projects{given: variables, byRoot: map[string]*project{}}
	var mistakes diag.List
	for _, file := range files {
		owner, err := known.of(file)
		mistakes.Add(err)
		text, err := read(file)
		if err == nil {
			var plan *engine.Plan
			plan, err = engine.Compile(file, text, actions, owner.inputs)
			loaded.flows = append(loaded.flows, loadedFlow{plan, owner})
		}
		mistakes.Add(err)
	}
	if len(mistakes) > 0 {
		return nil, mistakes
	}
	return loaded, nil
}

// Files lists the flows' files.
func (s *Suite) Files() []string {
	files := make([]string, len(s.flows))
	for i, each := range s.flows {
		files[i] = each.plan.File
	}
	return files
}

// Options override a project's settings. Their zero values do not.
type Options struct {
	BaseURL flow.BaseURL
	Workers int
	Timeout time.Duration
	Repeat  int
	Headed  bool
	// Address names a running browser to use.
	Address string
}

// Progress is told of a run as it goes, from several goroutines. Each flow is known by its run's id.
type Progress interface {
	RunStarted(flows int)
	FlowStarted(planned result.Flow)
	StepEnded(runID string, step result.Step)
	FlowEnded(ended result.Flow)
}

// Run runs the flows. It returns an error only if they are not ready to run, and then it has started no browser.
func (s *Suite) Run(ctx context.Context, options Options, progress Progress) (result.Run, error) {
	// Settings for the run as a whole are those of its first flow's project.
	settings := s.flows[0].project.settings
	repeat := max(options.Repeat, 1)
	browser := chromium.New(chromium.Options{
		Address: options.Address, Headed: options.Headed, Args: settings.BrowserArgs, Pages: repeat * len(s.flows),
	})
	defer browser.Close()

	var once []suite.Job
	var mistakes diag.List
	for _, each := range s.flows {
		own := each.project.settings
		config := engine.Config{
			Driver: browser, BaseURL: cmp.Or(options.BaseURL, own.BaseURL), Use: own.Use, Timeout: cmp.Or(options.Timeout, own.Timeout),
		}
		mistakes.Add(each.plan.Ready(config.BaseURL))
		once = append(once, job{each, config, progress})
	}
	if len(mistakes) > 0 {
		return result.Run{}, mistakes
	}
	workers := suite.DefaultWorkers()
	if options.Headed {
		workers = 1 // A person is watching.
	}
	jobs := slices.Repeat(once, repeat)
	progress.RunStarted(len(jobs))
	return suite.Run(ctx, jobs, cmp.Or(options.Workers, settings.Workers, workers)), nil
}

type job struct {
	loadedFlow
	config   engine.Config
	progress Progress
}

func (j job) NotRun() result.Flow {
	record := j.plan.NotRun()
	record.RunID = time.Now().UTC().Format("20060102-150405-") + strings.ToLower(rand.Text()[:8])
	return record
}

func (j job) Run(ctx context.Context) result.Flow {
	planned := j.NotRun()
	j.progress.FlowStarted(planned)
	j.config.OnStep = func(step result.Step) { j.progress.StepEnded(planned.RunID, step) }
	j.config.KeepScreenshot = func(png []byte) (string, error) {
		return j.project.keep(filepath.Join("failures", planned.RunID+".png"), png)
	}
	record := j.plan.Run(ctx, j.config)
	record.RunID = planned.RunID
	j.progress.FlowEnded(record)
	return record
}
