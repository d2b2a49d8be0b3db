// Package result holds what a run produces. Everything in it is already masked.
package result

import (
	"strconv"
	"time"

	"github.com/waymark/waymark/internal/diag"
	"github.com/waymark/waymark/internal/driver"
)

// Status is the verdict on a step, a flow or a run.
type Status string

// The verdicts.
const (
	Passed  Status = "passed"
	Failed  Status = "failed"
	Skipped Status = "skipped"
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
	Line     int             `json:"line"`
	Action   string          `json:"action"`
	ID       string          `json:"id,omitempty"`
	Note     string          `json:"note,omitempty"`
	Status   Status          `json:"status"`
	Duration Duration        `json:"durationMs"`
	Element  *driver.Element `json:"element,omitempty"`
	// Notes tell of what did not fail the step but may matter: an alert, or a wait that reached its bound.
	Notes []string    `json:"notes,omitempty"`
	Error *diag.Error `json:"error,omitempty"`
}

// Flow is the record of one run of one flow.
type Flow struct {
	RunID     string         `json:"runId"`
	Name      string         `json:"name"`
	File      string         `json:"file"`
	Status    Status         `json:"status"`
	StartedAt time.Time      `json:"startedAt,omitzero"`
	Duration  Duration       `json:"durationMs"`
	Outputs   map[string]any `json:"outputs"`
	Steps     []Step         `json:"steps"`
	// Error is what failed the flow: that of its failed step, or one that kept it from starting.
	Error *diag.Error `json:"error,omitempty"`
}

// Run is the record of one command.
type Run struct {
	Status   Status   `json:"status"`
	Duration Duration `json:"durationMs"`
	Flows    []Flow   `json:"flows"`
	// Errors are what kept the run from starting or finishing.
	Errors diag.List `json:"errors,omitempty"`
}

// Count returns how many flows have the status.
func (r Run) Count(status Status) int {
	count := 0
	for _, flow := range r.Flows {
		if flow.Status == status {
			count++
		}
	}
	return count
}
