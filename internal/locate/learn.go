package locate

import (
	"cmp"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/waymark/waymark/internal/driver"
)

// Purpose is what a step does with its element, which rules out those that could not take it.
type Purpose int

// The purposes.
const (
	Press Purpose = iota + 1
	Fill
	Choose
	Check
	Upload
	Enter
	// Read is for a step that takes the element's text or checks it. That text is then no evidence.
	Read
)

// Subject is a locator as a step uses it.
type Subject struct {
	Locator *driver.Locator
	Purpose Purpose
	InLoop  bool
}

// IsBlind is false where the locator itself names the element by its words.
func (s Subject) IsBlind() bool {
	l := s.Locator
	return s.Purpose == Read && l.Bare == "" && l.Name == nil && l.Text == nil
}

// Fingerprint is what is known of an element, by which to find it again.
type Fingerprint struct {
	Looks Looks `json:"looks"`
	// Around has the traits of its surroundings.
	Around traits `json:"around"`
	// Neighbours are the elements that were most like it. One that is better explained as one of them is not it.
	Neighbours []traits `json:"neighbours,omitempty"`
	// Others are the signatures of more of them.
	Others tokens `json:"others,omitempty"`
	// Wording is a sample of the page's words, and Skeleton its controls' kinds. They tell a translation from another page.
	Language string `json:"language,omitempty"`
	Wording  tokens `json:"wording,omitempty"`
	Skeleton tokens `json:"skeleton,omitempty"`
	// Variables are those whose values were on the page, as they are written.
	Variables []string `json:"variables,omitempty"`
}

func (f *Fingerprint) traits() traits {
	all := f.Looks.traits()
	copy(all[ofRowName:], f.Around[ofRowName:])
	return all
}

// subjectOf returns the candidate that a match stands for, with the cast that it is in.
func (p *Page) subjectOf(s Subject, match int) (*cast, *candidate) {
	if s.Purpose != Read {
		match = p.control(match)
	}
	c := p.castOf(p.kindOf(p.face(match)) == Text, s.IsBlind())
	if c.find(match) == nil {
		c = p.castOf(true, s.IsBlind())
	}
	each := c.find(match)
	if each == nil {
		each = &candidate{at: match, looks: p.looksOf(match, s.IsBlind())}
		each.traits, each.twins = each.looks.traits(), &[]*candidate{each}
	}
	return c, c.place(each)
}

// Learn takes the fingerprint of a node, and says how the page can vouch for it. The pin is nil where it cannot, as the
// texts that it would go by hold a variable's value.
func (p *Page) Learn(s Subject, match int) (Fingerprint, *driver.Pin) {
	const mostNeighbours, leastLikeness = 6, 0.25
	c, each := p.subjectOf(s, match)
	known := each.traits
	// A link whose words name no deed is the name of its row.
	if len(*each.twins) == 1 && each.looks.Target != "" && each.looks.Caption != "" && len(deedsOf(each.looks, &known)) == 0 {
		known[ofRowName], known[ofRow] = nil, nil
	}
	if names := tokensOf(p.words(c.rowTextFor(s.Locator, each))); len(names) > 0 {
		known[ofRowName] = names
		known[ofRow] = c.wordsOfRow(&candidate{at: each.at, row: cmp.Or(max(each.row, 0), c.containerOf(each))})
	}
	fingerprint := Fingerprint{Looks: each.looks, Language: p.Language, Wording: c.wordingNear(each), Skeleton: p.skeleton()}
	copy(fingerprint.Around[ofRowName:], known[ofRowName:])
	for _, other := range c.shortlist(&known, false, func(other *candidate) bool { return other != each && p.unit(other.at) != p.unit(each.at) }) {
		if signature := other.traits.signature(); !p.overlap(other.at, each.at) && !slices.Equal(signature, known.signature()) {
			fingerprint.Others = append(fingerprint.Others, signature...).tidied()
		}
		if len(fingerprint.Neighbours) < mostNeighbours && other.score >= leastLikeness {
			theirs := other.traits
			theirs[ofRow] = nil
			fingerprint.Neighbours = append(fingerprint.Neighbours, theirs)
		}
	}
	// A loop that has had one round means whichever row comes next, and so does a reading of the first or the last.
	if (s.InLoop || s.Purpose == Read && isAtAnEnd(s.Locator)) && RowText(s.Locator) == "" && !slices.ContainsFunc(p.words(each.rowName), isVariable) && each.row != none {
		fingerprint.Neighbours, fingerprint.Others = nil, nil
		for _, passing := range []trait{ofRowName, ofRow, ofBefore, ofAfter, ofOrder, ofPlace} {
			fingerprint.Around[passing] = nil
		}
	}
	// Where things stand depends on how long a value is.
	if slices.ContainsFunc(p.words(each.rowName), isVariable) || len(variablesOf(each.looks)) > 0 {
		fingerprint.Around[ofPlace] = nil
		for i := range fingerprint.Neighbours {
			fingerprint.Neighbours[i][ofPlace] = nil
		}
	}
	fingerprint.Variables = slices.Sorted(maps.Keys(p.met))
	pin, outermost := &driver.Pin{Blind: s.IsBlind()}, match
	if each.row != none && p.encloses(each.row, match) && each.row != match {
		pin.RowHeight, outermost = slices.Index(p.ancestors(match), each.row)+1, each.row
	}
	const all = 1000
	if text := strings.Join(p.texts(outermost, none, all), " "); p.marked(text) != text && !pin.Blind || strings.Contains(fmt.Sprintf("%#v", each.looks), "${") {
		pin = nil
	}
	return fingerprint, pin
}

// wordingNear takes a word of each of the nearest other captions.
func (c *cast) wordingNear(each *candidate) tokens {
	const most = 10
	others := slices.Clone(c.all)
	slices.SortStableFunc(others, func(a, b *candidate) int { return max(a.at-each.at, each.at-a.at) - max(b.at-each.at, each.at-b.at) })
	var sample tokens
	for _, other := range others {
		says := other.traits.says().common(other.ownWords())
		if len(says) > 0 && len(sample) < most && !c.overlap(other.at, each.at) && other.looks.Kind != Text && !passing.MatchString(other.looks.Caption+other.looks.Hint+other.looks.Placeholder) && !sample.has(says[0]) {
			sample = append(sample, says[0])
		}
	}
	return sample.tidied()
}

// ownWords leave out what only the glossary makes English.
func (c *candidate) ownWords() tokens {
	if words := split(c.looks.words()); inEnglish(words) != "" {
		return tokensOf(words)
	}
	return c.traits.says()
}

// skeleton is the same for pages that have the same controls, in whichever order.
func (p *Page) skeleton() tokens {
	kinds := map[string]int{}
	for at := range p.Nodes {
		if kind := p.kindOf(at); kind != Text && kind != Area {
			kinds[string(kind)+p.attribute(at, "type")]++
		}
	}
	return whole(fmt.Sprint(kinds))
}

// IsOfOneElementWith is true for the same looks in the same row and section.
func (f Fingerprint) IsOfOneElementWith(other Fingerprint) bool {
	return f.Looks == other.Looks && slices.Equal(f.Around[ofRowName], other.Around[ofRowName]) && slices.Equal(f.Around[ofSection], other.Around[ofSection])
}

// Merge keeps what two fingerprints of one step agree in, as when the rounds of a loop have met different rows. The
// result does not depend on their order.
func (f Fingerprint) Merge(other Fingerprint) Fingerprint {
	if fmt.Sprint(other.Neighbours) < fmt.Sprint(f.Neighbours) {
		f.Neighbours = other.Neighbours
	}
	// What was a neighbour in one round may have been the element in another.
	if f.Looks != other.Looks || !slices.Equal(f.Around[ofRowName], other.Around[ofRowName]) || !slices.Equal(f.Around[ofOrder], other.Around[ofOrder]) {
		f.Neighbours = nil
	}
	own, theirs := reflect.ValueOf(&f.Looks).Elem(), reflect.ValueOf(other.Looks)
	for i := range own.NumField() {
		if !own.Field(i).Equal(theirs.Field(i)) {
			own.Field(i).SetZero()
		}
	}
	for i := range f.Around {
		if !slices.Equal(f.Around[i], other.Around[i]) && (trait(i) == ofRowName || trait(i) >= ofPath) {
			f.Around[i] = nil
		} else {
			f.Around[i] = f.Around[i].common(other.Around[i])
		}
	}
	f.Others = f.Others.common(other.Others)
	f.Variables = slices.Compact(slices.Sorted(slices.Values(slices.Concat(f.Variables, other.Variables))))
	f.Language, f.Wording, f.Skeleton = min(f.Language, other.Language), f.Wording.common(other.Wording), f.Skeleton.common(other.Skeleton)
	return f
}
