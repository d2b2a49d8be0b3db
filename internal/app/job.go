package app

import (
	"cmp"
	"context"
	"crypto/rand"
	"fmt"
	"path/filepath"
	"strings"
	"sync/atomic"
	"time"

	"github.com/waymark/waymark/internal/engine"
	"github.com/waymark/waymark/internal/flow"
	"github.com/waymark/waymark/internal/result"
	"github.com/waymark/waymark/internal/yamlfile"
)

// Len implements suite.Jobs.
func (r *Run) Len() int { return len(r.entries) * max(r.options.Repeat, 1) }

func (r *Run) entry(index int) entry { return r.entries[index%len(r.entries)] }

// Serial implements suite.Jobs.
func (r *Run) Serial(index int) string { return r.entry(index).plan.Serial }

// NotRun implements suite.Jobs.
func (r *Run) NotRun(index int) result.Flow {
	each := r.entry(index)
	record := each.plan.NotRun()
	record.RunID = time.Now().UTC().Format("20060102-150405-") + strings.ToLower(rand.Text()[:8])
	record.Profile, record.Row = each.profile.Key, each.row
	origin := r.origin
	if origin.Flow, record.Origin = engine.Relative(each.project.root, each.plan.File), &origin; r.replayed != nil {
		origin.ReplayOf, record.Row = r.replayed.RunID, r.replayed.Row
	}
	return record
}

// Run implements suite.Jobs.
func (r *Run) Run(ctx context.Context, index int) result.Flow {
	r.started.Add(1)
	each, planned, progress := r.entry(index), r.NotRun(index), r.options.Progress
	config, recording := r.config(each, planned.RunID), r.record(each.project, planned)
	config.Recorder = recording.recorder()
	if progress != nil {
		progress.FlowStarted(planned)
		config.OnStep = func(step result.Step) { progress.StepEnded(planned.RunID, step) }
	}
	defer r.visits.follow(&config, planned.Origin.Flow)()
	record := each.plan.Run(ctx, config)
	record.RunID, record.Profile, record.Row, record.Origin = planned.RunID, planned.Profile, planned.Row, planned.Origin
	recording.end(record)
	if progress != nil {
		progress.FlowEnded(record)
	}
	return record
}

func (r *Run) config(each entry, runID string) engine.Config {
	var kept atomic.Int64
	return engine.Config{
		Driver: r.browser, BaseURL: r.baseURLOf(each), Inputs: each.project.inputs.withRow(r.data, each.row-1),
		DataFile: cmp.Or(r.data, &data{}).path,
		Uses:     []*yamlfile.Node{each.project.settings.Use, each.profile.Value},
		Device:   flow.Device(r.options.Device),
		Profile:  strings.Trim(each.profile.Key+"-"+r.options.Device, "-"),
		Timeout:  cmp.Or(r.options.Timeout, each.project.settings.Timeout),
		Setups:   r.setups[each.project], UpdateSnapshots: r.options.UpdateSnapshots, Hooks: r.options.Hooks,
		Healing: r.options.Heals.healing(&r.lessons), TestIDs: each.project.settings.TestIDAttributes,
		Retries: *cmp.Or(r.options.Retries, &each.project.settings.Retries),
		Root:    each.project.root, CaptureAll: cmp.Or(r.options.Capture, each.project.settings.Capture) == "all",
		Keep: func(folder, name string, data []byte) (string, error) {
			prefix := fmt.Sprintf("%s-%d", runID, kept.Add(1))
			// Equal failures share their picture, and a prune knows it by this.
			if folder == failuresFolder {
				prefix = shortID(result.IDOf(data))
			}
			return each.project.keep(filepath.Join(folder, prefix+"-"+name), data)
		},
	}
}
