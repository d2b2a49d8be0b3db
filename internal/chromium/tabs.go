package chromium

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/target"

	"github.com/waymark/waymark/internal/chromium/cdp"
	"github.com/waymark/waymark/internal/diag"
	"github.com/waymark/waymark/internal/driver"
)

// titleRecheck is how often titles are read again, as no event tells of their change.
const titleRecheck = 50 * time.Millisecond

type about struct {
	URL   string `json:"url"`
	Title string `json:"title"`
}

func (a about) fits(which driver.Which) bool {
	return (which.URL == nil || which.URL(a.URL)) && (which.Title == nil || which.Title(a.Title))
}

func (a about) String() string { return fmt.Sprintf("%q at %s", a.Title, a.URL) }

func (p *Page) openTabs() []*tab {
	return slices.DeleteFunc(slices.Clone(p.tabs), func(t *tab) bool { return t.closed })
}

// OpenTab implements driver.Tabs.
func (p *Page) OpenTab(ctx context.Context) error {
	p.update(func() { p.blankTabs++ })
	ctx, cancel := context.WithTimeout(ctx, housekeepingTimeout)
	defer cancel()
	created, err := cdp.Call(ctx, p.browser.conn.Browser, target.CreateTarget, target.CreateTargetParams{URL: blank, BrowserContextID: p.contextID})
	if err != nil {
		return p.explained(err)
	}
	// The browser reports the tab before it answers.
	return p.activate(ctx, read(p, func() *tab {
		return p.tabs[slices.IndexFunc(p.tabs, func(t *tab) bool { return t.id == created.TargetID })]
	}))
}

func (p *Page) activate(ctx context.Context, t *tab) error {
	p.update(func() { p.current, t.usedAt, t.framePath = t, time.Now(), nil })
	cdp.Send(t.session, page.BringToFront, cdp.None{})
	err := p.until(ctx, time.Now().Add(p.options.NavigationTimeout), func() bool { return !t.awaitsDocument })
	if errors.Is(err, errTimeUp) {
		return read(p, func() error { return t.slowNavigation(p.options.NavigationTimeout) })
	}
	p.update(func() { p.noteAddress(t.url) })
	if err == nil {
		_, err = roundTrip(ctx, p.caller(0), cdp.Send(t.session, page.Enable, page.EnableParams{}))
	}
	return p.explained(err)
}

// SwitchTab implements driver.Tabs.
func (p *Page) SwitchTab(ctx context.Context, which driver.Which, timeout time.Duration) error {
	t, err := p.findTab(ctx, which, timeout)
	if err != nil {
		return err
	}
	return p.activate(ctx, t)
}

// CloseTab implements driver.Tabs.
func (p *Page) CloseTab(ctx context.Context, which driver.Which, timeout time.Duration) error {
	t := p.tab()
	if which.Description != "" {
		var err error
		if t, err = p.findTab(ctx, which, timeout); err != nil {
			return err
		}
	}
	if len(read(p, p.openTabs)) == 1 {
		return diag.New(diag.Unsuitable, "this is the only tab").WithHint("a popup that closes itself needs no closeTab")
	}
	cdp.Send(p.browser.conn.Browser, target.CloseTarget, target.CloseTargetParams{TargetID: t.id})
	ctx, cancel := context.WithTimeoutCause(ctx, housekeepingTimeout, diag.New(diag.Timeout, "the tab does not close"))
	defer cancel()
	select {
	case <-t.session.Done():
		return p.activate(ctx, p.tab())
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}

func (p *Page) findTab(ctx context.Context, which driver.Which, timeout time.Duration) (*tab, error) {
	deadline := time.Now().Add(timeout)
	for settled := false; ; {
		current, open := p.tab(), read(p, p.openTabs)
		matches, seen := p.matchTabs(ctx, open, which)
		// The newest tab is one that the flow has not been in, unless the page has settled without opening one.
		premature := which.Newest && len(matches) == 1 && !read(p, func() bool { return matches[0].usedAt.IsZero() }) &&
			(!settled || len(open) == 1 && matches[0] == current)
		switch {
		case len(matches) == 1 && !premature:
			return matches[0], nil
		case premature && !settled:
			if _, err := p.Wait(ctx, driver.Settled, timeout); err != nil {
				return nil, err
			}
			settled = true
			continue
		case len(matches) > 1:
			return nil, &diag.Error{Code: diag.Ambiguous, Message: "several tabs match " + which.Description, Candidates: seen, Hint: "add index"}
		case time.Now().After(deadline):
			return nil, &diag.Error{Code: diag.NotFound, Message: fmt.Sprintf("no tab matches %s after %v", which.Description, timeout), Candidates: seen}
		}
		before := read(p, p.tabActivity)
		err := p.until(ctx, time.Now().Add(titleRecheck), func() bool { return p.tabActivity() != before })
		if err != nil && !errors.Is(err, errTimeUp) && p.tab() == current {
			return nil, err
		}
	}
}

func (p *Page) tabActivity() (sum int) {
	for _, t := range p.tabs {
		sum += 1 + t.activity
	}
	return sum
}

func (p *Page) matchTabs(ctx context.Context, open []*tab, which driver.Which) (matches []*tab, seen []string) {
	for i, t := range open {
		var now about
		document := read(p, func() *world {
			if now.URL = t.url; t.isLeaving() {
				return nil
			}
			return t.main.inspector
		})
		if document != nil && which.Title != nil {
			now, _ = ask[about](ctx, caller{tab: t, patience: leastPatience}, document, "about", nil, 0) // A tab that cannot say does not match.
		}
		seen = append(seen, fmt.Sprintf("%d: %v", i+1, now))
		if now.fits(which) && (which.Index == 0 || which.Index == i+1) && (!which.Newest || i == len(open)-1) {
			matches = append(matches, t)
		}
	}
	return matches, seen
}
