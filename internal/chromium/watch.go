package chromium

import (
	"cmp"
	"context"
	_ "embed"
	"encoding/json"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"

	"github.com/waymark/waymark/internal/chromium/cdp"
	"github.com/waymark/waymark/internal/driver"
)

//go:embed bundle/recorder.js
var recorderScript string

const (
	recordBinding = "waymarkRecord"
	// lastEffectsBound is how long a stop waits for what the last action brings about, and stopBound for the frames.
	lastEffectsBound = 1500 * time.Millisecond
	stopBound        = 2 * time.Second
	// lookupBound is for a question to a page that a dialog may be holding up.
	lookupBound = 500 * time.Millisecond
)

// watch implements driver.Watch. Events are queued on the connection's goroutine, and completed on one of its own, where
// the browser can be asked things.
type watch struct {
	page       *Page
	script     string
	happenings chan driver.Happening
	stopping   sync.Once

	// The page's lock guards the rest.
	queue     []func(ctx context.Context)
	ended     bool
	overlay   driver.Overlay
	documents map[*world]*watchedDocument
	tabs      map[*tab]*watchedTab
	// tabsAskedFor counts those that pages are about to open.
	tabsAskedFor int
	// owners has the latest sight of each frame's element. Only the watch's goroutine uses it.
	owners map[*frame]*driver.Sight
}

// Watch implements driver.Watcher.
func (p *Page) Watch(ctx context.Context) (driver.Watch, error) {
	testIDs, _ := json.Marshal(p.options.TestIDs) // Texts always encode.
	w := &watch{
		page: p, happenings: make(chan driver.Happening, 64), overlay: driver.Overlay{State: "recording", Steps: []string{}},
		documents: map[*world]*watchedDocument{}, tabs: map[*tab]*watchedTab{}, owners: map[*frame]*driver.Sight{},
		script: fmt.Sprintf("if (globalThis.waymarkRecorder) waymarkRecorder.watchThisDocument();\nelse { const waymarkTestIds = %s; %s }", testIDs, recorderScript),
	}
	current := p.tab()
	var joined []cdp.Pending
	p.update(func() {
		p.watch = w
		for _, t := range p.openTabs() {
			w.follow(t, &driver.TabOpened{URL: t.url, ByPage: true, IsCurrent: t == current})
			for _, session := range t.sessions {
				if pending := w.join(t, session); session == current.session {
					joined = append(joined, pending)
				}
			}
		}
	})
	cdp.Send(current.session, page.BringToFront, cdp.None{})
	go w.deliver(context.WithoutCancel(ctx))
	ctx, cancel := context.WithTimeoutCause(ctx, housekeepingTimeout, caller{patience: housekeepingTimeout}.unresponsive())
	defer cancel()
	if err := cdp.WaitAll(ctx, joined...); err != nil {
		w.end()
		return nil, p.explained(err)
	}
	return w, nil
}

// join has a session's documents report, those that are there and those to come.
func (w *watch) join(t *tab, session *cdp.Session) cdp.Pending {
	on(w.page, session, runtime.BindingCalled.Method, func(event *runtime.EventBindingCalled) {
		for _, document := range t.allDocuments() {
			switch {
			case document.session != session || document.id != event.ExecutionContextID:
			case event.Name == recordBinding:
				w.onMessage(t, document, event.Payload)
			case event.Name == rootBinding:
				w.openClosedRoots(t, document)
			}
		}
	})
	on(w.page, session, page.FileChooserOpened.Method, func(event *page.EventFileChooserOpened) { w.onChooser(t, event) })
	w.followBrowser(t, session)
	cdp.Send(session, page.Enable, page.EnableParams{EnableFileChooserOpenedEvent: new(true)})
	cdp.Send(session, runtime.AddBinding, runtime.AddBindingParams{Name: recordBinding, ExecutionContextName: inspectorWorld})
	return cdp.Send(session, page.AddScriptToEvaluateOnNewDocument,
		page.AddScriptToEvaluateOnNewDocumentParams{Source: w.script, WorldName: inspectorWorld, RunImmediately: new(true)})
}

func (w *watch) enqueue(work func(ctx context.Context)) {
	if !w.ended {
		w.queue = append(w.queue, work)
	}
}

func (w *watch) happening(t *tab, what any) driver.Happening {
	return driver.Happening{What: what, Tab: slices.Index(w.page.tabs, t) + 1, At: time.Now()}
}

func (w *watch) tell(t *tab, what any) {
	happening := w.happening(t, what)
	w.enqueue(func(context.Context) { w.happenings <- happening })
}

// deliver empties the queue also after the browser has died.
func (w *watch) deliver(ctx context.Context) {
	defer close(w.happenings)
	for {
		p := w.page
		p.mu.Lock()
		work, changed, ended := w.queue, p.changed, w.ended || len(p.openTabs()) == 0 || !p.browser.isAlive()
		w.queue = nil
		p.mu.Unlock()
		for _, each := range work {
			bounded, cancel := context.WithTimeout(ctx, lookupBound)
			each(bounded)
			cancel()
		}
		if ended {
			return
		}
		select {
		case <-changed:
		case <-p.browser.conn.Browser.Done():
		}
	}
}

func (w *watch) Happenings() <-chan driver.Happening { return w.happenings }

func (w *watch) Show(overlay driver.Overlay) {
	w.page.update(func() {
		framesCare := overlay.Mode != w.overlay.Mode || overlay.State != w.overlay.State
		w.overlay = overlay
		for _, t := range w.page.openTabs() {
			for _, document := range t.allDocuments() {
				if framesCare || document.frame == t.main {
					w.show(t, document)
				}
			}
		}
	})
}

// show tells a frame only the state, as the steps are none of another site's business.
func (w *watch) show(t *tab, document *world) {
	overlay := w.overlay
	if document.frame != t.main {
		overlay = driver.Overlay{State: overlay.State, Mode: overlay.Mode}
	} else if overlay.Pointed != nil && overlay.Pointed.Tab != slices.Index(w.page.tabs, t)+1 {
		overlay.Pointed = nil
	}
	callRecorder(document, "show", overlay)
}

func callRecorder(document *world, method string, arguments ...any) evaluation {
	return document.send(`(...all) => globalThis.waymarkRecorder?.`+method+`(...all)`, true, arguments...)
}

func (w *watch) Stop() (isWhole bool) {
	isWhole = true
	w.stopping.Do(func() {
		defer w.end()
		p := w.page
		p.update(func() {
			if open := p.openTabs(); len(open) > 0 {
				p.current = slices.MaxFunc(open, func(a, b *tab) int {
					return cmp.Or(w.tabs[a].touchedAt.Compare(w.tabs[b].touchedAt), a.usedAt.Compare(b.usedAt))
				})
			}
		})
		settling, cancel := context.WithTimeout(context.Background(), lastEffectsBound)
		defer cancel()
		_, _ = p.Wait(settling, driver.Settled, lastEffectsBound) // What has not come by then is no part of the recording.
		var stops []evaluation
		p.update(func() {
			for _, t := range p.openTabs() {
				for _, document := range t.allDocuments() {
					stops = append(stops, callRecorder(document, "stop"))
				}
			}
		})
		waiting, cancel := context.WithTimeout(context.Background(), stopBound)
		defer cancel()
		for _, each := range stops {
			isWhole = !isTimeout(each.Err(waiting)) && isWhole
		}
	})
	return isWhole
}

func (w *watch) end() { w.page.update(func() { w.ended, w.page.watch = true, nil }) }

func (w *watch) Abandon() {
	go w.Stop()
	for range w.happenings { //nolint:revive // They are only to be got out of the way.
	}
}
