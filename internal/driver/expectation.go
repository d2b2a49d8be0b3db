package driver

// Expectation is a state to wait for: of elements where Locator is set, and of the page.
type Expectation struct {
	Locator *Locator `json:"locator,omitzero"`
	Checks
	URL   *TextMatch `json:"url,omitzero"`
	Title *TextMatch `json:"title,omitzero"`
	// Still asks that no animation with an end is running.
	Still bool `json:"still,omitzero"`
	// Effort says how hard to look, and how much to say of a miss.
	Effort Effort `json:"-"`
}

// Effort is how much work an expectation is worth.
type Effort int

// The efforts.
const (
	// Explained: a miss is a failure, and lists the nearest candidates.
	Explained Effort = iota
	// Unexplained: a miss is an answer.
	Unexplained
	// Glance: one cheap look, which may overlook what only a slow search finds.
	Glance
)

// Checks are what an element must be like. With none, it must be visible.
type Checks struct {
	Visible      *bool                 `json:"visible,omitzero" doc:"With false, nothing visible may match."`
	Exists       *bool                 `json:"exists,omitzero" doc:"Counts hidden elements too."`
	Enabled      *bool                 `json:"enabled,omitzero" doc:"Whether it takes input."`
	Checked      *bool                 `json:"checked,omitzero" doc:"The state of a checkbox, radio button or switch."`
	Focused      *bool                 `json:"focused,omitzero" doc:"Whether it has the focus."`
	Animated     *bool                 `json:"animated,omitzero" doc:"Whether an animation runs on it or inside it."`
	HasText      *TextMatch            `json:"hasText,omitzero"       file:"blank" doc:"Its text."`
	HasValue     *TextMatch            `json:"hasValue,omitzero"      file:"blank" doc:"A field's value."`
	HasCount     *int                  `json:"hasCount,omitzero"      min:"0" doc:"How many match. Other checks then hold for each."`
	HasAttribute map[string]*TextMatch `json:"hasAttribute,omitempty" doc:"Attributes, by name."`
	HasStyle     map[string]*TextMatch `json:"hasStyle,omitempty" doc:"Computed styles, by property."`
}

// WantsAbsence reports whether the checks ask for no element at all.
func (c Checks) WantsAbsence() bool {
	if c.HasCount != nil {
		return *c.HasCount == 0
	}
	if c.Exists != nil {
		return !*c.Exists
	}
	return c.Visible != nil && !*c.Visible
}

// LooksInside reports whether the checks examine an element, beyond finding or counting.
func (c Checks) LooksInside() bool {
	return c.Enabled != nil || c.Checked != nil || c.Focused != nil || c.Animated != nil || c.HasText != nil ||
		c.HasValue != nil || len(c.HasAttribute) > 0 || len(c.HasStyle) > 0
}

// Sighting is an expectation that held.
type Sighting struct {
	// Element is set where exactly one was concerned.
	Element *Element `json:"element"`
	// Waited is true when it did not hold at the first look.
	Waited bool `json:"waited"`
}
