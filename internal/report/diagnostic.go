package report

import (
	"fmt"
	"strings"

	"charm.land/lipgloss/v2"

	"github.com/waymark/waymark/internal/diag"
)

// Errors writes diagnostics, with a blank line between them.
func (p *Printer) Errors(all diag.List) {
	const most = 50
	for i, each := range all[:min(len(all), most)] {
		if i > 0 {
			p.write("\n")
		}
		p.write(diagnostic(each, ""))
	}
	if len(all) > most {
		p.Line("\n... and %s", Count(len(all)-most, "more error"))
	}
}

// Warnings writes diagnostics of what has not failed the command.
func (p *Printer) Warnings(all diag.List) {
	for _, each := range all {
		p.write(notice.Render("warning:") + " " + inert(each.Error()) + "\n")
		if each.Hint != "" {
			p.write("  " + faint.Render("hint:") + " " + inert(each.Hint) + "\n")
		}
	}
}

// Text is diagnostics as plain text.
func Text(all diag.List) string {
	return plain(func(p *Printer) { p.Errors(all) })
}

func diagnostic(failure *diag.Error, indent string) string {
	var text strings.Builder
	heading := bad.Render("error:")
	if failure.File != "" {
		heading = strong.Render(inert(failure.Location())+":") + " " + heading
	}
	fmt.Fprintf(&text, "%s%s %s\n", indent, heading, inert(failure.Message))
	if failure.Source != "" {
		source, before := excerpt(failure.Place)
		gutter := fmt.Sprintf("%4d | ", failure.Line)
		fmt.Fprintf(&text, "%s%s%s\n", indent, faint.Render(gutter), source)
		if failure.Column > 0 {
			under := strings.Repeat(" ", len(gutter)-2) + "| "
			fmt.Fprintf(&text, "%s%s%s%s\n", indent, faint.Render(under), strings.Repeat(" ", lipgloss.Width(before)), bad.Render("^"))
		}
	}
	detail := func(label string, lines ...string) {
		for _, line := range lines {
			if line != "" {
				fmt.Fprintf(&text, "%s  %s %s\n", indent, faint.Render(fmt.Sprintf("%-11s", label)), inert(line))
				label = ""
			}
		}
	}
	// Where both are set, the message has them.
	if failure.Expected == "" {
		detail("found:", strings.Split(failure.Found, "\n")...)
	}
	detail("candidates:", failure.Candidates...)
	detail("hint:", failure.Hint)
	detail("console:", failure.Console...)
	detail("network:", failure.Network...)
	detail("diff:", failure.Diff)
	detail("screenshot:", failure.Screenshot)
	return text.String()
}

// excerpt returns the source line, cut to what is near the column, and the part of that before the column.
func excerpt(place diag.Place) (source, before string) {
	const reach = 100
	line := []rune(strings.ReplaceAll(place.Source, "\t", " "))
	column := min(max(place.Column-1, 0), len(line))
	from, to := max(column-reach, 0), min(column+2*reach, len(line))
	return inert(string(line[from:to])), inert(string(line[from:column]))
}
