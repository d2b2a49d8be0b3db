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

func (Click) isGesture()      {}
func (Hover) isGesture()      {}
func (Fill) isGesture()       {}
func (Type) isGesture()       {}
func (Keys) isGesture()       {}
func (Select) isGesture()     {}
func (SetChecked) isGesture() {}
func (Scroll) isGesture()     {}
