package main

import (
	"context"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"time"

	"github.com/waymark/waymark/bench/harness"
	"github.com/waymark/waymark/internal/atlas"
)

const mappedStates = 10_000

// measurePaths times map path, and weighs maps of growing size.
func (b *benchmark) measurePaths(ctx context.Context) ([]harness.Target, error) {
	dir := filepath.Join(b.waymark.outputDir, "map")
	var m *atlas.Map
	var rows [][]string
	var perState sample
	for _, states := range []int{mappedStates / 10, mappedStates / 2, mappedStates} {
		m = syntheticMap(states)
		start := time.Now()
		m.Derive(nil)
		derived := time.Since(start)
		if err := m.Save(dir); err != nil {
			return nil, err
		}
		info, err := os.Stat(filepath.Join(dir, atlas.File))
		if err != nil {
			return nil, err
		}
		perState = append(perState, float64(info.Size())/float64(states))
		rows = append(rows, []string{
			strconv.Itoa(states), strconv.Itoa(len(m.Transitions)), fmt.Sprintf("%.1f", float64(info.Size())/1e6),
			fmt.Sprintf("%.0f", perState[len(perState)-1]), fmt.Sprintf("%.0f", milliseconds(derived)),
		})
	}
	harness.PrintTable("The size of a map", "The maps are synthetic.", []string{"States", "Transitions", "MB of map.json", "Bytes a state", "Milliseconds to derive"}, rows)

	last := m.States[len(m.States)-1]
	rows = nil
	worst := 0.0
	for _, query := range []struct {
		name    string
		args    []string
		isStale bool
	}{
		{name: "With --help, for the cost of starting", args: []string{"--help"}},
		{name: "By its name", args: []string{last.Name}},
		{name: "By its id", args: []string{last.ID, "--json"}},
		{name: "By its route", args: []string{last.Route}},
		{name: "By a misspelt name", args: []string{last.Name[:1] + last.Name[2:]}},
		{name: "With --from", args: []string{last.Name, "--from", m.States[len(m.States)/2].Name}},
		{name: "The first after map.json is edited", args: []string{last.Name}, isStale: true},
	} {
		var times, processor sample
		for range 5 * b.rounds {
			start := time.Now()
			if query.isStale {
				if err := os.Chtimes(filepath.Join(dir, atlas.File), start, start); err != nil {
					return nil, err
				}
			}
			command := exec.CommandContext(ctx, b.waymark.binary, append([]string{"map", "path", dir}, query.args...)...)
			if output, err := command.CombinedOutput(); err != nil {
				return nil, fmt.Errorf("%w: %s", err, output)
			}
			times = append(times, milliseconds(time.Since(start)))
			processor = append(processor, milliseconds(command.ProcessState.UserTime()+command.ProcessState.SystemTime()))
		}
		if rows = append(rows, []string{query.name, times.String(), processor.String()}); !query.isStale {
			worst = max(worst, times.median())
		}
	}
	harness.PrintTable("Paths in a map of 10,000 states", "Milliseconds for the whole command.", []string{"Query", "Elapsed", "Processor time"}, rows)
	return []harness.Target{
		limitTarget("The slowest path query of 10,000 states", worst, 50, " ms"),
		limitTarget("A state's bytes grow, from 1,000 to 10,000 states", percentMore(perState[2]/perState[0]), 15, "%"),
	}, nil
}

// syntheticMap has three transitions for each state: from its parent, back to the start, and to any other.
func syntheticMap(states int) *atlas.Map {
	areas := []string{"Billing", "Projects", "Members", "Reports", "Orders", "Products", "Settings"}
	pages := []string{"overview", "history", "editor", "permissions", "archive"}
	random := rand.New(rand.NewPCG(1, 2))
	m := &atlas.Map{URL: "http://localhost:3000/", Complete: true}
	for n := range states {
		area, page := areas[n%len(areas)], pages[n%len(pages)]
		name, route := fmt.Sprintf("%s %s %d", area, page, n), fmt.Sprintf("/%s/%s/p%d", area, page, n)
		m.States = append(m.States, &atlas.State{
			ID: fmt.Sprintf("state_%s-%s_%08x", area, page, n), Named: atlas.Named{Name: name, FoundName: name}, URL: route, Route: route, Addressable: true,
			Structure: []string{"button save", "field name", "heading " + page, "rows"}, Keys: []string{fmt.Sprintf("%s %08x", route, n)},
			Checks: []atlas.Step{fmt.Appendf(nil, `{"assert": {"role": "heading", "name": %q}}`, name)},
		})
	}
	for n := range states {
		for _, ends := range [][2]int{{max(0, n-1) / 6, n}, {n, 0}, {n, random.IntN(states)}} {
			to := m.States[ends[1]]
			m.Transitions = append(m.Transitions, &atlas.Transition{
				ID: fmt.Sprintf("step_%08x", len(m.Transitions)), From: m.States[ends[0]].ID, To: to.ID, Success: true,
				Instruction: fmt.Sprintf("Click %q", to.Name), Steps: []atlas.Step{fmt.Appendf(nil, `{"click": {"role": "link", "name": %q}}`, to.Name)},
			})
		}
	}
	return m
}
