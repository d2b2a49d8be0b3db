package action

import "context"

var _ = define[assert]("assert", "Waits until something is true of an element, the page or the variables.")

type assert struct {
	Condition
	Soft bool `json:"soft" doc:"Lets the flow go on if it fails. The flow still fails."`
}

func (a *assert) Run(ctx context.Context, env *Env) error { return softIf(a.Soft, a.await(ctx, env)) }
