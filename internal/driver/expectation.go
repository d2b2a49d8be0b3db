package driver

// Expectation is a state to wait for: of elements where Locator is set, and of the page.
type Expectation struct {
	Locator *Locator `json:"locator,omitzero"`
	Checks
	URL   *TextMatch `json:"url,omitzero"`
	Title *TextMatch `json:"title,omitzero"`
	// Still asks that no animation with an end is running.
	Still bool `json:"still,omitzero"`
}

// Checks are what an element must be like. With none, it must be visible.
type Checks struct {
	Visible      *bool                 `json:"visible,omitzero"`
	Exists       *bool                 `json:"exists,omitzero"`
	Enabled      *bool                 `json:"enabled,omitzero"`
	Checked      *bool                 `json:"checked,omitzero"`
	Focused      *bool                 `json:"focused,omitzero"`
	Animated     *bool                 `json:"animated,omitzero"`
	HasText      *TextMatch            `json:"hasText,omitzero"       file:"blank"`
	HasValue     *TextMatch            `json:"hasValue,omitzero"      file:"blank"`
	HasCount     *int                  `json:"hasCount,omitzero"      min:"0"`
	HasAttribute map[string]*TextMatch `json:"hasAttribute,omitempty"`
	HasStyle     map[string]*TextMatch `json:"hasStyle,omitempty"`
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
