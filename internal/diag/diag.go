// Package diag holds the one error type that the terminal, JSON and every other way in present: a code, a place and a
// hint.
package diag

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// Code says what kind of thing went wrong. Programs branch on it, never on a message.
type Code string

// Codes for a run that cannot start.
const (
	Usage       Code = "usage"
	Invalid     Code = "invalid"
	Environment Code = "environment"
)

// Codes for a step that failed.
const (
	NotFound    Code = "not_found"
	Ambiguous   Code = "ambiguous"
	Disabled    Code = "disabled"
	Covered     Code = "covered"
	Moving      Code = "moving"
	Unsuitable  Code = "unsuitable"
	Assertion   Code = "assertion"
	Expression  Code = "expression"
	Script      Code = "script"
	Navigation  Code = "navigation"
	HTTPStatus  Code = "http_status"
	Baseline    Code = "baseline"
	File        Code = "file"
	Loop        Code = "loop"
	Custom      Code = "custom"
	Healed      Code = "healed"
	Dialog      Code = "dialog"
	Timeout     Code = "timeout"
	Crashed     Code = "crashed"
	Interrupted Code = "interrupted"
	Internal    Code = "internal"
)

// Place is a position in a file that a user wrote. Line and Column count from 1; 0 means unknown.
type Place struct {
	File   string `json:"file,omitempty"`
	Line   int    `json:"line,omitempty"`
	Column int    `json:"column,omitempty"`
	Source string `json:"source,omitempty"`
}

// Location reads file:line:column, leaving out what is unknown.
func (p Place) Location() string {
	switch {
	case p.Line == 0:
		return p.File
	case p.Column == 0:
		return fmt.Sprintf("%s:%d", p.File, p.Line)
	default:
		return fmt.Sprintf("%s:%d:%d", p.File, p.Line, p.Column)
	}
}

// Error is a failure that explains itself.
type Error struct {
	Code    Code   `json:"code"`
	Message string `json:"message"`
	Place
	Hint       string   `json:"hint,omitempty"`
	Expected   string   `json:"expected,omitempty"`
	Found      string   `json:"found,omitempty"`
	Candidates []string `json:"candidates,omitempty"`
	Screenshot string   `json:"screenshot,omitempty"`
	// Diff is a picture of where a screenshot differs from its baseline.
	Diff    string   `json:"diff,omitempty"`
	Console []string `json:"console,omitempty"`
	Network []string `json:"network,omitempty"`
}

// New makes an error with a formatted message.
func New(code Code, format string, args ...any) *Error {
	return &Error{Code: code, Message: fmt.Sprintf(format, args...)}
}

// From returns a copy of the diagnostic in err, which the caller may add to. Any other error becomes an internal one.
func From(err error) *Error {
	if known, ok := errors.AsType[*Error](err); ok {
		own := *known
		return &own
	}
	return New(Internal, "%v", err)
}

// Is reports whether err is a diagnostic with the given code.
func Is(err error, code Code) bool {
	known, ok := errors.AsType[*Error](err)
	return ok && known.Code == code
}

// At sets the place, unless the error already has a more exact one.
func (e *Error) At(place Place) *Error {
	if e.File == "" {
		e.Place = place
	}
	return e
}

// WithHint says what to do about the error.
func (e *Error) WithHint(format string, args ...any) *Error {
	e.Hint = fmt.Sprintf(format, args...)
	return e
}

func (e *Error) Error() string {
	if e.File == "" {
		return e.Message
	}
	return e.Location() + ": " + e.Message
}

// List gathers every mistake in a set of files, so that one run of check shows them all.
type List []*Error

// All returns the diagnostics in err: those of a List, or the single one.
func All(err error) List {
	if err == nil {
		return nil
	}
	if list, ok := errors.AsType[List](err); ok {
		return list
	}
	return List{From(err)}
}

// Add appends the diagnostics in err, which may be nil.
func (l *List) Add(err error) { *l = append(*l, All(err)...) }

// Err returns the list as an error, or nil when it is empty.
func (l List) Err() error {
	if len(l) == 0 {
		return nil
	}
	return l
}

func (l List) Error() string {
	lines := make([]string, len(l))
	for i, e := range l {
		lines[i] = e.Error()
	}
	return strings.Join(lines, "\n")
}

// Distinct drops the mistakes that are reported more than once, as those of a file that several flows use are.
func (l List) Distinct() List {
	seen := map[string]bool{}
	return slices.DeleteFunc(l, func(e *Error) bool {
		repeated := seen[e.Error()]
		seen[e.Error()] = true
		return repeated
	})
}
