package report

import (
	"bufio"
	"bytes"
	"encoding/xml"
	"fmt"
	"io"
	"strconv"
	"time"

	"github.com/waymark/waymark/internal/result"
)

// JUnit gathers a run's flows and writes them as JUnit XML: a suite for each file, and a case for each run. The zero
// value is ready.
type JUnit struct {
	suites []*junitSuite
	byFile map[string]*junitSuite
	// cases has a line for each: its suite's place, a space, and its XML.
	cases spool
}

type junitSuite struct {
	junitCounts
	file      string
	place     int
	startedAt time.Time
	// runs counts those of each title.
	runs map[string]int
	// size is that of its cases' XML.
	size int
}

type junitCounts struct {
	tests, failures, errors, skipped int
	duration                         result.Duration
}

// Add takes the next flow.
func (j *JUnit) Add(flow result.Flow) {
	suite := j.suiteOf(flow.File)
	if suite.startedAt.IsZero() || !flow.StartedAt.IsZero() && flow.StartedAt.Before(suite.startedAt) {
		suite.startedAt = flow.StartedAt
	}
	// CI servers keep one case of each name, so a repeat that passed could hide one that failed.
	name := flow.Title()
	if suite.runs[name]++; suite.runs[name] > 1 {
		name += " #" + strconv.Itoa(suite.runs[name])
	}
	testCase := caseOf(flow, name)
	suite.count(testCase)
	text := testCase.xml()
	suite.size += len(text)
	j.cases.addLine(fmt.Appendf(nil, "%d %s", suite.place, text))
}

func (j *JUnit) suiteOf(file string) *junitSuite {
	if j.byFile == nil {
		j.byFile = map[string]*junitSuite{}
	}
	if j.byFile[file] == nil {
		j.byFile[file] = &junitSuite{file: file, place: len(j.suites), runs: map[string]int{}}
		j.suites = append(j.suites, j.byFile[file])
	}
	return j.byFile[file]
}

// Write writes the document.
func (j *JUnit) Write(to io.Writer, summary result.Summary) error {
	var total junitCounts
	for _, suite := range j.suites {
		total.add(suite.junitCounts)
	}
	run, runCases := junitSuite{file: junitRunName}, casesOfRun(summary, total)
	for _, each := range runCases {
		run.count(each)
	}
	total.add(run.junitCounts)
	total.duration = summary.Duration

	// The writer keeps its first error for Flush.
	out := bufio.NewWriter(to)
	fmt.Fprintf(out, "%s<testsuites name=\"%s\" %s>\n", xml.Header, junitRunName, total.attributes())
	if len(runCases) > 0 {
		run.write(out, func() {
			for _, each := range runCases {
				writeCase(out, each.xml())
			}
		})
	}
	for left := j.suites; len(left) > 0; {
		left = j.writeSome(out, left)
	}
	fmt.Fprintln(out, "</testsuites>")
	return out.Flush()
}

// writeSome reads the cases once, in which those of many files are mixed. It writes the first suite as it reads, holds
// as many of the next as fit in a bounded memory, and returns the rest.
func (j *JUnit) writeSome(out io.Writer, suites []*junitSuite) (left []*junitSuite) {
	const mostHeld = 8 << 20
	first, taken := suites[0], 1
	for size := 0; taken < len(suites) && size+suites[taken].size <= mostHeld; taken++ {
		size += suites[taken].size
	}
	held := make([]bytes.Buffer, taken)
	first.write(out, func() {
		for _, line := range j.cases.lines() {
			digits, text, _ := bytes.Cut(line, []byte(" "))
			place, _ := strconv.Atoi(string(digits)) // Add wrote it.
			if after := place - first.place; after == 0 {
				writeCase(out, text)
			} else if after > 0 && after < taken {
				writeCase(&held[after], text)
			}
		}
	})
	for i := 1; i < taken; i++ {
		suites[i].write(out, func() { _, _ = held[i].WriteTo(out) })
	}
	return suites[taken:]
}

func (s *junitSuite) write(out io.Writer, writeCases func()) {
	fmt.Fprint(out, `  <testsuite name="`)
	_ = xml.EscapeText(out, []byte(inert(s.file)))
	fmt.Fprintf(out, `" %s skipped="%d"`, s.attributes(), s.skipped)
	if !s.startedAt.IsZero() {
		// The schema allows no zone.
		fmt.Fprintf(out, ` timestamp="%s"`, s.startedAt.UTC().Format("2006-01-02T15:04:05"))
	}
	fmt.Fprintln(out, ">")
	writeCases()
	fmt.Fprintln(out, "  </testsuite>")
}

func writeCase(out io.Writer, text []byte) {
	fmt.Fprintf(out, "    %s\n", text)
}

func (c *junitCounts) count(testCase junitCase) {
	c.tests++
	c.duration += testCase.duration
	switch {
	case testCase.Failure != nil:
		c.failures++
	case testCase.Error != nil:
		c.errors++
	case testCase.Skipped != nil:
		c.skipped++
	}
}

func (c *junitCounts) add(other junitCounts) {
	c.tests += other.tests
	c.failures += other.failures
	c.errors += other.errors
}

// attributes lacks skipped, which the schema allows on a suite but not on the root.
func (c *junitCounts) attributes() string {
	return fmt.Sprintf(`tests="%d" failures="%d" errors="%d" time="%s"`, c.tests, c.failures, c.errors, seconds(c.duration))
}

func seconds(duration result.Duration) string {
	return strconv.FormatFloat(time.Duration(duration).Seconds(), 'f', 3, 64)
}
