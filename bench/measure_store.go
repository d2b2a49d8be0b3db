package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/waymark/waymark/bench/harness"

	"github.com/waymark/waymark/internal/history"
	"github.com/waymark/waymark/internal/result"
)

// A scratchProject has a copy of one scenario, and a history of its own.
type scratchProject struct {
	folder string
	tool   waymarkTool
}

func (b *benchmark) newProject(s scenario) (p scratchProject, err error) {
	p.tool = b.waymark
	if p.folder, err = os.MkdirTemp(b.waymark.outputDir, s.name); err != nil {
		return p, err
	}
	for _, path := range []string{s.flowPath(), "bench/flows/waymark.yaml"} {
		text, readErr := os.ReadFile(path)
		err = errors.Join(err, readErr, os.WriteFile(filepath.Join(p.folder, filepath.Base(path)), text, 0o600))
	}
	return p, err
}

func (p scratchProject) history() string { return filepath.Join(p.folder, ".waymark", "history") }

func (p scratchProject) run(ctx context.Context, args ...string) ([]byte, error) {
	binary, err := filepath.Abs(p.tool.binary)
	if err != nil {
		return nil, err
	}
	cmd := exec.CommandContext(ctx, binary, args...)
	cmd.Dir, cmd.Env = p.folder, toolEnvironment(p.tool.browser)
	printed, err := cmd.CombinedOutput()
	if err != nil {
		return nil, fmt.Errorf("%v: %w\n%s", args, err, printed)
	}
	return printed, nil
}

func (p scratchProject) kilobytes() (total float64, err error) {
	err = filepath.WalkDir(filepath.Dir(p.history()), func(_ string, entry fs.DirEntry, err error) error {
		var info fs.FileInfo
		if err == nil && !entry.IsDir() {
			if info, err = entry.Info(); err == nil {
				total += float64(info.Size()) / 1000
			}
		}
		return err
	})
	return total, err
}

func (b *benchmark) measureSpace(ctx context.Context) ([]harness.Target, error) {
	baseURL, err := b.servers.baseURL(ctx, lightPages)
	if err != nil {
		return nil, err
	}
	var rows [][]string
	worst := 0.0
	for _, s := range lightScenarios {
		project, err := b.newProject(s)
		var sizes [2]float64
		for i, repeats := range []string{"1", "99"} {
			if err == nil {
				_, err = project.run(ctx, "run", "--base-url", baseURL, "--capture", "all", "--repeat", repeats)
			}
			if err == nil {
				sizes[i], err = project.kilobytes()
			}
		}
		if err != nil {
			return nil, err
		}
		worst = max(worst, sizes[1]/sizes[0])
		rows = append(rows, []string{s.name, fmt.Sprintf("%.0f", sizes[0]), fmt.Sprintf("%.0f", sizes[1]), fmt.Sprintf("%.2f", sizes[1]/sizes[0])})
	}
	harness.PrintTable("The space of captured runs", "Kilobytes of all the files in .waymark, with --capture all.", []string{"Scenario", "1 run", "100 runs", "Times"}, rows)
	return []harness.Target{limitTarget("100 captured runs against one, worst", worst, 5, " times")}, nil
}

const storedRuns, storedFlows = 100_000, 500

func (b *benchmark) measureQueries(ctx context.Context) ([]harness.Target, error) {
	project, err := b.fillHistory(ctx)
	if err != nil {
		return nil, err
	}
	var rows [][]string
	worst := 0.0
	for _, args := range []string{
		"list", "list --json", "list --status failed", "list --flow flow-77.", "list --status interrupted", "list --page 1999",
		"show", "show " + storedID(storedRuns/2) + " --json", "show n0050000", "audit",
	} {
		var times sample
		for range 3 * b.rounds {
			start := time.Now()
			if _, err := project.run(ctx, strings.Fields("runs "+args)...); err != nil {
				return nil, err
			}
			times = append(times, milliseconds(time.Since(start)))
		}
		rows, worst = append(rows, []string{"`runs " + args + "`", times.String()}), max(worst, times.median())
	}
	size, err := project.kilobytes()
	harness.PrintTable("A history of 100,000 runs", fmt.Sprintf("Milliseconds for the whole command. The runs are copies of one of form, under %d names, and take %.0f MB.", storedFlows, size/1000),
		[]string{"Command", "Milliseconds"}, rows)
	return []harness.Target{limitTarget("The slowest query of 100,000 runs", worst, 100, " ms")}, err
}

func storedID(n int) string { return fmt.Sprintf("20270101-000000-n%07d", n) }

// fillHistory stores copies of a real record through the writer that a run uses.
func (b *benchmark) fillHistory(ctx context.Context) (scratchProject, error) {
	baseURL, err := b.servers.baseURL(ctx, lightPages)
	project, projectErr := b.newProject(plainForm)
	if err = errors.Join(err, projectErr); err == nil {
		_, err = project.run(ctx, "run", "--base-url", baseURL)
	}
	var shown []byte
	if err == nil {
		shown, err = project.run(ctx, "runs", "show", "--json")
	}
	var record result.Flow
	if err == nil {
		err = json.Unmarshal(shown, &record)
	}
	const atATime, failsEvery = 2000, 37
	for first := 0; first < storedRuns && err == nil; first += atATime {
		writer := history.NewWriter(project.history())
		for n := first; n < first+atATime; n++ {
			run, origin := record, *record.Origin
			run.RunID, run.Name, run.Origin = storedID(n), "Flow "+strconv.Itoa(n%storedFlows), &origin
			run.StartedAt, origin.Flow = record.StartedAt.Add(time.Duration(n-storedRuns)*time.Second), fmt.Sprintf("flow-%d.flow.yaml", n%storedFlows)
			if n%failsEvery == 0 {
				run.Status = result.Failed
			}
			writer.Begin(run).End(run)
		}
		err = errors.Join(writer.Close(), ctx.Err())
	}
	return project, err
}
