package chromium

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/chromedp/cdproto/page"

	"github.com/waymark/waymark/internal/chromium/cdp"
)

const (
	glimpseTimeout = 3 * time.Second
	// glimpseQuality is that of a JPEG, which takes a fraction of the time that a PNG of a page with shadows does.
	glimpseQuality = 85
	// freshFor bounds what a stamp cannot see, such as a canvas that a socket's message has drawn on.
	freshFor = 250 * time.Millisecond
)

// glimpse is a picture that is taken while the flow goes on. It costs two frames, in which a page mostly catches up.
type glimpse struct {
	stamp   string
	takenAt time.Time
	// holdsAnimations is true when a wait would not see them until the picture is done.
	holdsAnimations bool

	done chan struct{}
	jpeg []byte
}

func (g *glimpse) await() []byte {
	if g == nil {
		return nil
	}
	<-g.done
	return g.jpeg
}

// Glimpse implements driver.Witness.
func (p *Page) Glimpse(ctx context.Context, afterInput bool) func() []byte {
	// The picture outlasts the step that asks for it.
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), glimpseTimeout)
	s := &shooting{search: p.search(nil, 0), steadiness: steadyForAGlimpse}
	stamp := s.stamp(ctx)
	if latest := p.glimpse; latest != nil && !afterInput && stamp != "" && stamp == latest.stamp && time.Since(latest.takenAt) < freshFor {
		cancel()
		return latest.await
	}
	// A document holds one pose at a time.
	p.glimpse.await()
	taking := &glimpse{stamp: stamp, takenAt: time.Now(), done: make(chan struct{})}
	p.glimpse = taking
	var picture cdp.Reply[page.CaptureScreenshotResult]
	err := s.pose(ctx)
	if taking.holdsAnimations = s.heldAnimations > 0; err == nil {
		picture = cdp.Send(s.session, page.CaptureScreenshot, page.CaptureScreenshotParams{Format: page.CaptureScreenshotFormatJpeg, Quality: new(int64(glimpseQuality))})
	}
	go func() {
		defer cancel()
		defer close(taking.done)
		defer s.unpose()
		if err == nil {
			taken, _ := picture.Wait(ctx) // A page that is frozen or gone gives none, and its next step says why.
			taking.jpeg = taken.Data
		}
	}()
	return taking.await
}

// stamp is "" unless the tab is at rest, and the same for as long as it stays so.
func (c caller) stamp(ctx context.Context) string {
	parts := []string{read(c.page, func() string { return fmt.Sprint(c.id, c.activity) })}
	for _, document := range read(c.page, c.allDocuments) {
		own, err := ask[string](ctx, c, document, "stamp", nil, 0)
		if err != nil || own == "" {
			return ""
		}
		parts = append(parts, document.uniqueID+own)
	}
	slices.Sort(parts)
	return strings.Join(parts, "\n")
}
