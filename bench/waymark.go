package main

import (
	"context"
	"encoding/json"
	"fmt"
	"os/exec"
	"strconv"
	"time"
)

type waymarkTool struct {
	binary    string
	browser   string
	outputDir string
}

func (waymarkTool) String() string { return "Waymark" }

func (w waymarkTool) command(ctx context.Context, j job, baseURL string) *exec.Cmd {
	args := []string{"run"}
	for _, s := range j.scenarios {
		args = append(args, s.flowPath())
	}
	args = append(args, "--base-url", baseURL, "--json")
	if j.data != "" {
		args = append(args, "--data", j.data)
	} else {
		args = append(args, "--repeat", strconv.Itoa(j.copies))
	}
	if j.workers != defaultWorkers {
		args = append(args, "--workers", strconv.Itoa(j.workers))
	}
	cmd := exec.CommandContext(ctx, w.binary, append(args, j.flags...)...)
	cmd.Env = toolEnvironment(w.browser, "WAYMARK_VAR_OUTPUT="+w.outputDir)
	return cmd
}

func (waymarkTool) parseReport(report []byte) ([]flowRun, error) {
	var parsed struct {
		Flows []struct {
			File       string    `json:"file"`
			Status     string    `json:"status"`
			StartedAt  time.Time `json:"startedAt"`
			DurationMs float64   `json:"durationMs"`
			Steps      []struct {
				stepRun
				Line  int `json:"line"`
				Error *struct {
					Message string `json:"message"`
				} `json:"error"`
			} `json:"steps"`
		} `json:"flows"`
	}
	if err := json.Unmarshal(report, &parsed); err != nil {
		return nil, fmt.Errorf("reading the report: %w", err)
	}
	var flows []flowRun
	for _, flow := range parsed.Flows {
		run := flowRun{startedAt: flow.StartedAt, durationMs: flow.DurationMs}
		for _, step := range flow.Steps {
			if step.Error != nil {
				return nil, fmt.Errorf("%s:%d: %s", flow.File, step.Line, step.Error.Message)
			}
			run.steps = append(run.steps, step.stepRun)
		}
		if flow.Status != "passed" {
			return nil, fmt.Errorf("%s: %s", flow.File, flow.Status)
		}
		if flow.StartedAt.IsZero() {
			return nil, fmt.Errorf("%s: the report has no startedAt", flow.File)
		}
		flows = append(flows, run)
	}
	return flows, nil
}
