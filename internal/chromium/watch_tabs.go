package chromium

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/target"

	"github.com/waymark/waymark/internal/chromium/cdp"
	"github.com/waymark/waymark/internal/driver"
)

// scriptDelay is how long after a script has asked for something the browser is taken to be doing that.
const scriptDelay = 2 * time.Second

// watchedTab tells what a person does to a tab, through the browser's own controls, from what its page does.
type watchedTab struct {
	// touchedAt is when it last had a press or a key.
	touchedAt time.Time
	// isAsked is true from when the page has asked to navigate until that starts.
	isAsked      bool
	traversingAt time.Time
	// navigation is the one under way, if it is not the page's.
	navigation *page.EventFrameStartedNavigating
	leftURL    string
	dialog     *driver.Answered
	// byPage is true if a page has opened it, and hasOpener if that can still reach it.
	byPage, hasOpener bool
	isClosing         bool
	// entry is its place in its history. Only the watch's goroutine uses it.
	entry int
}

func (w *watch) follow(t *tab, opened *driver.TabOpened) {
	if isBlank(opened.URL) {
		opened.URL = ""
	}
	w.tabs[t] = &watchedTab{byPage: opened.ByPage}
	w.tell(t, opened)
	w.onHistory(t, nil)
}

func (w *watch) onOpened(t *tab, about *target.Info) {
	byPage := about.OpenerID != "" || w.tabsAskedFor > 0
	w.tabsAskedFor = max(w.tabsAskedFor-1, 0)
	w.follow(t, &driver.TabOpened{URL: about.URL, ByPage: byPage})
	w.tabs[t].hasOpener = about.CanAccessOpener
}

// onClosed cannot see an opener of another origin close its popup, which it mostly does in answer to a press.
func (w *watch) onClosed(t *tab) {
	own := w.tabs[t]
	isForeign := !slices.ContainsFunc(w.page.openTabs(), func(other *tab) bool { return hostOf(other.url) == hostOf(t.url) })
	followsPress := slices.ContainsFunc(w.page.tabs, func(each *tab) bool {
		return w.tabs[each] != nil && time.Since(w.tabs[each].touchedAt) < scriptDelay
	})
	w.tell(t, &driver.TabClosed{ByPage: own.isClosing || own.hasOpener && isForeign && followsPress})
}

func hostOf(url string) string {
	_, rest, _ := strings.Cut(url, "//")
	host, _, _ := strings.Cut(rest, "/")
	return host
}

func (w *watch) followBrowser(t *tab, session *cdp.Session) {
	p, own := w.page, w.tabs[t]
	on(p, session, page.FrameRequestedNavigation.Method, func(event *page.EventFrameRequestedNavigation) {
		switch event.Disposition {
		case page.ClientNavigationDispositionCurrentTab:
			own.isAsked = own.isAsked || event.FrameID == t.main.id && !strings.HasPrefix(event.URL, "javascript:")
		case page.ClientNavigationDispositionNewTab, page.ClientNavigationDispositionNewWindow:
			w.tabsAskedFor = 1
		default:
		}
	})
	on(p, session, page.WindowOpen.Method, func(*cdp.None) { w.tabsAskedFor = 1 })
	on(p, session, page.FrameStartedNavigating.Method, func(event *page.EventFrameStartedNavigating) {
		if event.FrameID != t.main.id {
			if isTraversal(event) && own.navigation == nil && time.Since(own.traversingAt) > scriptDelay {
				w.onFrameTraversal(t)
			}
			return
		}
		if own.navigation, own.leftURL = event, t.url; own.isAsked || t.awaitsDocument && own.byPage {
			own.navigation = nil
		}
		own.isAsked = false
	})
	on(p, session, page.FrameNavigated.Method, func(event *page.EventFrameNavigated) {
		if document := t.frame(event.Frame.ID).inspector; document != nil {
			callRecorder(document, "watchThisDocument")
		}
		w.onArrival(t, event.Frame.ID == t.main.id && event.Frame.UnreachableURL == "", true)
	})
	on(p, session, page.NavigatedWithinDocument.Method, func(event *page.EventNavigatedWithinDocument) {
		w.onArrival(t, event.FrameID == t.main.id, false)
	})
	on(p, session, page.LoadEventFired.Method, func(*cdp.None) {
		if own.navigation == nil {
			w.onHistory(t, nil)
		}
	})
	on(p, session, network.RequestWillBeSent.Method, func(event *requestEvent) {
		if r := p.requests[event.ID]; r != nil && !r.background && (r.kind == network.ResourceTypeFetch || r.kind == network.ResourceTypeXHR) {
			w.tell(t, &driver.Requested{})
		}
	})
	// The browser's own event would need its way of downloading to be set, and that is the person's.
	on(p, session, "Page.downloadWillBegin", func(event *struct {
		Filename string `json:"suggestedFilename"`
	},
	) {
		download := &driver.Downloaded{Filename: event.Filename}
		if own.navigation != nil {
			download.Typed, own.navigation = own.navigation.URL, nil
		}
		w.tell(t, download)
	})
	on(p, session, page.JavascriptDialogOpening.Method, func(event *page.EventJavascriptDialogOpening) {
		own.dialog = &driver.Answered{Dialog: driver.Dialog{Kind: string(event.Type), Message: event.Message}, OpenedAt: time.Now()}
	})
	on(p, session, page.JavascriptDialogClosed.Method, func(event *page.EventJavascriptDialogClosed) {
		if own.dialog != nil {
			own.dialog.Accepted, own.dialog.Text = event.Result, event.UserInput
			w.tell(t, own.dialog)
		}
		own.dialog = nil
	})
}

func (w *watch) onArrival(t *tab, isOfTab, isDocument bool) {
	if isDocument && isOfTab && isBlank(t.url) {
		w.tabs[t].navigation = nil
	}
	if !isOfTab || isBlank(t.url) {
		w.onHistory(t, nil)
		return
	}
	own, arrived := w.tabs[t], &driver.Navigated{URL: t.url}
	if isDocument {
		arrived.Status, own.isAsked = t.main.status, false
	}
	// A page may push a state while the next document is on its way.
	navigation := own.navigation
	if navigation == nil || !isDocument && !strings.HasSuffix(strings.ToLower(string(navigation.NavigationType)), "samedocument") && navigation.URL != t.url {
		w.tell(t, arrived)
		w.onHistory(t, nil)
		return
	}
	own.navigation = nil
	happening := w.happening(t, arrived)
	switch {
	case strings.HasPrefix(string(navigation.NavigationType), "reload"):
		arrived.Reloaded = true
	case !isTraversal(navigation):
		arrived.Typed = navigation.URL
	case time.Since(own.traversingAt) < scriptDelay:
		own.traversingAt = time.Time{}
	default:
		left := own.leftURL
		arrived.Typed = t.url
		w.onHistory(t, func(history page.GetNavigationHistoryResult) { arrived.Traversed = stepsFrom(history, own.entry, left) })
	}
	w.onHistory(t, nil)
	w.enqueue(func(context.Context) { w.happenings <- happening })
	if isTraversal(navigation) {
		w.tellScene(t)
	}
}

// isTraversal is false for nil.
func isTraversal(navigation *page.EventFrameStartedNavigating) bool {
	return navigation != nil && (strings.HasPrefix(string(navigation.NavigationType), "history") || strings.HasPrefix(string(navigation.NavigationType), "restore"))
}

// stepsFrom counts from the entry that has been left. Its place may have been read before the browser had moved it on,
// so the nearest with its address is taken.
func stepsFrom(history page.GetNavigationHistoryResult, place int, url string) int {
	now, left := int(history.CurrentIndex), -1
	distance := func(at int) int { return max(2*(at-place)-1, 2*(place-at)) }
	for at, entry := range history.Entries {
		if entry.URL == url && at != now && (left < 0 || distance(at) < distance(left)) {
			left = at
		}
	}
	if left < 0 {
		return now - place
	}
	return now - left
}

// onFrameTraversal is also called for the frames of a page that is gone back to, and the history has not moved again then.
func (w *watch) onFrameTraversal(t *tab) {
	own, moved := w.tabs[t], &driver.Navigated{URL: t.url}
	happening := w.happening(t, moved)
	w.onHistory(t, func(history page.GetNavigationHistoryResult) {
		if moved.Traversed = int(history.CurrentIndex) - own.entry; moved.Traversed != 0 {
			w.happenings <- happening
		}
	})
}

// onHistory asks at once where the tab is in its history, as that may soon have changed again. moved may be nil.
func (w *watch) onHistory(t *tab, moved func(page.GetNavigationHistoryResult)) {
	own, reply := w.tabs[t], cdp.Send(t.session, page.GetNavigationHistory, cdp.None{})
	w.enqueue(func(ctx context.Context) {
		history, err := reply.Wait(ctx)
		// The browser refuses for a moment while one document takes the place of another.
		for errors.Is(lostIfRefused(err), errLostDocument) && !errors.Is(err, cdp.ErrClosed) {
			time.Sleep(time.Millisecond)
			history, err = cdp.Call(ctx, t.session, page.GetNavigationHistory, cdp.None{})
		}
		if err != nil {
			return
		}
		if moved != nil {
			moved(history)
		}
		own.entry = int(history.CurrentIndex)
	})
}
