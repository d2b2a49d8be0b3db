// Package action defines each action once: its parameters, their rules, and what it does. To add one, write a file
// with a tagged struct (see yamlfile.Field), its Run method and a call of define.
package action

import (
	"context"
	"maps"
	"reflect"
	"slices"

	"github.com/waymark/waymark/internal/diag"
	"github.com/waymark/waymark/internal/flow"
	"github.com/waymark/waymark/internal/yamlfile"
)

// Action is a step's decoded parameters.
type Action interface {
	Run(ctx context.Context, env *Env) error
}

// Checker is an action with rules that depend on the rest of the flow. Some of its values may not be known yet.
type Checker interface {
	Check(outline *Outline) error
}

// Observer is an action that does nothing to the page.
type Observer interface {
	// LooksAtOnce is true when it must not wait for the page to catch up first, as what it looks for may pass quickly.
	LooksAtOnce() bool
}

// Aside is an action that does not touch the page itself, such as one that sets a variable or runs other steps.
type Aside interface {
	isAside()
}

// Refocus is an action that only changes where the steps after it look.
type Refocus interface {
	onlyRefocuses()
}

// aside is embedded by such an action.
type aside struct{}

func (aside) isAside() {}

// Definition describes an action.
type Definition struct {
	Name    string
	Summary string
	// Params is a struct. Its field named Beside, if it has one, holds the keys that stand beside the action.
	Params reflect.Type
	// Wrap makes an Action of decoded parameters that are not one themselves. It may be nil.
	Wrap func(params any) Action
}

// Beside lists the keys that stand beside the action.
func (d Definition) Beside() []yamlfile.Field {
	if field, found := d.Params.FieldByName("Beside"); found {
		return yamlfile.Fields(field.Type)
	}
	return nil
}

func (d Definition) words() flow.Words {
	words := flow.Words{Keys: yamlfile.Keys(d.Params)}
	for _, field := range d.Beside() {
		words.Beside = append(words.Beside, field.Key)
		if field.Steps {
			words.Blocks = append(words.Blocks, field.Key)
		}
	}
	return words
}

func (d Definition) hintForKey(key string) string {
	if d.Name == "assert" && slices.Contains(yamlfile.Keys(reflect.TypeFor[pictureCheck]()), key) {
		return "it belongs inside screenshot, as in screenshot: {name: home, " + key + ": ...}"
	}
	return d.words().HintForParamKey(key)
}

// Registry holds definitions by name.
type Registry map[string]Definition

var builtin = Registry{}

func define[Params any, _ interface {
	*Params
	Action
}](name, summary string) Definition {
	builtin[name] = Definition{Name: name, Summary: summary, Params: reflect.TypeFor[Params]()}
	return builtin[name]
}

// Builtin returns Waymark's own actions.
func Builtin() Registry { return maps.Clone(builtin) }

// Add takes an action of a user's own.
func (r Registry) Add(definition Definition) error {
	if _, taken := r[definition.Name]; taken || definition.Name == "" || slices.Contains(flow.OptionKeys, definition.Name) {
		return diag.New(diag.Usage, "%q cannot name an action, as a step has that key already", definition.Name)
	}
	r[definition.Name] = definition
	return nil
}

// Vocabulary gives the flow parser what it needs to know of the actions.
func (r Registry) Vocabulary() flow.Vocabulary {
	vocabulary := flow.Vocabulary{}
	for name, definition := range r {
		vocabulary[name] = definition.words()
	}
	return vocabulary
}

// Paths returns the values in a flow's steps that name files to read, those of other flows included.
func (r Registry) Paths(of *flow.Flow) (paths []*yamlfile.Node) {
	for _, step := range of.AllSteps() {
		decoder := yamlfile.Decoder{OnPath: func(node *yamlfile.Node) {
			if of.Callable[node.Text] == nil {
				paths = append(paths, node)
			}
		}}
		_ = decoder.Decode(step.Action, step.Params, reflect.New(r[step.Action].Params).Interface()) // A ${...} may not fit its key.
	}
	return paths
}

// Decode reads a step's parameters, and lists the locators among them that may be healed. With mistakes it still returns what it could read.
func (r Registry) Decode(step *flow.Step, expand yamlfile.Expander) (_ Action, targets []Target, _ error) {
	definition := r[step.Action]
	params := reflect.New(definition.Params)
	decoder := yamlfile.Decoder{Expand: expand, HintForKey: definition.hintForKey, OnStruct: gatherTargets(&targets)}
	mistakes := diag.All(decoder.Decode(step.Action, step.Params, params.Interface()))
	if beside := params.Elem().FieldByName("Beside"); beside.IsValid() {
		mistakes.Add(decoder.Decode(step.Action, step.Beside, beside.Addr().Interface()))
		for _, field := range definition.Beside() {
			if field.Steps {
				beside.FieldByIndex(field.Index).Set(reflect.ValueOf(step.Blocks[field.Key]))
			}
		}
	}
	if definition.Wrap != nil {
		return definition.Wrap(params.Interface()), targets, mistakes.Err()
	}
	return params.Interface().(Action), targets, mistakes.Err()
}
