package report

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/waymark/waymark/internal/compare"
	"github.com/waymark/waymark/internal/driver"
	"github.com/waymark/waymark/internal/result"
	"github.com/waymark/waymark/internal/vars"
)

const longestShown = 300

// sheet is lines of text under labels.
type sheet struct{ strings.Builder }

func (s *sheet) add(label string, lines ...string) {
	for _, line := range lines {
		if line != "" {
			fmt.Fprintf(s, "  %s %s\n", faint.Render(fmt.Sprintf("%-11s", label)), inert(cut(line, longestShown)))
			label = ""
		}
	}
}

// Run writes a past run: where it came from, its steps, its heals and its failures.
func (p *Printer) Run(run result.Flow) {
	var text sheet
	fmt.Fprintf(&text, "%s %s  %s\n", verdictWord(run.Status), strong.Render(title(run)), faint.Render(inert(run.File)+"  "+elapsed(run.Duration)))
	origin, recipe := cmp.Or(run.Origin, &result.Origin{}), cmp.Or(run.Recipe, &result.Recipe{})
	text.add("run:", run.RunID)
	text.add("started:", fmt.Sprintf("%s by %s on %s, via %s", localTime(run.StartedAt), origin.User, origin.Host, origin.Via))
	text.add("replay of:", origin.ReplayOf)
	text.add("base URL:", recipe.BaseURL)
	inputs := map[string]any{}
	for name, input := range recipe.Inputs {
		if !input.Masked {
			inputs[name] = input.Value
		}
	}
	text.add("inputs:", assignments(inputs)...)
	text.add("secrets:", strings.Join(recipe.Secrets, ", "))
	text.add("outputs:", assignments(run.Outputs)...)
	for i, earlier := range run.Earlier {
		fmt.Fprintf(&text, "\n%s\n", faint.Render(fmt.Sprintf("Earlier %d: %s %s, %s", i+1, inert(string(earlier.Part)), inert(earlier.File), inert(string(earlier.Status)))))
		writeSteps(&text, earlier)
	}
	text.WriteString("\n")
	writeSteps(&text, run)
	if explained := healsOf(run) + failuresOf(run); explained != "" {
		text.WriteString("\n" + explained)
	}
	p.write(text.String())
}

func assignments(values map[string]any) (lines []string) {
	for _, name := range slices.Sorted(maps.Keys(values)) {
		lines = append(lines, name+" = "+vars.JSON(values[name]))
	}
	return lines
}

func writeSteps(text *sheet, run result.Flow) {
	for _, step := range run.InOrder() {
		text.WriteString(stepLine(step))
		for _, note := range step.Notes {
			fmt.Fprintf(text, "         %s\n", notice.Render(inert(note)))
		}
	}
}

func stepLine(step result.Step) string {
	const longest, deepest = 100, 20
	detail := cmp.Or(step.Detail, &result.Detail{})
	words := inert(cut(cmp.Or(detail.Resolved, detail.Written, step.Action), longest))
	aside := fmt.Sprintf("%s%d", lineLabel(step), step.Line)
	if rounds := step.Iteration; len(rounds) > 0 {
		aside += fmt.Sprint(", round ", rounds[len(rounds)-1])
	}
	if step.Status == result.Skipped {
		words = faint.Render(words)
	} else if step.Duration > 0 {
		aside += ", " + elapsed(step.Duration)
	}
	return fmt.Sprintf("%4d %s %s%s  %s\n", step.Number, mark(step.Status), strings.Repeat("  ", min(max(step.Depth, 0), deepest)), words, faint.Render(aside))
}

// Step writes all that the record of one has.
func (p *Printer) Step(step result.Step) {
	var text sheet
	text.WriteString(stepLine(step))
	detail := cmp.Or(step.Detail, &result.Detail{})
	text.add("written:", detail.Written)
	text.add("resolved:", detail.Resolved)
	if !detail.StartedAt.IsZero() {
		const clock = "15:04:05.000"
		text.add("time:", detail.StartedAt.Local().Format(clock)+" to "+detail.EndedAt.Local().Format(clock))
	}
	text.add("session:", step.Session)
	text.add("before:", viewLines(detail.Before)...)
	text.add("element:", elementLines(step.Element)...)
	if detail.Extracted != nil {
		text.add("extracted:", vars.JSON(detail.Extracted))
	}
	text.add("notes:", slices.Concat(step.Notes, detail.Capture.Notes)...)
	console, network := eventLines(detail.Events)
	text.add("console:", console...)
	text.add("network:", network...)
	if detail.Dropped > 0 {
		text.add("left out:", Count(detail.Dropped, "more event"))
	}
	text.add("changed:", detail.Capture.Changes...)
	var captured []string
	for _, file := range detail.Capture.Files() {
		captured = append(captured, file.Name)
	}
	text.add("captured:", strings.Join(captured, ", "))
	text.add("wrote:", step.Files...)
	if turn := detail.Model; turn != nil {
		text.add("model:", fmt.Sprintf("%s, %d tokens in and %d out", turn.Model, turn.InputTokens, turn.OutputTokens), turn.RawOutput)
	}
	for _, heal := range step.Heals {
		text.WriteString("\n" + placedHeal{heal, step.File}.explained("  "))
	}
	if step.Error != nil {
		text.WriteString("\n" + diagnostic(step.Error, "  "))
	}
	p.write(text.String())
}

func viewLines(view *driver.View) []string {
	if view == nil {
		return nil
	}
	lines := []string{
		fmt.Sprintf("%q at %s", view.Title, view.URL),
		fmt.Sprintf("%dx%d, scrolled to %g, %g", view.Viewport.Width, view.Viewport.Height, view.Scroll.X, view.Scroll.Y),
	}
	for i, tab := range view.Tabs {
		if !tab.Current {
			lines = append(lines, fmt.Sprintf("tab %d is at %s", i+1, tab.URL))
		}
	}
	return lines
}

func elementLines(element *driver.Element) []string {
	if element == nil {
		return nil
	}
	tag := []string{element.Tag}
	for _, name := range slices.Sorted(maps.Keys(element.Attributes)) {
		tag = append(tag, fmt.Sprintf("%s=%q", name, element.Attributes[name]))
	}
	lines := []string{"<" + strings.Join(tag, " ") + ">", element.XPath, strings.Join(element.Parents, " > ")}
	for _, host := range element.ShadowHosts {
		lines = append(lines, "in the shadow of "+host)
	}
	for _, frame := range element.Frames {
		lines = append(lines, "in the frame "+frame)
	}
	if box, page := element.ViewportBox, element.PageBox; box != nil && page != nil {
		lines = append(lines, fmt.Sprintf("%gx%g, at %g, %g of the viewport and %g, %g of the page", box.Width, box.Height, box.X, box.Y, page.X, page.Y))
	}
	return lines
}

func eventLines(events driver.Events) (console, network []string) {
	for _, message := range events.Console {
		console = append(console, string(message.Level)+": "+message.Text)
	}
	for _, exchange := range events.Network {
		network = append(network, fmt.Sprintf("%s %s: %s, %.0f ms", exchange.Method, exchange.URL, exchange.Outcome(), exchange.DurationMs))
	}
	return console, network
}

// Comparison writes where two runs part.
func (p *Printer) Comparison(a, b result.Flow, comparison compare.Comparison) {
	var text sheet
	for i, run := range []result.Flow{a, b} {
		fmt.Fprintf(&text, "%s %s  %s  %s  %s\n", sideLabels[i], inert(run.RunID), verdictWord(run.Status), title(run), faint.Render(elapsed(run.Duration)))
	}
	if len(comparison.Run) > 0 {
		text.WriteString("\n")
		writeDifferences(&text, comparison.Run)
	}
	if comparison.First == nil {
		text.WriteString("\nTheir steps do not differ, except in time.\n")
	}
	writeParting(&text, "They first part at", comparison.First)
	writeParting(&text, "Their outcomes part at", comparison.Outcome)
	p.write(text.String())
}

var sideLabels = [2]string{bad.Render("A"), good.Render("B")}

func writeParting(text *sheet, lead string, at *compare.Parting) {
	if at == nil {
		return
	}
	step := cmp.Or(at.B, at.A)
	fmt.Fprintf(text, "\n%s  %s\n", strong.Render(fmt.Sprintf("%s step %d, %s%d:", lead, step.Number, lineLabel(*step), step.Line)), inert(cut(step.Written, longestShown)))
	writeDifferences(text, at.Differences)
}

func writeDifferences(text *sheet, differences []compare.Difference) {
	for _, difference := range differences {
		label := difference.Aspect + ":"
		for side, lines := range [][]string{difference.A, difference.B} {
			for _, line := range lines {
				fmt.Fprintf(text, "  %s %s %s\n", faint.Render(fmt.Sprintf("%-16s", label)), sideLabels[side], inert(cut(line, longestShown)))
				label = ""
			}
		}
	}
}
