package locate

import (
	"cmp"
	"slices"
	"strings"
)

// words are what a person reads first.
func (l Looks) words() string { return cmp.Or(l.Caption, l.Hint, l.Placeholder) }

func deedsIn(words tokens) tokens {
	return slices.DeleteFunc(slices.Clone(words), func(word token) bool { return !isDeed[word] })
}

// deedsOf are those that an element names in words or, if it names none, by its icon.
func deedsOf(looks Looks, of *traits) tokens {
	said := deedsIn(of.says())
	for _, word := range split(looks.words()) {
		said = append(said, whole(foreignDeeds[word])...)
	}
	if len(said) > 0 {
		return said
	}
	// Beside words, an icon is mostly an ornament.
	if looks.words() != "" {
		return of[ofIcon].common(meant("delete"))
	}
	return deedsIn(of[ofIcon])
}

// doesSomethingElse holds against any candidate, whatever its id.
func (t *trial) doesSomethingElse(each *candidate) bool {
	was := t.fingerprint.Looks
	if areOpposed(split(was.words()), split(each.looks.words())) {
		return true
	}
	if was.Kind.isInput() && (was.Kind != Toggle || t.hasIdentity(each)) {
		return false
	}
	// A translation leaves the classes as they were.
	if did, does := deedsIn(t.known[ofMarks]), deedsIn(each.traits[ofMarks]); t.translated && len(did.common(t.did)) > 0 && len(does) > 0 && len(did.common(does)) == 0 {
		return true
	}
	did, does := t.did, deedsOf(each.looks, &each.traits)
	said, says := t.known.says(), each.traits.says()
	switch {
	case len(did) == 0:
		return false
	case len(does) == 0:
		return t.translated && did.isWithin(destructive) && !t.hasIdentity(each) && slices.ContainsFunc(t.rated, func(other rating) bool {
			return !t.overlap(other.at, each.at) && len(other.traits.says()) > 0 && slices.Equal(deedsOf(other.looks, &other.traits), did)
		})
	case len(did.common(does)) == 0:
		return !t.isVouchedFor(each) || !t.mayBeOneDeed(did, does)
	case len(said) == 0:
		return false
	case len(says.common(widening).less(said)) > 0:
		return true
	}
	// "Save and delete" does more than "Save", and "Delete account" deletes something else than "Delete comment".
	gained, lost := tokensOf(meaning(each.looks.words())).less(said), tokensOf(meaning(was.words())).less(says)
	doesMore := len(deedsIn(gained).less(advancing).less(dismissing)) > 0 && addsAClause.MatchString(each.looks.words())
	return doesMore || len(gained.common(destructive)) > 0 ||
		len(did.common(destructive)) > 0 && len(lost.less(harmless)) > 0 && len(gained.less(harmless).less(t.context())) > 0 && !t.translated && len(said) <= shortCaption
}

func (t *trial) renamesItsDeed(each *candidate) bool {
	does := deedsOf(each.looks, &each.traits)
	return len(t.did) > 0 && len(does) > 0 && len(t.did.common(does)) == 0 && t.mayBeOneDeed(t.did, does)
}

// mayBeOneDeed is true for what one button is called in turn: "Submit" and "Save", or "OK" and what its heading says.
func (t *trial) mayBeOneDeed(did, does tokens) bool {
	goesAhead := func(vague, plain tokens) bool { return vague.isWithin(assenting) && plain.isWithin(advancing) }
	confirms := func(vague, plain tokens) bool {
		return vague.isWithin(assenting) && plain.isWithin(t.known[ofHeading]) && len(plain.common(dismissing)) == 0
	}
	return goesAhead(did, does) || goesAhead(does, did) || confirms(did, does) || confirms(does, did) ||
		slices.ContainsFunc(kindred, func(family tokens) bool { return did.isWithin(family) && does.isWithin(family) })
}

// areOpposed is true where one text has lost a word and gained its opposite, or only one of the two denies something.
func areOpposed(before, now []string) bool {
	only := func(these, others []string) []string {
		return slices.DeleteFunc(slices.Clone(these), func(word string) bool { return slices.Contains(others, word) })
	}
	lost, gained := only(before, now), only(now, before)
	denies := func(words []string) bool {
		return slices.ContainsFunc(words, func(word string) bool { return denials[word] })
	}
	if len(lost) < len(before) && denies(before) != denies(now) {
		return true
	}
	return slices.ContainsFunc(lost, func(a string) bool {
		return slices.ContainsFunc(gained, func(b string) bool { return isOpposite(a, b) || isOpposite(b, a) })
	})
}

func isOpposite(word, other string) bool {
	const shortestStem = 4
	return opposites[word] == other || slices.ContainsFunc(opposingPrefixes, func(prefixes [2]string) bool {
		stem, has := strings.CutPrefix(word, prefixes[0])
		return has && len(stem) >= shortestStem && other == prefixes[1]+stem
	})
}

// tellsOfAnotherOutcome is for a message that is read, whose text is no evidence: an error is not the success that stood there.
func (t *trial) tellsOfAnotherOutcome(each *candidate) bool {
	was := t.fingerprint.Looks
	outcomeOf := func(names ...string) int {
		words := splitIdentifier(strings.Join(names, " "))
		has := func(set map[string]bool) int {
			return countIf(slices.ContainsFunc(words, func(word string) bool { return set[word] }))
		}
		return has(successes) - has(failures)
	}
	return was.Kind == Text && each != t.match &&
		outcomeOf(t.Locator.CSS, t.Locator.XPath, was.Marks, was.ID, was.TestID)*outcomeOf(t.attribute(each.at, "class"), each.looks.ID, each.looks.TestID) < 0
}
