package action

import "context"

var _ = define[assert]("assert", "Waits until something is true of an element, the page or the variables.")

type assert struct{ Condition }

func (a *assert) Run(ctx context.Context, env *Env) error { return a.await(ctx, env) }
