package report

import (
	"fmt"
	"sync"
	"time"

	"github.com/waymark/waymark/internal/diag"
	"github.com/waymark/waymark/internal/record"
)

// stepRest is how long a step must have stayed as it is to be printed, so that typing is one line.
const stepRest = 400 * time.Millisecond

// Recording prints a recording's steps as they come. One that changes afterwards is printed again, under its number.
type Recording struct {
	printer *Printer

	mu             sync.Mutex
	state          record.State
	steps, printed []string
	rest           *time.Timer
}

// NewRecording reports through printer.
func NewRecording(printer *Printer) *Recording {
	r := &Recording{printer: printer, state: record.Active}
	r.rest = time.AfterFunc(stepRest, r.Flush)
	return r
}

// Started tells how to go on.
func (r *Recording) Started(file string) {
	r.say(strong.Render("Recording")+" to %s. Ctrl-C saves and ends.", file)
	r.say(faint.Render("In the page, Alt+Shift with P pauses, Z undoes, S stops, A asserts, X extracts and C adds a checkpoint."))
}

// Changed implements record.Listener.
func (r *Recording) Changed(recording record.Recording) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.steps = nil
	for _, each := range recording.Steps {
		r.steps = append(r.steps, each.Line())
	}
	r.rest.Reset(stepRest)
	r.print(len(r.steps) - 2)
	return nil
}

// Flush prints the steps that were still being waited on.
func (r *Recording) Flush() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.print(len(r.steps))
}

func (r *Recording) print(count int) {
	r.printed = r.printed[:min(len(r.printed), len(r.steps))]
	for at := range max(count, 0) {
		if at == len(r.printed) {
			r.printed = append(r.printed, "")
		}
		if r.printed[at] != r.steps[at] {
			r.printed[at] = r.steps[at]
			r.printer.Line(faint.Render(fmt.Sprintf("%4d", at+1))+"  %s", r.steps[at])
		}
	}
}

func (r *Recording) say(format string, args ...any) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.print(len(r.steps))
	r.printer.Line(format, args...)
}

// Switched implements record.Listener.
func (r *Recording) Switched(state record.State, mode string) {
	before := r.state
	switch r.state = state; {
	case mode != "":
		r.say(notice.Render("Point at")+" the element for the %s step. Escape leaves it.", mode)
	case state == record.Paused:
		r.say(notice.Render("Paused"))
	case state == record.Active && before == record.Paused:
		r.say(good.Render("Resumed"))
	}
}

// Undone implements record.Listener.
func (r *Recording) Undone(step string) { r.say(notice.Render("Undone")+"  %s", step) }

// Warn implements record.Listener.
func (r *Recording) Warn(warning *diag.Error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.printer.Warnings(diag.List{warning})
}
