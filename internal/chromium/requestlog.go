package chromium

import (
	"context"
	"errors"
	"time"

	"github.com/waymark/waymark/internal/driver"
)

// longestLog is how many of a flow's latest requests can be checked.
const longestLog = 10_000

func (p *Page) logRequest(event *requestEvent) *driver.Request {
	logged := &driver.Request{Method: event.Request.Method, URL: event.Request.URL, Body: event.Request.PostData}
	p.log = append(p.log[max(len(p.log)-longestLog, 0):], logged)
	return logged
}

// AwaitRequests implements driver.Networker.
func (p *Page) AwaitRequests(ctx context.Context, enough func([]driver.Request) bool, timeout time.Duration) ([]driver.Request, error) {
	p.tab()
	var requests []driver.Request
	err := p.until(ctx, time.Now().Add(timeout), func() bool {
		requests = requests[:0]
		for _, logged := range p.log {
			requests = append(requests, *logged)
		}
		return enough(requests)
	})
	if errors.Is(err, errTimeUp) {
		err = nil
	}
	return requests, err
}

// Absorb implements driver.Networker.
func (p *Page) Absorb(other driver.Page) {
	console, _ := other.Trouble()
	requests, _ := other.(*Page).AwaitRequests(context.Background(), func([]driver.Request) bool { return true }, 0) // It does not wait.
	p.update(func() {
		for _, line := range console {
			p.trouble.console.add(line)
		}
		for i := range requests {
			p.log = append(p.log[max(len(p.log)-longestLog, 0):], &requests[i])
		}
	})
}
