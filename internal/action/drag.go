package action

import (
	"cmp"
	"context"

	"github.com/waymark/waymark/internal/driver"
)

var (
	_ = define[drag]("drag", "Drags an element, by HTML5 drag and drop or by pointer events.")
	_ = define[mouse]("mouse", "Presses, moves or releases the mouse, one part of a gesture at a time.")
)

// spot is a place in an element.
type spot struct {
	driver.Locator
	Offset *driver.Point `json:"offset" doc:"Where, from the element's top left corner."`
}

func (s *spot) Validate() error { return validateIfGiven(&s.Locator) }

type drag struct {
	From *spot          `json:"from" file:"required" doc:"What to press on."`
	To   *spot          `json:"to" doc:"Where to let go. With only an offset, that is in the same element."`
	Path []driver.Point `json:"path" doc:"Points to pass through, from the top left corner of from."`
}

func (d *drag) Validate() error {
	if d.To == nil && len(d.Path) == 0 {
		return invalid("the drag has nowhere to go").WithHint("add to, path, or both")
	}
	return nil
}

func (d *drag) Target() *driver.Locator { return &d.From.Locator }

func (d *drag) Run(ctx context.Context, env *Env) error {
	if err := d.From.Locator.Validate(); err != nil {
		return err
	}
	gesture := driver.Drag{Offset: d.From.Offset, Path: d.Path}
	if d.To != nil {
		gesture.To, gesture.ToOffset = cmp.Or(nilIfZero(&d.To.Locator), &d.From.Locator), d.To.Offset
	}
	return env.act(ctx, &d.From.Locator, gesture)
}

type mouse struct {
	Phase  string        `json:"phase" file:"short,unnamed" enum:"down,up" doc:"down or up, where the pointer is."`
	Down   *spot         `json:"down" doc:"Presses on an element, or at an offset in the viewport."`
	Move   *spot         `json:"move" doc:"Moves there."`
	Up     *spot         `json:"up" doc:"Moves there and lets go; {} lets go where the pointer is."`
	Offset *driver.Point `json:"offset" doc:"The same as offset inside down, move or up."`
	Button string        `json:"button" enum:"left,right,middle" doc:"The mouse button."`
}

func (m *mouse) Validate() error {
	if countTrue(m.Phase != "", m.Down != nil, m.Move != nil, m.Up != nil) != 1 {
		return invalid(`"mouse" takes one of down, move and up`).WithHint("write a step for each")
	}
	return nil
}

func (m *mouse) Run(ctx context.Context, env *Env) error {
	where := &spot{}
	for phase, given := range map[string]*spot{"down": m.Down, "move": m.Move, "up": m.Up} {
		if given != nil {
			m.Phase, where = phase, given
		}
	}
	if where.Bare == "true" {
		where.Bare = "" // As in {up: true}.
	}
	return env.act(ctx, &where.Locator, driver.Mouse{Phase: m.Phase, Button: m.Button, Offset: cmp.Or(where.Offset, m.Offset)})
}
