// Package waymark runs Waymark flows from Go, and from go test.
package waymark

import (
	"context"
	"sync"
	"testing"
	"time"

	"github.com/waymark/waymark/internal/app"
	"github.com/waymark/waymark/internal/diag"
	"github.com/waymark/waymark/internal/flow"
	"github.com/waymark/waymark/internal/report"
	"github.com/waymark/waymark/internal/result"
	"github.com/waymark/waymark/internal/suite"
)

// What a run gives, with the fields that waymark run --json prints.
type (
	Result     = result.Run
	FlowResult = result.Flow
	StepResult = result.Step
	Status     = result.Status
	Error      = diag.Error
)

// The verdicts.
const (
	Passed  = result.Passed
	Healed  = result.Healed
	Flaky   = result.Flaky
	Failed  = result.Failed
	Skipped = result.Skipped
)

// Options are the flags of waymark run, and what only Go can add. Their zero values leave a project's settings as they are.
type Options struct {
	BaseURL                               string
	Vars                                  map[string]string
	Data                                  string
	Tags                                  []string
	Workers                               int
	Timeout                               time.Duration
	Retries                               int
	Headed                                bool
	UpdateSnapshots                       bool
	Learn, ApplyHeals, Strict, AllowHeals bool
	// Capture is "failure" or "all".
	Capture   string
	NoHistory bool
	// HTML and JUnit name the reports that Run writes. Under Test, go test does the reporting.
	HTML, JUnit string

	Actions []Action
	// BeforeStep and AfterStep are called for each step that runs, from several goroutines. An error fails the step.
	BeforeStep func(ctx context.Context, step *Step) error
	AfterStep  func(ctx context.Context, step *Step, result StepResult) error
}

func (o Options) start(ctx context.Context, paths []string) (*app.Run, error) {
	source := app.Source{Paths: paths, Vars: o.Vars, Data: o.Data}
	for _, custom := range o.Actions {
		source.Actions = append(source.Actions, custom.definition)
	}
	options := app.Options{
		Selection: app.Selection{Tags: o.Tags}, BaseURL: flow.BaseURL(o.BaseURL), Workers: o.Workers, Timeout: o.Timeout,
		Headed: o.Headed, UpdateSnapshots: o.UpdateSnapshots, Hooks: o.hooks(),
		Heals:   app.Heals{Learn: o.Learn, Apply: o.ApplyHeals, Strict: o.Strict, Allow: o.AllowHeals},
		Capture: o.Capture, NoHistory: o.NoHistory, Reports: app.Reports{HTML: o.HTML, JUnit: o.JUnit}, Via: "go",
	}
	if o.Retries > 0 {
		options.Retries = &o.Retries
	}
	if err := options.Validate(); err != nil {
		return nil, err
	}
	flows, err := app.Load(source)
	if err != nil {
		return nil, err
	}
	return flows.Start(ctx, options)
}

// Run runs the flows in files and folders. A flow that fails is in the result, and is no error; an error is what kept the
// run from starting or finishing, such as an invalid file.
func Run(ctx context.Context, options Options, paths ...string) (Result, error) {
	var all Result
	run, err := options.start(ctx, paths)
	if err != nil {
		all.Status = Failed
		return all, err
	}
	all.Summary = run.All(ctx, func(ended FlowResult) { all.Flows = append(all.Flows, ended) })
	return all, all.Errors.Err()
}

// Test runs each flow as a subtest, in one browser, and returns when all have ended. Those that -run leaves out do not run.
// They run one after another, unless Workers is above 1.
func Test(t *testing.T, options Options, paths ...string) {
	t.Helper()
	options.HTML, options.JUnit = "", ""
	run, err := options.start(t.Context(), paths)
	if err != nil {
		t.Fatal(report.Text(diag.All(err)))
	}
	// Subtests that are started from several goroutines overlap without t.Parallel, which would outlast this call.
	var keeping sync.Mutex
	suite.Each(run, max(options.Workers, 1), func(index int) {
		t.Run(run.NotRun(index).Title(), func(t *testing.T) {
			ended := run.Run(t.Context(), index)
			keeping.Lock()
			run.Keep(index, ended)
			keeping.Unlock()
			if t.Log("\n" + report.Verdict(ended)); ended.Status == Failed {
				t.Fail()
			}
		})
	})
	if err := run.Close(); err != nil {
		t.Error(report.Text(diag.All(err)))
	}
	for _, warning := range run.Warnings() {
		t.Log("warning: " + warning.Error())
	}
}
