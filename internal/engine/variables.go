package engine

import (
	"github.com/waymark/waymark/internal/diag"
	"github.com/waymark/waymark/internal/flow"
	"github.com/waymark/waymark/internal/secret"
	"github.com/waymark/waymark/internal/vars"
)

// MissingValue says how to give a variable one.
func MissingValue(variable flow.Variable) error {
	mistake := diag.New(diag.Usage, "the variable %q has no value", variable.Name).At(variable.Place).
		WithHint("pass --var %s=VALUE, or set %s in the environment or in .env", variable.Name, vars.EnvironmentName(variable.Name))
	if variable.Secret {
		mistake.Hint += ", or store it with: waymark secret set " + variable.Name
	}
	return mistake
}

// bind gives a flow's variables their values, in order, so that a default may use those before it. What the caller
// has set stands.
func (s *Session) bind(variables []flow.Variable) error {
	for _, variable := range variables {
		value, isSecret, err := s.valueOf(variable)
		if err != nil {
			return err
		}
		s.scope.Set(variable.Name, value, isSecret || variable.Secret)
		if variable.Secret {
			s.reads.noteSecret(variable.Name)
		}
	}
	return nil
}

func (s *Session) valueOf(variable flow.Variable) (value any, isSecret bool, err error) {
	if s.scope.Has(variable.Name) {
		value, err = variable.Convert(s.scope.Get(variable.Name))
		return value, s.scope.IsDeclaredSecret(variable.Name), err
	}
	if input, given := variable.Lookup(s.reads); given {
		value, err = variable.FromInput(input)
		return value, input.Secret, err
	}
	if variable.Default == nil {
		return nil, false, MissingValue(variable)
	}
	if value, err = variable.DefaultValue(s.scope.Expand); err == nil {
		value, err = variable.Convert(value)
	}
	return value, false, err
}

// Outputs returns what steps have saved, less secrets.
func (s *Session) Outputs() map[string]any {
	outputs := map[string]any{}
	for name := range s.saved {
		value := s.masker.Value(vars.Data(s.scope.Get(name)))
		if text, _ := value.(string); text != secret.Mask && !s.scope.IsDeclaredSecret(name) {
			outputs[name] = value
		}
	}
	return outputs
}

// Variables returns every variable, with secrets masked.
func (s *Session) Variables() map[string]any {
	all, _ := s.masker.Value(vars.Data(s.scope.Visible(func(string) bool { return true }))).(map[string]any)
	return all
}

// Evaluate gives an expression's value, with secrets masked.
func (s *Session) Evaluate(expression string) (any, error) {
	value, err := s.scope.Evaluate(expression)
	if err != nil {
		return nil, s.presentError(diag.From(err))
	}
	return s.masker.Value(vars.Data(value)), nil
}

// Value returns a variable's, unmasked, or nil.
func (s *Session) Value(name string) any { return s.scope.Get(name) }

// Save sets a variable, which is then among the flow's outputs.
func (s *Session) Save(name string, value any, secret bool) {
	s.scope.Set(name, value, secret)
	s.saved[name] = true
}
