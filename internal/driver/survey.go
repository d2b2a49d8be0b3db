package driver

import "context"

// Surveyor is a page that can list all that could be done in it.
type Surveyor interface {
	// Survey looks at the top document as it is. The judge knows its nodes until the next look of any kind.
	// withPaths adds each control's XPath to its facts.
	Survey(ctx context.Context, withPaths bool) (*Survey, Judge, error)
}

// Survey is a scene with more about its controls and its regions.
type Survey struct {
	// URL is the address, or a platform's own name for where it is.
	URL   string `json:"url"`
	Title string `json:"title"`
	// Storage changes when what the app keeps on the client does.
	Storage string   `json:"storage"`
	Scene   *Scene   `json:"scene"`
	Details []Detail `json:"details"`
}

// Detail is about one node. Its keys are short, as a page has hundreds.
type Detail struct {
	Node   int    `json:"n"`
	Traits Traits `json:"t"`
	// Box has x, y, width and height in the viewport.
	Box [4]int `json:"b"`
	// Facts are a field's limits and type, a link's whole href, a form's method, a dropdown's next option, and as notice the
	// exact text of a heading or a message.
	Facts map[string]string `json:"a"`
}

// Traits are the states of a detail.
type Traits int

// The traits. web/page/survey.ts has the same.
const (
	// Listens is for presses, whatever it looks like.
	Listens Traits = 1 << iota
	Hoverable
	// Covered is behind a backdrop.
	Covered
	Disabled
	Selected
	Checked
	// Floats is out of the page's flow, as a menu or a toast is.
	Floats
	Required
	Invalid
	Filled
	NewTab
)

// Guard keeps a browser from changing an app's data, whichever page, worker or beacon asks.
type Guard struct {
	// Lets must not block. A request that it does not let through fails with the reason Blocked.
	Lets func(request Request, isDocument bool) bool
	// HoldsSockets drops what a page sends on a socket once it has had input. That is reported as a request with the method
	// SEND.
	HoldsSockets bool
}

// Blocked begins the failure of an exchange that a guard has stopped.
const Blocked = "net::ERR_BLOCKED_BY_CLIENT"
