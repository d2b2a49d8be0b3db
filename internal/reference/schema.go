// Package reference writes the JSON Schema and the reference page from the definitions that run flows, so that neither
// can say anything else.
package reference

import (
	"encoding/json"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"time"

	"github.com/waymark/waymark/internal/action"
	"github.com/waymark/waymark/internal/driver"
	"github.com/waymark/waymark/internal/flow"
	"github.com/waymark/waymark/internal/yamlfile"
)

type object = map[string]any

var (
	durationType = reflect.TypeFor[time.Duration]()
	nodeType     = reflect.TypeFor[*yamlfile.Node]()
	locatorType  = reflect.TypeFor[driver.Locator]()
	matchType    = reflect.TypeFor[driver.TextMatch]()
)

var (
	scalar   = object{"type": []string{"string", "number", "boolean"}}
	template = object{"type": "string", "pattern": `\$\{`}
)

func ref(name string) object { return object{"$ref": "#/definitions/" + name} }

func anyOf(forms ...any) object { return object{"anyOf": forms} }

func mappingOf(values any) object { return object{"type": "object", "additionalProperties": values} }

// Schema returns the JSON Schema of a flow's file.
func Schema() []byte {
	actions := action.Builtin()
	// These keys keep their nodes, to be read later, so their types cannot say what they take.
	w := writer{nodes: object{
		"steps": ref("steps"), "finally": ref("steps"), "do": ref("steps"), "when": ref("locator"), "use": ref("use"),
		"url": ref("navigate"), "checkpoints": ref("checkpoint"), "subflows": ref("subflow"), "setup": scalar,
		"vars": mappingOf(anyOf(ref("variable"), object{})), "default": object{}, "values": object{"type": "object"},
		"items": object{"type": []string{"string", "array"}},
	}}
	definitions := object{
		"steps":     object{"type": "array", "minItems": 1, "items": ref("step")},
		"step":      w.step(actions),
		"locator":   w.structure(locatorType),
		"textMatch": w.structure(matchType),
		"use":       w.structure(reflect.TypeFor[flow.Use]()),
		"subflow":   w.structure(reflect.TypeFor[flow.Subflow]()),
		"variable":  w.structure(reflect.TypeFor[flow.Variable]()),
	}
	for name, definition := range actions {
		definitions[name] = w.structure(definition.Params)
	}
	schema := w.keys(reflect.TypeFor[flow.Document]())
	maps.Copy(schema, object{"$schema": "http://json-schema.org/draft-07/schema#", "title": "A Waymark flow", "definitions": definitions})
	text, _ := json.Marshal(schema) // It has only text, numbers, lists and mappings.
	return append(text, '\n')
}

type writer struct{ nodes object }

func (w writer) step(actions action.Registry) object {
	step := w.keys(reflect.TypeFor[flow.Options]())
	properties, needs := step["properties"].(object), map[string][]any{}
	var oneAction []any
	for _, name := range slices.Sorted(maps.Keys(actions)) {
		properties[name] = object{"description": actions[name].Summary, "allOf": []any{ref(name)}}
		required := []string{name}
		for _, field := range actions[name].Beside() {
			properties[field.Key] = w.described(field)
			needs[field.Key] = append(needs[field.Key], object{"required": []string{name}})
			if field.Required {
				required = append(required, field.Key)
			}
		}
		oneAction = append(oneAction, object{"required": required})
	}
	dependencies := object{}
	for key, owners := range needs {
		dependencies[key] = anyOf(owners...)
	}
	step["oneOf"], step["dependencies"] = oneAction, dependencies
	return step
}

// structure allows a struct's short form beside its keys.
func (w writer) structure(structType reflect.Type) object {
	fields := yamlfile.Fields(structType)
	if len(fields) == 1 && fields[0].Whole {
		return w.value(fields[0].Type, fields[0])
	}
	forms := []any{w.keys(structType), template}
	if short, found := yamlfile.ShortField(fields); found {
		forms = append(forms, object{"allOf": []any{w.value(short.Type, short)}, "not": object{"type": "object"}})
	}
	return anyOf(forms...)
}

func (w writer) keys(structType reflect.Type) object {
	properties, required := object{}, []string{}
	for _, field := range yamlfile.Fields(structType) {
		if field.Unnamed {
			continue
		}
		if properties[field.Key] = w.described(field); field.Required {
			required = append(required, field.Key)
		}
	}
	return object{"type": "object", "properties": properties, "required": required, "additionalProperties": false}
}

func (w writer) described(field yamlfile.Field) object {
	if field.Doc == "" {
		return w.value(field.Type, field)
	}
	return object{"description": field.Doc, "allOf": []any{w.value(field.Type, field)}}
}

func (w writer) value(of reflect.Type, field yamlfile.Field) object {
	switch {
	case field.Steps:
		return ref("steps")
	case of == nodeType:
		return w.nodes[field.Key].(object)
	case of == locatorType:
		return ref("locator")
	case of == matchType:
		return ref("textMatch")
	case of == durationType:
		return anyOf(object{"type": "string", "pattern": `^[0-9.]+ ?(ms|s|m|h)`}, template)
	}
	switch of.Kind() {
	case reflect.Pointer:
		return w.value(of.Elem(), field)
	case reflect.Struct:
		return w.structure(of)
	case reflect.Map:
		return anyOf(mappingOf(w.value(of.Elem(), yamlfile.Field{})), template)
	case reflect.Slice:
		if field.Pairs {
			return anyOf(mappingOf(w.value(of.Elem().Field(1).Type, yamlfile.Field{Key: field.Key})), template)
		}
		item := w.value(of.Elem(), field)
		return anyOf(object{"type": "array", "items": item}, item)
	case reflect.Interface:
		return object{}
	default:
		return scalarOf(of.Kind(), field)
	}
}

func scalarOf(kind reflect.Kind, field yamlfile.Field) object {
	switch {
	case len(field.Enum) > 0:
		choices := make([]any, len(field.Enum))
		for i, choice := range field.Enum {
			choices[i] = yamlfile.Infer(choice)
		}
		return anyOf(object{"enum": choices}, template)
	case kind == reflect.String:
		return scalar
	case kind == reflect.Bool:
		return anyOf(object{"type": "boolean"}, template)
	}
	number := object{"type": "number"}
	for keyword, bound := range map[string]string{"minimum": field.Min, "maximum": field.Max} {
		if value, err := strconv.ParseFloat(bound, 64); err == nil {
			number[keyword] = value
		}
	}
	return anyOf(number, template)
}
