package yamlfile

import (
	"errors"
	"reflect"
	"slices"
	"strings"

	"github.com/waymark/waymark/internal/diag"
)

// ErrNotYetKnown is what an Expander returns for a sound template whose value exists only when the flow runs.
var ErrNotYetKnown = errors.New("the value is not known yet")

// Expander gives the value of a text that holds ${...}: nil, bool, int, float64, string, []any or map[string]any.
type Expander func(template string) (any, error)

// Decoder fills tagged structs (see Field) from nodes.
type Decoder struct {
	// Expand may be nil, and then ${...} is plain text.
	Expand Expander
	// HintForKey may explain an unknown key that belongs somewhere else; it returns "" otherwise.
	HintForKey func(key string) string
	// OnPath, if it is set, is shown each value of a key that names a file.
	OnPath func(*Node)
	// OnStruct, if it is set, is shown a pointer to each struct that has been filled, with the node as it was written.
	OnStruct func(written *Node, filled any)
}

// Validator is a type with rules that tags cannot express. A struct is validated even while some of its values are not
// known yet, so it should only look at which are given; a text type is validated once its value is known.
type Validator interface {
	Validate() error
}

// Respeller is a type that people also write in another way. Respell returns the usual form of a node.
type Respeller interface {
	Respell(node *Node) *Node
}

var nodeType = reflect.TypeFor[*Node]()

// Decode fills what target points to, and returns every mistake. name is what messages call the value. A field of
// type *Node takes the node as it is.
func (d Decoder) Decode(name string, node *Node, target any) error {
	run := decoding{Decoder: d}
	run.value(node, reflect.ValueOf(target).Elem(), Field{Key: name})
	return run.mistakes.Err()
}

type decoding struct {
	Decoder
	mistakes diag.List
}

func (d *decoding) value(node *Node, into reflect.Value, field Field) {
	if field.Steps {
		return
	}
	if into.Type() == nodeType {
		into.Set(reflect.ValueOf(node))
		return
	}
	if into.Kind() == reflect.Pointer {
		into.Set(reflect.New(into.Type().Elem()))
		d.value(node, into.Elem(), field)
		return
	}
	if d.OnStruct != nil && into.Kind() == reflect.Struct {
		defer d.OnStruct(node, into.Addr().Interface())
	}
	takesAnything := into.Kind() == reflect.Interface
	if !d.isWhole(node, into, field) {
		return
	}
	// A struct may hand its value to a field that expands it in its own way, or not at all.
	if into.Kind() != reflect.Struct || !keepsTemplates(into.Type()) {
		template := node.Text
		if node = d.expanded(node, field); node == nil {
			markGiven(into, template)
			return
		}
	}
	if respeller, ok := into.Addr().Interface().(Respeller); ok {
		node = respeller.Respell(node)
	}
	mistakes := len(d.mistakes)
	if node.Kind == Null && !takesAnything {
		d.mistakes.Add(diag.New(diag.Expression, "the expression for %q has no value", field.Key).At(node.Place))
		return
	}
	switch into.Kind() {
	case reflect.Struct:
		d.structure(node, into, field)
	case reflect.Slice:
		if field.Pairs {
			d.pairs(node, into, field)
		} else {
			d.list(node, into, field)
		}
	case reflect.Map:
		d.mapping(node, into, field)
	case reflect.Interface:
		d.anything(node, into, field)
	default:
		d.mistakes.Add(setScalar(node, into, field))
		if field.Path && d.OnPath != nil {
			d.OnPath(node)
		}
	}
	if validator, ok := into.Addr().Interface().(Validator); ok && len(d.mistakes) == mistakes {
		if err := validator.Validate(); err != nil {
			d.mistakes.Add(diag.From(err).At(node.Place))
		}
	}
}

// markGiven leaves a stand-in for a value that is not known yet, so that a Validator sees that it is there.
func markGiven(into reflect.Value, template string) {
	switch into.Kind() {
	case reflect.String:
		into.SetString(template)
	case reflect.Bool:
		into.SetBool(true)
	case reflect.Int:
		into.SetInt(1)
	case reflect.Interface:
		into.Set(reflect.ValueOf(template))
	case reflect.Slice:
		into.Set(reflect.MakeSlice(into.Type(), 1, 1))
	default:
	}
}

func keepsTemplates(structType reflect.Type) bool {
	fields := Fields(structType)
	short, found := ShortField(fields)
	return found && short.Raw || len(fields) == 1 && fields[0].Whole
}

// isWhole refuses values that YAML has read as less than their author wrote.
func (d *decoding) isWhole(node *Node, into reflect.Value, field Field) bool {
	takesText := !slices.Contains([]reflect.Kind{reflect.Bool, reflect.Int, reflect.Int64, reflect.Float64}, into.Kind())
	switch {
	case node.computed:
		return true
	case node.Kind == Null && node.lostComment != "":
		d.mistakes.Add(node.Errorf("%q has no value, because YAML reads # as the start of a comment", field.Key).
			WithHint(`put it in quotes; a CSS selector is written {css: %q}`, node.lostComment))
	case node.Kind == Null:
		d.mistakes.Add(node.Errorf("%q has no value", field.Key).WithHint(`give it one (an empty text is ""), or remove it`))
	case node.isWrittenNull() && into.Kind() != reflect.Interface:
		d.mistakes.Add(node.Errorf("%q is null", field.Key).WithHint("for the text, write %q in quotes", node.Text))
	case node.lostComment != "" && takesText:
		d.mistakes.Add(node.Errorf("YAML reads %q as a comment, which cuts the text short", node.lostComment).
			WithHint("write %q in quotes or, if it is a comment, put a space after the #", node.Text+" "+node.lostComment))
	default:
		return true
	}
	return false
}

// expanded returns the node that a template stands for, or nil when there is none to go on with.
func (d *decoding) expanded(node *Node, field Field) *Node {
	if d.Expand == nil || field.Raw || node.computed || !strings.Contains(node.Text, "${") {
		return node
	}
	value, err := d.Expand(node.Text)
	switch {
	case errors.Is(err, ErrNotYetKnown):
	case err != nil:
		d.mistakes.Add(diag.From(err).At(node.Place))
	default:
		return nodeOf(value, node.Place)
	}
	return nil
}

func (d *decoding) structure(node *Node, into reflect.Value, outer Field) {
	fields := Fields(into.Type())
	mistakes := len(d.mistakes)
	given := map[string]bool{}
	if len(fields) == 1 && fields[0].Whole {
		whole := fields[0]
		whole.Key = outer.Key
		d.value(node, into.FieldByIndex(whole.Index), whole)
		return
	}
	if ref := slices.IndexFunc(fields, func(field Field) bool { return field.Key == "ref" }); node.handle != nil && ref >= 0 {
		into.FieldByIndex(fields[ref].Index).SetString(node.handle.HandleRef())
	} else if short, found := ShortField(fields); node.Kind != Map && found {
		given[short.Key] = true
		short.Key, short.Blank = outer.Key, short.Blank || outer.Blank
		d.value(node, into.FieldByIndex(short.Index), short)
	} else if node.Kind != Map {
		d.mistakes.Add(node.Errorf("%q takes a mapping, not %s", outer.Key, node.shape()).
			WithHint("its keys are: %s", strings.Join(Keys(into.Type()), ", ")))
		return
	}
	for _, entry := range node.Entries {
		at := slices.IndexFunc(fields, func(field Field) bool { return field.Key == entry.Key.Text && !field.Unnamed })
		if at < 0 {
			d.mistakes.Add(d.unknownKey(entry, outer.Key, Keys(into.Type())))
			continue
		}
		given[entry.Key.Text] = true
		d.value(entry.Value, into.FieldByIndex(fields[at].Index), fields[at])
	}
	if len(d.mistakes) > mistakes {
		return
	}
	for _, field := range fields {
		if field.Required && !given[field.Key] {
			d.mistakes.Add(node.Errorf("%q needs %q", outer.Key, field.Key).
				WithHint("add it; the keys are: %s", strings.Join(Keys(into.Type()), ", ")))
			return
		}
	}
}

func (d *decoding) unknownKey(entry Entry, owner string, keys []string) *diag.Error {
	key := entry.Key.Text
	mistake := entry.Key.Errorf("%q has no key %q", owner, key)
	name, _, glued := strings.Cut(key, ":")
	switch {
	case glued && slices.Contains(keys, name):
		return mistake.WithHint("put a space after the colon")
	case entry.Value.Kind == Null && !strings.Contains(entry.Key.Place.Source, key+":"):
		return mistake.WithHint("inside { }, put quotes around a value that holds a comma")
	case d.HintForKey != nil && d.HintForKey(key) != "":
		return mistake.WithHint("%s", d.HintForKey(key))
	default:
		return mistake.WithHint("%s", diag.Suggest(key, keys))
	}
}

// list takes a single value as a list of one.
func (d *decoding) list(node *Node, into reflect.Value, field Field) {
	items := node.Items
	if node.Kind != List {
		items = []*Node{node}
	}
	into.Set(reflect.MakeSlice(into.Type(), len(items), len(items)))
	for i, item := range items {
		d.value(item, into.Index(i), field)
	}
}

func (d *decoding) mapping(node *Node, into reflect.Value, field Field) {
	into.Set(reflect.MakeMap(into.Type()))
	d.eachEntry(node, into.Type().Elem(), field, func(key string, item reflect.Value) { into.SetMapIndex(reflect.ValueOf(key), item) })
}

func (d *decoding) pairs(node *Node, into reflect.Value, field Field) {
	d.eachEntry(node, into.Type().Elem().Field(1).Type, field, func(key string, item reflect.Value) {
		pair := reflect.New(into.Type().Elem()).Elem()
		pair.Field(0).SetString(key)
		pair.Field(1).Set(item)
		into.Set(reflect.Append(into, pair))
	})
}

func (d *decoding) eachEntry(node *Node, itemType reflect.Type, field Field, keep func(key string, item reflect.Value)) {
	if node.Kind != Map {
		d.mistakes.Add(node.Errorf("%q takes a mapping, not %s", field.Key, node.shape()).WithHint("write it as {name: value}"))
	}
	for _, entry := range node.Entries {
		item := reflect.New(itemType).Elem()
		d.value(entry.Value, item, Field{Key: entry.Key.Text, Raw: field.Raw, Blank: true})
		keep(entry.Key.Text, item)
	}
}

func (d *decoding) anything(node *Node, into reflect.Value, field Field) {
	switch {
	case node.handle != nil:
		into.Set(reflect.ValueOf(node.handle))
	case node.Kind == List:
		var items []any
		d.list(node, reflect.ValueOf(&items).Elem(), field)
		into.Set(reflect.ValueOf(items))
	case node.Kind == Map:
		var entries map[string]any
		d.mapping(node, reflect.ValueOf(&entries).Elem(), field)
		into.Set(reflect.ValueOf(entries))
	case node.Kind == Null || node.isWrittenNull():
	case node.quoted:
		into.Set(reflect.ValueOf(node.Text))
	default:
		into.Set(reflect.ValueOf(Infer(node.Text)))
	}
}
