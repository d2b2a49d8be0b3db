//go:build linux && full

package recordtest_test

import (
	"fmt"
	"net/http"
	"net/http/httputil"
	"net/url"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/waymark/waymark/bench/apps"
)

func init() { seeds = 200 }

func TestRealApps(t *testing.T) {
	shared := os.Getenv("WAYMARK_SHARED")
	if shared == "" {
		t.Skip("skipped, as it needs the real apps: set WAYMARK_SHARED")
	}
	forEachTrip(t, readSet(t, "testdata/apps.txtar"), func(t *testing.T, name string, trip trip) {
		// Each start has fresh data, and the site in front keeps the address the same.
		start := func() http.Handler {
			server, err := apps.Start(t.Context(), shared, name)
			must(t, err)
			t.Cleanup(server.Stop)
			target, err := url.Parse(server.BaseURL)
			must(t, err)
			return &httputil.ReverseProxy{
				Rewrite: func(r *httputil.ProxyRequest) {
					r.SetURL(target)
					r.SetXForwarded()
					r.Out.Host = r.In.Host
				},
				ErrorHandler: func(w http.ResponseWriter, _ *http.Request, _ error) { w.WriteHeader(http.StatusBadGateway) },
			}
		}
		site := serve(t, start(), describeChange)
		trip.reset = func() {
			fresh := start()
			site.mu.Lock()
			defer site.mu.Unlock()
			site.app = fresh
		}
		trip.run(t, newDesk(t, site))
	})
}

var (
	// TiddlyWiki saves drafts and its list of open notes on a timer, so their number depends on the typist's speed.
	timed = regexp.MustCompile(`/tiddlers/(Draft of|\$:/)`)
	// Tokens and time stamps differ from one visit to the next.
	perVisit = regexp.MustCompile(`_csrf(=|" )[\w%-]+|\b\d{17}\b`)
)

// describeChange counts the requests that change data, and all those to the sample API.
func describeChange(r *http.Request, body string) string {
	reads := r.Method == http.MethodGet || r.Method == http.MethodHead || r.Method == http.MethodOptions
	if reads && !strings.HasPrefix(r.URL.Path, "/v2/") || timed.MatchString(r.URL.Path) {
		return ""
	}
	return perVisit.ReplaceAllString(strings.TrimSpace(fmt.Sprintln(r.Method, r.URL, r.Header.Get("api_key"), body)), "*")
}

func TestASceneAgreesWithItsPageInRealApps(t *testing.T) {
	shared := os.Getenv("WAYMARK_SHARED")
	if shared == "" {
		t.Skip("skipped, as it needs the real apps: set WAYMARK_SHARED")
	}
	for name, paths := range map[string][]string{
		"gitea": {"/", "/user/sign_up", "/explore/users"}, "swagger-new": {"/local.html"}, "rapidoc": {"/local.html"}, "tiddlywiki-new": {"/"}, "adminlte-new": {"/"},
	} {
		t.Run(name, func(t *testing.T) {
			server, err := apps.Start(t.Context(), shared, name)
			must(t, err)
			defer server.Stop()
			for _, path := range paths {
				compareJudges(t, server.BaseURL+path)
			}
		})
	}
}
