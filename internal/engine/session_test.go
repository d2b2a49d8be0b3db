package engine_test

import (
	"bytes"
	"encoding/json"
	"image"
	"image/png"
	"strings"
	"testing"

	"github.com/waymark/waymark/internal/chromium"
	"github.com/waymark/waymark/internal/engine"
	"github.com/waymark/waymark/internal/fixture"
	"github.com/waymark/waymark/internal/flow"
	"github.com/waymark/waymark/internal/result"
)

var pages = fixture.Parse("session", `
-- page.html --
<main><table><tr><td>One<tr><td>Two<td><button onclick="setTimeout(() => document.title = 'done', 30)">Go</button></table></main>
-- empty.flow.yaml --
steps: [{delay: 0s}]
-- card.html --
<body style="margin: 0">
<input aria-label="Card" style="width: 400px; height: 60px; font-size: 40px; border: 0; outline: 0; padding: 0" oninput="tell(this.value)">
<script>
  function tell(card) {
    console.error(card, JSON.stringify({ card }), btoa("user:" + card));
    fetch("/api/reply?status=500&" + new URLSearchParams({ card }) + "&again=" + encodeURIComponent(card));
    alert(card.toUpperCase());
  }
</script>
-- secret.flow.yaml --
url: /card.html
vars:
  card: {secret: true, default: 'zq7x"k9 w&v4/m'}
  derived: "${split(card, ' ')[0]}"
steps:
  - fill: {label: Card, value: "${card}"}
  - script: {code: "return document.querySelector('input').value", saveAs: copy}
  - script: {code: "return {card: document.querySelector('input').value, brand: 'Tea'}", saveAs: order}
  - script: {code: "return 'p4ss-from-page'", saveAs: token, secret: true}
  - script: {code: "return Object.keys(vars)", saveAs: visible}
  - assert: {label: Card, hasValue: "${derived} ${token} ${order.brand}"}
    timeout: 50ms
`)

func TestALiveSessionCatchesUpAfterEachStepAndOutlivesAFailure(t *testing.T) {
	site := pages.Serve(t)
	session, err := site.Compile(t, "empty.flow.yaml").Open(t.Context(), engine.Config{Driver: fixture.Browser(t, chromium.Options{}), BaseURL: flow.BaseURL(site.URL)})
	if err != nil {
		t.Fatal(err)
	}
	defer session.Close()
	do := func(text string) result.Step {
		step, err := session.ParseStep(text)
		if err != nil {
			t.Fatal(err)
		}
		return session.Do(t.Context(), step)
	}
	do("navigate: /page.html")
	if missed := do("{click: Stop, timeout: 10ms}"); missed.Status != result.Failed {
		t.Errorf("a click on nothing gave %+v", missed)
	}
	if clicked := do("click: Go"); clicked.Element == nil || clicked.Element.XPath != "/html/body/main/table/tbody/tr[2]/td[2]/button" {
		t.Errorf("the click gave %+v", clicked)
	}
	do("script: {code: return document.title, saveAs: title}")
	if got := session.Outputs()["title"]; got != "done" {
		t.Errorf("the title is %v", got)
	}
}

func TestSecretsReachNeitherTheResultNorTheScreenshot(t *testing.T) {
	var picture image.Image
	run := pages.Serve(t).Run(t, engine.Config{
		Driver: fixture.Browser(t, chromium.Options{}),
		Keep: func(_, _ string, data []byte) (path string, err error) {
			picture, err = png.Decode(bytes.NewReader(data))
			return "shot.png", err
		},
	}, "secret.flow.yaml")
	if run.Error == nil || len(run.Error.Console) == 0 || len(run.Error.Network) == 0 || picture == nil {
		t.Fatalf("the flow should fail with all that can be told: %+v", run.Error)
	}
	document, err := json.Marshal(run)
	if err != nil {
		t.Fatal(err)
	}
	for _, part := range []string{"zq7x", "v4/m", "v4%2f", "p4ss", "encxn3gi", "pxn3giazkg"} {
		if strings.Contains(strings.ToLower(string(document)), part) {
			t.Errorf("the result holds %q: %s", part, document)
		}
	}
	if outputs, _ := json.Marshal(run.Outputs); string(outputs) != `{"order":{"brand":"Tea","card":"***"},"visible":[]}` {
		t.Errorf("the outputs are %s", outputs)
	}
	if want := `value "*** *** Tea"`; run.Error.Expected != want {
		t.Errorf("it expected %s, want %s", run.Error.Expected, want)
	}
	for y := range 60 {
		for x := range 400 {
			if picture.At(x, y) != picture.At(0, 0) {
				t.Fatalf("the field shows something at %d, %d", x, y)
			}
		}
	}
}
