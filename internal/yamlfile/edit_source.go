package yamlfile

import (
	"encoding/json"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"go.yaml.in/yaml/v4"
)

// source finds the bytes of a value in a text, of which the parser only tells the line and column of the start.
type source struct {
	text       string
	isJSON     bool
	lineStarts []int
}

// span is from one offset up to another.
type span struct{ start, end int }

var (
	// The parser counts all of these as the end of a line.
	lineBreak     = regexp.MustCompile(`[\n\x{85}\x{2028}\x{2029}]`)
	spaceAtStart  = regexp.MustCompile(`^(\s|#.*)*`)
	quotedAtStart = regexp.MustCompile(`(?s)^("([^"\\]|\\.)*"|'([^']|'')*')`)
	commentInGap  = regexp.MustCompile(`#.*`)
)

func isJSON(text string) bool { return json.Valid([]byte(text)) }

func newSource(text string) *source {
	s := &source{text: text, isJSON: isJSON(text), lineStarts: []int{0}}
	for _, found := range lineBreak.FindAllStringIndex(text, -1) {
		s.lineStarts = append(s.lineStarts, found[1])
	}
	return s
}

// start is that of the node's anchor, if it has one.
func (s *source) start(node *yaml.Node) int {
	const surrogatePair = len(`\ud83d\ude00`)
	at := s.lineStarts[min(node.Line, len(s.lineStarts))-1]
	for column := 1; column < node.Column && at < len(s.text); column++ {
		_, size := utf8.DecodeRuneInString(s.text[at:])
		if s.isJSON && s.text[at] == '\\' {
			// The parser has seen a pair as one character: see joinSurrogates.
			if size = len(jsonEscape.FindString(s.text[at:])); size != surrogatePair {
				column++
			}
		}
		at += size
	}
	return at
}

// contentStart is past the anchor.
func (s *source) contentStart(node *yaml.Node) int {
	if node.Anchor == "" {
		return s.start(node)
	}
	return s.skipSpace(s.anchorEnd(node))
}

func (s *source) anchorEnd(node *yaml.Node) int { return s.start(node) + len("&"+node.Anchor) }

// skipSpace skips comments too.
func (s *source) skipSpace(at int) int { return at + len(spaceAtStart.FindString(s.text[at:])) }

// past returns the offset after the mark if that comes next, and otherwise the one it was given.
func (s *source) past(at int, mark string) int {
	if next := s.skipSpace(at); strings.HasPrefix(s.text[next:], mark) {
		return next + len(mark)
	}
	return at
}

func isFlow(node *yaml.Node) bool { return node.Style&yaml.FlowStyle != 0 }

func isBlockScalar(node *yaml.Node) bool { return node.Style&(yaml.LiteralStyle|yaml.FoldedStyle) != 0 }

func isEmpty(node *yaml.Node) bool {
	return node.Kind == yaml.ScalarNode && node.Style == 0 && node.Value == ""
}

// hasBraces is false for a block mapping, and for the lone pair in `[label: Name]`.
func (s *source) hasBraces(mapping *yaml.Node) bool {
	return strings.HasPrefix(s.text[s.contentStart(mapping):], "{")
}

func (s *source) end(node *yaml.Node) int {
	switch {
	case node.Kind == yaml.AliasNode:
		return s.start(node) + len("*"+node.Value)
	case isEmpty(node) && node.Anchor != "":
		return s.anchorEnd(node)
	case node.Kind == yaml.ScalarNode:
		return s.scalarEnd(node)
	}
	end := s.contentStart(node) + len("[")
	if last := len(node.Content) - 1; last >= 0 && node.Kind == yaml.MappingNode {
		end = s.entry(pair{node.Content[last-1], node.Content[last]}).end
	} else if last >= 0 {
		end = s.end(node.Content[last])
	}
	switch {
	case node.Kind == yaml.SequenceNode && isFlow(node):
		return s.past(s.past(end, ","), "]")
	case node.Kind == yaml.MappingNode && s.hasBraces(node):
		return s.past(s.past(end, ","), "}")
	}
	return end
}

func (s *source) entry(entry pair) span {
	if isEmpty(entry.value) && entry.value.Anchor == "" {
		return span{s.start(entry.key), s.past(s.end(entry.key), ":")}
	}
	return span{s.start(entry.key), s.end(entry.value)}
}

func (s *source) scalarEnd(node *yaml.Node) int {
	start := s.contentStart(node)
	switch {
	case isBlockScalar(node) && strings.TrimSpace(node.Value) == "":
		return len(s.text) - len(strings.TrimLeft(s.text[start:], "|>+-123456789"))
	case isBlockScalar(node):
		return s.lineEnd(s.pastWords(s.lineEnd(start), node.Value))
	case node.Style != 0:
		return start + len(quotedAtStart.FindString(s.text[start:]))
	default:
		return s.pastWords(start, node.Value)
	}
}

// pastWords follows a value that has no escapes, so that it differs from its source only in the space between words.
func (s *source) pastWords(at int, value string) int {
	for word := range strings.FieldsSeq(value) {
		at = len(s.text) - len(strings.TrimPrefix(strings.TrimLeftFunc(s.text[at:], unicode.IsSpace), word))
	}
	return at
}

// comments finds those within a span that holds the given nodes: what starts with # and is no part of a scalar.
func (s *source) comments(within span, nodes ...*yaml.Node) (found []span) {
	at := within.start
	skipTo := func(text span) {
		for _, comment := range commentInGap.FindAllStringIndex(s.text[at:max(at, text.start)], -1) {
			found = append(found, span{at + comment[0], at + comment[1]})
		}
		at = max(at, text.end)
	}
	walk(&yaml.Node{Content: nodes}, func(node *yaml.Node) {
		if node.Kind != yaml.ScalarNode || isEmpty(node) {
			return
		}
		text := span{s.contentStart(node), s.end(node)}
		if isBlockScalar(node) {
			text.start = min(s.lineEnd(text.start), text.end)
		}
		skipTo(text)
	})
	skipTo(span{within.end, within.end})
	return found
}

func (s *source) lineStart(at int) int { return strings.LastIndexByte(s.text[:at], '\n') + 1 }

func (s *source) lineEnd(at int) int {
	rest, _, _ := strings.Cut(s.text[at:], "\n")
	return at + len(rest)
}

func (s *source) blanksBefore(at int) int { return len(strings.TrimRight(s.text[:at], " \t")) }

func (s *source) blanksAfter(at int) int {
	return len(s.text) - len(strings.TrimLeft(s.text[at:], " \t"))
}

func (s *source) startsLine(at int) bool { return s.blanksBefore(at) == s.lineStart(at) }

func (s *source) endsLine(at int) bool { return s.blanksAfter(at) == s.lineEnd(at) }

// newLineAt starts a line that is indented as far as the offset is.
func (s *source) newLineAt(at int) string {
	before := s.text[s.lineStart(at):at]
	if s.startsLine(at) {
		return "\n" + before
	}
	return "\n" + strings.Repeat(" ", utf8.RuneCountInString(before))
}
