package explore

import (
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strings"

	"github.com/waymark/waymark/internal/atlas"
	"github.com/waymark/waymark/internal/driver"
	"github.com/waymark/waymark/internal/screen"
	"github.com/waymark/waymark/internal/yamlfile"
)

func (c *chart) signatureOf(exchange driver.Exchange) string {
	return exchange.Method + " " + c.Routes.Of(screen.PathOf(exchange.URL))
}

// noteBlocked returns why a task's own request was not sent, or "". What a page sends whenever it loads is not the task's.
func (e *explorer) noteBlocked(j *job) (reason string) {
	loading := slices.IndexFunc(j.events.Network, func(each driver.Exchange) bool { return each.Kind == "document" })
	for _, each := range j.events.Network {
		if !strings.HasPrefix(each.Failure, driver.Blocked) {
			continue
		}
		signature, request := e.signatureOf(each), each.Method+" "+each.URL
		if e.options.isOwn(each.URL) {
			request = each.Method + " " + relative(each.URL)
		}
		followsLoad := loading >= 0 && each.At.After(j.events.Network[loading].At) && j.status/100 == 2
		isTask := each.Kind == "document" && j.status == 0 || each.Kind != "document" && each.Kind != "ping" && !followsLoad && !e.Ambient[signature]
		switch {
		case !isTask || j.origin == nil:
			e.Ambient[signature] = e.Ambient[signature] || followsLoad
			e.skip(max(j.From, 0), signature, "a page sends it by itself, and it was blocked")
		case each.Method == "SEND":
			reason = "it sends on a socket, which takes --write"
		case each.Kind == "document" && !e.options.isOwn(each.URL):
			reason = "it leaves the origin"
		case matchesAny(e.options.Deny, each.URL, relative(each.URL)):
			reason = "its request " + request + " matches --deny"
		case e.options.destroys(driver.Request{Method: each.Method, URL: each.URL}):
			reason = "its request " + request + " looks destructive, and was blocked"
		default:
			reason = "its request " + request + " was blocked, as it takes --write"
		}
	}
	return reason
}

// aboutTheNetwork matches what a page may log when a request of its own has been blocked.
var aboutTheNetwork = regexp.MustCompile(`(?i)fetch|network|xhr|XMLHttpRequest|status (code )?0`)

func (e *explorer) noteProblems(j *job) {
	note := func(kind, key, message string, check atlas.Step) {
		if key = kind + " " + key; !e.Noted[key] {
			steps := map[bool][]atlas.Step{true: j.Steps}[j.origin != nil]
			problem := atlas.Problem{Kind: kind, Message: message, Steps: slices.Concat(steps, []atlas.Step{check})}
			e.Noted[key], e.Problems = true, append(e.Problems, placed[atlas.Problem]{max(j.From, 0), problem})
		}
	}
	hasBlocked := false
	for _, each := range j.events.Network {
		address := each.URL
		if e.options.isOwn(address) {
			address = relative(address)
		}
		message := fmt.Sprintf("%s %s: %s", each.Method, address, each.Outcome())
		switch isBlocked := strings.HasPrefix(each.Failure, driver.Blocked); {
		case isBlocked || !each.HasFailed() || strings.HasSuffix(address, "/favicon.ico"):
			hasBlocked = hasBlocked || isBlocked
		case each.Kind == "document":
			note("link", e.signatureOf(each), fmt.Sprintf("%s leads to %s", j.Control, message), step("navigate", text(address)))
		default:
			path, _, _ := strings.Cut(address, "?")
			request := yamlfile.NodeOf(map[string]any{"status": http.StatusOK}).With("url", text(path), "status")
			note("request", e.signatureOf(each), message, step("assert", yamlfile.NodeOf(map[string]any{}).With("request", request, "")))
		}
	}
	for _, each := range j.events.Console {
		if each.Level == driver.LevelError && (!hasBlocked || !aboutTheNetwork.MatchString(each.Text)) {
			note("console", digits.ReplaceAllString(each.Text, ""), each.Text, step("assert", yamlfile.NodeOf(map[string]any{"noConsoleErrors": true})))
		}
	}
}
