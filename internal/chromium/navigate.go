package chromium

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/chromedp/cdproto/page"

	"github.com/waymark/waymark/internal/chromium/cdp"
	"github.com/waymark/waymark/internal/diag"
)

// Navigate implements driver.Navigator.
func (p *Page) Navigate(ctx context.Context, url string, timeout time.Duration) (int, error) {
	t := p.tab()
	return t.navigate(ctx, timeout, false, func(ctx context.Context) error {
		result, err := cdp.Call(ctx, t.session, page.Navigate, page.NavigateParams{URL: url})
		refusal, refused := errors.AsType[*cdp.Error](err)
		switch {
		case refused:
			return unreachable(url, refusal.Message)
		case err != nil:
			return err
		case result.IsDownload:
			return nil
		// An error status with no body comes as a failure, and is reported by its status.
		case result.ErrorText != "" && result.ErrorText != "net::ERR_HTTP_RESPONSE_CODE_FAILURE":
			return unreachable(url, result.ErrorText)
		default:
			return nil
		}
	})
}

// Traverse implements driver.Navigator.
func (p *Page) Traverse(ctx context.Context, steps int, timeout time.Duration) (int, error) {
	t := p.tab()
	return t.navigate(ctx, timeout, steps != 0, func(ctx context.Context) error {
		if steps == 0 {
			return cdp.Send(t.session, page.Reload, page.ReloadParams{}).Err(ctx)
		}
		history, err := cdp.Call(ctx, t.session, page.GetNavigationHistory, cdp.None{})
		if err != nil {
			return err
		}
		// The first entry is the blank page that the tab began with.
		at := int(history.CurrentIndex) + steps
		if at < 0 || at >= len(history.Entries) || at == 0 && history.Entries[0].URL == blank {
			return diag.New(diag.Navigation, "the history has no page in that direction")
		}
		return cdp.Send(t.session, page.NavigateToHistoryEntry, page.NavigateToHistoryEntryParams{EntryID: history.Entries[at].ID}).Err(ctx)
	})
}

// navigate with orFrame also ends when a frame has arrived, as an entry of the history may differ in nothing else.
func (t *tab) navigate(ctx context.Context, timeout time.Duration, orFrame bool, start func(context.Context) error) (int, error) {
	p := t.page
	deadline := time.Now().Add(timeout)
	t.beginGesture()
	var ofAnyFrame int
	before := read(p, func() int {
		t.main.status, t.main.failure, ofAnyFrame = 0, nil, t.arrivals
		return t.main.arrivals
	})
	starting, cancel := context.WithDeadline(ctx, deadline)
	defer cancel()
	err := start(starting)
	if err == nil {
		err = p.until(ctx, deadline, func() bool { return t.main.arrivals > before || orFrame && t.arrivals > ofAnyFrame && !t.isLeaving() })
	}
	status := read(p, func() int {
		if isTimeout(err) {
			err = t.slowNavigation(timeout)
		} else if err == nil {
			err = t.main.failure
		}
		t.main.failure, t.moved, t.refusedWith = nil, false, 0
		return t.main.status
	})
	return status, p.explained(err)
}

// AwaitNavigation implements driver.Navigator.
func (p *Page) AwaitNavigation(ctx context.Context, timeout time.Duration) error {
	t := p.tab()
	err := p.until(ctx, time.Now().Add(timeout), func() bool { return t.moved })
	if errors.Is(err, errTimeUp) {
		return diag.New(diag.Timeout, "the page has not navigated within %v", timeout)
	}
	return err
}

// Trajectory implements driver.Navigator.
func (p *Page) Trajectory() []string {
	return read(p, func() []string { return slices.Clone(p.trajectory) })
}

func (p *Page) noteAddress(url string) {
	const longest = 10_000
	if url != blank && url != "" && (len(p.trajectory) == 0 || p.trajectory[len(p.trajectory)-1] != url) {
		p.trajectory = append(p.trajectory[max(len(p.trajectory)-longest, 0):], url)
	}
}
