package action

import (
	"context"

	"github.com/waymark/waymark/internal/diag"
)

// Custom is an action of a user's own. It reaches the page only through the steps that it runs.
type Custom struct {
	aside
	// Saves names the variables that it sets.
	Saves   []string
	Perform func(ctx context.Context, env *Env) error
}

// Check implements Checker.
func (c Custom) Check(outline *Outline) error {
	var mistakes diag.List
	for _, name := range c.Saves {
		mistakes.Add(outline.Names.Declare(name))
	}
	return mistakes.Err()
}

// Run implements Action.
func (c Custom) Run(ctx context.Context, env *Env) error { return c.Perform(ctx, env) }
