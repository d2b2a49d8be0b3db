// Package driver says what the engine needs from a user interface, in terms that hold for any platform.
package driver

import (
	"context"
	"strings"
	"time"

	"github.com/waymark/waymark/internal/yamlfile"
)

// Driver hands out pages that do not see each other.
type Driver interface {
	// Open returns a blank page with none of an earlier page's state.
	Open(ctx context.Context, options PageOptions) (Page, error)
}

// PageOptions describe a page to open.
type PageOptions struct {
	Emulation Emulation
	// Proxy is the URL of one, with its user and password if it needs them.
	Proxy string
	// State is the cookies and storage to start with. It may be nil.
	State *State
	// TestIDs are the attributes that hold a test id. With none, they are data-testid and its like.
	TestIDs []string
	// ForPerson is for a page that someone is to work in. It follows its window's size and, where the driver is attached
	// to a running browser, is the tab that is open there.
	ForPerson bool
	// NavigationTimeout is how long a new document may take to arrive.
	NavigationTimeout time.Duration
	// OnDialog answers an alert, confirm or prompt. It must not block.
	OnDialog func(Dialog) DialogAnswer
	// OnStuck is called now and then while a wait gets nowhere. It may use the page, and returns whether it did.
	OnStuck func(ctx context.Context) (bool, error)
}

// Page is a driver's core. Methods take their timeout apart from the context, because when the time is up they still
// have to find out what was there instead.
type Page interface {
	// Act performs a gesture once, on the one element that target matches. Some gestures allow a nil target.
	Act(ctx context.Context, target *Locator, gesture Gesture, timeout time.Duration) (*Element, error)
	// Expect waits until the expectation holds.
	Expect(ctx context.Context, expectation Expectation, timeout time.Duration) (Sighting, error)
	// Wait returns once the page has reached the level, or with notes on what it gave up on at the level's own bounds.
	// The timeout is how long the page may be too busy to answer.
	Wait(ctx context.Context, level Level, timeout time.Duration) (notes []string, err error)
	// Read waits until the target is there, and returns what it holds.
	Read(ctx context.Context, reading Reading, timeout time.Duration) (Content, error)
	// Snapshot returns the tree of roles, names and texts under the target, or of the whole page for nil.
	Snapshot(ctx context.Context, target *Locator, timeout time.Duration) (*Node, error)
	// Screenshot returns PNGs, with the fields that secrets were typed into covered: one, or one for each key frame.
	Screenshot(ctx context.Context, shot Shot, timeout time.Duration) ([][]byte, error)
	// Look names the platform and mode, which decide how the same page is drawn.
	Look() string
	// Trouble returns the most recent console errors and failed requests.
	Trouble() (console, network []string)
	// Close gives the page back. One that is not healthy is never used again.
	Close(healthy bool)
}

// Level is how much of a page's work a wait covers. Each includes the ones before it.
type Level int

// The levels.
const (
	// Arrived: no navigation is under way.
	Arrived Level = iota
	// CaughtUp: the loading, requests, animation frames and short timers that the last action started are done.
	CaughtUp
	// Settled: so are longer timers, loading marks, fonts, images and DOM changes.
	Settled
	// NetworkIdle: no request at all is in flight, but for polls and streams. It has no bound but the timeout.
	NetworkIdle
)

// Size is in CSS pixels.
type Size struct {
	Width  int `json:"width"  file:"required" min:"1"`
	Height int `json:"height" file:"required" min:"1"`
}

// Respell reads 800x600 and [800, 600].
func (Size) Respell(node *yamlfile.Node) *yamlfile.Node {
	if width, height, found := strings.Cut(node.Text, "x"); found {
		return node.Named([]*yamlfile.Node{node.WithText(width), node.WithText(height)}, "width", "height")
	}
	return node.Named(node.Items, "width", "height")
}

// Point is in CSS pixels.
type Point struct {
	X float64 `json:"x"`
	Y float64 `json:"y"`
}

// Respell reads [10, 20].
func (Point) Respell(node *yamlfile.Node) *yamlfile.Node { return node.Named(node.Items, "x", "y") }

// Dialog is a native dialog that blocks the page.
type Dialog struct {
	// Kind is alert, confirm or prompt.
	Kind    string
	Message string
}

// DialogAnswer closes a dialog. A prompt accepted with a nil Text keeps its default.
type DialogAnswer struct {
	Accept bool
	Text   *string
}
