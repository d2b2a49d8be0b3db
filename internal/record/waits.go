package record

import (
	"fmt"
	"time"

	"github.com/waymark/waymark/internal/yamlfile"
)

// promptly is within the time for which a run lets a page catch up.
const promptly = 50 * time.Millisecond

// allowFor gives a step a timeout if the default has no room to spare for a wait that the person has had.
func (w *writer) allowFor(at int, waited time.Duration) {
	const usual = 3 * time.Second
	if waited > usual {
		w.beside(at, "timeout", word(fmt.Sprintf("%.0fs", (2*waited+usual).Seconds())))
	}
}

// debounce is a timer that typing has set. Until it has run, a page may not know of the new value, and a run is far
// quicker to go on than a person.
type debounce struct {
	editedAt time.Time
	// delay is 0 while there is none.
	delay time.Duration
}

// noteDebounce has the last step wait for one that has run by now.
func (c *composer) noteDebounce(now time.Time) {
	if last, pending := c.last(), c.debounce; last != nil && pending.delay > 0 && now.Sub(pending.editedAt) >= pending.delay {
		last.debounced, c.debounce.delay = pending.delay, 0
	}
}

func (s *step) writeDebounce(w *writer) {
	const longestSettled = time.Second
	switch {
	case s.debounced == 0:
	case s.debounced <= longestSettled:
		w.add("wait", mapping("settled", yamlfile.NodeOf(true)))
	// Only a request tells a long one that saves from one that hides a hint.
	case s.requests > 0:
		w.add("delay", word(s.debounced.String()))
	}
}
