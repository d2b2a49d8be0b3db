package screen

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/waymark/waymark/internal/driver"
)

// Screen is a survey, with what has been worked out of it.
type Screen struct {
	*driver.Survey
	// Controls are those that can be reached, in drawing order.
	Controls []*Control

	nodes   []driver.SceneNode
	details map[int]*driver.Detail
	// end is, for each node, the place after its last descendant.
	end     []int
	regions []region
}

// region is what a node is in, itself included.
type region struct {
	// isGone is behind a backdrop or not drawn, and isPassing in a menu or a toast, which is no screen of its own.
	isGone, isPassing bool
	// isChrome is what an app has around each of its pages.
	isChrome, isDialog, isTabs, isTable bool
	// form is the node of the form, or 0.
	form int
	// path has the tags from the top.
	path string
}

func setOf(words string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		set[word] = true
	}
	return set
}

var (
	chromeRoles  = setOf("banner navigation contentinfo complementary menubar")
	passingRoles = setOf("menu listbox tooltip status log marquee timer")
)

// Read works out a survey's regions and controls.
func Read(survey *driver.Survey) *Screen {
	s := &Screen{Survey: survey, nodes: survey.Scene.Nodes, details: map[int]*driver.Detail{}, end: survey.Scene.Ends()}
	for i := range survey.Details {
		s.details[survey.Details[i].Node] = &survey.Details[i]
	}
	s.regions = make([]region, len(s.nodes))
	for at, node := range s.nodes {
		if at == 0 {
			continue
		}
		own := s.regions[node.Parent]
		if node.Tag != "" {
			own = s.regionOf(at, own)
		}
		s.regions[at] = own
	}
	s.findControls()
	return s
}

func (s *Screen) regionOf(at int, own region) region {
	node := &s.nodes[at]
	own.path += "/" + node.Tag
	own.isGone = own.isGone || node.Attributes["aria-hidden"] == "true"
	own.isChrome = own.isChrome || chromeRoles[node.Role]
	own.isTabs = own.isTabs || node.Role == "tablist"
	own.isTable = own.isTable || node.Tag == "tbody" || node.Role == "grid"
	if node.Tag == "form" {
		own.form = at
	}
	switch floats := s.has(at, driver.Floats); {
	case strings.HasSuffix(node.Role, "dialog") || floats && !own.isDialog && !own.isPassing && s.isPanel(at):
		own.isDialog, own.isPassing, own.isChrome = !s.isLarge(at) || node.Role != "", false, false
	case passingRoles[node.Role] && (node.Role != "menu" && node.Role != "listbox" || floats || own.isPassing), floats && !s.isLarge(at) && s.end[at]-at > 1 && !s.isPanel(at):
		own.isPassing = true
	}
	return own
}

// isPanel tells a dialog that has no role from a menu or a toast.
func (s *Screen) isPanel(at int) bool {
	inside := s.nodes[at:s.end[at]]
	has := func(role string) bool {
		return slices.ContainsFunc(inside, func(node driver.SceneNode) bool { return node.Role == role })
	}
	return s.nodes[at].Role != "menu" && s.nodes[at].Role != "alert" && s.nodes[at].Role != "status" && has("button") && (has("heading") || has("textbox"))
}

// isLarge is true for the parts of a layout, which often float.
func (s *Screen) isLarge(at int) bool {
	const wide, high = 600, 480
	box := s.details[at].Box
	return box[2] >= wide && box[3] >= high
}

func (s *Screen) has(at int, trait driver.Traits) bool {
	return s.details[at] != nil && s.details[at].Traits&trait != 0
}

// Fact is "" for a node that lacks it.
func (s *Screen) Fact(at int, name string) string {
	return cmp.Or(s.details[at], &driver.Detail{}).Facts[name]
}

// isReachable is for an element.
func (s *Screen) isReachable(at int) bool {
	return !s.regions[at].isGone && s.nodes[at].Flags&(driver.Unseen|driver.Invisible) == 0 && !s.has(at, driver.Covered)
}

// Text is the start of what a node says.
func (s *Screen) Text(at int) string {
	const mostRuns = 6
	var runs []string
	for inner := at; inner < s.end[at] && len(runs) < mostRuns; inner++ {
		if s.nodes[inner].Tag == "" {
			runs = append(runs, s.nodes[inner].Text)
		}
	}
	return strings.Join(runs, " ")
}

// captionOf is near an accessible name.
func (s *Screen) captionOf(at int) string {
	attributes := s.nodes[at].Attributes
	caption := cmp.Or(attributes["label"], attributes["aria-label"], s.Text(at), attributes["title"], attributes["placeholder"], attributes["data-tooltip-content"])
	for inner := at + 1; caption == "" && inner < s.end[at]; inner++ {
		attributes := s.nodes[inner].Attributes
		caption = cmp.Or(attributes["aria-label"], attributes["alt"], attributes["title"])
	}
	return caption
}

var changingWord = regexp.MustCompile(`(?i)\S*\d\S*|\b(jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|sep(t|tember)?|oct(ober)?|nov(ember)?|dec(ember)?|` +
	`(mon|tues|wednes|thurs|fri|satur|sun)day|morning|afternoon|evening|[ap]m)\b|[^\pL\s]`)

// Steady is a text in lower case, less its numbers, dates and marks.
func Steady(text string) string {
	const mostWords = 8
	words := strings.Fields(strings.ToLower(changingWord.ReplaceAllString(han.ReplaceAllString(text, " $0 "), " ")))
	// A count makes a word plural.
	for at, word := range words {
		if len(word) > 3 && strings.ContainsAny(text, "0123456789") {
			words[at] = strings.TrimSuffix(word, "s")
		}
	}
	return strings.Join(words[:min(len(words), mostWords)], " ")
}

// han has no spaces to part a number from its words.
var han = regexp.MustCompile(`\p{Han}+`)

// Notice is a heading or a message, with its exact text.
type Notice struct {
	Node int
	Text string
}

// Messages are the alerts and toasts that are shown.
func (s *Screen) Messages() []Notice { return s.notices(false) }

// Headings are those that are not of a row, a dialog's first.
func (s *Screen) Headings() []Notice {
	all := s.notices(true)
	rank := func(each Notice) int {
		own := s.regions[each.Node]
		return map[bool]int{true: -10}[own.isDialog] + map[bool]int{true: 10}[own.isChrome] + strings.Index("h1h2h3h4", s.nodes[each.Node].Tag)
	}
	slices.SortStableFunc(all, func(a, b Notice) int { return rank(a) - rank(b) })
	return all
}

func (s *Screen) notices(ofHeadings bool) (all []Notice) {
	for _, detail := range s.Details {
		at, text := detail.Node, detail.Facts["notice"]
		if text != "" && detail.Box[2] > 1 && (s.nodes[at].Role == "heading") == ofHeadings && s.isReachable(at) && (!ofHeadings || !s.regions[at].isPassing && !s.isInRow(at)) {
			all = append(all, Notice{at, text})
		}
	}
	return all
}

// isInRow is true inside one of several like things that are not the sections of a page.
func (s *Screen) isInRow(at int) bool {
	const highest, fewestRows = 4, 3
	for height := 0; at > 0 && height < highest; at, height = s.nodes[at].Parent, height+1 {
		node := &s.nodes[at]
		if node.Role == "listitem" || node.Role == "row" || node.Role == "article" && s.likeSiblings(at) > 1 {
			return true
		}
		if height > 0 && node.Tag != "section" && node.Attributes["class"] != "" && s.likeSiblings(at) >= fewestRows {
			return true
		}
	}
	return false
}

// likeSiblings counts, up to a few, the node and those beside it that have its tag and class.
func (s *Screen) likeSiblings(at int) (count int) {
	const enough = 5
	own := &s.nodes[at]
	for each := own.Parent + 1; each < s.end[own.Parent] && count < enough; each = s.end[each] {
		if s.nodes[each].Tag == own.Tag && firstClass(s.nodes[each]) == firstClass(*own) {
			count++
		}
	}
	return count
}

func firstClass(node driver.SceneNode) string {
	class, _, _ := strings.Cut(node.Attributes["class"], " ")
	return class
}
