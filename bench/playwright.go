package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os/exec"
	"strconv"
	"time"
)

// playwrightCLI is given to node directly, because npx would add its own start-up to Playwright's time.
const playwrightCLI = "bench/node_modules/@playwright/test/cli.js"

type playwrightTool struct {
	browser   string
	outputDir string
}

func (playwrightTool) String() string { return "Playwright" }

func (p playwrightTool) command(ctx context.Context, j job, baseURL string) *exec.Cmd {
	args := []string{playwrightCLI, "test", "--config", "bench", "--reporter", "json", "--output", p.outputDir}
	if j.workers != defaultWorkers {
		args = append(args, "--workers", strconv.Itoa(j.workers))
	}
	for _, s := range j.scenarios {
		args = append(args, s.specPath())
	}
	cmd := exec.CommandContext(ctx, "node", append(args, j.flags...)...)
	cmd.Env = toolEnvironment(p.browser, "BENCH_BASE_URL="+baseURL, "BENCH_COPIES="+strconv.Itoa(j.copies))
	return cmd
}

type playwrightError struct {
	Message string `json:"message"`
}

type playwrightSpec struct {
	Title string `json:"title"`
	Tests []struct {
		Results []struct {
			Status     string          `json:"status"`
			StartTime  time.Time       `json:"startTime"`
			DurationMs float64         `json:"duration"`
			Error      playwrightError `json:"error"`
		} `json:"results"`
	} `json:"tests"`
}

func (playwrightTool) parseReport(report []byte) ([]flowRun, error) {
	var parsed struct {
		Errors []playwrightError `json:"errors"`
		Files  []struct {
			Specs []playwrightSpec `json:"specs"`
		} `json:"suites"`
	}
	if err := json.Unmarshal(report, &parsed); err != nil {
		return nil, fmt.Errorf("reading the report: %w", err)
	}
	if len(parsed.Errors) > 0 {
		return nil, errors.New(parsed.Errors[0].Message)
	}
	var flows []flowRun
	for _, file := range parsed.Files {
		for _, spec := range file.Specs {
			flow, err := spec.flowRun()
			if err != nil {
				return nil, fmt.Errorf("%s: %w", spec.Title, err)
			}
			flows = append(flows, flow)
		}
	}
	return flows, nil
}

func (s playwrightSpec) flowRun() (flowRun, error) {
	if len(s.Tests) != 1 || len(s.Tests[0].Results) != 1 {
		return flowRun{}, errors.New("did not run exactly once")
	}
	result := s.Tests[0].Results[0]
	if result.Status != "passed" {
		return flowRun{}, fmt.Errorf("%s: %s", result.Status, result.Error.Message)
	}
	return flowRun{startedAt: result.StartTime, durationMs: result.DurationMs}, nil
}
