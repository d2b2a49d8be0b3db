package action

import (
	"context"

	"github.com/waymark/waymark/internal/driver"
)

var (
	_ = define[selectOption]("select", "Chooses a dropdown's options, by label or value.")
	_ = define[check]("check", "Checks a checkbox, radio button or switch, unless it is checked.")
	_ = define[uncheck]("uncheck", "Unchecks a checkbox or switch, unless it is unchecked.")
)

type selectOption struct {
	driver.Locator
	Option []string `json:"option" file:"required,blank" doc:"A label or a value, or a list of them."`
}

func (s *selectOption) Run(ctx context.Context, env *Env) error {
	return env.act(ctx, &s.Locator, driver.Select{Options: s.Option})
}

type check struct{ driver.Locator }

func (c *check) Run(ctx context.Context, env *Env) error {
	return env.act(ctx, &c.Locator, driver.SetChecked{Checked: true})
}

type uncheck struct{ driver.Locator }

// mayBeHidden is for an optional step: a styled checkbox or dropdown is there when only its label shows.
func (*selectOption) mayBeHidden() {}
func (*check) mayBeHidden()        {}
func (*uncheck) mayBeHidden()      {}

func (u *uncheck) Run(ctx context.Context, env *Env) error {
	return env.act(ctx, &u.Locator, driver.SetChecked{Checked: false})
}
