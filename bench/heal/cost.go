package main

import (
	"context"
	"fmt"
	"log"
	"net/http"
	"net/http/httptest"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/waymark/waymark/bench/harness"

	"github.com/waymark/waymark/internal/result"
)

const (
	// A matching step is timed matchFlows × matchSteps times for each locator, with a lock and without.
	matchFlows, matchSteps = 8, 25
	healFlows              = 5
	// A row has 10 elements.
	shortTable, longTable = 20, 500
)

type namedLocator struct {
	name    string
	locator object
}

// orders serves a table whose length is the path. Redesigned, each row's Edit button has another name and class.
func orders(redesigned bool) *httptest.Server {
	class, name := "edit", "Edit"
	if redesigned {
		class, name = "row-action", "Edit order"
	}
	return httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		rows, _ := strconv.Atoi(strings.TrimPrefix(r.URL.Path, "/"))
		fmt.Fprint(w, `<!doctype html><title>Orders</title><h1>Orders</h1>
<div class="toolbar"><input placeholder="Search"> <button>Refresh</button> <button class="export">Export</button></div>
<table><thead><tr><th></th><th>Order</th><th>Total</th><th>Actions</th></tr></thead><tbody>`)
		for row := 1; row <= rows; row++ {
			fmt.Fprintf(w, `<tr><td><input type="checkbox" aria-label="Select"></td><td><a href="/orders/%[1]d">Order A-%04[1]d</a></td>
<td>$%[2]d.00</td><td><button class="%[3]s">%[4]s</button> <button class="delete">Delete</button></td></tr>`, row, row*37%900, class, name)
		}
		fmt.Fprint(w, "</tbody></table>")
	}))
}

func measureCost(ctx context.Context, root project) ([]harness.Target, error) {
	log.Print("measuring cost")
	before, after := orders(false), orders(true)
	defer before.Close()
	defer after.Close()
	matches, err := measureMatches(ctx, root.within("matches"), before.URL)
	if err != nil {
		return nil, err
	}
	heals, err := measureHeals(ctx, root.within("heals"), before.URL, after.URL)
	return append(matches, heals...), err
}

func measureMatches(ctx context.Context, p project, baseURL string) (targets []harness.Target, err error) {
	locators := []namedLocator{{"role", object{"role": "button", "name": "Refresh"}}, {"css", object{"css": ".toolbar .export"}}}
	var all, locked []*flow
	lines := map[string][]int{}
	for i := range 2 * matchFlows {
		f := &flow{name: fmt.Sprintf("%02d", i), url: fmt.Sprintf("/%d", shortTable)}
		clear(lines)
		for range matchSteps {
			for _, l := range locators {
				lines[l.name] = append(lines[l.name], f.add(object{"click": l.locator}))
			}
		}
		// In the order with, without, without, with, so that a drift of the machine favours neither.
		if all = append(all, f); i%4 == 0 || i%4 == 3 {
			locked = append(locked, f)
		}
	}
	if err := learnAll(ctx, p, baseURL, locked); err != nil {
		return nil, err
	}
	if err := p.run(ctx, baseURL, all, "--workers", "1"); err != nil {
		return nil, err
	}
	var rows [][]string
	for _, l := range locators {
		times := map[bool][]float64{}
		for _, f := range all {
			hasLock := slices.Contains(locked, f)
			for _, line := range lines[l.name] {
				step, err := f.step(line)
				if err != nil || step.Status != result.Passed {
					return nil, fmt.Errorf("%s:%d did not simply match: %w", f.file(), line, f.failure())
				}
				times[hasLock] = append(times[hasLock], milliseconds(step))
			}
		}
		with, without := median(times[true]), median(times[false])
		extra := fmt.Sprintf("%+.2f ms", with-without)
		rows = append(rows, []string{l.name, fmt.Sprintf("%.2f ms", without), fmt.Sprintf("%.2f ms", with), extra})
		targets = append(targets, harness.NewTarget("A lock's cost to a match by "+l.name, extra, "under 1 ms", with-without < 1))
	}
	harness.PrintTable("Cost of a lock",
		fmt.Sprintf("Medians of %d clicks each, in flows that take turns, on a table of %d rows.", matchFlows*matchSteps, shortTable),
		[]string{"Locator", "Without a lock", "With", "Difference"}, rows)
	return targets, nil
}

// measureHeals times one heal to a page, so that none profits from the one before.
func measureHeals(ctx context.Context, p project, oldURL, newURL string) (targets []harness.Target, err error) {
	const row = longTable * 3 / 4
	inRow := object{"role": "row", "text": object{"contains": fmt.Sprintf("Order A-%04d", row)}}
	locators := []namedLocator{
		{"role, within a row", object{"role": "button", "name": "Edit", "within": inRow}},
		{"css", object{"css": fmt.Sprintf("tbody tr:nth-child(%d) .edit", row)}},
	}
	var all []*flow
	var line int
	groups := map[string][]*flow{}
	for range healFlows {
		for _, l := range locators {
			f := &flow{name: fmt.Sprintf("%02d", len(all)), url: fmt.Sprintf("/%d", longTable)}
			// A check of a count lets the page settle.
			f.add(object{"assert": object{"css": "tbody tr", "hasCount": longTable}})
			line = f.add(object{"click": l.locator})
			all, groups[l.name] = append(all, f), append(groups[l.name], f)
		}
	}
	if err := learnAll(ctx, p, oldURL, all); err != nil {
		return nil, err
	}
	if err := p.run(ctx, oldURL, all, "--workers", "1"); err != nil {
		return nil, err
	}
	matching := map[string][]float64{}
	for name, flows := range groups {
		for _, f := range flows {
			step, err := f.step(line)
			if err != nil {
				return nil, err
			}
			matching[name] = append(matching[name], milliseconds(step))
		}
	}
	if err := p.run(ctx, newURL, all, "--workers", "1", "--timeout", "2s"); err != nil {
		return nil, err
	}
	var rows [][]string
	for _, l := range locators {
		var times []float64
		for _, f := range groups[l.name] {
			step, err := f.step(line)
			if err != nil {
				return nil, err
			}
			if step.Status == result.Healed && strings.HasSuffix(step.Element.XPath, fmt.Sprintf("/tr[%d]/td[4]/button[1]", row)) {
				times = append(times, milliseconds(step))
			}
		}
		figure, spread := "no right heal", ""
		if len(times) > 0 {
			figure, spread = fmt.Sprintf("%.1f ms", median(times)), fmt.Sprintf("%.1f–%.1f ms", slices.Min(times), slices.Max(times))
		}
		rows = append(rows, []string{l.name, fmt.Sprintf("%d of %d", len(times), healFlows), figure, spread, fmt.Sprintf("%.1f ms", median(matching[l.name]))})
		targets = append(targets, harness.NewTarget("A heal among 5,000 elements, by "+l.name, figure, "under 100 ms", len(times) == healFlows && median(times) < 100))
	}
	harness.PrintTable("Cost of a heal",
		fmt.Sprintf("The whole of a healed click, on a settled table of %d rows and 5,000 elements.", longTable),
		[]string{"Locator", "Healed rightly", "Median", "Range", "The same step where it matches"}, rows)
	return targets, nil
}

func learnAll(ctx context.Context, p project, baseURL string, flows []*flow) error {
	if err := p.run(ctx, baseURL, flows, "--learn"); err != nil {
		return err
	}
	for _, f := range flows {
		if _, err := os.Stat(p.lockOf(f.name)); err != nil {
			return fmt.Errorf("%s left no lock: %w", f.file(), f.failure())
		}
	}
	return nil
}

func milliseconds(step result.Step) float64 {
	return float64(step.Duration) / float64(time.Millisecond)
}

func median(values []float64) float64 {
	sorted := slices.Sorted(slices.Values(values))
	return (sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2
}
