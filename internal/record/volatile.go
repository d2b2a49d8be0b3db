package record

import (
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/waymark/waymark/internal/driver"
)

var (
	// changing matches a word that may be another next time: a number, a date, a time of day, or a jumble of letters.
	changing = regexp.MustCompile(`\d|\p{Ll}\p{Lu}+\p{Ll}*\p{Lu}+\p{Ll}*\p{Lu}|(?i:^\PL*(ago|today|yesterday|tomorrow|morning|afternoon|evening|[ap]m|(mon|tues|wednes|thurs|fri|satur|sun)day|` +
		`january|february|march|april|june|july|august|september|october|november|december|jan|feb|mar|apr|jun|jul|aug|sept?|oct|nov|dec|` +
		`[b-df-hj-np-tv-xz]{6,})\PL*$)`)
	// underWay matches a text that only stands in for the one to come.
	underWay = regexp.MustCompile(`(?i)(…|\.\.\.)$|^(loading|saving|sending|searching|uploading|processing|submitting|please wait)\b`)
)

// isVolatile is false for what a person has typed, as a run types the same.
func (c *composer) isVolatile(word string) bool {
	bare := strings.ToLower(strings.Trim(word, `.,:;!?"'“”()`))
	return changing.MatchString(word) && !slices.ContainsFunc(c.steps, func(each *step) bool {
		typed, is := each.deed.(*typing)
		return is && len(bare) > 2 && slices.Contains(strings.Fields(strings.ToLower(typed.entered())), bare)
	})
}

// stableMatch takes the whole text or, if some of it is volatile or it is long, its longest stretch of other words. It is
// nil where too little is left.
func (c *composer) stableMatch(text string) *driver.TextMatch {
	const mostWords, leastLetters = 12, 5
	if underWay.MatchString(text) {
		return nil
	}
	words := strings.Fields(text)
	var longest []string
	start := 0
	for at := range len(words) + 1 {
		if at == len(words) || c.isVolatile(words[at]) {
			if stretch := words[start:min(at, start+mostWords)]; len(strings.Join(stretch, "")) > len(strings.Join(longest, "")) {
				longest = stretch
			}
			start = at + 1
		}
	}
	switch stable := strings.Join(longest, " "); {
	case len(wordsOf(stable)) == 0:
		return nil
	case len(longest) == len(words):
		return driver.Exactly(text)
	case len(stable) >= leastLetters:
		return &driver.TextMatch{Contains: stable}
	default:
		return nil
	}
}

var partOfAnAddress = regexp.MustCompile(`[^/?#&=]+`)

// stableAddress returns what follows the host up to its first volatile part, and a pattern for all of that.
func (c *composer) stableAddress(address string) (start, pattern string) {
	rest, end := pathOf(address), 0
	start, pattern = rest, "//[^/]*"
	for _, part := range partOfAnAddress.FindAllStringIndex(rest, -1) {
		text, err := url.QueryUnescape(rest[part[0]:part[1]])
		if err == nil && !slices.ContainsFunc(strings.Fields(text), c.isVolatile) {
			continue
		}
		if start == rest {
			start = rest[:part[0]]
		}
		wildcard := map[bool]string{true: `\d+`, false: partOfAnAddress.String()}[strings.Trim(text, "0123456789") == "" && text != ""]
		pattern, end = pattern+regexp.QuoteMeta(rest[end:part[0]])+wildcard, part[1]
	}
	return start, pattern + regexp.QuoteMeta(rest[end:]) + "$"
}
