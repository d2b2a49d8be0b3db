package chromium

import (
	"cmp"
	"slices"
	"strings"
	"time"

	proto "github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"

	"github.com/waymark/waymark/internal/chromium/cdp"
	"github.com/waymark/waymark/internal/driver"
)

// frame is what events have told of one frame. A zero time means "not now".
type frame struct {
	id proto.FrameID
	// The worlds are nil between documents.
	inspector, own *world

	// askedAt is when the page asked to navigate, which the browser has yet to start or refuse.
	askedAt      time.Time
	navigatingAt time.Time
	loadingAt    time.Time
	loader       proto.LoaderID
	// reporter is the session that told of the navigation or the loading, and will tell of its end.
	reporter *cdp.Session
	// arrivals counts finished navigations, whether they brought a document or not.
	arrivals int
	// status and failure are the outcome of the last request for a document.
	status  int
	failure error
	// unreachable is the address of a frame that shows the browser's error page.
	unreachable string
}

// world is one JavaScript context of one document.
type world struct {
	session  *cdp.Session
	id       runtime.ExecutionContextID
	uniqueID string
	frame    *frame
	// makesClosedRoots is true once a script of the document has made one. The page's lock guards it.
	makesClosedRoots bool

	// Only the goroutine that drives the page uses the rest.

	// caughtUp is false until the document's scripts have had their chance to run.
	caughtUp bool
	// frozen is true once a child frame's document has failed to answer.
	frozen bool
	// holdsSecret is true once a secret may have been typed into the document.
	holdsSecret bool
	// closedRoots are those that the inspector has been given.
	closedRoots map[proto.BackendNodeID]bool
}

func (t *tab) frame(id proto.FrameID) *frame {
	if t.frames[id] == nil {
		t.frames[id] = &frame{id: id}
	}
	return t.frames[id]
}

func (t *tab) watchFrames(session *cdp.Session) {
	p := t.page
	on(p, session, runtime.ExecutionContextCreated.Method, func(event *runtime.EventExecutionContextCreated) {
		t.onWorld(session, event.Context)
	})
	on(p, session, runtime.ExecutionContextDestroyed.Method, func(event *runtime.EventExecutionContextDestroyed) {
		t.forgetWorlds(func(w *world) bool { return w.uniqueID == event.ExecutionContextUniqueID })
	})
	on(p, session, runtime.ExecutionContextsCleared.Method, func(*cdp.None) {
		t.forgetWorlds(func(w *world) bool { return w.session == session })
	})
	on(p, session, page.FrameRequestedNavigation.Method, func(event *page.EventFrameRequestedNavigation) {
		if event.Disposition == page.ClientNavigationDispositionCurrentTab && !strings.HasPrefix(event.URL, "javascript:") {
			t.frame(event.FrameID).askedAt = time.Now()
			t.activity++
		}
	})
	on(p, session, page.FrameStartedNavigating.Method, func(event *page.EventFrameStartedNavigating) {
		t.startNavigation(session, t.frame(event.FrameID), event.LoaderID)
	})
	on(p, session, page.FrameNavigated.Method, func(event *page.EventFrameNavigated) {
		// A person's own browser may bring a page back as it was left, which then has nothing to load.
		if t.onDocument(session, event.Frame); event.Type == page.NavigationTypeBackForwardCacheRestore {
			t.frame(event.Frame.ID).loadingAt = time.Time{}
		}
	})
	on(p, session, page.NavigatedWithinDocument.Method, func(event *page.EventNavigatedWithinDocument) {
		f := t.frame(event.FrameID)
		if f == t.main {
			t.moveTo(event.URL)
		}
		// A page may push a state while the next document is on its way.
		if p.documentRequest(f) == nil {
			f.askedAt = time.Time{}
			t.endNavigation(f)
		}
	})
	on(p, session, page.FrameStoppedLoading.Method, func(event *page.EventFrameStoppedLoading) {
		if f := t.frames[event.FrameID]; f != nil && p.documentRequest(f) == nil {
			f.loadingAt = time.Time{}
			if !f.navigatingAt.IsZero() {
				t.endNavigation(f)
			}
			t.activity++
		}
	})
	on(p, session, page.FrameDetached.Method, func(event *page.EventFrameDetached) {
		if event.Reason == page.FrameDetachedReasonRemove {
			t.forgetFrames(func(f *frame) bool { return f.id == event.FrameID })
		}
	})
}

func (t *tab) onWorld(session *cdp.Session, context *runtime.ExecutionContextDescription) {
	var about struct {
		FrameID   proto.FrameID `json:"frameId"`
		IsDefault bool          `json:"isDefault"`
	}
	if cdp.Decode(context.AuxData, &about) != nil || about.FrameID == "" {
		return
	}
	created := &world{session: session, id: context.ID, uniqueID: context.UniqueID, frame: t.frame(about.FrameID), closedRoots: map[proto.BackendNodeID]bool{}}
	if f := t.frame(about.FrameID); about.IsDefault {
		f.own = created
		t.page.noteOrigin(context.Origin)
	} else if context.Name == inspectorWorld {
		f.inspector = created
		t.activity++
	}
}

func (t *tab) startNavigation(session *cdp.Session, f *frame, loader proto.LoaderID) {
	f.reporter = session
	if f.loader != loader || loader == "" {
		f.loader, f.navigatingAt, f.failure = loader, time.Now(), nil
	}
	f.askedAt = time.Time{}
	t.activity++
}

func (t *tab) endNavigation(f *frame) {
	f.navigatingAt = time.Time{}
	f.arrivals++
	t.arrivals++
	t.activity++
}

func (t *tab) onDocument(session *cdp.Session, document *proto.Frame) {
	f := t.frame(document.ID)
	// The document before may arrive when the one after it is on its way already.
	if pending := t.page.documentRequest(f); pending == nil || pending.loader == document.LoaderID {
		t.endNavigation(f)
	}
	f.loadingAt, f.reporter, f.unreachable = time.Now(), session, document.UnreachableURL
	t.page.abandonRequests(func(r *request) bool {
		return r.tab == t && r.loader != document.LoaderID && r.loader != f.loader && (r.frame == f.id || f == t.main)
	})
	if f == t.main {
		t.forgetFrames(func(each *frame) bool { return each != f })
		t.polls, t.framePath, t.view = polls{}, nil, driver.View{}
		t.awaitsDocument = t.awaitsDocument && document.URL == blank
		t.refusedWith = f.status
		t.moveTo(cmp.Or(document.UnreachableURL, document.URL+document.URLFragment))
	}
}

func (t *tab) moveTo(url string) {
	t.moved, t.url = true, url
	if t == t.page.current {
		t.page.noteAddress(url)
	}
}

func (t *tab) forgetWorlds(gone func(*world) bool) {
	for _, f := range t.frames {
		for _, slot := range []**world{&f.inspector, &f.own} {
			if *slot != nil && gone(*slot) {
				*slot = nil
			}
		}
	}
}

func (t *tab) forgetFrames(gone func(*frame) bool) {
	for id, f := range t.frames {
		if f != t.main && gone(f) {
			delete(t.frames, id)
			t.page.abandonRequests(func(r *request) bool { return r.frame == id })
		}
	}
}

// forgetSession keeps the frame itself, which may have moved back into its parent's process.
func (t *tab) forgetSession(session *cdp.Session) {
	t.sessions = slices.DeleteFunc(t.sessions, func(each *cdp.Session) bool { return each == session })
	for _, f := range t.frames {
		if f.reporter == session {
			f.navigatingAt, f.loadingAt = time.Time{}, time.Time{}
		}
	}
	t.forgetWorlds(func(w *world) bool { return w.session == session })
	t.page.abandonRequests(func(r *request) bool { return r.session == session && !r.isDocument() })
}
