package main

import (
	"fmt"
	"strings"

	"github.com/waymark/waymark/bench/harness"

	"github.com/waymark/waymark/internal/diag"
)

// A tally counts trials. An element that could not be learned stays in the denominators.
type tally struct {
	existing, gone, unlearned int
	// These are of the elements that still exist.
	redesigned, deleted map[verdict]int
	// goneVerdicts are of the rest.
	goneVerdicts map[verdict]int
}

func tallyOf(trials []*trial) tally {
	sum := tally{redesigned: map[verdict]int{}, deleted: map[verdict]int{}, goneVerdicts: map[verdict]int{}}
	for _, t := range trials {
		if t.unlearned != "" {
			sum.unlearned++
		}
		if t.gone() {
			sum.gone++
			sum.goneVerdicts[t.redesigned.verdict]++
		} else {
			sum.existing++
			sum.redesigned[t.redesigned.verdict]++
			sum.deleted[t.deleted.verdict]++
		}
	}
	return sum
}

func (t tally) wrongPicks() int { return t.redesigned[wrong] + t.goneVerdicts[wrong] }

func percent(part, whole int) float64 { return 100 * float64(part) / float64(max(whole, 1)) }

func share(part, whole int) string {
	return fmt.Sprintf("%d of %d (%.1f%%)", part, whole, percent(part, whole))
}

func reportSet(opts options, measured []appTrials) (targets []harness.Target) {
	total := appTrials{app: "**Total**"}
	for _, m := range measured {
		total.trials = append(total.trials, m.trials...)
	}
	var redesignRows, deletedRows [][]string
	for _, m := range append(measured[:len(measured):len(measured)], total) {
		t := tallyOf(m.trials)
		redesignRows = append(redesignRows, []string{
			m.app, share(t.redesigned[right], t.existing), share(t.wrongPicks(), t.existing+t.gone),
			fmt.Sprint(t.redesigned[refused]), fmt.Sprintf("%d of %d", t.goneVerdicts[refused], t.gone), fmt.Sprint(t.unlearned),
		})
		deletedRows = append(deletedRows, []string{m.app, share(t.deleted[refused], t.existing), fmt.Sprint(t.deleted[wrong])})
	}
	sum := tallyOf(total.trials)

	printTrials("Not learned", measured, func(t *trial) string { return t.unlearned })
	if opts.wants(redesignTable) {
		locks := "The elements of a screen share a lock."
		if opts.alone {
			locks = "Each element has a lock of its own."
		}
		harness.PrintTable("Across redesigns",
			"Each element is learned by its absolute XPath on the old app and run on the new. "+locks+
				" The answers are model-labelled. The last row is quoted from the set's README, for the whole set, and not measured here.",
			[]string{"App", "Right, of those that exist", "Wrong, of all", "Refused, though it exists", "Gone, and refused", "Not learned"},
			append(redesignRows, []string{"Playwright 1.66.1's generated locator (quoted)", share(79, 115), "6", "", "", ""}))
		printTrials("Wrong and refused", measured, func(t *trial) string {
			if t.redesigned.verdict == refused && t.gone() {
				return ""
			}
			return t.redesigned.explain()
		})
		rights, wrongs := sum.redesigned[right], sum.wrongPicks()
		targets = append(targets,
			harness.NewTarget("Right across redesigns", share(rights, sum.existing), "at least 92%", percent(rights, sum.existing) >= 92),
			harness.NewTarget("Wrong across redesigns", share(wrongs, len(total.trials)), "at most 1%", percent(wrongs, len(total.trials)) <= 1),
			harness.NewTarget(
				"The goal", fmt.Sprintf("%.1f%% right, %d wrong", percent(rights, sum.existing), wrongs), "95% and none",
				percent(rights, sum.existing) >= 95 && wrongs == 0,
			))
	}
	if opts.wants(deletedTable) {
		harness.PrintTable("With the counterpart deleted", "Every right answer is taken out of the new page, for one element at a time.",
			[]string{"App", "Refused", "Wrong"}, deletedRows)
		printTrials("Wrong picks, and failures for another reason than finding nothing", measured, func(t *trial) string {
			if t.deleted.verdict == refused && t.deleted.step.Error.Code == diag.NotFound {
				return ""
			}
			return t.deleted.explain()
		})
		refusals := sum.deleted[refused]
		targets = append(targets,
			harness.NewTarget("Refused when deleted", share(refusals, sum.existing), "at least 98%", percent(refusals, sum.existing) >= 98))
	}
	return targets
}

// explain is empty for a right pick.
func (o outcome) explain() string {
	switch {
	case o.verdict == refused:
		return fmt.Sprintf("refused (%s): %s", o.step.Error.Code, o.step.Error.Message)
	case o.verdict == wrong && len(o.step.Heals) > 0:
		pick := o.step.Heals[0].New
		return fmt.Sprintf("**wrong**: healed to %s, score %d, at `%s`", pick.Element, pick.Score, o.step.Element.XPath)
	case o.verdict == wrong:
		return fmt.Sprintf("**wrong**: passed unhealed at `%s`", o.step.Element.XPath)
	}
	return ""
}

// printTrials lists the trials of which there is something to say.
func printTrials(title string, measured []appTrials, say func(*trial) string) {
	var rows [][]string
	for _, m := range measured {
		for _, t := range m.trials {
			if said := say(t); said != "" {
				rows = append(rows, []string{m.app, t.screen, t.What, strings.ReplaceAll(said, t.Old, "…")})
			}
		}
	}
	harness.PrintTable(title, "", []string{"App", "Screen", "Element", "Outcome"}, rows)
}
