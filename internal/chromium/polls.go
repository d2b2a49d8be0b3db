package chromium

import (
	"net/http"
	"regexp"
	"slices"
	"strings"

	"github.com/chromedp/cdproto/network"
)

// repeatsOfAPoll is how often a request must have ended, with no gesture in between, for the next to be a poll.
const repeatsOfAPoll = 2

// cacheBuster matches what changes each time in the query of a poll: a timestamp or a random number.
var cacheBuster = regexp.MustCompile(`[?&](_=[^& ]*|(\w+=)?(1\d{9}(\d{3})?|0\.\d{8,})\b)`)

// heldOpen matches the words by which addresses usually say that their answer comes only when there is news.
var heldOpen = regexp.MustCompile(`(?i)[/?&=_-]((long-?)?poll(ing)?|subscribe|listen|cometd?)\b`)

func pathOf(r *request) string {
	path, _, _ := strings.Cut(r.url, "?")
	return path
}

func signatureOf(r *request, body string) string {
	if r.kind != network.ResourceTypeFetch && r.kind != network.ResourceTypeXHR {
		return ""
	}
	return cacheBuster.ReplaceAllLiteralString(r.String()+" "+body, "")
}

// polls recognises the requests that a document repeats by itself.
type polls struct {
	// reacting is true from a gesture until the page has run what it queued in response.
	reacting bool
	repeats  map[string]int
	// longPolls are the paths of requests that were held open past the bound.
	longPolls []string
}

func (p *polls) isPoll(r *request) bool {
	return !p.reacting && (p.repeats[r.signature] >= repeatsOfAPoll || r.signature != "" && slices.Contains(p.longPolls, pathOf(r)))
}

func (p *polls) ended(r *request) {
	if r.signature == "" {
		return
	}
	if p.repeats == nil {
		p.repeats = map[string]int{}
	}
	p.repeats[r.signature]++
	if r.waitedFor > 0 && r.method == http.MethodGet && !r.byGesture && !slices.Contains(p.longPolls, pathOf(r)) {
		p.longPolls = append(p.longPolls, pathOf(r))
	}
}

// beginGesture keeps only what has been seen to poll, as a person may well cause the same request again.
func (p *polls) beginGesture() {
	p.reacting = true
	for signature, count := range p.repeats {
		if count <= repeatsOfAPoll {
			delete(p.repeats, signature)
		}
	}
}

func (r *request) looksLikeALongPoll() bool {
	return !r.byGesture && !r.answered && r.method == http.MethodGet && heldOpen.MatchString(r.url)
}
