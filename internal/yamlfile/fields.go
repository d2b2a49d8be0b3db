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
//	min:"1"          the least number allowed
//	file:"required"  the key must be given
//	file:"short"     a value that is not a mapping stands for this key alone
//	file:"unnamed"   with short: it cannot be written as a key
//	file:"raw"       ${...} is not expanded in it
//	file:"blank"     an empty text is allowed
//
// The keys of an embedded struct count as the outer struct's own.
type Field struct {
	Key      string
	Enum     []string
	Min      string
	Required bool
	Short    bool
	Unnamed  bool
	Raw      bool
	Blank    bool

	index []int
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
		if key == "" || key == "-" {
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
			index:    declared.Index,
		})
	}
	fieldCache.Store(structType, fields)
	return fields
}

// Keys lists the keys that may be written in a mapping for a struct type.
func Keys(structType reflect.Type) []string {
	var keys []string
	for _, field := range Fields(structType) {
		if !field.Unnamed {
			keys = append(keys, field.Key)
		}
	}
	return keys
}

// shortField prefers a struct's own short field to that of a struct which it embeds.
func shortField(fields []Field) (short Field, found bool) {
	for _, field := range fields {
		if field.Short && (!found || len(field.index) < len(short.index)) {
			short, found = field, true
		}
	}
	return short, found
}
