package driver

import (
	"context"
	"time"
)

// Navigator is a page with an address and a history.
type Navigator interface {
	// Navigate returns once the new document has arrived, with its HTTP status, or 0 where it has none.
	Navigate(ctx context.Context, url string, timeout time.Duration) (status int, err error)
	// Traverse goes by steps through the history; 0 reloads.
	Traverse(ctx context.Context, steps int, timeout time.Duration) (status int, err error)
	// AwaitNavigation waits until the address has changed or the page has been loaded again since the last gesture.
	AwaitNavigation(ctx context.Context, timeout time.Duration) error
	// Trajectory lists the addresses that have been shown, in order. The last is the current one.
	Trajectory() []string
}

// Scripter is a page that runs JavaScript.
type Scripter interface {
	RunScript(ctx context.Context, script Script, timeout time.Duration) (any, error)
}

// Script is the body of an async function that gets vars and args.
type Script struct {
	Code     string
	Vars     map[string]any
	Args     any
	Isolated bool
}

// Tabs is a page with tabs and frames. Steps go to the current tab, and their locators start in the current frame.
type Tabs interface {
	// OpenTab makes a blank tab the current one.
	OpenTab(ctx context.Context) error
	SwitchTab(ctx context.Context, which Which, timeout time.Duration) error
	// CloseTab closes the current tab for a zero Which.
	CloseTab(ctx context.Context, which Which, timeout time.Duration) error
	// EnterFrame goes into a frame of the current one: that which target matches or, for nil, which.
	EnterFrame(ctx context.Context, target *Locator, which Which, timeout time.Duration) error
	// LeaveFrames goes to the parent frame, or to the top.
	LeaveFrames(toTop bool) error
}

// Which picks a tab or a frame. Every part that is given must hold.
type Which struct {
	URL, Title func(string) bool
	// Index counts from 1, in the order of opening.
	Index  int
	Newest bool
	// Description says all of that to a person.
	Description string
}

// Downloader is a page that downloads files.
type Downloader interface {
	// AwaitDownload returns the first finished download with a fitting name that no earlier call has returned.
	AwaitDownload(ctx context.Context, fits func(filename string) bool, timeout time.Duration) (Download, error)
}

// Download is a file that lasts until its page is closed.
type Download struct {
	URL, Filename, Path string
}

// Witness is a page that can say what it shows and what has happened in it, for a step's record.
type Witness interface {
	View() View
	// TakeEvents returns those since it was last called. A request is among them once it has ended, or withUnfinished.
	TakeEvents(withUnfinished bool) Events
	// Glimpse starts a JPEG of the viewport, which does not hold up the steps that follow. The function that it returns
	// waits for that, and gives nil if the page gave none. Unless afterInput, it may be the one before if nothing changed.
	Glimpse(ctx context.Context, afterInput bool) func() []byte
	// Document returns the whole page as a tree and as markup.
	Document(ctx context.Context) (*Node, Markup, error)
}

// Auditor is a page that can be checked for accessibility.
type Auditor interface {
	// Audit checks what is under the target, or the whole page for nil.
	Audit(ctx context.Context, target *Locator, tags []string, timeout time.Duration) ([]Violation, error)
}

// Violation is a rule that some elements break.
type Violation struct {
	Rule     string   `json:"rule"`
	Impact   string   `json:"impact"`
	Help     string   `json:"help"`
	Elements []string `json:"elements"`
}
