package picture

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"math"
	"testing"

	"github.com/waymark/waymark/internal/diag"
)

type patch struct {
	area   image.Rectangle
	colour color.Color
}

func page(tb testing.TB, width, height int, patches ...patch) []byte {
	tb.Helper()
	canvas := image.NewNRGBA(image.Rect(0, 0, width, height))
	for _, p := range append([]patch{{canvas.Rect, color.White}}, patches...) {
		draw.Draw(canvas, p.area, image.NewUniform(p.colour), image.Point{}, draw.Src)
	}
	var encoded bytes.Buffer
	if err := png.Encode(&encoded, canvas); err != nil {
		tb.Fatal(err)
	}
	return encoded.Bytes()
}

func TestVerdicts(t *testing.T) {
	box, dark := image.Rect(10, 10, 20, 20), patch{image.Rect(0, 0, 50, 100), color.Black}
	edge := func(level uint8) patch { return patch{image.Rect(50, 0, 51, 100), color.Gray{level}} }
	white := page(t, 100, 100)
	for name, c := range map[string]struct {
		baseline, actual []byte
		tolerance        float64
		same             bool
		summary          string
	}{
		"equal":            {white, white, 0, true, "no pixels differ"},
		"transparent":      {white, page(t, 100, 100, patch{box, color.Transparent}), 0, true, "no pixels differ"},
		"rounding":         {white, page(t, 100, 100, patch{box, color.Gray{253}}), 0, true, "no pixels differ"},
		"anti-aliasing":    {page(t, 100, 100, dark, edge(100)), page(t, 100, 100, dark, edge(160)), 0, true, "no pixels differ"},
		"a light shade":    {white, page(t, 100, 100, patch{box, color.Gray{0xf5}}), 0, false, "100 pixels differ (1.00%)"},
		"at the tolerance": {white, page(t, 100, 100, patch{box, color.Black}), 0.01, true, "100 pixels differ (1.00%)"},
		"over it":          {white, page(t, 100, 100, patch{box, color.Black}), 0.009, false, "100 pixels differ (1.00%)"},
		"the last pixel": {
			page(t, 200, 100), page(t, 200, 100, patch{image.Rect(199, 99, 200, 100), color.Black}), 0, false, "1 pixel differs (under 0.01%)",
		},
		"size": {white, page(t, 100, 120), 1, false, "the size is 100x120, not 100x100"},
	} {
		got, err := Compare(c.baseline, c.actual, c.tolerance)
		if err != nil || got.Same != c.same || got.Summary != c.summary || (got.DiffPNG == nil) != c.same {
			t.Errorf("%s: got %v, %q, %d bytes, %v", name, got.Same, got.Summary, len(got.DiffPNG), err)
		}
	}
}

func TestDiffMarksChangesOnAFadedPicture(t *testing.T) {
	kept, added := patch{image.Rect(0, 0, 5, 5), color.Black}, patch{image.Rect(10, 10, 20, 20), color.Black}
	for name, c := range map[string]struct {
		actual []byte
		marked []image.Point
	}{
		"content": {page(t, 40, 40, kept, added), []image.Point{{15, 15}}},
		"size":    {page(t, 30, 50, kept), []image.Point{{35, 5}, {5, 45}}},
		"both":    {page(t, 50, 30, kept, added), []image.Point{{15, 15}, {45, 5}, {5, 35}}},
	} {
		got, err := Compare(page(t, 40, 40, kept), c.actual, 0)
		if err != nil {
			t.Fatal(err)
		}
		diff, err := decode(got.DiffPNG)
		if err != nil {
			t.Fatal(err)
		}
		for _, point := range c.marked {
			if colour := diff.RGBAAt(point.X, point.Y); colour != markColour {
				t.Errorf("%s: %v is %v, not marked", name, point, colour)
			}
		}
		if faded := diff.RGBAAt(0, 0); faded.R != faded.G || faded.R < 180 || faded.R > 240 {
			t.Errorf("%s: black faded to %v", name, faded)
		}
	}
}

func TestBadInput(t *testing.T) {
	good := page(t, 5, 5)
	for name, c := range map[string]struct {
		baseline, actual []byte
		tolerance        float64
	}{
		"baseline":   {[]byte("version https://git-lfs"), good, 0},
		"screenshot": {good, good[:40], 0},
		"nothing":    {nil, nil, 0},
		"percent":    {good, good, 5},
		"NaN":        {good, good, math.NaN()},
	} {
		if got, err := Compare(c.baseline, c.actual, c.tolerance); got.Same || !diag.Is(err, diag.Invalid) {
			t.Errorf("%s: got %v, %v", name, got.Same, err)
		}
	}
}

func BenchmarkCompare(b *testing.B) {
	baseline, actual := page(b, 1280, 720), page(b, 1280, 720, patch{image.Rect(10, 10, 90, 40), color.Black})
	for name, tolerance := range map[string]float64{"passing": 0.1, "failing": 0} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if _, err := Compare(baseline, actual, tolerance); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
