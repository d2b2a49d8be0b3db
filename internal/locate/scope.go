package locate

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/waymark/waymark/internal/driver"
)

var (
	byPosition = regexp.MustCompile(`:(nth|first|last|only)-[\w-]*(\([^)]*\))?|\[\s*(\d+|last\(\))\s*\]|[+~]`)
	byName     = regexp.MustCompile(`[#.\[][^\s>/]*(\[[^\]]*\])*$`)
	byID       = regexp.MustCompile(`#[^\s>/]*$|\]$`)
	// selectorName matches an id, a class or an attribute's value.
	selectorName = regexp.MustCompile(`[#.=]["']?([\w-]+)`)
)

// IsPositional is true for a locator that counts its way to an element.
func IsPositional(l *driver.Locator) bool { return l.Nth != 0 || byPosition.MatchString(l.CSS+l.XPath) }

var atAnEnd = regexp.MustCompile(`:(first|last)-|:nth-(last-)?child\(1\)|\[last\(\)\]`)

func isAtAnEnd(l *driver.Locator) bool {
	first := byPosition.FindString(l.CSS + l.XPath)
	return l.Within != nil && isAtAnEnd(l.Within) || l.Nth == 1 || atAnEnd.MatchString(first)
}

// namesItsElement is true for a selector that ends in an id, a class or an attribute, which is evidence by itself.
func namesItsElement(l *driver.Locator) bool {
	return !IsPositional(l) && byName.MatchString(l.CSS+l.XPath) && (l.Within == nil || !IsPositional(l.Within))
}

func textOf(match *driver.TextMatch) string {
	if match == nil {
		return ""
	}
	// A pattern has a text of its own only in the form that a generated one has.
	if quoted, ends := strings.CutSuffix(string(match.Matches), wordEnd); ends {
		if text := strings.ReplaceAll(quoted, `\`, ""); regexp.QuoteMeta(text) == quoted {
			return text
		}
	}
	return cmp.Or(match.Contains, *cmp.Or(match.Equals, new("")))
}

// wordsOf are those by which a locator names an element to a person.
func wordsOf(l *driver.Locator) string {
	return cmp.Or(textOf(l.Text), textOf(l.Name), textOf(l.Label), l.Bare)
}

// identifiersOf are the names by which it does so to a program.
func identifiersOf(l *driver.Locator) []string {
	names := strings.Fields(textOf(l.TestID))
	for _, match := range selectorName.FindAllStringSubmatch(l.CSS+" "+l.XPath, -1) {
		names = append(names, match[1])
	}
	return names
}

// RowText is the text by which a locator's within names a row, or "".
func RowText(locator *driver.Locator) string {
	for within := locator.Within; within != nil; within = within.Within {
		if text := wordsOf(within); text != "" && (rowRoles[string(within.Role)] || within.Text != nil || within.Bare != "") {
			return text
		}
	}
	return ""
}

var quoted = regexp.MustCompile(`["']([^"']+)["']`)

// rowTextFor is what a locator says of its element's row: the text of its within, one that it quotes, or the one that
// shows its number.
func (c *cast) rowTextFor(locator *driver.Locator, each *candidate) string {
	if text := RowText(locator); text != "" {
		return text
	}
	for _, match := range quoted.FindAllStringSubmatch(locator.XPath, -1) {
		if each.row != none && slices.Contains(c.texts(each.row, each.at, mostRunsOfARow), match[1]) {
			return match[1]
		}
	}
	if len(*each.twins) > 1 || each.looks.Kind.isInput() {
		return ""
	}
	var numbers []string
	for part := locator; part != nil; part = part.Within {
		numbers = append(numbers, slices.DeleteFunc(split(strings.Join(identifiersOf(part), " ")), func(word string) bool { return !isCount.MatchString(word) })...)
	}
	for _, text := range c.texts(c.containerOf(each), each.at, mostRunsOfARow) {
		if slices.ContainsFunc(c.words(text), func(word string) bool { return slices.Contains(numbers, word) }) {
			return text
		}
	}
	return ""
}

// isInItsScope holds a candidate to the locator's within. Where that matches nothing, something around the candidate must
// answer to it. One that goes by position or names a row is left to the fingerprint.
func (t *trial) isInItsScope(each *candidate) bool {
	within := t.Locator.Within
	if within == nil || IsPositional(within) && wordsOf(within) == "" && len(t.known[ofRowName]) > 0 {
		return true
	}
	if len(t.Scopes) > 0 {
		return slices.ContainsFunc(t.Scopes, func(scope int) bool { return t.encloses(scope, each.at) })
	}
	for ; within != nil; within = within.Within {
		if !t.answersTo(within, each) {
			return false
		}
	}
	return true
}

func (t *trial) answersTo(within *driver.Locator, each *candidate) bool {
	above := t.ancestors(each.at)
	if within.Ref != "" || strings.HasSuffix(string(within.Role), "dialog") && !slices.ContainsFunc(above, t.isDialog) {
		return false
	}
	heading := tokensOf(t.headingOf(each.at))
	around, identifiers := slices.Concat(heading, each.traits[ofNaming]), identifiersOf(within)
	for _, outer := range above {
		for _, name := range []string{t.attribute(outer, "id"), t.attribute(outer, "testid")} {
			if slices.ContainsFunc(identifiers, func(old string) bool { return isRenumbered(stable(old), name) }) && len(t.known[ofRowName]) == 0 {
				return false
			}
			around = append(around, tokensOf(canonical(splitIdentifier(name)))...)
		}
		around = append(around, tokensOf(meaningOf(t.marked(t.nameOf(outer))))...)
	}
	if words := wordsOf(within); words != "" {
		named := tokensOf(meaningOf(t.marked(words)))
		return words == RowText(t.Locator) || named.less(harmless).isWithin(around) || t.translated && t.isLaidOutAlike() || t.isToldFromItsTwins(each)
	}
	named := tokensOf(canonical(splitIdentifier(strings.Join(identifiers, " "))))
	if named.isWithin(around) || len(t.known[ofRowName]) > 0 || t.translated || t.hasIdentity(each) && !t.isUnderAnotherHeading(each) {
		return true
	}
	// Its container has been renamed, and what that stood for has not.
	before, _ := t.likeness(t.known[ofBefore], t.place(each).traits[ofBefore])
	return !t.isUnderAnotherHeading(each) && (before > 0 || len(named.common(t.known[ofBefore])) == 0)
}

func (p *Page) isDialog(at int) bool {
	return strings.HasSuffix(p.Nodes[at].Role, "dialog") || slices.ContainsFunc(splitIdentifier(p.attribute(at, "class")), func(word string) bool {
		return word == "modal" || word == "dialog" || word == "drawer" || word == "popup"
	})
}

func (p *Page) nameOf(at int) string {
	return cmp.Or(p.attribute(at, "aria-label"), p.attribute(at, "label"))
}

// headingOf is the name of the dialog that a node is in, or else the heading that it comes under.
func (c *cast) headingOf(at int) []string {
	const mostWords = 6
	words := c.headingOver(at)
	for _, outer := range c.ancestors(at) {
		if name := c.nameOf(outer); name != "" && strings.HasSuffix(c.Nodes[outer].Role, "dialog") {
			words = meaningOf(c.marked(name))
			break
		}
	}
	return words[:min(len(words), mostWords)]
}

func (t *trial) isUnderAnotherHeading(each *candidate) bool {
	was, is := t.known[ofHeading].less(harmless), t.place(each).traits[ofHeading].less(harmless)
	return !t.translated && !was.isWithin(is) && !is.isWithin(was)
}

// isElsewhere is for a heading that has changed: "Delete" then deletes something else. So does everything if the page's other
// words have gone too, if the old heading is still there, or if the element's id named it.
func (t *trial) isElsewhere(each *candidate) bool {
	if !t.isUnderAnotherHeading(each) || len(t.known[ofRowName]) > 0 || t.isNamed(each) || t.hasOneOf(each, ofTestID, ofID, ofTarget) {
		return false
	}
	if sample := len(t.fingerprint.Wording); sample > 0 && t.wordingLeft == 0 {
		return true
	}
	if each == t.match {
		return false
	}
	named := t.known[ofNaming].common(t.known[ofHeading]).less(t.known.says())
	return len(slices.Concat(t.did, t.known[ofHeading], each.traits[ofHeading]).common(destructive)) > 0 ||
		len(named) > 0 && len(each.traits[ofNaming].common(each.traits[ofHeading])) > 0 && len(named.common(each.traits[ofNaming])) == 0 ||
		len(t.did) > 0 && t.isReworded(each) && (t.hasItsHeading() || 2*t.wordingLeft < len(t.fingerprint.Wording))
}

func (t *trial) hasItsHeading() bool {
	for at, node := range t.Nodes {
		if node.Role == "heading" && slices.Equal(tokensOf(meaningOf(t.marked(t.text(at)))), t.known[ofHeading]) {
			return true
		}
	}
	return false
}
