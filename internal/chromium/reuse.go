package chromium

import (
	"context"
	"errors"
	"os"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/storage"
	"github.com/chromedp/cdproto/target"

	"github.com/waymark/waymark/internal/chromium/cdp"
	"github.com/waymark/waymark/internal/driver"
)

// A new context is the reference for isolation, but costs a new process, in which every script is compiled and warmed
// up again. So a context is wiped and used again, unless its flow did anything that the wipe is not proven to undo.
// The proof is leak_test.go.

const (
	wipeTimeout = 3 * time.Second
	// mostWipes keeps whatever a long-lived process accumulates from growing with the suite.
	mostWipes = 200
)

// traces are what a flow has left in its context.
type traces struct {
	// spoiled is why the context cannot be used again, or "".
	spoiled string
	// origins are those that documents have had.
	origins []string
	// firstAsked is the origin of the first document that was asked for.
	firstAsked    string
	sharedWorkers []target.ID
}

// spoil rules out using the context again.
func (p *Page) spoil(reason string) {
	if p.traces.spoiled != "" {
		return
	}
	p.traces.spoiled = reason
	if p.owner != nil {
		p.owner.replace()
	}
}

// noteOrigin allows one origin, as only the last document's session storage can be reached afterwards.
func (p *Page) noteOrigin(origin string) {
	if origin == "" || origin == "://" || slices.Contains(p.traces.origins, origin) {
		return
	}
	p.traces.origins = append(p.traces.origins, origin)
	if len(p.traces.origins) > 1 || !strings.HasPrefix(origin, "http") {
		p.spoil("it has visited " + origin)
	}
}

// onlyOrigin is that of a context which is not spoiled, or "".
func (p *Page) onlyOrigin() string { return strings.Join(p.traces.origins, "") }

// rememberedHeaders make the browser keep something about a site, outside of its storage and cache.
var rememberedHeaders = []string{
	"strict-transport-security", "accept-ch", "critical-ch", "alt-svc", "nel", "report-to", "use-as-dictionary",
	"origin-agent-cluster", "set-login", "www-authenticate", "proxy-authenticate", "secure-session-registration",
}

var browserScheme = regexp.MustCompile(`(?i)^(basic|digest|ntlm|negotiate) `)

// noteHeaders reads those of a request or a response as they were on the wire.
func (p *Page) noteHeaders(event *headersEvent) {
	for name, value := range event.Headers {
		name = strings.ToLower(name)
		// A challenge that the browser answers by itself is not reported, so the answer has to give it away.
		isCredential := name == "authorization" && browserScheme.MatchString(value)
		if isCredential || slices.Contains(rememberedHeaders, name) {
			p.spoil("it has seen the header " + name)
		}
	}
}

// noteAbandoned minds the requests that can outlive their document, whose answers could set a cookie after the wipe.
func (p *Page) noteAbandoned(r *request) {
	outlives := []network.ResourceType{network.ResourceTypeFetch, network.ResourceTypePing, network.ResourceTypeCSPViolationReport}
	if !r.answered && slices.Contains(outlives, r.kind) {
		p.spoil("it left a request unanswered")
	}
}

// wipe returns nil only if the context is as good as new.
func (p *Page) wipe(ctx context.Context) error {
	if p.wipes++; p.wipes > mostWipes {
		return errors.New("it has served long enough")
	}
	ctx, cancel := context.WithTimeout(ctx, wipeTimeout)
	defer cancel()
	t := p.tab()
	if err := t.leaveSite(ctx); err != nil {
		return err
	}
	if err := errors.Join(p.closeSharedWorkers(ctx), p.setRoutes(ctx, nil), os.RemoveAll(p.downloadFolder())); err != nil {
		return err
	}
	// The pointer would hover over whatever the next page draws under it.
	cdp.Send(t.session, input.DispatchMouseEvent, input.DispatchMouseEventParams{Type: input.DispatchMouseEventTypeMouseMoved, X: -1, Y: -1})
	clearing := []cdp.Pending{
		cdp.Send(t.session, network.ClearBrowserCookies, cdp.None{}),
		cdp.Send(t.session, network.ClearBrowserCache, cdp.None{}),
	}
	if origin := read(p, p.onlyOrigin); origin != "" {
		clearing = append(clearing, cdp.Send(t.session, storage.ClearDataForOrigin, storage.ClearDataForOriginParams{Origin: origin, StorageTypes: "all"}))
	}
	if err := cdp.WaitAll(ctx, clearing...); err != nil {
		return err
	}
	t.held = nil
	return read(p, func() error {
		p.abandonRequests(func(*request) bool { return true })
		if t.pointer.buttons != 0 || slices.ContainsFunc(p.downloads, (*download).isRunning) {
			p.spoil("it left a button down or a download running")
		}
		if p.traces.spoiled != "" {
			return errors.New(p.traces.spoiled)
		}
		p.traces, p.trouble, t.polls, t.moved = traces{}, trouble{}, polls{}, false
		p.downloads, t.pointer, t.chooser = nil, pointer{}, nil
		return nil
	})
}

// leaveSite goes to a blank page twice. The one that the page itself opens keeps its origin, and so can clear what the
// page stored on its way out; the second has no origin, as in a new tab.
func (t *tab) leaveSite(ctx context.Context) error {
	before := read(t.page, func() *world { return t.main.inspector })
	if before == nil {
		return errLostDocument
	}
	before.send(`(url) => location.replace(url)`, true, blank)
	var after *world
	err := t.page.until(ctx, time.Now().Add(wipeTimeout), func() bool {
		after = t.main.inspector
		return after != nil && after != before && t.main.navigatingAt.IsZero()
	})
	if err != nil {
		return err
	}
	const forget = `(origin) => { name = ""; if (origin) { if (origin !== self.origin) throw "elsewhere"; sessionStorage.clear(); } }`
	if _, err = after.evaluate(ctx, forget, read(t.page, t.page.onlyOrigin)); err != nil {
		return err
	}
	return t.startOver(ctx)
}

// startOver leaves a blank page as the only entry of the history.
func (t *tab) startOver(ctx context.Context) error {
	if _, err := t.page.Navigate(ctx, blank, housekeepingTimeout); err != nil {
		return err
	}
	// The page reports a new document before the browser has entered it in the history, but answers only after.
	if _, err := t.page.Wait(ctx, driver.Arrived, housekeepingTimeout); err != nil {
		return err
	}
	return cdp.Send(t.session, page.ResetNavigationHistory, cdp.None{}).Err(ctx)
}

func (p *Page) closeSharedWorkers(ctx context.Context) error {
	for _, id := range read(p, func() []target.ID { return slices.Clone(p.traces.sharedWorkers) }) {
		cdp.Send(p.browser.conn.Browser, target.CloseTarget, target.CloseTargetParams{TargetID: id})
	}
	return p.until(ctx, time.Now().Add(wipeTimeout), func() bool { return len(p.traces.sharedWorkers) == 0 })
}
