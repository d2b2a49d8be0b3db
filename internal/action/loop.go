package action

import (
	"cmp"
	"context"
	"strings"

	"github.com/waymark/waymark/internal/diag"
	"github.com/waymark/waymark/internal/driver"
	"github.com/waymark/waymark/internal/flow"
	"github.com/waymark/waymark/internal/vars"
	"github.com/waymark/waymark/internal/yamlfile"
)

var (
	_ = define[while]("while", "Repeats steps as long as a condition holds on the settled page.")
	_ = define[foreach]("foreach", "Runs steps for each item of a list.")
	_ = define[loopElements]("loopElements", "Runs steps for each element that matches on the settled page.")
	_ = define[breakIf]("break", "Leaves the innermost loop, if a condition holds.")
)

const defaultMostRounds = 1000

type while struct {
	aside
	Test
	Beside struct {
		Do  flow.Block `json:"do" file:"steps,required" doc:"The steps."`
		Max int        `json:"max" min:"1" doc:"If it still holds after this many rounds, the step fails; 1,000 by default."`
	}
}

func (w *while) Check(outline *Outline) error {
	return joined(w.Test.Check(outline), outline.CheckBlock(w.Beside.Do, Loop))
}

func (w *while) Run(ctx context.Context, env *Env) error {
	most := cmp.Or(w.Beside.Max, defaultMostRounds)
	for nth, now := 1, w; ; nth++ {
		if holds, err := now.Holds(ctx, env); err != nil || !holds {
			return err
		}
		if nth > most {
			return diag.New(diag.Loop, "the condition still holds after %d rounds", most).WithHint("if the loop needs more, raise max")
		}
		if more, err := env.RunRound(ctx, w.Beside.Do, nth, nil); !more {
			return err
		}
		reread, err := env.Reread()
		if err != nil {
			return err
		}
		now = reread.(*while)
	}
}

// Rounds is the keys beside a loop over things.
type Rounds struct {
	As    string     `json:"as" file:"raw" doc:"The variable that holds each in turn; item by default."`
	Index string     `json:"index" file:"raw" doc:"A variable for its place, from 1."`
	Do    flow.Block `json:"do" file:"steps,required" doc:"The steps."`
}

func (r *Rounds) check(outline *Outline, kind BlockKind) error {
	var mistakes diag.List
	for name := range r.variables(0, nil) {
		mistakes.Add(outline.Names.Declare(name))
	}
	return joined(mistakes.Err(), outline.CheckBlock(r.Do, kind))
}

func (r *Rounds) variables(nth int, item any) map[string]any {
	variables := map[string]any{cmp.Or(r.As, "item"): item}
	if r.Index != "" {
		variables[r.Index] = nth
	}
	return variables
}

func (r *Rounds) run(ctx context.Context, env *Env, items []any) error {
	if len(items) == 0 {
		env.Notes = append(env.Notes, "there was nothing to loop over")
	}
	for i, item := range items {
		if more, err := env.RunRound(ctx, r.Do, i+1, r.variables(i+1, item)); !more {
			return err
		}
	}
	return nil
}

type foreach struct {
	aside
	Items  *yamlfile.Node `json:"items" file:"whole" doc:"A list, or an expression that gives one."`
	Beside struct {
		Rounds
		Concurrency int `json:"concurrency" min:"1" max:"64" doc:"How many rounds run at a time. Above 1, each has a page and variables of its own."`
	}
}

func (f *foreach) Check(outline *Outline) error {
	var err error
	switch cmp.Or(f.Items, &yamlfile.Node{}).Kind {
	case yamlfile.Null: // Decoding has said so.
	case yamlfile.Scalar:
		err = outline.Names.CheckCondition(f.Items.Text)
	case yamlfile.List:
		err = yamlfile.Decoder{Expand: outline.Names.Expand}.Decode("foreach", f.Items, new([]any))
	default:
		err = invalid(`"foreach" takes a list or an expression`).WithHint("write foreach: [a, b], with as and do beside it")
	}
	kind := Loop
	if f.Beside.Concurrency > 1 {
		kind = ConcurrentLoop
	}
	return joined(err, f.Beside.check(outline, kind))
}

func (f *foreach) items(env *Env) (items []any, err error) {
	if f.Items.Kind == yamlfile.List {
		err = yamlfile.Decoder{Expand: env.Expand}.Decode("foreach", f.Items, &items)
		return items, err
	}
	evaluate := env.Vars.Evaluate
	if strings.HasPrefix(f.Items.Text, "${") && strings.HasSuffix(f.Items.Text, "}") {
		evaluate = env.Expand // For the record.
	}
	value, err := evaluate(f.Items.Text)
	items, isList := value.([]any)
	if err == nil && !isList {
		err = &diag.Error{Code: diag.Expression, Message: f.Items.Text + " is not a list", Found: vars.Text(value)}
	}
	return items, err
}

func (f *foreach) Run(ctx context.Context, env *Env) error {
	items, err := f.items(env)
	if err != nil {
		return err
	}
	if f.Beside.Concurrency <= 1 || len(items) == 0 {
		return f.Beside.run(ctx, env, items)
	}
	rounds := make([]map[string]any, len(items))
	for i, item := range items {
		rounds[i] = f.Beside.variables(i+1, item)
	}
	return env.RunRounds(ctx, f.Beside.Do, rounds, f.Beside.Concurrency)
}

type loopElements struct {
	aside
	driver.Locator
	Beside Rounds
}

func (l *loopElements) Check(outline *Outline) error { return l.Beside.check(outline, Loop) }

func (l *loopElements) Run(ctx context.Context, env *Env) error {
	if err := env.Wait(ctx, driver.Settled); err != nil {
		return err
	}
	content, err := env.Page.Read(ctx, driver.Reading{Locator: &l.Locator, Kind: driver.ReadElements, All: true}, env.Timeout)
	if err != nil {
		return err
	}
	elements := make([]any, len(content.Rows))
	for i, row := range content.Rows {
		attributes, _ := row[2].(map[string]any)
		elements[i] = vars.Element{Index: i + 1, Ref: vars.Text(row[0]), Text: vars.Text(row[1]), Attributes: attributes}
	}
	return l.Beside.run(ctx, env, elements)
}

type breakIf struct {
	aside
	Test
}

func (b *breakIf) Check(outline *Outline) error {
	return joined(b.Test.Check(outline), outline.CheckBreak())
}

func (b *breakIf) Run(ctx context.Context, env *Env) error {
	holds, err := b.Holds(ctx, env)
	if holds {
		return ErrBreak
	}
	return err
}
