package chromium

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/waymark/waymark/internal/driver"
)

// View implements driver.Witness. Every answer of a top document tells what it shows, so this asks nothing.
func (p *Page) View() driver.View {
	current := p.tab()
	return read(p, func() driver.View {
		view := current.view
		view.URL, view.Viewport = cmp.Or(current.url, blank), cmp.Or(view.Viewport, p.emulation.Viewport)
		for _, t := range p.openTabs() {
			view.Tabs = append(view.Tabs, driver.TabView{URL: cmp.Or(t.url, blank), Title: t.view.Title, Current: t == current})
		}
		return view
	})
}

// TakeEvents implements driver.Witness.
func (p *Page) TakeEvents(withUnfinished bool) driver.Events {
	return read(p, func() driver.Events {
		if withUnfinished {
			for _, r := range p.requests {
				p.noteExchange(r, "no answer yet")
			}
		}
		taken := p.events
		p.events = driver.Events{}
		return taken
	})
}

// noteExchange notes a request once. why is kept if it has had no answer.
func (p *Page) noteExchange(r *request, why string) {
	if r.noted {
		return
	}
	r.noted = true
	exchange := driver.Exchange{
		At: r.hopAt, Method: r.method, URL: r.url, Kind: strings.ToLower(string(r.kind)), Status: r.logged.Status, Bytes: r.bytes,
		DurationMs: float64(time.Since(r.hopAt).Microseconds()) / 1000,
	}
	if exchange.Status == 0 {
		exchange.Failure = why
	}
	p.events.AddExchange(exchange)
}

// place completes an element that the last of the documents has described, with where that document is.
func (c caller) place(ctx context.Context, path []*world, element *driver.Element) *driver.Element {
	if element == nil || element.ViewportBox == nil {
		return element
	}
	box := *element.ViewportBox
	for _, outer := range slices.Backward(path[:len(path)-1]) {
		around, err := ask[*frameAround](ctx, c, outer, "frameAround", box, 0)
		if err != nil || around == nil {
			// The frame has gone since, which does not undo what was seen in it.
			element.ViewportBox = nil
			return element
		}
		box, element.Frames = around.Box, slices.Insert(element.Frames, 0, around.XPath)
	}
	scroll := read(c.page, func() driver.Point { return c.view.Scroll })
	element.ViewportBox, element.PageBox = rounded(box, driver.Point{}), rounded(box, scroll)
	return element
}

func rounded(box driver.Rect, by driver.Point) *driver.Rect {
	tenths := func(pixels float64) float64 { return math.Round(10*pixels) / 10 }
	return &driver.Rect{X: tenths(box.X + by.X), Y: tenths(box.Y + by.Y), Width: tenths(box.Width), Height: tenths(box.Height)}
}

// Document implements driver.Witness. The markup of each frame follows that of the top.
func (p *Page) Document(ctx context.Context) (*driver.Node, driver.Markup, error) {
	var all driver.Markup
	s := p.search(nil, 0)
	_, path, err := s.pick(ctx, pickRequest{})
	if err != nil {
		return nil, "", err
	}
	tree, err := s.snapshot(ctx, last(path), func(document *world) error {
		markup, err := ask[driver.Markup](ctx, s.caller, document, "markup", nil, 0)
		all += markup
		return err
	})
	return tree, all, s.failure(ctx, err)
}
