package yamlfile

import (
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// NodeOf turns a JSON-like value into a node that can be written.
func NodeOf(value any) *Node { return nodeOf(value, Node{}.Place) }

// Rewritten returns a copy in which change has had its way with each scalar, keys included.
func (n *Node) Rewritten(change func(scalar *Node) *Node) *Node {
	if n.Kind == Scalar {
		return change(n)
	}
	own := &Node{Kind: n.Kind, Place: n.Place}
	for _, item := range n.Items {
		own.Items = append(own.Items, item.Rewritten(change))
	}
	for _, entry := range n.Entries {
		own.Entries = append(own.Entries, Entry{entry.Key.Rewritten(change), entry.Value.Rewritten(change)})
	}
	return own
}

// With returns a mapping that has this value under key: in its old place, or else ahead of another key, or else last.
func (n *Node) With(key string, value *Node, aheadOf string) *Node {
	entries := slices.Clone(n.Entries)
	find := func(key string) int {
		return slices.IndexFunc(entries, func(entry Entry) bool { return entry.Key.Text == key })
	}
	entry := Entry{n.WithText(key), value}
	if at := find(key); at >= 0 {
		entries[at] = entry
	} else if at := find(aheadOf); at >= 0 {
		entries = slices.Insert(entries, at, entry)
	} else {
		entries = append(entries, entry)
	}
	return n.WithEntries(entries)
}

// Line writes a node on one line. A mapping at its top gets no braces, as in "click: Save, timeout: 1s".
func (n *Node) Line() string {
	if len(n.Entries) == 0 {
		return n.inline()
	}
	text := n.inline()
	return text[1 : len(text)-1]
}

func (n *Node) inline() string {
	var parts []string
	for _, item := range n.Items {
		parts = append(parts, item.inline())
	}
	for _, entry := range n.Entries {
		parts = append(parts, entry.Key.inline()+": "+entry.Value.inline())
	}
	switch n.Kind {
	case List:
		return "[" + strings.Join(parts, ", ") + "]"
	case Map:
		return "{" + strings.Join(parts, ", ") + "}"
	case Scalar:
		return n.scalar()
	default:
		return "null"
	}
}

// needsNoQuotes holds inside braces too.
var needsNoQuotes = regexp.MustCompile(`^(-?[\pL\pN_/.+(])([\pL\pN_/.+()=@' -]*[\pL\pN_/.+()'])?$`)

func (n *Node) scalar() string {
	bare := Node{Kind: Scalar, Text: n.Text}
	if needsNoQuotes.MatchString(n.Text) && !strings.HasPrefix(n.Text, "...") && (!n.quoted || bare.IsText() && !bare.isWrittenNull()) {
		return n.Text
	}
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(n.Text) // A string always encodes.
	return onlyInJSON.ReplaceAllStringFunc(strings.TrimSuffix(text.String(), "\n"), func(character string) string {
		return fmt.Sprintf(`\u%04x`, []rune(character)[0])
	})
}

// onlyInJSON matches what a JSON string may hold as it is, and a YAML one may not.
var onlyInJSON = regexp.MustCompile(`[\x7f-\x9f\x{feff}\x{fffe}\x{ffff}]`)

// Document writes a mapping as a person would: what fits on a line stands in braces, and lists of mappings do not.
func (n *Node) Document() string {
	var text strings.Builder
	writeEntries(&text, n, "", "")
	return text.String()
}

// writeEntries starts the first line with lead, and the others with indent.
func writeEntries(text *strings.Builder, mapping *Node, lead, indent string) {
	const widest = 120
	for _, entry := range mapping.Entries {
		start, value := lead+entry.Key.inline()+":", entry.Value
		switch lead = indent; {
		case value.hasListOfMappings() && value.Kind == List:
			text.WriteString(start + "\n")
			writeItems(text, value, indent+"  ")
		case len(value.Entries) > 0 && (indent == "" || value.hasListOfMappings() || len(start+value.inline()) >= widest):
			text.WriteString(start + "\n")
			writeEntries(text, value, indent+"  ", indent+"  ")
		default:
			text.WriteString(start + " " + value.inline() + "\n")
		}
	}
}

func writeItems(text *strings.Builder, list *Node, indent string) {
	for _, item := range list.Items {
		if len(item.Entries) > 0 {
			writeEntries(text, item, indent+"- ", indent+"  ")
		} else {
			text.WriteString(indent + "- " + item.inline() + "\n")
		}
	}
}

// hasListOfMappings passes over points.
func (n *Node) hasListOfMappings() bool {
	isMoreThanAPoint := func(item *Node) bool {
		return len(item.Entries) > 0 && (item.Get("x") == nil || item.Get("y") == nil || len(item.Entries) > 2)
	}
	return slices.ContainsFunc(n.Items, isMoreThanAPoint) ||
		slices.ContainsFunc(n.Entries, func(entry Entry) bool { return entry.Value.hasListOfMappings() })
}

// JSON writes a node with its keys in their order.
func (n *Node) JSON() []byte {
	var parts []string
	for _, item := range n.Items {
		parts = append(parts, string(item.JSON()))
	}
	for _, entry := range n.Entries {
		parts = append(parts, string(NodeOf(entry.Key.Text).JSON())+":"+string(entry.Value.JSON()))
	}
	switch {
	case n.Kind == List:
		return []byte("[" + strings.Join(parts, ",") + "]")
	case n.Kind == Map:
		return []byte("{" + strings.Join(parts, ",") + "}")
	case n.Kind == Null:
		return []byte("null")
	case n.IsText():
		text, _ := json.Marshal(n.Text) // A string always encodes.
		return text
	default:
		return []byte(n.Text)
	}
}
