package locate

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/waymark/waymark/internal/diag"
	"github.com/waymark/waymark/internal/driver"
)

const lockVersion = 1

// Lock is what is known of the elements of one flow's file.
type Lock struct {
	Version int     `json:"version"`
	Targets []Entry `json:"targets"`
}

// Key names a locator in a file, whichever line it is on.
type Key struct {
	// Locator is as it is written.
	Locator string `json:"locator"`
	// Occurrence counts, from 1, those in the file that are written the same.
	Occurrence int `json:"occurrence"`
}

// Entry is one locator's element.
type Entry struct {
	Key
	// Of is how many were written the same when it was learned, if more than one.
	Of int `json:"of,omitzero"`
	// Locators are others for it, the most stable first, each after its stability.
	Locators []string `json:"locators,omitempty"`
	Fingerprint
	// Pin is only for a locator that goes by position.
	Pin *driver.Pin `json:"pin,omitempty"`
}

// Merge is for an entry that has been learned twice in one run.
func (e Entry) Merge(other Entry) Entry {
	e.Fingerprint = e.Fingerprint.Merge(other.Fingerprint)
	e.Locators = slices.DeleteFunc(slices.Clone(e.Locators), func(each string) bool { return !slices.Contains(other.Locators, each) })
	if e.Pin != nil && (other.Pin == nil || *e.Pin != *other.Pin) {
		e.Pin = nil
	}
	return e
}

// ParseLock reads one.
func ParseLock(path, text string) (Lock, error) {
	var lock Lock
	var about struct{ Version int }
	refuse := func(format string, args ...any) *diag.Error {
		return diag.New(diag.Invalid, format, args...).At(diag.Place{File: path})
	}
	if strings.Contains(text, "\n<<<<<<< ") || strings.HasPrefix(text, "<<<<<<< ") {
		return lock, refuse("the lock has a merge conflict").WithHint("take either side, and run with --learn")
	}
	err := json.Unmarshal([]byte(text), &about)
	if about.Version > lockVersion {
		return lock, refuse("a newer Waymark wrote this lock: it has format %d, and this one reads up to %d", about.Version, lockVersion).WithHint("upgrade Waymark")
	}
	if err == nil {
		err = json.Unmarshal([]byte(text), &lock)
	}
	if err != nil || lock.Version < 1 {
		return lock, refuse("this is not a lock: %v", cmp.Or(err, errors.New("it has no version"))).WithHint("restore it, or delete it and run with --learn")
	}
	return lock, nil
}

// Text is JSON with a line for each field of an entry, so that a change to one element is a change to a few lines.
func (l Lock) Text() string {
	var text strings.Builder
	fmt.Fprintf(&text, "{\n  \"version\": %d,\n  \"targets\": [", lockVersion)
	for i, entry := range l.Targets {
		var whole bytes.Buffer
		encoder := json.NewEncoder(&whole)
		encoder.SetEscapeHTML(false)
		_ = encoder.Encode(entry) // It has only texts and numbers.
		fields := json.NewDecoder(&whole)
		_, _ = fields.Token()
		var lines []string
		for fields.More() {
			var value json.RawMessage
			key, _ := fields.Token()
			_ = fields.Decode(&value)
			lines = append(lines, fmt.Sprintf("      %q: %s", key, value))
		}
		fmt.Fprintf(&text, "%s\n    {\n%s\n    }", strings.Repeat(",", min(i, 1)), strings.Join(lines, ",\n"))
	}
	return text.String() + "\n  ]\n}\n"
}
