package cli

import (
	"context"
	"errors"
	"regexp"
	"slices"
	"strconv"
	"time"

	"github.com/spf13/cobra"

	"github.com/waymark/waymark/internal/app"
	"github.com/waymark/waymark/internal/diag"
	"github.com/waymark/waymark/internal/history"
	"github.com/waymark/waymark/internal/result"
)

// filterFlags choose runs, in the same way for every command.
type filterFlags struct {
	history.Filter
	statuses      []string
	since, before timeFlag
}

func (f *filterFlags) addTo(command *cobra.Command) {
	flags := command.Flags()
	flags.StringVar(&f.Flow, "flow", "", "only flows with this `TEXT` in their name or path")
	flags.StringSliceVar(&f.statuses, "status", nil, "only runs with this `STATUS`")
	flags.Var(&f.since, "since", "only runs since this `TIME`: 2h, 7d or 2027-01-31")
	flags.Var(&f.before, "older-than", "only runs from before this `TIME`")
	flags.BoolVar(&f.Latest, "latest", false, "only the runs of the most recent command")
}

// validate also completes the filter.
func (f *filterFlags) validate() error {
	known := []string{string(result.Passed), string(result.Healed), string(result.Flaky), string(result.Failed), string(result.Interrupted), string(result.Running), string(result.Skipped)}
	for _, status := range f.statuses {
		if !slices.Contains(known, status) {
			return diag.New(diag.Usage, "there is no status %q", status).WithHint("%s", diag.Suggest(status, known))
		}
		f.Statuses = append(f.Statuses, result.Status(status))
	}
	f.Since, f.Before = f.since.Time, f.before.Time
	return nil
}

func (f *filterFlags) isEmpty() bool {
	return f.Flow == "" && f.Statuses == nil && f.Since.IsZero() && f.Before.IsZero() && !f.Latest
}

// addRuns narrows the filter to the runs that are named, if any are.
func (f *filterFlags) addRuns(ctx context.Context, past *app.History, names []string) error {
	for _, name := range names {
		id, err := past.Resolve(ctx, name)
		if err != nil {
			return err
		}
		f.IDs = append(f.IDs, id)
	}
	return nil
}

// timeFlag is a moment, written as how long ago it was or as a local date.
type timeFlag struct {
	time.Time
	text string
}

var daysOrWeeks = regexp.MustCompile(`^(\d{1,5})([dw])$`)

func (t *timeFlag) Set(text string) error {
	t.text = text
	if parts := daysOrWeeks.FindStringSubmatch(text); parts != nil {
		count, _ := strconv.Atoi(parts[1]) // They are digits.
		t.Time = time.Now().AddDate(0, 0, -count*map[string]int{"d": 1, "w": 7}[parts[2]])
		return nil
	}
	if ago, err := time.ParseDuration(text); err == nil && ago >= 0 {
		t.Time = time.Now().Add(-ago)
		return nil
	}
	for _, layout := range []string{time.DateOnly, time.DateTime, "2006-01-02 15:04", time.RFC3339} {
		if moment, err := time.ParseInLocation(layout, text, time.Local); err == nil && moment.Unix() >= 0 {
			t.Time = moment
			return nil
		}
	}
	return errors.New("write it as 90m, 2h, 7d, 4w or 2027-01-31")
}

func (t *timeFlag) String() string { return t.text }
func (t *timeFlag) Type() string   { return "time" }

type pageFlags struct{ history.Page }

func (p *pageFlags) addTo(command *cobra.Command) {
	command.Flags().IntVar(&p.Size, "limit", 50, "list `N` at a time")
	command.Flags().IntVar(&p.Number, "page", 1, "list the page of this `NUMBER`")
}

func (p *pageFlags) validate() error {
	const most = 1_000_000
	if p.Size < 1 || p.Number < 1 || p.Size > most || p.Number > most {
		return diag.New(diag.Usage, "--limit and --page must be from 1 to %d", most)
	}
	return nil
}
