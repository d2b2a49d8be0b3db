package report_test

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/png"
	"time"

	"github.com/waymark/waymark/internal/diag"
	"github.com/waymark/waymark/internal/driver"
	"github.com/waymark/waymark/internal/result"
)

const hostile = "</script><!--<script>window.ran = true</script><img src=x onerror=\"window.ran = true\"><a href=\"javascript:ran = true\">\x1b[31m"

// readFile gives a picture for an id that is a number. It is that wide, so that a flow can tell which one is shown.
func readFile(id result.FileID) ([]byte, error) {
	var width int
	if _, err := fmt.Sscan(string(id), &width); err == nil {
		var picture bytes.Buffer
		err := png.Encode(&picture, image.NewGray(image.Rect(0, 0, width, 200)))
		return picture.Bytes(), err
	}
	if id == hostile {
		return []byte(hostile), nil
	}
	return nil, errors.New("no such file")
}

// step takes 10 µs, so that all steps lie within one millisecond. Its viewport is half as large as the pictures.
func step(number int, action, arguments string, capture result.Capture) result.Step {
	start := time.Date(2027, 1, 2, 3, 4, 5, number*20_000, time.UTC)
	return result.Step{
		Number: number, Line: number, Action: action, Status: result.Passed,
		Element: &driver.Element{Tag: "button", ViewportBox: &driver.Rect{X: 50, Y: 10, Width: 20, Height: 30}},
		Detail: &result.Detail{
			Written: action + ": " + arguments, StartedAt: start, EndedAt: start.Add(10 * time.Microsecond), Capture: capture,
			Before: &driver.View{URL: "http://shop.test/", Viewport: driver.Size{Width: 200, Height: 100}},
		},
	}
}

func failing(step result.Step, failure *diag.Error) result.Step {
	step.Status, step.Error = result.Failed, failure
	return step
}

func failedFlow(name string, steps ...result.Step) result.Flow {
	flow := result.Flow{Name: name, File: "shop.flow.yaml", Status: result.Failed, Steps: steps}
	for _, each := range steps {
		if flow.Error == nil {
			flow.Error = each.Error
		}
	}
	return flow
}

// capturedFlow has every step's pictures, two sessions, and a failure inside a loop.
func capturedFlow() result.Flow {
	missed := &diag.Error{
		Code: diag.Assertion, Message: "the total is wrong", Place: diag.Place{File: "shop.flow.yaml", Line: 7, Column: 3, Source: "- assert: Total"},
		Expected: "12 euros", Found: "13 euros", Candidates: []string{`cell "Subtotal"`}, Hint: "look at the tax",
	}
	open := step(1, "navigate", "/shop", result.Capture{Immediate: "400", Settled: "401"})
	open.Element = nil
	open.Network = []driver.Exchange{{Method: "GET", URL: "http://shop.test/", Status: 200}, {Method: "GET", URL: "http://shop.test/tax", Status: 503}}
	guest := step(2, "navigate", "/guest", result.Capture{Immediate: "402"})
	guest.Session = "guest"
	add := step(4, "click", "${button}", result.Capture{Immediate: "404", Settled: "404", Changes: []string{"-empty cart", "+full cart"}, Outline: "lost"})
	add.Resolved, add.Console = "click: Add", []driver.Message{{Level: "warning", Text: "stock is low"}}
	add.Model, add.Extracted = &result.Turn{Model: "small", RawOutput: "I will add it", InputTokens: 1200}, false
	far := step(5, "click", "Footer", result.Capture{Immediate: "405"})
	far.Element.ScrolledTo = true
	loop := failing(step(6, "foreach", "teas", result.Capture{}), missed)
	total := failing(step(7, "assert", "Total", result.Capture{Immediate: "407", Baseline: "410", Actual: "411", Diff: "412"}), missed)
	total.Depth, total.Iteration, loop.EndedAt = 1, []int{2}, total.EndedAt
	flow := failedFlow("Captured", open, guest, step(3, "set", "{a: 1}", result.Capture{}), add, far, total, loop,
		result.Step{Number: 8, Line: 8, Action: "click", Status: result.Skipped})
	flow.Outputs, flow.Origin = map[string]any{"order": "A-17"}, &result.Origin{User: "ada", Via: "cli"}
	flow.Checkpoints = []result.Checkpoint{{Name: "In the cart", Status: result.Passed, Critical: true}, {Name: "Paid", Status: result.Skipped}}
	flow.Score = result.NewScore(flow.Checkpoints, 0, 3, nil)
	return flow
}

// healedFlow heals the same locator in two rounds of a loop.
func healedFlow(name string) result.Flow {
	flow := result.Flow{Name: name, File: "shop.flow.yaml", Status: result.Healed}
	flow.Steps = []result.Step{step(1, "navigate", "/shop", result.Capture{Immediate: "400"})}
	for round := 1; round <= 2; round++ {
		click := step(1+round, "click", "{role: button, name: Sign in}", result.Capture{Immediate: "401"})
		click.Line, click.Iteration, click.Status = 2, []int{round}, result.Healed
		click.Heals = []result.Heal{{
			Locator: "{role: button, name: Sign in}", Line: 3, Edit: "{role: button, name: Log in}", Reasons: []string{"same id", "same form"},
			Old: `button "Sign in"`, New: result.Rated{Element: `button "Log in"`, Score: 86}, RunnerUp: &result.Rated{Element: `link "Register"`, Score: 41},
		}}
		flow.Steps = append(flow.Steps, click)
	}
	return flow
}

// healedFlows have a heal in a setup, one with no edit, and one that failed a strict run.
func healedFlows() []result.Flow {
	setup, unwritable := healedFlow("Sign in"), healedFlow("Unwritable")
	setup.Part = result.Setup
	unwritable.Steps[1].Heals[0].Edit, unwritable.Steps[1].Heals[0].RunnerUp = "", nil
	prepared := result.Flow{Name: "Prepared", Status: result.Healed, Earlier: []result.Flow{setup}, Steps: []result.Step{step(1, "click", "Pay", result.Capture{})}}
	return []result.Flow{healedFlow("Mended"), prepared, unwritable, strictFlow()}
}

func healOf(text string) result.Heal {
	element := result.Rated{Element: text}
	return result.Heal{Locator: text, Old: text, New: element, Reasons: []string{text}, RunnerUp: &element, Edit: text}
}

// variedFlows are in an order that the viewer has to change.
func variedFlows() []result.Flow {
	slow := diag.New(diag.Timeout, "too slow")
	attempt := failedFlow("Retried", failing(step(1, "click", "Pay", result.Capture{Immediate: "lost"}), slow))
	attempt.Part = result.Attempt
	setup := result.Flow{Name: "Sign in", Part: result.Setup, Status: result.Passed, Steps: []result.Step{step(1, "fill", "Email", result.Capture{})}}
	return []result.Flow{
		{Name: "Bare", Status: result.Passed},
		healedFlow("Mended"),
		{Name: "Retried", Status: result.Flaky, EarlierErrors: diag.List{slow}, Earlier: []result.Flow{setup, attempt}, Steps: []result.Step{step(1, "click", "Pay", result.Capture{})}},
		capturedFlow(),
		failedFlow("Uncaptured",
			failing(step(1, "assert", "Soft", result.Capture{Immediate: "420"}), diag.New(diag.Assertion, "the first")),
			step(2, "click", "Next", result.Capture{}),
			failing(step(3, "click", "Last", result.Capture{Immediate: "421"}), diag.New(diag.Covered, "the second"))),
		{Name: "Unstarted", Status: result.Failed, Error: diag.New(diag.Environment, "no browser"), Steps: []result.Step{{Line: 3, Action: "click", Status: result.Skipped}}},
	}
}

func hostileFlow() result.Flow {
	const text, link = hostile, "javascript:window.ran = true"
	texts := []string{text}
	failure := &diag.Error{Code: text, Message: text, Place: diag.Place{File: text, Line: 1, Column: 900, Source: text}, Hint: text, Found: text, Candidates: texts, Screenshot: link}
	only := failing(step(1, text, text, result.Capture{Immediate: text, DOM: text, Outline: text, Changes: texts}), failure)
	only.Session, only.Notes, only.Files, only.Resolved, only.Extracted = text, texts, []string{link}, text, map[string]any{text: text}
	only.Element.Attributes, only.Before.URL, only.Before.Title = map[string]string{text: text}, link, text
	only.Console, only.Network = []driver.Message{{Level: text, Text: text}}, []driver.Exchange{{URL: link, Failure: text}}
	only.Heals = []result.Heal{healOf(text)}
	flow := failedFlow(text, only)
	flow.Status, flow.File, flow.Profile, flow.Outputs = "constructor", text, text, map[string]any{text: link, "__proto__": text}
	return flow
}

// manyFlows has one of many steps, which fails near its end.
func manyFlows(flows, steps int) []result.Flow {
	var all []result.Flow
	for row := 1; row < flows; row++ {
		all = append(all, result.Flow{Name: "Short", Row: row, Status: result.Passed, Steps: []result.Step{step(1, "click", "Go", result.Capture{})}})
	}
	long := make([]result.Step, steps)
	for i := range long {
		long[i] = step(i+1, "click", "Next", result.Capture{Immediate: "400"})
		long[i].Console = []driver.Message{{Level: "log", Text: "clicked"}}
	}
	long[steps-10] = failing(long[steps-10], diag.New(diag.NotFound, "no more pages"))
	return append(all, failedFlow("Long", long...))
}
