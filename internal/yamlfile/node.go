// Package yamlfile reads the YAML and JSON files that users write, strictly and with positions, and decodes them into
// tagged structs.
package yamlfile

import (
	"maps"
	"math"
	"slices"
	"strconv"

	"github.com/waymark/waymark/internal/diag"
)

// Kind is the shape of a node.
type Kind int

// The shapes. Null is a key with nothing after it; a written "null" or "~" is a Scalar.
const (
	Null Kind = iota
	Scalar
	List
	Map
)

// Node is one value of a file, with aliases and merge keys already expanded.
type Node struct {
	Kind    Kind
	Place   diag.Place
	Text    string
	Items   []*Node
	Entries []Entry

	quoted bool
	// lostComment is the "#1" of `Order #1`: what YAML took for a comment, though it was likely meant as text.
	lostComment string
	// computed marks a node made from an expression's result, whose text is data and never a template.
	computed bool
	handle   Handle
}

// Handle is an expression's result that reads as text, and fills the "ref" key of a struct that has one.
type Handle interface {
	HandleText() string
	HandleRef() string
}

// Entry is one key of a mapping with its value.
type Entry struct {
	Key   *Node
	Value *Node
}

// Get returns the value under key, or nil.
func (n *Node) Get(key string) *Node {
	for _, entry := range n.Entries {
		if entry.Key.Text == key {
			return entry.Value
		}
	}
	return nil
}

// WithEntries returns a mapping at the same place that holds only the given entries.
func (n *Node) WithEntries(entries []Entry) *Node {
	return &Node{Kind: Map, Place: n.Place, Entries: entries}
}

// Errorf reports a mistake at this node.
func (n *Node) Errorf(format string, args ...any) *diag.Error {
	return diag.New(diag.Invalid, format, args...).At(n.Place)
}

func (n *Node) isWrittenNull() bool {
	return n.Kind == Scalar && !n.quoted && slices.Contains([]string{"null", "Null", "NULL", "~"}, n.Text)
}

func (n *Node) shape() string {
	return [...]string{"nothing", strconv.Quote(n.Text), "a list", "a mapping"}[n.Kind]
}

// Infer gives unquoted text its type. It is a number or a boolean only if that prints back as the same text, so
// 012345, 1.10, +49151 and no stay what they look like.
func Infer(text string) any {
	const largestExact = 1 << 53
	if text == "true" || text == "false" {
		return text == "true"
	}
	number, err := strconv.ParseFloat(text, 64)
	if err != nil || !(math.Abs(number) < largestExact) || text == "-0" || strconv.FormatFloat(number, 'f', -1, 64) != text {
		return text
	}
	if number == math.Trunc(number) {
		return int(number)
	}
	return number
}

// nodeOf turns the result of an expression into a node, so that it is decoded by the same rules as written values.
func nodeOf(value any, place diag.Place) *Node {
	node := &Node{Kind: Scalar, Place: place, computed: true}
	switch value := value.(type) {
	case nil:
		node.Kind = Null
	case []any:
		node.Kind = List
		for _, item := range value {
			node.Items = append(node.Items, nodeOf(item, place))
		}
	case map[string]any:
		node.Kind = Map
		for _, key := range slices.Sorted(maps.Keys(value)) {
			node.Entries = append(node.Entries, Entry{nodeOf(key, place), nodeOf(value[key], place)})
		}
	case Handle:
		node.Text, node.quoted, node.handle = value.HandleText(), true, value
	case string:
		node.Text, node.quoted = value, true
	case bool:
		node.Text = strconv.FormatBool(value)
	case int:
		node.Text = strconv.Itoa(value)
	case float64:
		node.Text = strconv.FormatFloat(value, 'f', -1, 64)
	}
	return node
}

// IsText reports whether the node is a scalar that would not be read as a number or a boolean.
func (n *Node) IsText() bool {
	_, isText := Infer(n.Text).(string)
	return n.Kind == Scalar && (n.quoted || isText)
}

// WithText returns a scalar at the same place.
func (n *Node) WithText(text string) *Node {
	return &Node{Kind: Scalar, Place: n.Place, Text: text, computed: true}
}

// Named turns a list of values into a mapping with these keys. Any other node is returned as it is.
func (n *Node) Named(values []*Node, keys ...string) *Node {
	if len(values) != len(keys) {
		return n
	}
	entries := make([]Entry, len(keys))
	for i, key := range keys {
		entries[i] = Entry{n.WithText(key), values[i]}
	}
	return n.WithEntries(entries)
}
