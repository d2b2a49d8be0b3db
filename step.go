package waymark

import (
	"context"
	"reflect"

	"github.com/waymark/waymark/internal/action"
	"github.com/waymark/waymark/internal/diag"
	"github.com/waymark/waymark/internal/engine"
	"github.com/waymark/waymark/internal/flow"
	"github.com/waymark/waymark/internal/vars"
)

// Step is a flow at one of its steps, as a hook or a custom action sees it. It is good until that returns.
type Step struct {
	File   string
	Line   int
	Action string
	ID     string

	session session
}

// session is what the engine offers both to a hook and to an action.
type session interface {
	RunText(ctx context.Context, step string) error
	Value(name string) any
	Save(name string, value any, secret bool)
}

func newStep(step *flow.Step, in session) *Step {
	return &Step{File: step.Place.File, Line: step.Place.Line, Action: step.Action, ID: step.ID, session: in}
}

// Do runs a step on the flow's page, written as in a flow: Do(ctx, "click: Save"). Pass it text of your own through Set and
// ${...}, not by joining strings.
func (s *Step) Do(ctx context.Context, step string) error { return s.session.RunText(ctx, step) }

// Var returns a variable's value as JSON would have it, a secret's too, or nil.
func (s *Step) Var(name string) any { return vars.Data(s.session.Value(name)) }

// Set gives a variable a value, which is then among the flow's outputs.
func (s *Step) Set(name string, value any) { s.session.Save(name, value, false) }

// SetSecret gives a variable a value that is masked everywhere.
func (s *Step) SetSecret(name string, value any) { s.session.Save(name, value, true) }

func (o Options) hooks() (hooks engine.Hooks) {
	if o.BeforeStep != nil {
		hooks.Before = func(ctx context.Context, at engine.Moment) error {
			return fromUser(o.BeforeStep(ctx, newStep(at.Step, at.Session)))
		}
	}
	if o.AfterStep != nil {
		hooks.After = func(ctx context.Context, at engine.Moment, result StepResult) error {
			return fromUser(o.AfterStep(ctx, newStep(at.Step, at.Session), result))
		}
	}
	return hooks
}

func fromUser(err error) error {
	if err != nil && diag.From(err).Code == diag.Internal {
		return diag.New(diag.Custom, "%v", err)
	}
	return err
}

// Action is a step of your own, for Options.Actions.
type Action struct{ definition action.Definition }

// NewAction defines one. Params is what it takes: text, a number, a list, a map, or a struct whose fields have json tags,
// and file:"required" where they must be given. saves names the variables that it sets, so that later steps may use them.
func NewAction[Params any](name string, run func(ctx context.Context, step *Step, params Params) error, saves ...string) Action {
	return Action{action.Definition{
		Name: name, Params: reflect.TypeFor[customParams[Params]](),
		Wrap: func(decoded any) action.Action {
			return action.Custom{Saves: saves, Perform: func(ctx context.Context, env *action.Env) error {
				return fromUser(run(ctx, newStep(env.Step, env), decoded.(*customParams[Params]).Value))
			}}
		},
	}}
}

type customParams[Params any] struct {
	Value Params `json:"value" file:"whole,blank"`
}
