package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/waymark/waymark/internal/diag"
	"github.com/waymark/waymark/internal/result"
)

// placedHeal is a heal with the file that its line is in.
type placedHeal struct {
	result.Heal
	file string
}

// healKey is the same for every round of a loop, and for every flow that calls the same file.
type healKey struct {
	file, locator string
	line          int
}

func (h placedHeal) key() healKey { return healKey{h.file, h.Locator, h.Line} }

func (h placedHeal) place() diag.Place { return diag.Place{File: h.file, Line: h.Line} }

// distinctHeals lists those of a flow and of its setups, once for each locator and line.
func distinctHeals(flow result.Flow) (all []placedHeal) {
	seen := map[healKey]bool{}
	for _, part := range withSetups(flow) {
		for _, step := range part.Steps {
			for _, each := range step.Heals {
				if heal := (placedHeal{each, cmp.Or(step.File, part.File)}); !seen[heal.key()] {
					seen[heal.key()], all = true, append(all, heal)
				}
			}
		}
	}
	return all
}

// withSetups leaves out the attempts that failed, but not a setup that one of them ran.
func withSetups(flow result.Flow) (parts []result.Flow) {
	for _, earlier := range flow.Earlier {
		parts = append(parts, withSetups(earlier)...)
	}
	return append(slices.DeleteFunc(parts, func(part result.Flow) bool { return part.Part == result.Attempt }), flow)
}

func healsOf(flow result.Flow) string {
	const most = 10
	var text strings.Builder
	all := distinctHeals(flow)
	for _, heal := range all[:min(len(all), most)] {
		text.WriteString(heal.explained("  "))
	}
	if len(all) > most {
		fmt.Fprintf(&text, "  ... and %s\n", Count(len(all)-most, "more heal"))
	}
	return text.String()
}

// explained has the layout of a diagnostic.
func (h placedHeal) explained(indent string) string {
	var text strings.Builder
	heading := mended.Render("healed:")
	if h.file != "" {
		heading = strong.Render(inert(h.place().Location())+":") + " " + heading
	} else if h.Line > 0 {
		heading = strong.Render(fmt.Sprintf("line %d:", h.Line)) + " " + heading
	}
	fmt.Fprintf(&text, "%s%s %s\n", indent, heading, inert(cut(h.Locator, longestShown)))
	detail := func(label, safe string) {
		if safe != "" {
			fmt.Fprintf(&text, "%s  %s %s\n", indent, faint.Render(fmt.Sprintf("%-11s", label)), safe)
		}
	}
	detail("was:", inert(cut(h.Old, longestShown)))
	detail("now:", rated(h.New))
	detail("because:", inert(cut(strings.Join(h.Reasons, "; "), longestShown)))
	if h.RunnerUp != nil {
		detail("runner-up:", rated(*h.RunnerUp))
	}
	if h.Edit == "" {
		detail("edit:", "none can be written; change the locator by hand")
	} else {
		// It may be copied into the flow, so it is never cut.
		detail("edit:", bad.Render("- "+inert(h.Locator)))
		detail("", good.Render("+ "+inert(h.Edit)))
	}
	return text.String()
}

func (h placedHeal) plain() string { return plain(func(p *Printer) { p.write(h.explained("")) }) }

func rated(element result.Rated) string {
	return inert(cut(element.Element, longestShown)) + "  " + faint.Render(fmt.Sprintf("score %d", element.Score))
}

// healEdits are those that a run has proposed.
type healEdits map[healKey]bool

func (e healEdits) add(flow result.Flow) {
	for _, heal := range distinctHeals(flow) {
		if heal.Edit != "" {
			e[heal.key()] = true
		}
	}
}

// advice is none where a warning says why the edits have not been made.
func (e healEdits) advice(run result.Summary) string {
	switch {
	case run.Applied > 0:
		return fmt.Sprintf("Rewrote %s.\n", Count(run.Applied, "healed locator"))
	case len(e) == 0 || len(run.Errors) > 0 || slices.ContainsFunc(run.Warnings, func(warning *diag.Error) bool { return warning.Code == diag.Healed }):
		return ""
	default:
		return fmt.Sprintf("Run with %s to write %s.\n", strong.Render("--apply-heals"), Count(len(e), "healed locator"))
	}
}
