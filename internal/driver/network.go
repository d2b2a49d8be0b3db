package driver

import (
	"context"
	"net/http"
	"time"
)

// Networker is a page whose traffic can be watched and answered, and whose state can be shared.
type Networker interface {
	// AddRoute puts a route ahead of the earlier ones.
	AddRoute(ctx context.Context, route Route) error
	// Routes lists them, the latest first.
	Routes() []Route
	// AwaitRequests waits until those made so far, oldest first, are enough. It returns them either way.
	AwaitRequests(ctx context.Context, enough func([]Request) bool, timeout time.Duration) ([]Request, error)
	// Absorb makes the requests and console errors of another page of this driver count as this one's.
	Absorb(other Page)
	// Cookies returns those that the page would send to an address.
	Cookies(ctx context.Context, url string) ([]Cookie, error)
	SetCookies(ctx context.Context, cookies []Cookie) error
	// State returns the cookies, and the storage of the current document. With everyOrigin it also visits the other
	// origins that the page has been to, and so leaves the current document.
	State(ctx context.Context, everyOrigin bool) (*State, error)
}

// Request is one that the page has made. Status is 0 until it is answered.
type Request struct {
	Method, URL, Body string
	Status            int
}

// Route answers requests in a server's place.
type Route struct {
	// Prefix starts every address that the route may take, so that other requests need not be held up. It may be "".
	Prefix string
	// Neither of these may block. Answer is asked only about what the route takes, and may still pass it on with nil.
	Takes  func(method, url string) bool
	Answer func(Request) *Response
}

// Response is a route's answer.
type Response struct {
	Status int
	Header http.Header
	Body   []byte
	Delay  time.Duration
	// Abort fails the request as a broken connection would.
	Abort bool
}

// State is what a signed-in user has. Its JSON is a superset of Playwright's storage state.
type State struct {
	Cookies []Cookie      `json:"cookies"`
	Origins []OriginState `json:"origins"`
}

// Cookie has either a URL, which makes it that host's alone, or a Domain. Expires is in Unix seconds, or -1.
type Cookie struct {
	Name     string  `json:"name"`
	Value    string  `json:"value"`
	URL      string  `json:"url,omitempty"`
	Domain   string  `json:"domain,omitempty"`
	Path     string  `json:"path,omitempty"`
	Expires  float64 `json:"expires,omitzero"`
	HTTPOnly bool    `json:"httpOnly"`
	Secure   bool    `json:"secure"`
	SameSite string  `json:"sameSite,omitempty"`
}

// OriginState is one origin's storage.
type OriginState struct {
	Origin  string `json:"origin"`
	Local   []Item `json:"localStorage"`
	Session []Item `json:"sessionStorage"`
	// Databases is IndexedDB, in a form that only the driver reads.
	Databases []any `json:"databases"`
}

// Item is an entry of a storage.
type Item struct {
	Name  string `json:"name"`
	Value string `json:"value"`
}
