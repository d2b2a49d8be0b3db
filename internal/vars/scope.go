package vars

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/expr-lang/expr"

	"github.com/waymark/waymark/internal/diag"
	"github.com/waymark/waymark/internal/secret"
)

// shortestDerived keeps what says little about a secret, such as its length, from masking ordinary text.
const shortestDerived = 4

// Scope holds the variables of one running flow. Values are JSON-like: nil, bool, int, float64, string, []any and
// map[string]any.
type Scope struct {
	values map[string]any
	// secrets has the variables that hold a secret; the value says whether it was declared as one.
	secrets map[string]bool
	masker  *secret.Masker
}

// NewScope returns an empty scope, which tells masker of every secret and of every value derived from one.
func NewScope(masker *secret.Masker) *Scope {
	return &Scope{values: map[string]any{}, secrets: map[string]bool{}, masker: masker}
}

// Set gives a variable its value. One that holds a secret is itself a secret.
func (s *Scope) Set(name string, value any, isSecret bool) {
	value = plain(value)
	if isSecret {
		s.mask(value, 1)
	}
	s.values[name] = value
	delete(s.secrets, name)
	if isSecret || s.masker.Holds(Text(value)) {
		s.secrets[name] = isSecret
	}
}

// IsDeclaredSecret is false for a variable that merely has a secret somewhere in it.
func (s *Scope) IsDeclaredSecret(name string) bool { return s.secrets[name] }

func (s *Scope) isSecret(name string) bool {
	_, found := s.secrets[name]
	return found
}

// Get returns a variable's value.
func (s *Scope) Get(name string) any { return s.values[name] }

// Visible returns the variables that are not secrets, and the secrets that are allowed.
func (s *Scope) Visible(allowed func(name string) bool) map[string]any {
	visible := maps.Clone(s.values)
	maps.DeleteFunc(visible, func(name string, _ any) bool { return s.isSecret(name) && !allowed(name) })
	return visible
}

// HoldsSecret reports whether text has a secret in it.
func (s *Scope) HoldsSecret(text string) bool { return s.masker.Holds(text) }

// Expand is a yamlfile.Expander. An expression that stands alone keeps its type.
func (s *Scope) Expand(template string) (any, error) {
	pieces, err := parseTemplate(template)
	if err != nil {
		return nil, err
	}
	if len(pieces) == 1 && pieces[0].expression != nil {
		return s.evaluate(pieces[0].expression)
	}
	var text strings.Builder
	for _, piece := range pieces {
		text.WriteString(piece.text)
		if piece.expression == nil {
			continue
		}
		value, err := s.evaluate(piece.expression)
		if err != nil {
			return nil, err
		}
		if value == nil {
			return nil, diag.New(diag.Expression, "${%s} has no value", piece.expression.source).
				WithHint(`to allow that, write ${%s ?? ""}`, piece.expression.source)
		}
		text.WriteString(Text(value))
	}
	return text.String(), nil
}

// Holds evaluates a condition. values shows the variables that it read, to explain a false one.
func (s *Scope) Holds(source string) (holds bool, values string, err error) {
	compiled, err := parseCondition(source)
	if err != nil {
		return false, "", err
	}
	result, err := s.evaluate(compiled)
	if err != nil {
		return false, "", err
	}
	holds, isBool := result.(bool)
	if !isBool {
		return false, "", diag.New(diag.Expression, "%s gives %s, not true or false", source, asJSON(result)).
			WithHint(`compare it with something, as in name != ""`)
	}
	read := make([]string, len(compiled.names))
	for i, name := range compiled.names {
		read[i] = name + " = " + asJSON(s.values[name])
	}
	return holds, strings.Join(read, ", "), nil
}

func (s *Scope) evaluate(compiled *expression) (any, error) {
	for _, name := range compiled.names {
		if _, known := s.values[name]; !known {
			return nil, unknownName(diag.Expression, name, slices.Sorted(maps.Keys(s.values)))
		}
	}
	value, err := expr.Run(compiled.program, s.values)
	if err != nil {
		return nil, diag.New(diag.Expression, "cannot evaluate %s: %s", compiled.source, reason(err))
	}
	value = plain(value)
	if slices.ContainsFunc(compiled.names, s.isSecret) {
		s.maskDerived(value, compiled.names)
	}
	return value, nil
}

// maskDerived masks what an expression made of a secret. Picking a harmless part out of a value that merely holds a
// secret somewhere derives nothing from that secret.
func (s *Scope) maskDerived(value any, read []string) {
	harmless := map[string]bool{}
	for _, name := range read {
		eachLeaf(s.values[name], func(text string) { harmless[text] = !s.masker.Holds(text) })
	}
	eachLeaf(value, func(text string) {
		if !harmless[text] {
			s.mask(text, shortestDerived)
		}
	})
}

func (s *Scope) mask(value any, shortest int) {
	eachLeaf(value, func(text string) {
		if len(text) >= shortest {
			s.masker.Add(text)
		}
	})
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
	if text, ok := value.(string); ok {
		return text
	}
	return asJSON(value)
}

func asJSON(value any) string {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		return fmt.Sprint(value)
	}
	return strings.TrimSuffix(out.String(), "\n")
}

// plain turns whatever an expression or a page returned into a JSON-like value, with whole numbers as int.
func plain(value any) any {
	const largestExact = 1 << 53
	switch value := value.(type) {
	case nil, bool, int, string:
		return value
	case float64:
		if math.IsNaN(value) || math.IsInf(value, 0) {
			return nil
		}
		if value == math.Trunc(value) && math.Abs(value) < largestExact {
			return int(value)
		}
		return value
	case time.Duration:
		return value.String()
	case []any:
		items := make([]any, len(value))
		for i, item := range value {
			items[i] = plain(item)
		}
		return items
	case map[string]any:
		entries := make(map[string]any, len(value))
		for key, item := range value {
			entries[key] = plain(item)
		}
		return entries
	default:
		var decoded any
		if text := asJSON(value); json.Unmarshal([]byte(text), &decoded) != nil {
			return text
		}
		return plain(decoded)
	}
}
