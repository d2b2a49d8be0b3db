package main

import (
	"reflect"
	"strings"
	"testing"
	"time"
)

func waymarkReport(flow string) string {
	return `{"flows": [{"file": "form.flow.yaml", ` + flow + `}]}`
}

func playwrightReport(results string) string {
	return `{"suites": [{"specs": [{"title": "Form 1", "tests": [{"results": [` + results + `]}]}]}], "errors": []}`
}

func TestParseReport(t *testing.T) {
	startedAt := time.Date(2027, 1, 2, 10, 0, 0, 250e6, time.UTC)
	for _, test := range []struct {
		tool   tool
		report string
		want   flowRun
	}{
		{
			waymarkTool{},
			waymarkReport(`"status": "passed", "startedAt": "2027-01-02T10:00:00.25Z", "durationMs": 212.5,
				"steps": [{"line": 4, "action": "click", "status": "passed", "durationMs": 3.1}]`),
			flowRun{startedAt, 212.5, []stepRun{{"click", 3.1}}},
		},
		{
			playwrightTool{},
			playwrightReport(`{"status": "passed", "startTime": "2027-01-02T10:00:00.250Z", "duration": 623}`),
			flowRun{startedAt, 623, nil},
		},
	} {
		got, err := test.tool.parseReport([]byte(test.report))
		if err != nil || !reflect.DeepEqual(got, []flowRun{test.want}) {
			t.Errorf("%s: got %+v, %v; want %+v", test.tool, got, err, test.want)
		}
	}
}

func TestParseReportRefusesAnythingButAPass(t *testing.T) {
	for _, test := range []struct {
		tool         tool
		report, want string
	}{
		{waymarkTool{}, "", "reading the report"},
		{waymarkTool{}, waymarkReport(`"status": "healed"`), "form.flow.yaml: healed"},
		{waymarkTool{}, waymarkReport(`"status": "passed"`), "no startedAt"},
		{
			waymarkTool{},
			waymarkReport(`"status": "failed", "steps": [{"line": 7, "error": {"message": "no such button"}}]`),
			"form.flow.yaml:7: no such button",
		},
		{playwrightTool{}, "", "reading the report"},
		{playwrightTool{}, `{"errors": [{"message": "No tests found"}]}`, "No tests found"},
		{playwrightTool{}, playwrightReport(""), "exactly once"},
		{playwrightTool{}, playwrightReport(`{"status": "failed"}, {"status": "passed"}`), "exactly once"},
		{
			playwrightTool{},
			playwrightReport(`{"status": "timedOut", "error": {"message": "no such button"}}`),
			"Form 1: timedOut: no such button",
		},
	} {
		if _, err := test.tool.parseReport([]byte(test.report)); err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("%s: got %v, want an error with %q", test.tool, err, test.want)
		}
	}
}
