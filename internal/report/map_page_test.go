package report_test

import (
	"strings"
	"testing"

	"github.com/waymark/waymark/internal/atlas"
	"github.com/waymark/waymark/internal/chromium"
	"github.com/waymark/waymark/internal/fixture"
	"github.com/waymark/waymark/internal/report"
)

const mapPageFlow = `
-- map.flow.yaml --
url: /map.html
steps:
  - assert: {css: .card, hasCount: 2}
  - click: {css: .card, nth: 2}
  - assert: {role: heading, name: "</script><b>Cart"}
  - assert: {text: This picture is missing}
  - assert: {css: pre, hasText: {contains: "- click: Cart"}}
  - assert: {text: It pays}
  - assert: {accessible: {tags: [wcag2a, wcag2aa]}}
  - navigate: back
  - assert: {css: .state-view, exists: false}
  - fill: {label: Find a state, value: home}
  - assert: {css: .card, hasCount: 1}
  - click: {role: button, name: {contains: Problems}}
  - assert: {css: .rows li, hasText: {contains: <i>gone}}
`

func TestTheMapPage(t *testing.T) {
	m := &atlas.Map{
		URL: "http://localhost/",
		States: []*atlas.State{
			{ID: "home", Named: atlas.Named{Name: "Home"}, URL: "/", Route: "/"},
			{ID: "cart", Named: atlas.Named{Name: "</script><b>Cart"}, URL: "/cart", Route: "/cart"},
		},
		Transitions: []*atlas.Transition{{ID: "1", From: "home", To: "cart", Success: true, Instruction: "Click", Steps: []atlas.Step{[]byte(`{"click": "Cart"}`)}}},
		Skipped:     []atlas.Skip{{State: "cart", Control: "Pay", Reason: "It pays"}},
		Problems:    []atlas.Problem{{Kind: "link", State: "home", Message: "<i>gone"}},
	}
	m.Derive(nil)
	var text strings.Builder
	if err := report.WriteMapPage(&text, m); err != nil {
		t.Fatal(err)
	}
	set := fixture.Parse("map", mapPageFlow)
	set.Files["map.html"] = strings.TrimPrefix(text.String(), "<!doctype html>")
	set.Serve(t).Check(t, fixture.Browser(t, chromium.Options{}), set.Flows[0])
}
