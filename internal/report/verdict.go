package report

import (
	"cmp"
	"fmt"
	"strings"

	"charm.land/lipgloss/v2"

	"github.com/waymark/waymark/internal/result"
)

var marks = map[result.Status]string{
	result.Passed: good.Render("✓"), result.Flaky: notice.Render("~"), result.Failed: bad.Render("✗"), result.Skipped: faint.Render("-"),
	result.Interrupted: notice.Render("!"), result.Healed: mended.Render("+"),
}

func mark(status result.Status) string { return cmp.Or(marks[status], faint.Render("·")) }

func title(flow result.Flow) string { return inert(flow.Title()) }

// verdict is a flow's line, with its notes, its checkpoints, its heals and its failures.
func verdict(flow result.Flow) string {
	const mostNotes = 20
	var text strings.Builder
	fmt.Fprintf(&text, "%s %s  %s\n", mark(flow.Status), title(flow), faint.Render(inert(flow.File)+"  "+elapsed(flow.Duration)))
	noted := map[string]bool{}
	for _, step := range flow.Steps {
		for _, note := range step.Notes {
			line := fmt.Sprintf("  %s %s\n", notice.Render(fmt.Sprintf("%s%d:", lineLabel(step), step.Line)), inert(note))
			if !noted[line] && len(noted) < mostNotes {
				noted[line] = true
				text.WriteString(line)
			}
		}
	}
	for _, checkpoint := range flow.Checkpoints {
		fmt.Fprintf(&text, "  %s %s\n", mark(checkpoint.Status), inert(checkpoint.Name))
	}
	if score := flow.Score; score != nil {
		fmt.Fprintf(&text, "  %s\n", faint.Render(describeScore(score)))
	}
	for _, earlier := range flow.EarlierErrors {
		fmt.Fprintf(&text, "  %s %s\n", notice.Render("failed before:"), inert(earlier.Error()))
	}
	return text.String() + healsOf(flow) + failuresOf(flow)
}

func lineLabel(step result.Step) string {
	if step.File != "" {
		return inert(step.File) + ":"
	}
	return "line "
}

func describeScore(score *result.Score) string {
	text := fmt.Sprintf("%.0f%% of the checkpoints, functional score %.2f", 100*score.CompletionRate, score.FunctionalScore)
	if score.PathEfficiency != nil {
		text += fmt.Sprintf(", path efficiency %.2f", *score.PathEfficiency)
	}
	return text
}

// failuresOf shows each once, though the steps around a failed one have its error too.
func failuresOf(flow result.Flow) string {
	const most = 10
	var text strings.Builder
	all := distinctFailures(flow)
	for _, failure := range all[:min(len(all), most)] {
		text.WriteString(diagnostic(failure, "  "))
	}
	if len(all) > most {
		fmt.Fprintf(&text, "  ... and %s\n", Count(len(all)-most, "more failure"))
	}
	return text.String()
}

// Verdict is what the terminal shows of a flow, as plain text.
func Verdict(flow result.Flow) string {
	return plain(func(p *Printer) { p.write(verdict(flow)) })
}

func summary(run result.Summary, interrupted int) string {
	counts := []string{good.Render(fmt.Sprintf("%d passed", run.Counts[result.Passed]))}
	add := func(count int, word string, style lipgloss.Style) {
		if count > 0 {
			counts = append(counts, style.Render(fmt.Sprintf("%d %s", count, word)))
		}
	}
	add(run.Counts[result.Healed], "healed", mended)
	add(run.Counts[result.Flaky], "flaky", notice)
	add(run.Counts[result.Failed]-interrupted, "failed", bad)
	add(interrupted+run.Counts[result.Interrupted], "interrupted", notice)
	add(run.Counts[result.Skipped], "not run", notice)
	var text strings.Builder
	for _, file := range run.Files {
		fmt.Fprintf(&text, "Wrote %s\n", inert(file))
	}
	return fmt.Sprintf("\n%s%s in %s\n", &text, strings.Join(counts, ", "), elapsed(run.Duration))
}
