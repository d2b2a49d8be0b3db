package chromium

import (
	_ "embed"
	"slices"
	"time"

	proto "github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/inspector"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/cdproto/target"

	"github.com/waymark/waymark/internal/chromium/cdp"
	"github.com/waymark/waymark/internal/diag"
	"github.com/waymark/waymark/internal/driver"
)

var (
	//go:embed bundle/inspector.js
	inspectorScript string
	//go:embed bundle/probe.js
	probeScript string
)

const (
	inspectorWorld = "waymark"
	landedBinding  = "waymarkLanded"
	readingBinding = "waymarkReading"
	rootBinding    = "waymarkClosedRoot"
)

// tab is one top-level target.
type tab struct {
	page    *Page
	session *cdp.Session
	setUp   []cdp.Pending

	// Only the goroutine that drives the page uses these.
	pointer pointer
	held    []driver.Key

	// The page's lock guards the rest.
	id target.ID
	// sessions are the tab's own, and those of its frames in other processes.
	sessions []*cdp.Session
	closed   bool
	usedAt   time.Time
	// awaitsDocument is true for a new tab until the address that it was opened for has arrived.
	awaitsDocument bool
	// framePath leads to the frame in which locators start.
	framePath []driver.Locator
	chooser   *fileChooser
	main      *frame
	frames    map[proto.FrameID]*frame
	loss      error
	polls     polls
	// activity counts events after which the page may have more to do.
	activity int
	// arrivals counts those of all its frames.
	arrivals int
	// moved is true once the address has changed or a document has arrived since the last gesture.
	moved bool
	// refusedWith is the status of a document that has arrived since the last wait or navigate step.
	refusedWith int
	url         string
	// view is what its top document has last told.
	view driver.View
}

// adopt sets up a target that is waiting to run. owner is the tab that it belongs to, if any.
func (p *Page) adopt(parent *cdp.Session, owner *tab, event *target.EventAttachedToTarget) {
	p.update(func() {
		switch kind := event.TargetInfo.Type; {
		case kind == "page" && owner == nil:
			p.adoptTab(event)
		case kind == "iframe" && owner != nil:
			p.adoptFrame(owner, event)
		case kind == "worker" || kind == "shared_worker":
			p.adoptWorker(owner, event)
		default:
			if kind == "service_worker" {
				p.spoil("it has a service worker")
			}
			p.browser.release(parent, event.SessionID)
		}
	})
}

func (p *Page) adoptTab(event *target.EventAttachedToTarget) {
	t := &tab{page: p, id: event.TargetInfo.TargetID, frames: map[proto.FrameID]*frame{}}
	t.main = t.frame(proto.FrameID(event.TargetInfo.TargetID))
	lose := func(format string) {
		if t.loss == nil {
			t.loss = diag.New(diag.Crashed, "%s", format)
		}
		p.spoil(format)
	}
	t.session = p.browser.open(event.SessionID, func() {
		p.update(func() {
			lose("the page was closed")
			t.closed, t.sessions = true, nil
			if p.watch != nil {
				p.watch.onClosed(t)
			}
			p.abandonRequests(func(r *request) bool { return r.tab == t })
		})
	})
	on(p, t.session, input.DragIntercepted.Method, func(drag *dragEvent) { t.pointer.dragged = drag.Data })
	on(p, t.session, inspector.TargetCrashed.Method, func(*cdp.None) {
		lose("the page crashed")
		p.browser.conn.End(string(event.SessionID))
	})
	on(p, t.session, page.JavascriptDialogOpening.Method, func(dialog *page.EventJavascriptDialogOpening) { t.onDialog(dialog) })
	p.tabs = append(p.tabs, t)
	if p.watch != nil {
		p.watch.onOpened(t, event.TargetInfo)
	}
	t.setUp = t.prepareSession(t.session)
	if p.current == nil {
		if p.current, t.usedAt = t, time.Now(); p.borrowed {
			t.url = event.TargetInfo.URL
		}
		return
	}
	p.spoil("it opened a tab")
	t.awaitsDocument, p.blankTabs = p.blankTabs == 0, max(p.blankTabs-1, 0)
}

// adoptFrame takes a frame that lives in a process of its own.
func (p *Page) adoptFrame(t *tab, event *target.EventAttachedToTarget) {
	var session *cdp.Session
	forget := func() { t.forgetSession(session) }
	session = p.browser.open(event.SessionID, func() { p.update(forget) })
	on(p, session, inspector.TargetCrashed.Method, func(*cdp.None) {
		forget()
		p.browser.conn.End(string(event.SessionID))
	})
	// A document that needs no request, such as a srcdoc, is not held back, and its arrival is never reported.
	if f := t.frame(proto.FrameID(event.TargetInfo.TargetID)); p.documentRequest(f) == nil {
		t.endNavigation(f)
	}
	t.prepareSession(session)
}

// adoptWorker follows a worker's requests. A shared worker belongs to no tab, and nothing waits for its requests.
func (p *Page) adoptWorker(t *tab, event *target.EventAttachedToTarget) {
	var session *cdp.Session
	id := event.TargetInfo.TargetID
	session = p.browser.open(event.SessionID, func() {
		p.update(func() {
			p.traces.sharedWorkers = slices.DeleteFunc(p.traces.sharedWorkers, func(each target.ID) bool { return each == id })
			p.abandonRequests(func(r *request) bool { return r.session == session })
		})
	})
	if t == nil {
		p.traces.sharedWorkers = append(p.traces.sharedWorkers, id)
	}
	p.watchNetwork(session, t)
	p.followChildren(session, t)
	resume(session)
}

func (p *Page) followChildren(session *cdp.Session, t *tab) cdp.Pending {
	cdp.On(session, target.AttachedToTarget, func(event *target.EventAttachedToTarget) { p.adopt(session, t, event) })
	cdp.On(session, target.DetachedFromTarget, p.browser.onDetached)
	return autoAttach(session)
}

// prepareSession sends the whole set-up in order and then resumes the target, without waiting in between.
func (t *tab) prepareSession(session *cdp.Session) []cdp.Pending {
	p := t.page
	t.watchFrames(session)
	p.watchConsole(session)
	on(p, session, runtime.BindingCalled.Method, func(event *runtime.EventBindingCalled) {
		switch event.Name {
		case landedBinding:
			p.landed = event.Payload
		case readingBinding:
			p.onReading(event.Payload)
		case blockedBinding:
			p.onBlockedSend(event.Payload)
		case rootBinding:
			for _, document := range t.allDocuments() {
				document.makesClosedRoots = document.makesClosedRoots || document.session == session && document.id == event.ExecutionContextID
			}
		}
	})
	inject := func(world, source string) cdp.Pending {
		return cdp.Send(session, page.AddScriptToEvaluateOnNewDocument,
			page.AddScriptToEvaluateOnNewDocumentParams{Source: source, WorldName: world, RunImmediately: new(true)})
	}
	on(p, session, page.WindowOpen.Method, func(event *page.EventWindowOpen) {
		if event.URL == "" || event.URL == blank {
			p.blankTabs++
		}
	})
	on(p, session, page.FileChooserOpened.Method, func(event *page.EventFileChooserOpened) { t.chooser = &fileChooser{session, event} })
	p.watchRoutes(session)
	t.sessions = append(t.sessions, session)
	setUp := []cdp.Pending{
		cdp.Send(session, page.Enable, page.EnableParams{}),
		cdp.Send(session, runtime.Enable, cdp.None{}),
		cdp.Send(session, runtime.AddBinding, runtime.AddBindingParams{Name: landedBinding, ExecutionContextName: inspectorWorld}),
		cdp.Send(session, runtime.AddBinding, runtime.AddBindingParams{Name: readingBinding, ExecutionContextName: inspectorWorld}),
		cdp.Send(session, runtime.AddBinding, runtime.AddBindingParams{Name: rootBinding, ExecutionContextName: inspectorWorld}),
		inject(inspectorWorld, inspectorScript),
		inject("", probeScript),
		p.watchNetwork(session, t),
		cdp.Send(session, emulation.SetFocusEmulationEnabled, emulation.SetFocusEmulationEnabledParams{Enabled: true}),
		p.followChildren(session, t),
	}
	t.surround(session, surroundings{})
	if guard := p.browser.guard; guard != nil || p.browser.isSurveying {
		cdp.Send(session, runtime.AddBinding, runtime.AddBindingParams{Name: blockedBinding, ExecutionContextName: inspectorWorld})
		inject(inspectorWorld, exploringScript(guard))
	}
	if p.watch != nil {
		p.watch.join(t, session)
	}
	return append(setUp, resume(session))
}

// onDialog answers at once, as an open dialog stalls every reply from its page.
func (t *tab) onDialog(dialog *page.EventJavascriptDialogOpening) {
	if t.page.watch != nil {
		return // A person answers it.
	}
	answer := driver.DialogAnswer{Accept: dialog.Type == page.DialogTypeBeforeunload}
	if ask := t.page.options.OnDialog; ask != nil && !answer.Accept {
		answer = ask(driver.Dialog{Kind: string(dialog.Type), Message: dialog.Message})
	}
	text := dialog.DefaultPrompt
	if answer.Text != nil {
		text = *answer.Text
	}
	cdp.Send(t.session, page.HandleJavaScriptDialog, page.HandleJavaScriptDialogParams{Accept: answer.Accept, PromptText: text})
}
