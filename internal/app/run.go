package app

import (
	"cmp"
	"context"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/waymark/waymark/internal/chromium"
	"github.com/waymark/waymark/internal/devserver"
	"github.com/waymark/waymark/internal/diag"
	"github.com/waymark/waymark/internal/engine"
	"github.com/waymark/waymark/internal/flow"
	"github.com/waymark/waymark/internal/history"
	"github.com/waymark/waymark/internal/result"
	"github.com/waymark/waymark/internal/secret"
	"github.com/waymark/waymark/internal/suite"
	"github.com/waymark/waymark/internal/table"
	"github.com/waymark/waymark/internal/vars"
)

// Options override a project's settings. Their zero values do not.
type Options struct {
	Selection
	BaseURL flow.BaseURL
	Workers int
	Timeout time.Duration
	Repeat  int
	Retries *int
	Device  string
	Headed  bool
	// Address names a running browser to use.
	Address         string
	UpdateSnapshots bool
	Heals           Heals
	// Capture is "failure" or "all".
	Capture string
	// Map is the folder of the map in which to note the states that flows pass, or "".
	Map       string
	NoHistory bool
	Reports   Reports
	// Via names the way in, for the audit trail.
	Via   string
	Hooks engine.Hooks
	// Ask gets the value of a variable that has none, from a person. It may be nil.
	Ask func(flow.Variable) (string, error)
	// Progress may be nil.
	Progress Progress

	// onWritten is told of each file that a step has written. It may be nil.
	onWritten func(path string)
}

// Validate checks those that are text.
func (o *Options) Validate() error {
	if !slices.Contains([]string{"", "failure", "all"}, o.Capture) {
		return diag.New(diag.Usage, "%q is not what to capture", o.Capture).WithHint("write failure or all")
	}
	if o.Heals.Strict && o.Heals.Allow {
		return diag.New(diag.Usage, "--strict and --allow-heals contradict each other")
	}
	if o.BaseURL != "" {
		if err := o.BaseURL.Validate(); err != nil {
			return err
		}
	}
	return o.Reports.Validate()
}

// Progress is told of a run as it goes, from several goroutines. Each flow is known by its run's id.
type Progress interface {
	RunStarted(flows int)
	FlowStarted(planned result.Flow)
	StepEnded(runID string, step result.Step)
	FlowEnded(ended result.Flow)
}

// Run is a suite that is ready, with its server and its browser. It implements suite.Jobs.
type Run struct {
	options Options
	// settings, for the run as a whole, are those of its first flow's project.
	project    *project
	data       *data
	entries    []entry
	browser    *chromium.Driver
	stopServer func()
	setups     map[*project]*engine.Setups
	files      table.Files
	lessons    engine.Lessons
	started    atomic.Int64
	origin     result.Origin
	// replayed is the run that this one repeats, or nil.
	replayed *result.Flow
	writers  map[*project]*history.Writer
	visits   *visitBook

	// Keep, which is called for one flow at a time, has the rest.
	written          []string
	verdicts         map[string]bool
	failedFiles      map[string]bool
	applied          int
	reports          reporting
	errors, warnings diag.List
}

// Start checks that the flows are ready to run before it starts anything. The caller must Close the run.
func (s *Suite) Start(ctx context.Context, options Options) (r *Run, err error) {
	if s.replayed != nil {
		if options, err = options.asReplayed(s.replayed); err != nil {
			return nil, err
		}
	}
	entries, err := s.choose(options.Selection)
	if err != nil {
		return nil, err
	}
	r = &Run{options: options, project: s.flows[0].project, data: s.data, entries: entries, setups: map[*project]*engine.Setups{}, verdicts: map[string]bool{}}
	r.failedFiles = map[string]bool{}
	r.origin, r.replayed, r.reports.Reports = newOrigin(options.Via), s.replayed, options.Reports
	if err := r.checkReady(); err != nil {
		return nil, err
	}
	if r.visits, err = openVisitBook(options.Map); err != nil {
		return nil, err
	}
	if r.stopServer, err = s.startServer(ctx, options.BaseURL); err != nil {
		return nil, err
	}
	if options.Reports.HTML != "" {
		if r.reports.files, err = newFileSpool(); err != nil {
			r.stopServer()
			return nil, diag.New(diag.Environment, "cannot gather the report: %v", err)
		}
	}
	r.startHistories()
	r.browser = chromium.New(chromium.Options{
		Address: options.Address, Headed: options.Headed, Args: r.project.settings.BrowserArgs, Surveying: r.visits != nil,
		Waiting: func() int { return r.Len() - int(r.started.Load()) },
	})
	return r, nil
}

func (r *Run) checkReady() error {
	const mostMistakes = 50
	var mistakes diag.List
	if err := r.project.inputs.checkReplayedSecrets(r.options.Ask); err != nil {
		return err
	}
	if r.options.Device != "" {
		mistakes.Add(flow.Device(r.options.Device).Validate())
	}
	for _, each := range r.entries {
		inputs := each.project.inputs
		if r.setups[each.project] == nil {
			r.setups[each.project] = &engine.Setups{Inputs: setupInputs{inputs}}
		}
		if err := inputs.askFor(each.plan.Needed(), r.data, r.options.Ask); err != nil {
			return err
		}
		for _, mistake := range diag.All(each.plan.Ready(r.baseURLOf(each), inputs.withRow(r.data, each.row-1))) {
			mistakes.Add(r.data.blame(mistake, each.row-1))
		}
		if mistakes.Add(inputs.trouble()); len(mistakes) > mostMistakes {
			break
		}
	}
	return mistakes.Distinct().Err()
}

func (r *Run) baseURLOf(each entry) flow.BaseURL {
	settings := each.project.settings
	return cmp.Or(r.options.BaseURL, settings.BaseURL, cmp.Or(settings.Server, &flow.Server{}).URL)
}

// startServer leaves the project's server alone when the flows are sent to another.
func (s *Suite) startServer(ctx context.Context, baseURL flow.BaseURL) (stop func(), err error) {
	owner := s.flows[0].project
	server, own := owner.settings.Server, owner.settings.BaseURL
	if server == nil || baseURL != "" && own != "" && !baseURL.HasSameOrigin(own) {
		return func() {}, nil
	}
	address := cmp.Or(server.URL, baseURL, own)
	if address == "" {
		return nil, diag.New(diag.Usage, "there is no address at which to wait for the server").WithHint("set baseUrl in %s", flow.SettingsFile)
	}
	stop, err = devserver.Start(ctx, devserver.Options{Command: server.Command, Dir: owner.root, URL: string(address), Timeout: server.Timeout})
	if err == nil {
		return stop, nil
	}
	// The server has our environment, and may print it.
	failure := diag.From(err)
	failure.Found = s.givenSecrets().Text(failure.Found)
	return nil, failure
}

func (s *Suite) givenSecrets() *secret.Masker {
	var masker secret.Masker
	for _, each := range s.flows {
		for _, variable := range slices.Concat(each.plan.Variables, each.plan.Needed()) {
			if input, found := variable.Lookup(each.project.inputs); found && (variable.Secret || input.Secret) {
				masker.Add(vars.Text(input.Value))
			}
		}
	}
	return &masker
}

// All runs every flow, hands each record to keep in order, and closes the run.
func (r *Run) All(ctx context.Context, keep func(result.Flow)) result.Summary {
	workers := suite.DefaultWorkers()
	if r.options.Headed {
		workers = 1 // A person is watching.
	}
	if r.options.Progress != nil {
		r.options.Progress.RunStarted(r.Len())
	}
	summary := suite.Run(ctx, r, cmp.Or(r.options.Workers, r.project.settings.Workers, workers), func(index int, record result.Flow) {
		r.Keep(index, record)
		keep(record)
	})
	summary.Errors.Add(r.visits.write())
	if summary.Errors.Add(r.Close()); len(summary.Errors) > 0 {
		summary.Status = result.Failed
	}
	summary.Files, summary.Applied, summary.Warnings = r.written, r.applied, r.warnings
	if files := r.reports.files; files != nil {
		defer files.close()
	}
	reports, err := r.reports.write(summary, r.reports.files.read)
	if summary.Files = append(summary.Files, reports...); err != nil {
		summary.Status = result.Failed
		summary.Errors.Add(err)
	}
	return summary
}

// Keep adds a flow to the reports and its rows to the data files, and notes its verdict for --last-failed.
func (r *Run) Keep(index int, record result.Flow) {
	r.reports.add(record)
	if r.replayed != nil {
		return // One flow's rows would replace those of the whole run, and its verdict is that of an old file.
	}
	for _, rows := range record.Gathered {
		r.errors.Add(r.files.Append(rows.Path, rows.Columns, rows.Cells))
		if !slices.Contains(r.written, rows.Path) {
			r.written = append(r.written, rows.Path)
		}
	}
	for _, step := range record.Steps {
		for _, path := range step.Files {
			if r.options.onWritten != nil {
				r.options.onWritten(path)
			}
		}
	}
	// A flow that is repeated has failed if any of its runs has.
	if key := r.entry(index).key(); record.Status != result.Skipped {
		r.verdicts[key] = r.verdicts[key] || record.Status == result.Failed
		r.failedFiles[record.File] = r.failedFiles[record.File] || record.Status == result.Failed
	}
}

// Warnings returns, after Close, what has gone wrong without failing the run.
func (r *Run) Warnings() diag.List { return r.warnings }

// Close writes the data files and the rest of the history, and ends the browser and the server.
func (r *Run) Close() error {
	r.errors.Add(r.files.Close())
	r.writeLessons()
	var closing sync.WaitGroup
	closing.Go(r.closeHistories)
	r.browser.Close()
	r.stopServer()
	closing.Wait()
	r.project.noteFailed(r.verdicts)
	return r.errors.Distinct().Err()
}
