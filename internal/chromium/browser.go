package chromium

import (
	"context"
	"fmt"
	"os"
	"strings"
	"sync"
	"time"

	browserdomain "github.com/chromedp/cdproto/browser"
	proto "github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/cdproto/target"

	"github.com/waymark/waymark/internal/chromium/cdp"
	"github.com/waymark/waymark/internal/diag"
	"github.com/waymark/waymark/internal/driver"
)

// housekeepingTimeout bounds what a healthy browser does in milliseconds, on a machine that may be very busy.
const housekeepingTimeout = 30 * time.Second

// browser is one running browser, ours or the user's.
type browser struct {
	conn *cdp.Conn
	// process is nil for a browser that we only attached to.
	process  *process
	closing  sync.Once
	sweeping sync.WaitGroup
	// scratch holds the profile of a browser of ours, and downloads.
	scratch     *profile
	version     int
	userAgent   string
	guard       *driver.Guard
	isSurveying bool

	mu    sync.Mutex
	pages map[proto.BrowserContextID]*Page
	// detachers say what to do when a target that hangs off the browser's session goes away.
	detachers map[target.SessionID]func()
	// peeking is a tab that is attached to only to be asked something.
	peeking target.ID
}

func startBrowser(ctx context.Context, options Options) (*browser, error) {
	ctx, cancel := context.WithTimeout(ctx, housekeepingTimeout)
	defer cancel()
	b := &browser{pages: map[proto.BrowserContextID]*Page{}, detachers: map[target.SessionID]func(){}, guard: options.Guard, isSurveying: options.Surveying}
	var err error
	if b.scratch, err = newProfile(); err != nil {
		return nil, diag.New(diag.Environment, "cannot make a temporary folder: %v", err)
	}
	transport, err := b.connect(ctx, options)
	if err != nil {
		b.scratch.remove()
		return nil, err
	}
	b.sweeping.Go(sweepProfiles)
	if options.WrapTransport != nil {
		transport = options.WrapTransport(transport)
	}
	b.conn = cdp.NewConn(transport)
	cdp.On(b.conn.Browser, target.AttachedToTarget, b.onAttached)
	cdp.On(b.conn.Browser, target.DetachedFromTarget, b.onDetached)
	b.watchDownloads()
	about := cdp.Send(b.conn.Browser, browserdomain.GetVersion, cdp.None{})
	if err := cdp.WaitAll(ctx, append(b.postGuard(), about, autoAttach(b.conn.Browser))...); err != nil {
		b.close()
		failure := diag.New(diag.Environment, "the browser did not start: %v", err)
		if b.process != nil {
			failure.Found = b.process.output.String()
			failure.Hint = hintForFailedStart(failure.Found)
		}
		return nil, failure
	}
	version, _ := about.Wait(ctx) // It has been waited for.
	_, number, _ := strings.Cut(version.Product, "/")
	_, _ = fmt.Sscanf(number, "%d", &b.version) // An unknown version counts as old.
	b.userAgent = version.UserAgent
	return b, nil
}

func (b *browser) connect(ctx context.Context, options Options) (cdp.Transport, error) {
	if options.Address != "" {
		transport, err := cdp.Dial(ctx, options.Address)
		if err != nil {
			return nil, diag.New(diag.Environment, "cannot reach a browser at %s: %v", options.Address, err).
				WithHint("start one with --remote-debugging-port=9222 and a --user-data-dir of its own")
		}
		return transport, nil
	}
	executable := options.Executable
	var err error
	if executable == "" {
		if executable, err = Find(options.Headed); err != nil {
			return nil, err
		}
	}
	var transport cdp.Transport
	if b.process, transport, err = startProcess(executable, options, b.scratch.dir); err != nil {
		return nil, diag.New(diag.Environment, "cannot start %s: %v", executable, err)
	}
	return transport, nil
}

func (b *browser) isAlive() bool {
	select {
	case <-b.conn.Browser.Done():
		return false
	default:
		return true
	}
}

// close ends a browser of ours. The user's keeps running, and drops our contexts when the connection ends.
func (b *browser) close() {
	b.closing.Do(func() {
		if b.process != nil {
			b.process.stop()
		}
		b.conn.Close()
		b.sweeping.Wait()
		b.scratch.remove()
	})
}

// newPage makes a browser context with one blank tab.
func (b *browser) newPage(ctx context.Context, proxy string) (*Page, error) {
	ctx, cancel := context.WithTimeout(ctx, housekeepingTimeout)
	defer cancel()
	created, err := cdp.Call(ctx, b.conn.Browser, target.CreateBrowserContext, target.CreateBrowserContextParams{
		DisposeOnDetach: new(true), ProxyServer: proxy, ProxyBypassList: "<-loopback>",
	})
	if err != nil {
		return nil, err
	}
	page := newPage(b, created.BrowserContextID)
	b.mu.Lock()
	b.pages[page.contextID] = page
	b.mu.Unlock()
	err = cdp.WaitAll(ctx,
		cdp.Send(b.conn.Browser, browserdomain.SetDownloadBehavior, browserdomain.SetDownloadBehaviorParams{
			Behavior: browserdomain.SetDownloadBehaviorBehaviorAllowAndName, BrowserContextID: page.contextID,
			DownloadPath: page.downloadFolder(), EventsEnabled: new(true),
		}),
		cdp.Send(b.conn.Browser, target.CreateTarget, target.CreateTargetParams{URL: blank, BrowserContextID: page.contextID}))
	if err == nil {
		err = page.awaitFirstTab(ctx)
	}
	if err != nil {
		b.discard(page)
		return nil, err
	}
	return page, nil
}

func (b *browser) discard(page *Page) {
	b.mu.Lock()
	delete(b.pages, page.contextID)
	b.mu.Unlock()
	cdp.Send(b.conn.Browser, target.DisposeBrowserContext, target.DisposeBrowserContextParams{BrowserContextID: page.contextID})
	_ = os.RemoveAll(page.downloadFolder()) // What is still being written goes with the browser's folder.
}

// autoAttach holds each new target until it is set up. It covers only a session's own children.
func autoAttach(session *cdp.Session) cdp.Pending {
	return cdp.Send(session, target.SetAutoAttach, target.SetAutoAttachParams{AutoAttach: true, WaitForDebuggerOnStart: true, Flatten: new(true)})
}

func resume(session *cdp.Session) cdp.Pending {
	return cdp.Send(session, runtime.RunIfWaitingForDebugger, cdp.None{})
}

// release lets go of a target that is none of our business. It is resumed first, or it would stay paused.
func (b *browser) release(parent *cdp.Session, id target.SessionID) {
	resumed := resume(b.conn.Session(string(id)))
	go func() {
		_ = resumed.Err(context.Background()) // Any outcome will do, and the connection's end is one.
		cdp.Send(parent, target.DetachFromTarget, target.DetachFromTargetParams{SessionID: id})
	}()
}

func (b *browser) onAttached(event *target.EventAttachedToTarget) {
	b.mu.Lock()
	page, isPeek := b.pages[event.TargetInfo.BrowserContextID], b.peeking == event.TargetInfo.TargetID
	b.mu.Unlock()
	if page != nil {
		page.adopt(b.conn.Browser, nil, event)
	} else if !isPeek {
		b.release(b.conn.Browser, event.SessionID)
	}
}

// open starts a session, and arranges for gone to be called when its target detaches.
func (b *browser) open(id target.SessionID, gone func()) *cdp.Session {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.detachers[id] = gone
	return b.conn.Session(string(id))
}

func (b *browser) onDetached(event *target.EventDetachedFromTarget) {
	b.mu.Lock()
	gone := b.detachers[event.SessionID]
	delete(b.detachers, event.SessionID)
	b.mu.Unlock()
	if gone != nil {
		gone()
	}
	b.conn.End(string(event.SessionID))
}

// kind tells the headless shell from the full browser, which draws controls and text differently.
func (b *browser) kind() string {
	if b.process != nil && isHeadlessShell(b.process.command.Path) {
		return "shell"
	}
	return "chrome"
}
