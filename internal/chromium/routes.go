package chromium

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/chromedp/cdproto/fetch"
	"github.com/chromedp/cdproto/network"

	"github.com/waymark/waymark/internal/chromium/cdp"
	"github.com/waymark/waymark/internal/driver"
)

// intercepting says which requests the browser holds for us to decide on.
type intercepting struct {
	patterns   []string
	challenges bool
}

var wildcards = strings.NewReplacer(`\`, `\\`, `*`, `\*`, `?`, `\?`)

func (p *Page) interception() intercepting {
	if p.emulation.HTTPAuth != nil || proxyUser(p.options.Proxy) != nil {
		return intercepting{patterns: []string{"*"}, challenges: true}
	}
	var wanted intercepting
	for _, route := range p.routes {
		wanted.patterns = append(wanted.patterns, wildcards.Replace(route.Prefix)+"*")
	}
	return wanted
}

func (i intercepting) intercept(session *cdp.Session, before intercepting) []cdp.Pending {
	if slices.Equal(i.patterns, before.patterns) && i.challenges == before.challenges {
		return nil
	}
	// What a service worker answers or fetches would never reach us.
	bypass := cdp.Send(session, network.SetBypassServiceWorker, network.SetBypassServiceWorkerParams{Bypass: len(i.patterns) > 0})
	if len(i.patterns) == 0 {
		return []cdp.Pending{bypass, cdp.Send(session, fetch.Disable, cdp.None{})}
	}
	params := fetch.EnableParams{HandleAuthRequests: &i.challenges}
	for _, pattern := range i.patterns {
		params.Patterns = append(params.Patterns, &fetch.RequestPattern{URLPattern: pattern})
	}
	return []cdp.Pending{bypass, cdp.Send(session, fetch.Enable, params)}
}

// AddRoute implements driver.Networker.
func (p *Page) AddRoute(ctx context.Context, route driver.Route) error {
	// An image or a script that the page has in memory would not be asked for again.
	forgotten := cdp.Send(p.tab().session, network.ClearBrowserCache, cdp.None{})
	return errors.Join(p.setRoutes(ctx, append([]driver.Route{route}, p.routes...)), forgotten.Err(ctx))
}

// Routes implements driver.Networker.
func (p *Page) Routes() []driver.Route { return p.routes }

func (p *Page) setRoutes(ctx context.Context, routes []driver.Route) error {
	return p.resurround(ctx, func() {
		p.routes = routes
		p.intercepting = p.interception()
	})
}

type pausedEvent struct {
	ID      fetch.RequestID `json:"requestId"`
	Request struct {
		URL      string            `json:"url"`
		Method   string            `json:"method"`
		PostData string            `json:"postData"`
		Headers  map[string]string `json:"headers"`
	} `json:"request"`
	Challenge *fetch.AuthChallenge `json:"authChallenge"`
}

func (p *Page) watchRoutes(session *cdp.Session) {
	on(p, session, fetch.RequestPaused.Method, func(event *pausedEvent) {
		response := p.answer(event)
		switch {
		case response == nil:
			cdp.Send(session, fetch.ContinueRequest, fetch.ContinueRequestParams{RequestID: event.ID})
		case response.Delay > 0:
			time.AfterFunc(response.Delay, func() { respond(session, event, response) })
		default:
			respond(session, event, response)
		}
	})
	tried := map[fetch.RequestID]bool{}
	on(p, session, fetch.AuthRequired.Method, func(event *pausedEvent) {
		reply := &fetch.AuthChallengeResponse{Response: fetch.AuthChallengeResponseResponseCancelAuth}
		// Credentials that were refused once would be refused for ever.
		attempt := event.ID + fetch.RequestID(event.Challenge.Source)
		if user, password, known := p.credentialsFor(event.Challenge); known && !tried[attempt] {
			reply = &fetch.AuthChallengeResponse{Response: fetch.AuthChallengeResponseResponseProvideCredentials, Username: user, Password: password}
		}
		tried[attempt] = true
		p.spoil("it has been asked for credentials")
		cdp.Send(session, fetch.ContinueWithAuth, fetch.ContinueWithAuthParams{RequestID: event.ID, AuthChallengeResponse: reply})
	})
}

func (p *Page) answer(event *pausedEvent) *driver.Response {
	request := driver.Request{Method: event.Request.Method, URL: event.Request.URL, Body: event.Request.PostData}
	intended := event.header("Access-Control-Request-Method")
	for _, route := range p.routes {
		if request.Method == http.MethodOptions && intended != "" && route.Takes(intended, request.URL) {
			return &driver.Response{Status: http.StatusNoContent, Header: http.Header{
				"Access-Control-Allow-Methods": {intended}, "Access-Control-Max-Age": {"0"},
				"Access-Control-Allow-Headers": {event.header("Access-Control-Request-Headers")},
			}}
		}
		if route.Takes(request.Method, request.URL) {
			if response := route.Answer(request); response != nil {
				return response
			}
		}
	}
	return nil
}

func (e *pausedEvent) header(name string) string {
	for each, value := range e.Request.Headers {
		if strings.EqualFold(each, name) {
			return value
		}
	}
	return ""
}

// respond lets any origin read the response, and keeps it out of the cache, so that a later route can replace it.
func respond(session *cdp.Session, event *pausedEvent, response *driver.Response) {
	if response.Abort {
		cdp.Send(session, fetch.FailRequest, fetch.FailRequestParams{RequestID: event.ID, ErrorReason: network.ErrorReasonConnectionFailed})
		return
	}
	header := http.Header{}
	maps.Copy(header, response.Header)
	header.Set("Cache-Control", "no-store")
	if origin := event.header("Origin"); origin != "" {
		header.Set("Access-Control-Allow-Origin", origin)
		header.Set("Access-Control-Allow-Credentials", "true")
	}
	params := fetch.FulfillRequestParams{
		RequestID: event.ID, ResponseCode: int64(response.Status), ResponsePhrase: cmp.Or(http.StatusText(response.Status), "Status"), Body: response.Body,
	}
	for name, values := range header {
		for _, value := range values {
			params.ResponseHeaders = append(params.ResponseHeaders, &fetch.HeaderEntry{Name: name, Value: value})
		}
	}
	cdp.Send(session, fetch.FulfillRequest, params)
}

func (p *Page) credentialsFor(challenge *fetch.AuthChallenge) (user, password string, known bool) {
	if challenge.Source == fetch.AuthChallengeSourceProxy {
		proxy := proxyUser(p.options.Proxy)
		password, _ = proxy.Password()
		return proxy.Username(), password, proxy != nil
	}
	given := p.emulation.HTTPAuth
	if given == nil || challenge.Origin != cmp.Or(strings.TrimSuffix(given.Origin, "/"), p.traces.firstAsked) {
		return "", "", false
	}
	return given.Username, given.Password, true
}

func proxyUser(proxy string) *url.Userinfo {
	parsed, _ := url.Parse(proxy) // Validated when it was decoded.
	return parsed.User
}

func proxyServer(proxy string) string {
	parsed, _ := url.Parse(proxy) // Validated when it was decoded.
	parsed.User = nil
	return parsed.String()
}
