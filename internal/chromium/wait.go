package chromium

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"time"

	"github.com/chromedp/cdproto/network"

	"github.com/waymark/waymark/internal/diag"
	"github.com/waymark/waymark/internal/driver"
)

// The bounds at which a wait notes what it gave up on and goes on. docs/waiting.md lists them.
const (
	scriptBound        = 10 * time.Second
	loadBound          = 5 * time.Second
	quickRequestBound  = 2 * time.Second
	settleRequestBound = 4 * time.Second
	heldOpenBound      = 300 * time.Millisecond
	quickPageBound     = time.Second
	settlePageBound    = 3 * time.Second
	// chainBound ends a wait in which one thing keeps leading to another.
	chainBound = 5 * time.Second
	// askBound is how long the browser may take to start a navigation that the page has asked for.
	askBound = time.Second
)

// waiting is one call of Wait.
type waiting struct {
	caller
	level driver.Level
	// cutoff is the time after which nothing new is waited for.
	cutoff time.Time
	// settleBound is that for a request. A step with a long timeout gets a long one.
	settleBound time.Duration
	notes       []string
}

// Wait implements driver.Page.
func (p *Page) Wait(ctx context.Context, level driver.Level, timeout time.Duration) ([]string, error) {
	if level > driver.Arrived && p.glimpse != nil && p.glimpse.holdsAnimations {
		p.glimpse.await()
	}
	w := &waiting{caller: p.caller(timeout), level: level, cutoff: time.Now().Add(chainBound)}
	w.settleBound = max(settleRequestBound, timeout-time.Second)
	if level == driver.NetworkIdle {
		w.cutoff = time.Now().Add(timeout)
	}
	err := w.run(ctx)
	for err != nil && ctx.Err() == nil && w.followTab() {
		err = w.run(ctx)
	}
	p.update(func() {
		if w.refusedWith >= http.StatusBadRequest {
			w.notes = append(w.notes, fmt.Sprintf("%s answered %d", w.url, w.refusedWith))
		}
		w.refusedWith = 0
	})
	return w.notes, p.explained(err)
}

// run alternates between the page and the network until a round passes in which neither had anything to do. The page
// announces a request or a navigation before it answers, so none can slip between the two.
func (w *waiting) run(ctx context.Context) error {
	p := w.page
	for round := 0; ; round++ {
		if _, err := w.topDocument(ctx); err != nil {
			return err
		}
		before := read(p, func() int { return w.activity })
		documents, err := w.drainDocuments(ctx)
		if err != nil {
			return err
		}
		if w.level > driver.Arrived {
			if err := w.awaitLoading(ctx); err != nil {
				return err
			}
		}
		// A message from one frame to another may arrive just after the other has answered.
		quiet := read(p, func() bool { return w.activity == before }) && (len(documents) == 1 || round > 0)
		if w.level == driver.Arrived {
			quiet = read(p, func() bool { return !w.isLeaving() })
		}
		if late := time.Now().After(w.cutoff) && round > 0; quiet || late {
			for _, document := range documents {
				document.caughtUp = document.caughtUp || w.level > driver.Arrived
			}
			return w.conclude(quiet)
		}
	}
}

func (w *waiting) conclude(quiet bool) error {
	if !quiet && w.level == driver.NetworkIdle {
		return diag.New(diag.Timeout, "the page keeps making requests")
	}
	if !quiet {
		w.note("a page that keeps loading", chainBound)
	}
	return nil
}

func (w *waiting) note(what string, bound time.Duration) {
	w.notes = append(w.notes, fmt.Sprintf("stopped waiting for %s after %v", what, bound))
}

// drainDocuments lets every frame finish its timers, animations and queued tasks.
func (w *waiting) drainDocuments(ctx context.Context) ([]*world, error) {
	method, bound := "idle", quickPageBound
	switch w.level {
	case driver.Arrived:
		method = "ping"
	case driver.Settled:
		bound = settlePageBound
	}
	documents := read(w.page, w.documents)
	replies := make([]evaluation, len(documents))
	for i, document := range documents {
		replies[i] = w.start(document, method, map[string]bool{"settled": w.level == driver.Settled}, bound)
	}
	for i, document := range documents {
		awaited, err := collect[string](ctx, w.caller, document, replies[i], bound)
		switch {
		case errors.Is(err, errLostDocument):
			w.page.update(func() { w.activity++ })
		case i > 0 && diag.Is(err, diag.Timeout):
			// A frozen advert is no reason to fail, nor to wait again.
			document.frozen = true
			w.note("a frame that does not respond", bound+w.patience)
		case err != nil:
			return nil, err
		case awaited != "":
			w.note(awaited, bound)
			w.cutoff = time.Now()
		}
	}
	w.page.update(func() { w.polls.reacting = w.polls.reacting && w.level == driver.Arrived })
	return documents, nil
}

// documents lists those to wait on, the top one first.
func (w *waiting) documents() []*world {
	if w.main.inspector == nil {
		return nil
	}
	documents := []*world{w.main.inspector}
	for _, f := range w.frames {
		if w.level > driver.Arrived && f != w.main && f.inspector != nil && !f.inspector.frozen && f.navigatingAt.IsZero() {
			documents = append(documents, f.inspector)
		}
	}
	return documents
}

// awaited is one thing that is still loading.
type awaited struct {
	what   string
	bound  time.Duration
	since  time.Time
	giveUp func()
}

func (w *waiting) awaitLoading(ctx context.Context) error {
	for {
		next := read(w.page, w.soonestAwaited)
		if next == nil {
			return nil
		}
		err := w.page.until(ctx, next.since.Add(next.bound), func() bool {
			now := w.soonestAwaited()
			return now == nil || now.since != next.since || now.bound != next.bound
		})
		switch {
		case !errors.Is(err, errTimeUp):
			if err != nil {
				return err
			}
		case w.level == driver.NetworkIdle:
			return diag.New(diag.Timeout, "the network is not idle: %s is still loading", next.what)
		default:
			w.page.update(next.giveUp)
			if next.bound != heldOpenBound {
				w.note(next.what, next.bound)
			}
		}
	}
}

// soonestAwaited returns what will reach its bound first, or nil when nothing is loading or the page is being left.
func (w *waiting) soonestAwaited() *awaited {
	if w.isLeaving() {
		return nil
	}
	var soonest *awaited
	consider := func(since time.Time, bound time.Duration, describe func() awaited) {
		if w.level == driver.NetworkIdle {
			bound = w.cutoff.Sub(since)
		}
		if since.IsZero() || since.After(w.cutoff) || soonest != nil && soonest.since.Add(soonest.bound).Before(since.Add(bound)) {
			return
		}
		soonest = new(describe())
		soonest.since, soonest.bound = since, bound
	}
	for _, f := range w.frames {
		for _, since := range []*time.Time{&f.navigatingAt, &f.loadingAt} {
			consider(*since, loadBound, func() awaited {
				return awaited{what: "the page or a frame to load", giveUp: func() { *since = time.Time{} }}
			})
		}
	}
	for _, r := range w.page.requests {
		if bound := w.boundOf(r); r.tab == w.tab && bound > 0 && (bound > r.waitedFor || w.level == driver.NetworkIdle) {
			consider(r.startedAt, bound, func() awaited { return awaited{what: r.String(), giveUp: func() { r.waitedFor = bound }} })
		}
	}
	return soonest
}

// boundOf says how long a request is waited for, from its start; 0 is not at all.
func (w *waiting) boundOf(r *request) time.Duration {
	if r.background || r.unread {
		return 0
	}
	switch r.kind {
	case network.ResourceTypeScript, network.ResourceTypeStylesheet:
		return scriptBound
	case network.ResourceTypeFetch, network.ResourceTypeXHR:
		switch {
		case r.looksLikeALongPoll() && w.level != driver.NetworkIdle:
			return heldOpenBound
		case r.looksLikeALongPoll() && r.waitedFor > 0:
			return 0
		case w.level == driver.CaughtUp:
			return quickRequestBound
		default:
			return w.settleBound
		}
	case network.ResourceTypeImage, network.ResourceTypeFont:
		if w.level == driver.CaughtUp {
			return 0
		}
		return w.settleBound
	default:
		return 0
	}
}

func (t *tab) isLeaving() bool { return !t.main.askedAt.IsZero() || !t.main.navigatingAt.IsZero() }

// arrive waits until no navigation of the top frame is under way, and reports one that failed.
func (t *tab) arrive(ctx context.Context, timeout time.Duration) error {
	p := t.page
	if asked := read(p, func() time.Time { return t.main.askedAt }); !asked.IsZero() {
		err := p.until(ctx, asked.Add(askBound), func() bool { return t.main.askedAt.IsZero() })
		if errors.Is(err, errTimeUp) {
			p.update(func() { t.main.askedAt = time.Time{} })
		} else if err != nil {
			return err
		}
	}
	err := p.until(ctx, time.Now().Add(timeout), func() bool { return t.main.navigatingAt.IsZero() })
	return read(p, func() error {
		if errors.Is(err, errTimeUp) {
			return t.slowNavigation(timeout)
		}
		if err == nil {
			err, t.main.failure = t.main.failure, nil
		}
		return err
	})
}

func (t *tab) slowNavigation(timeout time.Duration) error {
	what := "the next page"
	if r := t.page.documentRequest(t.main); r != nil {
		what = r.url
	}
	return diag.New(diag.Timeout, "%s did not arrive within %v", what, timeout)
}
