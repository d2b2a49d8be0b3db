package chromium

import (
	"bytes"
	"fmt"
	"net/url"
	"slices"
	"strings"
	"time"

	proto "github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/cdp/jsonv2"
	"github.com/chromedp/cdproto/network"

	"github.com/waymark/waymark/internal/chromium/cdp"
	"github.com/waymark/waymark/internal/diag"
	"github.com/waymark/waymark/internal/driver"
)

// request is one that is in flight.
type request struct {
	session *cdp.Session
	// tab is nil for a shared worker's.
	tab       *tab
	frame     proto.FrameID
	loader    proto.LoaderID
	kind      network.ResourceType
	method    string
	url       string
	signature string
	logged    *driver.Request
	startedAt time.Time
	// hopAt is when it started or was last redirected, and noted whether that hop is among the events yet.
	hopAt    time.Time
	noted    bool
	bytes    int64
	answered bool
	// unread marks a fetch that has been answered and whose body the page has not asked for.
	unread bool
	// background marks a poll or a stream, which nothing waits for.
	background bool
	// byGesture marks one that began as the page reacted to input.
	byGesture bool
	// waitedFor is the bound at which a wait has given up on it, if one has.
	waitedFor time.Duration
}

func (r *request) isDocument() bool { return r.kind == network.ResourceTypeDocument }

func (r *request) String() string { return r.method + " " + r.url }

// These are the few fields that we need of the largest and most frequent events.
type (
	requestEvent struct {
		ID      network.RequestID    `json:"requestId"`
		Loader  proto.LoaderID       `json:"loaderId"`
		Frame   proto.FrameID        `json:"frameId"`
		Kind    network.ResourceType `json:"type"`
		Request struct {
			URL      string `json:"url"`
			Method   string `json:"method"`
			PostData string `json:"postData"`
			HasBody  bool   `json:"hasPostData"`
		} `json:"request"`
		Initiator jsonv2.Value `json:"initiator"`
		Redirect  struct {
			Status int `json:"status"`
		} `json:"redirectResponse"`
	}
	responseEvent struct {
		ID       network.RequestID `json:"requestId"`
		Response struct {
			Status   int    `json:"status"`
			MimeType string `json:"mimeType"`
		} `json:"response"`
	}
	headersEvent struct {
		Headers map[string]string `json:"headers"`
	}
)

// These are in the stack of whatever a clock does, and of what a timer does that input has set; see web/page/probe/timers.ts.
var tickerMark, inputMark = []byte(`"waymarkTicker"`), []byte(`"waymarkInput"`)

var streamTypes = []string{
	"text/event-stream", "application/x-ndjson", "application/stream+json", "application/grpc-web+proto",
	"multipart/x-mixed-replace",
}

func (p *Page) watchNetwork(session *cdp.Session, t *tab) cdp.Pending {
	on(p, session, network.RequestWillBeSent.Method, func(event *requestEvent) { p.onRequest(session, t, event) })
	on(p, session, network.ResponseReceived.Method, p.onResponse)
	on(p, session, network.ResponseReceivedExtraInfo.Method, p.noteHeaders)
	on(p, session, network.RequestWillBeSentExtraInfo.Method, p.noteHeaders)
	on(p, session, network.LoadingFinished.Method, p.onFinish)
	on(p, session, network.LoadingFailed.Method, p.onFailure)
	// Nothing reads the bodies, so the page need not keep copies.
	const kept = 1024
	return cdp.Send(session, network.Enable, network.EnableParams{
		MaxTotalBufferSize: new(int64(kept)), MaxResourceBufferSize: new(int64(kept)), MaxPostDataSize: new(int64(64 * kept)),
	})
}

func (p *Page) onRequest(session *cdp.Session, t *tab, event *requestEvent) {
	if redirected := p.requests[event.ID]; redirected != nil {
		redirected.logged.Status = event.Redirect.Status
		p.noteExchange(redirected, "")
		redirected.method, redirected.url, redirected.hopAt, redirected.noted = event.Request.Method, event.Request.URL, time.Now(), false
		redirected.logged = p.logRequest(event)
		return
	}
	// A worker's script is announced here and ends in another session, or in none; a preflight is part of its request.
	isWorkerScript := event.Loader == "" && (event.Kind == network.ResourceTypeScript || event.Kind == network.ResourceTypeOther)
	if isWorkerScript || strings.HasPrefix(event.Request.URL, "data:") && event.Kind != network.ResourceTypeDocument {
		return
	}
	r := &request{
		session: session, tab: t, frame: event.Frame, loader: event.Loader, kind: event.Kind,
		method: event.Request.Method, url: event.Request.URL, startedAt: time.Now(), hopAt: time.Now(), logged: p.logRequest(event),
	}
	p.requests[event.ID] = r
	switch {
	case t == nil:
	case r.isDocument():
		if address, err := url.Parse(r.url); err == nil && p.traces.firstAsked == "" {
			p.traces.firstAsked = address.Scheme + "://" + address.Host
		}
		t.startNavigation(session, t.frame(r.frame), r.loader)
	default:
		r.byGesture = t.polls.reacting
		// Two requests whose bodies are not reported cannot be known to be the same.
		if !event.Request.HasBody || event.Request.PostData != "" {
			r.signature = signatureOf(r, event.Request.PostData)
		}
		r.background = r.kind != network.ResourceTypeScript && bytes.Contains(event.Initiator, tickerMark) ||
			t.polls.isPoll(r) && !bytes.Contains(event.Initiator, inputMark)
	}
}

func (p *Page) onResponse(event *responseEvent) {
	r := p.requests[event.ID]
	if r == nil {
		return
	}
	r.answered, r.logged.Status = true, event.Response.Status
	if r.tab != nil {
		r.tab.polls.ended(r)
	}
	r.background = r.background || slices.Contains(streamTypes, event.Response.MimeType)
	// The probe sees neither into workers nor into the compiling of WebAssembly.
	r.unread = r.kind == network.ResourceTypeFetch && r.loader != "" && event.Response.MimeType != "application/wasm"
	if r.unread && !r.background && r.tab != nil {
		r.tab.activity++
	}
	if r.isDocument() && r.tab != nil {
		r.tab.frame(r.frame).status = event.Response.Status
	}
	if event.Response.Status >= 400 {
		p.trouble.network.add(fmt.Sprintf("%v: %d", r, event.Response.Status))
	}
}

func (p *Page) onReading(address string) {
	var newest *request
	for _, r := range p.requests {
		if r.unread && r.url == address && (newest == nil || r.startedAt.After(newest.startedAt)) {
			newest = r
		}
	}
	if newest != nil {
		newest.unread = false
	}
}

func (p *Page) onFinish(event *network.EventLoadingFinished) {
	if r := p.requests[event.RequestID]; r != nil {
		r.bytes = int64(event.EncodedDataLength)
		p.noteExchange(r, "")
	}
	p.endRequest(event.RequestID)
}

func (p *Page) onFailure(event *network.EventLoadingFailed) {
	r := p.requests[event.RequestID]
	if r == nil {
		return
	}
	p.noteExchange(r, event.ErrorText)
	if !event.Canceled && !r.answered {
		p.trouble.network.add(fmt.Sprintf("%v: %s", r, event.ErrorText))
	}
	if t := r.tab; t != nil {
		f := t.frames[r.frame]
		switch {
		case f == nil:
		case !r.isDocument() && event.Canceled && !f.navigatingAt.IsZero():
			p.noteAbandoned(r)
		case !r.isDocument() || f.loader != r.loader:
		case event.Canceled:
			// A download or a 204 brings no document.
			t.endNavigation(f)
			t.awaitsDocument = t.awaitsDocument && f != t.main
		case !r.answered:
			f.failure = unreachable(r.url, event.ErrorText)
		}
	}
	p.endRequest(event.RequestID)
}

func unreachable(address, reason string) error {
	failure := diag.New(diag.Navigation, "cannot open %s: %s", address, reason)
	if reason == "net::ERR_CONNECTION_REFUSED" {
		return failure.WithHint("start the app, or check the base URL")
	}
	return failure
}

func (p *Page) endRequest(id network.RequestID) {
	if r := p.requests[id]; r != nil && r.tab != nil {
		if !r.answered {
			r.tab.polls.ended(r)
		}
		if !r.background {
			r.tab.activity++
		}
	}
	delete(p.requests, id)
}

// abandonRequests forgets those whose document or worker has gone, as their end may never be reported.
func (p *Page) abandonRequests(gone func(*request) bool) {
	for id, r := range p.requests {
		if gone(r) {
			p.noteAbandoned(r)
			p.noteExchange(r, "its page has gone")
			delete(p.requests, id)
		}
	}
}

// documentRequest returns the request that the frame's navigation is waiting for, if any.
func (p *Page) documentRequest(f *frame) *request {
	if r := p.requests[network.RequestID(f.loader)]; r != nil && !f.navigatingAt.IsZero() {
		return r
	}
	return nil
}
