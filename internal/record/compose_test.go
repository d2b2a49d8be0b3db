package record

import (
	"errors"
	"flag"
	"strconv"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/waymark/waymark/internal/action"
	"github.com/waymark/waymark/internal/diag"
	"github.com/waymark/waymark/internal/driver"
	"github.com/waymark/waymark/internal/flow"
	"github.com/waymark/waymark/internal/yamlfile"
)

var scene = &driver.Scene{Nodes: []driver.SceneNode{
	{Parent: -1, Tag: "body"},
	{Tag: "button", Role: "button", Flags: driver.Pressable},
	{Parent: 1, Text: "Save"},
	{Tag: "input", Role: "textbox", Flags: driver.Pressable, Attributes: map[string]string{"type": "text"}},
	{Tag: "input", Flags: driver.Pressable, Attributes: map[string]string{"type": "password"}},
	{Tag: "select", Role: "combobox", Flags: driver.Pressable},
	{Tag: "canvas"},
	{Tag: "div", Flags: driver.Editable, Attributes: map[string]string{"type": "editor"}},
	{Tag: "h1", Role: "heading", Attributes: map[string]string{"notice": "Saved"}},
	{Parent: 8, Text: "Saved"},
}}

func anyHappening(t *rapid.T) any {
	flip := func() bool { return rapid.Bool().Draw(t, "flip") }
	of := func(texts ...string) string { return rapid.SampledFrom(texts).Draw(t, "text") }
	text, address := of("", "a", "hunter22", "${x}", "4242424242424242"), of("http://a.test/", "http://a.test/7?token=12345678")
	path := map[bool][]driver.Point{true: {{}, {X: 40}, {X: 40, Y: 50}}}[flip()]
	return rapid.SampledFrom([]any{
		&driver.Pressed{Button: of("left", "right")}, &driver.Released{Path: path, HeldMs: 900, Cancelled: text == ""}, &driver.Doubled{},
		&driver.Scrolled{To: driver.Point{Y: 9}}, &driver.Slid{Value: "1"}, &driver.Picked{Value: &text},
		&driver.Commanded{Command: of("pause", "undo", "assert", "extract", "checkpoint", "leave")},
		&driver.Struck{Key: of("a", " ", "Tab", "Enter", "Backspace", "ArrowDown", "F5", "Shift"), Modifiers: map[bool][]string{true: {"Control"}}[flip()], TakesText: flip()},
		&driver.Editing{Before: of("", "a"), Caret: of("end", "all", "elsewhere"), IsInsertion: flip(), Text: text, ByKey: flip()},
		&driver.Edited{Value: text}, &driver.Set{Value: text}, &driver.Toggled{Checked: flip()}, &driver.Chosen{Options: []string{text}},
		&driver.Choosing{}, &driver.Attached{Names: []string{"a.txt"}}, &driver.Read{Name: "a.txt"},
		&driver.Handled{Prevented: flip(), Reacted: flip(), MovedFocus: flip(), TimerMs: 300}, &driver.Requested{},
		&driver.Shown{Scene: func() *driver.Scene { return scene }}, &driver.Sized{Width: 800, Height: 600},
		&driver.Navigated{URL: address, Typed: map[bool]string{true: address}[flip()]},
		&driver.Answered{Dialog: driver.Dialog{Kind: of("alert", "confirm", "prompt"), Message: "Password"}, Accepted: flip(), Text: text},
		&driver.Downloaded{Filename: "a.csv"}, &driver.TabOpened{URL: address, ByPage: flip()}, &driver.TabClosed{ByPage: flip()},
	}).Draw(t, "what")
}

type unheard struct{ driver.Watch }

func (unheard) Show(driver.Overlay)     {}
func (unheard) Changed(Recording) error { return nil }
func (unheard) Switched(State, string)  {}
func (unheard) Undone(string)           {}
func (unheard) Warn(*diag.Error)        {}

// Frames, tabs and the browser each report by themselves, so no order can be ruled out.
func TestHappeningsInAnyOrderGiveValidSteps(t *testing.T) {
	if err := errors.Join(flag.Set("rapid.seed", "1"), flag.Set("rapid.checks", "500")); err != nil {
		t.Fatal(err)
	}
	actions := action.Builtin()
	rapid.Check(t, func(t *rapid.T) {
		r := New(Setting{OpensPage: true, Proposes: true, IsTaken: func(string) bool { return false }, KeepFile: func(name string, _ []byte) (string, error) { return name, nil }}, unheard{})
		r.watch, r.state = unheard{}, Active
		r.handle(driver.Happening{What: &driver.TabOpened{URL: "http://a.test/", ByPage: true, IsCurrent: true}, Tab: 1})
		for range 60 {
			h := driver.Happening{What: anyHappening(t), Tab: max(rapid.IntRange(-4, 2).Draw(t, "tab"), 1), At: time.Now()}
			if node := rapid.SampledFrom([]int{-2, -1, 0, 1, 3, 3, 4, 4, 5, 6, 7}).Draw(t, "node"); node >= -1 {
				own := scene.Nodes[max(node, 0)]
				h.Target = &driver.Sight{Scene: scene, Node: node, Path: []string{strconv.Itoa(node)}, Tag: own.Tag, Attributes: own.Attributes, Box: driver.Rect{Width: 90, Height: 20}}
			}
			r.handle(h)
			if err := r.publish(false); err != nil {
				t.Fatal(err)
			}
		}
		for _, written := range r.write().steps {
			node, err := yamlfile.Parse("step", "{"+written.Line()+"}")
			var step *flow.Step
			if err == nil {
				step, err = flow.ParseStep(node, actions.Vocabulary())
			}
			if err == nil {
				_, _, err = actions.Decode(step, func(string) (any, error) { return "http://a.test/", nil })
			}
			if err != nil {
				t.Fatalf("%s: %v", written.Line(), err)
			}
		}
	})
}
