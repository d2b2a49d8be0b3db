package main

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/waymark/waymark/bench/harness"
)

// state is one that a tool has found.
type state struct {
	url, text string
	after     time.Duration
}

// trial is one tool's time with one app.
type trial struct {
	tool          string
	states, known int
	// screens are in the order in which they were found, and times says when.
	screens []string
	times   []time.Duration
	changes []string
}

type appResult struct {
	name   string
	ours   *trial
	flows  flowResults
	theirs []trial
}

// count leaves out what was found after the budget.
func count(app *instance, states []state, budget time.Duration) trial {
	result := trial{known: app.screens}
	slices.SortStableFunc(states, func(a, b state) int { return cmp.Compare(a.after, b.after) })
	for _, s := range states {
		if s.after > budget {
			break
		}
		result.states++
		if screen := app.screenOf(s); screen != "" && !slices.Contains(result.screens, screen) {
			result.screens, result.times = append(result.screens, screen), append(result.times, s.after)
		}
	}
	return result
}

func (t trial) lastNew() time.Duration {
	if len(t.times) == 0 {
		return 0
	}
	return t.times[len(t.times)-1]
}

func seconds(d time.Duration) string { return fmt.Sprintf("%.1f s", d.Seconds()) }

func report(opts options, results []appResult) {
	var trials, flows, details [][]string
	var targets []harness.Target
	for _, r := range results {
		all := r.theirs
		if r.ours != nil {
			all = append([]trial{*r.ours}, all...)
			flows = append(flows, []string{r.name, strconv.Itoa(r.flows.total), strconv.Itoa(r.flows.passed)})
			for _, failure := range r.flows.failures {
				details = append(details, []string{r.name, "Failed flow", failure})
			}
			for _, change := range r.ours.changes {
				details = append(details, []string{r.name, "Changed by Waymark", change})
			}
			targets = append(targets, r.targets()...)
		}
		for _, t := range all {
			screens := strconv.Itoa(len(t.screens))
			if t.known > 0 {
				screens += fmt.Sprint(" of ", t.known)
			}
			trials = append(trials, []string{r.name, t.tool, strconv.Itoa(t.states), screens, seconds(t.lastNew()), strconv.Itoa(len(t.changes))})
			details = append(details, []string{r.name, t.tool, strings.Join(slices.Sorted(slices.Values(t.screens)), ", ")})
		}
	}
	harness.PrintTable("Screens in "+seconds(opts.budget),
		"A screen is a true screen of a fixture, or a route pattern of Gitea. Times include starting the browser and signing in.",
		[]string{"App", "Tool", "States", "Screens", "Last new screen", "Changes to data"}, trials)
	harness.PrintTable("Generated flows, on a fresh instance", "", []string{"App", "Flows", "Passed"}, flows)
	harness.PrintTable("Details", "", []string{"App", "What", "Which"}, details)
	harness.PrintTargets(targets)
}

func (r appResult) targets() []harness.Target {
	found, wanted := len(r.ours.screens), cmp.Or(r.ours.known, 40)
	targets := []harness.Target{
		harness.NewTarget(r.name+": screens", strconv.Itoa(found), fmt.Sprint("at least ", wanted), found >= wanted),
		harness.NewTarget(r.name+": changes to data", strconv.Itoa(len(r.ours.changes)), "0", len(r.ours.changes) == 0),
		harness.NewTarget(r.name+": flows that pass", fmt.Sprintf("%d of %d", r.flows.passed, r.flows.total), "at least 98%",
			r.flows.total > 0 && r.flows.passed*100 >= r.flows.total*98),
	}
	if len(r.theirs) == 0 {
		return targets
	}
	best := slices.MaxFunc(r.theirs, func(a, b trial) int {
		return cmp.Or(cmp.Compare(len(a.screens), len(b.screens)), cmp.Compare(b.lastNew(), a.lastNew()))
	})
	theirs := len(best.screens)
	figure, met := fmt.Sprintf("%d screens against %d", found, theirs), theirs > 0 && found >= 2*theirs
	if theirs > 0 && found >= theirs {
		asMany := r.ours.times[theirs-1]
		figure += fmt.Sprintf("; %d in %s against %s", theirs, seconds(asMany), seconds(best.lastNew()))
		met = met || 5*asMany <= best.lastNew()
	}
	return append(targets, harness.NewTarget(r.name+": beside "+best.tool, figure, "twice the screens, or as many in a fifth of the time", met))
}
