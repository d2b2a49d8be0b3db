package yamlfile

import (
	"bytes"
	"errors"
	"os"
	"slices"

	"go.yaml.in/yaml/v4"
)

// Additions are items for one top-level list and entries for one top-level mapping.
type Additions struct {
	// Items go before index At, which may be the length, of the list under the key List.
	List  string
	At    int
	Items []*Node
	// Entries go last in the mapping under the key Mapping. A file that lacks it gets it ahead of List.
	Mapping string
	Entries []Entry
}

// Growing is a file that is being added to. It is not safe for concurrent use.
type Growing struct {
	original *storedFile
	before   *Node
	editor   *editor
	onDisk   []byte
}

// Grow takes what ReadText gave for the file, and refuses one that no longer reads the same.
func Grow(path, parsedText string) (*Growing, error) {
	file, err := readStored(path, parsedText)
	if err != nil {
		return nil, err
	}
	before, err := Parse(path, parsedText)
	if err != nil {
		return nil, err
	}
	if before.Kind != Map {
		return nil, before.Errorf("cannot add to the file, as it holds %s and not a mapping", before.shape())
	}
	data, err := file.encoded(file.text)
	return &Growing{original: file, before: before, editor: newEditor(path, parsedText), onDisk: data}, err
}

// Write replaces the file with the original and these additions, so what an earlier call added is gone unless it is
// given again. It returns what ReadText would. After an error the file is as it was.
func (g *Growing) Write(additions Additions) (text string, err error) {
	file := g.original
	g.editor.splices = nil
	want, err := g.plan(additions)
	if err != nil {
		return "", err
	}
	stored, isRight := g.editor.apply(file, want)
	if !isRight {
		return "", g.before.Errorf("cannot add to the file without changing what else it says").WithHint(editByHand)
	}
	data, err := file.encoded(stored)
	if err != nil {
		return "", err
	}
	if found, err := os.ReadFile(file.path); err != nil {
		return "", file.refuse(err)
	} else if !bytes.Equal(found, g.onDisk) {
		return "", file.refuse(errors.New("something else has changed it")).WithHint("leave it as it is until the command ends")
	}
	if !bytes.Equal(data, g.onDisk) {
		if err := replaceFile(file.path, data); err != nil {
			return "", file.refuse(err)
		}
		g.onDisk = data
	}
	return lineEnds.Replace(stored), nil
}

// plan leaves the splices with the editor, and returns what the file should say afterwards.
func (g *Growing) plan(additions Additions) (want *Node, err error) {
	want = g.before
	if len(additions.Items) > 0 {
		list, err := g.planItems(additions)
		if err != nil {
			return nil, err
		}
		want = want.With(additions.List, list, "")
	}
	if len(additions.Entries) > 0 {
		mapping, err := g.planEntries(additions)
		if err != nil {
			return nil, err
		}
		want = want.With(additions.Mapping, mapping, additions.List)
	}
	return want, nil
}

func (g *Growing) planItems(additions Additions) (*Node, error) {
	entry, old, err := g.find(additions.List, List)
	if err != nil {
		return nil, err
	}
	if additions.At < 0 || additions.At > len(old.Items) {
		return nil, old.Errorf("cannot add to %s at index %d, as its length is %d", additions.List, additions.At, len(old.Items))
	}
	g.editor.addUnder(g.root(), entry, additions.At, &Node{Kind: List, Items: additions.Items})
	return &Node{Kind: List, Items: slices.Insert(slices.Clone(old.Items), additions.At, additions.Items...)}, nil
}

func (g *Growing) planEntries(additions Additions) (*Node, error) {
	added := &Node{Kind: Map, Entries: additions.Entries}
	if g.before.Get(additions.Mapping) == nil {
		at := g.indexOf(additions.List)
		if at < 0 {
			return nil, g.before.Errorf("cannot add %s ahead of %s, which is not written in the file's top level", additions.Mapping, additions.List).WithHint(editByHand)
		}
		g.editor.addKey(g.root(), at, Entry{added.WithText(additions.Mapping), added})
		return added, nil
	}
	entry, old, err := g.find(additions.Mapping, Map)
	if err != nil {
		return nil, err
	}
	for _, each := range additions.Entries {
		if taken := old.Get(each.Key.Text); taken != nil {
			return nil, taken.Errorf("cannot add %s to %s, as it is there already", each.Key.inline(), additions.Mapping)
		}
	}
	pairs := pairsOf(entry.value)
	g.editor.addUnder(g.root(), entry, len(pairs), added)
	// Parse puts what a merge key brings in after the rest.
	own := len(slices.DeleteFunc(pairs, pair.isMerge))
	return old.WithEntries(slices.Insert(slices.Clone(old.Entries), own, additions.Entries...)), nil
}

func (g *Growing) root() *yaml.Node { return g.editor.values[spotOf(g.before)] }

func (g *Growing) indexOf(key string) int {
	return slices.IndexFunc(pairsOf(g.root()), func(entry pair) bool { return entry.name() == key })
}

// find gives a top-level entry as it is written, and its value as it reads, which is of that kind or null.
func (g *Growing) find(key string, kind Kind) (pair, *Node, error) {
	value, at := g.before.Get(key), g.indexOf(key)
	refuse := func(where *Node, reason string) (pair, *Node, error) {
		return pair{}, nil, where.Errorf("cannot add to %s, as %s", key, reason).WithHint(editByHand)
	}
	if value == nil {
		return refuse(g.before, "the file has no such key")
	} else if at < 0 {
		return refuse(value, "it comes through a merge key")
	}
	entry := pairsOf(g.root())[at]
	switch where := g.editor.read(entry.key); {
	case entry.value.Kind == yaml.AliasNode:
		return refuse(where, "it is an alias")
	case g.editor.shared[entry.value]:
		return refuse(where, "an alias or a merge key uses it")
	case value.Kind != kind && value.Kind != Null && !value.isWrittenNull():
		return refuse(where, "it is "+value.shape()+" and not "+(&Node{Kind: kind}).shape())
	}
	return entry, value, nil
}
