package yamlfile

import (
	"reflect"
	"slices"
	"strings"
	"sync"
)

// Field describes one key of a struct, as its tags declare it:
//
//	json:"name"      the key
//	enum:"a,b"       the only texts allowed
//	doc:"..."        what it is for, in the reference and the schema
//	min:"1" max:"9"  the numbers allowed
//	file:"-"         it is no key at all
//	file:"required"  the key must be given
//	file:"short"     a value that is not a mapping stands for this key alone
//	file:"unnamed"   with short: it cannot be written as a key
//	file:"raw"       ${...} is not expanded in it
//	file:"blank"     an empty text is allowed
//	file:"path"      it names a file that the step reads, from the flow's folder
//	file:"whole"     it takes the struct's whole value, whatever its keys
//	file:"pairs"     a mapping in its written order, as a slice of Pair
//	file:"steps"     a list of steps, which the flow parser reads
//
// The keys of an embedded struct count as the outer struct's own.
type Field struct {
	Key      string
	Enum     []string
	Doc      string
	Min, Max string
	Type     reflect.Type
	Required bool
	Short    bool
	Unnamed  bool
	Raw      bool
	Blank    bool
	Path     bool
	Whole    bool
	Pairs    bool
	Steps    bool
	Index    []int
}

// Pair is an entry of a mapping whose order matters.
type Pair[T any] struct {
	Key   string
	Value T
}

var fieldCache sync.Map

// Fields lists the keys of a struct type in the order of their declaration.
func Fields(structType reflect.Type) []Field {
	if cached, ok := fieldCache.Load(structType); ok {
		return cached.([]Field)
	}
	var fields []Field
	for _, declared := range reflect.VisibleFields(structType) {
		key, _, _ := strings.Cut(declared.Tag.Get("json"), ",")
		if key == "" || key == "-" || declared.Tag.Get("file") == "-" {
			continue
		}
		options := strings.Split(declared.Tag.Get("file"), ",")
		fields = append(fields, Field{
			Key:      key,
			Enum:     strings.FieldsFunc(declared.Tag.Get("enum"), func(r rune) bool { return r == ',' }),
			Min:      declared.Tag.Get("min"),
			Required: slices.Contains(options, "required"),
			Short:    slices.Contains(options, "short"),
			Unnamed:  slices.Contains(options, "unnamed"),
			Raw:      slices.Contains(options, "raw"),
			Blank:    slices.Contains(options, "blank"),
			Path:     slices.Contains(options, "path"),
			Whole:    slices.Contains(options, "whole"),
			Pairs:    slices.Contains(options, "pairs"),
			Steps:    slices.Contains(options, "steps"),
			Doc:      declared.Tag.Get("doc"),
			Max:      declared.Tag.Get("max"),
			Type:     declared.Type,
			Index:    declared.Index,
		})
	}
	fieldCache.Store(structType, fields)
	return fields
}

// Keys lists the keys that may be written in a mapping for a struct type.
func Keys(structType reflect.Type) []string {
	var keys []string
	for _, field := range Fields(structType) {
		if !field.Unnamed && !field.Whole {
			keys = append(keys, field.Key)
		}
	}
	return keys
}

// ShortField prefers a struct's own short field to that of a struct which it embeds.
func ShortField(fields []Field) (short Field, found bool) {
	for _, field := range fields {
		if field.Short && (!found || len(field.Index) < len(short.Index)) {
			short, found = field, true
		}
	}
	return short, found
}
