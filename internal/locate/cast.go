package locate

import (
	"fmt"
	"math"
	"slices"

	"github.com/waymark/waymark/internal/driver"
)

// candidate is an element that a locator could mean.
type candidate struct {
	at     int
	looks  Looks
	traits traits
	// twins look the same and stand in the same kind of place, as the buttons of a table's rows do. It is among them.
	twins *[]*candidate
	// row is the largest node around it that has no other twin, or none where it is in no row.
	row     int
	placed  bool
	rowName string
}

// cast is the candidates of a page.
type cast struct {
	*Page
	all   []*candidate
	blind bool
	// counts says how many candidates have each token, in any of their own traits.
	counts map[token]int
	// rowTexts counts, for a set of twins, the rows that have each text.
	rowTexts map[*[]*candidate]map[string]int
}

// castOf takes the controls and, with texts, whatever else says something or has a name of some kind.
func (p *Page) castOf(withTexts, blind bool) *cast {
	sort := [2]bool{withTexts, blind}
	if c := p.casts[sort]; c != nil {
		return c
	}
	c := &cast{Page: p, blind: blind, counts: map[token]int{}, rowTexts: map[*[]*candidate]map[string]int{}}
	p.casts[sort] = c
	known := map[Looks]traits{}
	families := map[string]*[]*candidate{}
	for at := 1; at < len(p.Nodes); at++ {
		if !p.isCandidate(at, withTexts) {
			continue
		}
		each := &candidate{at: at, looks: p.looksOf(at, blind), row: none}
		own, isKnown := known[each.looks]
		if !isKnown {
			own = each.looks.traits()
			known[each.looks] = own
		}
		each.traits = own
		for _, one := range slices.Concat(own[:ofRowName]...).tidied() {
			c.counts[one]++
		}
		key := c.familyOf(each)
		if families[key] == nil {
			families[key] = new([]*candidate)
		}
		each.twins, *families[key] = families[key], append(*families[key], each)
		c.all = append(c.all, each)
	}
	return c
}

func (p *Page) isCandidate(at int, withTexts bool) bool {
	node := &p.Nodes[at]
	if node.Tag == "" || node.Flags&driver.Pressable != 0 || node.Control > 0 || node.Tag == "iframe" {
		return node.Tag != "" && (withTexts || p.kindOf(at) != Area || !p.isMereGroup(at))
	}
	if !withTexts {
		return p.face(at) != at && node.Attributes != nil
	}
	if node.Attributes != nil || node.Tag != "div" && node.Tag != "span" {
		return true
	}
	for child := at + 1; child < p.end[at]; child = p.end[child] {
		if p.Nodes[child].Tag == "" {
			return true
		}
	}
	return false
}

// familyOf is the same for twins. Those that say nothing are told apart by their classes and their column.
func (c *cast) familyOf(each *candidate) string {
	t := &each.traits
	key := spell(slices.Concat(tokens{c.paths[each.at]}, t[ofKind], t[ofType], t[ofCaption], t[ofHint], t[ofPlaceholder], t[ofIcon]))
	// "Book" and "books" mean the same from one design to the next, but side by side they are two things.
	if !hasDigit(each.looks.Caption) {
		key += each.looks.Caption
	}
	if len(t[ofCaption])+len(t[ofHint])+len(t[ofPlaceholder])+len(t[ofIcon]) > 0 {
		return key
	}
	return fmt.Sprint(key, spell(t[ofMarks]), spell(t[ofNaming]), c.columnOf(each.at))
}

// columnOf counts from 1, and is 0 outside of a table.
func (p *Page) columnOf(at int) (column int) {
	for at > 0 && p.Nodes[at].Tag != "td" && p.Nodes[at].Role != "gridcell" {
		at = p.Nodes[at].Parent
	}
	if at <= 0 {
		return 0
	}
	for sibling := p.Nodes[at].Parent + 1; sibling <= at; sibling = p.end[sibling] {
		column++
	}
	return column
}

func (c *cast) find(at int) *candidate {
	if i, found := slices.BinarySearchFunc(c.all, at, func(each *candidate, at int) int { return each.at - at }); found {
		return c.all[i]
	}
	return nil
}

// rarity is 1 for a token that tells one control from all others, and falls as more have it. A control is often two nodes.
func (c *cast) rarity(one token) float64 {
	const oneControl = 2
	if count := c.counts[one]; count > oneControl {
		return 1 / (1 + 0.6*math.Log(float64(count)/oneControl))
	}
	return 1
}
