package action

import (
	"context"

	"github.com/waymark/waymark/internal/driver"
)

var (
	_ = define[fill]("fill", "Replaces a field's content at once.")
	_ = define[typeText]("type", "Presses a key for each character, at the caret.")
)

type fill struct {
	driver.Locator
	Value string `json:"value" file:"required,blank" doc:"The new content."`
}

func (f *fill) Run(ctx context.Context, env *Env) error {
	return env.act(ctx, &f.Locator, driver.Fill{Value: f.Value, Secret: env.Vars.HoldsSecret(f.Value)})
}

type typeText struct {
	driver.Locator
	Value string `json:"value" file:"short,required,blank" doc:"The text. Without a locator it goes to what has the focus."`
}

func (t *typeText) Validate() error { return validateIfGiven(&t.Locator) }

func (t *typeText) Run(ctx context.Context, env *Env) error {
	return env.act(ctx, &t.Locator, driver.Type{Value: t.Value, Secret: env.Vars.HoldsSecret(t.Value)})
}
