// Package chromium drives Chrome, Chromium and Edge over the DevTools protocol.
package chromium

import (
	"context"
	"slices"
	"sync"

	"github.com/waymark/waymark/internal/chromium/cdp"
	"github.com/waymark/waymark/internal/diag"
	"github.com/waymark/waymark/internal/driver"
)

// Options say which browser to drive, and how.
type Options struct {
	// Executable is found when it is empty.
	Executable string
	// Address names a running browser to use instead of starting one.
	Address string
	Headed  bool
	Args    []string
	// FreshContexts gives every page a new browser context, instead of one that has been wiped.
	FreshContexts bool
	// Waiting says how many flows have yet to start, so that no page is prepared in vain. It may be nil.
	Waiting func() int
	// Guard, if there is one, holds for every page of a browser of our own.
	Guard *driver.Guard
	// Surveying has pages note their listeners, as with a guard, so that a survey finds the same controls.
	Surveying bool
	// WrapTransport lets a caller watch or disturb the protocol.
	WrapTransport func(cdp.Transport) cdp.Transport
}

// Driver keeps one browser running, starts another if it dies, and has the next pages ready before they are asked for.
type Driver struct {
	options Options
	// background spawns work that lasts no longer than the driver.
	background func(work func(context.Context))
	stop       func()

	starting sync.Mutex
	browser  *browser

	mu     sync.Mutex
	spares []*spare
}

// spare is a page that is being made or wiped.
type spare struct {
	ready chan struct{}
	page  *Page
	err   error
}

func (s *spare) isReady() bool {
	select {
	case <-s.ready:
		return true
	default:
		return false
	}
}

// New returns a driver. The browser starts with the first page.
func New(options Options) *Driver {
	// A person can change things in a window, or through their own browser, that no wipe knows of.
	options.FreshContexts = options.FreshContexts || options.Headed || options.Address != ""
	ctx, cancel := context.WithCancel(context.Background())
	var jobs sync.WaitGroup
	return &Driver{
		options:    options,
		background: func(work func(context.Context)) { jobs.Go(func() { work(ctx) }) },
		stop:       func() { cancel(); jobs.Wait() },
	}
}

// Close ends the browser. Every page must have been closed.
func (d *Driver) Close() {
	d.stop()
	d.starting.Lock()
	defer d.starting.Unlock()
	if d.browser != nil {
		d.browser.close()
	}
}

// Open implements driver.Driver.
func (d *Driver) Open(ctx context.Context, options driver.PageOptions) (driver.Page, error) {
	if options.ForPerson && d.options.Address != "" {
		return d.borrow(ctx, options)
	}
	page, err := d.openSpare(ctx, options)
	if page == nil && err == nil {
		if page, err = d.newPageBehind(ctx, proxyServer(options.Proxy)); err == nil {
			if err = page.begin(ctx, d, options); err != nil {
				page.browser.discard(page)
			}
		}
	}
	switch {
	case err == nil:
		return page, nil
	case ctx.Err() != nil || diag.From(err).Code != diag.Internal:
		return nil, err
	default:
		return nil, diag.New(diag.Crashed, "the browser could not open a page: %v", err)
	}
}

// openSpare returns no page and no error when a spare will not do, which is no fault of the flow: it may have died while
// it waited, or have been set up for another device.
func (d *Driver) openSpare(ctx context.Context, options driver.PageOptions) (*Page, error) {
	if options.Proxy != "" {
		return nil, nil //nolint:nilnil // See above.
	}
	next := d.takeSpare()
	select {
	case <-next.ready:
	case <-ctx.Done():
		return nil, context.Cause(ctx)
	}
	if next.err == nil && (!next.page.suits(options.Emulation) || next.page.begin(ctx, d, options) != nil) {
		next.page.browser.discard(next.page)
		next.page = nil
	}
	return next.page, next.err
}

func (d *Driver) takeSpare() *spare {
	d.mu.Lock()
	defer d.mu.Unlock()
	if len(d.spares) == 0 {
		d.addSpare(d.newPage)
	}
	at := max(slices.IndexFunc(d.spares, (*spare).isReady), 0)
	next := d.spares[at]
	d.spares = slices.Delete(d.spares, at, at+1)
	return next
}

func (d *Driver) addSpare(prepare func(context.Context) (*Page, error)) {
	next := &spare{ready: make(chan struct{})}
	d.spares = append(d.spares, next)
	d.background(func(ctx context.Context) {
		defer close(next.ready)
		next.page, next.err = prepare(ctx)
	})
}

// replace prepares the successor of a page that will not be used again, while its flow is still running. In a visible
// browser that would put a blank window in front of the one to watch.
func (d *Driver) replace() {
	d.mu.Lock()
	defer d.mu.Unlock()
	needed := d.options.Waiting == nil || len(d.spares) < d.options.Waiting()
	if needed && !d.options.Headed && d.options.Address == "" {
		d.addSpare(d.newPage)
	}
}

// recycle wipes a page for the next flow, or makes a new one if the wipe cannot vouch for it.
func (d *Driver) recycle(page *Page) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.addSpare(func(ctx context.Context) (*Page, error) {
		if page.wipe(ctx) == nil {
			return page, nil
		}
		page.browser.discard(page)
		return d.newPage(ctx)
	})
}

func (d *Driver) newPage(ctx context.Context) (*Page, error) { return d.newPageBehind(ctx, "") }

// newPageBehind gives a browser that has died or hangs one successor.
func (d *Driver) newPageBehind(ctx context.Context, proxy string) (*Page, error) {
	for attempt := 0; ; attempt++ {
		running, err := d.runningBrowser(ctx)
		if err != nil {
			return nil, err
		}
		page, err := running.newPage(ctx, proxy)
		if err == nil || attempt > 0 || ctx.Err() != nil {
			return page, err
		}
		if isTimeout(err) {
			running.close()
		}
	}
}

func (d *Driver) runningBrowser(ctx context.Context) (*browser, error) {
	d.starting.Lock()
	defer d.starting.Unlock()
	if ctx.Err() != nil {
		return nil, context.Cause(ctx)
	}
	if d.browser != nil && d.browser.isAlive() {
		return d.browser, nil
	}
	if d.browser != nil {
		d.browser.close()
	}
	var err error
	d.browser, err = startBrowser(ctx, d.options)
	return d.browser, err
}
