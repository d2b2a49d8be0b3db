package chromium

import (
	"context"
	"fmt"
	"time"

	"github.com/chromedp/cdproto/fetch"
	"github.com/chromedp/cdproto/network"

	"github.com/waymark/waymark/internal/chromium/cdp"
	"github.com/waymark/waymark/internal/driver"
)

// Survey implements driver.Surveyor.
func (p *Page) Survey(ctx context.Context, withPaths bool) (survey *driver.Survey, judge driver.Judge, err error) {
	s := p.search(nil, 0)
	s.timeout = leastPatience
	err = s.repeat(ctx, func(path []*world) error {
		if read(p, func() bool { return path[0].makesClosedRoots }) {
			if err := s.adoptClosedRoots(ctx, path[0]); err != nil {
				return err
			}
		}
		text, err := ask[string](ctx, s.caller, path[0], "surveyScreen", withPaths, 0)
		if err != nil {
			return err
		}
		survey, judge = &driver.Survey{}, stage{caller: s.caller, document: path[0]}
		return cdp.Decode([]byte(text), survey)
	})
	return survey, judge, err
}

const blockedBinding = "waymarkBlocked"

// exploringScript starts the probe's part; see web/page/probe/exploring.ts.
func exploringScript(guard *driver.Guard) string {
	return fmt.Sprintf(`waymark.probeChannel()?.addEventListener("send blocked", ({detail}) => %s(detail));
waymark.probeChannel()?.dispatchEvent(new CustomEvent("exploring", {detail: %t}))`, blockedBinding, guard != nil && guard.HoldsSockets)
}

func (p *Page) onBlockedSend(url string) {
	p.events.AddExchange(driver.Exchange{At: time.Now(), Method: "SEND", URL: url, Kind: "websocket", Failure: driver.Blocked})
}

// postGuard intercepts on the browser's session, as a page's own would miss popups, workers and a beacon at its end.
func (b *browser) postGuard() []cdp.Pending {
	if b.guard == nil {
		return nil
	}
	session := b.conn.Browser
	cdp.OnMethod(session, fetch.RequestPaused.Method, func(event *struct {
		pausedEvent
		Kind network.ResourceType `json:"resourceType"`
	},
	) {
		request := driver.Request{Method: event.Request.Method, URL: event.Request.URL, Body: event.Request.PostData}
		if b.guard.Lets(request, event.Kind == network.ResourceTypeDocument) {
			cdp.Send(session, fetch.ContinueRequest, fetch.ContinueRequestParams{RequestID: event.ID})
		} else {
			cdp.Send(session, fetch.FailRequest, fetch.FailRequestParams{RequestID: event.ID, ErrorReason: network.ErrorReasonBlockedByClient})
		}
	})
	return []cdp.Pending{cdp.Send(session, fetch.Enable, fetch.EnableParams{Patterns: []*fetch.RequestPattern{{URLPattern: "*"}}})}
}
