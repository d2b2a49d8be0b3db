package locate

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/waymark/waymark/internal/driver"
)

// Strategy is a way to name an element.
type Strategy string

// The strategies.
const (
	ByTestID      Strategy = "testid"
	ByRole        Strategy = "role"
	ByLabel       Strategy = "label"
	ByPlaceholder Strategy = "placeholder"
	ByAttribute   Strategy = "attribute"
	ByText        Strategy = "text"
	ByCSS         Strategy = "css"
	ByAnchor      Strategy = "anchor"
	ByCSSPath     Strategy = "path"
	ByXPath       Strategy = "xpath"
)

// Suggestion is a locator that matches one element and no other, within its document.
type Suggestion struct {
	Locator  *driver.Locator
	Strategy Strategy
	// Stability is from 0 to 100: how likely it is to outlast a change to the page.
	Stability int
}

// Wish says which suggestions are wanted.
type Wish struct {
	// Most is how many, the most stable first.
	Most int
	// Blind rules out those that name the element by its own text.
	Blind bool
	// Within, if it is set, is part of each, in place of a scope of our choosing.
	Within *driver.Locator
	// RowText, if it is set, is in each, since it says which row is meant even where there is only one.
	RowText string
	// Takes, if it is set, may turn one down before it is tried.
	Takes func(*driver.Locator) bool
}

// Suggest returns locators for a node, each of which the page has found to be exact.
func (p *Page) Suggest(ctx context.Context, stage driver.Judge, node int, wish Wish) ([]Suggestion, error) {
	names, err := stage.Names(ctx, node)
	if err != nil {
		return nil, err
	}
	g := &generator{Page: p, at: node, names: names, wish: wish}
	all := g.all()
	if wish.Takes != nil {
		all = slices.DeleteFunc(all, func(each Suggestion) bool { return !wish.Takes(each.Locator) })
	}
	slices.SortStableFunc(all, func(a, b Suggestion) int { return b.Stability - a.Stability })
	// One of each strategy is enough, as the next only adds a scope to it.
	var suggestions []Suggestion
	for len(suggestions) < wish.Most && len(all) > 0 {
		locators := make([]*driver.Locator, len(all))
		for i, each := range all {
			locators[i] = each.Locator
		}
		at, err := stage.FirstExact(ctx, node, locators)
		if err != nil || at < 0 {
			return suggestions, err
		}
		best := all[at]
		suggestions, all = append(suggestions, best), slices.DeleteFunc(all[at+1:], func(each Suggestion) bool { return each.Strategy == best.Strategy })
	}
	return suggestions, nil
}

type generator struct {
	*Page
	at    int
	names driver.Names
	wish  Wish
	// row is known once its scopes are.
	row int
}

// all tries what names the element by itself first, then the same inside its row or its section, and paths last. Where
// the scene shows that one needs a scope, the page is not asked about it without.
func (g *generator) all() (all []Suggestion) {
	const forAScope = 6
	if g.wish.Within != nil {
		all = g.own()
		for _, each := range all {
			each.Locator.Within = g.wish.Within
		}
		return all
	}
	scopes, isRepeated := g.scopes()
	if g.wish.RowText != "" {
		scopes = g.rowScopes()
	}
	for _, each := range g.own() {
		isExact := !isRepeated || each.Strategy == ByTestID || each.Strategy == ByCSS || each.Strategy == ByAttribute
		if isExact && strings.Contains(strings.ToLower(each.Locator.String()), strings.ToLower(g.wish.RowText)) {
			all = append(all, each)
		}
		for _, scope := range scopes {
			scoped := *each.Locator
			scoped.Within = scope.Locator
			all = append(all, Suggestion{&scoped, each.Strategy, min(each.Stability, scope.Stability) - forAScope})
		}
	}
	if g.wish.RowText != "" {
		return all
	}
	return slices.Concat(all, g.inRow(scopes), g.paths())
}

// inRow is for what has nothing of its own to go by, such as one of several icons in a cell.
func (g *generator) inRow(scopes []Suggestion) []Suggestion {
	steps := g.names.Steps
	height := 1 + slices.Index(g.ancestors(g.at), g.row)
	if len(scopes) == 0 || scopes[0].Locator.Text == nil || height == 0 || height > len(steps) {
		return nil
	}
	below := strings.Join(steps[len(steps)-height:], " > ")
	return []Suggestion{{&driver.Locator{CSS: below, Within: scopes[0].Locator}, ByAnchor, min(scopes[0].Stability, 43)}}
}

// rowScopes are the nearest things around the element that have the wished text.
func (g *generator) rowScopes() (scopes []Suggestion) {
	const most = 3
	text := &driver.TextMatch{Contains: g.wish.RowText}
	for _, outer := range g.ancestors(g.at) {
		node, classes := &g.Nodes[outer], g.classesOf(outer)
		switch has := strings.ToLower(strings.Join(g.texts(outer, none, mostRunsOfARow), " ")); {
		case len(scopes) == most || !strings.Contains(has, strings.ToLower(g.wish.RowText)):
		case rowRoles[node.Role]:
			return append(scopes, Suggestion{Locator: &driver.Locator{Role: driver.Role(node.Role), Text: text}, Stability: 88})
		case len(classes) > 0 && plainName.MatchString(classes[0]):
			scopes = append(scopes, Suggestion{Locator: &driver.Locator{CSS: "." + classes[0], Text: text}, Stability: 68})
		default:
			scopes = append(scopes, Suggestion{Locator: &driver.Locator{CSS: node.Tag, Text: text}, Stability: 50})
		}
	}
	return scopes
}

var (
	plainName = regexp.MustCompile(`^[a-zA-Z][\w-]*$`)
	// counting matches the number at the end of a caption such as "Inbox (3)".
	counting = regexp.MustCompile(`^(\pL[^\d]{2,}?)[\s(:]+\d+\)?$`)
)

func (g *generator) own() (all []Suggestion) {
	node := &g.Nodes[g.at]
	add := func(strategy Strategy, stability int, locator driver.Locator) {
		all = append(all, Suggestion{&locator, strategy, stability})
	}
	// Words with a number in them, and long ones, are the likeliest to change.
	byWords := func(strategy Strategy, stability int, text string, locator func(*driver.TextMatch) driver.Locator) {
		const long = 50
		if start := counting.FindStringSubmatch(text); start != nil {
			add(strategy, stability-8, locator(&driver.TextMatch{Contains: start[1]}))
		}
		if hasDigit(g.marked(text)) || len(text) > long {
			stability -= 20
		}
		if passing.MatchString(text) && hasDigit(g.marked(text)) {
			stability -= 25
		}
		if text != "" && len(text) <= 2*long && withoutKeys(text) == text {
			add(strategy, stability, locator(driver.Exactly(text)))
		}
	}
	if id := stable(node.Attributes["testid"]); id != "" {
		add(ByTestID, 95-20*countIf(hasDigit(id)), driver.Locator{TestID: driver.Exactly(id)})
	}
	isInput, role := g.kindOf(g.at).isInput(), driver.Role(node.Role)
	if role.Validate() != nil || role == "generic" || role == "none" || role == "presentation" {
		role = ""
	}
	if len(g.names.Labels) > 0 && isInput {
		byWords(ByLabel, 92, strings.TrimRight(g.names.Labels[0], " *:"), func(m *driver.TextMatch) driver.Locator { return driver.Locator{Label: m} })
	}
	if label := node.Attributes["aria-label"]; role == "" && !isInput && !g.wish.Blind && slices.Contains(g.names.Labels, label) {
		byWords(ByLabel, 80, label, func(m *driver.TextMatch) driver.Locator { return driver.Locator{Label: m} })
	}
	byWords(ByPlaceholder, 78, node.Attributes["placeholder"], func(m *driver.TextMatch) driver.Locator { return driver.Locator{Placeholder: m} })
	if role != "" && (isInput || !g.wish.Blind) && g.names.Name != node.Attributes["placeholder"] {
		byWords(ByRole, 90, g.names.Name, func(m *driver.TextMatch) driver.Locator { return driver.Locator{Role: role, Name: m} })
	}
	if !isInput && !g.wish.Blind {
		byWords(ByText, 72, cmp.Or(g.names.Text, g.text(g.at)), func(m *driver.TextMatch) driver.Locator { return driver.Locator{Text: m} })
	}
	for i, name := range []string{"name", "title", "alt"} {
		if value := node.Attributes[name]; stable(value) != "" && (name == "name" || !g.wish.Blind) {
			add(ByAttribute, 70-3*i, driver.Locator{CSS: fmt.Sprintf("%s[%s=%s]", node.Tag, name, cssString(value))})
		}
	}
	if id := g.idSelector(g.at); id != "" {
		add(ByCSS, 75-25*countIf(hasDigit(id)), driver.Locator{CSS: id})
	}
	if role != "" && role != "cell" {
		add(ByRole, 55, driver.Locator{Role: role})
	}
	if class := g.rarestClass(g.at); class != "" {
		add(ByCSS, 50, driver.Locator{CSS: node.Tag + "." + class})
	}
	return all
}

func countIf(holds bool) int {
	if holds {
		return 1
	}
	return 0
}

func cssString(text string) string {
	return `'` + strings.NewReplacer(`\`, `\\`, `'`, `\'`, "\n", `\a `).Replace(text) + `'`
}

func (p *Page) idSelector(at int) string {
	if id := stable(p.attribute(at, "id")); plainName.MatchString(id) {
		return "#" + id
	}
	return ""
}

func (p *Page) rarestClass(at int) (rarest string) {
	least := len(p.Nodes)
	for _, class := range p.classesOf(at) {
		count := 0
		for i := range p.Nodes {
			count += countIf(p.Nodes[i].Tag == p.Nodes[at].Tag && slices.Contains(p.classesOf(i), class))
		}
		if count < least && plainName.MatchString(class) {
			rarest, least = class, count
		}
	}
	return rarest
}

// scopes are the element's row, and the nearest things around it that have a name. isRepeated is true if it has twins.
func (g *generator) scopes() (scopes []Suggestion, isRepeated bool) {
	const most = 3
	add := func(stability int, locator driver.Locator) {
		scopes = append(scopes, Suggestion{Locator: &locator, Stability: stability})
	}
	_, each := g.subjectOf(Subject{Locator: &driver.Locator{Bare: map[bool]string{false: "words"}[g.wish.Blind]}, Purpose: Read}, g.at)
	if g.row = each.row; each.rowName != "" && each.row != g.at && withoutKeys(each.rowName) == each.rowName {
		row, text := &g.Nodes[each.row], &driver.TextMatch{Contains: each.rowName}
		stability := 88 - 25*countIf(passing.MatchString(each.rowName))
		if g.beginsAnother(each) {
			text = &driver.TextMatch{Matches: driver.Pattern(regexp.QuoteMeta(each.rowName) + wordEnd)}
		}
		if rowRoles[row.Role] {
			add(stability, driver.Locator{Role: driver.Role(row.Role), Text: text})
		} else if classes := g.classesOf(each.row); len(classes) > 0 && plainName.MatchString(classes[0]) {
			add(stability-20, driver.Locator{CSS: "." + classes[0], Text: text})
		}
	}
	for _, outer := range g.ancestors(g.at) {
		node := &g.Nodes[outer]
		role, name := driver.Role(node.Role), g.nameOf(outer)
		switch {
		case len(scopes) == most:
		case stable(node.Attributes["testid"]) != "":
			add(90, driver.Locator{TestID: driver.Exactly(node.Attributes["testid"])})
		case sectionRoles[node.Role] && name != "":
			add(86, driver.Locator{Role: role, Name: driver.Exactly(name)})
		case sectionRoles[node.Role] && role != "form" && role != "region" || role == "main":
			add(76, driver.Locator{Role: role})
		case g.idSelector(outer) != "":
			add(70, driver.Locator{CSS: g.idSelector(outer)})
		}
	}
	return scopes, len(*each.twins) > 1 && len(each.traits.says()) > 0 && !hasDigit(each.looks.Caption+each.looks.Hint)
}

const wordEnd = `\b`

var endsInWord = regexp.MustCompile(`\w$`)

// beginsAnother is true for a row such as Item 1 beside Item 10. A variable's value cannot go into a pattern.
func (g *generator) beginsAnother(each *candidate) bool {
	name := strings.ToLower(each.rowName)
	return endsInWord.MatchString(name) && g.marked(each.rowName) == each.rowName && slices.ContainsFunc(g.Nodes, func(node driver.SceneNode) bool {
		_, rest, found := strings.Cut(strings.ToLower(node.Text), name)
		return found && rest != "" && endsInWord.MatchString(rest[:1])
	})
}

// paths lead through shadow roots, as a CSS locator does.
func (g *generator) paths() (all []Suggestion) {
	steps := g.names.Steps
	for height, outer := range g.ancestors(g.at) {
		if height+1 >= len(steps) {
			break
		}
		below := strings.Join(steps[len(steps)-height-1:], " > ")
		if id := stable(g.attribute(outer, "testid")); id != "" {
			all = append(all, Suggestion{&driver.Locator{CSS: below, Within: &driver.Locator{TestID: driver.Exactly(id)}}, ByAnchor, max(44-2*height, 25)})
		} else if anchor := g.idSelector(outer); anchor != "" {
			all = append(all, Suggestion{&driver.Locator{CSS: anchor + " > " + below}, ByAnchor, max(42-2*height, 25)})
		}
		if len(all) == 2 {
			break
		}
	}
	all = append(all, Suggestion{&driver.Locator{CSS: strings.Join(steps, " > ")}, ByCSSPath, 15})
	// The children of a shadow host that are drawn in a slot are not below that in a selector.
	if slices.Contains(steps, "slot") {
		all = append(all, Suggestion{&driver.Locator{CSS: steps[len(steps)-1]}, ByCSSPath, 12})
	}
	if g.names.XPath != "" {
		all = append(all, Suggestion{&driver.Locator{XPath: g.names.XPath}, ByXPath, 10})
	}
	return all
}
