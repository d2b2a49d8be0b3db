package locate

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/waymark/waymark/internal/driver"
)

const (
	// goodEnough is the least score for a heal, and agrees that for a match of the locator itself to stand.
	goodEnough, agrees = 0.5, 0.3
	// clearLead is how far the best must be ahead of the next.
	clearLead = 0.06
)

// Rated is a candidate as it is shown.
type Rated struct {
	Node    int
	Element string
	// Score is from 0 to 100.
	Score int
	// Objection is why it cannot be the element, or "".
	Objection string
}

func (r Rated) String() string {
	return strings.TrimSuffix(fmt.Sprintf("%s, score %d: %s", r.Element, r.Score, r.Objection), ": ")
}

// Verdict has the element that was chosen, or why none was.
type Verdict struct {
	// Chosen is nil after a refusal.
	Chosen  *Rated
	Reasons []string
	// IsMatch is true when the locator itself matches it and nothing else, so that this is no heal.
	IsMatch bool
	// IsBeyondDoubt is true when it has a name that the page's author gave the element, so that no better one can come.
	IsBeyondDoubt bool
	Refusal       string
	// Others are the nearest of the rest.
	Others []Rated
}

// trial is one search for a known element.
type trial struct {
	*cast
	Subject
	fingerprint *Fingerprint
	known       traits
	// did are the deeds that the element named.
	did tokens
	// wordingLeft is how much of the sample of the page's words is still there.
	wordingLeft int
	translated  bool
	skeletonNow tokens
	// match is the candidate that the locator's only match stands for, or nil.
	match      *candidate
	rated      []rating
	objections map[*candidate]string
}

func (p *Page) newTrial(s Subject, fingerprint *Fingerprint) *trial {
	t := &trial{Subject: s, fingerprint: fingerprint, known: fingerprint.traits(), objections: map[*candidate]string{}}
	t.cast = p.castOf(fingerprint.Looks.Kind == Text || fingerprint.Looks.Kind == "", s.IsBlind())
	if len(p.Matches) == 1 {
		t.match = cmp.Or(t.find(p.Matches[0]), t.find(p.control(p.Matches[0])))
		if s.Purpose != Read {
			t.match = cmp.Or(t.find(p.control(p.Matches[0])), t.match)
		}
	}
	t.did, t.wordingLeft = deedsOf(fingerprint.Looks, &t.known), t.countWording()
	t.translated = t.isTranslated()
	t.rated = t.shortlist(&t.known, t.translated, func(each *candidate) bool {
		return each == t.match || t.isPossible(each) && t.isInItsRow(each) && (len(t.Scopes) == 0 || t.isInItsScope(each))
	})
	if t.match != nil && !slices.ContainsFunc(t.rated, func(r rating) bool { return r.candidate == t.match }) {
		t.rated = append(t.rated, t.rate(&t.known, t.place(t.match), t.translated))
	}
	for _, r := range t.rated {
		t.objections[r.candidate] = t.objection(r.candidate)
	}
	t.letNeighboursClaim()
	return t
}

func (t *trial) countWording() (left int) {
	for _, word := range t.fingerprint.Wording {
		left += countIf(slices.ContainsFunc(t.all, func(each *candidate) bool {
			says := each.traits[ofCaption].has(word) || each.traits[ofHint].has(word) || each.traits[ofPlaceholder].has(word)
			return says && each.ownWords().has(word)
		}))
	}
	return left
}

// isTranslated is true for the same page in other words.
func (t *trial) isTranslated() bool {
	const leastSample = 3
	sample := len(t.fingerprint.Wording)
	then, _, _ := strings.Cut(t.fingerprint.Language, "-")
	now, _, _ := strings.Cut(t.Language, "-")
	if then != "" && now != "" && !strings.EqualFold(then, now) {
		return 3*t.wordingLeft <= 2*sample
	}
	return sample >= leastSample && 3*t.wordingLeft <= sample && t.isLaidOutAlike()
}

func (t *trial) isLaidOutAlike() bool {
	if t.skeletonNow == nil {
		t.skeletonNow = t.skeleton()
	}
	return slices.Equal(t.fingerprint.Skeleton, t.skeletonNow)
}

// Confirm reports whether the locator's one match is the known element, as far as can be told before the page has settled.
func (p *Page) Confirm(s Subject, fingerprint *Fingerprint) bool {
	return p.newTrial(s, fingerprint).matchStands()
}

func (t *trial) matchStands() bool {
	at := slices.IndexFunc(t.rated, func(r rating) bool { return r.candidate == t.match })
	// A wrapper that has the field's looks does not for that take its clicks.
	if at >= 0 && t.Purpose != Read && t.isMereWrapper(t.match) {
		return false
	}
	if at < 0 || t.objections[t.match] != "" || t.rated[at].score < agrees && !namesItsElement(t.Locator) {
		return false
	}
	return !slices.ContainsFunc(t.rated[:at], func(r rating) bool {
		return t.objections[r.candidate] == "" && !t.overlap(r.at, t.match.at) && r.placeless > t.rated[at].placeless+clearLead
	})
}

// Heal chooses the element that is good enough, clearly ahead of the next, and not better explained as another.
func (p *Page) Heal(s Subject, fingerprint *Fingerprint) Verdict {
	t := p.newTrial(s, fingerprint)
	if t.matchStands() {
		return Verdict{Chosen: &Rated{Node: p.Matches[0]}, IsMatch: true}
	}
	free := slices.DeleteFunc(slices.Clone(t.rated), func(r rating) bool { return t.objections[r.candidate] != "" })
	var verdict Verdict
	switch {
	case len(free) == 0 && t.match != nil && t.objections[t.match] == anotherRow:
		verdict.Refusal = "its row is not on the page; to take whichever row is there, add heal: false"
	case len(t.rated) == 0 && len(t.known[ofRowName]) > 0:
		verdict.Refusal = "its row is not on the page"
	case len(free) == 0 || free[0].score < t.leastScoreOf(free[0]):
		verdict.Refusal = fmt.Sprintf("nothing is enough like %v", fingerprint.Looks)
	case slices.ContainsFunc(free[1:], func(rival rating) bool { return t.isTooClose(free[0], rival) }):
		verdict.Refusal = fmt.Sprintf("more than one element is as like %v as the next", fingerprint.Looks)
	default:
		verdict.Chosen, verdict.Reasons = new(t.shown(free[0])), free[0].reasons()
		if at := slices.Index(verdict.Reasons, "the same words"); at >= 0 && !strings.EqualFold(fingerprint.Looks.words(), free[0].looks.words()) {
			verdict.Reasons[at] = "words that mean the same"
		}
		verdict.IsBeyondDoubt = t.hasIdentity(free[0].candidate)
		verdict.Chosen.Node, verdict.IsMatch = t.takerOf(free[0].candidate), free[0].candidate == t.match && !t.isMereWrapper(t.match)
	}
	const mostOthers = 5
	others := t.rated
	if len(others) == 0 {
		others = t.shortlist(&t.known, t.translated, t.isPossible)
	}
	for _, r := range others {
		isListed := slices.ContainsFunc(verdict.Others, func(other Rated) bool { return t.face(other.Node) == t.face(r.at) })
		if len(verdict.Others) < mostOthers && !isListed && (verdict.Chosen == nil || !t.overlap(r.at, free[0].at)) {
			verdict.Others = append(verdict.Others, t.shown(r))
		}
	}
	return verdict
}

// leastScoreOf is lower for a candidate that only its style and its place speak against, or that nothing comes near.
func (t *trial) leastScoreOf(best rating) float64 {
	const farAhead = 0.2
	each := best.candidate
	_, _, _, isGrowth := t.growth(each)
	isAlone := t.known.signature() != nil && !slices.ContainsFunc(t.rated, func(r rating) bool { return !t.overlap(r.at, each.at) && r.score > best.score-farAhead })
	switch {
	case t.isSubmitAgain(each):
		return agrees - clearLead
	// One noun is soon found again.
	case t.hasIdentity(each), (isGrowth || isAlone && !t.translated) && len(t.known.says())+len(t.did) > 1:
		return (goodEnough + agrees) / 2
	default:
		return goodEnough
	}
}

func (t *trial) shown(r rating) Rated {
	element := t.looksOf(r.at, false).String()
	if r.rowName != "" && !strings.Contains(element, r.rowName) {
		element += fmt.Sprintf(" in the row %q", t.Templated(r.rowName))
	}
	objection, judged := t.objections[r.candidate]
	if !judged {
		objection = t.objection(r.candidate)
	}
	return Rated{Node: r.at, Element: element, Score: int(math.Round(100 * r.score)), Objection: objection}
}

// isTooClose does not let a position decide between two elements that are equal, unless both were known.
func (t *trial) isTooClose(best, rival rating) bool {
	if t.overlap(best.at, rival.at) || t.face(best.at) == t.face(rival.at) {
		return false
	}
	// What has been split in two is neither, whatever stands beside them.
	if t.isReworded(best.candidate) && t.isReworded(rival.candidate) && len(t.known[ofRowName])+len(t.known[ofOrder]) == 0 && !t.hasIdentity(best.candidate) {
		own, _ := t.wordLikeness(&t.known, &best.traits)
		if theirs, _ := t.wordLikeness(&t.known, &rival.traits); own-theirs < clearLead && (t.known[ofHeading] == nil || t.isUnderAnotherHeading(best.candidate) || !t.isUnderAnotherHeading(rival.candidate)) {
			return true
		}
	}
	if best.looks == rival.looks || best.twins == rival.twins && best.looks.ID+best.looks.TestID+best.looks.Name+best.looks.Target == "" {
		own, _ := t.likeness(t.known[ofSection], best.traits[ofSection])
		theirs, _ := t.likeness(t.known[ofSection], rival.traits[ofSection])
		return own-theirs < 0.25
	}
	// The very words are ahead of any that only include them.
	if said := t.known.signature(); said != nil && slices.Equal(said, best.traits.signature()) && !slices.Equal(said, rival.traits.signature()) && !t.hasIdentity(rival.candidate) {
		return false
	}
	return best.placeless-rival.placeless < clearLead && (!t.translated || best.score-rival.score < clearLead)
}

func (t *trial) isMereWrapper(each *candidate) bool {
	field := t.face(each.at)
	return field != each.at && t.Nodes[each.at].Control == 0 && !t.has(each.at, driver.Pressable) && !t.has(field, driver.Unseen)
}

// takerOf is the node to act on: a field for its label, and a label for a field that cannot be seen.
func (t *trial) takerOf(each *candidate) int {
	field := t.face(each.at)
	label, hasLabel := t.labels[field]
	switch {
	case t.Purpose == Press && t.has(field, driver.Unseen) && hasLabel:
		return label
	case t.Purpose == Press && (t.has(field, driver.Unseen) || t.fingerprint.Looks.Tag == each.looks.Tag && !t.isMereWrapper(each)):
		return each.at
	default:
		return field
	}
}

// letNeighboursClaim matches the known neighbours to the page together with the element, the likeliest pair first. What a
// neighbour gets before the element does is ruled out.
func (t *trial) letNeighboursClaim() {
	type pair struct {
		rating
		// neighbour is none for the element itself.
		neighbour int
	}
	const contenders = 24
	var pairs []pair
	for _, r := range t.rated[:min(len(t.rated), contenders)] {
		if t.objections[r.candidate] == "" {
			pairs = append(pairs, pair{r, none})
		}
		for i := range t.fingerprint.Neighbours {
			theirs := &t.fingerprint.Neighbours[i]
			// One that was in another row is not here, where only the element's own row is looked at.
			if len(t.known[ofRowName]) == 0 || t.translated || len(theirs[ofRowName]) == 0 || t.isInRow(r.candidate, theirs[ofRowName], t.known[ofRow]) {
				pairs = append(pairs, pair{t.rate(theirs, r.candidate, t.translated), i})
			}
		}
	}
	slices.SortStableFunc(pairs, func(a, b pair) int { return cmp.Compare(b.score, a.score) })
	placed, taken := map[int]bool{}, []*candidate{}
	for _, each := range pairs {
		if placed[each.neighbour] || slices.ContainsFunc(taken, func(other *candidate) bool { return t.unit(other.at) == t.unit(each.at) }) {
			continue
		}
		placed[each.neighbour], taken = true, append(taken, each.candidate)
		if each.neighbour == none || each.score < agrees {
			continue
		}
		for _, r := range t.rated {
			// A neighbour that is left over does not clear away a rival which is far more like the element than like it.
			if t.unit(r.at) == t.unit(each.at) && each.score > r.score-2*clearLead {
				t.objections[r.candidate] = cmp.Or(t.objections[r.candidate], wasThereBefore)
			}
		}
	}
}
