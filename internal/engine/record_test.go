package engine_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"image/jpeg"
	"image/png"
	"reflect"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/waymark/waymark/internal/chromium"
	"github.com/waymark/waymark/internal/driver"
	"github.com/waymark/waymark/internal/engine"
	"github.com/waymark/waymark/internal/fixture"
	"github.com/waymark/waymark/internal/result"
)

var recorded = fixture.Parse("record", `
-- deep.html --
<title>Deep</title><body style="margin: 0"><div style="height: 2000px"></div>
<iframe src="inner.html" style="display: block; margin-left: 100px; border: 5px solid; width: 300px; height: 100px"></iframe>
<div style="height: 2000px"></div>
-- inner.html --
<body style="margin: 0"><div id="host" class="card wide"><template shadowrootmode="open">
<button name="go" data-x="1" style="position: absolute; left: 20px; top: 10px; width: 60px; height: 30px">Go</button>
</template></div>
-- element.flow.yaml --
url: /deep.html
steps:
  - click: {role: button, frame: {css: iframe}}
  - openTab: /inner.html
  - switchTab: {index: 1}
-- values.flow.yaml --
url: /events.html
vars: {items: [a, "b, c"], count: 2}
steps:
  - foreach: "${items}"
    as: item
    do:
      - fill: {label: Name, value: "${item} ${unique()}"}
        timeout: 2s
  - script: {code: "return document.querySelector('input').value", saveAs: typed}
  - extract: {css: h1, to: titles.csv}
  - goto: end
  - click: Never
  - set: {next: "${count + 1}"}
    id: end
-- events.html --
<h1>Events</h1><input aria-label="Name">
<button onclick="console.warn('sending', 1); fetch('/api/reply?delay=100&status=503').then(() => document.body.append('Done'))">Send</button>
<button onclick="fetch('/api/reply?status=302&header=Location: /api/reply').then((r) => r.text()); new EventSource('/api/hang'); missing()">More</button>
-- events.flow.yaml --
url: /events.html
steps:
  - click: Send
  - assert: {text: {contains: Done}}
  - click: More
-- fails.flow.yaml --
url: /events.html
steps:
  - fill: {label: Name, value: <Ada & "Bob">}
  - click: Missing
    timeout: 50ms
-- retried.flow.yaml --
url: /events.html
steps:
  - group: twice
    retry: 1
    do: [{script: {code: "if (!window.once) { window.once = true; throw 'not yet' }"}}]
-- toast.html --
<body style="margin: 0; background: white"><button onclick="save()">Save</button><button>Other</button>
<script>
  function save() {
    document.body.style.background = "red";
    document.body.insertAdjacentHTML("beforeend", "<p id=busy>Saving</p>");
    setTimeout(() => { busy.textContent = "Saved"; document.body.style.background = "blue" }, 800);
  }
</script>
-- toast.flow.yaml --
url: /toast.html
steps:
  - click: Save
  - switchFrame: top
  - assert: {text: Saving}
  - click: Other
-- echo.html --
<body style="margin: 0; font: 40px monospace"><p id="echo" style="margin: 0; color: red"></p><input aria-label="Card">
<script>
  const card = () => document.querySelector("input").value;
  setInterval(() => echo.outerHTML = echo.cloneNode().outerHTML.replace("><", ">" + card() + " <i>" + card() + "</i><"), 5);
</script>
-- echo.flow.yaml --
url: /echo.html
vars: {card: {secret: true, default: "88888888"}}
steps:
  - fill: {label: Card, value: "${card}"}
  - delay: 50ms
-- chatty.flow.yaml --
url: /events.html
steps: [{script: "console.error('first'); for (let i = 0; i < 1500; i++) console.log(i)"}]
-- token.html --
<p id="token" data-token="tok-a&quot;b'c-19283746">tok-a"b'c-19283746</p>
<input aria-label="1" maxlength="1" oninput="nextElementSibling.focus()"><input aria-label="2" maxlength="1">
<script>console.log(token.textContent); fetch("/api/reply?t=" + encodeURIComponent(token.textContent)); document.title = token.textContent</script>
-- token.flow.yaml --
url: /token.html
vars: {code: {secret: true, default: "Ωж"}}
steps:
  - hover: {css: "#token"}
  - type: {label: "1", value: "${code}"}
  - extract: {css: "#token", saveAs: token, secret: true}
`)

func record(t *testing.T, name string, captureAll bool) (result.Flow, *fixture.Recording) {
	t.Helper()
	recording := &fixture.Recording{}
	config := engine.Config{Driver: fixture.Browser(t, chromium.Options{}), Recorder: recording, CaptureAll: captureAll}
	return recorded.Serve(t).Run(t, config, name), recording
}

func expectSame(t *testing.T, what string, got, want any) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s:\n got %+v\nwant %+v", what, got, want)
	}
}

func TestARecordSaysWhereItsElementStoodAndWhatThePageShowed(t *testing.T) {
	run, _ := record(t, "element.flow.yaml", false)
	click, opening, switching := run.Steps[1], run.Steps[2], run.Steps[3]
	scrolled := opening.Before.Scroll.Y
	if scrolled < 1300 || click.Before.Scroll.Y != 0 {
		t.Errorf("scrolled from %v to %v", click.Before.Scroll.Y, scrolled)
	}
	expectSame(t, "element", *click.Element, driver.Element{
		Tag: "button", XPath: "/html/body/div//button", Parents: []string{"html", "body", "div#host.card"},
		Attributes:  map[string]string{"name": "go", "data-x": "1", "style": "position: absolute; left: 20px; top: 10px; width: 60px; height: 30px"},
		Frames:      []string{"/html/body/iframe"},
		ShadowHosts: []string{"/html/body/div"},
		PageBox:     &driver.Rect{X: 125, Y: 2015, Width: 60, Height: 30},
		ViewportBox: &driver.Rect{X: 125, Y: 2015 - scrolled, Width: 60, Height: 30},
		ScrolledTo:  true,
	})
	site := run.Recipe.BaseURL
	expectSame(t, "first view", run.Steps[0].Before.URL, "about:blank")
	expectSame(t, "view", *switching.Before, driver.View{
		URL: site + "/inner.html", Viewport: driver.Size{Width: 1280, Height: 720},
		Tabs: []driver.TabView{{URL: site + "/deep.html", Title: "Deep"}, {URL: site + "/inner.html", Current: true}},
	})
	for i, step := range run.Steps[1:] {
		if step.StartedAt.Before(run.Steps[i].EndedAt) || !step.EndedAt.After(step.StartedAt) {
			t.Errorf("step %d ran from %v to %v", step.Number, step.StartedAt, step.EndedAt)
		}
	}
}

func TestARecordHasTheStepAsWrittenAndAsItRan(t *testing.T) {
	run, _ := record(t, "values.flow.yaml", false)
	var lines []string
	steps := run.InOrder()
	for _, step := range steps {
		lines = append(lines, fmt.Sprintf("%d %s %s | %v", step.Number, step.Status, step.Written, step.Extracted))
	}
	typed := run.Outputs["typed"].(string)
	expectSame(t, "steps", lines, []string{
		"1 passed navigate: /events.html | <nil>",
		`2 passed foreach: "${items}", as: item | <nil>`,
		`3 passed fill: {label: Name, value: "${item} ${unique()}"}, timeout: 2s | <nil>`,
		`4 passed fill: {label: Name, value: "${item} ${unique()}"}, timeout: 2s | <nil>`,
		`5 passed script: {code: return document.querySelector('input').value, saveAs: typed} | ` + typed,
		"6 passed extract: {css: h1, to: titles.csv} | Events",
		"7 passed goto: end | <nil>",
		"8 skipped click: Never | <nil>",
		`9 passed set: {next: "${count + 1}"}, id: end | <nil>`,
	})
	expectSame(t, "resolved", []string{steps[0].Resolved, steps[1].Resolved, steps[3].Resolved, steps[8].Resolved},
		[]string{"", `foreach: [a, "b, c"], as: item`, fmt.Sprintf("fill: {label: Name, value: %q}, timeout: 2s", typed), "set: {next: 3}, id: end"})
}

func TestEventsBelongToTheStepDuringWhichTheyBegan(t *testing.T) {
	run, recording := record(t, "events.flow.yaml", false)
	eventsOf := func(step result.Step) (lines []string) {
		for _, message := range step.Console {
			lines = append(lines, string(message.Level)+" "+message.Text)
		}
		for _, exchange := range step.Network {
			path, _, _ := strings.Cut(strings.TrimPrefix(exchange.URL, run.Recipe.BaseURL), "?")
			lines = append(lines, exchange.Kind+" "+path+" "+exchange.Outcome())
		}
		slices.Sort(lines)
		return lines
	}
	expectSame(t, "navigate", eventsOf(run.Steps[0]), []string{"document /events.html 200"})
	expectSame(t, "click", eventsOf(run.Steps[1]), []string{"fetch /api/reply 503", "warning sending 1"})
	expectSame(t, "assert", eventsOf(run.Steps[2]), []string(nil))
	expectSame(t, "last", eventsOf(run.Steps[3]), []string{
		"error Uncaught ReferenceError: missing is not defined", "eventsource /api/hang no answer yet", "fetch /api/reply 200", "fetch /api/reply 302",
	})
	var told []int
	for _, part := range recording.Parts {
		if len(part.Steps) == 1 && part.Steps[0].Number == 2 {
			told = append(told, len(part.Steps[0].Network))
		}
	}
	expectSame(t, "the requests in each copy of the click's record", told, []int{0, 1})
}

func TestByDefaultOnlyAFailureIsCaptured(t *testing.T) {
	run, recording := record(t, "fails.flow.yaml", false)
	expectSame(t, "a step that passed", run.Steps[1].Capture, result.Capture{})
	capture := run.Steps[2].Capture
	if _, err := png.Decode(bytes.NewReader(recording.Files[capture.Immediate])); err != nil {
		t.Error(err)
	}
	markup, outline := string(recording.Files[capture.DOM]), string(recording.Files[capture.Outline])
	if !strings.Contains(markup, `<input aria-label="Name" value="&lt;Ada &amp; &quot;Bob&quot;&gt;">`) || !strings.Contains(outline, `- button "Send"`) {
		t.Errorf("%s\n%s", markup, outline)
	}
}

func TestTheRecorderHearsOfAStepThatARetryMayTakeBack(t *testing.T) {
	run, recording := record(t, "retried.flow.yaml", false)
	var told []string
	for _, part := range recording.Parts {
		for _, step := range part.Steps {
			if step.Status != result.Running {
				told = append(told, fmt.Sprint(step.Number, " ", step.Status))
			}
		}
	}
	expectSame(t, "told", slices.Compact(told), []string{"1 passed", "3 failed", "4 passed", "2 passed"})
	expectSame(t, "in the end", run.Steps[1].Status, result.Skipped)
}

func TestCapturingEverythingKeepsWhatPassesQuicklyAndWhatStays(t *testing.T) {
	run, recording := record(t, "toast.flow.yaml", true)
	if run.Error != nil {
		t.Fatal(run.Error)
	}
	background := func(id result.FileID) string {
		picture, err := jpeg.Decode(bytes.NewReader(recording.Files[id]))
		if err != nil {
			return err.Error()
		}
		r, g, b, _ := picture.At(600, 600).RGBA()
		return fmt.Sprintf("%x%x%x", r>>12, g>>12, b>>12)
	}
	var seen []string
	for _, step := range run.Steps[1:] {
		seen = append(seen, background(step.Capture.Immediate)+" "+background(step.Capture.Settled)+" "+strings.Join(step.Capture.Changes, ""))
	}
	expectSame(t, "captures", seen, []string{`f00 00f +- paragraph "Saved"`, "f00 00f ", "f00 00f ", "00f 00f "})
	expectSame(t, "before the click", background(run.Steps[0].Capture.Settled), "fff")
	if markup := string(recording.Files[run.Steps[1].Capture.DOM]); !strings.Contains(markup, `<p id="busy">Saved</p>`) || strings.Contains(markup, "setTimeout") {
		t.Error(markup)
	}
}

func TestASecretIsKeptFromTheStepsBeforeTheOneThatNamesIt(t *testing.T) {
	run, recording := record(t, "token.flow.yaml", true)
	if run.Error != nil {
		t.Fatal(run.Error)
	}
	kept, _ := json.Marshal(append(recording.Parts, run))
	for _, content := range recording.Files {
		if utf8.Valid(content) {
			kept = append(kept, content...)
		}
	}
	for _, piece := range []string{"19283746", "Ω", "ж"} {
		if at := bytes.Index(kept, []byte(piece)); at >= 0 {
			t.Errorf("%s is in %s", piece, kept[max(at-200, 0):at+10])
		}
	}
	first := run.Steps[0]
	expectSame(t, "what is left", []any{first.Console[0].Text, run.Steps[1].Before.Title, run.Steps[3].Extracted}, []any{"***", "***", "***"})
	if markup := string(recording.Files[first.Capture.DOM]); !strings.Contains(markup, `<p id="token" data-token="***">***</p>`) {
		t.Error(markup)
	}
}

func TestAPictureCoversASecretThatThePageKeepsDrawingAnew(t *testing.T) {
	run, recording := record(t, "echo.flow.yaml", true)
	for _, id := range []result.FileID{run.Steps[2].Capture.Immediate, run.Steps[2].Capture.Settled} {
		picture, err := jpeg.Decode(bytes.NewReader(recording.Files[id]))
		if err != nil {
			t.Fatal(err)
		}
		for x := range 400 {
			if r, g, _, _ := picture.At(x, 24).RGBA(); r>>12 != 8 && r>>12 != 7 || g>>12 != r>>12 {
				t.Fatalf("at %d the picture is not grey", x)
			}
		}
	}
}

func TestAChattyConsoleDoesNotPushOutAnError(t *testing.T) {
	run, _ := record(t, "chatty.flow.yaml", false)
	step := run.Steps[1]
	expectSame(t, "console", []any{len(step.Console), step.Console[0].Text, step.Console[999].Text, step.Dropped}, []any{1000, "first", "1499", 501})
}
