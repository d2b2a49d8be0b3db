package engine

import (
	"context"
	"fmt"
	"sync"
	"time"

	"github.com/waymark/waymark/internal/diag"
	"github.com/waymark/waymark/internal/driver"
	"github.com/waymark/waymark/internal/flow"
)

// mostDialogs in one step is far more than a page means to show, and ends a loop of them.
const mostDialogs = 100

// dialogs answers a session's dialogs, which open on the driver's goroutine at any time.
type dialogs struct {
	mu     sync.Mutex
	policy *flow.DialogPolicy
	// stop ends the step that is running.
	stop    context.CancelCauseFunc
	notes   []string
	failure error
	// answered is closed at the first dialog since the last action. It is made when it is first needed.
	answered chan struct{}
}

func (d *dialogs) signal() chan struct{} {
	if d.answered == nil {
		d.answered = make(chan struct{})
	}
	return d.answered
}

func (d *dialogs) beginAction() {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.answered = nil
}

// AwaitDialog implements action.Runner.
func (r *running) AwaitDialog(ctx context.Context) error {
	d := &r.user.dialogs
	d.mu.Lock()
	answered := d.signal()
	d.mu.Unlock()
	select {
	case <-answered:
		return nil
	case <-time.After(r.env.Timeout):
		return diag.New(diag.Timeout, "no dialog has opened within %v", r.env.Timeout)
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}

func (d *dialogs) answer(dialog driver.Dialog) driver.DialogAnswer {
	d.mu.Lock()
	defer d.mu.Unlock()
	select {
	case <-d.signal():
	default:
		close(d.answered)
	}
	named := fmt.Sprintf("%s %q", dialog.Kind, dialog.Message)
	reply := driver.DialogAnswer{Accept: dialog.Kind == "alert"}
	if d.policy != nil {
		reply = d.policy.Reply()
	}
	switch {
	case len(d.notes) >= mostDialogs:
		d.notes = d.notes[:1]
		d.fail(diag.New(diag.Dialog, "the page keeps opening dialogs: %s", named))
	case d.failure != nil:
	case d.policy == nil && !reply.Accept:
		d.fail(diag.New(diag.Dialog, "the page opened the %s, which was dismissed", named).
			WithHint("say how to answer it beside the step that brings it up: dialog: accept, dismiss or {accept: TEXT}"))
	case reply.Accept:
		d.notes = append(d.notes, "accepted the "+named)
	default:
		d.notes = append(d.notes, "dismissed the "+named)
	}
	return reply
}

func (d *dialogs) fail(failure error) {
	d.failure = failure
	if d.stop != nil {
		d.stop(failure)
	}
}

// interrupt names the way to end the step that now begins, until restore is called. That step fails at once for a
// dialog between steps.
func (d *dialogs) interrupt(stop context.CancelCauseFunc) (restore func()) {
	d.mu.Lock()
	defer d.mu.Unlock()
	outer := d.stop
	if d.stop = stop; d.failure != nil {
		stop(d.failure)
	}
	return func() {
		d.mu.Lock()
		defer d.mu.Unlock()
		d.stop = outer
	}
}

func (d *dialogs) following() *flow.DialogPolicy {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.policy
}

func (d *dialogs) follow(policy *flow.DialogPolicy) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.policy = policy
}

func (d *dialogs) takeFailure() error {
	d.mu.Lock()
	defer d.mu.Unlock()
	failure := d.failure
	d.failure = nil
	return failure
}

func (d *dialogs) takeNotes() []string {
	d.mu.Lock()
	defer d.mu.Unlock()
	notes := d.notes
	d.notes = nil
	return notes
}
