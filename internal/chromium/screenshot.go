package chromium

import (
	"context"
	"errors"

	"github.com/chromedp/cdproto/page"

	"github.com/waymark/waymark/internal/chromium/cdp"
)

// Screenshot implements driver.Page.
func (p *Page) Screenshot(ctx context.Context) ([]byte, error) {
	c := p.caller(0)
	// A navigation that hangs would hold back everything below.
	if read(p, c.isLeaving) {
		cdp.Send(c.session, page.StopLoading, cdp.None{})
	}
	documents := read(p, func() (all []*world) {
		for _, f := range c.frames {
			if f.inspector != nil && f.inspector.holdsSecret {
				all = append(all, f.inspector)
			}
		}
		return all
	})
	defer func() {
		for _, document := range documents {
			c.start(document, "coverSecrets", false, 0)
		}
	}()
	for _, document := range documents {
		if _, err := ask[any](ctx, c, document, "coverSecrets", true, 0); err != nil && !errors.Is(err, errLostDocument) {
			return nil, err
		}
	}
	shot, err := roundTrip(ctx, c, cdp.Send(c.session, page.CaptureScreenshot, page.CaptureScreenshotParams{OptimizeForSpeed: new(true)}))
	return shot.Data, err
}
