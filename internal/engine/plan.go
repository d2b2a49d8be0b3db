// Package engine runs steps on a page. Whatever drives a page does so through its Session, so that waiting, masking
// and records are written once.
package engine

import (
	"cmp"
	"errors"
	"slices"

	"github.com/waymark/waymark/internal/action"
	"github.com/waymark/waymark/internal/diag"
	"github.com/waymark/waymark/internal/flow"
	"github.com/waymark/waymark/internal/vars"
)

// Inputs are the values that a user gives variables from outside a flow.
type Inputs interface {
	// Lookup finds a variable's value. needed is true for one that the flow declares without a default.
	Lookup(name string, needed bool) (text string, found bool)
}

// Plan is a flow that has been checked.
type Plan struct {
	*flow.Flow

	actions action.Registry
	inputs  Inputs
	steps   []plannedStep
	// borrowed are the variables that the flow uses without declaring them.
	borrowed []string
	// relative is the first step that needs a base URL, if any.
	relative *flow.Step
}

type plannedStep struct {
	*flow.Step
	// looksAtOnce is true for a step before which the page must not be left to catch up.
	looksAtOnce bool
}

// Compile parses and checks a flow, and returns all of its mistakes. It needs neither a browser nor variables' values.
func Compile(path, text string, actions action.Registry, inputs Inputs) (*Plan, error) {
	parsed, err := flow.Parse(path, text, actions.Vocabulary())
	if parsed == nil {
		return nil, err
	}
	mistakes := diag.All(err)
	plan := &Plan{Flow: parsed, actions: actions, inputs: inputs}
	outline := &action.Outline{Names: vars.NewNames(func(name string) bool {
		_, found := inputs.Lookup(name, false)
		return found
	})}
	for _, variable := range parsed.Variables {
		if variable.Default != nil {
			_, err := variable.DefaultValue(outline.Names.Expand)
			mistakes.Add(err)
		}
		mistakes.Add(at(variable.Place, outline.Names.Declare(variable.Name)))
	}
	lineOfID := map[string]int{}
	for _, step := range parsed.Steps {
		mistakes.Add(plan.add(step, outline, lineOfID))
	}
	plan.borrowed = outline.Names.Borrowed
	slices.SortStableFunc(mistakes, func(a, b *diag.Error) int { return cmp.Compare(a.Line, b.Line) })
	return plan, mistakes.Err()
}

func (p *Plan) add(step *flow.Step, outline *action.Outline, lineOfID map[string]int) error {
	var mistakes diag.List
	options, err := step.Options(outline.Names.Expand)
	mistakes.Add(err)
	if line := lineOfID[options.ID]; line != 0 && options.ID != "" {
		mistakes.Add(diag.New(diag.Invalid, "the id %q is used twice", options.ID).At(step.Place).WithHint("it is also on line %d", line))
	}
	lineOfID[options.ID] = step.Place.Line

	params, err := p.actions.Decode(step, outline.Names.Expand)
	mistakes.Add(err)
	if checker, ok := params.(action.Checker); ok {
		mistakes.Add(at(step.Params.Place, checker.Check(outline)))
	}
	if outline.NeedsBaseURL && p.relative == nil {
		p.relative = step
	}
	observer, observes := params.(action.Observer)
	p.steps = append(p.steps, plannedStep{Step: step, looksAtOnce: observes && observer.LooksAtOnce()})
	return mistakes.Err()
}

func at(place diag.Place, err error) error {
	if err == nil {
		return nil
	}
	if list, ok := errors.AsType[diag.List](err); ok {
		return list
	}
	return diag.From(err).At(place)
}

// Ready checks what only a run needs: a base URL, and a value for every variable.
func (p *Plan) Ready(baseURL flow.BaseURL) error {
	var mistakes diag.List
	if p.relative != nil {
		_, err := baseURL.Resolve("/")
		if err != nil {
			mistakes.Add(diag.New(diag.Usage, "this address is relative, and there is no base URL").
				At(p.relative.Params.Place).WithHint("%s", diag.From(err).Hint))
		}
	}
	for _, variable := range p.Variables {
		if _, found := p.inputs.Lookup(variable.Name, true); !found && variable.Default == nil {
			mistakes.Add(missingValue(variable))
		}
	}
	return mistakes.Err()
}
