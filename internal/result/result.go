// Package result holds what a run produces. Everything in it is already masked.
package result

import (
	"cmp"
	"slices"
	"strconv"
	"time"

	"github.com/waymark/waymark/internal/diag"
	"github.com/waymark/waymark/internal/driver"
)

// Status is the verdict on a step, a flow or a run.
type Status string

// The verdicts.
const (
	Passed Status = "passed"
	// Healed is a step whose locator was replaced by its lock, and a flow that passed with such a step.
	Healed Status = "healed"
	// Flaky is a flow that failed and then passed on a retry.
	Flaky   Status = "flaky"
	Failed  Status = "failed"
	Skipped Status = "skipped"
	// Only the history tells these two. An interrupted flow has also failed.
	Running     Status = "running"
	Interrupted Status = "interrupted"
)

// Duration is written to JSON in milliseconds.
type Duration time.Duration

// MarshalJSON keeps microseconds, as a step can take less than a millisecond.
func (d Duration) MarshalJSON() ([]byte, error) {
	return strconv.AppendFloat(nil, float64(time.Duration(d).Microseconds())/1000, 'f', -1, 64), nil
}

// UnmarshalJSON reads what MarshalJSON writes.
func (d *Duration) UnmarshalJSON(data []byte) error {
	milliseconds, err := strconv.ParseFloat(string(data), 64)
	*d = Duration(milliseconds * float64(time.Millisecond))
	return err
}

// Since measures from start until now.
func Since(start time.Time) Duration { return Duration(time.Since(start)) }

// Step is the record of one step.
type Step struct {
	// Number counts a flow's steps from 1, in the order in which they start or are skipped.
	Number int `json:"number"`
	// File is set for a step of another file than the flow's.
	File string `json:"file,omitempty"`
	Line int    `json:"line"`
	// Iteration has the round, from 1, of each loop that the step is in, outermost first.
	Iteration []int `json:"iteration,omitempty"`
	// Depth counts the steps that this one is inside. Their records come after it, as they end later.
	Depth    int             `json:"depth,omitzero"`
	Session  string          `json:"session,omitempty"`
	Action   string          `json:"action"`
	ID       string          `json:"id,omitempty"`
	Note     string          `json:"note,omitempty"`
	Status   Status          `json:"status"`
	Duration Duration        `json:"durationMs"`
	Element  *driver.Element `json:"element,omitempty"`
	Heals    []Heal          `json:"heals,omitempty"`
	// Attempts is set where there was more than one.
	Attempts int `json:"attempts,omitzero"`
	// Files are those that the step has written.
	Files []string `json:"files,omitempty"`
	// Notes tell of what did not fail the step but may matter: an alert, or a wait that reached its bound.
	Notes []string    `json:"notes,omitempty"`
	Error *diag.Error `json:"error,omitempty"`
	// Detail is nil where it has been left out.
	*Detail
}

// Brief returns the record as run --json has it.
func (s Step) Brief() Step {
	s.Detail, s.Element = nil, s.Element.Brief()
	return s
}

// Flow is the record of one run of one flow.
type Flow struct {
	RunID   string `json:"runId"`
	Name    string `json:"name"`
	File    string `json:"file"`
	Profile string `json:"profile,omitempty"`
	// Row is that of --data, from 1.
	Row       int            `json:"row,omitzero"`
	Status    Status         `json:"status"`
	StartedAt time.Time      `json:"startedAt,omitzero"`
	Duration  Duration       `json:"durationMs"`
	Outputs   map[string]any `json:"outputs"`
	Steps     []Step         `json:"steps"`
	// Error is what failed the flow: that of its failed step, or one that kept it from starting.
	Error *diag.Error `json:"error,omitempty"`
	// EarlierErrors are those of the attempts before this one.
	EarlierErrors diag.List    `json:"earlierErrors,omitempty"`
	Checkpoints   []Checkpoint `json:"checkpoints,omitempty"`
	Score         *Score       `json:"score,omitempty"`
	// Gathered is on its way to the run's data files.
	Gathered []Rows `json:"-"`

	// Earlier are the runs that led up to this one: its attempts that failed, and the setups that it ran or that failed it.
	Earlier []Flow `json:"earlier,omitempty"`
	// Part is set for one of those.
	Part   Part    `json:"part,omitempty"`
	Origin *Origin `json:"origin,omitempty"`
	Recipe *Recipe `json:"recipe,omitempty"`
}

// Part is what an earlier run was to a flow.
type Part string

// The parts.
const (
	Attempt Part = "attempt"
	Setup   Part = "setup"
)

// Brief returns the record less what only the history and the HTML report need.
func (f Flow) Brief() Flow {
	earlier := f.Earlier
	f.Earlier, f.Origin, f.Recipe, f.Steps = nil, nil, nil, slices.Clone(f.Steps)
	for _, each := range earlier {
		// Nothing else would say why the flow is healed.
		if each.Part == Setup && each.Status == Healed {
			f.Earlier = append(f.Earlier, each.Brief())
		}
	}
	for i := range f.Steps {
		f.Steps[i] = f.Steps[i].Brief()
	}
	return f
}

// InOrder returns the steps as they started. They are recorded as they end, which puts a loop after the steps in it.
func (f Flow) InOrder() []Step {
	return slices.SortedStableFunc(slices.Values(f.Steps), func(a, b Step) int { return a.Number - b.Number })
}

// Files lists those that the record refers to, each once.
func (f Flow) Files() (files []FileID) {
	for _, earlier := range f.Earlier {
		files = append(files, earlier.Files()...)
	}
	for _, source := range cmp.Or(f.Recipe, &Recipe{}).Sources {
		files = append(files, source.Text)
	}
	for _, step := range f.Steps {
		for _, file := range cmp.Or(step.Detail, &Detail{}).Capture.Files() {
			files = append(files, file.ID)
		}
	}
	slices.Sort(files)
	return slices.Compact(files)
}

// Title tells this run of a flow from those under other profiles and with other rows.
func (f Flow) Title() string {
	title := f.Name
	if f.Profile != "" {
		title += " [" + f.Profile + "]"
	}
	if f.Row > 0 {
		title += " (row " + strconv.Itoa(f.Row) + ")"
	}
	return title
}

// Rows are bound for a file.
type Rows struct {
	Path    string
	Columns []string
	Cells   [][]any
}

// Summary is the record of one command, less its flows, which are handed on as they end.
type Summary struct {
	Status   Status         `json:"status"`
	Duration Duration       `json:"durationMs"`
	Counts   map[Status]int `json:"counts,omitempty"`
	// Files are the data files that were written.
	Files []string `json:"files,omitempty"`
	// Applied counts the healed locators that have been written into their flows.
	Applied int `json:"applied,omitzero"`
	// Errors are what kept the run from starting or finishing.
	Errors diag.List `json:"errors,omitempty"`
	// Warnings are what went wrong beside the flows and leaves their verdict as it is, such as a history that is full.
	Warnings diag.List `json:"warnings,omitempty"`
}

// Run is a whole run, as --json prints it.
type Run struct {
	Summary
	Flows []Flow `json:"flows"`
}

// Overall is the verdict on a run whose flows have had so many of each.
func Overall(counts map[Status]int) Status {
	switch {
	case counts[Failed]+counts[Interrupted]+counts[Running] > 0:
		return Failed
	case counts[Flaky] > 0:
		return Flaky
	case counts[Healed] > 0:
		return Healed
	default:
		return Passed
	}
}
