package flow

import (
	"encoding/json"
	"maps"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/waymark/waymark/internal/diag"
	"github.com/waymark/waymark/internal/secret"
	"github.com/waymark/waymark/internal/vars"
	"github.com/waymark/waymark/internal/yamlfile"
)

// Variable is an entry of vars: a value, or a mapping of these keys.
type Variable struct {
	Name        string
	Place       diag.Place
	Default     *yamlfile.Node `json:"default" doc:"Its value, unless one is given from outside."`
	Type        string         `json:"type" enum:"string,number,integer,boolean,list,array,object" doc:"What its value must be. Text from outside is converted."`
	Secret      bool           `json:"secret" doc:"Masks its value everywhere."`
	Required    bool           `json:"required" doc:"Says that it has no default."`
	Description string         `json:"description" doc:"Shown when its value is asked for."`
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
	if (v.Secret || v.Type == "string") && v.Default.Kind == yamlfile.Scalar {
		var text string
		err := decoder.Decode(v.Name, v.Default, &text)
		return text, err
	}
	var value any
	err := decoder.Decode(v.Name, v.Default, &value)
	return value, err
}

// Declaration writes it as an entry of vars, as a bare value where that says it all.
func (v *Variable) Declaration() *yamlfile.Node {
	keys := map[string]any{"type": v.Type, "description": v.Description, "secret": v.Secret, "required": v.Default == nil && !v.Secret}
	maps.DeleteFunc(keys, func(_ string, value any) bool { return value == "" || value == false })
	switch {
	case v.Default == nil:
		return yamlfile.NodeOf(keys)
	case len(keys) == 0 && !isDeclaration(v.Default):
		return v.Default
	default:
		return yamlfile.NodeOf(keys).With("default", v.Default, "")
	}
}

// Need says where the variable's value may come from.
func (v *Variable) Need() vars.Need {
	switch {
	case v.Default == nil:
		return vars.NoDefault
	case v.Secret:
		return vars.SecretWithDefault
	default:
		return vars.HasDefault
	}
}

// Lookup finds the variable's value from outside. An empty cell is none, for a type that cannot be empty.
func (v *Variable) Lookup(inputs vars.Inputs) (vars.Input, bool) {
	input, found := inputs.Lookup(v.Name, v.Need())
	isBlank := input.Value == "" && v.Type != "" && v.Type != "string" && v.Default != nil
	return input, found && !isBlank
}

// FromInput reads a value from outside as it would be read in the file, except that it stays text in place of text.
func (v *Variable) FromInput(input vars.Input) (any, error) {
	if v.Type != "" || v.Secret || v.Default != nil && v.Default.IsText() {
		return v.Convert(input.Value)
	}
	return input.Inferred(), nil
}

// Convert gives a value the declared type, reading text as JSON where another type is wanted.
func (v *Variable) Convert(value any) (any, error) {
	if wider := map[string]string{"integer": "number", "array": "list"}[v.Type]; wider != "" {
		widened := *v
		widened.Type = wider
		value, err := widened.Convert(value)
		if number, isFraction := value.(float64); isFraction && number != math.Trunc(number) {
			return nil, diag.New(diag.Invalid, "%q must be a whole number", v.Name).At(v.Place).WithHint("leave out the fraction")
		}
		return value, err
	}
	text, isText := value.(string)
	if number, err := strconv.ParseFloat(strings.TrimSpace(text), 64); err == nil && v.Type == "number" && !math.IsNaN(number-number) {
		return number, nil
	}
	if v.Type == "boolean" {
		text = strings.ToLower(text) // Spreadsheets write TRUE.
	}
	if isText && v.Type != "" && v.Type != "string" && json.Unmarshal([]byte(text), &value) != nil {
		value = text
	}
	actual := "nothing"
	switch value.(type) {
	case string:
		actual = "string"
	case int, float64:
		actual = "number"
	case bool:
		actual = "boolean"
	case []any:
		actual = "list"
	case map[string]any:
		actual = "object"
	}
	switch {
	case v.Type == "" || v.Type == actual:
		return value, nil
	case v.Type == "string" && (actual == "number" || actual == "boolean"):
		return vars.Text(value), nil
	case v.Secret:
		value = secret.Mask
	}
	return nil, diag.New(diag.Invalid, "%q must be of the type %s, but is %q", v.Name, v.Type, vars.Text(value)).At(v.Place).
		WithHint("a number has a point and no other marks, as in 1234.5; a list or an object is written as JSON")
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
