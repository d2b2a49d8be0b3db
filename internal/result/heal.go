package result

// Heal is a locator that no longer found its element, and what was acted on in its place.
type Heal struct {
	// Locator is as it was written, on one line, and Line is where.
	Locator string `json:"locator"`
	Line    int    `json:"line"`
	// Old describes the element that the lock knows, and New the one that was chosen.
	Old string `json:"old"`
	New Rated  `json:"new"`
	// Reasons say what the two have in common, the weightiest first.
	Reasons []string `json:"reasons"`
	// RunnerUp is the next best element, if there was any.
	RunnerUp *Rated `json:"runnerUp,omitempty"`
	// Edit is the locator that would make the step exact. It is "" where none can be written for it.
	Edit string `json:"edit,omitempty"`
}

// Rated is an element with how like the known one it is, from 0 to 100.
type Rated struct {
	Element string `json:"element"`
	Score   int    `json:"score"`
}
