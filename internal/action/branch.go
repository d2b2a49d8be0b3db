package action

import (
	"context"

	"github.com/waymark/waymark/internal/flow"
)

var (
	_ = define[ifThen]("if", "Runs then if a condition holds on the settled page, and else if it does not.")
	_ = define[group]("group", "Gives steps a name, and options in common.")
	_ = define[jump]("goto", "Goes on at a later step of this block or of one around it.")
)

// Test is an expression, or anything that assert takes.
type Test struct {
	Expression string `json:"expression" file:"short,unnamed,raw" doc:"An expression."`
	Condition
}

// Validate implements yamlfile.Validator.
func (t *Test) Validate() error {
	if t.Expression != "" {
		t.Expr = t.Expression
	}
	return t.Condition.Validate()
}

// WaitsByItself tells the engine that the step's timeout is the condition's, and not that of the steps inside.
func (*Test) WaitsByItself() {}

// Target hides the condition's locator from optional, as a miss is an answer here.
func (*Test) Target() {}

// LooksAtOnce implements Observer.
func (*Test) LooksAtOnce() bool { return false }

type ifThen struct {
	aside
	Test
	Beside struct {
		Then flow.Block `json:"then" file:"steps" doc:"The steps to run if it holds."`
		Else flow.Block `json:"else" file:"steps" doc:"The steps to run if it does not."`
	}
}

func (i *ifThen) Check(outline *Outline) error {
	if len(outline.Step.Blocks) == 0 {
		return invalid(`"if" has no steps`).WithHint("put then, and perhaps else, beside it")
	}
	return joined(i.Test.Check(outline), outline.CheckBlock(i.Beside.Then, Branch), outline.CheckBlock(i.Beside.Else, Branch))
}

func (i *ifThen) Run(ctx context.Context, env *Env) error {
	holds, err := i.Holds(ctx, env)
	switch {
	case err != nil:
		return err
	case holds:
		return env.RunBlock(ctx, i.Beside.Then)
	default:
		return env.RunBlock(ctx, i.Beside.Else)
	}
}

type group struct {
	aside
	Name   string `json:"name" file:"short,required" doc:"What the steps do together."`
	Beside struct {
		Do flow.Block `json:"do" file:"steps,required" doc:"The steps."`
	}
}

func (g *group) Check(outline *Outline) error { return outline.CheckBlock(g.Beside.Do, Branch) }

func (g *group) Run(ctx context.Context, env *Env) error { return env.RunBlock(ctx, g.Beside.Do) }

type jump struct {
	aside
	ID string `json:"step" file:"short,unnamed,required,raw" doc:"The step's id."`
}

func (j *jump) Check(outline *Outline) error { return outline.CheckJump(j.ID) }

func (j *jump) Run(context.Context, *Env) error { return Jump{j.ID} }
