package engine_test

import (
	"fmt"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/waymark/waymark/internal/chromium"
	"github.com/waymark/waymark/internal/engine"
	"github.com/waymark/waymark/internal/fixture"
	"github.com/waymark/waymark/internal/result"
)

const pictured = `
-- page.html --
<style>
  body { margin: 0; height: 2000px } div { position: absolute; width: 40px; height: 30px }
  .slid { animation: slide 600ms linear forwards } @keyframes slide { to { translate: 200px } }
  #spinner { animation: spin 1s infinite; border-top: 5px solid } @keyframes spin { to { rotate: 1turn } }
</style>
<div id="red" style="background: red" onclick="this.className = 'slid'"></div>
<div id="far" style="top: 1500px; left: 50px; background: blue"></div><div id="spinner" style="left: 600px"></div>
<main style="padding-top: 60px">
  <h1>Shop</h1><p id="clock" style="width: 300px"></p><input aria-label="Name" value="Ada" autofocus>
  <nav><ul><li><a href="#">Home</a></ul></nav><label><input type="checkbox" checked disabled> Gift</label>
  <iframe title="Card" style="border: 7px solid" srcdoc="<body style='margin: 9px'><button style='width: 20px; height: 10px; border: 0; background: lime' aria-label=Pay></button>"></iframe>
</main>
<script>clock.textContent = Math.random()</script>
-- shots.flow.yaml --
url: /page.html
use: {viewport: {width: 800, height: 600}}
steps:
  - screenshot: out/view.png
  - screenshot: {path: out/page.png, fullPage: true, mask: {css: "#red"}}
  - screenshot: {path: out/region.png, clip: {x: 30, y: 20, width: 20, height: 25}}
  - screenshot: {path: out/framed.png, role: button, frame: Card}
  - screenshot: {path: out/element.png, css: "#far"}
  - script: spinner.remove()
  - click: {css: "#red"}
  - screenshot: {path: out/slide.png, keyframes: true}
  - script: red.className = ""; red.offsetWidth; red.className = "slid"
  - screenshot: {path: out/film/frame.png, keyframes: all, clip: {width: 250, height: 10}, saveAs: frames}
-- baselines.flow.yaml --
url: /page.html
steps:
  - script: /* change */
  - assert: {screenshot: {name: home, mask: {css: "#clock"}}, soft: true}
  - assert: {screenshot: {name: loose, mask: {css: "#clock"}, tolerance: 0.05}, soft: true}
  - script: clock.remove()
  - assert: {role: main, outline: true}
`

func open(t *testing.T, path string) image.Image {
	t.Helper()
	file, err := os.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	picture, err := png.Decode(file)
	if err != nil {
		t.Fatal(err)
	}
	return picture
}

func TestScreenshotsShowWhatWasAskedFor(t *testing.T) {
	site := fixture.Parse("pictures", pictured).Serve(t)
	run := site.Run(t, engine.Config{Driver: fixture.Browser(t, chromium.Options{})}, "shots.flow.yaml")
	if run.Error != nil {
		t.Fatal(run.Error)
	}
	for _, each := range []struct {
		file string
		x, y int
		want string
	}{
		{"view", 5, 5, "800x600 ff0000"},
		{"page", 55, 1505, "800x2000 0000ff"},
		{"page", 5, 5, "800x2000 808080"},
		{"region", 9, 9, "20x25 ff0000"},
		{"region", 10, 9, "20x25 ffffff"},
		{"element", 0, 0, "40x30 0000ff"},
		{"framed", 10, 5, "00ff00"},
		{"slide-start", 5, 5, "ff0000"},
		{"slide-middle", 105, 5, "ff0000"},
		{"slide-end", 205, 5, "ff0000"},
		{"film/frame-037", 205, 5, "250x10 ff0000"},
	} {
		picture := open(t, filepath.Join(site.Folder, "out", each.file+".png"))
		red, green, blue, _ := picture.At(each.x, each.y).RGBA()
		got := fmt.Sprintf("%dx%d %02x%02x%02x", picture.Bounds().Dx(), picture.Bounds().Dy(), red>>8, green>>8, blue>>8)
		if !strings.HasSuffix(strings.ReplaceAll(got, "7f", "80"), each.want) {
			t.Errorf("%s at %d, %d is %s, want %s", each.file, each.x, each.y, got, each.want)
		}
	}
	if frames, _ := run.Outputs["frames"].([]any); len(frames) != 37 {
		t.Errorf("600 ms gave %d frames", len(frames))
	}
}

func TestBaselinesAreWrittenOnlyWhenAskedAndCatchAChange(t *testing.T) {
	site := fixture.Parse("pictures", pictured).Serve(t)
	browser := fixture.Browser(t, chromium.Options{})
	written := site.Files["baselines.flow.yaml"]
	run := func(change string, update bool) (result.Flow, string) {
		site.Files["baselines.flow.yaml"] = strings.Replace(written, "/* change */", change, 1)
		ran := site.Run(t, engine.Config{Driver: browser, UpdateSnapshots: update}, "baselines.flow.yaml")
		var failed []string
		for _, step := range ran.Steps {
			if step.Error != nil {
				failed = append(failed, fmt.Sprint(step.Line, " ", step.Error.Code))
			}
		}
		return ran, strings.Join(failed, ", ")
	}
	for _, each := range []struct {
		update bool
		failed string
	}{{false, "4 baseline, 5 baseline, 7 baseline"}, {true, ""}, {false, ""}} {
		if _, failed := run("void 0", each.update); failed != each.failed {
			t.Fatalf("with update %v these fail: %q, want %q", each.update, failed, each.failed)
		}
	}
	outline, _ := os.ReadFile(filepath.Join(site.Folder, "baselines.snapshots", "1.txt"))
	const want = `- main
  - heading "Shop" [level=1]
  - textbox "Name" = "Ada"
  - navigation
    - list
      - listitem
        - link "Home"
  - checkbox "Gift" [checked, disabled]
  - text "Gift"
  - iframe "Card"
    - button "Pay"
`
	if string(outline) != want {
		t.Errorf("the outline is\n%s", outline)
	}
	changed, failed := run(`document.querySelector("h1").append("s")`, false)
	if failed != "4 assertion, 7 assertion" || open(t, changed.Error.Diff).Bounds().Dx() != 1280 {
		t.Fatalf("after a change these fail: %q", failed)
	}
	last := changed.Steps[len(changed.Steps)-1].Error
	if !slices.Equal(strings.Split(last.Found, "\n"), []string{`-  - heading "Shop" [level=1]`, `+  - heading "Shops" [level=1]`}) {
		t.Errorf("the outline's difference is %q", last.Found)
	}
}
