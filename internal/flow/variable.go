package flow

import (
	"reflect"
	"slices"

	"github.com/waymark/waymark/internal/diag"
	"github.com/waymark/waymark/internal/yamlfile"
)

// Variable is an entry of vars: a value, or a mapping of these keys.
type Variable struct {
	Name        string
	Place       diag.Place
	Default     *yamlfile.Node `json:"default"`
	Secret      bool           `json:"secret"`
	Required    bool           `json:"required"`
	Description string         `json:"description"`
}

// Validate refuses a default that could never be used.
func (v *Variable) Validate() error {
	if v.Required && v.Default != nil {
		return diag.New(diag.Invalid, "a required variable has no default").WithHint("remove one of the two")
	}
	return nil
}

// DefaultValue evaluates the default. A secret's stays text as it was typed.
func (v *Variable) DefaultValue(expand yamlfile.Expander) (any, error) {
	decoder := yamlfile.Decoder{Expand: expand}
	if v.Secret && v.Default.Kind == yamlfile.Scalar {
		var text string
		err := decoder.Decode(v.Name, v.Default, &text)
		return text, err
	}
	var value any
	err := decoder.Decode(v.Name, v.Default, &value)
	return value, err
}

func parseVariables(node *yamlfile.Node) ([]Variable, error) {
	if node.Kind != yamlfile.Map {
		return nil, node.Errorf(`"vars" takes a mapping`).WithHint(`write a line "name: value" under it for each, with no "- "`)
	}
	var mistakes diag.List
	variables := make([]Variable, len(node.Entries))
	for i, entry := range node.Entries {
		variables[i] = Variable{Name: entry.Key.Text, Place: entry.Key.Place}
		if isDeclaration(entry.Value) {
			mistakes.Add(yamlfile.Decoder{}.Decode(entry.Key.Text, entry.Value, &variables[i]))
		} else {
			variables[i].Default = entry.Value
		}
	}
	return variables, mistakes.Err()
}

// isDeclaration tells a variable's declaration from a mapping that is its value. A lone misspelt "secret" counts as a
// declaration, so that it is reported instead of silently becoming data.
func isDeclaration(node *yamlfile.Node) bool {
	keys := yamlfile.Keys(reflect.TypeFor[Variable]())
	for _, entry := range node.Entries {
		key := entry.Key.Text
		isFlag := entry.Value.Text == "true" && diag.Closest(key, []string{"secret"}) != ""
		if isFlag {
			return true
		}
	}
	return len(node.Entries) > 0 && !slices.ContainsFunc(node.Entries, func(entry yamlfile.Entry) bool {
		return !slices.Contains(keys, entry.Key.Text)
	})
}
