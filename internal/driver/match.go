package driver

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/dlclark/regexp2"

	"github.com/waymark/waymark/internal/diag"
)

// TextMatch compares text whose white space is collapsed.
type TextMatch struct {
	Equals   *string `json:"equals,omitzero"    file:"short,unnamed"`
	Contains string  `json:"contains,omitempty"`
	Matches  Pattern `json:"matches,omitempty"`
}

// Exactly matches the whole text.
func Exactly(text string) *TextMatch { return &TextMatch{Equals: &text} }

// Validate requires exactly one way to match.
func (m *TextMatch) Validate() error {
	if m.Equals == nil && (m.Contains == "") == (m.Matches == "") {
		return diag.New(diag.Invalid, "a text match takes either contains or matches").
			WithHint("write the whole text, {contains: TEXT} or {matches: REGEX}")
	}
	return nil
}

func (m *TextMatch) String() string {
	switch {
	case m.Equals != nil:
		return strconv.Quote(*m.Equals)
	case m.Contains != "":
		return fmt.Sprintf("{contains: %q}", m.Contains)
	default:
		return fmt.Sprintf("{matches: '%s'}", m.Matches)
	}
}

// Pattern is a JavaScript regular expression.
type Pattern string

// Validate checks the syntax.
func (p Pattern) Validate() error {
	if _, err := p.compile(); err != nil {
		return diag.New(diag.Invalid, "%v", err).WithHint(`put a \ before punctuation that stands for itself, in single quotes`)
	}
	return nil
}

func (p Pattern) compile() (*regexp2.Regexp, error) {
	return regexp2.Compile(string(p), regexp2.ECMAScript|regexp2.Unicode)
}

// Tester is the match for text that is not in a page, such as a file's name or a request's address. A nil match takes
// any text.
func (m *TextMatch) Tester() func(text string) bool {
	switch {
	case m == nil:
		return func(string) bool { return true }
	case m.Equals != nil:
		return func(text string) bool { return text == *m.Equals }
	case m.Contains != "":
		return func(text string) bool { return strings.Contains(text, m.Contains) }
	}
	pattern, _ := m.Matches.compile() // Validated when it was decoded.
	pattern.MatchTimeout = time.Second
	return func(text string) bool {
		found, _ := pattern.MatchString(text) // A pattern that runs away matches nothing.
		return found
	}
}
