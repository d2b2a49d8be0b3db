package yamlfile

import (
	"regexp"
	"strings"

	"go.yaml.in/yaml/v4"
)

// addUnder puts the items or entries of added into the value of one of root's entries, before the member at the index.
func (e *editor) addUnder(root *yaml.Node, entry pair, at int, added *Node) {
	value := entry.value
	switch {
	case len(value.Content) == 0:
		e.fill(root, entry, added)
	case isFlow(value):
		e.addInBrackets(value, at, e.writtenMembers(added))
	default:
		// Straight after what comes before, so that a comment above the next member stays with it.
		indent, end := e.indentAt(e.contentStart(value)), e.lineEnd(e.headEnd(entry))
		if at > 0 {
			end = e.endOfLines(value, at-1)
		}
		e.insertLines(end, blockLines(added, indent))
	}
}

// addKey puts an entry into root, before the one at the index.
func (e *editor) addKey(root *yaml.Node, at int, added Entry) {
	if isFlow(root) {
		e.addInBrackets(root, at, []string{e.writtenEntry(added)})
		return
	}
	start := e.start(pairsOf(root)[at].key)
	text := added.Key.inline() + ":" + blockLines(added.Value, e.indentBelow(root))
	if at == 0 {
		// A comment above the first key is the file's.
		e.insert(start, text+e.newLineAt(start))
	} else {
		e.insertLines(e.endOfLines(root, at-1), e.newLineAt(start)+text)
	}
}

// fill gives members to a value that is null or has only its brackets.
func (e *editor) fill(root *yaml.Node, entry pair, added *Node) {
	value, head := entry.value, e.headEnd(entry)
	old := span{head, head}
	if !isEmpty(value) {
		old = span{e.contentStart(value), e.end(value)}
	}
	switch key := e.start(entry.key); {
	case !isFlow(root):
		if !isEmpty(value) {
			e.remove(old, []*yaml.Node{value})
		}
		e.insertLines(e.lineEnd(old.end), blockLines(added, e.indentBelow(root)))
	case isEmpty(value):
		e.insert(head, " "+e.written(added, 0))
	case e.startsLine(key):
		newLine, brackets := "\n"+e.indentBelow(root), (&Node{Kind: added.Kind}).inline()
		e.replace(old, brackets[:1]+newLine+strings.Join(e.writtenMembers(added), ","+newLine)+e.newLineAt(key)+brackets[1:], value)
	default:
		e.replace(old, e.written(added, 0), value)
	}
}

// addInBrackets gives each new member a line if its neighbour has one.
func (e *editor) addInBrackets(node *yaml.Node, at int, texts []string) {
	neighbour := e.member(node, max(at-1, 0))
	separator, onLines := e.separator(node, neighbour.start), e.startsLine(neighbour.start)
	joined, newLine := strings.Join(texts, separator), e.newLineAt(neighbour.start)
	opened, pastComma := e.contentStart(node)+len("["), e.past(neighbour.end, ",")
	switch {
	case at == 0 && onLines:
		e.insertLines(e.lineEnd(opened), newLine+joined+",")
	case at == 0:
		e.insert(neighbour.start, joined+separator)
	case e.skipSpace(pastComma) <= e.lineEnd(pastComma) || !onLines:
		e.insert(neighbour.end, separator+joined)
	case pastComma > neighbour.end:
		e.insertLines(e.lineEnd(pastComma), newLine+joined+",")
	default:
		e.insert(neighbour.end, ",")
		e.insertLines(e.lineEnd(neighbour.end), newLine+joined)
	}
}

// member is an item of a list or an entry of a mapping.
func (s *source) member(node *yaml.Node, i int) span {
	if node.Kind == yaml.MappingNode {
		return s.entry(pairsOf(node)[i])
	}
	return span{s.start(node.Content[i]), s.end(node.Content[i])}
}

// headEnd is past an entry's colon, and past the anchor of its value.
func (s *source) headEnd(entry pair) int {
	if entry.value.Anchor != "" {
		return s.anchorEnd(entry.value)
	}
	return s.past(s.end(entry.key), ":")
}

// endOfLines is where a line can follow a member of a block: past the comments that are indented as its own content is.
func (e *editor) endOfLines(block *yaml.Node, i int) int {
	var last *yaml.Node
	if block.Kind == yaml.MappingNode {
		last = pairsOf(block)[i].value
	} else {
		last = block.Content[i]
	}
	for len(last.Content) > 0 {
		last = last.Content[len(last.Content)-1]
	}
	end := e.lineEnd(e.member(block, i).end)
	if isBlockScalar(last) {
		end = e.closeBlockScalar(last, end)
	}
	for deeper := "\n" + e.indentAt(e.contentStart(block)) + " "; strings.HasPrefix(e.text[end:], deeper); {
		next := e.blanksAfter(end + 1)
		if !strings.HasPrefix(e.text[next:], "#") {
			break
		}
		end = e.lineEnd(next)
	}
	return end
}

var blockScalarHeader = regexp.MustCompile(`^[|>][-+1-9]*`)

// closeBlockScalar goes from the end of a text's last word past the blank lines that are part of it.
func (e *editor) closeBlockScalar(node *yaml.Node, end int) int {
	words := strings.TrimRight(node.Value, " \t\n")
	blank := node.Value[len(words):]
	if words != "" {
		blank = strings.TrimSuffix(blank, "\n")
	}
	for range strings.Count(blank, "\n") {
		end = e.lineEnd(min(end+1, len(e.text)))
	}
	start := e.contentStart(node)
	if header := blockScalarHeader.FindString(e.text[start:]); end == len(e.text) && words != "" && !strings.Contains(header, "-") {
		// The file has no final newline, and the text would gain the one that now follows it.
		e.splices = append(e.splices, splice{span: span{start, start + len(header)}, text: strings.ReplaceAll(header, "+", "") + "-"})
	}
	return end
}

func (s *source) indentAt(at int) string { return s.newLineAt(at)[1:] }

// indentBelow is the file's own indentation for what is under a top-level key.
func (s *source) indentBelow(root *yaml.Node) string {
	top := s.indentAt(s.start(root.Content[0]))
	if isFlow(root) && top != "" && s.startsLine(s.start(root.Content[0])) {
		return top + top
	}
	for _, entry := range pairsOf(root) {
		if len(entry.value.Content) > 0 && !isFlow(entry.value) {
			if indent := s.indentAt(s.contentStart(entry.value)); len(indent) > len(top) {
				return indent
			}
		}
	}
	return top + "  "
}

// blockLines has a line end before each line and none after the last, as the file's last line may have none.
func blockLines(members *Node, indent string) string {
	var text strings.Builder
	writeItems(&text, members, indent)
	writeEntries(&text, members, indent, indent)
	return "\n" + strings.TrimSuffix(text.String(), "\n")
}
