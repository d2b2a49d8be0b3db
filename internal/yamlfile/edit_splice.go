package yamlfile

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"go.yaml.in/yaml/v4"
)

// splice puts a text in place of a span.
type splice struct {
	span
	text string
	// order places it among the insertions at the same offset.
	order int
}

func (e *editor) insert(at int, text string) {
	e.splices = append(e.splices, splice{span: span{at, at}, text: text})
}

// insertLines comes after any other insertion at the offset, which a comment at its end would swallow.
func (e *editor) insertLines(at int, text string) {
	e.splices = append(e.splices, splice{span{at, at}, text, 1})
}

// replace keeps the comments among the nodes of the span, after the new text.
func (e *editor) replace(old span, text string, nodes ...*yaml.Node) {
	comments, newLine := e.comments(old, nodes...), e.newLineAt(old.start)
	var parts []string
	for i, comment := range comments {
		switch {
		case i == 0 && text == "" && e.startsLine(old.start):
		case i == 0 && comment.start < e.lineEnd(old.start):
			parts = append(parts, cmp.Or(e.text[e.blanksBefore(comment.start):comment.start], " "))
		default:
			parts = append(parts, newLine)
		}
		parts = append(parts, e.text[comment.start:comment.end])
	}
	if len(comments) > 0 && !e.endsLine(old.end) {
		parts = append(parts, newLine[:max(len(newLine)-(e.blanksAfter(old.end)-old.end), 1)])
	}
	e.splices = append(e.splices, splice{span: old, text: text})
	if len(parts) > 0 {
		e.insertLines(old.end, strings.Join(parts, ""))
	}
}

func (e *editor) replaceValue(node *yaml.Node, with *Node) {
	if sameValue(e.read(node), with) {
		return
	}
	old, text := span{e.contentStart(node), e.end(node)}, e.written(with, node.Style)
	before := strings.TrimRight(e.text[:old.start], " \t\n")
	switch {
	case node.Kind == yaml.MappingNode && !isFlow(node) && len(e.comments(old, node)) == 0 &&
		strings.HasSuffix(before, ":") && !strings.Contains(before[e.lineStart(len(before)):], "#"):
		// What is left of a block goes up beside its key.
		old.start, text = len(before), " "+text
	case !e.isJSON && strings.HasSuffix(e.text[:old.start], ":"):
		text = " " + text
	}
	e.replace(old, text, node)
}

// replaceEntries puts each new entry in the place of an old one for as long as those stand together, so that a comment
// stays on its line and what has not changed keeps its spelling.
func (e *editor) replaceEntries(mapping *yaml.Node, goes func(pair) bool, with []Entry) {
	pairs := pairsOf(mapping)
	if isFlow(mapping) && !e.hasBraces(mapping) {
		e.insert(e.start(mapping), "{")
		defer e.insert(e.end(mapping), "}")
	}
	first := slices.IndexFunc(pairs, goes)
	if first < 0 {
		e.insertFirst(mapping, with)
		return
	}
	next := first
	for ; next < len(pairs) && goes(pairs[next]) && len(with) > 0; next, with = next+1, with[1:] {
		e.replaceEntry(pairs[next], with[0])
	}
	for _, entry := range with {
		last := e.entry(pairs[next-1])
		if text := e.separator(mapping, last.start) + e.writtenEntry(entry); isFlow(mapping) {
			e.insert(last.end, text)
		} else {
			e.insertLines(e.lineEnd(last.end), text)
		}
	}
	e.removeEntries(mapping, func(i int) bool { return i >= next && goes(pairs[i]) })
}

func (e *editor) insertFirst(mapping *yaml.Node, with []Entry) {
	if len(mapping.Content) == 0 {
		e.replaceValue(mapping, &Node{Kind: Map, Entries: with})
		return
	}
	at := e.start(mapping.Content[0])
	for _, entry := range with {
		e.insert(at, e.writtenEntry(entry)+e.separator(mapping, at))
	}
}

// separator parts a new entry from the one whose key is at the offset.
func (e *editor) separator(mapping *yaml.Node, at int) string {
	switch {
	case !isFlow(mapping):
		return e.newLineAt(at)
	case e.startsLine(at):
		return "," + e.newLineAt(at)
	default:
		return ", "
	}
}

func (e *editor) replaceEntry(old pair, with Entry) {
	sameKey := old.name() == with.Key.Text
	switch {
	case sameKey && sameValue(e.read(old.value), with.Value):
	case sameKey && old.value.Kind == yaml.MappingNode && len(with.Value.Entries) > 0:
		e.replaceEntries(old.value, func(pair) bool { return true }, with.Value.Entries)
	case sameKey && old.value.Kind == yaml.ScalarNode && !isEmpty(old.value):
		e.replaceValue(old.value, with.Value)
	default:
		e.replace(e.entry(old), e.writtenEntry(with), old.key, old.value)
	}
}

func (e *editor) removeEntries(mapping *yaml.Node, goes func(i int) bool) {
	pairs := pairsOf(mapping)
	commaAfter := func(i int) (comma span, found bool) {
		end := e.entry(pairs[i]).end
		past := e.past(end, ",")
		return span{past - 1, past}, past > end && isFlow(mapping) && e.hasBraces(mapping)
	}
	_, endsInComma := commaAfter(len(pairs) - 1)
	lastKept := len(pairs) - 1
	for lastKept >= 0 && goes(lastKept) {
		lastKept--
	}
	// What stands together on a line goes as one, as only that shows whether anything is left of the line.
	var stretch span
	var nodes []*yaml.Node
	add := func(next span, inside ...*yaml.Node) {
		if stretch.end == 0 || e.blanksAfter(stretch.end) != next.start {
			e.remove(stretch, nodes)
			stretch, nodes = next, nil
		}
		stretch.end, nodes = next.end, append(nodes, inside...)
	}
	for i, entry := range pairs {
		if goes(i) {
			add(e.entry(entry), entry.key, entry.value)
		}
		if comma, found := commaAfter(i); found && (goes(i) || i == lastKept && !endsInComma) {
			add(comma)
		}
	}
	e.remove(stretch, nodes)
}

func (e *editor) remove(old span, nodes []*yaml.Node) {
	switch {
	case old.end == 0:
		return
	case !e.startsLine(old.start):
		old.start = e.blanksBefore(old.start)
	case len(e.comments(old, nodes...)) > 0:
	case e.endsLine(old.end):
		// With the line end before it, as the file's last line may have none of its own.
		old = span{max(e.lineStart(old.start)-1, 0), e.lineEnd(old.end)}
	default:
		old.end = e.blanksAfter(old.end)
	}
	e.replace(old, "", nodes...)
}

func (e *editor) writtenEntry(entry Entry) string {
	return e.written(&Node{Kind: Scalar, Text: entry.Key.Text, quoted: true}, 0) + ": " + e.written(entry.Value, 0)
}

func (e *editor) writtenMembers(node *Node) (parts []string) {
	for _, item := range node.Items {
		parts = append(parts, e.written(item, 0))
	}
	for _, entry := range node.Entries {
		parts = append(parts, e.writtenEntry(entry))
	}
	return parts
}

// written is a value on one line, and a text in the quotes of the one that it replaces.
func (e *editor) written(node *Node, style yaml.Style) string {
	switch parts := e.writtenMembers(node); {
	case node.Kind == List:
		return "[" + strings.Join(parts, ", ") + "]"
	case node.Kind == Map:
		return "{" + strings.Join(parts, ", ") + "}"
	case node.Kind == Null || node.isWrittenNull():
		return "null"
	case !node.IsText():
		return node.Text
	case style == yaml.SingleQuotedStyle && !strings.ContainsFunc(node.Text, func(r rune) bool { return !unicode.IsPrint(r) }):
		return "'" + strings.ReplaceAll(node.Text, "'", "''") + "'"
	}
	text := node.scalar()
	if text == node.Text && (e.isJSON || style == yaml.DoubleQuotedStyle) {
		// What needs no quotes needs no escapes.
		return `"` + text + `"`
	}
	return text
}
