package har

import (
	"bytes"
	"net/http"
	"slices"
	"sync"
)

// Response is a recorded answer. Failed means that the request got none.
type Response struct {
	Status int
	Header http.Header
	Body   []byte
	Failed bool
}

// Player is one pass through an archive. It is safe for concurrent use.
type Player struct {
	archive *Archive
	mutex   sync.Mutex
	served  map[sequence]int
}

// sequence names the requests that take turns through the same answers. Those whose body was never recorded (it may
// hold a time or a token) share one, with a zero digest.
type sequence struct {
	target target
	body   digest
}

// Player starts at the beginning of the recording.
func (a *Archive) Player() *Player {
	return &Player{archive: a, served: map[sequence]int{}}
}

// Answer returns the next recorded answer to a request, or the last one again. The caller may change it.
func (p *Player) Answer(method, url, body string) (Response, bool) {
	asked, isHTTP := parseTarget(method, url)
	if !isHTTP {
		return Response{}, false
	}
	recorded := p.archive.counterpart(asked)
	exchanges := p.archive.exchanges[recorded]
	if len(exchanges) == 0 {
		return Response{}, false
	}
	turns, sent := sequence{target: recorded}, digestOf(body)
	if equal := slices.DeleteFunc(slices.Clone(exchanges), func(e exchange) bool { return e.body != sent }); len(equal) > 0 {
		exchanges, turns.body = equal, sent
	}
	response := exchanges[min(p.takeTurn(turns), len(exchanges)-1)].response
	response.Header, response.Body = response.Header.Clone(), bytes.Clone(response.Body)
	if recorded != asked {
		moveRedirect(response.Header, recorded.origin, asked.origin)
	}
	return response, true
}

func (p *Player) takeTurn(turns sequence) int {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.served[turns]++
	return p.served[turns] - 1
}

// counterpart moves a request from an origin that was never recorded to one that has its path: on the same host if
// there is one, else the earliest.
func (a *Archive) counterpart(asked target) target {
	if slices.Contains(a.origins, asked.origin) {
		return asked
	}
	found := asked
	for _, origin := range a.origins {
		moved := asked
		moved.origin = origin
		switch {
		case len(a.exchanges[moved]) == 0:
		case hostOf(origin) == hostOf(asked.origin):
			return moved
		case found == asked:
			found = moved
		}
	}
	return found
}

// moveRedirect keeps a replay on another port from being sent back to the recorded one.
func moveRedirect(header http.Header, from, to string) {
	location := header.Get("Location")
	if next, isHTTP := parseTarget(http.MethodGet, location); isHTTP && next.origin == from {
		pathStart := httpAddress.FindStringSubmatchIndex(location)[2*3]
		header.Set("Location", to+location[pathStart:])
	}
}
