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

	"github.com/waymark/waymark/internal/diag"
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
	return record
}

// Run implements suite.Jobs. It runs a flow that fails again, as often as there are retries.
func (r *Run) Run(ctx context.Context, index int) result.Flow {
	r.started.Add(1)
	each, planned, progress := r.entry(index), r.NotRun(index), r.options.Progress
	config := r.config(each, planned.RunID)
	if progress != nil {
		progress.FlowStarted(planned)
		config.OnStep = func(step result.Step) { progress.StepEnded(planned.RunID, step) }
	}
	var earlier diag.List
	record := each.plan.Run(ctx, config)
	for len(earlier) < *cmp.Or(r.options.Retries, &each.project.settings.Retries) && record.Error != nil && ctx.Err() == nil &&
		record.Error.Code != diag.Environment && record.Error.Code != diag.Interrupted {
		earlier = append(earlier, record.Error)
		config.Setups.ForgetFailures()
		record = each.plan.Run(ctx, config)
	}
	if earlier != nil && record.Status == result.Passed {
		record.Status = result.Flaky
	}
	record.RunID, record.Profile, record.Row, record.EarlierErrors = planned.RunID, planned.Profile, planned.Row, earlier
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
		Keep: func(folder, name string, data []byte) (string, error) {
			return each.project.keep(filepath.Join(folder, fmt.Sprintf("%s-%d-%s", runID, kept.Add(1), name)), data)
		},
	}
}
