package action

import (
	"net/url"
	"regexp"
	"strings"

	"github.com/waymark/waymark/internal/driver"
	"github.com/waymark/waymark/internal/flow"
)

// pattern matches addresses. As a string it is the whole address, in which * stands for anything; one without a query
// takes any query.
type pattern struct {
	// prefix starts every address that fits, and may be "".
	prefix string
	test   func(string) bool
}

func (o *Outline) checkPattern(match *driver.TextMatch) {
	if strings.HasPrefix(wholeText(match), "/") {
		o.NeedBaseURL()
	}
}

// literalStart is as much of an address as a browser is sure to spell the same.
var literalStart = regexp.MustCompile(`^[a-z]+://[a-z0-9.-]+[A-Za-z0-9/:._-]*`)

func newPattern(match *driver.TextMatch, base flow.BaseURL) (pattern, error) {
	written := wholeText(match)
	if written == "" {
		return pattern{test: match.Tester()}, nil
	}
	if !strings.HasPrefix(written, "*") {
		var err error
		if written, err = base.Resolve(written); err != nil {
			return pattern{}, err
		}
	}
	source := strings.ReplaceAll(regexp.QuoteMeta(unescaped(written)), `\*`, `.*`)
	if !strings.Contains(written, "?") {
		source += `(\?.*)?`
	}
	if !strings.Contains(written, "#") {
		source += `(#.*)?`
	}
	whole := regexp.MustCompile("^" + strings.ToValidUTF8(source, "\uFFFD") + "$")
	return pattern{prefix: literalStart.FindString(written), test: whole.MatchString}, nil
}

func unescaped(address string) string {
	if plain, err := url.PathUnescape(address); err == nil {
		return plain
	}
	return address
}

func (p pattern) fits(address string) bool { return p.test(address) || p.test(unescaped(address)) }

func methodFits(wanted, method string) bool { return wanted == "" || strings.EqualFold(wanted, method) }
