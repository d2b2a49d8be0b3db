// Package record makes a flow's steps of what a person does in a page.
package record

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/waymark/waymark/internal/diag"
	"github.com/waymark/waymark/internal/driver"
	"github.com/waymark/waymark/internal/flow"
	"github.com/waymark/waymark/internal/locate"
)

// State is that of a recorder.
type State string

// The states.
const (
	Idle     State = "idle"
	Active   State = "recording"
	Paused   State = "paused"
	Stopping State = "stopping"
)

// Setting is what the steps are for.
type Setting struct {
	BaseURL  flow.BaseURL
	Viewport driver.Size
	// OpensPage is true for a new flow, whose first step goes to the page. With WillNavigate that is the next to arrive.
	OpensPage, WillNavigate bool
	// Proposes adds assertions of what each step has changed.
	Proposes bool
	// Secrets are those that the flow has already, by their names. IsTaken is true for any name that it has.
	Secrets map[string]string
	IsTaken func(name string) bool
	// KeepFile stores an uploaded file, and returns its path from the flow.
	KeepFile func(name string, content []byte) (string, error)
}

// Listener is told of a recording as it goes, from one goroutine.
type Listener interface {
	// Changed gets all the steps so far. An error ends the recording.
	Changed(Recording) error
	// Switched tells of a new state or mode.
	Switched(state State, mode string)
	Undone(step string)
	Warn(*diag.Error)
}

// Recorder records one page, once.
type Recorder struct {
	composer
	listener Listener
	watch    driver.Watch
	state    State
	mode     string
	// keepsOut is true when a pause has gone straight into the stop.
	keepsOut bool
	// pointed is the latest such happening until it has been named, and marked is what came of it.
	pointed *driver.Happening
	marked  *driver.Marked
	lines   []string
	// stopped gets whether every frame has answered.
	stopped chan bool
}

// New returns one that is idle.
func New(setting Setting, listener Listener) *Recorder {
	r := &Recorder{composer: composer{setting: setting, tabs: map[int]*tab{}}, listener: listener, state: Idle, stopped: make(chan bool, 1)}
	r.warn = func(format string, args ...any) {
		listener.Warn(diag.New(diag.Unsuitable, "%s", r.secrets().masker.Text(fmt.Sprintf(format, args...))))
	}
	return r
}

// Run records until the context ends, the person stops it or the last tab closes. Every step is kept in each case.
func (r *Recorder) Run(ctx context.Context, watch driver.Watch) (Recording, error) {
	r.watch, r.state = watch, Active
	var failure error
	interrupted, happenings := ctx.Done(), watch.Happenings()
	// due is nil while all has been published.
	var due <-chan time.Time
	var restsUntil time.Time
	for isOpen := true; isOpen; {
		select {
		case <-interrupted:
			interrupted = nil
			r.stop()
		case h, more := <-happenings:
			if isOpen = more; more {
				r.handle(h)
			}
			if due == nil && failure == nil {
				due = time.After(time.Until(restsUntil))
			}
		case <-due:
			began := time.Now()
			if due, failure = nil, r.publish(false); failure != nil {
				r.stop()
			}
			restsUntil = time.Now().Add(min(restFactor*time.Since(began), longestRest))
		}
	}
	r.conclude()
	if failure == nil {
		failure = r.publish(true)
	}
	r.state = Idle
	return r.write().recording(), failure
}

// Publishing writes every step anew, so a long recording rests in between, and never for long.
const restFactor, longestRest = 9, 150 * time.Millisecond

func (r *Recorder) stop() {
	if r.state == Stopping {
		return
	}
	r.keepsOut = r.state == Paused
	r.switchTo(Stopping, "")
	go func() { r.stopped <- r.watch.Stop() }()
}

func (r *Recorder) conclude() {
	defer func() { r.noteDebounce(time.Now()) }()
	r.closeLast()
	if r.state == Stopping {
		if !<-r.stopped {
			r.warn("a frame did not answer in time, so its last moments may be missing")
		}
		return
	}
	// Closing the window is how the recording has ended, and no part of it.
	for _, _, is := lastOf[*closing](&r.composer); is; _, _, is = lastOf[*closing](&r.composer) {
		r.dropLast()
	}
}

func (r *Recorder) switchTo(state State, mode string) {
	r.state, r.mode = state, mode
	r.show()
	r.listener.Switched(state, mode)
}

func (r *Recorder) handle(h driver.Happening) {
	switch what := h.What.(type) {
	case *driver.Commanded:
		if r.state != Stopping {
			r.obey(h, what.Command)
		}
	case *driver.Pointed:
		r.pointed = &h
	case *driver.Picked:
		if r.mode != "" && h.Target != nil {
			r.pick(h, what, r.mode)
			r.switchTo(r.state, "")
		}
	case *driver.Read:
		r.take(h)
	default:
		if r.state == Paused || r.keepsOut {
			r.follow(h, true)
		} else {
			r.take(h)
		}
	}
}

func (r *Recorder) obey(h driver.Happening, command string) {
	switch command {
	// The page may not have heard of the last change yet, so either switches.
	case "pause", "resume":
		if r.state == Paused {
			r.resume(h)
			r.switchTo(Active, "")
		} else {
			r.pause()
			r.switchTo(Paused, "")
		}
	case "undo":
		if undone := r.undo(); undone != "" {
			r.listener.Undone(undone)
		}
	case "stop":
		r.stop()
	case assertMode, extractMode, checkpointMode:
		if r.state == Paused {
			r.resume(h)
		}
		r.switchTo(Active, map[bool]string{true: command}[command != r.mode])
	default:
		r.switchTo(r.state, "")
	}
}

// publish hands on the steps if they have changed, and brings the overlay up to date.
func (r *Recorder) publish(isLast bool) error {
	w := r.write()
	lines := make([]string, len(w.steps))
	for at, each := range w.steps {
		lines[at] = each.Line()
	}
	isChanged := isLast || !slices.Equal(lines, r.lines)
	if !isChanged && r.pointed == nil {
		return nil
	}
	if r.lines = lines; r.pointed != nil {
		r.marked, r.pointed = r.mark(*r.pointed, w), nil
	}
	if r.show(); !isChanged {
		return nil
	}
	return r.listener.Changed(w.recording())
}

func (r *Recorder) mark(h driver.Happening, w *writer) *driver.Marked {
	if h.Target == nil {
		return nil
	}
	named := r.name(h.Target, naming{purpose: locate.Press, blind: r.mode == extractMode || isEditor(h.Target), briefly: true})
	text := locate.Written(named.locator, w.secrets.masker.Text).Line()
	marked := &driver.Marked{Tab: h.Tab, Box: h.Target.Box, Locator: text, Score: named.stability}
	for _, frame := range h.Target.Frames {
		marked.Box.X, marked.Box.Y = marked.Box.X+frame.Box.X, marked.Box.Y+frame.Box.Y
	}
	return marked
}

func (r *Recorder) show() {
	const mostShown = 8
	overlay := driver.Overlay{State: string(r.state), Mode: r.mode, Steps: append([]string{}, r.lines[max(len(r.lines)-mostShown, 0):]...), Count: len(r.lines)}
	if r.state == Active {
		overlay.Pointed = r.marked
	}
	r.watch.Show(overlay)
}
