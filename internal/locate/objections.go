package locate

import (
	"slices"
	"strings"

	"github.com/waymark/waymark/internal/driver"
)

const (
	anotherRow     = "it is in another row"
	wasThereBefore = "it is another element that was there before"
)

// isPossible is false for what could not take the step.
func (t *trial) isPossible(each *candidate) bool {
	// A locator that matches several elements has only lost its edge.
	if len(t.Matches) > 1 && !slices.ContainsFunc(t.Matches, func(match int) bool { return t.overlap(match, each.at) }) {
		return false
	}
	kind, was := each.looks.Kind, t.fingerprint.Looks.Kind
	_, hasLabel := t.labels[each.at]
	if mayBeUnseen := hasLabel && kind.isInput() || kind == File && t.Purpose == Upload; t.has(each.at, driver.Unseen) && !mayBeUnseen {
		return false
	}
	switch {
	// A region that has a control's name is what the control opens.
	case kind == Text && t.Purpose == Press && sectionRoles[t.Nodes[each.at].Role] && each.looks.Tag != t.fingerprint.Looks.Tag:
		return false
	case was == "" || kind == was:
		return true
	case t.Purpose == Choose:
		return kind == Dropdown || kind == Field || kind == Button || kind == Area
	case t.Purpose == Upload:
		return kind == File || kind == Button
	case t.Purpose == Fill:
		return kind == Field
	case t.Purpose == Check:
		return kind == Toggle
	default:
		return !kind.isInput() && !was.isInput() && kind != Frame && was != Frame || was == Area && kind == Toggle
	}
}

// isInItsRow is true for any candidate where the element was in no row, or where the rows' names have been translated.
func (t *trial) isInItsRow(each *candidate) bool {
	name, l := t.known[ofRowName], t.Locator
	if len(name) == 0 || len(t.Scopes) == 1 && RowText(l) != "" && t.encloses(t.Scopes[0], each.at) || l.Within != nil && l.Within.Ref != "" {
		return true
	}
	// An id says which it is by itself, and so does a class that only one harmless control has. A number may be a position.
	selector := l.CSS + l.XPath
	if t.isNamed(each) && !hasDigit(selector) && (byID.MatchString(selector) || len(t.known[ofOrder]) == 0 && len(t.did.common(destructive)) == 0) {
		return true
	}
	isOneOfAKind := len(t.known[ofOrder]) == 0 && len(t.did.common(destructive)) == 0 && t.hasOneOf(each, ofID)
	return t.isInRow(each, name, t.known[ofRow]) || RowText(l) == "" && t.isToldFromItsTwins(each) || l.Within == nil && (isOneOfAKind || t.translated && t.hasIdentity(each))
}

// objection says why a candidate is not the element, however like it that is. The first ones hold whatever its id is.
func (t *trial) objection(each *candidate) string {
	switch {
	case !t.isPossible(each):
		return "it is another kind of element"
	case !t.isInItsRow(each):
		return anotherRow
	case !t.isInItsScope(each):
		return "it is not within what the locator says"
	case t.lacksAVariable(each):
		return "it lacks the text that came from a variable"
	case t.doesSomethingElse(each):
		return "it does something else"
	case t.tellsOfAnotherOutcome(each), t.saysOtherThanIsChecked(each):
		return "it tells of something else"
	case t.hasAnotherAmount(each):
		return "it has another amount"
	case t.isElsewhere(each):
		return "it is under another heading"
	case t.hasOnlyItsSlot(each):
		return "it says something else"
	case t.isNamed(each) || t.hasIdentity(each) || t.leadsAlikeInItsRow(each):
		return ""
	case t.saysWhatAnotherSaid(each):
		return wasThereBefore
	case (!t.translated || !t.isLaidOutAlike()) && !t.sharesLooks(each):
		return "only its surroundings are alike"
	case !t.translated && t.saysSomethingElse(each) && !t.isSubmitAgain(each), t.isGlossedOtherwise(each):
		return "it says something else"
	case t.opensAMenuInstead(each):
		return "it opens a menu"
	case t.hasAnotherNumber(each):
		return "it has another number"
	case len(t.known[ofRowName]) == 0 && len(t.known[ofOrder]) > 0 && !t.areAsMany(each) && !t.isInItsSection(each):
		return "it was one of several equal elements, and they are no longer as many"
	default:
		return ""
	}
}

// opensAMenuInstead is true for the title of a menu that has a tool's name.
func (t *trial) opensAMenuInstead(each *candidate) bool {
	was := t.fingerprint.Looks
	wasATool := was.Icon != "" && was.Target == "" && !strings.Contains(was.Marks, "menu") && !strings.Contains(was.Marks, "dropdown")
	return wasATool && each.looks.Icon == "" && t.Nodes[t.Nodes[each.at].Parent].Role == "menubar" && t.attribute(each.at, "aria-haspopup") != ""
}

// sharesLooks is false where a candidate has nothing of what told the element from others: its words, icon, names or
// classes or, for one that says nothing, the text that it stands after.
func (t *trial) sharesLooks(each *candidate) bool {
	const alike, nearlySame = 0.5, 0.9
	agreesIn := func(own trait) bool {
		likeness, rarity := t.likeness(t.known[own], each.traits[own])
		return likeness >= alike && (rarity == 1 || own != ofNaming && own != ofMarks)
	}
	if t.known.signature() == nil {
		// A value is named by the text before it: "Tax total" is not "Total".
		if was, is := t.known[ofBefore].less(harmless), each.traits[ofBefore].less(harmless); t.blind && !t.translated && !slices.Equal(was, is) &&
			len(each.traits[ofNaming].less(t.known[ofNaming]).common(is.less(was))) > 0 {
			return false
		}
		return slices.ContainsFunc([]trait{ofNaming, ofMarks, ofRowName, ofBefore}, agreesIn) || !t.blind && saysItsName(&t.known, &each.traits) ||
			len(t.known[ofBefore]) == 0 && len(t.known[ofNaming]) == 0 || !t.blind && agreesIn(ofAfter)
	}
	words, _ := t.wordLikeness(&t.known, &each.traits)
	// A link that both says more and leads elsewhere is another link.
	if was, is := t.known[ofTarget], each.traits[ofTarget]; len(was) > 0 && each.looks.Kind == Link && !slices.Equal(was, is) && words < nearlySame {
		return false
	}
	if t.meansTheSame(each) || len(each.traits.says()) > 1 && saysItsName(&t.known, &each.traits) {
		return true
	}
	// Less than the same words needs the same neighbourhood.
	if _, _, _, isGrowth := t.growth(each); words < nearlySame && (!isGrowth || !each.looks.Kind.isInput()) && !slices.ContainsFunc([]trait{ofRowName, ofBefore, ofAfter, ofSection, ofPath}, agreesIn) && len(t.known[ofSection]) > 0 && len(t.known.says()) > 0 {
		return false
	}
	return words >= alike || t.isSearchAgain(each) || t.aloneHasItsType(each) || t.isSubmitAgain(each) ||
		!t.translated && t.aloneHasItsClasses(each) || slices.ContainsFunc([]trait{ofIcon, ofNaming}, agreesIn) || !t.translated && agreesIn(ofMarks)
}

func (t *trial) aloneHasItsClasses(each *candidate) bool {
	marks := t.fingerprint.Looks.Marks
	return marks != "" && each.looks.Marks == marks && !slices.ContainsFunc(t.all, func(other *candidate) bool {
		return other.looks.Marks == marks && !t.overlap(other.at, each.at)
	})
}

func (t *trial) areAsMany(each *candidate) bool {
	return t.known[ofOrder].has(countOfTwins(len(*each.twins)))
}

// isInItsSection is true where the section alone tells the element from those that were like it.
func (t *trial) isInItsSection(each *candidate) bool {
	own, _ := t.likeness(t.known[ofSection], each.traits[ofSection])
	return own >= 0.7 && !slices.ContainsFunc(t.fingerprint.Neighbours, func(neighbour traits) bool {
		theirs, _ := t.likeness(neighbour[ofSection], each.traits[ofSection])
		return slices.Equal(neighbour.says(), t.known.says()) && slices.Equal(neighbour[ofIcon], t.known[ofIcon]) && theirs >= own-0.2
	})
}
