package chromium

import (
	"context"
	"errors"
	"net/http"
	"slices"
	"strings"

	proto "github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/storage"

	"github.com/waymark/waymark/internal/chromium/cdp"
	"github.com/waymark/waymark/internal/diag"
	"github.com/waymark/waymark/internal/driver"
)

// emptyPath is where we answer with an empty page ourselves, as storage can be reached only from a page of its origin.
const emptyPath = "/waymark-storage"

type cookieList struct {
	Cookies []driver.Cookie        `json:"cookies"`
	Context proto.BrowserContextID `json:"browserContextId"`
}

var (
	cookiesFor = proto.Command[network.GetCookiesParams, cookieList]{Method: network.GetCookies.Method}
	allCookies = proto.Command[storage.GetCookiesParams, cookieList]{Method: storage.GetCookies.Method}
	setCookies = proto.Command[cookieList, cdp.None]{Method: storage.SetCookies.Method}
)

// housekeep sends a command that the browser's own process answers.
func housekeep[P, R any](ctx context.Context, p *Page, session *cdp.Session, command proto.Command[P, R], params P) (R, error) {
	ctx, cancel := context.WithTimeoutCause(ctx, housekeepingTimeout, diag.New(diag.Timeout, "the browser does not respond"))
	defer cancel()
	result, err := cdp.Call(ctx, session, command, params)
	return result, p.explained(err)
}

// Cookies implements driver.Networker.
func (p *Page) Cookies(ctx context.Context, url string) ([]driver.Cookie, error) {
	list, err := housekeep(ctx, p, p.tab().session, cookiesFor, network.GetCookiesParams{URLs: []string{url}})
	return list.Cookies, err
}

// SetCookies implements driver.Networker.
func (p *Page) SetCookies(ctx context.Context, cookies []driver.Cookie) error {
	if len(cookies) == 0 {
		return nil
	}
	cookies = slices.Clone(cookies)
	for i := range cookies {
		cookies[i].Expires = max(cookies[i].Expires, 0) // Left out, it makes a cookie of the session.
	}
	_, err := housekeep(ctx, p, p.browser.conn.Browser, setCookies, cookieList{cookies, p.contextID})
	if refusal, refused := errors.AsType[*cdp.Error](err); refused {
		return diag.New(diag.Invalid, "the browser refuses a cookie: %s", refusal.Message)
	}
	return err
}

// State implements driver.Networker.
func (p *Page) State(ctx context.Context, everyOrigin bool) (*driver.State, error) {
	list, err := housekeep(ctx, p, p.browser.conn.Browser, allCookies, storage.GetCookiesParams{BrowserContextID: p.contextID})
	if err != nil {
		return nil, err
	}
	state := &driver.State{Cookies: list.Cookies}
	others := read(p, func() []string { return slices.Clone(p.traces.origins) })
	save := func(c caller, document *world) error {
		saved, err := ask[*driver.OriginState](ctx, c, document, "saveStorage", nil, 0)
		if saved != nil {
			others = slices.DeleteFunc(others, func(origin string) bool { return origin == saved.Origin })
			if len(saved.Local)+len(saved.Session)+len(saved.Databases) > 0 {
				state.Origins = append(state.Origins, *saved)
			}
		}
		return err
	}
	c := p.caller(housekeepingTimeout)
	document, err := c.topDocument(ctx)
	if err == nil {
		err = save(c, document)
	}
	if err == nil && everyOrigin {
		err = p.visitEach(ctx, slices.Clone(others), func(_ int, c caller, document *world) error { return save(c, document) })
	}
	return state, err
}

func (p *Page) restore(ctx context.Context, state *driver.State) error {
	if state == nil {
		return nil
	}
	if err := p.SetCookies(ctx, state.Cookies); err != nil {
		return err
	}
	origins := make([]string, len(state.Origins))
	for i, each := range state.Origins {
		origins[i] = each.Origin
	}
	return p.visitEach(ctx, origins, func(i int, c caller, document *world) error {
		_, err := ask[any](ctx, c, document, "restoreStorage", state.Origins[i], 0)
		return err
	})
}

// visitEach opens an empty page of each origin, without a request to its server, and leaves no history of that.
func (p *Page) visitEach(ctx context.Context, origins []string, visit func(int, caller, *world) error) error {
	if len(origins) == 0 {
		return nil
	}
	before := p.routes
	err := p.setRoutes(ctx, []driver.Route{{
		Takes: func(string, string) bool { return true },
		Answer: func(driver.Request) *driver.Response {
			return &driver.Response{Status: http.StatusOK, Header: http.Header{"Content-Type": {"text/html"}}, Body: []byte(`<link rel=icon href=data:,>`)}
		},
	}})
	c := p.caller(housekeepingTimeout)
	for i, origin := range origins {
		if err != nil || !strings.HasPrefix(origin, "http") {
			continue
		}
		var document *world
		if _, err = p.Navigate(ctx, origin+emptyPath, housekeepingTimeout); err == nil {
			document, err = c.topDocument(ctx)
		}
		if err == nil {
			err = visit(i, c, document)
		}
	}
	if err == nil {
		err = c.startOver(ctx)
	}
	if err != nil {
		return err
	}
	p.update(func() { p.traces.firstAsked = "" })
	return p.setRoutes(ctx, before)
}
