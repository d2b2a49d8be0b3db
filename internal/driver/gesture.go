package driver

import "time"

// Gesture is something that a person does to an element.
type Gesture interface{ isGesture() }

// Click presses and releases a pointer button Count times.
type Click struct {
	Count     int
	Button    string
	Modifiers []Key
	// Offset counts from the element's top left corner. Without it the driver picks a point that hits.
	Offset *Point
	Hold   time.Duration
}

// Hover moves the pointer onto the element.
type Hover struct {
	Modifiers []Key
	Offset    *Point
}

// Fill replaces a field's content at once.
type Fill struct {
	Value  string
	Secret bool
}

// Type presses a key for each character, at the caret. Without a target it goes to what has the focus.
type Type struct {
	Value  string
	Secret bool
}

// Keys presses and releases keys in order. Without a target they go to what has the focus.
type Keys struct {
	Strokes []Stroke
}

// Select chooses a dropdown's options, by label or value.
type Select struct {
	Options []string
}

// SetChecked clicks a checkbox, radio button or switch unless it is in that state already.
type SetChecked struct {
	Checked bool
}

// Scroll brings the target into view or, given X or Y, scrolls it. Without a target it scrolls the page.
type Scroll struct {
	X *float64 `json:"x,omitzero"`
	Y *float64 `json:"y,omitzero"`
	// ByPages makes X and Y a distance in viewports rather than a position in pixels.
	ByPages bool `json:"byPages"`
}

// Mouse is one part of a gesture that a flow composes itself. Without a target it happens where the pointer is or, given
// an Offset, at that point of the viewport.
type Mouse struct {
	// Phase is down, move or up.
	Phase  string
	Button string
	Offset *Point
}

// Drag presses on the target, moves through Path, and releases on To. Path counts from the target's top left corner.
type Drag struct {
	Offset   *Point
	Path     []Point
	To       *Locator
	ToOffset *Point
}

// Upload gives files to a file input, or to the chooser that a click on the target opens.
type Upload struct {
	Files []string
}

// Dispatch sends the target an event that a script could have made.
type Dispatch struct {
	Event string         `json:"event"`
	Init  map[string]any `json:"init"`
}

// SetAttribute changes an attribute, or removes it for a nil Value.
type SetAttribute struct {
	Name  string  `json:"name"`
	Value *string `json:"value"`
}

func (Mouse) isGesture()        {}
func (Drag) isGesture()         {}
func (Upload) isGesture()       {}
func (Dispatch) isGesture()     {}
func (SetAttribute) isGesture() {}
func (Click) isGesture()        {}
func (Hover) isGesture()        {}
func (Fill) isGesture()         {}
func (Type) isGesture()         {}
func (Keys) isGesture()         {}
func (Select) isGesture()       {}
func (SetChecked) isGesture()   {}
func (Scroll) isGesture()       {}
