package app

import (
	"cmp"
	"context"
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"

	"github.com/waymark/waymark/internal/diag"
	"github.com/waymark/waymark/internal/driver"
	"github.com/waymark/waymark/internal/engine"
	"github.com/waymark/waymark/internal/flow"
	"github.com/waymark/waymark/internal/record"
	"github.com/waymark/waymark/internal/yamlfile"
)

// RecordOptions say what to record, and where to.
type RecordOptions struct {
	// Options has the base URL, the browser's address and how to ask for a variable.
	Options
	Vars map[string]string
	// URL is opened first. It may be "".
	URL string
	// Output is a new file, which with Force may be there already. Into is one to add to, after the step that After names.
	Output, Into, After string
	Force, NoAssertions bool
	Listener            RecordListener
}

// RecordListener is told of a recording as it goes.
type RecordListener interface {
	// Started comes once nothing that the person does is missed.
	Started(file string)
	record.Listener
}

// Recorded is what has been saved.
type Recorded struct {
	File  string `json:"file"`
	Lock  string `json:"lock"`
	Steps int    `json:"steps"`
	// Secrets names the variables that the recording has added, and Values has what the person typed for them.
	Secrets []string          `json:"secrets"`
	Values  map[string]string `json:"-"`
}

func (o *RecordOptions) validate() error {
	switch {
	case (o.Output == "") == (o.Into == ""):
		return diag.New(diag.Usage, "record takes one of -o and --into").WithHint("as in waymark record http://localhost:3000 -o checkout.flow.yaml")
	case o.Into != "" && o.URL != "":
		return diag.New(diag.Usage, "with --into, the flow itself says where to start").WithHint("give its server with --base-url")
	case o.Into != "":
		return o.Validate()
	case o.After != "":
		return diag.New(diag.Usage, "--after needs --into")
	case !slices.Contains([]string{".yaml", ".yml"}, filepath.Ext(o.Output)):
		return diag.New(diag.Usage, "%s would not be found as a flow", o.Output).WithHint("end its name with .flow.yaml")
	}
	if err := refuseExisting(o.Output, engine.LockPath(o.Output)); err != nil && !o.Force {
		return err
	}
	return o.Validate()
}

// Record records a person until the context ends or they stop. What they have done is saved as they go.
func Record(ctx context.Context, options RecordOptions) (recorded Recorded, err error) {
	if err := options.validate(); err != nil {
		return recorded, err
	}
	flows, err := options.load()
	if err != nil {
		return recorded, err
	}
	saver := &recordSaver{RecordListener: options.Listener, plan: flows.flows[0].plan, path: cmp.Or(options.Into, options.Output)}
	if options.Force {
		replaced, _ := os.ReadFile(saver.path) // There may be none.
		saver.written = string(replaced)
	}
	if options.Into != "" {
		if saver.first, err = stepsUpTo(saver.plan, options.After); err == nil {
			saver.growing, err = yamlfile.Grow(options.Into, saver.plan.Text)
		}
		if err != nil {
			return recorded, err
		}
	}
	options.NoHistory, options.Headed = true, options.Address == ""
	run, err := flows.Start(ctx, options.Options)
	if err != nil {
		return recorded, err
	}
	defer func() { err = errors.Join(err, run.Close()) }()
	config := run.config(run.entries[0], "recording")
	config.ForPerson = true
	err = saver.plan.RunUntil(ctx, config, saver.first, func(handover engine.Handover) error {
		recorded, err = options.watch(ctx, handover, saver)
		return err
	})
	return recorded, err
}

func (o *RecordOptions) load() (*Suite, error) {
	if o.Into != "" {
		flows, err := Load(Source{Paths: []string{o.Into}, Vars: o.Vars})
		if err == nil && (len(flows.flows) != 1 || absolute(flows.flows[0].plan.File) != absolute(o.Into)) {
			return nil, diag.New(diag.Usage, "--into takes one flow's file")
		}
		return flows, err
	}
	return standIn(o.Output, "", o.Vars)
}

// stepsUpTo counts those of Main up to one that is named by its id or its number under steps. "" is the last.
func stepsUpTo(plan *engine.Plan, step string) (int, error) {
	opening := len(plan.Main) - len(plan.Steps.Items)
	if at := slices.IndexFunc(plan.Main, func(each *flow.Step) bool { return each.ID == step }); step != "" && at >= 0 {
		return at + 1, nil
	}
	number, err := strconv.Atoi(cmp.Or(step, strconv.Itoa(len(plan.Steps.Items))))
	if err != nil || number < 0 || number > len(plan.Steps.Items) {
		return 0, diag.New(diag.Usage, "%s has no step %s directly under steps", plan.File, step).
			WithHint("give a step's id or its number, from 1 to %d, or 0 for the start", len(plan.Steps.Items))
	}
	return opening + number, nil
}

func (o *RecordOptions) watch(ctx context.Context, handover engine.Handover, saver *recordSaver) (Recorded, error) {
	page, able := handover.Page.(interface {
		driver.Watcher
		driver.Navigator
	})
	if !able {
		return Recorded{}, diag.New(diag.Unsuitable, "this platform cannot record")
	}
	start, err := o.startAt(handover.BaseURL)
	if err != nil {
		return Recorded{}, err
	}
	watch, err := page.Watch(ctx)
	if err != nil {
		return Recorded{}, err
	}
	if start != "" {
		if _, err := page.Navigate(ctx, start, engine.DefaultNavigationTimeout); err != nil {
			watch.Abandon()
			return Recorded{}, err
		}
	}
	recorder := record.New(record.Setting{
		BaseURL: handover.BaseURL, Viewport: handover.Viewport, OpensPage: o.Into == "", WillNavigate: start != "", Proposes: !o.NoAssertions, Secrets: handover.Secrets,
		IsTaken: func(name string) bool {
			return regexp.MustCompile(`\$\{[^}]*\b`+name+`\b|\b(saveAs|as)"?: *"?`+name+`\b`).MatchString(saver.plan.Text) ||
				slices.ContainsFunc(saver.plan.Variables, func(each flow.Variable) bool { return each.Name == name })
		},
		KeepFile: saver.keepFile,
	}, saver)
	o.Listener.Started(saver.path)
	recording, err := recorder.Run(ctx, watch)
	return saver.conclude(recording, err)
}

var startsWithHost = regexp.MustCompile(`^(localhost|[\d.]{7,15}|[\w.-]+:\d+)(:\d+)?(/|$)`)

// startingAddress reads one as a person types it.
func startingAddress(typed string, base flow.BaseURL) (string, error) {
	if startsWithHost.MatchString(typed) {
		return "http://" + typed, nil
	}
	return base.Resolve(typed)
}

// startAt is "" where the recording begins on whatever the tab shows.
func (o *RecordOptions) startAt(base flow.BaseURL) (string, error) {
	switch {
	case o.URL != "":
		return startingAddress(o.URL, base)
	case o.Into == "" && o.Address == "":
		return string(base), nil
	default:
		return "", nil
	}
}
