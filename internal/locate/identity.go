package locate

import (
	"slices"
	"strings"
)

// isNamed is true for the match of a selector that says what its element is.
func (t *trial) isNamed(each *candidate) bool { return each == t.match && namesItsElement(t.Locator) }

// hasIdentity is true for a candidate that alone has a name which the page's author gave the element.
func (t *trial) hasIdentity(each *candidate) bool {
	return t.hasOneOf(each, ofTestID, ofID, ofName, ofTarget)
}

// hasOneOf passes over a name with a number in it, which may only be counting rows.
func (t *trial) hasOneOf(each *candidate, names ...trait) bool {
	was := t.fingerprint.Looks
	counted := map[trait]bool{ofTestID: hasDigit(was.TestID), ofID: hasDigit(was.ID), ofName: hasDigit(was.Name)}
	return slices.ContainsFunc(names, func(own trait) bool {
		return len(t.known[own]) > 0 && slices.Equal(t.known[own], each.traits[own]) && t.rarity(t.known[own][0]) == 1 && !counted[own]
	})
}

func (t *trial) leadsAlikeInItsRow(each *candidate) bool {
	return len(t.known[ofRowName]) > 0 && len(t.known[ofTarget]) > 0 && slices.Equal(t.known[ofTarget], each.traits[ofTarget]) &&
		!slices.ContainsFunc(t.fingerprint.Neighbours, func(other traits) bool {
			return slices.Equal(other[ofTarget], t.known[ofTarget]) && slices.Equal(other[ofRowName], t.known[ofRowName])
		})
}

// isVouchedFor is true where something other than its words says that a candidate is the element.
func (t *trial) isVouchedFor(each *candidate) bool {
	return t.isNamed(each) || t.hasIdentity(each) || t.isOnlyOfItsType(each) || t.isOKAgain(each) || saysItsName(&t.known, &each.traits)
}

var tellingTypes = setOf("submit email tel url search file color range")

func (t *trial) isOnlyOfItsType(each *candidate) bool {
	own := t.fingerprint.Looks.Type
	return tellingTypes[own] && each.looks.Type == own && !t.isUnderAnotherHeading(each) &&
		!slices.ContainsFunc(t.fingerprint.Neighbours, func(other traits) bool {
			return slices.Equal(other[ofType], t.known[ofType]) && slices.Equal(other[ofHeading], t.known[ofHeading])
		}) &&
		!slices.ContainsFunc(t.all, func(other *candidate) bool {
			return other.looks.Type == own && !t.overlap(other.at, each.at) && t.formOf(other.at) == t.formOf(each.at)
		})
}

// formOf is 0 outside of any.
func (p *Page) formOf(at int) int {
	for at > 0 && p.Nodes[at].Tag != "form" {
		at = p.Nodes[at].Parent
	}
	return at
}

// aloneHasItsType is true for the only field of a type that says what it takes, such as an email address.
func (t *trial) aloneHasItsType(each *candidate) bool {
	return each.looks.Kind.isInput() && t.isOnlyOfItsType(each) && (t.fingerprint.Looks.Name == "" || each.looks.Name == "")
}

// isSubmitAgain is true for the one button by which a form or a dialog goes ahead, under another word for that.
func (t *trial) isSubmitAgain(each *candidate) bool {
	return t.renamesItsDeed(each) && (t.isOnlyOfItsType(each) || t.isOKAgain(each))
}

func (t *trial) isOKAgain(each *candidate) bool {
	above := t.ancestors(each.at)
	dialog := slices.IndexFunc(above, func(outer int) bool { return strings.HasSuffix(t.Nodes[outer].Role, "dialog") })
	goesAhead := func(other *candidate) bool { return len(other.traits[ofCaption].common(advancing)) > 0 }
	return slices.Equal(t.known.says(), meant("ok")) && dialog >= 0 && goesAhead(each) && !slices.ContainsFunc(t.all, func(other *candidate) bool {
		return t.encloses(above[dialog], other.at) && !t.overlap(other.at, each.at) && goesAhead(other)
	})
}

// isToldFromItsTwins is for one of several equal controls, each of which has a name of its own.
func (t *trial) isToldFromItsTwins(each *candidate) bool {
	return len(t.known[ofOrder]) > 0 && t.hasOneOf(each, ofTestID, ofID, ofName)
}

// hasOnlyItsSlot is true for other words under a name such as primary-action, which whatever stands there may have.
func (t *trial) hasOnlyItsSlot(each *candidate) bool {
	naming := t.known[ofNaming]
	if len(naming) == 0 || !naming.isWithin(slotNames) || t.translated || t.fingerprint.Looks.Kind.isInput() || !t.saysSomethingElse(each) {
		return false
	}
	return !t.renamesItsDeed(each) && (len(t.did) > 0 || each != t.match)
}
