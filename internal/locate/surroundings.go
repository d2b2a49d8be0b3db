package locate

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

const mostRunsOfARow = 24

// place adds a candidate's surroundings to its traits. It is done only for those that matter, as a page has thousands.
func (c *cast) place(each *candidate) *candidate {
	if each.placed {
		return each
	}
	each.placed = true
	t, nth := &each.traits, slices.Index(*each.twins, each)
	if each.row = c.rowOf(*each.twins, nth); each.row != none {
		each.rowName = c.nameOfRow(each)
		t[ofRowName], t[ofRow] = tokensOf(c.words(each.rowName)), c.wordsOfRow(each)
	}
	t[ofBefore], t[ofAfter] = c.beside(each.at, -1), c.beside(each.at, +1)
	t[ofSection], t[ofHeading] = c.sectionOf(each.at), tokensOf(c.headingOf(each.at))
	t[ofPath] = tokens{c.paths[each.at]}
	if len(*each.twins) > 1 {
		t[ofOrder] = tokens{tokenOf(fmt.Sprint(nth)), countOfTwins(len(*each.twins))}
	}
	if centre := c.Nodes[each.at].Centre; centre != [2]int{} {
		t[ofPlace] = tokens{token(max(centre[0], 0) / placeStep), token(min(max(centre[1], 0)/placeStep, 1<<tokenBits-1))}
	}
	return each
}

func countOfTwins(count int) token { return tokenOf(fmt.Sprint("of ", count)) }

// rowOf is the largest node around the nth twin without another, if the next twin is in one like it. A control that has
// no twins is in a row where the markup says so.
func (c *cast) rowOf(twins []*candidate, nth int) int {
	at := twins[nth].at
	if len(twins) == 1 {
		return c.markedRowOf(at)
	}
	others := slices.Delete(slices.Clone(twins[max(nth-1, 0):min(nth+2, len(twins))]), min(nth, 1), min(nth, 1)+1)
	for row := at; row > 0; row = c.Nodes[row].Parent {
		parent := c.Nodes[row].Parent
		for _, other := range others {
			if !c.encloses(parent, other.at) {
				continue
			}
			sibling := other.at
			for c.Nodes[sibling].Parent != parent {
				sibling = c.Nodes[sibling].Parent
			}
			if own, others := c.classesOf(row), c.classesOf(sibling); len(own) > 0 && len(others) > 0 && own[0] != others[0] && c.Nodes[row].Tag == "div" {
				return none
			}
			return row
		}
	}
	return none
}

// markedRowOf is the nearest row or item, if that says more than the node does. What opens inside of one is not in it.
func (c *cast) markedRowOf(at int) int {
	for _, outer := range append([]int{at}, c.ancestors(at)...) {
		switch role := c.Nodes[outer].Role; {
		case role == "columnheader" || c.Nodes[outer].Tag == "th" && outer == at:
			return none
		case outer == at:
		case role == "row", role == "listitem" && c.hasData(outer, at) && !c.isInMenu(outer):
			return outer
		case role == "menu" || role == "dialog" || role == "listbox" || role == "listitem" && c.text(at) != "":
			return none
		}
	}
	return none
}

// hasData is true where an item has a text beside a node's own and those of buttons.
func (c *cast) hasData(item, except int) bool {
	for at := item; at < c.end[item]; at++ {
		if at == except || c.Nodes[at].Role == "button" {
			at = c.end[at] - 1
		} else if c.Nodes[at].Tag == "" {
			return true
		}
	}
	return false
}

// isInMenu is true for an item that holds links to places, and not data.
func (c *cast) isInMenu(item int) bool {
	return slices.ContainsFunc(c.ancestors(item), func(outer int) bool {
		return slices.Contains([]string{"navigation", "menu", "menubar", "tablist", "toolbar", "banner", "complementary"}, c.Nodes[outer].Role)
	})
}

// runsOfRow has the element's own text too, unless that is what the step reads. What the other fields hold comes last.
func (c *cast) runsOfRow(row, at int) []string {
	runs := c.texts(row, map[bool]int{true: at, false: none}[c.blind], mostRunsOfARow)
	for field := row; field < c.end[row] && len(runs) < mostRunsOfARow; field++ {
		if content := c.attribute(field, "content"); content != "" && field != at {
			runs = append(runs, content)
		}
	}
	return runs
}

// passing matches a text that changes by itself: a time, a date, a price, a count or a status.
var passing = regexp.MustCompile(`(?i)\bago\b|\d:\d\d|\d{4}-\d\d|\d[/.]\d+[/.]\d|\b(today|yesterday|just now)\b|^\P{L}*$|` +
	`^(pending|paid|unpaid|shipped|delivered|open|closed|active|inactive|draft|done|failed|running|queued|processing|completed|cancelled)$`)

// randomWord matches a reference that is new each time, as 9f3a7c1e is and INV-2037 is not.
var randomWord = regexp.MustCompile(`\d[a-zA-Z]+\d+[a-zA-Z]|[a-zA-Z]\d+[a-zA-Z]+\d`)

// nameOfRow is the first text that no other twin's row has, or "" where the rows cannot be told apart.
func (c *cast) nameOfRow(each *candidate) string {
	counts := c.rowTexts[each.twins]
	if counts == nil {
		counts = map[string]int{}
		for nth, twin := range *each.twins {
			if row := c.rowOf(*each.twins, nth); row != none {
				for _, text := range slices.Compact(slices.Sorted(slices.Values(c.runsOfRow(row, twin.at)))) {
					counts[text]++
				}
			}
		}
		c.rowTexts[each.twins] = counts
	}
	own := c.text(each.at) + " " + c.attribute(c.face(each.at), "label")
	telling := slices.DeleteFunc(c.runsOfRow(each.row, each.at), func(text string) bool {
		return counts[text] > 1 || len(c.words(text)) == 0 || len(*each.twins) == 1 && strings.Contains(own, text)
	})
	for _, fits := range []func(string) bool{
		func(text string) bool { return slices.ContainsFunc(c.words(text), isVariable) },
		func(text string) bool { return !passing.MatchString(text) && !randomWord.MatchString(text) },
		func(text string) bool { return !passing.MatchString(text) },
		func(string) bool { return len(*each.twins) > 1 },
	} {
		if at := slices.IndexFunc(telling, fits); at >= 0 {
			return telling[at]
		}
	}
	return ""
}

func (c *cast) wordsOfRow(each *candidate) tokens {
	const mostWords = 12
	var words []string
	for _, text := range c.runsOfRow(each.row, each.at) {
		if !passing.MatchString(text) {
			words = append(words, c.words(text)...)
		}
	}
	return tokensOf(words[:min(len(words), mostWords)])
}

// beside gives the words of the nearest texts before or after a node, other than its label's.
func (c *cast) beside(at, direction int) tokens {
	const mostWords, farthest = 4, 40
	// A value is named by the one text before it.
	mostRuns := 2 - countIf(c.blind)
	var words []string
	start, label := at-1, c.labels[at]
	if direction > 0 {
		start = c.end[at]
	}
	for i, runs := start, 0; i > 0 && i < len(c.Nodes) && (i-start)*direction < farthest && runs < mostRuns && len(words) < mostWords; i += direction {
		if node := &c.Nodes[i]; node.Tag == "" && (label == 0 || !c.encloses(label, i)) && !passing.MatchString(node.Text) {
			own := meaningOf(c.marked(node.Text))
			if direction < 0 {
				slices.Reverse(own)
			}
			words, runs = append(words, own...), runs+1
		}
	}
	return tokensOf(words[:min(len(words), mostWords)])
}

var rowRoles = setOf("row listitem article")

var sectionRoles = setOf("dialog alertdialog form search navigation banner contentinfo complementary region group toolbar menu tablist tabpanel table")

// sectionOf gives the heading that a node comes under, and the roles and names of what is nearest around it.
func (c *cast) sectionOf(at int) tokens {
	const mostWords, mostOfAHeading = 7, 4
	words := c.headingOver(at)
	words = words[:min(len(words), mostOfAHeading)]
	for _, outer := range c.ancestors(at) {
		if node := &c.Nodes[outer]; node.Tag == "form" {
			words = append(words, "<form>")
		} else if sectionRoles[node.Role] {
			words = append(words, "<"+node.Role+">")
		}
		words = append(words, meaningOf(c.marked(c.attribute(outer, "aria-label")))...)
		words = append(words, splitIdentifier(stable(c.attribute(outer, "id"))+" "+stable(c.attribute(outer, "testid")))...)
	}
	return tokensOf(words[:min(len(words), mostWords)])
}

// headingOver passes over the headings of the sections before, which lie deeper than a section's own does.
func (c *cast) headingOver(at int) []string {
	const deepest, farthest = 3, 600
	for i := at - 1; i > max(at-farthest, 0); i-- {
		if node := &c.Nodes[i]; node.Role != "heading" && node.Tag != "legend" && node.Tag != "caption" || c.encloses(i, at) {
			continue
		}
		outer := i
		for range deepest {
			if outer = max(c.Nodes[outer].Parent, 0); c.encloses(outer, at) {
				return meaningOf(c.marked(c.text(i)))
			}
		}
	}
	return nil
}

// isInRow reports whether a candidate is in the row of that name. words are the others that this row had.
func (c *cast) isInRow(each *candidate, name, words tokens) bool {
	row := c.rowOf(*each.twins, slices.Index(*each.twins, each))
	if len(*each.twins) == 1 || row == none {
		row = c.containerOf(each)
	}
	// Its name may have been split up or joined to the rest, but a text with other words in it names something else.
	var found tokens
	for _, text := range c.runsOfRow(row, each.at) {
		run := c.words(text)
		own, lasting := tokensOf(run), tokensOf(slices.DeleteFunc(slices.Clone(run), hasDigit))
		if own.isWithin(name) || name.isWithin(own) && lasting.less(name).isWithin(words) && len(own.less(name).less(lasting)) <= len(lasting.less(name)) {
			found = append(found, own...)
		}
	}
	return name.isWithin(found)
}

// containerOf is the row of a candidate that has no twins to measure it by, as when it is the last one left.
func (c *cast) containerOf(each *candidate) int {
	container := each.at
	for _, outer := range c.ancestors(each.at) {
		if slices.ContainsFunc(*each.twins, func(twin *candidate) bool { return twin != each && c.encloses(outer, twin.at) }) {
			break
		}
		role := c.Nodes[outer].Role
		if role == "main" || len(c.texts(outer, none, mostRunsOfARow)) == mostRunsOfARow {
			break
		}
		if container = outer; rowRoles[role] || sectionRoles[role] && role != "group" && role != "toolbar" {
			break
		}
	}
	return container
}
