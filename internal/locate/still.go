package locate

import (
	"cmp"
	"context"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/waymark/waymark/internal/driver"
)

// Still judges locators for one node of a scene whose page has moved on. A scene has names only roughly, so it takes a
// locator for exact only if that surely matches the node and could not match another. It implements driver.Judge for the
// locators that Suggest makes.
type Still struct {
	*Page
	Node  int
	Exact driver.Names
	// OrInside lets a text stand for the node where it is that of an element inside.
	OrInside bool
}

// likelihood is that of a match.
type likelihood int

const (
	no likelihood = iota
	maybe
	surely
)

func either(isSure, mayBe bool) likelihood {
	if isSure {
		return surely
	}
	return likelihood(countIf(mayBe))
}

// Names implements driver.Judge.
func (s Still) Names(context.Context, int) (driver.Names, error) { return s.Exact, nil }

// FirstExact implements driver.Judge.
func (s Still) FirstExact(_ context.Context, _ int, locators []*driver.Locator) (int, error) {
	return slices.IndexFunc(locators, func(locator *driver.Locator) bool {
		if locator.XPath != "" {
			return true
		}
		matches := s.matches(locator)
		if len(matches) != 1 || matches[0].likelihood != surely {
			return false
		}
		return matches[0].at == s.Node || s.OrInside && locator.Text != nil && s.encloses(s.Node, matches[0].at)
	}), nil
}

// Counted names the node by its place among those that say the same, if the scene is sure of them, and otherwise among
// those of its tag.
func (s Still) Counted(blind bool) Suggestion {
	const amongTwins, amongTags = 30, 5
	node := &s.Nodes[s.Node]
	if role := driver.Role(node.Role); !blind && s.Exact.Name != "" && role.Validate() == nil && withoutKeys(s.Exact.Name) == s.Exact.Name {
		locator := &driver.Locator{Role: role, Name: driver.Exactly(s.Exact.Name)}
		twins := s.matches(locator)
		isTwin := func(each match) bool {
			return s.Nodes[each.at].Flags == node.Flags && s.text(each.at) == s.text(s.Node) && s.nameOf(each.at) == s.nameOf(s.Node)
		}
		if at := slices.IndexFunc(twins, func(each match) bool { return each.at == s.Node || !isTwin(each) }); at >= 0 && twins[at].at == s.Node {
			locator.Nth = at + 1
			return Suggestion{locator, ByRole, amongTwins}
		}
	}
	nth := 1
	for at := range s.Node {
		nth += countIf(s.Nodes[at].Tag == node.Tag && !s.has(at, driver.Invisible))
	}
	return Suggestion{&driver.Locator{CSS: node.Tag, Nth: nth}, ByCSSPath, amongTags}
}

type match struct {
	at int
	likelihood
}

func (s Still) matches(locator *driver.Locator) (all []match) {
	scopes := []match{{none, surely}}
	if locator.Within != nil {
		scopes = s.matches(locator.Within)
	}
	fitsCSS := s.cssTest(locator.CSS)
	var pattern *regexp.Regexp
	if locator.Text != nil && locator.Text.Matches != "" {
		pattern = regexp.MustCompile("(?i)" + string(locator.Text.Matches))
	}
	for _, scope := range scopes {
		end := len(s.Nodes)
		if scope.at != none {
			end = s.end[scope.at]
		}
		for at := scope.at + 1; at < end; at++ {
			if s.Nodes[at].Tag == "" || locator.Role != "" && s.Nodes[at].Role != string(locator.Role) {
				continue
			}
			fit := fitsCSS(at)
			if fit != no {
				fit = min(fit, scope.likelihood, s.fit(at, locator, pattern))
			}
			if fit == no {
				continue
			}
			all = append(all, match{at, fit})
		}
	}
	// Scopes may be inside each other.
	slices.SortFunc(all, func(a, b match) int { return cmp.Or(a.at-b.at, int(b.likelihood-a.likelihood)) })
	if all = slices.CompactFunc(all, func(a, b match) bool { return a.at == b.at }); locator.Text == nil {
		return all
	}
	// A text means the innermost element that has it.
	outer := map[int]bool{}
	for _, each := range all {
		for at := s.Nodes[each.at].Parent; each.likelihood == surely && at >= 0 && !outer[at]; at = s.Nodes[at].Parent {
			outer[at] = true
		}
	}
	return slices.DeleteFunc(all, func(each match) bool { return outer[each.at] })
}

func (s Still) fit(at int, locator *driver.Locator, pattern *regexp.Regexp) likelihood {
	attributes, fit := s.Nodes[at].Attributes, surely
	if locator.TestID != nil {
		fit = min(fit, either(says(locator.TestID, attributes["testid"]), false))
	}
	if locator.Placeholder != nil {
		fit = min(fit, either(says(locator.Placeholder, attributes["placeholder"]), says(locator.Placeholder, attributes["data-placeholder"])))
	}
	if label := locator.Label; label != nil {
		isOwn := at == s.Node && slices.ContainsFunc(s.Exact.Labels, func(each string) bool { return says(label, strings.TrimRight(each, " *:")) })
		fit = min(fit, either(isOwn, mayBeOneOf(label, attributes["label"], attributes["aria-label"])))
	}
	if locator.Name != nil {
		fit = min(fit, s.nameFit(at, locator.Name))
	}
	if pattern != nil {
		fit = min(fit, s.patternFit(at, pattern))
	} else if locator.Text != nil {
		fit = min(fit, s.textFit(at, locator.Text))
	}
	if fit != no && locator.Role != "" && slices.ContainsFunc(append(s.ancestors(at), at), func(each int) bool { return s.attribute(each, "aria-hidden") == "true" }) {
		return no
	}
	return fit
}

func (s Still) nameFit(at int, name *driver.TextMatch) likelihood {
	if at == s.Node {
		return either(says(name, s.Exact.Name), false)
	}
	attributes := s.Nodes[at].Attributes
	if given := cmp.Or(attributes["label"], attributes["aria-label"]); given != "" {
		return either(says(name, given), mayBeOneOf(name, given, attributes["aria-label"]))
	}
	var withPictures strings.Builder
	for inner := at + 1; inner < min(s.end[at], at+mostNodesOfAName); inner++ {
		withPictures.WriteString(s.Nodes[inner].Text + cmp.Or(s.attribute(inner, "aria-label"), s.attribute(inner, "alt"), s.attribute(inner, "title")))
	}
	runs := s.texts(at, none, mostNodesOfAName)
	// Any run may be hidden from a name, as an icon font's word and a badge often are.
	return either(false, mayBeOneOf(name, append(runs, strings.Join(runs, ""), withPictures.String(), attributes["title"], attributes["alt"], attributes["placeholder"])...))
}

const mostNodesOfAName = 60

var blockTags = setOf("td th li p div dd dt h1 h2 h3 h4 h5 h6")

// patternFit is for the one pattern that Suggest makes: a text that ends a word, as it surely does at the end of a block.
func (s Still) patternFit(at int, pattern *regexp.Regexp) likelihood {
	fit := no
	for inner := at + 1; inner < s.end[at]; inner++ {
		if node := &s.Nodes[inner]; node.Tag == "" && pattern.MatchString(cmp.Or(node.Written, node.Text)) {
			block := slices.IndexFunc(s.ancestors(inner), func(outer int) bool { return blockTags[s.Nodes[outer].Tag] })
			endsBlock := block >= 0 && !slices.ContainsFunc(s.Nodes[inner+1:s.end[s.ancestors(inner)[block]]], func(next driver.SceneNode) bool { return next.Tag == "" })
			fit = max(fit, either(endsBlock, true))
		}
	}
	return max(fit, either(false, pattern.MatchString(strings.Join(s.texts(at, none, s.end[at]-at), " "))))
}

func (s Still) textFit(at int, text *driver.TextMatch) likelihood {
	if text.Equals != nil && s.end[at]-at > mostNodesOfAName {
		return no
	}
	// A dropdown says its chosen option, which a scene lacks.
	if text.Equals != nil && s.encloses(s.Node, at) && slices.ContainsFunc(s.Nodes[at+1:s.end[at]], func(node driver.SceneNode) bool { return node.Tag == "select" }) {
		return maybe
	}
	var runs []string
	isSure := at == s.Node && s.Exact.Text != "" && says(text, s.Exact.Text)
	for inner := at + 1; inner < s.end[at]; inner++ {
		if node := &s.Nodes[inner]; node.Tag == "" {
			runs = append(runs, node.Text)
			isSure = isSure || text.Equals == nil && says(text, cmp.Or(node.Written, node.Text)) && (inner > s.Node && s.encloses(s.Node, inner) || !s.has(node.Parent, driver.Invisible))
		}
	}
	mayBe := mayBeOneOf(text, strings.Join(runs, ""))
	// What has all of the text of the node, and is inside it, has it just as exactly.
	isInside := s.encloses(s.Node, at) && text.Equals != nil && says(text, cmp.Or(s.Exact.Text, s.soleRun(s.Node)))
	return either(isSure || mayBe && isInside && len(runs) == len(s.texts(s.Node, none, mostNodesOfAName)), mayBe)
}

func (s Still) soleRun(at int) string {
	if runs := slices.DeleteFunc(slices.Clone(s.Nodes[at:s.end[at]]), func(node driver.SceneNode) bool { return node.Tag != "" }); len(runs) == 1 {
		return cmp.Or(runs[0].Written, runs[0].Text)
	}
	return ""
}

func says(wanted *driver.TextMatch, text string) bool {
	text = strings.ToLower(strings.Join(strings.Fields(text), " "))
	if wanted.Equals != nil {
		return text == strings.ToLower(*wanted.Equals)
	}
	return strings.Contains(text, strings.ToLower(wanted.Contains))
}

// mayBeOneOf passes over spaces, and the marks that a style can put around a text.
func mayBeOneOf(wanted *driver.TextMatch, texts ...string) bool {
	bare := func(text string) string {
		text = strings.Map(func(each rune) rune {
			if unicode.IsSpace(each) {
				return -1
			}
			return unicode.ToLower(each)
		}, text)
		return cmp.Or(strings.TrimFunc(text, func(each rune) bool { return !unicode.IsLetter(each) && !unicode.IsDigit(each) }), text)
	}
	return slices.ContainsFunc(texts, func(text string) bool {
		if wanted.Equals != nil {
			return text != "" && bare(text) == bare(*wanted.Equals)
		}
		return strings.Contains(bare(text), bare(wanted.Contains))
	})
}

var compound = regexp.MustCompile(`^([\w-]*)(?:#([\w-]+)|\.([\w-]+)|\[(\w+)=('.*')\])?$`)

// cssTest knows two forms: one compound, and a path that was made of the node's own steps.
func (s Still) cssTest(css string) func(at int) likelihood {
	parts := compound.FindStringSubmatch(css)
	if parts == nil {
		return s.pathTest(strings.Split(css, " > "))
	}
	tag, id, class, name, value := parts[1], parts[2], parts[3], parts[4], parts[5]
	return func(at int) likelihood {
		return either((tag == "" || s.Nodes[at].Tag == tag) && (id == "" || s.attribute(at, "id") == id) &&
			(class == "" || slices.Contains(strings.Fields(s.attribute(at, "class")), class)) &&
			(name == "" || cssString(s.attribute(at, name)) == value), false)
	}
}

// pathTest goes by where a path starts. Below the node's own start its steps lead nowhere else, and below any other they may.
func (s Still) pathTest(steps []string) func(at int) likelihood {
	// A selector does not pass through a slot.
	if slices.ContainsFunc(steps, func(step string) bool { return strings.HasPrefix(step+":", "slot:") }) {
		return func(int) likelihood { return no }
	}
	start := func(at int) (parent int, fits bool) {
		for _, step := range slices.Backward(steps) {
			tag, _, _ := strings.Cut(step, ":")
			if at < 0 || s.Nodes[at].Tag != tag && "#"+s.attribute(at, "id") != step {
				return none, false
			}
			if strings.HasPrefix(step, "#") {
				return at, true
			}
			at = s.Nodes[at].Parent
		}
		return at, true
	}
	own, isOwn := start(s.Node)
	return func(at int) likelihood {
		theirs, fits := start(at)
		return either(at == s.Node && isOwn, fits && theirs != own)
	}
}
