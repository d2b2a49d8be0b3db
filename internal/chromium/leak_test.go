package chromium_test

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"reflect"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/waymark/waymark/internal/chromium"
	"github.com/waymark/waymark/internal/engine"
	"github.com/waymark/waymark/internal/fixture"
)

// A leak is one kind of state that a flow could leave for the next.
type leak struct {
	name string
	// plant is steps that leave the state, and look is a script that would see it.
	plant, look string
	// wiped says that the context is used again, so that it is the wipe which is tested.
	wiped bool
	// lookAt is where look runs, if not on the usual page.
	lookAt string
}

func script(code string) string { return fmt.Sprintf("{script: %q}", code) }

const (
	sentToServer = `return text("/api/request")`
	lateCookie   = `"/api/reply?delay=300&header=Set-Cookie: late=1%3B Path=/"`
	cookiesLater = `await sleep(700); return document.cookie`
)

var leaks = []leak{
	{name: "cookie", wiped: true, plant: script(`document.cookie = "a=1"`), look: `return document.cookie`},
	{name: "HttpOnly cookie", wiped: true, plant: script(`await text("/api/reply?header=Set-Cookie: a=1%3B HttpOnly%3B Path=/")`), look: sentToServer},
	{name: "local storage", wiped: true, plant: script(`localStorage.a = 1`), look: `return localStorage.length`},
	{name: "session storage", wiped: true, plant: script(`sessionStorage.a = 1`), look: `return sessionStorage.length`},
	{
		name: "stored while leaving", wiped: true,
		plant: script(`onpagehide = () => { localStorage.a = sessionStorage.a = window.name = 1; document.cookie = "a=1" }`),
		look:  `return [localStorage.length, sessionStorage.length, name, document.cookie]`,
	},
	{
		name: "IndexedDB left open", wiped: true,
		plant: script(`window.db = await done(indexedDB.open("a"))`), look: `return (await indexedDB.databases()).length`,
	},
	{name: "cache storage", wiped: true, plant: script(`await caches.open("a")`), look: `return caches.keys()`},
	{
		name: "private file system", wiped: true,
		plant: script(`await (await navigator.storage.getDirectory()).getFileHandle("a", {create: true})`),
		look:  `return Array.fromAsync((await navigator.storage.getDirectory()).keys())`,
	},
	{name: "storage bucket", wiped: true, plant: script(`await navigator.storageBuckets.open("a")`), look: `return navigator.storageBuckets.keys()`},
	{name: "window name", wiped: true, plant: script(`window.name = "a"`), look: `return name`},
	{
		name: "history", wiped: true, plant: script(`history.pushState(1, "", "?a"); history.pushState(2, "", "?b")`),
		look: `return [history.length, history.state, navigation.entries().length, document.referrer]`,
	},
	{name: "cached response", wiped: true, plant: script(`await text("/serial")`), look: `return text("/serial")`},
	{
		name: "cached script", wiped: true, plant: script(`await import("/serial")`),
		look: `await import("/serial"); return window.serial`,
	},
	{name: "permanent redirect", wiped: true, plant: script(`await text("/moved")`), look: `return (await fetch("/moved")).redirected`},
	{
		name: "preflight", wiped: true, plant: script(`await text("//localhost:" + location.port + "/cors", {method: "PUT"})`),
		look: `return text("//localhost:" + location.port + "/cors", {method: "PUT"})`,
	},
	{
		name: "shared worker", wiped: true,
		plant: script(`await new Promise((ready) => (window.kept = new SharedWorker("/shared.js", {extendedLifetime: true})).port.onmessage = ready)`),
		look:  `return new Promise((ready) => new SharedWorker("/shared.js", {extendedLifetime: true}).port.onmessage = (event) => ready(event.data))`,
	},
	{name: "mock", wiped: true, plant: `{mock: {url: /api/reply, body: mocked}}, ` + script(`await text("/api/reply")`), look: `return text("/api/reply")`},
	{
		name: "viewport", wiped: true, plant: `{emulate: {viewport: {width: 500, height: 400}}}`,
		look: `return [innerWidth, innerHeight]`,
	},
	{
		name: "permission", plant: `{emulate: {permissions: geolocation}}`,
		look: `return (await navigator.permissions.query({name: "geolocation"})).state`,
	},
	{name: "headers", plant: `{emulate: {headers: {X-Token: a}, locale: de}}`, look: sentToServer},
	{name: "clock", plant: `{clock: {set: 2090-01-01}}`, look: `return new Date().getFullYear() === 2090`},
	{name: "button left down", plant: `{mouse: {down: Hot}}`, look: `return hot.matches(":active")`},
	{name: "pointer", wiped: true, plant: `{hover: Hot}`, look: `await sleep(200); return hot.matches(":hover")`},
	{name: "user activation", wiped: true, plant: `{click: Hot}`, look: `return navigator.userActivation.hasBeenActive`},
	{
		name: "typed text and scrolling", wiped: true, plant: `{fill: {label: Name, value: a}}, {scroll: {y: 500}}`,
		look: `return [document.querySelector("input").value, scrollY]`,
	},
	{
		name: "origin of the blank page", wiped: true, lookAt: "none", plant: script(`localStorage.a = 1`),
		look: `return [origin, location.href, document.baseURI, history.length, document.referrer]`,
	},
	{
		name: "service worker", plant: script(`await navigator.serviceWorker.register("/service.js"); await navigator.serviceWorker.ready`),
		look: `return (await navigator.serviceWorker.getRegistrations()).length`,
	},
	{
		name:  "HTTP credentials",
		plant: script(`const x = new XMLHttpRequest(); x.open("GET", "/private", false, "user", "pass"); x.send()`),
		look:  `return (await fetch("/private?quietly")).status`,
	},
	{name: "client hints", plant: `{navigate: "/page.html?header=Accept-CH: Device-Memory"}`, look: sentToServer},
	{
		name: "storage of another origin", plant: script(`await frame("//localhost:" + location.port + "/framed.html?mark")`),
		look: `return frame("//localhost:" + location.port + "/framed.html")`,
	},
	{
		name: "storage of an earlier site", lookAt: "http://other.test:${port}/page.html",
		plant: `{navigate: "http://other.test:${port}/page.html"}, ` + script(`sessionStorage.a = localStorage.a = 1`) + `, {navigate: /page.html}`,
		look:  `return [localStorage.length, sessionStorage.length]`,
	},
	{name: "popup", plant: script(`open("").eval("setInterval(() => localStorage.a = 1, 20)")`), look: `await sleep(200); return localStorage.length`},
	{name: "late beacon", plant: script(`navigator.sendBeacon(` + lateCookie + `)`), look: cookiesLater},
	{name: "beacon sent while leaving", plant: script(`onpagehide = () => navigator.sendBeacon(` + lateCookie + `)`), look: cookiesLater},
	{name: "keepalive sent while leaving", plant: script(`onpagehide = () => fetch(` + lateCookie + `, {keepalive: true})`), look: cookiesLater},
	{name: "deferred fetch", plant: script(`fetchLater(` + lateCookie + `)`), look: cookiesLater},
}

// leakSite adds to the fixture server what answers differently while a flow is planting.
type leakSite struct {
	*fixture.Site
	isPlanting atomic.Bool
}

func newLeakSite(t *testing.T) *leakSite {
	archive, err := os.ReadFile("testdata/leaks.txtar")
	if err != nil {
		t.Fatal(err)
	}
	set := fixture.Parse("leaks", string(archive))
	site := &leakSite{}
	mux := http.NewServeMux()
	mux.Handle("/", set.Handler())
	mux.HandleFunc("/serial", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Cache-Control", "max-age=3600")
		w.Header().Set("Content-Type", "text/javascript")
		fmt.Fprintf(w, "window.serial = %t", site.isPlanting.Load())
	})
	mux.HandleFunc("/moved", func(w http.ResponseWriter, r *http.Request) {
		if site.isPlanting.Load() {
			http.Redirect(w, r, "/api/reply", http.StatusMovedPermanently)
		}
	})
	var preflighted atomic.Bool
	mux.HandleFunc("/cors", func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Access-Control-Allow-Origin", "*")
		w.Header().Set("Access-Control-Allow-Methods", "PUT")
		w.Header().Set("Access-Control-Max-Age", "3600")
		fmt.Fprint(w, preflighted.Swap(r.Method == http.MethodOptions))
	})
	mux.HandleFunc("/private", func(w http.ResponseWriter, r *http.Request) {
		if _, _, signedIn := r.BasicAuth(); signedIn {
			return
		}
		if !r.URL.Query().Has("quietly") {
			w.Header().Set("WWW-Authenticate", `Basic realm="private"`)
		}
		w.WriteHeader(http.StatusUnauthorized)
	})
	mux.HandleFunc("/phase", func(_ http.ResponseWriter, r *http.Request) {
		phase, _ := io.ReadAll(r.Body)
		site.isPlanting.Store(string(phase) == "plant")
	})
	server := httptest.NewServer(mux)
	t.Cleanup(server.Close)
	site.Site = &fixture.Site{Set: set, URL: server.URL, Port: server.URL[strings.LastIndex(server.URL, ":")+1:]}
	return site
}

func (s *leakSite) run(t *testing.T, browser *chromium.Driver, steps ...string) any {
	t.Helper()
	s.Files["leak.flow.yaml"] = "steps: [" + strings.Join(steps, ", ") + "]"
	run := s.Run(t, engine.Config{Driver: browser}, "leak.flow.yaml")
	if run.Error != nil {
		t.Fatalf("%s: %v", s.Files["leak.flow.yaml"], run.Error)
	}
	return run.Outputs["seen"]
}

func (l leak) planting() string {
	return "{navigate: /page.html}, " + script(`await text("/phase", {method: "POST", body: "plant"})`) + ", " + l.plant + ", " +
		script(`await text("/phase", {method: "POST"})`)
}

func (l leak) looking() string {
	look := fmt.Sprintf("{script: {code: %q, saveAs: seen}}", l.look)
	switch l.lookAt {
	case "none":
		return look
	case "":
		return "{navigate: /page.html}, " + look
	default:
		return fmt.Sprintf("{navigate: %q}, %s", l.lookAt, look)
	}
}

func testLeaks(t *testing.T, executable string) {
	site := newLeakSite(t)
	fresh := fixture.Browser(t, chromium.Options{Executable: executable, FreshContexts: true})
	var watched tap
	reusing := fixture.Browser(t, chromium.Options{Executable: executable, WrapTransport: watched.wrap})
	for _, each := range leaks {
		t.Run(each.name, func(t *testing.T) {
			want := site.run(t, fresh, each.looking())
			// Within one flow the state must show, either on the same page or on the next, or the case proves nothing.
			samePage := leak{look: each.look, lookAt: "none"}.looking()
			if reflect.DeepEqual(site.run(t, fresh, each.planting(), each.looking()), want) &&
				reflect.DeepEqual(site.run(t, fresh, each.planting(), samePage), want) {
				t.Fatalf("the state does not show even within one flow: %v", want)
			}
			if got := site.run(t, fresh, each.looking()); !reflect.DeepEqual(got, want) {
				t.Errorf("a new context sees %v, want %v", got, want)
			}

			site.run(t, reusing, each.planting())
			planted := watched.lastSession()
			if got := site.run(t, reusing, each.looking()); !reflect.DeepEqual(got, want) {
				t.Errorf("the next flow sees %v, want %v", got, want)
			}
			if reused := watched.lastSession() == planted; reused != each.wiped {
				t.Errorf("the context was used again: %v, want %v", reused, each.wiped)
			}
		})
	}
}

func TestFlowsDoNotSeeEachOther(t *testing.T) { testLeaks(t, "") }

func TestHeldKeysAndFailuresDoNotReachTheNextFlow(t *testing.T) {
	site := newLeakSite(t)
	var watched tap
	browser := fixture.Browser(t, chromium.Options{WrapTransport: watched.wrap})
	site.run(t, browser, "{navigate: /page.html}", "{key: {down: Shift}}")
	site.run(t, browser, "{navigate: /page.html}", "{type: {label: Name, value: a}}", "{assert: {label: Name, hasValue: a}}")

	site.Files["fails.flow.yaml"] = "steps: [{navigate: /page.html}, {script: throw 1}]"
	site.Run(t, engine.Config{Driver: browser}, "fails.flow.yaml")
	failed := watched.lastSession()
	site.run(t, browser, "{navigate: /page.html}")
	if watched.lastSession() == failed {
		t.Error("the context of a failed flow was used again")
	}
}
