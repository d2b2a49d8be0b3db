package har

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/waymark/waymark/internal/diag"
)

func save(t *testing.T, path, content string) string {
	t.Helper()
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func archiveOf(entries ...string) string {
	return `{"log": {"version": "1.2", "entries": [` + strings.Join(entries, ",") + `]}}`
}

func load(t *testing.T, entries ...string) *Archive {
	t.Helper()
	folder := t.TempDir()
	save(t, filepath.Join(folder, "body.json"), `{"from": "file"}`)
	archive, err := Read(save(t, filepath.Join(folder, "site.har"), "\ufeff"+archiveOf(entries...)))
	if err != nil {
		t.Fatal(err)
	}
	return archive
}

func get(url, response string) string {
	return fmt.Sprintf(`{"request": {"method": "GET", "url": %q}, "response": %s}`, url, response)
}

func post(postData, answer string) string {
	return fmt.Sprintf(`{"request": {"method": "POST", "url": "http://app.test/api", "postData": %s}, "response": %s}`, postData, ok(answer))
}

func ok(text string) string { return fmt.Sprintf(`{"status": 200, "content": {"text": %q}}`, text) }

// play asks "METHOD URL BODY" in turn, and expects the body after each.
func play(t *testing.T, player *Player, script ...string) {
	t.Helper()
	for i := 0; i < len(script); i += 2 {
		request := strings.SplitN(script[i]+" ", " ", 3)
		response, found := player.Answer(request[0], request[1], strings.TrimSpace(request[2]))
		if got := string(response.Body); got != script[i+1] || found != (got != "") {
			t.Errorf("%s: got %q, %v; want %q", script[i], got, found, script[i+1])
		}
	}
}

func TestAddresses(t *testing.T) {
	play(t, load(t,
		get("data:text/plain,x", ok("data")),
		get("https://cdn.test/list?a=1&b=x%20y", ok("cdn")),
		get("http://localhost:3000/list?a=1&b=x+y", ok("app")),
		get("http://localhost:3000/100%", ok("percent")),
	).Player(),
		"get https://CDN.test:443/list?b=x+y&a=1#top", "cdn",
		"GET http://localhost:4000/list?b=x%20y&a=1", "app",
		"GET http://other.test/list?a=1&b=x+y", "cdn",
		"GET http://localhost:3000/100%", "percent",
		"GET https://cdn.test/100%", "",
		"GET http://localhost:3000/list?a=2&b=x+y", "",
		"POST http://localhost:3000/list?a=1&b=x+y", "",
		"GET data:text/plain,x", "")
}

func TestBodiesAndOrder(t *testing.T) {
	archive := load(t,
		post(`{"text": "{\"a\":1,\"b\":[2.0]}"}`, "first"),
		post(`{"text": "{\"id\":9007199254740993}"}`, "odd"),
		post(`{"text": "{\"id\":9007199254740992}"}`, "even"),
		post(`{"text": "{\"a\":1,\"b\":[2]}"}`, "second"),
		post(`{"params": [{"name": "q", "value": "a b"}]}`, "form"),
		post(`{"_file": "body.json"}`, "attached"))
	for range 2 {
		play(t, archive.Player(),
			`POST http://app.test/api {"id":9007199254740992}`, "even",
			`POST http://app.test/api {"b": [2], "a": 1}`, "first",
			`POST http://app.test/api {"a":1,"b":[2]}`, "second",
			`POST http://app.test/api {"a":1,"b":[2]}`, "second",
			`POST http://app.test/api q=a+b`, "form",
			`POST http://app.test/api {"from":"file"}`, "attached",
			`POST http://app.test/api new`, "first",
			`POST http://app.test/api newer`, "odd")
	}
}

func TestEntriesPlayByTime(t *testing.T) {
	at := func(time, answer string) string {
		return `{"startedDateTime": "2026-01-01T` + time + `",` + get("http://app.test/", ok(answer))[1:]
	}
	play(t, load(t, at("10:00:00Z", "late"), at("10:30:00.5+01:00", "early")).Player(),
		"GET http://app.test", "early", "GET http://app.test/", "late")
}

func TestResponses(t *testing.T) {
	plain := func(body string) Response { return Response{Status: 200, Header: http.Header{}, Body: []byte(body)} }
	for name, c := range map[string]struct {
		recorded []string
		want     Response
	}{
		"base64":        {[]string{`{"status": 200, "content": {"text": "AP8=", "encoding": "base64"}}`}, plain("\x00\xff")},
		"_sha1":         {[]string{`{"status": 200, "content": {"_sha1": "body.json", "mimeType": "x-unknown"}}`}, plain(`{"from": "file"}`)},
		"blocked":       {[]string{`{"status": 0}`}, Response{Failed: true}},
		"aborted":       {[]string{`{"status": -1}`}, Response{Failed: true}},
		"304":           {[]string{ok("old"), ok("full"), `{"status": 304}`}, plain("full")},
		"304 with body": {[]string{`{"status": 304, "content": {"text": "cached"}}`}, plain("cached")},
		"headers": {
			[]string{`{"status": 302, "content": {"text": "é", "mimeType": "text/html; charset=iso-8859-1"}, "headers": [
				{"name": ":status", "value": "302"}, {"name": "content-length", "value": "9"}, {"name": "content-encoding", "value": "br"},
				{"name": "set-cookie", "value": "a=1\nb=2"}, {"name": "location", "value": "http://localhost:3000/home?x"}]}`},
			Response{Status: 302, Body: []byte("é"), Header: http.Header{
				"Set-Cookie": {"a=1", "b=2"}, "Location": {"http://localhost:4000/home?x"}, "Content-Type": {"text/html; charset=utf-8"},
			}},
		},
	} {
		var entries []string
		for _, response := range c.recorded {
			entries = append(entries, get("http://localhost:3000/", response))
		}
		player := load(t, entries...).Player()
		for range entries {
			spoilt, _ := player.Answer("GET", "http://localhost:4000/", "")
			clear(spoilt.Body)
			clear(spoilt.Header)
		}
		if got, _ := player.Answer("GET", "http://localhost:4000/", ""); !reflect.DeepEqual(got, c.want) {
			t.Errorf("%s: got %+v", name, got)
		}
	}
}

func TestConcurrentRequestsTakeTurns(t *testing.T) {
	player := load(t, get("http://app.test/", ok("first")), get("http://app.test/", ok("rest"))).Player()
	var firsts atomic.Int32
	var asking sync.WaitGroup
	for range 20 {
		asking.Go(func() {
			if response, _ := player.Answer("GET", "http://app.test/", ""); string(response.Body) == "first" {
				firsts.Add(1)
			}
		})
	}
	if asking.Wait(); firsts.Load() != 1 {
		t.Errorf("the first answer was given %d times", firsts.Load())
	}
}

func TestMistakes(t *testing.T) {
	folder := t.TempDir()
	outside := save(t, filepath.Join(t.TempDir(), "private"), "private")
	relative, _ := filepath.Rel(folder, outside)
	_ = os.Symlink(outside, filepath.Join(folder, "link")) // Where links are not allowed, it is a missing attachment.
	attaching := func(name string) string {
		return archiveOf(get("http://app.test/", fmt.Sprintf(`{"status": 200, "content": {"_file": %q}}`, name)))
	}
	for content, want := range map[string]string{
		"":                  "site.har:1: the file is not a HAR",
		"{\n\"log\": {\n,":  "site.har:3: the file is not a HAR",
		"\n[]":              "site.har:2: the file is not a HAR archive: it has an unexpected array",
		"{}":                "no HTTP requests",
		"PK\x03\x04":        "ZIP",
		attaching("gone"):   "cannot read its attachment",
		attaching(outside):  "cannot read its attachment",
		attaching(relative): "cannot read its attachment",
		attaching("link"):   "cannot read its attachment",
		archiveOf(post(`{"text": "!", "encoding": "base64"}`, "")): "POST http://app.test/api: illegal base64",
	} {
		_, err := Read(save(t, filepath.Join(folder, "site.har"), content))
		if !diag.Is(err, diag.Invalid) || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", content, err, want)
		}
	}
	if _, err := Read(filepath.Join(folder, "none.har")); !diag.Is(err, diag.Invalid) {
		t.Errorf("a missing file gave %v", err)
	}
}
