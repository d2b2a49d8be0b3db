package chromium

import (
	"context"
	"errors"
	"fmt"
	"time"

	proto "github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/runtime"

	"github.com/waymark/waymark/internal/chromium/cdp"
	"github.com/waymark/waymark/internal/diag"
)

// leastPatience is how long a page may be too busy to answer, however short the step's timeout.
const leastPatience = 2 * time.Second

// glancePatience is that for a look which is not to wait at all.
const glancePatience = 10 * time.Second

// errLostDocument means that a call's document went away, which can happen at any time. Look again; never repeat input.
var errLostDocument = errors.New("the document went away")

type evaluation = cdp.Reply[runtime.CallFunctionOnResult]

// functionCall stands in for the library's type, which leaves out an argument that is "", [] or {}.
type functionCall struct {
	Function  string           `json:"functionDeclaration"`
	Arguments []map[string]any `json:"arguments"`
	Context   string           `json:"uniqueContextId"`
	ByValue   bool             `json:"returnByValue"`
	Await     bool             `json:"awaitPromise"`
}

var callFunction = proto.Command[functionCall, runtime.CallFunctionOnResult]{Method: runtime.CallFunctionOn.Method}

// send starts a function in the world. An argument is JSON, or the id of an object of that world.
func (w *world) send(function string, byValue bool, arguments ...any) evaluation {
	call := functionCall{Function: function, Context: w.uniqueID, ByValue: byValue, Await: true}
	for _, argument := range arguments {
		key := "value"
		if _, isObject := argument.(runtime.RemoteObjectID); isObject {
			key = "objectId"
		}
		call.Arguments = append(call.Arguments, map[string]any{key: argument})
	}
	return cdp.Send(w.session, callFunction, call)
}

func (w *world) evaluate(ctx context.Context, function string, arguments ...any) (*runtime.RemoteObject, error) {
	return resultOf(ctx, w.send(function, true, arguments...))
}

func resultOf(ctx context.Context, reply evaluation) (*runtime.RemoteObject, error) {
	result, err := reply.Wait(ctx)
	if err != nil {
		return nil, lostIfRefused(err)
	}
	if result.ExceptionDetails != nil {
		return nil, fmt.Errorf("the script in the page failed: %s", thrown(result.ExceptionDetails))
	}
	return result.Result, nil
}

// caller asks the inspector things on behalf of one step.
type caller struct {
	*tab
	// patience is how long the page may take to answer, beyond the time that it is told to wait.
	patience time.Duration
	// missWait, if it is set, cuts short a wait in the page while there is no usable match.
	missWait *time.Duration
}

func (p *Page) caller(timeout time.Duration) caller {
	if timeout == 0 {
		timeout = glancePatience
	}
	return caller{tab: p.tab(), patience: max(timeout, leastPatience)}
}

func (c caller) start(w *world, method string, argument any, wait time.Duration) evaluation {
	settings := callSettings{WaitMs: wait.Milliseconds(), KeepAnimations: c.page.emulation.KeepAnimations, TestIDs: c.page.options.TestIDs}
	if c.missWait != nil {
		settings.MissMs = new(c.missWait.Milliseconds())
	}
	return w.send(`(...all) => waymark.call(...all)`, true, method, argument, settings)
}

// ask calls a method of the inspector. What the inspector could not get past is returned as a *problem.
func ask[T any](ctx context.Context, c caller, w *world, method string, argument any, wait time.Duration) (T, error) {
	return collect[T](ctx, c, w, c.start(w, method, argument, wait), wait)
}

func collect[T any](ctx context.Context, c caller, w *world, reply evaluation, wait time.Duration) (T, error) {
	var got answer[T]
	if err := c.await(ctx, reply.Done(), wait); err != nil {
		return got.Value, err
	}
	result, err := resultOf(ctx, reply)
	if errors.Is(err, errLostDocument) {
		c.page.update(func() { c.forgetWorlds(func(each *world) bool { return each == w }) })
	}
	if err == nil {
		err = cdp.Decode(result.Value, &got)
	}
	if got.View != nil {
		c.page.mu.Lock()
		c.view = *got.View
		c.page.mu.Unlock()
	}
	if err == nil && got.Problem != nil {
		got.Problem.world, err = w, got.Problem
	}
	return got.Value, err
}

// await waits for a reply from the page. The browser holds those back during a navigation, which has its own timeout.
func (c caller) await(ctx context.Context, done <-chan struct{}, wait time.Duration) error {
	timer := time.NewTimer(wait + c.patience)
	defer timer.Stop()
	for excused := false; ; excused = true {
		select {
		case <-done:
			return nil
		case <-ctx.Done():
			return context.Cause(ctx)
		case <-timer.C:
		}
		if excused || read(c.page, func() bool { return c.main.navigatingAt.IsZero() }) {
			return c.unresponsive()
		}
		if err := c.arrive(ctx, c.page.options.NavigationTimeout); err != nil {
			return err
		}
		timer.Reset(c.patience)
	}
}

func (c caller) unresponsive() error {
	return diag.New(diag.Timeout, "the page has not responded for %v", c.patience).
		WithHint("a script may be stuck in a loop; if the page is only slow, raise the timeout")
}

// roundTrip waits for a command that the page's process answers.
func roundTrip[R any](ctx context.Context, c caller, reply cdp.Reply[R]) (R, error) {
	if err := c.await(ctx, reply.Done(), 0); err != nil {
		var none R
		return none, err
	}
	return reply.Wait(ctx)
}

// handle returns the id of the object that a function of the inspector's world gives.
func (c caller) handle(ctx context.Context, w *world, function string) (runtime.RemoteObjectID, error) {
	reply := w.send(function, false)
	if err := c.await(ctx, reply.Done(), 0); err != nil {
		return "", err
	}
	object, err := resultOf(ctx, reply)
	if err != nil {
		return "", err
	}
	return object.ObjectID, nil
}

func (w *world) free(object runtime.RemoteObjectID) {
	cdp.Send(w.session, runtime.ReleaseObject, runtime.ReleaseObjectParams{ObjectID: object})
}

// lostIfRefused is for commands of our own making about a document, which are refused only when it has gone.
func lostIfRefused(err error) error {
	if _, refused := errors.AsType[*cdp.Error](err); refused || errors.Is(err, cdp.ErrClosed) {
		return errLostDocument
	}
	return err
}
