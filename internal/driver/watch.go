package driver

import (
	"context"
	"time"
)

// Watcher is a page that can tell what a person does in it.
type Watcher interface {
	// Watch leaves the page's dialogs to the person until the watch has stopped.
	Watch(ctx context.Context) (Watch, error)
}

// Watch is a page that is being watched.
type Watch interface {
	// Happenings come in order. The channel is closed after Stop, or when no tab is left.
	Happenings() <-chan Happening
	// Show does not wait for the page.
	Show(overlay Overlay)
	// Stop waits for what every frame still has to tell. It returns whether all have answered in time.
	Stop() (isWhole bool)
	// Abandon is Stop for a watch whose happenings no one takes.
	Abandon()
}

// Overlay is what a person who is recorded sees of that.
type Overlay struct {
	State string `json:"state"`
	// Mode is what the next press does in place of reaching the page, or "".
	Mode string `json:"mode"`
	// Steps are the last of Count.
	Steps   []string `json:"steps"`
	Count   int      `json:"count"`
	Pointed *Marked  `json:"pointed,omitempty"`
}

// Marked is the element under the pointer, in the viewport of its tab.
type Marked struct {
	Tab     int    `json:"-"`
	Box     Rect   `json:"box"`
	Locator string `json:"locator"`
	Score   int    `json:"score"`
}

// Happening is something that a person or a page has done.
type Happening struct {
	// What points to one of the types below.
	What any
	// Tab numbers the tabs from 1 in the order of opening, closed ones included.
	Tab    int
	At     time.Time
	Target *Sight
	// Hovers brought the target into view, the outermost first.
	Hovers []*Sight
}

// Sight is an element as it was at one moment, which is all there is to go by once the page has moved on.
type Sight struct {
	// Scene is that of its document. Node is its place there, or -1 for an element that a scene leaves out.
	Scene *Scene `json:"-"`
	Node  int    `json:"-"`
	// Path names it, and then each element around it, among all that the watch has seen.
	Path []string `json:"-"`
	// Frames are those that it is in, from the top.
	Frames []*Sight `json:"-"`

	Tag string `json:"tag"`
	// Attributes say what kind of field it is. The type is editor for one that is contenteditable, boxes names the
	// group of one that is among several small ones, and revealed is set for a password that has been shown.
	Attributes map[string]string `json:"attributes"`
	Names      Names             `json:"names"`
	// Box is in its own document's viewport, and Offset is the pointer's from the box's corner.
	Box    Rect  `json:"box"`
	Offset Point `json:"offset"`
	// NeedsOffset is true when something else is at its centre.
	NeedsOffset bool `json:"needsOffset"`
	// ReadyForMs is how long ago it was added or enabled, or 0 if it has always been there.
	ReadyForMs float64 `json:"readyForMs"`
}

// Is is false if either is nil.
func (s *Sight) Is(other *Sight) bool { return s != nil && other != nil && s.Path[0] == other.Path[0] }

// What the pointer does.
type (
	// Pointed has no target once the pointer has left.
	Pointed struct{}
	// Pressed is a button going down.
	Pressed struct {
		Button    string   `json:"button"`
		Modifiers []string `json:"modifiers"`
	}
	// Released ends a press. Its target, if it has one, is what a drag has ended on.
	Released struct {
		// Path counts from the press, and is empty if the pointer has stayed there.
		Path   []Point `json:"path"`
		HeldMs float64 `json:"heldMs"`
		// Cancelled is true when the browser has taken the gesture over, as for scrolling by touch.
		Cancelled bool `json:"cancelled"`
		// WithFiles is true for files that were dropped from outside.
		WithFiles bool `json:"withFiles"`
	}
	// Doubled says that the last two presses were a double click.
	Doubled struct{}
	// Scrolled has no target for the page itself. Length is that of all there is to scroll through.
	Scrolled struct {
		To     Point   `json:"to"`
		Length float64 `json:"length"`
	}
	// Slid gives the value that a press has left a slider with.
	Slid struct {
		Value string `json:"value"`
	}
	// Picked is a press in one of the overlay's modes.
	Picked struct {
		Value   *string `json:"value"`
		Checked *bool   `json:"checked"`
	}
	// Commanded is a button or a shortcut of the overlay.
	Commanded struct {
		Command string `json:"command"`
	}
)

// What goes into fields.
type (
	// Struck is a key going down.
	Struck struct {
		Key       string   `json:"key"`
		Modifiers []string `json:"modifiers"`
		TakesText bool     `json:"takesText"`
	}
	// Editing comes before a person's change to a text, and Edited after it unless the page has kept it from happening.
	Editing struct {
		Before string `json:"before"`
		// Caret is at the end or elsewhere, or has all selected.
		Caret string `json:"caret"`
		// An insertion puts Text in place of the last so many characters, as an input method does.
		IsInsertion bool   `json:"isInsertion"`
		Text        string `json:"text"`
		Erases      int    `json:"erases"`
		ByKey       bool   `json:"byKey"`
		// IsMasked is true if the field now shows dots, whatever it did at first.
		IsMasked bool `json:"isMasked"`
	}
	// Edited has the value before the page has had its say.
	Edited struct {
		Value string `json:"value"`
	}
	// Set is the value of a field that is not typed into, such as a date.
	Set Edited
	// Toggled is a checkbox or a radio button that a press or a key has changed.
	Toggled struct {
		Checked bool `json:"checked"`
	}
	// Chosen has all of a dropdown's chosen options.
	Chosen struct {
		Options []string `json:"options"`
	}
	// Choosing says that a file chooser has opened.
	Choosing struct{}
	// Attached has no target for an input that is in no document. A Read follows for each file that could be read.
	Attached struct {
		Names []string `json:"names"`
	}
	// Read is a file's content.
	Read struct {
		Name    string `json:"name"`
		Content []byte `json:"content"`
	}
)

// What the page and the browser do.
type (
	// Handled is how the page's scripts have taken the event before it. It comes only where they have done something.
	Handled struct {
		Prevented  bool `json:"prevented"`
		Reacted    bool `json:"reacted"`
		MovedFocus bool `json:"movedFocus"`
		// TimerMs is the delay of the longest timer that they have set.
		TimerMs float64 `json:"timerMs"`
		// Edits is true for a key that an Editing follows.
		Edits bool `json:"edits"`
	}
	// Shown is a change to the top document. The nodes of headings and messages have their text as the attribute notice.
	Shown struct{ Scene func() *Scene }
	// Sized is the viewport of a tab, at the start of each document and when it changes.
	Sized Size
	// Requested is a request by a script that is no poll.
	Requested struct{}
	// Navigated is a new address of a tab, or a move through its history that only a frame shows.
	Navigated struct {
		URL    string
		Status int
		// Typed is the address that a person has asked for, and Traversed how far they have gone through the history.
		Typed     string
		Traversed int
		Reloaded  bool
	}
	// Answered is a dialog that has closed.
	Answered struct {
		Dialog
		OpenedAt time.Time
		Accepted bool
		Text     string
	}
	// Downloaded is a download that has begun. Typed is its address if a person has asked for that.
	Downloaded struct{ Filename, Typed string }
	// TabOpened also tells of the tabs that were there at the start, of which one is current.
	TabOpened struct {
		URL               string
		ByPage, IsCurrent bool
	}
	// TabClosed is by the page also where that is only likely.
	TabClosed struct{ ByPage bool }
)
