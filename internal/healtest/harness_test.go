// Package healtest_test tests healing from outside: it learns flows on a page, changes the page, and asks the page
// what was acted on. Which element is the right one is model-labelled.
package healtest_test

import (
	"encoding/base64"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/fixture"
	"github.com/waymark/waymark/internal/result"
)

// patience is how long a step waits on the changed page. Every refusal takes that long.
const patience = time.Second

// A change is a page in two versions, and steps that are learned on the first and run on the second.
type change struct {
	name          string
	before, after string
	// steps are each the inside of a YAML mapping, on one line.
	steps []string
	// vars is the inside of one too.
	vars string
	// timeout replaces patience.
	timeout time.Duration
	noLock  bool
}

// An outcome is a step's result, with the truth of what the page saw it act on, if anything.
type outcome struct {
	waymark.StepResult
	touched string
	flow    waymark.Status
}

func (o outcome) String() string {
	var text strings.Builder
	fmt.Fprintf(&text, "%s, acting on %q", o.Status, o.touched)
	for _, heal := range o.Heals {
		fmt.Fprintf(&text, "; %s became %s (%d) by %v", heal.Old, heal.New.Element, heal.New.Score, heal.Reasons)
	}
	if o.Error != nil {
		fmt.Fprintf(&text, "; %s: %s %q", o.Error.Code, o.Error.Message, o.Error.Candidates)
	}
	return text.String()
}

// lineOf is where flow writes a step.
func lineOf(step int) int { return 5 + 2*step }

func (c change) flow(index int, learning bool) string {
	var text strings.Builder
	fmt.Fprintf(&text, "name: '%d'\nurl: /pages/%[1]d\nvars: {%s}\nsteps:\n", index, c.vars)
	for i, step := range c.steps {
		if !learning {
			step += ", onError: continue"
			if c.timeout > 0 {
				step += ", timeout: " + c.timeout.String()
			}
		}
		fmt.Fprintf(&text, "  - {%s}\n  - {script: {code: return takeTouched(), saveAs: touched%d}, timeout: 10s}\n", step, i)
	}
	return text.String()
}

func testdata(t *testing.T, name string) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join("testdata", name))
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// serve gives each page at one address, before its change and after.
func serve(t *testing.T, changes []change, changed *atomic.Bool) string {
	t.Helper()
	style := testdata(t, "style.css")
	routes := http.NewServeMux()
	routes.Handle("/", http.FileServer(http.Dir("testdata")))
	routes.HandleFunc("/slow/{ms}", func(_ http.ResponseWriter, r *http.Request) {
		ms, _ := strconv.Atoi(r.PathValue("ms"))
		time.Sleep(time.Duration(ms) * time.Millisecond)
	})
	for i, c := range changes {
		routes.HandleFunc(fmt.Sprintf("/pages/%d", i), func(w http.ResponseWriter, _ *http.Request) {
			body := c.before
			if changed.Load() {
				body = c.after
			}
			fmt.Fprintf(w, `<!doctype html><html lang="en"><meta charset="utf-8"><title>Acme</title><style>%s</style>
<body>%s<script src="/witness.js"></script>`, style, body)
		})
	}
	server := httptest.NewServer(routes)
	t.Cleanup(server.Close)
	return server.URL
}

// play returns the outcomes of each change's steps, on the page before the change and after it.
func play(t *testing.T, changes []change) (before, after [][]outcome) {
	t.Helper()
	var changed atomic.Bool
	baseURL, folder := serve(t, changes, &changed), t.TempDir()
	write := func(name, text string) {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	write("waymark.yaml", fmt.Sprintf("browserArgs: [%q]\n", fixture.BlockOtherHosts))
	run := func(options waymark.Options) [][]outcome {
		for i, c := range changes {
			write(fmt.Sprintf("%d.flow.yaml", i), c.flow(i, options.Learn))
		}
		options.BaseURL, options.NoHistory, options.AllowHeals = baseURL, true, true
		ran, err := waymark.Run(t.Context(), options, folder)
		if err != nil {
			t.Fatal(err)
		}
		outcomes := make([][]outcome, len(changes))
		for _, flow := range ran.Flows {
			index, _ := strconv.Atoi(flow.Name)
			if options.Learn && flow.Status != waymark.Passed {
				t.Fatalf("%s: %s before the change: %v", changes[index].name, flow.Status, flow.Error)
			}
			outcomes[index] = outcomesOf(t, changes[index], flow)
		}
		return outcomes
	}

	before = run(waymark.Options{Learn: true, Workers: 2})
	for i, c := range changes {
		lock := filepath.Join(folder, fmt.Sprintf("%d.flow.lock", i))
		// Without a lock anything is refused. Only a step that may not heal can have nothing to learn.
		isCheck := strings.HasPrefix(c.steps[0], "assert:") || strings.HasPrefix(c.steps[0], "wait:")
		if _, err := os.Stat(lock); err != nil && !isCheck && !strings.Contains(c.steps[0], "heal: false") {
			t.Fatalf("%s: nothing was learned: %v", c.name, err)
		}
		if c.noLock {
			if err := os.Remove(lock); err != nil {
				t.Fatal(err)
			}
		}
	}
	changed.Store(true)
	// More workers than cores, since a refusal is mostly waiting.
	return before, run(waymark.Options{Timeout: patience, Workers: 4})
}

func outcomesOf(t *testing.T, c change, flow waymark.FlowResult) []outcome {
	t.Helper()
	byLine := map[int]waymark.StepResult{}
	for _, step := range flow.Steps {
		byLine[step.Line] = step
	}
	outcomes := make([]outcome, len(c.steps))
	for i := range outcomes {
		encoded, asked := flow.Outputs[fmt.Sprintf("touched%d", i)].(string)
		if !asked {
			t.Fatalf("%s: the flow ended before %s was done: %v", c.name, c.steps[i], flow.Error)
		}
		touched, err := base64.StdEncoding.DecodeString(encoded)
		if err != nil {
			t.Fatal(err)
		}
		outcomes[i] = outcome{byLine[lineOf(i)], string(touched), flow.Status}
	}
	return outcomes
}

// A scenario is a change with one step, and what must come of it.
type scenario struct {
	name          string
	before, after string
	step, vars    string
	want          expectation
	timeout       time.Duration
	noLock        bool
}

// An expectation returns what was wanted instead, or "".
type expectation func(outcome) string

func unless(met bool, wanted string) string {
	if met {
		return ""
	}
	return wanted
}

// failure allows a heal, to an element of which the check is then false.
func failure(o outcome) string { return unless(o.Status == waymark.Failed, "a failure") }

func refusal(o outcome) string {
	return unless(o.Status == waymark.Failed && o.touched == "" && len(o.Heals) == 0, "a failure, with no heal and nothing acted on")
}

func refusalListing(texts ...string) expectation {
	return func(o outcome) string {
		if wanted := refusal(o); wanted != "" {
			return wanted
		}
		for _, text := range texts {
			if !strings.Contains(strings.Join(o.Error.Candidates, "\n"), text) {
				return fmt.Sprintf("%q among the candidates", text)
			}
		}
		return ""
	}
}

func matchOf(truth string) expectation {
	return func(o outcome) string {
		return unless(o.Status == waymark.Passed && o.touched == truth && len(o.Heals) == 0, fmt.Sprintf("a pass with no heal, acting on %q", truth))
	}
}

func healTo(truth string) expectation {
	return func(o outcome) string {
		return unless(o.Status == result.Healed && o.flow == result.Healed && o.touched == truth && len(o.Heals) == 1,
			fmt.Sprintf("a healed step and flow, acting on %q", truth))
	}
}

func check(t *testing.T, scenarios []scenario) {
	t.Helper()
	changes := make([]change, len(scenarios))
	for i, s := range scenarios {
		changes[i] = change{s.name, s.before, s.after, []string{s.step}, s.vars, s.timeout, s.noLock}
	}
	_, outcomes := play(t, changes)
	for i, s := range scenarios {
		t.Run(s.name, func(t *testing.T) {
			if wanted := s.want(outcomes[i][0]); wanted != "" {
				t.Errorf("%s\n got: %v\nwant: %s", s.step, outcomes[i][0], wanted)
			}
		})
	}
}

// edit replaces texts, given in pairs, each of which must be there.
func edit(t *testing.T, page string, pairs ...string) string {
	t.Helper()
	for i := 0; i < len(pairs); i += 2 {
		if !strings.Contains(page, pairs[i]) {
			t.Fatalf("the page has no %q", pairs[i])
		}
		page = strings.ReplaceAll(page, pairs[i], pairs[i+1])
	}
	return page
}
