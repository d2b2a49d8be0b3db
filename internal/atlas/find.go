package atlas

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/waymark/waymark/internal/diag"
)

const mostCandidates = 8

// Find returns the number of the state that a person most likely means, and lists the candidates where it is unsure.
func (x *Index) Find(query string) (int, error) {
	// A lead of less is that of a slightly shorter name.
	const clearLead = 0.06
	if exact := x.exactly(query); len(exact) > 0 {
		return x.only(query, exact)
	}
	ranked := x.rank(query)
	if len(ranked) == 0 || !ranked[0].isWhole {
		return 0, x.unknown(query, ranked)
	}
	var near []int
	for _, each := range ranked {
		if each.isWhole && ranked[0].score-each.score < clearLead {
			near = append(near, each.node)
		}
	}
	return x.only(query, near)
}

// FindExactly takes only an id, a name, a route, an address or a feature. A flow must not go to a state that is only
// like the one which it names.
func (x *Index) FindExactly(query string) (int, error) {
	if exact := x.exactly(query); len(exact) > 0 {
		return x.only(query, exact)
	}
	return 0, x.unknown(query, x.rank(query))
}

func (x *Index) exactly(query string) (nodes []int) {
	if query = strings.TrimSpace(query); query == "" {
		return nil
	}
	where := func(field int, wanted string) (nodes []int) {
		for node := range x.rows {
			if strings.EqualFold(x.field(node, field), wanted) {
				nodes = append(nodes, node)
			}
		}
		return nodes
	}
	if nodes = where(nameField, query); len(nodes) == 0 && strings.HasPrefix(query, "state_") {
		nodes = where(idField, query)
	}
	if address := strings.TrimPrefix(query, (&Map{URL: x.head.URL}).Origin()); len(nodes) == 0 && strings.HasPrefix(address, "/") {
		if nodes = where(urlField, address); len(nodes) == 0 {
			nodes = where(routeField, address)
		}
		// A page's dialogs and tabs share its address.
		if opened := slices.DeleteFunc(slices.Clone(nodes), func(node int) bool { return !x.isAddressable(node) }); len(opened) > 0 {
			return opened
		}
	}
	if len(nodes) > 0 {
		return nodes
	}
	for row := range strings.Lines(x.head.Features) {
		if fields := strings.Split(row, "\t"); fields[0] == query || strings.EqualFold(fields[1], query) {
			if entry, _ := strconv.Atoi(fields[2]); !slices.Contains(nodes, entry) { // The index has written it.
				nodes = append(nodes, entry)
			}
		}
	}
	return nodes
}

type match struct {
	node  int
	score float64
	// isWhole is true if every word of the query has been found.
	isWhole bool
}

// fillers are left out of "the settings page".
var fillers = []string{"the", "a", "an", "page", "screen"}

// rank weighs a word by where it stands, and favours a name that has few other words.
func (x *Index) rank(query string) (ranked []match) {
	words := wordsOf(query)
	if telling := without(words, fillers); len(telling) > 0 {
		words = telling
	}
	spaced := make([]string, len(words))
	for at, word := range words {
		words[at] = x.corrected(word)
		spaced[at] = " " + words[at] + " "
	}
	for node := range x.rows {
		name, others := x.field(node, nameWordsField), x.field(node, otherWordsField)
		var score, inName, found float64
		for at, word := range words {
			switch {
			case strings.Contains(name, spaced[at]):
				score, inName = score+1, inName+1
			case strings.Contains(name, word):
				score, inName = score+0.7, inName+1
			case strings.Contains(others, spaced[at][:len(word)+1]):
				score += 0.5
			default:
				continue
			}
			found++
		}
		if total := float64(len(words)); found > 0 {
			share := min(1, inName/float64(strings.Count(name, " ")-1))
			ranked = append(ranked, match{node, score/total + share*share/2, found == total})
		}
	}
	if slices.ContainsFunc(ranked, func(each match) bool { return each.isWhole }) {
		ranked = slices.DeleteFunc(ranked, func(each match) bool { return !each.isWhole })
	}
	slices.SortFunc(ranked, func(a, b match) int { return cmp.Or(cmp.Compare(b.score, a.score), a.node-b.node) })
	return ranked
}

// corrected mends a word that is nowhere in the map. A number is never a slip for another.
func (x *Index) corrected(word string) string {
	const nearest = 0.3
	if strings.Contains(x.head.Words, word) || strings.ContainsFunc(word, unicode.IsDigit) {
		return word
	}
	best, bestDistance := word, nearest
	for known := range strings.SplitSeq(x.head.Words, " ") {
		if len(known) >= len(word)-2 && len(known) <= len(word)+2 {
			if distance := diag.Distance(word, known); distance < bestDistance {
				best, bestDistance = known, distance
			}
		}
	}
	return best
}

func (x *Index) only(query string, nodes []int) (int, error) {
	if len(nodes) == 1 {
		return nodes[0], nil
	}
	mistake := diag.New(diag.Ambiguous, "%q fits %d states", query, len(nodes)).WithHint("give one's whole name, or its id")
	for _, node := range nodes[:min(len(nodes), mostCandidates)] {
		mistake.Candidates = append(mistake.Candidates, x.candidate(node))
	}
	return 0, mistake
}

func (x *Index) unknown(query string, ranked []match) error {
	mistake := diag.New(diag.NotFound, "the map has no state %q", query).WithHint("waymark map plan lists its states")
	for _, each := range ranked[:min(len(ranked), mostCandidates)] {
		mistake.Candidates = append(mistake.Candidates, x.candidate(each.node))
	}
	if len(ranked) > 0 && ranked[0].isWhole {
		return mistake.WithHint("did you mean %q?", x.field(ranked[0].node, nameField))
	}
	return mistake
}

func (x *Index) candidate(node int) string {
	return fmt.Sprintf("%q at %s (%s)", x.field(node, nameField), x.field(node, routeField), x.field(node, idField))
}
