package report

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/waymark/waymark/internal/atlas"
)

var (
	markdownSigns = regexp.MustCompile("[\\\\`*_\\[\\]|~$!]|^[-+=]")
	listNumber    = regexp.MustCompile(`^(\d+)([.)])`)
	// GitHub makes links of these even where they are escaped. A word joiner, which is not seen, stops that.
	selfLinking = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;", "@", "@&#8288;", "#", "\\#&#8288;", "://", ":&#8288;//", "www.", "www&#8288;.")
	backticks   = regexp.MustCompile("`+")
)

// prose keeps a page's text from being markup, a link or a mention.
func prose(text string) string {
	return selfLinking.Replace(listNumber.ReplaceAllString(markdownSigns.ReplaceAllString(inert(strings.TrimSpace(text)), `\$0`), `$1\$2`))
}

// codeSpan fences a text with more backticks than it has in a row.
func codeSpan(text string) string {
	fence, text := "`", inert(text)
	for _, run := range backticks.FindAllString(text, -1) {
		fence = max(fence, run+"`")
	}
	if fence != "`" || text == "" {
		text = " " + text + " "
	}
	return fence + text + fence
}

// markdown is a document in the making. Its formats are our own words, and its arguments have been escaped.
type markdown struct{ strings.Builder }

func (m *markdown) line(format string, args ...any) { fmt.Fprintf(m, format+"\n", args...) }

// list writes nothing for no items.
func list[Item any](m *markdown, title string, items []Item, line func(Item) string) {
	if len(items) > 0 {
		m.line("\n%s\n", title)
	}
	for _, item := range items {
		m.line("- %s", line(item))
	}
}

// MapPlan is the whole plan as one document.
func MapPlan(plan *atlas.Plan) string {
	var text markdown
	text.line("# Test plan for %s", codeSpan(plan.URL))
	if !plan.Complete {
		text.line("\nExploring was cut short, so the app may have more screens.")
	}
	for _, feature := range plan.Features {
		text.WriteString("\n" + FeaturePlan(feature, 2))
	}
	return text.String()
}

// FeaturePlan begins with a heading of that level.
func FeaturePlan(feature atlas.FeaturePlan, level int) string {
	var text markdown
	heading := strings.Repeat("#", level)
	text.line("%s %s\n\n%s", heading, prose(strings.Join(feature.Names, " › ")), prose(feature.Description))
	for _, each := range feature.Cases {
		text.line("\n%s# %s\n", heading, prose(each.State.Name))
		if each.Open == "" {
			text.line("It was seen at %s, and no path has led there again.", codeSpan(each.State.URL))
		} else {
			text.line("1. Open %s", codeSpan(each.Open))
		}
		for at, instruction := range each.Instructions {
			text.line("%d. %s", at+2, prose(instruction))
		}
		list(&text, "Expect:", each.Checks, func(check atlas.Step) string { return "[ ] " + expectation(check) })
		list(&text, "Then try:", each.Actions, func(action *atlas.Transition) string {
			var outcomes []string
			if action.To != action.From {
				outcomes = append(outcomes, "leads to **"+prose(action.ToName)+"**")
			}
			if action.Toast != nil {
				outcomes = append(outcomes, "shows "+expectation(action.Toast))
			}
			return strings.TrimSuffix("[ ] "+prose(action.Instruction)+": "+strings.Join(outcomes, " and "), ": ")
		})
		list(&text, "Not explored, so to be tested by hand:", each.Skipped, func(skip atlas.Skip) string {
			return "[ ] " + prose(skip.Control) + ": " + prose(skip.Reason)
		})
		list(&text, "Known problems:", each.Problems, problemLine)
	}
	return text.String()
}

func expectation(check atlas.Step) string {
	return codeSpan(strings.TrimPrefix(flowLine(check), "assert: "))
}

func problemLine(problem atlas.Problem) string {
	return prose(problem.Kind) + ": " + codeSpan(problem.Message)
}

// MapDifference is for the description of a pull request.
func MapDifference(difference *atlas.Difference) string {
	var text markdown
	added, lost, changed := len(difference.Added), len(difference.Lost), len(difference.Changed)
	if added+lost+changed == 0 {
		text.line("### No screen has changed\n\nBoth maps have the same %s.", Count(difference.Unchanged, "state"))
	} else {
		text.line("### Screens: %d added, %d lost, %d changed\n\nUnchanged: %s.", added, lost, changed, Count(difference.Unchanged, "state"))
	}
	if !difference.OldComplete && added > 0 {
		text.line("\n> The older map is incomplete, so an added state may have been there before.")
	}
	if !difference.NewComplete && lost > 0 {
		text.line("\n> The newer map is incomplete, so a lost state may only not have been reached.")
	}
	named := func(state atlas.Brief) string { return "**" + prose(state.Name) + "** at " + codeSpan(state.URL) }
	list(&text, "#### Added", difference.Added, named)
	list(&text, "#### Lost", difference.Lost, named)
	list(&text, "#### Changed", difference.Changed, func(change atlas.Change) string {
		line := named(change.New)
		if change.Old.Name != change.New.Name {
			line += ", which was **" + prose(change.Old.Name) + "**"
		}
		lines := []string{line}
		for _, part := range change.Added {
			lines = append(lines, "added: "+codeSpan(part))
		}
		for _, part := range change.Lost {
			lines = append(lines, "lost: "+codeSpan(part))
		}
		return strings.Join(lines, "\n  - ")
	})
	list(&text, "#### New problems", difference.NewProblems, problemLine)
	return text.String()
}
