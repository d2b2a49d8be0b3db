package action

import (
	"context"
	"time"

	"github.com/waymark/waymark/internal/diag"
	"github.com/waymark/waymark/internal/driver"
)

var (
	_ = define[click]("click", "Clicks an element.")
	_ = define[dblclick]("dblclick", "Double-clicks an element.")
	_ = define[hover]("hover", "Moves the pointer onto an element.")
)

type modifier string

func (m modifier) Validate() error {
	keys, err := driver.Chord(m).Keys()
	if err != nil || len(keys) != 1 || !keys[0].IsModifier() {
		return diag.New(diag.Invalid, "%q is not a modifier key", m).WithHint("use Shift, Control, Alt, Meta or ControlOrMeta")
	}
	return nil
}

// Pointing is the keys that every pointer action takes.
type Pointing struct {
	driver.Locator
	Modifiers []modifier    `json:"modifiers" doc:"Keys to hold: Shift, Control, Alt, Meta or ControlOrMeta."`
	Offset    *driver.Point `json:"offset" doc:"Where, from the element's top left corner."`
	Hold      time.Duration `json:"hold" doc:"How long to keep the button down, or the pointer there."`
}

func (p *Pointing) heldKeys() []driver.Key {
	var held []driver.Key
	for _, name := range p.Modifiers {
		keys, _ := driver.Chord(name).Keys() // Validated when it was decoded.
		held = append(held, keys...)
	}
	return held
}

type click struct {
	Pointing
	Button string `json:"button" enum:"left,right,middle" doc:"The mouse button."`
}

func (c *click) Run(ctx context.Context, env *Env) error { return c.press(ctx, env, 1) }

func (c *click) press(ctx context.Context, env *Env, count int) error {
	return env.act(ctx, &c.Locator, driver.Click{Count: count, Button: c.Button, Modifiers: c.heldKeys(), Offset: c.Offset, Hold: c.Hold})
}

type dblclick click

func (d *dblclick) Run(ctx context.Context, env *Env) error { return (*click)(d).press(ctx, env, 2) }

type hover struct{ Pointing }

func (h *hover) Run(ctx context.Context, env *Env) error {
	if err := env.act(ctx, &h.Locator, driver.Hover{Modifiers: h.heldKeys(), Offset: h.Offset}); err != nil {
		return err
	}
	return Sleep(ctx, h.Hold)
}
