package yamlfile

import (
	"cmp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/waymark/waymark/internal/diag"
)

// Edit replaces some keys of one value of a file.
type Edit struct {
	// Node was parsed from that file. It is a scalar, as in `click: Save`, or a mapping.
	Node *Node
	// Keys are those of the mapping to take out. A scalar is replaced whole.
	Keys []string
	// With is a mapping whose entries go where the first removed key stood, or else first. It may be a scalar when
	// nothing else would be left of Node.
	With *Node
}

// EditFile makes all of the edits or none, and leaves every other byte as it is. parsedText is what ReadText gave when
// the nodes were parsed, and a file that no longer reads the same is refused.
func EditFile(path, parsedText string, edits []Edit) error {
	file, err := readStored(path, parsedText)
	if err != nil {
		return err
	}
	before, err := Parse(path, parsedText)
	if err != nil {
		return err
	}
	editor := newEditor(path, parsedText)
	planned := map[spot]Edit{}
	for _, edit := range edits {
		if earlier, twice := planned[spotOf(edit.Node)]; twice {
			if !slices.Equal(earlier.Keys, edit.Keys) || !sameValue(earlier.With, edit.With) {
				return edit.Node.Errorf("cannot edit this value in two ways at once").WithHint(editByHand)
			}
			continue
		}
		planned[spotOf(edit.Node)] = edit
		if err := editor.plan(edit); err != nil {
			return err
		}
	}
	if len(editor.splices) == 0 {
		return nil
	}
	text, isRight := editor.apply(file, edited(before, planned))
	if !isRight {
		return edits[0].Node.Errorf("cannot edit the file without changing what else it says").WithHint(editByHand)
	}
	return file.write(text)
}

const editByHand = "make the change by hand"

// spot tells a value from the others of its file. A block mapping starts where its first key does.
type spot struct {
	line, column int
	kind         Kind
}

func spotOf(node *Node) spot { return spot{node.Place.Line, node.Place.Column, node.Kind} }

// edited is what the file should say afterwards.
func edited(node *Node, edits map[spot]Edit) *Node {
	own := *node
	own.Items, own.Entries = nil, nil
	for _, item := range node.Items {
		own.Items = append(own.Items, edited(item, edits))
	}
	edit, isEdited := edits[spotOf(node)]
	if isEdited && node.Kind == Scalar {
		return edit.With
	}
	at := -1
	for i, entry := range node.Entries {
		if !slices.Contains(edit.Keys, entry.Key.Text) {
			own.Entries = append(own.Entries, Entry{entry.Key, edited(entry.Value, edits)})
		} else if at < 0 {
			at = i
		}
	}
	if isEdited && edit.With.Kind != Map && len(own.Entries) == 0 {
		return edit.With
	} else if isEdited {
		own.Entries = slices.Insert(own.Entries, max(at, 0), edit.With.Entries...)
	}
	return &own
}

func sameValue(a, b *Node) bool {
	if aIsNull, bIsNull := a.Kind == Null || a.isWrittenNull(), b.Kind == Null || b.isWrittenNull(); aIsNull || bIsNull {
		return aIsNull == bIsNull
	}
	return a.Kind == b.Kind && a.Text == b.Text && a.IsText() == b.IsText() && slices.EqualFunc(a.Items, b.Items, sameValue) &&
		slices.EqualFunc(a.Entries, b.Entries, func(a, b Entry) bool { return a.Key.Text == b.Key.Text && sameValue(a.Value, b.Value) })
}

// editor turns edits into splices of a text.
type editor struct {
	*source
	parser *parser
	values map[spot]*yaml.Node
	// shared holds the values that an alias repeats or a merge key brings in, and all that is inside them.
	shared  map[*yaml.Node]bool
	splices []splice
}

// newEditor takes a text that Parse has accepted.
func newEditor(name, text string) *editor {
	e := &editor{
		source: newSource(text), parser: &parser{name: name, lines: strings.Split(joinSurrogates(text), "\n")},
		values: map[spot]*yaml.Node{}, shared: map[*yaml.Node]bool{},
	}
	decoder := yaml.NewDecoder(strings.NewReader(joinSurrogates(text)))
	for {
		var document yaml.Node
		if decoder.Decode(&document) != nil {
			return e
		}
		walk(&document, e.index)
	}
}

func walk(node *yaml.Node, visit func(*yaml.Node)) {
	visit(node)
	for _, child := range node.Content {
		walk(child, visit)
	}
}

func (e *editor) index(node *yaml.Node) {
	share := func(value *yaml.Node) {
		if !e.shared[value] {
			walk(value, func(inside *yaml.Node) { e.shared[inside] = true })
		}
	}
	place := e.parser.place(node.Line, node.Column)
	switch node.Kind {
	case yaml.AliasNode:
		share(node.Alias)
	case yaml.ScalarNode:
		e.values[spot{place.Line, place.Column, Scalar}] = node
	case yaml.MappingNode:
		e.values[spot{place.Line, place.Column, Map}] = node
		for _, entry := range pairsOf(node) {
			if entry.isMerge() {
				share(entry.value)
			}
		}
	}
}

// pair is an entry as it is written.
type pair struct{ key, value *yaml.Node }

func pairsOf(mapping *yaml.Node) (pairs []pair) {
	for both := range slices.Chunk(mapping.Content, 2) {
		pairs = append(pairs, pair{both[0], both[1]})
	}
	return pairs
}

func (p pair) name() string { return cmp.Or(p.key.Alias, p.key).Value }

func (p pair) isMerge() bool { return p.name() == "<<" && p.key.Style == 0 }

// read gives a part of the text as Parse does.
func (e *editor) read(node *yaml.Node) *Node {
	e.parser.nodes = 0
	value, _ := e.parser.convert(node, 0) // The whole text converts.
	return value
}

// apply gives the file's text with the splices, and reports whether that says what it should.
func (e *editor) apply(file *storedFile, want *Node) (text string, isRight bool) {
	text, apart := file.spliced(e.splices)
	after, err := Parse(file.path, lineEnds.Replace(text))
	return text, apart && err == nil && sameValue(after, want) && (!e.isJSON || isJSON(text))
}

func (e *editor) plan(edit Edit) error {
	node := e.values[spotOf(edit.Node)]
	if node == nil {
		return diag.New(diag.Invalid, "cannot edit this value, as it is not text or a mapping of the file").At(edit.Node.Place).WithHint(editByHand)
	}
	goes := func(entry pair) bool { return slices.Contains(edit.Keys, entry.name()) }
	if reason := e.sharing(node, edit.Keys); reason != "" {
		return edit.Node.Errorf("cannot edit this value, as %s", reason).WithHint("the edit could change other steps; " + editByHand)
	}
	switch {
	case node.Kind == yaml.MappingNode && edit.With.Kind == Map:
		e.replaceEntries(node, goes, edit.With.Entries)
	case slices.ContainsFunc(pairsOf(node), func(entry pair) bool { return !goes(entry) }):
		return edit.Node.Errorf("cannot replace this mapping with %s, as it has other keys", edit.With.shape()).WithHint(editByHand)
	default:
		e.replaceValue(node, edit.With)
	}
	return nil
}

// sharing says how the keys of a value, or the value itself, are tied to another part of the file, if they are.
func (e *editor) sharing(node *yaml.Node, keys []string) (reason string) {
	if e.shared[node] {
		return "an alias or a merge key uses it"
	}
	for _, entry := range pairsOf(node) {
		if entry.isMerge() {
			for _, merged := range e.parser.mergedEntries(e.read(entry.value)) {
				if slices.Contains(keys, merged.Key.Text) {
					return "its key " + merged.Key.inline() + " comes through a merge key"
				}
			}
		} else if slices.Contains(keys, entry.name()) {
			walk(&yaml.Node{Content: []*yaml.Node{entry.key, entry.value}}, func(inside *yaml.Node) {
				if inside.Anchor != "" && e.shared[inside] {
					reason = "an alias uses the anchor &" + inside.Anchor + " in it"
				}
			})
		}
	}
	return reason
}
