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
	// Pages is how many will be opened in all, so that none is prepared in vain. 0 means that it is not known.
	Pages int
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
	opened int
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
	next := d.takeSpare()
	select {
	case <-next.ready:
	case <-ctx.Done():
		return nil, context.Cause(ctx)
	}
	page, err := next.page, next.err
	// A page that waited its turn may have died meanwhile, and that is no fault of this flow.
	if err == nil && page.begin(ctx, d, options) != nil {
		page.browser.discard(page)
		if page, err = d.newPage(ctx); err == nil {
			err = page.begin(ctx, d, options)
		}
	}
	switch {
	case err == nil:
		return page, nil
	case ctx.Err() != nil || diag.Is(err, diag.Environment):
		return nil, err
	default:
		return nil, diag.New(diag.Crashed, "the browser could not open a page: %v", err)
	}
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
	d.opened++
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

// prepare starts on a page for a later flow, and returns false if none will need it.
func (d *Driver) prepare(prepare func(context.Context) (*Page, error)) bool {
	d.mu.Lock()
	defer d.mu.Unlock()
	needed := d.options.Pages == 0 || d.opened+len(d.spares) < d.options.Pages
	if needed {
		d.addSpare(prepare)
	}
	return needed
}

// replace prepares the successor of a page that will not be used again, while its flow is still running. In a visible
// browser that would put a blank window in front of the one to watch.
func (d *Driver) replace() {
	if !d.options.Headed && d.options.Address == "" {
		d.prepare(d.newPage)
	}
}

// recycle wipes a page for the next flow, or makes a new one if the wipe cannot vouch for it.
func (d *Driver) recycle(page *Page) bool {
	return d.prepare(func(ctx context.Context) (*Page, error) {
		if page.wipe(ctx) == nil {
			return page, nil
		}
		page.browser.discard(page)
		return d.newPage(ctx)
	})
}

// newPage gives a browser that has died or hangs one successor.
func (d *Driver) newPage(ctx context.Context) (*Page, error) {
	for attempt := 0; ; attempt++ {
		running, err := d.runningBrowser(ctx)
		if err != nil {
			return nil, err
		}
		page, err := running.newPage(ctx)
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
