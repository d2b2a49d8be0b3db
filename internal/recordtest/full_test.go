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
	"github.com/waymark/waymark/internal/fixture"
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

func TestAPageThatComesBackAsItWasLeftIsStillRecorded(t *testing.T) {
	d := newCommandDesk(t)
	d.address = startBrowserWith(t, fixture.FullBrowser(t), "--disable-component-update")
	d.do(t, "await page.goto("+jsonOf(d.site.url+"/kept.html")+"); await page.setViewportSize({width: 1000, height: 600})")
	recorder := d.record(t, "-o", flowFile)
	d.do(t, `const session = await context.newCDPSession(page), pause = () => new Promise((go) => setTimeout(go, 1000));
		const click = async (x, y) => {
			for (const type of ["mousePressed", "mouseReleased"]) await session.send("Input.dispatchMouseEvent", {type, x, y, button: "left", clickCount: 1});
			await pause();
		};
		const go = async (steps) => {
			const {entries, currentIndex} = await session.send("Page.getNavigationHistory");
			await session.send("Page.navigateToHistoryEntry", {entryId: entries[currentIndex + steps].id});
			await pause();
		};
		await pause(); await click(50, 300); await go(-1); await click(650, 50); await go(1)`)
	d.wasTold(t, "restored, Mine")
	recorder.interrupt(t, 0)
	d.runTells(t, "Mine")
}
