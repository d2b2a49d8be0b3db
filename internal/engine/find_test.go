package engine_test

import (
	"fmt"
	"testing"

	"github.com/waymark/waymark/internal/chromium"
	"github.com/waymark/waymark/internal/engine"
	"github.com/waymark/waymark/internal/fixture"
	"github.com/waymark/waymark/internal/flow"
)

var named = fixture.Parse("find", `
-- page.html --
<button data-qa="pay" x=1>Pay</button>
<label>Email * <input x=2 id=":r1:" class="css-1x2y3z is-focused"></label>
<input x=3 placeholder="Search" name="q">
<input x=4 name="zip">
<a x=5 href="/inbox">Inbox (3)</a>
<table><tr><td>Green tea<td><button>Remove</button><tr><td>Black tea<td><button x=6>Remove</button></table>
<div class="card"><h3>Basic</h3><button>Choose</button></div><div class="card"><h3>Pro</h3><button x=7>Choose</button></div>
<div role="dialog" aria-label="Confirm"><button x=8>Pay</button></div>
<p x=9 class="thanks">Thank you</p>
<div id="tools"><div><span class="Box_a__3xK9q" x=10 style="display: inline-block; width: 9px; height: 9px"></span></div></div>
<div><template shadowrootmode="open"><button x=11>In the shadow</button></template></div>
<img x=12 alt="Logo" width=9 height=9>
<i data-hook="own" x=13>Own</i>
<iframe title="Card" src="inner.html"></iframe>
-- inner.html --
<label>Number <input x=14></label>
-- empty.flow.yaml --
steps: [{delay: 0s}]
`)

func TestTheBestLocatorIsWhatAPersonWouldWriteAndEveryOneIsExact(t *testing.T) {
	site := named.Serve(t)
	config := engine.Config{Driver: fixture.Browser(t, chromium.Options{}), BaseURL: flow.BaseURL(site.URL), TestIDs: []string{"data-qa", "data-hook"}}
	session, err := site.Compile(t, "empty.flow.yaml").Open(t.Context(), config)
	if err == nil {
		defer session.Close()
		err = session.RunText(t.Context(), "navigate: /page.html")
	}
	if err != nil {
		t.Fatal(err)
	}
	strategies := map[string]bool{}
	for i, want := range []string{
		"testid: pay",
		"label: Email",
		"placeholder: Search",
		`css: "input[name='zip']"`,
		"role: link, name: {contains: Inbox}",
		"role: button, name: Remove, within: {role: row, text: {contains: Black tea}}",
		"role: button, name: Choose, within: {css: .card, text: {contains: Pro}}",
		"role: button, name: Pay, within: {role: dialog, name: Confirm}",
		"text: Thank you",
		`css: "#tools > div > span"`,
		"role: button, name: In the shadow",
		"role: img, name: Logo",
		"testid: own",
		`label: Number, frame: {css: "iframe[title='Card']"}`,
	} {
		frame := map[bool]string{true: ", frame: {css: iframe}"}[i == 13]
		all, err := session.Suggest(t.Context(), fmt.Sprintf("{css: '[x=\"%d\"]'%s}", i+1, frame), 10)
		if err != nil || len(all) < 2 || all[0].Locator.Line() != want {
			t.Errorf("%d: %v, want %s", i+1, err, want)
		}
		for rank, each := range all {
			strategies[string(each.Strategy)] = true
			check := fmt.Sprintf(`assert: {%s, hasAttribute: {x: "%d"}}`, each.Locator.Line(), i+1)
			if err := session.RunText(t.Context(), check); err != nil || each.Stability < 0 || each.Stability > all[max(rank-1, 0)].Stability {
				t.Errorf("%s, with the stability %d: %v", check, each.Stability, err)
			}
		}
	}
	expectSame(t, "strategies", len(strategies), 10)
}
