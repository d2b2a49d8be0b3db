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

// isPossible is false for what could not take the step, or is not where the locator says.
func (t *trial) isPossible(each *candidate) bool {
	if len(t.Scopes) > 0 && !slices.ContainsFunc(t.Scopes, func(scope int) bool { return t.encloses(scope, each.at) }) {
		return false
	}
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
	name := t.known[ofRowName]
	if len(name) == 0 || len(t.Scopes) == 1 && len(t.namesOfScope(t.Locator)) > 0 || t.Locator.Within != nil && t.Locator.Within.Ref != "" {
		return true
	}
	return t.isInRow(each, name, t.known[ofRow]) || t.translated && t.Locator.Within == nil && t.hasIdentity(each)
}

// objection says why a candidate is not the element, however like it that is.
func (t *trial) objection(r rating) string {
	said, says := t.known.says(), r.traits.says()
	isNamed := r.candidate == t.match && namesItsElement(t.Locator)
	switch {
	case !t.isPossible(r.candidate):
		return "it is another kind of element"
	case !t.isInItsRow(r.candidate):
		return anotherRow
	case !t.variablesOf(t.fingerprint.Looks).isWithin(t.variablesOf(r.looks)) || t.extendsAVariable(r.looks):
		return "it lacks the text that came from a variable"
	case t.doesSomethingElse(r.candidate):
		return "it does something else"
	case isNamed || t.hasIdentity(r.candidate):
		return ""
	case t.saysWhatAnotherSaid(r.candidate):
		return wasThereBefore
	case !t.translated && !t.sharesLooks(r.candidate):
		return "only its surroundings are alike"
	case !t.translated && t.hasSwappedWords(said, says, r.candidate):
		return "it says something else"
	case t.numbersDiffer(r.candidate):
		return "it has another number"
	case len(t.known[ofRowName]) == 0 && len(t.known[ofOrder]) > 0 && !t.areAsMany(r.candidate) && !t.isInItsSection(r.candidate):
		return "it was one of several equal elements, and they are no longer as many"
	default:
		return ""
	}
}

func (t *trial) variablesOf(looks Looks) tokens {
	return tokensOf(template.FindAllString(strings.Join([]string{looks.Caption, looks.Hint, looks.Placeholder, looks.TestID}, " "), -1))
}

// extendsAVariable is true where a new word next to a variable's text may make it the name of something else.
func (t *trial) extendsAVariable(looks Looks) bool {
	if len(t.variablesOf(t.fingerprint.Looks)) == 0 {
		return false
	}
	for _, text := range []string{looks.Caption, looks.Hint} {
		words := split(markVariables(text))
		for i, word := range words {
			meant := tokenOf(meaningOfWord(word))
			isBeside := i > 0 && isVariable(words[i-1]) || i+1 < len(words) && isVariable(words[i+1])
			if isBeside && !fillers[word] && !isDeed[meant] && !t.known.says().has(meant) && !slices.Contains(split(t.fingerprint.Looks.Caption+" "+t.fingerprint.Looks.Hint), word) {
				return true
			}
		}
	}
	return false
}

// saysWhatAnotherSaid is false for a caption that has grown into another's, while that other is still there.
func (t *trial) saysWhatAnotherSaid(each *candidate) bool {
	signature := each.traits.signature()
	if len(signature.common(t.fingerprint.Others)) == 0 {
		return false
	}
	said := t.known.says()
	return len(said) == 0 || !said.isWithin(each.traits.says()) || !slices.ContainsFunc(t.all, func(other *candidate) bool {
		return t.paths[other.at] != t.paths[each.at] && !t.overlap(other.at, each.at) && slices.Equal(other.traits.signature(), signature)
	})
}

// doesSomethingElse is true where the two name different deeds, or one of them does it to more.
func (t *trial) doesSomethingElse(each *candidate) bool {
	if t.fingerprint.Looks.Kind.isInput() && t.fingerprint.Looks.Kind != Toggle {
		return false
	}
	deedsOf := func(of *traits) tokens {
		isOther := func(word token) bool { return !isDeed[word] }
		if said := slices.DeleteFunc(of.says(), isOther); len(said) > 0 {
			return said
		}
		return slices.DeleteFunc(slices.Concat(of[ofIcon], of[ofMarks].common(tokensOf([]string{"close"}))), isOther)
	}
	did, does := deedsOf(&t.known), deedsOf(&each.traits)
	if len(did) > 0 && len(does) > 0 && len(did.common(does)) == 0 {
		return true
	}
	said, says := t.known.says(), each.traits.says()
	return len(did) > 0 && len(does) > 0 && len(says.common(widening).less(said)) > 0 && len(said) > 0
}

// hasIdentity is true for a candidate that alone has a name which the page's author gave the element. One with a number
// in it may only be counting rows.
func (t *trial) hasIdentity(each *candidate) bool {
	was := t.fingerprint.Looks
	for own, text := range map[trait]string{ofTestID: was.TestID, ofID: was.ID, ofName: was.Name, ofTarget: was.Target} {
		if len(t.known[own]) > 0 && slices.Equal(t.known[own], each.traits[own]) && t.rarity(t.known[own][0]) == 1 && (own == ofTarget || !hasDigit(text)) {
			return true
		}
	}
	return false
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
		return slices.ContainsFunc([]trait{ofNaming, ofMarks, ofRowName, ofBefore}, agreesIn) ||
			len(t.known[ofBefore]) == 0 && len(t.known[ofNaming]) == 0 || !t.blind && agreesIn(ofAfter)
	}
	words, _ := t.wordLikeness(&t.known, &each.traits)
	// A link that both says more and leads elsewhere is another link.
	if was, is := t.known[ofTarget], each.traits[ofTarget]; len(was) > 0 && each.looks.Kind == Link && !slices.Equal(was, is) && words < nearlySame {
		return false
	}
	// Less than the same words needs the same neighbourhood.
	if words < nearlySame && !slices.ContainsFunc([]trait{ofRowName, ofBefore, ofAfter, ofSection, ofPath}, agreesIn) && len(t.known[ofSection]) > 0 && len(t.known.says()) > 0 {
		return false
	}
	return words >= alike || t.isSearchAgain(each) || t.aloneHasItsClasses(each) || slices.ContainsFunc([]trait{ofIcon, ofNaming, ofMarks}, agreesIn)
}

func (t *trial) aloneHasItsClasses(each *candidate) bool {
	marks := t.fingerprint.Looks.Marks
	return marks != "" && each.looks.Marks == marks && !slices.ContainsFunc(t.all, func(other *candidate) bool {
		return other.looks.Marks == marks && !t.overlap(other.at, each.at)
	})
}

// isSearchAgain is for a search field, whose prompt is reworded freely.
func (t *trial) isSearchAgain(each *candidate) bool {
	search := tokenOf("search")
	return each.looks.Kind == Field && t.known.says().has(search) && each.traits.says().has(search)
}

// hasSwappedWords is true where none of the element's texts has merely grown or shrunk: "Add to cart" is not "Add to list".
func (t *trial) hasSwappedWords(said, says tokens, each *candidate) bool {
	if len(said) == 0 || len(says) == 0 || t.isSearchAgain(each) {
		return false
	}
	for _, before := range t.known[ofCaption : ofPlaceholder+1] {
		for _, now := range each.traits[ofCaption : ofPlaceholder+1] {
			if len(before) > 0 && len(now) > 0 && (before.isWithin(now) || now.isWithin(before)) {
				return false
			}
		}
	}
	// A sentence may lose a word and gain one.
	const longText, mostlyTheSame = 5, 0.7
	likeness, _ := t.likeness(said, says)
	icon, rarity := t.likeness(t.known[ofIcon], each.traits[ofIcon])
	return (len(said) < longText || likeness < mostlyTheSame) && (icon < 1 || rarity < 1)
}

// numbersDiffer is for captions whose number names them, as in "Page 2", and does not count something.
func (t *trial) numbersDiffer(each *candidate) bool {
	numbersOf := func(looks Looks) []string {
		return slices.DeleteFunc(split(looks.Caption+" "+looks.Hint), func(word string) bool { return !hasDigit(word) })
	}
	had, has := numbersOf(t.fingerprint.Looks), numbersOf(each.looks)
	return len(had) > 0 && !slices.Equal(had, has) && (len(t.known[ofOrder]) > 0 || len(*each.twins) > 1)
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
