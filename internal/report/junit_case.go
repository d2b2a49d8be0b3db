package report

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/waymark/waymark/internal/diag"
	"github.com/waymark/waymark/internal/result"
)

// junitRunName names the root, and the suite of errors that belong to no flow.
const junitRunName = "waymark"

const attachmentStart = "[[ATTACHMENT|"

var flowExtension = regexp.MustCompile(`(\.flow)?\.(ya?ml|json)$`)

type junitCase struct {
	XMLName  xml.Name      `xml:"testcase"`
	Name     string        `xml:"name,attr"`
	Class    string        `xml:"classname,attr"`
	Time     string        `xml:"time,attr"`
	Skipped  *struct{}     `xml:"skipped"`
	Error    *junitProblem `xml:"error"`
	Failure  *junitProblem `xml:"failure"`
	Output   string        `xml:"system-out,omitempty"`
	duration result.Duration
}

type junitProblem struct {
	Type    string `xml:"type,attr"`
	Message string `xml:"message,attr"`
	Text    string `xml:",chardata"`
}

// xml is one line. The encoder replaces the characters that XML forbids.
func (c junitCase) xml() []byte {
	c.Time = seconds(c.duration)
	text, _ := xml.Marshal(c) // It has only text.
	return bytes.ReplaceAll(text, []byte("\n"), []byte("&#xA;"))
}

func caseOf(flow result.Flow, name string) junitCase {
	testCase := junitCase{
		// Jenkins reads what follows a class's last dot as its name, which would always be "yaml".
		Name: inert(name), Class: inert(flowExtension.ReplaceAllString(filepath.ToSlash(flow.File), "")), duration: flow.Duration,
	}
	failures := distinctFailures(flow)
	switch {
	case flow.Status == result.Skipped && len(failures) == 0:
		testCase.Skipped = &struct{}{}
	case flow.Status == result.Running, flow.Status == result.Interrupted:
		testCase.Error = problemOf(append(failures, diag.New(diag.Interrupted, "the flow did not finish")))
	case len(failures) > 0 && (failures[0].Code == diag.Environment || failures[0].Code == diag.Interrupted):
		testCase.Error = problemOf(failures)
	case len(failures) > 0:
		testCase.Failure = problemOf(failures)
	case flow.Status == result.Failed:
		testCase.Failure = problemOf(diag.List{diag.New(diag.Internal, "the flow failed")})
	}
	testCase.Output = outputOf(flow, failures)
	return testCase
}

// casesOfRun keep a run that could not start or finish from looking green.
func casesOfRun(summary result.Summary, flows junitCounts) (cases []junitCase) {
	errors := present(summary.Errors)
	endedBadly := slices.Contains([]result.Status{result.Failed, result.Interrupted, result.Running}, summary.Status)
	if endedBadly && len(errors)+flows.failures+flows.errors == 0 {
		errors = diag.List{diag.New(diag.Interrupted, "the run did not finish")}
	}
	for i, each := range errors {
		cases = append(cases, junitCase{Name: fmt.Sprintf("Run error %d", i+1), Class: junitRunName, Error: problemOf(diag.List{each})})
	}
	return cases
}

func problemOf(failures diag.List) *junitProblem {
	first := failures[0]
	return &junitProblem{Type: inert(string(first.Code)), Message: noAttachment(inert(first.Message)), Text: noAttachment(Text(failures))}
}

func outputOf(flow result.Flow, failures diag.List) string {
	var text strings.Builder
	earlier := present(flow.EarlierErrors)
	for i, each := range earlier {
		fmt.Fprintf(&text, "Attempt %d failed:\n%s\n", i+1, noAttachment(Text(diag.List{each})))
	}
	for _, heal := range distinctHeals(flow) {
		fmt.Fprintln(&text, noAttachment(heal.plain()))
	}
	// GitLab shows only the first, so the failure's own leads.
	var pictures []string
	for _, each := range slices.Concat(failures, earlier) {
		pictures = append(pictures, each.Screenshot, each.Diff)
	}
	for _, checkpoint := range flow.Checkpoints {
		pictures = append(pictures, checkpoint.Screenshot)
	}
	attached := map[string]bool{"": true}
	for _, path := range pictures {
		if !attached[path] {
			attached[path] = true
			fmt.Fprintf(&text, "%s%s]]\n", attachmentStart, noAttachment(inert(path)))
		}
	}
	return text.String()
}

// noAttachment keeps a page's text from having the CI server publish a file of its choice.
func noAttachment(text string) string {
	return strings.ReplaceAll(text, attachmentStart, `[[ATTACHMENT\|`)
}
