package driver

// Reading says what to take from the elements that a locator matches.
type Reading struct {
	Locator *Locator `json:"locator"`
	// Kind is one of the Read constants.
	Kind string `json:"kind"`
	// All reads every match, where otherwise there must be exactly one.
	All bool `json:"all"`
	// Fields are the columns to read of each match, for ReadFields.
	Fields []Field `json:"fields,omitempty"`
}

// The kinds of reading, with the rows that each gives.
const (
	// ReadFields gives a row for each match.
	ReadFields = "fields"
	// ReadOptions gives a row for each option of a dropdown: label, value, selected.
	ReadOptions = "options"
	// ReadTable gives a table's rows under its headers.
	ReadTable = "table"
	// ReadElements gives a row for each match, of which there may be none: a Ref, its text and its attributes.
	ReadElements = "elements"
)

// Field is the text, or an attribute, of a match or of the first element inside it that Locator matches.
type Field struct {
	Name      string   `json:"name"`
	Locator   *Locator `json:"locator,omitzero"`
	Attribute string   `json:"attribute,omitempty"`
}

// Content is what was read. A cell is nil where a row has no such field.
type Content struct {
	Columns []string `json:"columns"`
	Rows    [][]any  `json:"rows"`
	Element *Element `json:"element"`
	// Waited is true when it was not there at the first look.
	Waited bool `json:"waited"`
}

// Node is an element that has a role, or a run of text where Role is "text".
type Node struct {
	Role  string `json:"role"`
	Name  string `json:"name"`
	Value string `json:"value"`
	// States are words such as checked, disabled and level=2.
	States   []string `json:"states"`
	Children []*Node  `json:"children"`
}

// Shot describes a screenshot. Its zero value is the viewport as it is.
type Shot struct {
	Target   *Locator
	Clip     *Rect
	FullPage bool
	Masks    []Locator
	// Steady hides the caret and holds endless animations at their start, so that the picture can be compared.
	Steady bool
	// Keyframes is how many pictures to take across the running animations, from start to end; -1 is every frame.
	Keyframes int
}

// Rect is in CSS pixels.
type Rect struct {
	X      float64 `json:"x"`
	Y      float64 `json:"y"`
	Width  float64 `json:"width"  file:"required" min:"1"`
	Height float64 `json:"height" file:"required" min:"1"`
}
