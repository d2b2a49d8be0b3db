package locate

import (
	"cmp"
	"math"
	"slices"
)

// weight says what it counts for when two elements agree in a trait, and what against them when they do not.
type weight struct {
	trait        trait
	agree, clash float64
	// reason names the trait to a person.
	reason string
}

// Classes and positions count for little, and against an element for next to nothing: a redesign changes them first.
var weights = []weight{
	{ofTestID, 5, 2, "test id"},
	{ofID, 2.5, 0.3, "id"},
	{ofName, 3, 1.5, "name attribute"},
	{ofTarget, 2.5, 1.2, "link target"},
	{ofNaming, 1, 0.3, "words in its id"},
	{ofIcon, 2, 1, "icon"},
	{ofType, 0.6, 0.8, "type"},
	{ofKind, 0.8, 0.6, "kind of control"},
	{ofTag, 0.3, 0.1, "tag"},
	{ofMarks, 1.5, 0.2, "classes"},
	{ofRowName, 3, 0.5, "row"},
	{ofBefore, 1, 0.4, "text before it"},
	{ofAfter, 0.8, 0.3, "text after it"},
	{ofSection, 1.2, 0.6, "section"},
	{ofPath, 0.4, 0.05, "place in the tree"},
	{ofOrder, 0.5, 0.2, "order among its like"},
	{ofPlace, 0.7, 0.3, "position"},
}

var ofWords = weight{ofCaption, 4, 3, "words"}

const (
	// doubt is the weight of what is not known, so that agreeing in very little is not agreeing.
	doubt = 1
	// lost and gained are the share of a clash that it is for a trait to be on only one side.
	lost, gained = 0.3, 0.1
)

// rating is how like a known element a candidate is.
type rating struct {
	*candidate
	score float64
	// placeless leaves out where it stands, which is all that two equal elements differ in.
	placeless float64
	shares    []share
}

type share struct {
	reason string
	weight float64
	same   bool
}

// tally adds up the evidence.
type tally struct{ agree, clash float64 }

func (t tally) score() float64 { return t.agree / (t.agree + t.clash + doubt) }

// rate compares in every trait but those of a page's wording, if that has been translated.
func (c *cast) rate(known *traits, each *candidate, translated bool) rating {
	r := rating{candidate: each}
	var all, placeless tally
	add := func(w weight, likeness, rarity float64, onKnown, onCandidate bool) {
		own := tally{w.agree * likeness * rarity, w.clash * (1 - likeness)}
		switch {
		case onKnown && onCandidate:
		case onKnown:
			own.clash *= lost
		case onCandidate:
			own.clash *= gained
		default:
			return
		}
		all.agree, all.clash = all.agree+own.agree, all.clash+own.clash
		if w.trait < ofPath {
			placeless.agree, placeless.clash = placeless.agree+own.agree, placeless.clash+own.clash
		}
		if likeness >= 0.5 && each.placed {
			r.shares = append(r.shares, share{w.reason, own.agree, likeness == 1})
		}
	}
	if likeness, rarity := c.wordLikeness(known, &each.traits); !translated || likeness > 0.5 {
		add(ofWords, likeness, rarity, len(known.says()) > 0, len(each.traits.says()) > 0)
	}
	for _, w := range weights {
		a, b := known[w.trait], each.traits[w.trait]
		if !each.placed && w.trait >= ofRowName {
			break
		}
		likeness, rarity := c.likeness(a, b)
		switch {
		case w.trait == ofPlace:
			likeness, rarity = nearness(a, b), 1
		case w.trait == ofKind || w.trait == ofTag || w.trait >= ofRowName:
			rarity = 1
		}
		if !translated || likeness > 0.5 || w.trait < ofRowName || w.trait > ofSection {
			add(w, likeness, rarity, len(a) > 0, len(b) > 0)
		}
	}
	r.score, r.placeless = all.score(), placeless.score()
	return r
}

// likeness is the share that two sets have in common, with rare tokens counting most, and the rarity of the rarest of those.
func (c *cast) likeness(a, b tokens) (likeness, rarest float64) {
	if len(a) == 0 || len(b) == 0 {
		return 0, 0
	}
	var ofA, ofB, common float64
	for _, one := range a {
		rarity := c.rarity(one)
		if ofA += rarity; b.has(one) {
			common, rarest = common+rarity, max(rarest, rarity)
		}
	}
	for _, one := range b {
		ofB += c.rarity(one)
	}
	// A caption that has grown or shrunk is nearer than one that has swapped words.
	return min(common/(ofA+ofB)+common/min(ofA, ofB)/2, 1), rarest
}

// wordLikeness lets a label become a placeholder, a text a tooltip, and either of them an icon.
func (c *cast) wordLikeness(a, b *traits) (likeness, rarest float64) {
	for x := ofCaption; x <= ofIcon; x++ {
		for y := ofCaption; y <= ofIcon; y++ {
			own, rarity := c.likeness(a[x], b[y])
			if x == ofIcon && y == ofIcon {
				continue
			}
			// An icon stands for a caption only if it says all of that.
			if x == ofIcon && !b[y].isWithin(a[x]) || y == ofIcon && !a[x].isWithin(b[y]) {
				own *= 0.5
			} else if x == ofIcon || y == ofIcon {
				own *= 0.8
			}
			if own > likeness {
				likeness, rarest = own, rarity
			}
		}
	}
	if saysA, saysB := a.says(), b.says(); len(saysA) > 0 && len(saysB) > 0 {
		overall, _ := c.likeness(saysA, saysB)
		likeness = (3*likeness + overall) / 4
	}
	const byName = 0.8
	if likeness < byName && saysItsName(a, b) {
		return byName, 1
	}
	return likeness, rarest
}

// saysItsName is true where one shows what the other has only in its id or its classes, as when the cross of the class
// sidebar-hide has become "Hide sidebar".
func saysItsName(a, b *traits) bool {
	says := func(one, other *traits) bool {
		words := one.says()
		if len(words) == 0 {
			return len(one[ofIcon]) > 0 && one[ofIcon].isWithin(other[ofNaming]) || len(one[ofNaming]) > 1 && one[ofNaming].isWithin(other.says())
		}
		return (len(words) > 1 || other.signature() == nil && slices.Equal(words, other[ofNaming])) && !slices.ContainsFunc(words, func(word token) bool { return !other[ofNaming].has(word) && !other[ofMarks].has(word) })
	}
	return says(a, b) || says(b, a)
}

func nearness(a, b tokens) float64 {
	const halvedAt = 150.0 / placeStep
	if len(a) != 2 || len(b) != 2 {
		return 0
	}
	return halvedAt / (halvedAt + math.Hypot(float64(a[0])-float64(b[0]), float64(a[1])-float64(b[1])))
}

func byScore(a, b rating) int { return cmp.Or(cmp.Compare(b.score, a.score), a.at-b.at) }

// reasons are the weightiest things that a candidate has in common with the known element.
func (r rating) reasons() (reasons []string) {
	const most = 5
	shares := slices.SortedStableFunc(slices.Values(r.shares), func(a, b share) int { return cmp.Compare(b.weight, a.weight) })
	for _, each := range shares[:min(len(shares), most)] {
		reasons = append(reasons, map[bool]string{true: "the same ", false: "similar "}[each.same]+each.reason)
	}
	return reasons
}

// shortlist rates the candidates in full that pass, if they are among the likeliest by their looks alone.
func (c *cast) shortlist(known *traits, translated bool, passes func(*candidate) bool) []rating {
	const most = 60
	var rated []rating
	byLooks := map[Looks]float64{}
	for _, each := range c.all {
		score, isKnown := byLooks[each.looks]
		if !isKnown {
			score = c.rate(known, &candidate{traits: each.traits}, translated).score
			byLooks[each.looks] = score
		}
		rated = append(rated, rating{candidate: each, score: score})
	}
	// Of equal ones, those nearest to where it stood come first.
	distance := func(r rating) float64 {
		if len(known[ofPlace]) != 2 {
			return 0
		}
		return math.Abs(float64(c.Nodes[r.at].Centre[1])/placeStep - float64(known[ofPlace][1]))
	}
	slices.SortStableFunc(rated, func(a, b rating) int {
		return cmp.Or(cmp.Compare(b.score, a.score), cmp.Compare(distance(a), distance(b)))
	})
	var listed []rating
	for _, each := range rated {
		if len(listed) == most {
			break
		}
		if passes(each.candidate) {
			listed = append(listed, c.rate(known, c.place(each.candidate), translated))
		}
	}
	slices.SortFunc(listed, byScore)
	return listed
}
