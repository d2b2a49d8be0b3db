// Package compare finds where two runs of a flow first part, and what differs there.
package compare

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/waymark/waymark/internal/driver"
	"github.com/waymark/waymark/internal/result"
	"github.com/waymark/waymark/internal/screen"
	"github.com/waymark/waymark/internal/vars"
)

// Comparison is what tells two runs apart. Times are never a difference.
type Comparison struct {
	Same bool `json:"same"`
	// Run has the differences between the runs as a whole: their verdicts, files and inputs.
	Run []Difference `json:"run"`
	// First is the first step in which they differ at all.
	First *Parting `json:"first,omitempty"`
	// Outcome is the first that is another step or has another verdict, where that is a later one.
	Outcome *Parting `json:"outcome,omitempty"`
}

// Parting is a place at which two runs differ. A step is nil where its run has ended before.
type Parting struct {
	A           *result.Step `json:"a"`
	B           *result.Step `json:"b"`
	Differences []Difference `json:"differences"`
}

// Difference has the lines that only the one run has of an aspect, and those that only the other has.
type Difference struct {
	Aspect string   `json:"aspect"`
	A      []string `json:"a"`
	B      []string `json:"b"`
}

// Runs compares two, whose files read gives.
func Runs(a, b result.Flow, read func(result.FileID) ([]byte, error)) Comparison {
	sides := [2]side{newSide(a, read), newSide(b, read)}
	c := Comparison{Run: append([]Difference{}, differences(sides[0].aspectsOfRun(), sides[1].aspectsOfRun())...)}
	for i, source := range sides[0].Recipe.Sources {
		others := sides[1].Recipe.Sources
		if at := slices.IndexFunc(others, func(other result.Source) bool { return other.Path == source.Path }); at >= 0 {
			c.Run = append(c.Run, changes(source.Path, source.Text, others[at].Text, read)...)
		} else if i == 0 && len(others) > 0 {
			c.Run = append(c.Run, Difference{"flow", []string{source.Path}, []string{others[0].Path}})
		}
	}
	var onlyPictures *Parting
	// In the order of their ending, a loop is not blamed for a step inside it.
	for i := range max(len(a.Steps), len(b.Steps)) {
		at := &Parting{A: stepAt(a, i), B: stepAt(b, i)}
		outcome := outcomeDifferences(at)
		if c.First != nil && outcome == nil {
			continue
		}
		at.Differences = slices.Concat(outcome, contentDifferences(sides, at))
		switch {
		case at.Differences == nil:
			onlyPictures = cmp.Or(onlyPictures, pictureParting(at))
		case c.First == nil:
			c.First = at
		default:
			c.Outcome = at
		}
		if outcome != nil {
			break
		}
	}
	c.First = cmp.Or(c.First, onlyPictures)
	c.Same = c.First == nil && len(c.Run) == 0
	return c
}

func stepAt(run result.Flow, index int) *result.Step {
	if index >= len(run.Steps) {
		return nil
	}
	step := run.Steps[index]
	step.Detail = cmp.Or(step.Detail, &result.Detail{Written: step.Action})
	return &step
}

// aspect is one thing that can differ, as lines whose order does not matter.
type aspect struct {
	name  string
	lines []string
}

func one(name, text string) aspect {
	if text == "" {
		return aspect{name: name}
	}
	return aspect{name, []string{text}}
}

func differences(a, b []aspect) (all []Difference) {
	only := func(own, other []string) []string {
		return slices.DeleteFunc(append([]string{}, own...), func(line string) bool { return slices.Contains(other, line) })
	}
	for i := range a {
		if onlyA, onlyB := only(a[i].lines, b[i].lines), only(b[i].lines, a[i].lines); len(onlyA)+len(onlyB) > 0 {
			all = append(all, Difference{a[i].name, onlyA, onlyB})
		}
	}
	return all
}

// isSameStep is also true for one that has been edited in its place.
func (at *Parting) isSameStep() bool {
	a, b := at.A, at.B
	return a != nil && b != nil && (a.Written == b.Written || a.Action == b.Action && a.File == b.File && a.Line == b.Line)
}

func outcomeDifferences(at *Parting) []Difference {
	outcomeOf := func(step *result.Step) []aspect {
		switch {
		case step == nil:
			return []aspect{one("step", "none: the run has ended"), {name: "status"}}
		case at.isSameStep():
			return []aspect{one("status", string(step.Status))}
		default:
			return []aspect{one("step", step.Written), one("status", string(step.Status))}
		}
	}
	return differences(outcomeOf(at.A), outcomeOf(at.B))
}

func contentDifferences(sides [2]side, at *Parting) []Difference {
	if !at.isSameStep() {
		return nil
	}
	all := differences(sides[0].aspectsOfStep(at.A), sides[1].aspectsOfStep(at.B))
	return append(all, changes("outline", at.A.Capture.Outline, at.B.Capture.Outline, sides[0].read)...)
}

// pictureParting counts only where nothing else differs, as a clock or a spinner is enough to change a picture.
func pictureParting(at *Parting) *Parting {
	a, b := at.A.Capture.Settled, at.B.Capture.Settled
	if a == b || a == "" || b == "" {
		return nil
	}
	return &Parting{at.A, at.B, []Difference{{"picture", []string{string(a)}, []string{string(b)}}}}
}

// changes compares two texts, where both runs have kept theirs.
func changes(name string, a, b result.FileID, read func(result.FileID) ([]byte, error)) []Difference {
	const most = 20
	if a == b || a == "" || b == "" {
		return nil
	}
	textA, errA := read(a)
	textB, errB := read(b)
	if err := cmp.Or(errA, errB); err != nil {
		return []Difference{{name, []string{err.Error()}, []string{}}}
	}
	lines := map[byte][]string{'-': {}, '+': {}}
	for _, line := range screen.Changes(string(textA), string(textB)) {
		lines[line[0]] = append(lines[line[0]], strings.TrimSpace(line[1:]))
	}
	return []Difference{{name, screen.Shortened(lines['-'], most), screen.Shortened(lines['+'], most)}}
}

// side is one of the two runs.
type side struct {
	result.Flow
	read func(result.FileID) ([]byte, error)
}

func newSide(run result.Flow, read func(result.FileID) ([]byte, error)) side {
	run.Recipe = cmp.Or(run.Recipe, &result.Recipe{})
	return side{run, read}
}

// local leaves out the base URL's site, so that runs against two servers can be compared.
func (s side) local(text string) string {
	const schemeAndHost = 3
	parts := strings.SplitN(s.Recipe.BaseURL, "/", schemeAndHost+1)
	if len(parts) < schemeAndHost {
		return text
	}
	return strings.ReplaceAll(text, strings.Join(parts[:schemeAndHost], "/")+"/", "/")
}

func (s side) aspectsOfRun() []aspect {
	inputs := aspect{name: "inputs"}
	for _, name := range slices.Sorted(maps.Keys(s.Recipe.Inputs)) {
		if input := s.Recipe.Inputs[name]; !input.Masked {
			inputs.lines = append(inputs.lines, name+" = "+vars.JSON(input.Value))
		}
	}
	failures := aspect{name: "error"}
	for _, failure := range append(slices.Clip(s.EarlierErrors), s.Error) {
		if failure != nil {
			failures.lines = append(failures.lines, s.local(failure.Message))
		}
	}
	return []aspect{one("status", string(s.Status)), failures, one("profile", s.Profile), one("device", s.Recipe.Device), inputs}
}

func (s side) aspectsOfStep(step *result.Step) []aspect {
	var failure, element, extracted, address, title string
	if step.Error != nil {
		failure = step.Error.Message
	}
	if step.Element != nil {
		element = strings.Join(append(slices.Clip(step.Element.Frames), step.Element.XPath), " in which ")
	}
	if step.Extracted != nil {
		extracted = vars.JSON(step.Extracted)
	}
	if step.Before != nil {
		address, title = step.Before.URL, step.Before.Title
	}
	console, network := aspect{name: "console errors"}, aspect{name: "failed requests"}
	for _, message := range step.Console {
		if message.Level == driver.LevelError {
			console.lines = append(console.lines, s.local(message.Text))
		}
	}
	for _, exchange := range step.Network {
		if exchange.HasFailed() {
			network.lines = append(network.lines, fmt.Sprintf("%s %s: %s", exchange.Method, s.local(exchange.URL), exchange.Outcome()))
		}
	}
	return []aspect{
		one("written", step.Written), one("error", s.local(failure)), one("resolved", step.Resolved), one("address before", s.local(address)), one("title before", title),
		one("element", element), one("extracted", s.local(extracted)), console, network,
	}
}
