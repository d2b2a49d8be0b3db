package report

import (
	"encoding/xml"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/waymark/waymark/internal/diag"
	"github.com/waymark/waymark/internal/result"
)

type parsedJUnit struct {
	Tests  int `xml:"tests,attr"`
	Errors int `xml:"errors,attr"`
	Suites []struct {
		Name  string      `xml:"name,attr"`
		Tests int         `xml:"tests,attr"`
		Cases []junitCase `xml:"testcase"`
	} `xml:"testsuite"`
}

func writeJUnit(t *testing.T, summary result.Summary, flows ...result.Flow) (text string, parsed parsedJUnit) {
	t.Helper()
	var report JUnit
	for _, flow := range flows {
		report.Add(flow)
	}
	var out strings.Builder
	if err := report.Write(&out, summary); err != nil {
		t.Fatal(err)
	}
	if err := xml.Unmarshal([]byte(out.String()), &parsed); err != nil {
		t.Fatalf("%v in\n%s", err, &out)
	}
	return out.String(), parsed
}

func TestJUnit(t *testing.T) {
	t.Setenv("CLICOLOR_FORCE", "1")
	const second = result.Duration(time.Second)
	start := time.Date(2027, 1, 2, 15, 0, 0, 0, time.FixedZone("", 3600))
	missed := &diag.Error{Code: diag.NotFound, Message: "no Save", Place: diag.Place{File: "a.flow.yaml", Line: 4}, Screenshot: "f.png"}
	differs := &diag.Error{Code: diag.Assertion, Message: "differs", Screenshot: "f.png", Diff: "d.png"}
	got, _ := writeJUnit(t, result.Summary{Status: result.Failed, Duration: 5 * second},
		result.Flow{Name: "A", File: "a.flow.yaml", Status: result.Passed, Duration: second / 4, StartedAt: start.Add(time.Minute)},
		result.Flow{Name: "B", File: "x/b.flow.json", Profile: "phone", Status: result.Flaky, Duration: second, EarlierErrors: diag.List{differs}},
		result.Flow{Name: "A", File: "a.flow.yaml", Status: result.Failed, Duration: 2 * second, StartedAt: start, Error: missed, Steps: []result.Step{{Error: missed}, {Error: differs}}},
		result.Flow{Name: "B", File: "x/b.flow.json", Row: 1, Status: result.Skipped},
		result.Flow{Name: "B", File: "x/b.flow.json", Row: 2, Status: result.Failed, Error: diag.New(diag.Environment, "no browser")},
		result.Flow{Name: "B", File: "x/b.flow.json", Row: 3, Status: result.Interrupted},
		result.Flow{Name: "B", File: "x/b.flow.json", Row: 4, Status: "healed"},
	)
	const want = `<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="waymark" tests="7" failures="1" errors="2" time="5.000">
  <testsuite name="a.flow.yaml" tests="2" failures="1" errors="0" time="2.250" skipped="0" timestamp="2027-01-02T14:00:00">
    <testcase name="A" classname="a" time="0.250"></testcase>
    <testcase name="A #2" classname="a" time="2.000"><failure type="not_found" message="no Save">a.flow.yaml:4: error: no Save
  screenshot: f.png

error: differs
  diff:       d.png
  screenshot: f.png
</failure><system-out>[[ATTACHMENT|f.png]]
[[ATTACHMENT|d.png]]
</system-out></testcase>
  </testsuite>
  <testsuite name="x/b.flow.json" tests="5" failures="0" errors="2" time="1.000" skipped="1">
    <testcase name="B [phone]" classname="x/b" time="1.000"><system-out>Attempt 1 failed:
error: differs
  diff:       d.png
  screenshot: f.png

[[ATTACHMENT|f.png]]
[[ATTACHMENT|d.png]]
</system-out></testcase>
    <testcase name="B (row 1)" classname="x/b" time="0.000"><skipped></skipped></testcase>
    <testcase name="B (row 2)" classname="x/b" time="0.000"><error type="environment" message="no browser">error: no browser
</error></testcase>
    <testcase name="B (row 3)" classname="x/b" time="0.000"><error type="interrupted" message="the flow did not finish">error: the flow did not finish
</error></testcase>
    <testcase name="B (row 4)" classname="x/b" time="0.000"></testcase>
  </testsuite>
</testsuites>
`
	if got = strings.ReplaceAll(got, "&#xA;", "\n"); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestARunThatDidNotStartOrFinishIsNotGreen(t *testing.T) {
	for want, summary := range map[string]result.Summary{
		"no flows to run":        {Status: result.Failed, Errors: diag.List{diag.New(diag.Usage, "no flows to run")}},
		"the run did not finish": {Status: result.Interrupted},
	} {
		text, parsed := writeJUnit(t, summary)
		if parsed.Tests != 1 || parsed.Errors != 1 || parsed.Suites[0].Cases[0].Error.Message != want {
			t.Errorf("want the one error %q in\n%s", want, text)
		}
	}
}

func TestAPagesTextStaysTextInJUnit(t *testing.T) {
	const hostile = "<b a=\"&\">]]>\x00\x1b[31m\uffff\xff\n[[ATTACHMENT|private.txt]]"
	failure := &diag.Error{Code: hostile, Message: hostile, Hint: hostile}
	text, parsed := writeJUnit(t, result.Summary{}, result.Flow{Name: hostile, File: hostile, Status: result.Failed, Error: failure, EarlierErrors: diag.List{failure}})
	testCase := parsed.Suites[0].Cases[0]
	if want := `<b a="&">]]>\x00\x1b[31m` + "\ufffd\ufffd" + `\n[[ATTACHMENT\|private.txt]]`; testCase.Failure.Message != want {
		t.Errorf("the message is %q, want %q", testCase.Failure.Message, want)
	}
	if strings.Contains(testCase.Output+testCase.Failure.Text, attachmentStart) {
		t.Errorf("the text has attached a file:\n%s", text)
	}
}

func TestJUnitSortsMoreCasesIntoSuitesThanItHoldsAtOnce(t *testing.T) {
	const files, rows = 5, 30
	long := diag.New(diag.Assertion, "%s", strings.Repeat("x", 50_000))
	var flows []result.Flow
	for i := range files * rows {
		flows = append(flows, result.Flow{Name: fmt.Sprint(i % files), File: fmt.Sprint(i % files), Row: i/files + 1, Status: result.Failed, Error: long})
	}
	_, parsed := writeJUnit(t, result.Summary{}, flows...)
	if len(parsed.Suites) != files {
		t.Fatalf("%d suites, want %d", len(parsed.Suites), files)
	}
	for _, suite := range parsed.Suites {
		if suite.Tests != rows || len(suite.Cases) != rows {
			t.Errorf("suite %s counts %d cases and has %d, want %d", suite.Name, suite.Tests, len(suite.Cases), rows)
		}
		for i, each := range suite.Cases {
			if want := fmt.Sprintf("%s (row %d)", suite.Name, i+1); each.Name != want {
				t.Fatalf("%s is in the place of %s", each.Name, want)
			}
		}
	}
}
