package driver

import (
	"cmp"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"
)

// Element describes what a step acted on or looked at, as it was at that moment.
type Element struct {
	Tag string `json:"tag" secret:"never"`
	// XPath is where it stood in its document. "//" marks the way into a shadow root.
	XPath string `json:"xpath" secret:"never"`
	// Parents lead to it from its document's top, each as in div#id.class.
	Parents    []string          `json:"parents,omitempty"`
	Attributes map[string]string `json:"attributes,omitempty"`
	// Frames and ShadowHosts have the XPath of each that it is inside, the outermost first.
	Frames      []string `json:"frames,omitempty" secret:"never"`
	ShadowHosts []string `json:"shadowHosts,omitempty" secret:"never"`
	// ViewportBox is from the corner of the tab's viewport, and PageBox from that of its top document.
	ViewportBox *Rect `json:"viewportBox,omitempty"`
	PageBox     *Rect `json:"pageBox,omitempty"`
	// ScrolledTo is true when it had to be brought into view, so that it stood elsewhere before the step.
	ScrolledTo bool `json:"scrolledTo,omitzero"`
}

// Brief has only the tag and the XPath. It is nil for nil.
func (e *Element) Brief() *Element {
	if e == nil {
		return nil
	}
	return &Element{Tag: e.Tag, XPath: e.XPath}
}

// View is what a page shows.
type View struct {
	URL      string `json:"url"`
	Title    string `json:"title"`
	Scroll   Point  `json:"scroll"`
	Viewport Size   `json:"viewport"`
	// Tabs are the open ones, in the order of opening.
	Tabs []TabView `json:"tabs,omitempty"`
}

// TabView has no title for a tab that no step has been in.
type TabView struct {
	URL     string `json:"url"`
	Title   string `json:"title,omitempty"`
	Current bool   `json:"current,omitzero"`
}

// Events are what a page has told of.
type Events struct {
	Console []Message  `json:"console,omitempty"`
	Network []Exchange `json:"network,omitempty"`
	// Dropped counts those that were left out, as there were too many.
	Dropped int `json:"droppedEvents,omitzero"`
}

// AddMessage adds one, within the limit.
func (e *Events) AddMessage(message Message) {
	e.Console = append(withRoom(e, e.Console, func(each Message) bool { return each.Level != LevelError }), message)
}

// AddExchange adds one, within the limit.
func (e *Events) AddExchange(exchange Exchange) {
	e.Network = append(withRoom(e, e.Network, func(each Exchange) bool { return !each.HasFailed() }), exchange)
}

// withRoom drops the oldest of those that tell of no trouble or, if all do, the oldest.
func withRoom[E any](e *Events, events []E, isHarmless func(E) bool) []E {
	const most = 1000
	if len(events) < most {
		return events
	}
	e.Dropped++
	at := max(slices.IndexFunc(events, isHarmless), 0)
	copy(events[1:], events[:at])
	return events[1:]
}

// Message is a line of the console.
type Message struct {
	At    time.Time    `json:"at"`
	Level MessageLevel `json:"level"`
	Text  string       `json:"text"`
}

// MessageLevel is debug, log, info, warning or error.
type MessageLevel string

// LevelError is that of console.error, of a failed console.assert and of an uncaught exception.
const LevelError MessageLevel = "error"

// Exchange is a request with its outcome. Headers and bodies are left out, as they are full of credentials.
type Exchange struct {
	At     time.Time `json:"at"`
	Method string    `json:"method"`
	URL    string    `json:"url"`
	// Kind is document, script, fetch, image and so on.
	Kind string `json:"kind"`
	// Status is 0 where there was no answer, and Failure then says why.
	Status     int     `json:"status"`
	Failure    string  `json:"failure,omitempty"`
	DurationMs float64 `json:"durationMs"`
	Bytes      int64   `json:"bytes"`
}

// HasFailed is false for a request that the page itself has given up, or that was still open when the flow ended.
func (e Exchange) HasFailed() bool {
	return e.Status >= http.StatusBadRequest || strings.HasPrefix(e.Failure, "net::") && e.Failure != "net::ERR_ABORTED"
}

// Outcome is the status, or why there is none.
func (e Exchange) Outcome() string { return cmp.Or(e.Failure, strconv.Itoa(e.Status)) }
