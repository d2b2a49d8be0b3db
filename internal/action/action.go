// Package action defines each action once: its parameters, their rules, and what it does. To add one, write a file
// with a tagged struct (see yamlfile.Field), its Run method and a call of define.
package action

import (
	"context"
	"maps"
	"reflect"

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

// Definition describes an action.
type Definition struct {
	Name    string
	Summary string
	Params  reflect.Type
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

// Vocabulary gives the flow parser what it needs to know of the actions.
func (r Registry) Vocabulary() flow.Vocabulary {
	vocabulary := flow.Vocabulary{}
	for name, definition := range r {
		vocabulary[name] = append([]string{}, yamlfile.Keys(definition.Params)...)
	}
	return vocabulary
}

// Decode reads a step's parameters.
func (r Registry) Decode(step *flow.Step, expand yamlfile.Expander) (Action, error) {
	params := reflect.New(r[step.Action].Params).Interface()
	decoder := yamlfile.Decoder{Expand: expand, HintForKey: flow.HintForParamKey}
	return params.(Action), decoder.Decode(step.Action, step.Params, params)
}
