package engine

import (
	"github.com/waymark/waymark/internal/diag"
	"github.com/waymark/waymark/internal/flow"
	"github.com/waymark/waymark/internal/vars"
	"github.com/waymark/waymark/internal/yamlfile"
)

func missingValue(variable flow.Variable) error {
	return diag.New(diag.Usage, "the variable %q has no value", variable.Name).At(variable.Place).
		WithHint("pass --var %s=VALUE, or set %s in the environment or in .env", variable.Name, vars.EnvironmentName(variable.Name))
}

// bind gives the plan's variables their values, in order, so that a default may use those before it.
func (p *Plan) bind(scope *vars.Scope) error {
	for _, name := range p.borrowed {
		text, _ := p.inputs.Lookup(name, false)
		scope.Set(name, yamlfile.Infer(text), false)
	}
	for _, variable := range p.Variables {
		value, err := p.valueOf(variable, scope)
		if err != nil {
			return err
		}
		scope.Set(variable.Name, value, variable.Secret)
	}
	return nil
}

// valueOf reads a value from outside as it would be read in the file, except that it stays text in place of text.
func (p *Plan) valueOf(variable flow.Variable, scope *vars.Scope) (any, error) {
	text, given := p.inputs.Lookup(variable.Name, variable.Default == nil)
	switch {
	case given && (variable.Secret || variable.Default != nil && variable.Default.IsText()):
		return text, nil
	case given:
		return yamlfile.Infer(text), nil
	case variable.Default == nil:
		return nil, missingValue(variable)
	default:
		return variable.DefaultValue(scope.Expand)
	}
}
