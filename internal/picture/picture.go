// Package picture compares a screenshot with its baseline.
package picture

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"sync"

	"github.com/orisano/pixelmatch"

	"github.com/waymark/waymark/internal/diag"
)

// colourThreshold lets a grey move by 5 levels of 255. At pixelmatch's own 0.1, white passes for #e6e6e6.
const colourThreshold = 0.02

var markColour = color.RGBA{R: 255, A: 255}

// Difference is the outcome of a comparison.
type Difference struct {
	Same    bool
	Summary string
	DiffPNG []byte // The differences in red on the faded baseline; nil when Same.
}

// Compare passes two pictures of one size in which at most the fraction tolerance of the pixels differ. Pixels that
// differ only by anti-aliasing do not count.
func Compare(baselinePNG, actualPNG []byte, tolerance float64) (Difference, error) {
	if inRange := tolerance >= 0 && tolerance <= 1; !inRange {
		return Difference{}, diag.New(diag.Invalid, "the tolerance %v is not between 0 and 1", tolerance).
			WithHint("give the fraction of pixels that may differ: 0.01 is 1%%")
	}
	if len(actualPNG) > 0 && bytes.Equal(baselinePNG, actualPNG) {
		return Difference{Same: true, Summary: summarize(0, 1)}, nil
	}
	baseline, actual, err := decodeBoth(baselinePNG, actualPNG)
	if err != nil {
		return Difference{}, err
	}
	if was, is := baseline.Rect, actual.Rect; was != is {
		return differ(baseline, actual, fmt.Sprintf("the size is %dx%d, not %dx%d", is.Dx(), is.Dy(), was.Dx(), was.Dy()))
	}
	band := changedBand(baseline, actual)
	count, err := pixelmatch.MatchPixel(baseline.SubImage(band), actual.SubImage(band), pixelmatch.Threshold(colourThreshold))
	if err != nil {
		return Difference{}, diag.From(err)
	}
	total := baseline.Rect.Dx() * baseline.Rect.Dy()
	if float64(count)/float64(total) <= tolerance {
		return Difference{Same: true, Summary: summarize(count, total)}, nil
	}
	return differ(baseline, actual, summarize(count, total))
}

func decodeBoth(baselinePNG, actualPNG []byte) (baseline, actual *image.RGBA, err error) {
	var baselineErr error
	var decoding sync.WaitGroup
	decoding.Go(func() { baseline, baselineErr = decode(baselinePNG) })
	actual, err = decode(actualPNG)
	decoding.Wait()
	if baselineErr != nil {
		return nil, nil, diag.New(diag.Invalid, "the baseline cannot be read: %v", baselineErr).
			WithHint("restore it (with git lfs pull, if Git LFS holds it), or write it again with --update-snapshots")
	}
	if err != nil {
		return nil, nil, diag.New(diag.Invalid, "the screenshot cannot be read: %v", err)
	}
	return baseline, actual, nil
}

// decode returns an opaque picture, as seen on white.
func decode(data []byte) (*image.RGBA, error) {
	decoded, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	if opaque, ok := decoded.(*image.RGBA); ok {
		return opaque, nil
	}
	return onBackground(decoded, decoded.Bounds(), color.White), nil
}

func onBackground(picture image.Image, bounds image.Rectangle, background color.Color) *image.RGBA {
	canvas := image.NewRGBA(bounds)
	draw.Draw(canvas, bounds, image.NewUniform(background), image.Point{}, draw.Src)
	draw.Draw(canvas, picture.Bounds(), picture, image.Point{}, draw.Over)
	return canvas
}

// changedBand spans the rows that differ, and the two on either side that the test for anti-aliasing looks at.
func changedBand(a, b *image.RGBA) image.Rectangle {
	const margin = 2
	sameRow := func(y int) bool { return bytes.Equal(a.Pix[y*a.Stride:][:a.Stride], b.Pix[y*b.Stride:][:b.Stride]) }
	top, bottom := 0, a.Rect.Dy()
	for top < bottom && sameRow(top) {
		top++
	}
	for top < bottom && sameRow(bottom-1) {
		bottom--
	}
	return image.Rect(0, top-margin, a.Rect.Dx(), bottom+margin).Intersect(a.Rect)
}

// differ draws the differences. What only one of the pictures covers is marked whole.
func differ(baseline, actual *image.RGBA, summary string) (Difference, error) {
	shared := baseline.Rect.Intersect(actual.Rect)
	before, after := crop(baseline, shared), crop(actual, shared)
	if bytes.Equal(before.Pix, after.Pix) {
		// pixelmatch draws nothing for equal pictures. One level is below the threshold.
		after.Pix[0] ^= 1
	}
	var marked image.Image
	_, err := pixelmatch.MatchPixel(before, after,
		pixelmatch.Threshold(colourThreshold), pixelmatch.Alpha(0.2), pixelmatch.DiffColor(markColour), pixelmatch.WriteTo(&marked))
	if err != nil {
		return Difference{}, diag.From(err)
	}
	if whole := baseline.Rect.Union(actual.Rect); whole != shared {
		marked = onBackground(marked, whole, markColour)
	}
	var encoded bytes.Buffer
	if err := (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&encoded, marked); err != nil {
		return Difference{}, diag.From(err)
	}
	return Difference{Summary: summary, DiffPNG: encoded.Bytes()}, nil
}

// crop copies, where SubImage would not: pixelmatch reads past the rows of a narrowed picture.
func crop(picture *image.RGBA, bounds image.Rectangle) *image.RGBA {
	if picture.Rect == bounds {
		return picture
	}
	cropped := image.NewRGBA(bounds)
	draw.Draw(cropped, bounds, picture, bounds.Min, draw.Src)
	return cropped
}

func summarize(count, total int) string {
	percent := 100 * float64(count) / float64(total)
	share := fmt.Sprintf("%.2f%%", percent)
	if percent < 0.01 {
		share = "under 0.01%"
	}
	switch count {
	case 0:
		return "no pixels differ"
	case 1:
		return fmt.Sprintf("1 pixel differs (%s)", share)
	default:
		return fmt.Sprintf("%d pixels differ (%s)", count, share)
	}
}
