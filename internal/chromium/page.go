package chromium

import (
	"context"
	"errors"
	"runtime"
	"slices"
	"sync"
	"time"

	proto "github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/network"

	"github.com/waymark/waymark/internal/chromium/cdp"
	"github.com/waymark/waymark/internal/diag"
	"github.com/waymark/waymark/internal/driver"
)

const blank = "about:blank"

// Page is a browser context with its tabs: all that one flow can see. One goroutine calls its methods, while the
// connection's goroutine feeds it events.
type Page struct {
	browser   *browser
	contextID proto.BrowserContextID
	// borrowed is true for a tab that a person had open, whose context and window stay theirs.
	borrowed bool
	wipes    int
	gestures int
	// glimpse is the latest, or nil.
	glimpse *glimpse

	// mu guards the rest, with the tabs, frames and requests that hang off it.
	mu sync.Mutex
	// changed is closed and replaced after every event.
	changed chan struct{}
	// owner is nil between flows.
	owner   *Driver
	options driver.PageOptions
	// tabs are in the order of opening, closed ones included.
	tabs    []*tab
	current *tab
	// blankTabs counts the tabs that are about to open with no address to go to.
	blankTabs int
	surroundings
	routes     []driver.Route
	log        []*driver.Request
	downloads  []*download
	trajectory []string
	requests   map[network.RequestID]*request
	trouble    trouble
	events     driver.Events
	traces     traces
	// landed is the token of the last gesture that a guard has reported.
	landed string
	// watch is nil unless a person is being recorded.
	watch *watch
}

var (
	_ driver.Navigator  = (*Page)(nil)
	_ driver.Scripter   = (*Page)(nil)
	_ driver.Tabs       = (*Page)(nil)
	_ driver.Networker  = (*Page)(nil)
	_ driver.Emulator   = (*Page)(nil)
	_ driver.Downloader = (*Page)(nil)
	_ driver.Witness    = (*Page)(nil)
	_ driver.Auditor    = (*Page)(nil)
	_ driver.Surveyor   = (*Page)(nil)
	_ driver.Watcher    = (*Page)(nil)
)

func newPage(b *browser, contextID proto.BrowserContextID) *Page {
	return &Page{browser: b, contextID: contextID, changed: make(chan struct{}), requests: map[network.RequestID]*request{}}
}

// update changes the state and wakes those who wait on it.
func (p *Page) update(change func()) {
	p.mu.Lock()
	defer p.mu.Unlock()
	change()
	close(p.changed)
	p.changed = make(chan struct{})
}

// on handles an event with the page locked.
func on[E any](p *Page, session *cdp.Session, method string, handle func(*E)) {
	cdp.OnMethod(session, method, func(event *E) { p.update(func() { handle(event) }) })
}

// read looks at the state with the page locked.
func read[T any](p *Page, look func() T) T {
	p.mu.Lock()
	defer p.mu.Unlock()
	return look()
}

var errTimeUp = errors.New("the time is up")

func isTimeout(err error) bool {
	return errors.Is(err, context.DeadlineExceeded) || errors.Is(err, errTimeUp)
}

// until waits for a condition on the state, which is called with the page locked.
func (p *Page) until(ctx context.Context, deadline time.Time, holds func() bool) error {
	timer := time.NewTimer(time.Until(deadline))
	defer timer.Stop()
	for {
		p.mu.Lock()
		done, changed := holds(), p.changed
		p.mu.Unlock()
		if done {
			return nil
		}
		if err := p.loss(); err != nil {
			return err
		}
		select {
		case <-changed:
		case <-p.browser.conn.Browser.Done():
		case <-timer.C:
			return errTimeUp
		case <-ctx.Done():
			return context.Cause(ctx)
		}
	}
}

// loss says why the page can no longer be used, or is nil.
func (p *Page) loss() error {
	if !p.browser.isAlive() {
		return diag.New(diag.Crashed, "the browser crashed or was closed")
	}
	return read(p, func() error {
		if p.current == nil {
			return nil
		}
		return p.current.loss
	})
}

// explained puts the cause in place of an error that only says that the line went dead.
func (p *Page) explained(err error) error {
	if loss := p.loss(); err != nil && loss != nil && !diag.Is(err, diag.Interrupted) {
		return loss
	}
	return err
}

// tab returns the tab that steps go to. When that has closed itself, as a popup does, they go back to the one before it.
func (p *Page) tab() *tab {
	return read(p, func() *tab {
		if open := p.openTabs(); p.current.closed && len(open) > 0 {
			p.current = slices.MaxFunc(open, func(a, b *tab) int { return a.usedAt.Compare(b.usedAt) })
		}
		return p.current
	})
}

func (p *Page) awaitFirstTab(ctx context.Context) error {
	if err := p.until(ctx, time.Now().Add(housekeepingTimeout), func() bool { return p.current != nil }); err != nil {
		return err
	}
	return cdp.WaitAll(ctx, p.tab().setUp...)
}

// begin hands the page to a flow.
func (p *Page) begin(ctx context.Context, owner *Driver, options driver.PageOptions) error {
	ctx, cancel := context.WithTimeout(ctx, housekeepingTimeout)
	defer cancel()
	p.update(func() { p.options = options })
	if err := p.Emulate(ctx, options.Emulation); err != nil {
		return err
	}
	if owner.options.Headed && !p.borrowed {
		p.fitWindow(ctx, options.Emulation.Viewport)
	}
	if err := p.restore(ctx, options.State); err != nil {
		return err
	}
	if err := p.loss(); err != nil {
		return err
	}
	p.update(func() {
		p.owner, p.trajectory, p.log, p.events = owner, nil, nil, driver.Events{}
		switch {
		case options.Proxy != "":
			p.traces.spoiled = "it has a proxy"
		case owner.options.FreshContexts:
			p.spoil("every flow gets a new context")
		}
	})
	return nil
}

// Look implements driver.Page.
func (p *Page) Look() string {
	if read(p, func() bool { return p.owner != nil && p.owner.options.Headed }) {
		return runtime.GOOS + "-headed"
	}
	return runtime.GOOS + "-" + p.browser.kind()
}

// Close implements driver.Page.
func (p *Page) Close(healthy bool) {
	p.glimpse.await()
	p.glimpse = nil
	var owner *Driver
	var reusable bool
	p.update(func() {
		if !healthy {
			p.spoil("its flow failed")
		}
		owner, reusable = p.owner, p.traces.spoiled == ""
		p.owner, p.options.OnDialog, p.options.OnStuck = nil, nil, nil
	})
	if reusable {
		owner.recycle(p)
	} else if !p.borrowed {
		p.browser.discard(p)
	}
}
