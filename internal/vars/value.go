package vars

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math"
	"strings"
	"time"

	"github.com/waymark/waymark/internal/yamlfile"
)

// Element is the value of a loop over elements. It reads as its text, and can stand where a locator does.
type Element struct {
	Index      int            `expr:"index"      json:"index"`
	Text       string         `expr:"text"       json:"text"`
	Attributes map[string]any `expr:"attributes" json:"attributes"`
	Ref        string         `expr:"-"          json:"-"`
}

// HandleText implements yamlfile.Handle.
func (e Element) HandleText() string { return e.Text }

// HandleRef implements yamlfile.Handle.
func (e Element) HandleRef() string { return e.Ref }

// Data returns a value with nothing in it but what JSON has.
func Data(value any) any {
	if element, ok := value.(Element); ok {
		return map[string]any{"index": element.Index, "text": element.Text, "attributes": element.Attributes}
	}
	return yamlfile.Mapped(value, Data)
}

func eachLeaf(value any, visit func(text string)) {
	switch value := value.(type) {
	case nil, bool:
	case []any:
		for _, item := range value {
			eachLeaf(item, visit)
		}
	case map[string]any:
		for _, item := range value {
			eachLeaf(item, visit)
		}
	default:
		visit(Text(value))
	}
}

// Text writes a value as it appears inside a template: text as it is, and anything else as JSON.
func Text(value any) string {
	switch value := value.(type) {
	case string:
		return value
	case Element:
		return value.Text
	default:
		return JSON(value)
	}
}

// JSON writes a value on one line.
func JSON(value any) string {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		return fmt.Sprint(value)
	}
	return strings.TrimSuffix(out.String(), "\n")
}

// Plain turns whatever an expression or a page returned into a JSON-like value, with whole numbers as int.
func Plain(value any) any {
	const largestExact = 1 << 53
	switch value := value.(type) {
	case nil, bool, int, string, Element:
		return value
	case float64:
		if math.IsNaN(value) || math.IsInf(value, 0) {
			return nil
		}
		if value == math.Trunc(value) && math.Abs(value) < largestExact {
			return int(value)
		}
		return value
	case json.Number:
		// An id too large to be exact stays its digits.
		if number, err := value.Float64(); err == nil && (math.Abs(number) < largestExact || strings.ContainsAny(string(value), ".eE")) {
			return Plain(number)
		}
		return string(value)
	case time.Duration:
		return value.String()
	case []any, map[string]any:
		return yamlfile.Mapped(value, Plain)
	default:
		var decoded any
		if text := JSON(value); json.Unmarshal([]byte(text), &decoded) != nil {
			return text
		}
		return Plain(decoded)
	}
}
