package action

import (
	"context"

	"github.com/waymark/waymark/internal/diag"
)

var _ = define[executeFlow]("executeFlow", "Runs a subflow or another flow's file on this page. It sees the caller's variables.")

type executeFlow struct {
	aside
	Flow string         `json:"flow" file:"short,required,path" doc:"A subflow's name, or a path."`
	Args map[string]any `json:"args" doc:"Variables that hold during the call."`
	Saving
}

func (e *executeFlow) Check(outline *Outline) error {
	var mistakes diag.List
	for name := range e.Args {
		mistakes.Add(outline.Names.Declare(name))
	}
	if e.Flow != "" && isKnown(e.Flow) {
		mistakes.Add(outline.CheckCall(e.Flow))
	}
	return joined(mistakes.Err(), e.Saving.Check(outline))
}

func (e *executeFlow) Run(ctx context.Context, env *Env) error {
	saved, err := env.Call(ctx, e.Flow, e.Args, e.SaveAs == "")
	e.save(env, saved)
	return err
}
