package cdp

import (
	"context"
	"fmt"

	proto "github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/cdp/jsonv2"
)

// None is the parameters or the result of a command that has none.
type None = proto.Empty

// Session is the line to one target: the browser, a page, a frame in another process or a worker.
type Session struct {
	conn *Conn
	id   string
	done chan struct{}

	// Guarded by conn.mu. calls is nil once the session has ended.
	handlers map[string][]func(jsonv2.Value)
	calls    map[int64]*call
}

// Done is closed when the session has ended.
func (s *Session) Done() <-chan struct{} { return s.done }

// On adds a handler of an event. Handlers run on the connection's one reading goroutine: they may Send, and must
// never Wait.
func On[E any](s *Session, event proto.Event[E], handle func(*E)) { OnMethod(s, event.Method, handle) }

// OnMethod is On for a handler that decodes only the few fields that it needs of a large event.
func OnMethod[E any](s *Session, method string, handle func(*E)) {
	s.conn.mu.Lock()
	defer s.conn.mu.Unlock()
	s.handlers[method] = append(s.handlers[method], func(params jsonv2.Value) {
		var event E
		if len(params) == 0 || Decode(params, &event) == nil {
			handle(&event)
		}
	})
}

// Decode reads JSON that came from the browser.
func Decode(data jsonv2.Value, into any) error { return jsonv2.Unmarshal(data, into, lenient) }

type call struct {
	method string
	done   chan struct{}
	result jsonv2.Value
	err    error
}

func (c *call) answer(reply *message) {
	if reply.Error != nil {
		reply.Error.Method = c.method
		c.finish(nil, reply.Error)
		return
	}
	c.finish(reply.Result, nil)
}

func (c *call) finish(result jsonv2.Value, err error) {
	c.result, c.err = result, err
	close(c.done)
}

// Reply is the answer to a command that has been sent.
type Reply[R any] struct{ *call }

// Send queues a command and returns at once.
func Send[P, R any](s *Session, command proto.Command[P, R], params P) Reply[R] {
	return Reply[R]{s.conn.send(s, command.Method, params)}
}

// Call sends a command and waits for its result.
func Call[P, R any](ctx context.Context, s *Session, command proto.Command[P, R], params P) (R, error) {
	return Send(s, command, params).Wait(ctx)
}

// Done is closed when the answer is there.
func (c *call) Done() <-chan struct{} { return c.done }

// Err waits for the answer, and returns only whether the command succeeded.
func (c *call) Err(ctx context.Context) error {
	select {
	case <-c.done:
		return c.err
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}

// Wait waits for the result.
func (r Reply[R]) Wait(ctx context.Context) (R, error) {
	var result R
	if err := r.Err(ctx); err != nil {
		return result, err
	}
	if err := Decode(r.result, &result); err != nil {
		return result, fmt.Errorf("decoding the result of %s: %w", r.method, err)
	}
	return result, nil
}

// Pending is any Reply.
type Pending interface {
	Err(ctx context.Context) error
}

// WaitAll waits for commands that were sent together, and returns the first error.
func WaitAll(ctx context.Context, replies ...Pending) error {
	for _, reply := range replies {
		if err := reply.Err(ctx); err != nil {
			return err
		}
	}
	return nil
}
