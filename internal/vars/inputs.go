package vars

import (
	"strings"

	"github.com/waymark/waymark/internal/yamlfile"
)

// Inputs are the values that a user gives variables from outside a flow.
type Inputs interface {
	Lookup(name string, need Need) (Input, bool)
}

// Need says how a flow declares a variable, which decides where its value may come from.
type Need int

// The needs.
const (
	Undeclared Need = iota
	HasDefault
	SecretWithDefault
	NoDefault
)

// Input is a value from outside.
type Input struct {
	Value any
	// Typed is false for text that someone has typed, which may mean a number or a boolean.
	Typed  bool
	Secret bool
}

// Inferred reads typed-in text as it would be read in a flow's file. A secret stays text.
func (i Input) Inferred() any {
	if text, isText := i.Value.(string); isText && !i.Typed && !i.Secret {
		return yamlfile.Infer(text)
	}
	return i.Value
}

// Given is inputs of text, by name.
type Given map[string]string

// Lookup implements Inputs.
func (g Given) Lookup(name string, _ Need) (Input, bool) {
	text, found := g[name]
	return Input{Value: text}, found
}

// Anything is inputs that have every name, for checking a flow before it is known what will be given.
type Anything struct{}

// Lookup implements Inputs.
func (Anything) Lookup(string, Need) (Input, bool) { return Input{}, true }

// EnvironmentName is the environment variable that gives a flow's variable its value.
func EnvironmentName(name string) string { return "WAYMARK_VAR_" + strings.ToUpper(name) }
