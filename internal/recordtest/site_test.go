//go:build linux

package recordtest_test

import (
	"bytes"
	"fmt"
	"io"
	"mime"
	"net/http"
	"net/http/httptest"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/waymark/waymark/internal/fixture"
)

// site stands in front of an app and notes what a visitor causes.
type site struct {
	url string

	mu    sync.Mutex
	app   http.Handler
	visit visit
	// awaited is the state at which a replay stops reporting its own.
	awaited string
	// describe gives "" for a request that does not count.
	describe func(request *http.Request, body string) string
}

type visit struct {
	requests []string
	state    string
}

func (v visit) String() string {
	return strings.Join(append(slices.Clone(v.requests), "state "+v.state), "\n")
}

func serve(t *testing.T, app http.Handler, describe func(*http.Request, string) string) *site {
	s := &site{app: app, describe: describe}
	server := httptest.NewServer(s)
	t.Cleanup(func() {
		server.CloseClientConnections()
		server.Close()
	})
	s.url = server.URL
	return s
}

func (s *site) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	data, _ := io.ReadAll(r.Body) // A body that was cut short shows as a difference.
	r.Body = io.NopCloser(bytes.NewReader(data))
	body := string(data)
	if _, parameters, _ := mime.ParseMediaType(r.Header.Get("Content-Type")); parameters["boundary"] != "" {
		body = strings.Join(strings.Fields(strings.ReplaceAll(body, parameters["boundary"], "")), " ")
	}
	s.mu.Lock()
	if r.URL.Path == "/final-state" {
		defer s.mu.Unlock()
		if s.visit.state = body; body != s.awaited {
			w.WriteHeader(http.StatusAccepted)
		}
		return
	}
	if line := s.describe(r, body); line != "" {
		s.visit.requests = append(s.visit.requests, line)
	}
	app := s.app
	s.mu.Unlock()
	app.ServeHTTP(w, r)
}

func (s *site) visited() visit {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.visit
}

func (s *site) beginVisit(awaitedState string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.visit, s.awaited = visit{}, awaitedState
}

// tellScript is in every page. Its requests block, so that they arrive in the order of their causes.
const tellScript = `<script>
const $ = (selector) => document.querySelector(selector), $$ = (selector) => [...document.querySelectorAll(selector)];
function tell(...words) {
  const request = new XMLHttpRequest();
  request.open("POST", "/api/reply", false);
  request.send(words.join(" "));
}
</script>`

// unordered matches what the browser fetches side by side.
var unordered = regexp.MustCompile(`(\.(js|css|ico)|frame\.html)$`)

func servePages(t *testing.T, set fixture.Set) *site {
	files := map[string]string{}
	for name, text := range set.Files {
		if files[name] = text; strings.HasSuffix(name, ".html") {
			files[name] = tellScript + text
		}
	}
	pages := fixture.Set{Files: files}.Handler()
	uncached := http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path != "/kept.html" {
			w.Header().Set("Cache-Control", "no-store")
		}
		pages.ServeHTTP(w, r)
	})
	return serve(t, uncached, func(r *http.Request, body string) string {
		if unordered.MatchString(r.URL.Path) {
			return ""
		}
		return strings.TrimSpace(fmt.Sprintln(r.Method, r.URL, body))
	})
}

// pageState is the final state unless a case has its own: the address, the text and what the fields hold.
const pageState = `(() => {
  const body = document.body.cloneNode(true);
  for (const code of body.querySelectorAll("script, style")) code.remove();
  const fields = [...document.querySelectorAll("input, textarea, select")].map((field) =>
    /checkbox|radio/.test(field.type) ? field.checked : field.selectedOptions ? [...field.selectedOptions].map((o) => o.text) : field.value);
  return [location.href.slice(location.origin.length), body.textContent.replace(/\s+/g, " ").trim(), fields];
})()`
