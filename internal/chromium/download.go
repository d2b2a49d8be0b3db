package chromium

import (
	"context"
	"errors"
	"maps"
	"path/filepath"
	"slices"
	"time"

	browserdomain "github.com/chromedp/cdproto/browser"

	"github.com/waymark/waymark/internal/chromium/cdp"
	"github.com/waymark/waymark/internal/diag"
	"github.com/waymark/waymark/internal/driver"
)

type download struct {
	driver.Download
	id       string
	state    browserdomain.DownloadProgressState
	received float64
	taken    bool
}

func (d *download) isRunning() bool { return d.state == browserdomain.DownloadProgressStateInProgress }

func (p *Page) downloadFolder() string {
	return filepath.Join(p.browser.scratch.dir, "downloads", string(p.contextID))
}

// watchDownloads finds each event's page, as the browser reports them all on its own session.
func (b *browser) watchDownloads() {
	inEachPage := func(change func(*Page)) {
		b.mu.Lock()
		pages := slices.Collect(maps.Values(b.pages))
		b.mu.Unlock()
		for _, page := range pages {
			page.update(func() { change(page) })
		}
	}
	cdp.On(b.conn.Browser, browserdomain.DownloadWillBegin, func(event *browserdomain.EventDownloadWillBegin) {
		inEachPage(func(p *Page) {
			if slices.ContainsFunc(p.tabs, func(t *tab) bool { return t.frames[event.FrameID] != nil }) {
				file := driver.Download{URL: event.URL, Filename: event.SuggestedFilename, Path: filepath.Join(p.downloadFolder(), event.GUID)}
				p.downloads = append(p.downloads, &download{Download: file, id: event.GUID, state: browserdomain.DownloadProgressStateInProgress})
			}
		})
	})
	cdp.On(b.conn.Browser, browserdomain.DownloadProgress, func(event *browserdomain.EventDownloadProgress) {
		inEachPage(func(p *Page) {
			for _, each := range p.downloads {
				if each.id == event.GUID {
					each.state, each.received = event.State, event.ReceivedBytes
				}
			}
		})
	})
}

// AwaitDownload implements driver.Downloader. Once one has begun, it may take as long as data keeps arriving.
func (p *Page) AwaitDownload(ctx context.Context, fits func(string) bool, timeout time.Duration) (driver.Download, error) {
	p.tab()
	var found *download
	var others []string
	err := p.until(ctx, time.Now().Add(timeout), func() bool {
		others = nil
		for _, each := range p.downloads {
			if !each.taken && fits(each.Filename) {
				found, each.taken = each, true
				return true
			}
			others = append(others, each.Filename)
		}
		return false
	})
	if errors.Is(err, errTimeUp) {
		return driver.Download{}, &diag.Error{Code: diag.Timeout, Message: "no such download began within " + timeout.String(), Candidates: others}
	}
	stall := max(timeout, p.options.NavigationTimeout)
	for received := -1.0; err == nil && read(p, found.isRunning); {
		err = p.until(ctx, time.Now().Add(stall), func() bool {
			before := received
			received = found.received
			return !found.isRunning() || received > before
		})
	}
	switch {
	case errors.Is(err, errTimeUp):
		return driver.Download{}, diag.New(diag.Timeout, "the download of %s has stalled for %v", found.Filename, stall)
	case err != nil:
		return driver.Download{}, err
	case read(p, func() bool { return found.state != browserdomain.DownloadProgressStateCompleted }):
		return driver.Download{}, diag.New(diag.Navigation, "the download of %s failed", found.Filename)
	default:
		return found.Download, nil
	}
}
