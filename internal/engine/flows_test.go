package engine_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/waymark/waymark/internal/chromium"
	"github.com/waymark/waymark/internal/engine"
	"github.com/waymark/waymark/internal/fixture"
)

const recordedFlows = `
-- one.html --
<a href="two.html">Next</a><button onclick="this.after('Added')">Add</button>
-- two.html --
<h1>Done</h1>
-- checkpoints.flow.yaml --
url: /one.html
optimalSteps: 1
checkpoints:
  - {name: Gone, assert: [{text: Done, visible: false}], timeout: 10ms}
  - {name: Added, assert: [{text: {contains: Added}}], critical: false}
  - {name: Finished, assert: [{role: heading}, {url: /two.html}]}
steps:
  - checkpoint: {name: Opened, assert: [Next], screenshot: true}
  - click: Add
  - checkpoint: {name: Coupon, assert: [Coupon], critical: false, timeout: 10ms}
  - click: Next
-- stopped.flow.yaml --
url: /one.html
steps:
  - checkpoint: {name: Paid, assert: [Paid]}
    timeout: 10ms
  - checkpoint: {name: Shipped, assert: [Next]}
-- nested.flow.yaml --
steps:
  - foreach: [a, b]
    do:
      - if: item == "b"
        then: [{set: {last: "${item}"}}]
  - assert: {expr: "false"}
    retry: {times: 2, every: 1ms}
  - delay: 1h
-- _sign-in.flow.yaml --
vars: {password: {secret: true, default: pa55-word}}
steps:
  - http: {url: "/api/count?key=setups&header=Set-Cookie: sid=c00kie-value-1%3B Path=/", method: POST}
-- signed-in.flow.yaml --
setup: _sign-in.flow.yaml
url: /one.html
steps:
  - script: {code: "return [document.cookie, await (await fetch('/api/count?key=setups')).text(), 'is pa55-word']", saveAs: seen}
-- secret-reply.flow.yaml --
steps:
  - script: {code: "return {status: 200, token: 'tok3n-value', pin: 4711, counts: [1, 2]}", saveAs: reply, secret: true}
  - set: {pin: "${reply.pin}", text: "Item 2012 of 200 for tok3n-value"}
-- _fails.flow.yaml --
steps: [{http: /missing}]
-- never-starts.flow.yaml --
setup: _fails.flow.yaml
steps: [{delay: 1h}]
`

func TestRecords(t *testing.T) {
	site := fixture.Parse("records", recordedFlows).Serve(t)
	config := engine.Config{Driver: fixture.Browser(t, chromium.Options{}), Setups: &engine.Setups{}}
	expect := func(t *testing.T, got any, want string) {
		t.Helper()
		if text, _ := json.Marshal(got); strings.ReplaceAll(string(text), site.URL, "") != want {
			t.Errorf("got %s\nwant %s", text, want)
		}
	}
	checkpointsOf := func(name string) (lines []string, score any) {
		run := site.Run(t, config, name)
		for _, each := range run.Checkpoints {
			lines = append(lines, fmt.Sprint(each.Name, " ", each.Status, " ", each.Screenshot != ""))
		}
		return append(lines, string(run.Status)), run.Score
	}
	t.Run("checkpoints are met in any order, and scored", func(t *testing.T) {
		lines, score := checkpointsOf("checkpoints.flow.yaml")
		expect(t, lines, `["Opened passed true","Coupon failed false","Gone failed false","Added passed false","Finished passed false","failed"]`)
		expect(t, score, `{"completionRate":0.6,"functionalScore":0.625,"finalStateCorrect":true,"pathEfficiency":0.5,`+
			`"stepsTaken":2,"trajectory":["/one.html","/two.html"]}`)
	})
	t.Run("a critical checkpoint stops the flow", func(t *testing.T) {
		lines, _ := checkpointsOf("stopped.flow.yaml")
		expect(t, lines, `["Paid failed false","Shipped skipped false","failed"]`)
	})
	t.Run("steps are recorded as they end, with their place", func(t *testing.T) {
		var lines []string
		for _, step := range site.Run(t, config, "nested.flow.yaml").Steps {
			lines = append(lines, fmt.Sprint(step.Action, " ", step.Status, step.Iteration, step.Depth, step.Attempts))
		}
		expect(t, lines, `["if passed[1] 1 0","set passed[2] 2 0","if passed[2] 1 0","foreach passed[] 0 0","assert failed[] 0 3","delay skipped[] 0 0"]`)
	})
	t.Run("a setup runs once, and its cookies and secrets are masked", func(t *testing.T) {
		for range 2 {
			expect(t, site.Run(t, config, "signed-in.flow.yaml").Outputs, `{"seen":["sid=***","1","is ***"]}`)
		}
	})
	t.Run("the ordinary parts of a secret object mask nothing", func(t *testing.T) {
		expect(t, site.Run(t, config, "secret-reply.flow.yaml").Outputs, `{"text":"Item 2012 of 200 for ***"}`)
	})
	t.Run("a setup that fails fails its flows", func(t *testing.T) {
		run := site.Run(t, config, "never-starts.flow.yaml")
		expect(t, []any{run.Status, run.Error.Message}, `["failed","the setup failed: GET /missing answered 404 Not Found"]`)
	})
}

func TestCredentialsGoToTheProxyAndToTheFlowsOwnSiteOnly(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		user, password, _ := r.BasicAuth()
		switch {
		case r.URL.IsAbs() && r.Header.Get("Proxy-Authorization") != "Basic cHJveHk6a2V5":
			w.Header().Set("Proxy-Authenticate", `Basic realm="proxy"`)
			w.WriteHeader(http.StatusProxyAuthRequired)
		case r.URL.IsAbs():
			fmt.Fprint(w, "proxied ", r.Host)
		case user+password != "annright":
			w.Header().Set("WWW-Authenticate", `Basic realm="site"`)
			http.Error(w, "refused", http.StatusUnauthorized)
		default:
			fmt.Fprint(w, "welcome")
		}
	}))
	defer server.Close()
	set := fixture.Parse("credentials", `
-- auth.flow.yaml --
use: {httpAuth: {username: ann, password: right}}
url: /
steps:
  - assert: welcome
  - http: /
  - navigate: {url: "http://other.test:${port}/", status: 401}
-- wrong.flow.yaml --
use: {httpAuth: {username: ann, password: wrong}}
steps:
  - navigate: /  # fails http_status: 401
-- proxy.flow.yaml --
use: {proxy: "http://proxy:key@127.0.0.1:${port}"}
url: http://shop.test/
steps:
  - assert: proxied shop.test
  - http: {url: "http://shop.test/", saveAs: reply}
  - assert: {expr: reply.body == "proxied shop.test"}
`)
	site := &fixture.Site{Set: set, URL: server.URL, Port: server.URL[strings.LastIndex(server.URL, ":")+1:]}
	browser := fixture.Browser(t, chromium.Options{})
	for _, name := range set.Flows {
		site.Check(t, browser, name)
	}
}
