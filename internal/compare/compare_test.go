package compare_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/waymark/waymark/internal/compare"
	"github.com/waymark/waymark/internal/driver"
	"github.com/waymark/waymark/internal/result"
)

// newRun has two steps in a loop and one after it. A file's id is its text.
func newRun(site string) result.Flow {
	run := result.Flow{Status: result.Passed, Recipe: &result.Recipe{BaseURL: site + "/app"}}
	for i, written := range []string{"click: A", "click: B", "foreach: items", "assert: Done"} {
		detail := &result.Detail{Written: written, Before: &driver.View{URL: site + "/cart"}, Capture: result.Capture{Outline: "- list\n", Settled: "picture"}}
		run.Steps = append(run.Steps, result.Step{Number: []int{2, 3, 1, 4}[i], Line: i, Status: result.Passed, Duration: result.Duration(len(site)), Detail: detail})
	}
	return run
}

func describe(at *compare.Parting) string {
	if at == nil {
		return "-"
	}
	return fmt.Sprint(at.A.Number, at.Differences)
}

func TestTheFirstPartingIsFound(t *testing.T) {
	for want, change := range map[string]func(*result.Flow){
		"- -": func(b *result.Flow) {
			b.Steps[0].Network = []driver.Exchange{{Status: 200}, {Failure: "net::ERR_ABORTED"}}
		},
		"3 [{status [passed] [failed]}] -":                                           func(b *result.Flow) { b.Steps[1].Status, b.Steps[2].Status = result.Failed, result.Failed },
		"3 [{step [click: B] [click: C]}] -":                                         func(b *result.Flow) { b.Steps[1].Written, b.Steps[1].Line = "click: C", 9 },
		"3 [{written [click: B] [click: C]}] -":                                      func(b *result.Flow) { b.Steps[1].Written = "click: C" },
		"4 [{picture [picture] [another]}] -":                                        func(b *result.Flow) { b.Steps[3].Capture.Settled = "another" },
		"4 [{step [assert: Done] [none: the run has ended]} {status [passed] []}] -": func(b *result.Flow) { b.Steps = b.Steps[:3] },
		"3 [{outline [] [- alert]}] -": func(b *result.Flow) {
			b.Steps[0].Capture.Settled, b.Steps[1].Capture.Outline = "another", "- list\n- alert\n"
		},
		"2 [{failed requests [] [POST /api: 500]}] 4 [{status [passed] [failed]} {address before [/cart] [/error]}]": func(b *result.Flow) {
			b.Steps[0].Network = []driver.Exchange{{Method: "POST", URL: "https://staging.test/api", Status: 500}}
			b.Steps[3].Status, b.Steps[3].Before.URL = result.Failed, "https://staging.test/error"
		},
	} {
		b := newRun("https://staging.test")
		change(&b)
		got := compare.Runs(newRun("http://localhost:3000"), b, func(id result.FileID) ([]byte, error) { return []byte(id), nil })
		if text := describe(got.First) + " " + describe(got.Outcome); text != want || got.Same != strings.HasPrefix(want, "-") {
			t.Errorf("got  %s, same: %v\nwant %s", text, got.Same, want)
		}
	}
}
