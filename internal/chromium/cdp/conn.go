// Package cdp is a thin session layer for the DevTools protocol. Commands go out in order without waiting for each
// other, and replies and events are handled in the order in which the browser sent them.
package cdp

import (
	"errors"
	"fmt"
	"sync"

	"github.com/chromedp/cdproto/cdp/jsonv2"
)

// ErrClosed ends every call on a connection or session that is gone.
var ErrClosed = errors.New("the browser closed the connection")

// Error is the browser's refusal of a command.
type Error struct {
	Method  string
	Message string `json:"message"`
}

func (e *Error) Error() string { return e.Method + ": " + e.Message }

// Transport carries whole messages. The bytes that Read returns are the caller's to keep.
type Transport interface {
	Read() ([]byte, error)
	Write(messages [][]byte) error
	Close() error
}

// Pages can put any bytes in what the browser sends.
var lenient = jsonv2.AllowInvalidUTF8(true)

type request struct {
	ID        int64  `json:"id"`
	SessionID string `json:"sessionId,omitempty"`
	Method    string `json:"method"`
	Params    any    `json:"params"`
}

type message struct {
	ID        int64        `json:"id"`
	SessionID string       `json:"sessionId"`
	Method    string       `json:"method"`
	Params    jsonv2.Value `json:"params"`
	Result    jsonv2.Value `json:"result"`
	Error     *Error       `json:"error"`
}

// Conn is a connection to one browser.
type Conn struct {
	// Browser is the session of the browser itself.
	Browser *Session

	transport Transport
	wake      chan struct{}
	loops     sync.WaitGroup

	mu       sync.Mutex
	lastID   int64
	outbox   [][]byte
	sessions map[string]*Session
}

// NewConn starts reading and writing.
func NewConn(transport Transport) *Conn {
	c := &Conn{transport: transport, wake: make(chan struct{}, 1), sessions: map[string]*Session{}}
	c.Browser = c.Session("")
	c.loops.Go(c.readLoop)
	c.loops.Go(c.writeLoop)
	return c
}

// Session starts routing the messages of a session that the browser has attached.
func (c *Conn) Session(id string) *Session {
	session := &Session{conn: c, id: id, handlers: map[string][]func(jsonv2.Value){}, calls: map[int64]*call{}, done: make(chan struct{})}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.sessions[id] = session
	return session
}

// End fails the calls of a session that has detached or crashed.
func (c *Conn) End(id string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.endLocked(id)
}

func (c *Conn) endLocked(id string) {
	session := c.sessions[id]
	if session == nil {
		return
	}
	delete(c.sessions, id)
	for _, pending := range session.calls {
		pending.finish(nil, ErrClosed)
	}
	session.calls = nil
	close(session.done)
}

// Close drops the connection and waits for its goroutines.
func (c *Conn) Close() {
	_ = c.transport.Close() // The read loop ends on any outcome.
	c.loops.Wait()
}

func (c *Conn) readLoop() {
	for {
		data, err := c.transport.Read()
		if err != nil {
			break
		}
		var incoming message
		if jsonv2.Unmarshal(data, &incoming, lenient) == nil {
			c.dispatch(&incoming)
		}
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	for id := range c.sessions {
		c.endLocked(id)
	}
}

func (c *Conn) dispatch(incoming *message) {
	var handlers []func(jsonv2.Value)
	c.mu.Lock()
	if session := c.sessions[incoming.SessionID]; session != nil {
		handlers = session.handlers[incoming.Method]
		if pending := session.calls[incoming.ID]; pending != nil {
			delete(session.calls, incoming.ID)
			pending.answer(incoming)
		}
	}
	c.mu.Unlock()
	for _, handle := range handlers {
		handle(incoming.Params)
	}
}

// writeLoop keeps a browser that has stopped reading from blocking callers past their deadlines.
func (c *Conn) writeLoop() {
	for {
		select {
		case <-c.Browser.done:
			return
		case <-c.wake:
		}
		c.mu.Lock()
		batch := c.outbox
		c.outbox = nil
		c.mu.Unlock()
		if len(batch) > 0 && c.transport.Write(batch) != nil {
			_ = c.transport.Close() // Ends the read loop, which fails every call.
		}
	}
}

func (c *Conn) send(session *Session, method string, params any) *call {
	pending := &call{method: method, done: make(chan struct{})}
	c.mu.Lock()
	defer c.mu.Unlock()
	if session.calls == nil {
		pending.finish(nil, ErrClosed)
		return pending
	}
	c.lastID++
	data, err := jsonv2.Marshal(request{c.lastID, session.id, method, params}, lenient)
	if err != nil {
		pending.finish(nil, fmt.Errorf("encoding %s: %w", method, err))
		return pending
	}
	session.calls[c.lastID] = pending
	c.outbox = append(c.outbox, data)
	select {
	case c.wake <- struct{}{}:
	default:
	}
	return pending
}
