package vars

import (
	"maps"
	"slices"
	"strings"

	"github.com/expr-lang/expr"

	"github.com/waymark/waymark/internal/diag"
	"github.com/waymark/waymark/internal/secret"
)

// shortestDerived keeps what says little about a secret, such as its length, from masking ordinary text.
const shortestDerived = 4

// shortestPart does the same for the values inside a secret list or object, until an expression picks one out.
const shortestPart = 8

// Scope holds the variables of one running flow. Values are JSON-like: nil, bool, int, float64, string, []any and
// map[string]any.
type Scope struct {
	values map[string]any
	// secrets has the variables that hold a secret; the value says whether it was declared as one.
	secrets map[string]bool
	masker  *secret.Masker
	outside Inputs
	// Expanded is what each ${...} has last given. It is replaced and never changed, so clones share it.
	Expanded []Expansion
}

// Expansion is one ${...} with the text that it stood for.
type Expansion struct{ Template, Text string }

// NewScope returns an empty scope, which tells masker of every secret and of every value derived from one. A name that
// it lacks is looked up in outside.
func NewScope(masker *secret.Masker, outside Inputs) *Scope {
	return &Scope{values: map[string]any{}, secrets: map[string]bool{}, masker: masker, outside: outside}
}

// Clone returns a scope that starts with the same variables and then goes its own way.
func (s *Scope) Clone() *Scope {
	return &Scope{values: maps.Clone(s.values), secrets: maps.Clone(s.secrets), masker: s.masker, outside: s.outside, Expanded: s.Expanded}
}

// Has reports whether a variable has been set.
func (s *Scope) Has(name string) bool {
	_, found := s.values[name]
	return found
}

// Shadow sets a variable until the function that it returns is called.
func (s *Scope) Shadow(name string, value any) (restore func()) {
	before, had, declared := s.values[name], s.Has(name), s.secrets[name]
	s.Set(name, value, false)
	return func() {
		if s.Set(name, before, declared); !had {
			delete(s.values, name)
		}
	}
}

// Set gives a variable its value. One that holds a secret is itself a secret.
func (s *Scope) Set(name string, value any, isSecret bool) {
	value = Plain(value)
	if isSecret {
		s.maskSecret(value)
	}
	s.values[name] = value
	delete(s.secrets, name)
	if isSecret || !s.masker.IsEmpty() && s.masker.Holds(Text(value)) {
		s.secrets[name] = isSecret
	}
}

func (s *Scope) maskSecret(value any) {
	switch value.(type) {
	case []any, map[string]any:
		// Most of a secret response is ordinary, such as its status and its counts.
		eachLeaf(value, func(text string) {
			if len(text) >= shortestPart && !strings.Contains(text, " ") {
				s.masker.Add(text)
			}
		})
	default:
		s.mask(value, 1)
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
		return s.expand(pieces[0].expression)
	}
	var text strings.Builder
	for _, piece := range pieces {
		text.WriteString(piece.text)
		if piece.expression == nil {
			continue
		}
		value, err := s.expand(piece.expression)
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

// expand keeps every value that unique() has given, as each may still be on the page.
func (s *Scope) expand(compiled *expression) (any, error) {
	const mostKept = 50
	value, err := s.evaluate(compiled)
	switch value.(type) {
	case string, int:
		own := Expansion{"${" + strings.TrimSpace(compiled.source) + "}", Text(value)}
		kept := slices.DeleteFunc(slices.Clone(s.Expanded), func(each Expansion) bool {
			return each.Template == own.Template && !strings.Contains(own.Template, "unique(")
		})
		kept = append(kept, own)
		s.Expanded = kept[max(len(kept)-mostKept, 0):]
	}
	return value, err
}

// Evaluate gives the value of an expression that stands without ${...}.
func (s *Scope) Evaluate(source string) (any, error) {
	compiled, err := parseCondition(source)
	if err != nil {
		return nil, err
	}
	return s.evaluate(compiled)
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
		return false, "", diag.New(diag.Expression, "%s gives %s, not true or false", source, JSON(result)).
			WithHint(`compare it with something, as in name != ""`)
	}
	if holds {
		return true, "", nil
	}
	read := make([]string, len(compiled.names))
	for i, name := range compiled.names {
		read[i] = name + " = " + JSON(s.values[name])
	}
	return false, strings.Join(read, ", "), nil
}

func (s *Scope) evaluate(compiled *expression) (any, error) {
	for _, name := range compiled.names {
		if s.Has(name) {
			continue
		}
		input, found := s.outside.Lookup(name, Undeclared)
		if !found {
			return nil, unknownName(diag.Expression, name, slices.Sorted(maps.Keys(s.values)))
		}
		s.Set(name, input.Inferred(), input.Secret)
	}
	value, err := expr.Run(compiled.program, s.values)
	readsSecret := slices.ContainsFunc(compiled.names, s.isSecret)
	if err != nil && readsSecret {
		return nil, diag.New(diag.Expression, "cannot evaluate %s", compiled.source).WithHint("the reason is left out, as it may quote a secret")
	}
	if err != nil {
		return nil, diag.New(diag.Expression, "cannot evaluate %s: %s", compiled.source, reason(err))
	}
	value = Plain(value)
	if readsSecret {
		s.maskDerived(value, compiled.names)
	}
	return value, nil
}

// maskDerived masks what an expression made of a secret. Picking a harmless part out of a value that merely holds a
// secret somewhere derives nothing from that secret.
func (s *Scope) maskDerived(value any, read []string) {
	harmless := map[string]bool{}
	for _, name := range read {
		eachLeaf(s.values[name], func(text string) { harmless[text] = !s.secrets[name] && !s.masker.Holds(text) })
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

// MaskPartsOfSecrets masks the texts in a value that are a long piece of a secret, as a page may make of one.
func (s *Scope) MaskPartsOfSecrets(value any) {
	if s.masker.IsEmpty() {
		return
	}
	eachLeaf(value, func(text string) {
		if s.masker.IsPartOfOne(text) {
			s.masker.Add(text)
		}
	})
}
