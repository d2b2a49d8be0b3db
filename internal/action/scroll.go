package action

import (
	"context"

	"github.com/waymark/waymark/internal/driver"
)

var _ = define[scroll]("scroll", "Brings an element into view, or scrolls the page or a container.")

type scroll struct {
	driver.Locator
	X         *float64 `json:"x" doc:"The position to scroll to, from the left."`
	Y         *float64 `json:"y" doc:"The position to scroll to, from the top."`
	Direction string   `json:"direction" enum:"up,down,left,right" doc:"Scrolls by one screen instead."`
}

// pagesToward leaves a tenth of the view in sight, as the Page Down key does.
var pagesToward = map[string]driver.Point{"up": {Y: -0.9}, "down": {Y: 0.9}, "left": {X: -0.9}, "right": {X: 0.9}}

func (s *scroll) Validate() error {
	toPosition := s.X != nil || s.Y != nil
	switch {
	case toPosition && s.Direction != "":
		return invalid(`"scroll" takes x and y, or a direction, not both`).WithHint("remove one of them")
	case toPosition || s.Direction != "":
		return validateIfGiven(&s.Locator)
	default:
		return s.Locator.Validate()
	}
}

func (s *scroll) Run(ctx context.Context, env *Env) error {
	if _, isDirection := pagesToward[s.Bare]; isDirection {
		s.Direction, s.Bare = s.Bare, ""
	}
	gesture := driver.Scroll{X: s.X, Y: s.Y}
	if pages, given := pagesToward[s.Direction]; given {
		gesture = driver.Scroll{X: &pages.X, Y: &pages.Y, ByPages: true}
	}
	return env.act(ctx, &s.Locator, gesture)
}
