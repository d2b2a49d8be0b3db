package report

import (
	"fmt"
	"strings"

	"github.com/waymark/waymark/internal/atlas"
	"github.com/waymark/waymark/internal/yamlfile"
)

// flowLine writes a map's step as it would stand in a flow, on one line.
func flowLine(step atlas.Step) string {
	node, err := yamlfile.Parse(atlas.File, string(step))
	switch {
	case err != nil:
		return string(step)
	case len(node.Entries) > 1:
		return "{" + node.Line() + "}"
	default:
		return node.Line()
	}
}

// Directions shows the way to a state in words, and as steps to paste into a flow.
func (p *Printer) Directions(way *atlas.Directions) {
	p.write(strong.Render(inert(way.State.Name)) + "  " + faint.Render(inert(way.State.ID)) + "\n\n")
	number := 0
	say := func(instruction, arrival string) {
		number++
		p.write(fmt.Sprintf("%3d. %s  %s\n", number, inert(instruction), faint.Render("→ "+inert(arrival))))
	}
	if way.Open != "" {
		say("Open "+way.Open, way.From.Name)
	}
	for _, hop := range way.Path {
		say(hop.Instruction, hop.To.Name)
	}
	if number == 0 {
		p.Line("That is where the path begins.")
		return
	}
	if way.Addressable && len(way.Path) > 0 {
		p.Line("\nOr open %s", way.State.URL)
	}
	p.Line("\nsteps:")
	for _, step := range way.Steps {
		p.Line("  - %s", flowLine(step))
	}
}

func share(of atlas.Share) string {
	return fmt.Sprintf("%d of %d (%g%%)", of.Covered, of.Total, of.Percent)
}

// MapCoverage shows the untried controls only of states that are tested. Those of the others go without saying.
func (p *Printer) MapCoverage(coverage *atlas.Coverage, dir string) {
	const mostControls = 12
	heading := func(text string) { p.write("\n" + strong.Render(text) + "\n") }
	p.write(strong.Render("States tested: "+share(coverage.States)) + ", by " + Count(coverage.Flows, "flow") + "\n")
	p.Line("Controls tried: %s", share(coverage.Controls))
	if coverage.Flows == 0 {
		p.Line("No run has been noted yet. Run your flows with --map %s", dir)
	}
	if coverage.Unknown > 0 {
		p.Line("Left out, as not of this map: %s", Count(coverage.Unknown, "visit"))
	}
	if len(coverage.Features) > 1 {
		heading("Features")
		indents := map[string]string{}
		for _, feature := range coverage.Features[1:] {
			indents[feature.ID] = indents[feature.Parent] + "  "
			p.Line("%9s%s%s", fmt.Sprintf("%d/%d", feature.States.Covered, feature.States.Total), indents[feature.ID], feature.Name)
		}
	}
	if len(coverage.Untested) > 0 {
		heading("Untested states")
	}
	for _, state := range coverage.Untested {
		p.write("  " + inert(state.Name) + "  " + faint.Render(inert(state.URL)) + "\n")
	}
	isFirst := true
	for _, untried := range coverage.Untried {
		if !untried.Tested {
			continue
		}
		if isFirst {
			heading("Untried controls of tested states")
			isFirst = false
		}
		var controls []string
		for _, mark := range untried.Controls[:min(len(untried.Controls), mostControls)] {
			controls = append(controls, strings.TrimSpace(fmt.Sprintf("%s %q", mark.Role, mark.Name)))
		}
		if rest := len(untried.Controls) - len(controls); rest > 0 {
			controls = append(controls, fmt.Sprintf("and %d more, which --json lists", rest))
		}
		p.Line("  %s: %s", untried.State.Name, strings.Join(controls, ", "))
	}
}

// Document writes text that has been made inert line by line, as all that this package makes of a map has.
func (p *Printer) Document(text string) { p.write(text) }
