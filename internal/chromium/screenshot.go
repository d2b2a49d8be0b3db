package chromium

import (
	"cmp"
	"context"
	"errors"
	"math"
	"time"

	"github.com/chromedp/cdproto/page"

	"github.com/waymark/waymark/internal/chromium/cdp"
	"github.com/waymark/waymark/internal/diag"
	"github.com/waymark/waymark/internal/driver"
)

const (
	framesPerSecond = 60
	mostKeyframes   = 600
)

type pageMetrics struct {
	ScrollX      float64 `json:"scrollX"`
	ScrollY      float64 `json:"scrollY"`
	ScrollWidth  float64 `json:"scrollWidth"`
	ScrollHeight float64 `json:"scrollHeight"`
	InnerWidth   float64 `json:"innerWidth"`
	InnerHeight  float64 `json:"innerHeight"`
}

// shooting is one call of Screenshot.
type shooting struct {
	*search
	driver.Shot
	steadiness string
	// posed are the documents to put back as they were.
	posed          []*world
	heldAnimations int
}

// How a page is held still; see web/page/pose.ts.
const (
	steadyForAGlimpse  = "glimpse"
	steadyForABaseline = "baseline"
)

// Screenshot implements driver.Page.
func (p *Page) Screenshot(ctx context.Context, shot driver.Shot, timeout time.Duration) ([][]byte, error) {
	s := &shooting{search: p.search(shot.Target, timeout), Shot: shot}
	if shot.Steady {
		s.steadiness = steadyForABaseline
	}
	p.glimpse.await()
	defer s.unpose()
	pictures, err := s.take(ctx)
	return pictures, s.failure(ctx, err)
}

func (s *shooting) take(ctx context.Context) ([][]byte, error) {
	// Only the picture of a failure is taken while a navigation hangs, which would hold back everything below.
	if read(s.page, s.isLeaving) && s.timeout == 0 {
		cdp.Send(s.session, page.StopLoading, cdp.None{})
	}
	params := page.CaptureScreenshotParams{OptimizeForSpeed: new(true)}
	times := []float64{0}
	var document *world
	if s.Target != nil || s.Clip != nil || s.FullPage || s.Keyframes != 0 {
		found, path, err := s.pick(ctx, pickRequest{Reveal: s.Target != nil && s.Keyframes == 0})
		if err != nil {
			return nil, err
		}
		document = last(path)
		if times, err = s.holdAnimations(ctx, document); err != nil {
			return nil, err
		}
		if params.Clip, params.CaptureBeyondViewport, err = s.clip(ctx, path, found.Box); err != nil {
			return nil, err
		}
	}
	if err := s.pose(ctx); err != nil {
		return nil, err
	}
	s.patience = max(s.patience, min(6*s.timeout, housekeepingTimeout)) // Encoding a long page takes its time.
	var pictures [][]byte
	for _, at := range times {
		if s.Keyframes != 0 {
			if _, err := ask[any](ctx, s.caller, document, "seekAnimations", at, 0); err != nil {
				return nil, err
			}
		}
		picture, err := roundTrip(ctx, s.caller, cdp.Send(s.session, page.CaptureScreenshot, params))
		if err != nil {
			return nil, err
		}
		pictures = append(pictures, picture.Data)
	}
	return pictures, nil
}

// holdAnimations returns the times at which to take pictures, in milliseconds.
func (s *shooting) holdAnimations(ctx context.Context, document *world) ([]float64, error) {
	if s.Keyframes == 0 {
		return []float64{0}, nil
	}
	s.posed = append(s.posed, document)
	length, err := ask[float64](ctx, s.caller, document, "holdAnimations", nil, s.timeout)
	if err != nil {
		return nil, err
	}
	count := s.Keyframes
	if count < 0 {
		count = int(math.Ceil(length/1000*framesPerSecond)) + 1
	}
	if count > mostKeyframes {
		return nil, diag.New(diag.Unsuitable, "that would be %d pictures, and the limit is %d", count, mostKeyframes)
	}
	times := make([]float64, count)
	for i := range times {
		times[i] = length * float64(i) / float64(count-1)
	}
	return times, nil
}

// clip returns nil for the viewport. Reaching beyond it makes the browser lay the page out again, so that is avoided.
func (s *shooting) clip(ctx context.Context, path []*world, box driver.Rect) (*page.Viewport, *bool, error) {
	view, err := ask[pageMetrics](ctx, s.caller, path[0], "pageMetrics", nil, 0)
	switch {
	case err != nil:
	case s.Target != nil:
		box, err = s.boxInTop(ctx, path, box)
	case s.FullPage:
		box = *cmp.Or(s.Clip, &driver.Rect{Width: view.ScrollWidth, Height: view.ScrollHeight})
		box.X, box.Y = box.X-view.ScrollX, box.Y-view.ScrollY
	case s.Clip != nil:
		box = *s.Clip
	default:
		return nil, nil, nil
	}
	beyond := box.X < 0 || box.Y < 0 || box.X+box.Width > view.InnerWidth || box.Y+box.Height > view.InnerHeight
	left, top := math.Floor(box.X+view.ScrollX+0.01), math.Floor(box.Y+view.ScrollY+0.01)
	width, height := math.Ceil(box.X+view.ScrollX+box.Width-left-0.01), math.Ceil(box.Y+view.ScrollY+box.Height-top-0.01)
	return &page.Viewport{X: left, Y: top, Width: max(width, 1), Height: max(height, 1), Scale: 1}, &beyond, err
}

func (s *shooting) pose(ctx context.Context) error {
	masks := map[*world][]driver.Locator{}
	for _, mask := range s.Masks {
		inFrames := s.page.search(&mask, s.timeout)
		inFrames.frameMayBeAbsent = true
		if err := inFrames.repeat(ctx, func(path []*world) error {
			masks[last(path)] = append(masks[last(path)], mask)
			return s.adoptClosedRoots(ctx, last(path))
		}); err != nil {
			return err
		}
	}
	for _, document := range read(s.page, s.allDocuments) {
		if !document.holdsSecret && s.steadiness == "" && masks[document] == nil {
			continue
		}
		s.posed = append(s.posed, document)
		held, err := ask[int](ctx, s.caller, document, "pose", map[string]any{"masks": masks[document], "steady": s.steadiness}, 0)
		if s.heldAnimations += held; err != nil && !errors.Is(err, errLostDocument) {
			return err
		}
	}
	return nil
}

// unpose may be called from any goroutine.
func (s *shooting) unpose() {
	for _, document := range s.posed {
		document.send(`() => waymark.call("unpose", null, {})`, true)
	}
}
