package driver

import (
	"context"
	"slices"
)

// Scene is all that a document or a screen shows, as a flat tree in drawing order, in terms that hold for any platform.
type Scene struct {
	Language string      `json:"language"`
	Nodes    []SceneNode `json:"nodes"`
	// Matches are the nodes that the locator in question matches, and Scopes those that its within does.
	Matches []int `json:"matches"`
	Scopes  []int `json:"scopes"`
}

// Ends has, for each node, the place after its last descendant.
func (s *Scene) Ends() []int {
	ends := make([]int, len(s.Nodes))
	for at, node := range slices.Backward(s.Nodes) {
		if ends[at] = max(ends[at], at+1); node.Parent >= 0 {
			ends[node.Parent] = max(ends[node.Parent], ends[at])
		}
	}
	return ends
}

// SceneNode is an element or, with no tag, a run of text. Its keys are short, as a page has thousands.
type SceneNode struct {
	// Parent comes before it, and is -1 for the root.
	Parent int    `json:"p"`
	Tag    string `json:"t"`
	Role   string `json:"r"`
	Text   string `json:"x"`
	// Written is set for a text that was joined from several, and has a space between them only where the page shows one.
	Written string `json:"w"`
	Flags   Flags  `json:"f"`
	// Centre is in CSS pixels from the document's corner.
	Centre [2]int `json:"c"`
	// Attributes have HTML's names. The driver adds label, testid, a text field's content and a drawing's shape.
	Attributes map[string]string `json:"a"`
	// Control is the node that a label stands for, or 0.
	Control int `json:"l"`
}

// Flags are the states of a node.
type Flags int

// The flags. web/page/scene.ts has the same.
const (
	// Pressable is a control, or anything else that looks as if it took a click.
	Pressable Flags = 1 << iota
	// Editable takes text.
	Editable
	// Unseen is a field that only its label shows, or anything behind a modal dialog.
	Unseen
	// Invisible takes its place and is not drawn.
	Invisible
)

// Judge knows of a scene's nodes what the scene itself has only roughly.
type Judge interface {
	// Names returns what assistive technology, and so a locator, calls a node.
	Names(ctx context.Context, node int) (Names, error)
	// FirstExact returns the place of the first locator that matches the node and nothing else, or -1.
	FirstExact(ctx context.Context, node int, locators []*Locator) (int, error)
}

// Stage is one document, for whoever works out which element a locator means. Nodes are those of its latest scene.
type Stage interface {
	Judge
	Scene(ctx context.Context) (*Scene, error)
	// Hold returns a token for a Guide, and the pin with the digest that the node has now.
	Hold(ctx context.Context, node int, pin Pin) (token string, now Pin, err error)
}

// Names are exact, where those in a scene are only near.
type Names struct {
	Name   string   `json:"name"`
	Labels []string `json:"labels"`
	// Text is "" for a long one.
	Text string `json:"text"`
	// XPath is from the top of its document or, inside a shadow root, "".
	XPath string `json:"xpath"`
	// Steps are those of a CSS path to it, from the top, such as li:nth-of-type(2).
	Steps []string `json:"steps"`
}

// Pin lets the page vouch for a match by itself: it stands if it has this digest, and is put to the Guide otherwise.
type Pin struct {
	Digest string `json:"digest"`
	// RowHeight is how many parents up the row is whose text counts.
	RowHeight int `json:"rowHeight,omitzero"`
	// Blind leaves out the element's own text, which is what the step is there to read.
	Blind bool `json:"blind,omitzero"`
}

// Guide goes with a locator that has a lock, or is to get one.
type Guide struct {
	// Pin, if there is one, is what a match has to fit. One with no digest fits none, and is not waited on.
	Pin *Pin `json:"pin,omitempty"`
	// Held names the element to take in place of the locator's matches.
	Held string `json:"held,omitempty"`

	// Confirm is asked about a match that does not fit the pin. Replace, which may be nil, is asked on a settled page
	// that has no usable match. Each returns true once it has changed the guide so that there is one.
	Confirm, Replace func(ctx context.Context, stage Stage) (bool, error) `json:"-"`
	// MayCome tells Replace that the page is not quite still, so that the element may yet arrive. It then takes only one
	// that is beyond doubt, and sets Waits if it has another.
	MayCome, Waits bool `json:"-"`
	// Release is called when the element that is held has gone or changed.
	Release func() `json:"-"`
	// Refusal is why Replace has last returned false.
	Refusal *Refusal `json:"-"`
}

// Refusal explains why no element was taken in place of a locator's.
type Refusal struct {
	Reason     string
	Candidates []string
}
