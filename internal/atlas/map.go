// Package atlas is the map of an app: its file, and all that can be worked out from it with no browser.
package atlas

import (
	"encoding/json"
	"time"
)

// Map is map.json. Its JSON is a stored format: add fields, and never rename one.
type Map struct {
	Version int `json:"version"`
	// URL is where exploring began, in full. Every other address in a map starts at its host, with a slash.
	URL string `json:"url"`
	// Setup is the path, from the map's folder, of the flow that signs in.
	Setup string `json:"setup,omitempty"`
	// Write is true if forms were allowed to submit.
	Write bool `json:"write"`
	// Complete is false when the budget or an interruption has ended the exploring.
	Complete bool `json:"complete"`
	// Routes are the patterns, as in /products/*, that have been learned to hold data.
	Routes []string `json:"routes"`
	// States begin with the one at URL.
	States      []*State      `json:"states"`
	Transitions []*Transition `json:"transitions"`
	Features    []*Feature    `json:"features"`
	Skipped     []Skip        `json:"skipped"`
	Problems    []Problem     `json:"problems"`
}

// State is a screen. Its files are in states/ID/immediate and states/ID/settled.
type State struct {
	ID string `json:"id"`
	Named
	// URL is one at which it has been seen, and Route that with * for its data and without its query.
	URL   string `json:"url"`
	Route string `json:"route"`
	// Addressable is true if opening URL is enough to get there.
	Addressable bool   `json:"addressable"`
	Title       string `json:"title,omitempty"`
	// Heading is its main one, unless that is data.
	Heading string `json:"heading,omitempty"`
	// Structure lists, in words and sorted, what its identity comes from, as in "button save" and "dialog new project".
	Structure []string `json:"structure"`
	// Keys are the identities that mean this state.
	Keys []string `json:"keys"`
	// Checks are assert steps that hold in it, whatever its data.
	Checks  []Step    `json:"checks"`
	FoundAt time.Time `json:"foundAt"`
	// Reachable has the ids of the states that one transition leads to.
	Reachable []string `json:"reachable"`
	// Paths lead there from the first state, the shortest first. Each is a list of transitions' ids.
	Paths [][]string `json:"paths"`
}

// Named has a name that a person may edit.
type Named struct {
	Name string `json:"name"`
	// FoundName is the one that exploring gave it. A Name that differs is kept when the app is explored again.
	FoundName string `json:"foundName"`
}

// Step is one of a flow, as JSON.
type Step = json.RawMessage

// Transition is something that has been done in one state. It may end in the same one, if it has shown a toast.
type Transition struct {
	ID string `json:"id"`
	// Instruction says the steps in plain words, as in: Click "Settings".
	Instruction string `json:"instruction"`
	Steps       []Step `json:"steps"`
	From        string `json:"from"`
	FromName    string `json:"fromName"`
	To          string `json:"to"`
	ToName      string `json:"toName"`
	// Success is false once it has failed to lead there again. It is then in no path.
	Success    bool    `json:"success"`
	DurationMs float64 `json:"durationMs"`
	// OtherData is true if it arrives at another address than the state's, as for another row. What was tried there may not be
	// there then, so it is in no path.
	OtherData bool `json:"otherData,omitempty"`
	// Toast is an assert step for a message that it has brought up, to run straight after Steps.
	Toast Step `json:"toast,omitempty"`
	// Menu is the caption of a control that is part of the app's navigation.
	Menu string `json:"menu,omitempty"`
}

// Feature is a part of the app.
type Feature struct {
	ID string `json:"id"`
	Named
	Description string `json:"description"`
	// FoundDescription is to Description what FoundName is to Name.
	FoundDescription string `json:"foundDescription"`
	// Parent is "" for the root.
	Parent      string     `json:"parent"`
	States      []string   `json:"states"`
	EntryState  string     `json:"entryState"`
	SubFeatures []*Feature `json:"subFeatures"`
}

// Skip is a control that was not tried, or a request that was not sent.
type Skip struct {
	State   string `json:"state"`
	Control string `json:"control"`
	Reason  string `json:"reason"`
}

// Problem is a fault of the app.
type Problem struct {
	// Kind is console, request or link.
	Kind    string `json:"kind"`
	Message string `json:"message"`
	// Steps bring it about in the state, and the last of them fails for as long as it is there.
	State string `json:"state"`
	Steps []Step `json:"steps"`
	// Flow is the path, from the map's folder, of a flow that does all that.
	Flow string `json:"flow"`
}

// The files of a capture.
const (
	ScreenshotFile = "screenshot.png"
	MarkedFile     = "marked.png"
	RawTreeFile    = "raw.json"
	PrunedTreeFile = "pruned.json"
	OutlineFile    = "outline.txt"
	MarksFile      = "marks.json"
)

// The captures of a state.
const (
	Immediate = "immediate"
	Settled   = "settled"
)

// Mark is an entry of MarksFile: a control with its number in MarkedFile.
type Mark struct {
	Number int    `json:"number"`
	Role   string `json:"role"`
	Name   string `json:"name"`
	// Node is its place in RawTreeFile.
	Node int `json:"node"`
	// Key is the same for the same control on any visit, and for its like in other rows.
	Key string `json:"key"`
	// Box has x, y, width and height in the screenshot.
	Box [4]int `json:"box"`
}

// Visit is a line of visits.jsonl, which a run with --map adds to: a state that a flow has been in.
type Visit struct {
	Flow  string `json:"flow"`
	State string `json:"state"`
	// Controls are the keys of the marks that its steps have acted on there.
	Controls []string `json:"controls"`
}
