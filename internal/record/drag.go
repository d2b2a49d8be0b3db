package record

import (
	"math"
	"slices"

	"github.com/waymark/waymark/internal/driver"
	"github.com/waymark/waymark/internal/locate"
	"github.com/waymark/waymark/internal/yamlfile"
)

// drag has a destination or, where there is none but a place, a path from its source's corner.
type drag struct {
	from, to             *target
	fromOffset, toOffset *driver.Point
	path                 []driver.Point
	modifiers            []string
}

// isDrag is false for selecting a field's text, and for a hand that has slipped on a button.
func isDrag(source *driver.Sight, path []driver.Point, destination *driver.Sight) bool {
	const slip = 15
	if len(path) == 0 || isTextField(source) {
		return destination != nil && len(path) == 0
	}
	hasSlipped := !slices.ContainsFunc(path, func(each driver.Point) bool { return math.Hypot(each.X, each.Y) > slip })
	return destination != nil || !hasSlipped || !isTag(source, "a", "button", "input", "label", "summary") || isSurface(source)
}

func (c *composer) newDrag(pressed *click, path []driver.Point, destination *driver.Sight) *drag {
	// A drawing needs every bend. Anything else needs only to be taken round the corners.
	const onCanvas, elsewhere = 0.5, 20
	source := pressed.sight
	own := &drag{from: c.name(source, naming{purpose: locate.Press, whole: true, blind: isEditor(source)}), fromOffset: offsetIn(source), modifiers: pressed.Modifiers}
	if destination != nil && (!isSurface(source) || len(path) == 0) {
		own.to, own.toOffset = c.name(destination, naming{purpose: locate.Press, whole: true}), offsetIn(destination)
		return own
	}
	tolerance := map[bool]float64{true: onCanvas, false: elsewhere}[isTag(source, "canvas", "svg")]
	// Libraries begin a drag at one move, and follow only those after it.
	if path = simplified(path, tolerance); len(path) == 2 && !isSurface(source) {
		path = slices.Insert(path, 1, driver.Point{X: math.Round(path[1].X / 2), Y: math.Round(path[1].Y / 2)})
	}
	for _, each := range path[1:] {
		own.path = append(own.path, driver.Point{X: source.Offset.X + each.X, Y: source.Offset.Y + each.Y})
	}
	return own
}

// simplified keeps the ends, and each point that lies further than the tolerance from the line that would replace it.
func simplified(path []driver.Point, tolerance float64) []driver.Point {
	from, to := path[0], path[len(path)-1]
	farthest, most := 0, tolerance
	for at, each := range path {
		if distance := distanceToSegment(each, from, to); distance > most {
			farthest, most = at, distance
		}
	}
	if farthest == 0 {
		return []driver.Point{from, to}
	}
	return append(simplified(path[:farthest+1], tolerance), simplified(path[farthest:], tolerance)[1:]...)
}

func distanceToSegment(each, from, to driver.Point) float64 {
	alongX, alongY, share := to.X-from.X, to.Y-from.Y, 0.0
	if length := alongX*alongX + alongY*alongY; length > 0 {
		share = min(max(((each.X-from.X)*alongX+(each.Y-from.Y)*alongY)/length, 0), 1)
	}
	return math.Hypot(from.X+share*alongX-each.X, from.Y+share*alongY-each.Y)
}

func (d *drag) write(w *writer) {
	spot := func(at *target, offset *driver.Point) *yamlfile.Node {
		if offset == nil {
			return w.locator(at)
		}
		return with(w.locator(at), "offset", point(*offset))
	}
	params := mapping("from", spot(d.from, d.fromOffset))
	if d.to != nil {
		params = with(params, "to", spot(d.to, d.toOffset))
	} else {
		params = with(params, "path", list(d.path, point))
	}
	hold := func(phase string) {
		for _, key := range portable(d.modifiers) {
			w.add("key", mapping(phase, word(key)))
		}
	}
	hold("down")
	w.add("drag", params, d.from, d.to)
	hold("up")
}
