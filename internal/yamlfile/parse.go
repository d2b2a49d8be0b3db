package yamlfile

import (
	"encoding/json"
	"errors"
	"io"
	"regexp"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v4"

	"github.com/waymark/waymark/internal/diag"
)

// Limits, counted with aliases expanded.
const (
	maxNodes = 1_000_000
	maxDepth = 200
)

// Read parses the file at path.
func Read(path string) (*Node, error) {
	text, err := ReadText(path)
	if err != nil {
		return nil, err
	}
	return Parse(path, text)
}

// Parse parses one document. An empty one gives a Null node.
func Parse(name, text string) (*Node, error) {
	text = joinSurrogates(text)
	p := &parser{name: name, lines: strings.Split(text, "\n")}
	decoder := yaml.NewDecoder(strings.NewReader(text))
	var root *Node
	for {
		var document yaml.Node
		if err := decoder.Decode(&document); errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return nil, p.syntaxError(err)
		}
		node, err := p.convert(document.Content[0], 0)
		switch {
		case err != nil:
			return nil, err
		case node.Kind == Null:
		case root != nil:
			return nil, node.Errorf("the file holds a second document").WithHint("move what follows --- to a file of its own")
		default:
			root = node
		}
	}
	if root == nil {
		root = &Node{Place: p.place(1, 1)}
	}
	return root, p.mistakes.Err()
}

var jsonEscape = regexp.MustCompile(`(?i)\\ud[89ab][0-9a-f]{2}\\ud[c-f][0-9a-f]{2}|\\.`)

// joinSurrogates makes up for the one thing that JSON has and YAML lacks: an emoji written as two escapes.
func joinSurrogates(text string) string {
	if !json.Valid([]byte(text)) {
		return text
	}
	return jsonEscape.ReplaceAllStringFunc(text, func(escape string) string {
		if len(escape) > 2 {
			_ = json.Unmarshal([]byte(`"`+escape+`"`), &escape) // The whole text is valid.
		}
		return escape
	})
}

type parser struct {
	name     string
	lines    []string
	nodes    int
	mistakes diag.List
	// cursor remembers the last position looked up, so that a file on one long line is still read in linear time.
	cursor struct{ line, column, offset int }
}

func (p *parser) place(line, column int) diag.Place {
	line = min(max(line, 1), len(p.lines))
	return diag.Place{File: p.name, Line: line, Column: column, Source: p.lines[line-1]}
}

// sourceFrom returns the rest of the line at place.
func (p *parser) sourceFrom(place diag.Place) string {
	c := &p.cursor
	if c.line != place.Line || c.column > place.Column {
		c.line, c.column, c.offset = place.Line, 1, 0
	}
	for ; c.column < place.Column && c.offset < len(place.Source); c.column++ {
		_, size := utf8.DecodeRuneInString(place.Source[c.offset:])
		c.offset += size
	}
	return place.Source[c.offset:]
}

func (p *parser) convert(from *yaml.Node, depth int) (*Node, error) {
	node := &Node{Place: p.place(from.Line, from.Column)}
	if p.nodes++; p.nodes > maxNodes {
		return nil, node.Errorf("the file holds more than the limit of %d values, counting what aliases repeat", maxNodes)
	}
	if depth > maxDepth {
		return nil, node.Errorf("values nest deeper than the limit of %d, or an alias refers to itself", maxDepth)
	}
	source := p.sourceFrom(node.Place)
	// A block mapping starts where its first key does, and that key reports the tag.
	if from.Style&yaml.TaggedStyle != 0 || from.Kind == yaml.ScalarNode && strings.HasPrefix(source, "!") {
		p.mistakes.Add(node.Errorf("YAML reads a leading ! as a tag").
			WithHint(`put the value in quotes, or write "not" in an expression`))
	}
	switch from.Kind {
	case yaml.AliasNode:
		return p.convert(from.Alias, depth+1)
	case yaml.MappingNode:
		node.Kind = Map
		return node, p.convertEntries(node, from.Content, depth)
	case yaml.SequenceNode:
		node.Kind = List
		for _, child := range from.Content {
			item, err := p.convert(child, depth+1)
			if err != nil {
				return nil, err
			}
			node.Items = append(node.Items, item)
		}
	default:
		node.Text, node.quoted = from.Value, from.Style&^yaml.TaggedStyle != 0
		if node.quoted || node.Text != "" {
			node.Kind = Scalar
		}
		if after, found := strings.CutPrefix(source, node.Text); found && !node.quoted {
			node.lostComment = strings.TrimSpace(gluedComment.FindString(after))
		}
	}
	return node, nil
}

// gluedComment matches a comment that does not look like one: no space follows its #.
var gluedComment = regexp.MustCompile(`^ ?#[^\s#].*`)

func (p *parser) convertEntries(node *Node, content []*yaml.Node, depth int) error {
	var merged []Entry
	lineOf := map[string]int{}
	for i := 0; i < len(content); i += 2 {
		key, err := p.convert(content[i], depth+1)
		if err != nil {
			return err
		}
		value, err := p.convert(content[i+1], depth+1)
		if err != nil {
			return err
		}
		switch {
		case key.Kind != Scalar:
			p.mistakes.Add(key.Errorf("a key must be text").WithHint("variables are written \"${name}\", in quotes"))
		case key.Text == "<<" && !key.quoted:
			merged = append(merged, p.mergedEntries(value)...)
		case lineOf[key.Text] != 0:
			p.mistakes.Add(key.Errorf("%q is given twice", key.Text).
				WithHint("it is also on line %d; a new step starts with \"- \"", lineOf[key.Text]))
		default:
			lineOf[key.Text] = key.Place.Line
			node.Entries = append(node.Entries, Entry{key, value})
		}
	}
	for _, entry := range merged {
		if lineOf[entry.Key.Text] == 0 {
			lineOf[entry.Key.Text] = entry.Key.Place.Line
			node.Entries = append(node.Entries, entry)
		}
	}
	return nil
}

func (p *parser) mergedEntries(value *Node) []Entry {
	entries := value.Entries
	for _, item := range value.Items {
		entries = append(entries, p.mergedEntries(item)...)
	}
	if value.Kind != Map && value.Kind != List {
		p.mistakes.Add(value.Errorf("<< merges a mapping, not %s", value.shape()))
	}
	return entries
}
