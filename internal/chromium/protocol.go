package chromium

import (
	"github.com/waymark/waymark/internal/diag"
	"github.com/waymark/waymark/internal/driver"
)

// These mirror web/page/protocol.ts, which documents them.

type answer[T any] struct {
	Value   T            `json:"value"`
	Problem *problem     `json:"problem"`
	View    *driver.View `json:"view"`
}

// problem is why a wait is not over.
type problem struct {
	Code       diag.Code `json:"code"`
	Found      string    `json:"found"`
	Expected   string    `json:"expected"`
	Hint       string    `json:"hint"`
	Candidates []string  `json:"candidates"`
	Final      bool      `json:"final"`

	// locator and world say what was looked for and where.
	locator *driver.Locator
	world   *world
}

func (p *problem) Error() string { return p.Found }

type callSettings struct {
	WaitMs         int64    `json:"waitMs"`
	KeepAnimations bool     `json:"keepAnimations"`
	MissMs         *int64   `json:"missMs,omitzero"`
	TestIDs        []string `json:"testIds,omitempty"`
}

type intent struct {
	Kind    string   `json:"kind"`
	Value   string   `json:"value"`
	Secret  bool     `json:"secret"`
	Options []string `json:"options,omitempty"`
	Checked bool     `json:"checked"`
}

type aimRequest struct {
	Locator     *driver.Locator `json:"locator"`
	Intent      intent          `json:"intent"`
	Offset      *driver.Point   `json:"offset,omitzero"`
	Refusals    int             `json:"refusals"`
	Settled     bool            `json:"settled"`
	PointerLeft bool            `json:"pointerLeft"`
	Token       string          `json:"token,omitempty"`
}

type aim struct {
	Element *driver.Element `json:"element"`
	Point   driver.Point    `json:"point"`
	Corner  driver.Point    `json:"corner"`
	Input   string          `json:"input"`
}

type scrollRequest struct {
	Locator *driver.Locator `json:"locator,omitzero"`
	driver.Scroll
}

type survey struct {
	Found      string          `json:"found"`
	Hint       string          `json:"hint"`
	Neighbours []neighbour     `json:"neighbours"`
	Missing    *driver.Locator `json:"missing"`
}

type neighbour struct {
	Description string      `json:"description"`
	Role        driver.Role `json:"role"`
	Texts       []string    `json:"texts"`
}

type pickRequest struct {
	Locator   *driver.Locator `json:"locator,omitzero"`
	ForUpload bool            `json:"forUpload"`
	Reveal    bool            `json:"reveal"`
	Offset    *driver.Point   `json:"offset,omitzero"`
}

type picked struct {
	Element *driver.Element `json:"element"`
	Box     driver.Rect     `json:"box"`
	Point   driver.Point    `json:"point"`
	Files   string          `json:"files"`
}

type frameAround struct {
	Box   driver.Rect `json:"box"`
	XPath string      `json:"xpath"`
}
