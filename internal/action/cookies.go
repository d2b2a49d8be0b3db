package action

import (
	"cmp"
	"errors"
	"net/http"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/waymark/waymark/internal/diag"
	"github.com/waymark/waymark/internal/driver"
)

// sharingCookies sends the page's cookies with each request, redirected ones too, and gives it those that come back.
type sharingCookies struct {
	http.RoundTripper
	page driver.Networker
}

func (s sharingCookies) RoundTrip(request *http.Request) (*http.Response, error) {
	ctx := request.Context()
	cookies, err := s.page.Cookies(ctx, request.URL.String())
	// A flow's finally still has to clean up after its page has crashed.
	pageIsGone := diag.Is(err, diag.Crashed)
	if err != nil && !pageIsGone {
		return nil, err
	}
	request = request.Clone(ctx)
	pairs := request.Header.Values("Cookie")
	// A browser sends the cookie with the longer path first.
	slices.SortFunc(cookies, func(a, b driver.Cookie) int { return cmp.Or(len(b.Path)-len(a.Path), strings.Compare(a.Name, b.Name)) })
	for _, cookie := range cookies {
		pairs = append(pairs, cookie.Name+"="+cookie.Value)
	}
	if len(pairs) > 0 {
		request.Header.Set("Cookie", strings.Join(pairs, "; "))
	}
	response, err := s.RoundTripper.RoundTrip(request)
	if err != nil || pageIsGone {
		return response, err
	}
	for _, cookie := range response.Cookies() {
		domain := "." + strings.TrimPrefix(cookie.Domain, ".")
		if domain != "." && !strings.HasSuffix("."+request.URL.Hostname(), domain) {
			continue
		}
		// As in a page's own request, a cookie that the browser refuses is dropped.
		if err := s.page.SetCookies(ctx, []driver.Cookie{browserCookie(request, cookie)}); err != nil && !diag.Is(err, diag.Invalid) {
			return nil, errors.Join(err, response.Body.Close())
		}
	}
	return response, nil
}

var sameSiteNames = map[http.SameSite]string{http.SameSiteLaxMode: "Lax", http.SameSiteStrictMode: "Strict", http.SameSiteNoneMode: "None"}

func browserCookie(request *http.Request, cookie *http.Cookie) driver.Cookie {
	const longAgo = 1
	converted := driver.Cookie{
		Name: cookie.Name, Value: cookie.Value, URL: request.URL.String(), Path: cmp.Or(cookie.Path, path.Dir(cmp.Or(request.URL.Path, "/"))),
		HTTPOnly: cookie.HttpOnly, Secure: cookie.Secure, SameSite: sameSiteNames[cookie.SameSite],
	}
	if cookie.Quoted {
		converted.Value = `"` + cookie.Value + `"`
	}
	if cookie.Domain != "" {
		converted.Domain = "." + strings.TrimPrefix(cookie.Domain, ".")
	}
	switch {
	case cookie.MaxAge < 0:
		converted.Expires = longAgo
	case cookie.MaxAge > 0:
		converted.Expires = float64(time.Now().Unix() + int64(cookie.MaxAge))
	case !cookie.Expires.IsZero():
		converted.Expires = float64(max(cookie.Expires.Unix(), longAgo))
	}
	return converted
}
