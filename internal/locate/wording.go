package locate

import (
	"regexp"
	"slices"
	"strings"
)

// shortCaption is the most words of a text in which each one counts. A longer one is a sentence.
const shortCaption = 4

// context is the words that stood around the element and in its names. A caption that takes them up says nothing new.
func (t *trial) context() tokens {
	k := &t.known
	return slices.Concat(k[ofRow], k[ofBefore], k[ofAfter], k[ofSection], k[ofHeading], k[ofNaming], k[ofMarks], k[ofIcon])
}

// growth gives the words that the nearest two of their texts differ in, if one of those has merely grown or shrunk.
func (t *trial) growth(each *candidate) (gained, lost tokens, shorter int, isGrowth bool) {
	for _, before := range t.known[ofCaption : ofPlaceholder+1] {
		for _, now := range each.traits[ofCaption : ofPlaceholder+1] {
			more, fewer := now.less(before), before.less(now)
			// An idle word that has given way to another has only left room for it.
			if len(more) > 0 && len(fewer) < len(before) && fewer.isWithin(harmless) {
				fewer = nil
			}
			if len(before) > 0 && len(now) > 0 && min(len(more), len(fewer)) == 0 && (!isGrowth || len(more)+len(fewer) < len(gained)+len(lost)) {
				gained, lost, shorter, isGrowth = more, fewer, min(len(before), len(now)), true
			}
		}
	}
	return gained.less(t.known.says()), lost.less(each.traits.says()), shorter, isGrowth
}

// saysSomethingElse is true for words that have been swapped, as "Add to list" has for "Add to cart", and for those whose
// coming or going may change what is meant.
func (t *trial) saysSomethingElse(each *candidate) bool {
	said, says := t.known.says(), each.traits.says()
	if len(said) == 0 || len(says) == 0 || t.isSearchAgain(each) {
		return false
	}
	icon, rarity := t.likeness(t.known[ofIcon], each.traits[ofIcon])
	gained, lost, shorter, isGrowth := t.growth(each)
	switch {
	case isGrowth && shorter > shortCaption, icon == 1 && rarity == 1, !isGrowth && saysItsName(&t.known, &each.traits):
		return false
	case t.isTheSameTool(each):
		return false
	case isGrowth:
		return t.changesTheMeaning(each, gained, lost)
	}
	// A sentence may lose a word and gain one.
	const mostlyTheSame = 0.7
	likeness, _ := t.likeness(said, says)
	return (len(said) <= shortCaption || likeness < mostlyTheSame) && !t.aloneHasItsType(each)
}

func (t *trial) isReworded(each *candidate) bool {
	gained, lost, _, isGrowth := t.growth(each)
	return isGrowth && len(gained)+len(lost) > 0
}

// meansTheSame is true for words that differ in nothing of weight.
func (t *trial) meansTheSame(each *candidate) bool {
	gained, lost, _, isGrowth := t.growth(each)
	return isGrowth && len(slices.Concat(gained, lost).less(harmless)) == 0 || t.isTheSameTool(each)
}

// isTheSameTool is for an icon, whose tooltip is reworded freely, where one control does that harmless deed, then and now.
func (t *trial) isTheSameTool(each *candidate) bool {
	doesIt := func(of *traits) bool { return t.did.isWithin(of.says()) }
	return t.fingerprint.Looks.Caption == "" && len(t.did) > 0 && t.did.isWithin(tools) && slices.Equal(deedsIn(each.traits.says()), t.did) &&
		!slices.ContainsFunc(t.fingerprint.Neighbours, func(other traits) bool { return doesIt(&other) }) &&
		!slices.ContainsFunc(t.all, func(other *candidate) bool { return doesIt(&other.traits) && !t.overlap(other.at, each.at) })
}

// addsAClause matches what makes "Sign in with Google" and "Save and continue" other deeds.
var addsAClause = regexp.MustCompile(`(?i)\b(with|via|using|and)\b|&`)

// changesTheMeaning lets a deed that can be taken back name its object, as in "Export CSV", and a field say more of itself.
// Otherwise a word must be idle, or have stood around the element already.
func (t *trial) changesTheMeaning(each *candidate, gained, lost tokens) bool {
	was := t.fingerprint.Looks
	other := slices.Concat(gained, lost)
	if len(t.did) > 0 && len(other) > 0 && (len(other.common(widening)) > 0 || addsAClause.MatchString(was.words()) != addsAClause.MatchString(each.looks.words())) {
		return true
	}
	// A toolbar's "Table" is its "Insert table".
	if each.looks.Kind == Button && len(deedsIn(t.known.says().common(each.traits.says()))) == 0 && t.isInMenu(each.at) {
		other = other.less(meant("add"))
	}
	if len(t.did) > 0 && !was.Kind.isInput() {
		other = other.less(meant("done"))
	}
	if other = other.less(harmless); len(other) == 0 {
		return false
	}
	// Alone, "Cancel" and "Close" do nothing to what the page is about.
	if len(deedsIn(other)) > 0 || len(t.did) > 0 && t.did.isWithin(dismissing) {
		return true
	}
	hasAnotherName := was.Name != "" && each.looks.Name != "" && !slices.Equal(t.known[ofName], each.traits[ofName])
	if was.Kind.isInput() {
		return len(other.common(secondary)) > 0 || hasAnotherName && len(other.less(t.known[ofHeading]).less(t.known[ofNaming])) > 0
	}
	unexplained := other.less(t.context()).less(lost.common(each.traits[ofHeading]))
	// A thing's name with a word more is another thing's, but the words of menus and tooltips are not data.
	if len(t.did) == 0 && len(unexplained) == 1 && (len(gained) == 0 || each.looks.Caption == "" || t.isInMenu(each.at)) {
		return false
	}
	return len(unexplained) > 0 && (len(t.did) == 0 || len(t.did.common(destructive)) > 0 || hasAnotherName)
}

// isSearchAgain is for a search field, whose prompt is reworded freely.
func (t *trial) isSearchAgain(each *candidate) bool {
	searches := func(of *traits) bool { return slices.Concat(of.says(), of[ofIcon]).has(tokenOf("search")) }
	return each.looks.Kind == Field && searches(&t.known) && searches(&each.traits)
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

// saysOtherThanIsChecked is for a check that names a text by its words, which are then part of what it expects.
func (t *trial) saysOtherThanIsChecked(each *candidate) bool {
	return t.Purpose == Read && !t.blind && t.fingerprint.Looks.Kind == Text && each != t.match &&
		!slices.Equal(split(t.fingerprint.Looks.Caption), split(each.looks.Caption))
}

// lacksAVariable lets a variable that the locator does not use be overruled: its value may have been there by chance.
func (t *trial) lacksAVariable(each *candidate) bool {
	had := variablesOf(t.fingerprint.Looks)
	if len(had) == 0 || had.isWithin(variablesOf(each.looks)) && !t.extendsAVariable(each.looks) {
		return false
	}
	return !t.isVouchedFor(each) || slices.ContainsFunc(t.variables, func(v Variable) bool { return v.InLocator && had.has(tokenOf(v.Template)) })
}

func variablesOf(looks Looks) tokens {
	return tokensOf(template.FindAllString(strings.Join([]string{looks.Caption, looks.Hint, looks.Placeholder, looks.TestID}, " "), -1))
}

// extendsAVariable is true where a new word next to a variable's text may make it the name of something else.
func (t *trial) extendsAVariable(looks Looks) bool {
	was := t.fingerprint.Looks
	had := split(was.Caption + " " + was.Hint + " " + was.TestID)
	for _, text := range []string{looks.Caption, looks.Hint, looks.TestID} {
		words := split(markVariables(text))
		for i, word := range words {
			meant := tokenOf(meaningOfWord(word))
			isBeside := i > 0 && isVariable(words[i-1]) || i+1 < len(words) && isVariable(words[i+1])
			if isBeside && !isVariable(word) && !fillers[word] && !namingNoise[word] && !isDeed[meant] && !t.known.says().has(meant) && !slices.Contains(had, word) {
				return true
			}
		}
	}
	return false
}

var (
	// count matches the numbers that say how many or how long ago, as in "Inbox (3)" and "3 items".
	count = regexp.MustCompile(`(?i)[(\[]\d+\+?[)\]]|\b\d+ (items?|results?|comments?|unread|new|selected|files?|messages?|\pL+ ago)\b`)
	// moment matches a date or a time, which names nothing in a longer text.
	moment = regexp.MustCompile(`\d+:\d\d|\d+[-/.]\d+[-/.]\d+|\b\p{Lu}\pL\pL \d\d?, \d{4}`)
	amount = regexp.MustCompile(`\p{Sc} ?\d|\d ?\p{Sc}`)
)

func numbersOf(looks Looks) []string {
	text := count.ReplaceAllString(looks.Caption+" "+looks.Hint, "")
	if rest := moment.ReplaceAllString(text, ""); len(split(rest)) > shortCaption {
		text = rest
	}
	return slices.DeleteFunc(split(text), func(word string) bool { return !hasDigit(word) })
}

// hasAnotherNumber is for a number that names it, as in "Page 2". The locator's own match may have any, unless it has twins.
func (t *trial) hasAnotherNumber(each *candidate) bool {
	was := t.fingerprint.Looks
	had, has := numbersOf(was), numbersOf(each.looks)
	if len(had) > 0 && !slices.Equal(had, has) {
		return len(t.known[ofOrder]) > 0 || len(*each.twins) > 1 || len(has) > 0 && each != t.match
	}
	// The ids of fields are often counted off, and those in a row that has a name say nothing more.
	return len(t.known[ofRowName]) == 0 && !was.Kind.isInput() && each != t.match && (isRenumbered(was.ID, each.looks.ID) || isRenumbered(was.TestID, each.looks.TestID))
}

// hasAnotherAmount is for a locator that goes by words with a sum of money in them.
func (t *trial) hasAnotherAmount(each *candidate) bool {
	return amount.MatchString(wordsOf(t.Locator)) && amount.MatchString(each.looks.words()) && !slices.Equal(numbersOf(t.fingerprint.Looks), numbersOf(each.looks))
}

// isRenumbered is true for the names of two records of one kind, as order-17 and order-18 are.
func isRenumbered(name, other string) bool {
	stem := splitIdentifier(name)
	return name != other && hasDigit(name) && hasDigit(other) && slices.Equal(stem, splitIdentifier(other)) &&
		slices.ContainsFunc(stem, func(word string) bool { return len(word) > 2 && !namingNoise[word] })
}
