package secret

import (
	"reflect"
	"sync"
	"unicode/utf8"
)

// Copy returns a record that shares nothing with the one given, with every text masked and then cut to its first bytes.
// Values of any type are masked and stay whole. Named text types, which hold our own words, and fields tagged
// secret:"never" are left as they are.
func Copy[T any](m *Masker, record T, longest int) T {
	copier{m, longest}.replace(reflect.ValueOf(&record).Elem())
	return record
}

type copier struct {
	masker  *Masker
	longest int
}

var textType = reflect.TypeFor[string]()

// replace puts a masked copy of a value in its place.
func (c copier) replace(value reflect.Value) {
	if value.Kind() != reflect.Struct && value.IsZero() {
		return
	}
	switch kind := value.Type(); value.Kind() {
	case reflect.String:
		if kind == textType {
			value.SetString(c.text(value.String()))
		}
	case reflect.Interface:
		value.Set(reflect.ValueOf(c.masker.Value(value.Interface())))
	case reflect.Pointer:
		value.Set(c.copyOf(value.Elem()).Addr())
	case reflect.Struct:
		for _, i := range maskedFields(kind) {
			c.replace(value.Field(i))
		}
	case reflect.Slice:
		value.Set(reflect.AppendSlice(reflect.Zero(kind), value))
		for i := range value.Len() {
			c.replace(value.Index(i))
		}
	case reflect.Map:
		entries := reflect.MakeMapWithSize(kind, value.Len())
		for key, entry := range value.Seq2() {
			entries.SetMapIndex(c.copyOf(key), c.copyOf(entry))
		}
		value.Set(entries)
	default:
	}
}

var fieldsByType sync.Map

// maskedFields remembers its answers, as reading tags would otherwise be most of what a copy costs.
func maskedFields(kind reflect.Type) []int {
	if known, found := fieldsByType.Load(kind); found {
		return known.([]int)
	}
	var fields []int
	for field := range kind.Fields() {
		if field.IsExported() && field.Tag.Get("secret") != "never" {
			fields = append(fields, field.Index[0])
		}
	}
	fieldsByType.Store(kind, fields)
	return fields
}

func (c copier) copyOf(value reflect.Value) reflect.Value {
	own := reflect.New(value.Type()).Elem()
	own.Set(value)
	c.replace(own)
	return own
}

// text masks before it cuts, as half of a secret would not be recognised.
func (c copier) text(text string) string {
	if text = c.masker.Text(text); len(text) <= c.longest {
		return text
	}
	end := c.longest
	for end > 0 && !utf8.RuneStart(text[end]) {
		end--
	}
	return text[:end] + "…"
}
