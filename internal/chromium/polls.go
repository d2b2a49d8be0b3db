package chromium

import (
	"net/http"
	"regexp"

	"github.com/chromedp/cdproto/network"
)

// repeatsOfAPoll is how often a request must have ended, with no gesture in between, for the next to be a poll.
const repeatsOfAPoll = 2

// cacheBuster matches what changes each time in the address of a poll: a timestamp, a random number or a cursor.
var cacheBuster = regexp.MustCompile(`\d{6,}|[?&](_|t|ts|since|cursor|after|seq)=[^&]*`)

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
}

func (p *polls) isPoll(r *request) bool {
	return p.repeats[r.signature] >= repeatsOfAPoll && !p.reacting
}

func (p *polls) ended(r *request) {
	if r.signature == "" {
		return
	}
	if p.repeats == nil {
		p.repeats = map[string]int{}
	}
	p.repeats[r.signature]++
	// One that was held open past the bound and is then made again is a long poll.
	if r.waitedFor >= settleRequestBound || r.waitedFor > 0 && r.method == http.MethodGet {
		p.repeats[r.signature] = repeatsOfAPoll + 1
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
