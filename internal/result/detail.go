package result

import (
	"crypto/sha256"
	"encoding/hex"
	"time"

	"github.com/waymark/waymark/internal/driver"
)

// Detail is the part of a step's record that the history and the HTML report have, and run --json leaves out.
type Detail struct {
	// Written is the step on one line, less the steps inside it. Resolved has the values of its ${...} in their place.
	Written  string `json:"written"`
	Resolved string `json:"resolved,omitempty"`
	// The rest is empty for a step that was never reached.
	StartedAt time.Time    `json:"startedAt,omitzero"`
	EndedAt   time.Time    `json:"endedAt,omitzero"`
	Before    *driver.View `json:"before,omitempty"`
	// Extracted is what the step read or computed.
	Extracted any `json:"extracted,omitempty"`
	// Events are those that began during the step.
	driver.Events
	Capture Capture `json:"capture,omitzero"`
	Model   *Turn   `json:"model,omitempty"`
}

// Capture is the page after a step. Unless everything is captured, only a step that failed has one.
type Capture struct {
	// Immediate and Settled are pictures of the viewport: JPEGs, or the PNG of a failure. By default a failure has only the first.
	Immediate FileID `json:"immediate,omitempty"`
	Settled   FileID `json:"settled,omitempty"`
	// DOM and Outline are text.
	DOM     FileID `json:"dom,omitempty"`
	Outline FileID `json:"outline,omitempty"`
	// Changes are the lines that the outline has lost and gained since the capture before, each after "-" or "+".
	Changes []string `json:"changes,omitempty"`
	// Notes tell of what the wait for a settled page gave up on.
	Notes []string `json:"notes,omitempty"`
	// These three are the PNGs of a comparison that failed.
	Baseline FileID `json:"baseline,omitempty"`
	Actual   FileID `json:"actual,omitempty"`
	Diff     FileID `json:"diff,omitempty"`
}

// NamedFile is one of a capture's. A picture's name has no ending, which only its content tells.
type NamedFile struct {
	Name string
	ID   FileID
}

// Files lists those that the capture has.
func (c Capture) Files() (files []NamedFile) {
	for _, file := range []NamedFile{
		{"immediate", c.Immediate},
		{"settled", c.Settled},
		{"dom.html", c.DOM},
		{"outline.txt", c.Outline},
		{"baseline", c.Baseline},
		{"actual", c.Actual},
		{"diff", c.Diff},
	} {
		if file.ID != "" {
			files = append(files, file)
		}
	}
	return files
}

// FileID names a file by its content.
type FileID string

// IDOf is the first half of the content's SHA-256, in hexadecimal.
func IDOf(content []byte) FileID {
	sum := sha256.Sum256(content)
	return FileID(hex.EncodeToString(sum[:sha256.Size/2]))
}

// Turn is what a language model said that led to a step.
type Turn struct {
	Model        string `json:"model"`
	RawOutput    string `json:"rawOutput"`
	InputTokens  int    `json:"inputTokens"`
	OutputTokens int    `json:"outputTokens"`
}
