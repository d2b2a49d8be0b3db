package chromium

import (
	"context"
	"slices"
	"strings"

	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/cdproto/target"

	"github.com/waymark/waymark/internal/chromium/cdp"
	"github.com/waymark/waymark/internal/diag"
	"github.com/waymark/waymark/internal/driver"
)

// borrow takes a tab that a person has open. The tabs that they open later join it, and their other ones are left alone.
func (d *Driver) borrow(ctx context.Context, options driver.PageOptions) (driver.Page, error) {
	b, err := d.runningBrowser(ctx)
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeoutCause(ctx, housekeepingTimeout, diag.New(diag.Environment, "the open tab does not respond").WithHint("close its dialog, or reload it"))
	defer cancel()
	open, err := b.openTab(ctx)
	if err != nil {
		return nil, err
	}
	page := newPage(b, "")
	page.borrowed = true
	// Commands name the browser's own context by leaving it out.
	if others, err := cdp.Call(ctx, b.conn.Browser, target.GetBrowserContexts, cdp.None{}); err == nil && slices.Contains(others.BrowserContextIDs, open.BrowserContextID) {
		page.contextID = open.BrowserContextID
	}
	b.mu.Lock()
	b.pages[open.BrowserContextID] = page
	b.mu.Unlock()
	err = cdp.Send(b.conn.Browser, target.AttachToTarget, target.AttachToTargetParams{TargetID: open.TargetID, Flatten: new(true)}).Err(ctx)
	if err == nil {
		err = page.awaitFirstTab(ctx)
	}
	if err == nil {
		err = page.begin(ctx, d, options)
	}
	if err != nil {
		return nil, page.explained(err)
	}
	return page, nil
}

// openTab prefers a tab that shows a site and, of those, one that is in front. It opens one if there is none.
func (b *browser) openTab(ctx context.Context) (*target.Info, error) {
	listed, err := cdp.Call(ctx, b.conn.Browser, target.GetTargets, target.GetTargetsParams{})
	if err != nil {
		return nil, err
	}
	tabs := slices.DeleteFunc(listed.TargetInfos, func(each *target.Info) bool {
		return each.Type != "page" || each.Subtype != "" || strings.HasPrefix(each.URL, "devtools:") || strings.HasPrefix(each.URL, "chrome-extension:")
	})
	if sites := slices.DeleteFunc(slices.Clone(tabs), func(each *target.Info) bool { return isBlank(each.URL) }); len(sites) > 0 {
		tabs = sites
	}
	if len(tabs) == 0 {
		if err := cdp.Send(b.conn.Browser, target.CreateTarget, target.CreateTargetParams{URL: blank}).Err(ctx); err != nil {
			return nil, err
		}
		return b.openTab(ctx)
	}
	front := slices.IndexFunc(tabs, func(each *target.Info) bool { return len(tabs) > 1 && b.isInFront(ctx, each.TargetID) })
	return tabs[max(front, 0)], nil
}

// isBlank is true for the browser's own pages too, such as that of a new tab.
func isBlank(url string) bool {
	return url == "" || slices.ContainsFunc([]string{"about:", "chrome:", "chrome-search:", "edge:"}, func(scheme string) bool { return strings.HasPrefix(url, scheme) })
}

// isInFront is false for a tab that is too busy to say.
func (b *browser) isInFront(ctx context.Context, id target.ID) bool {
	ctx, cancel := context.WithTimeout(ctx, lookupBound)
	defer cancel()
	b.mu.Lock()
	b.peeking = id
	b.mu.Unlock()
	attached, err := cdp.Call(ctx, b.conn.Browser, target.AttachToTarget, target.AttachToTargetParams{TargetID: id, Flatten: new(true)})
	b.mu.Lock()
	b.peeking = ""
	b.mu.Unlock()
	if err != nil {
		return false
	}
	defer cdp.Send(b.conn.Browser, target.DetachFromTarget, target.DetachFromTargetParams(attached))
	hidden, err := cdp.Call(ctx, b.conn.Session(string(attached.SessionID)), runtime.Evaluate, runtime.EvaluateParams{Expression: "document.hidden"})
	return err == nil && string(hidden.Result.Value) == "false"
}
