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
	places := map[healKey]int{}
	for _, part := range withSetups(flow) {
		for _, step := range part.Steps {
			for _, each := range step.Heals {
				heal := placedHeal{each, cmp.Or(step.File, part.File)}
				if at, seen := places[heal.key()]; !seen {
					places[heal.key()], all = len(all), append(all, heal)
				} else if heal.Applied && !all[at].Applied {
					all[at] = heal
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
	label := "edit:"
	if h.Applied {
		label = "applied:"
	}
	if h.Edit == "" {
		detail(label, "none can be written; change the locator by hand")
	} else {
		// It may be copied into the flow, so it is never cut.
		detail(label, bad.Render("- "+inert(h.Locator)))
		detail("", good.Render("+ "+inert(h.Edit)))
	}
	return text.String()
}

func (h placedHeal) plain() string { return plain(func(p *Printer) { p.write(h.explained("")) }) }

func rated(element result.Rated) string {
	return inert(cut(element.Element, longestShown)) + "  " + faint.Render(fmt.Sprintf("score %d", element.Score))
}

// healEdits tells, for each edit that a run has proposed, whether it has been applied.
type healEdits map[healKey]bool

func (e healEdits) add(flow result.Flow) {
	for _, heal := range distinctHeals(flow) {
		if heal.Edit != "" {
			e[heal.key()] = e[heal.key()] || heal.Applied
		}
	}
}

func (e healEdits) advice() string {
	left := 0
	for _, applied := range e {
		if !applied {
			left++
		}
	}
	if left == 0 {
		return ""
	}
	return fmt.Sprintf("Run with %s to write %s.\n", strong.Render("--apply-heals"), Count(left, "healed locator"))
}
