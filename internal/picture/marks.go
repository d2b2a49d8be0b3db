package picture

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"strconv"

	"golang.org/x/image/font"
	"golang.org/x/image/font/basicfont"
	"golang.org/x/image/math/fixed"
)

var markColours = []color.RGBA{{0xd6, 0x1f, 0x69, 0xff}, {0x1d, 0x63, 0xd8, 0xff}, {0x0a, 0x7d, 0x4b, 0xff}, {0xb4, 0x53, 0x09, 0xff}, {0x7c, 0x3a, 0xed, 0xff}}

// Marked draws a frame around each box of a PNG, with its number from 1. A box has x, y, width and height.
func Marked(picture []byte, boxes [][4]int) ([]byte, error) {
	return redrawn(picture, func(canvas *image.RGBA) { drawMarks(canvas, boxes) })
}

// Masked paints over each box of a PNG.
func Masked(picture []byte, boxes [][4]int) ([]byte, error) {
	if len(boxes) == 0 {
		return picture, nil
	}
	return redrawn(picture, func(canvas *image.RGBA) {
		for _, box := range boxes {
			draw.Draw(canvas, rectOf(box), image.Black, image.Point{}, draw.Src)
		}
	})
}

func rectOf(box [4]int) image.Rectangle {
	return image.Rect(box[0], box[1], box[0]+box[2], box[1]+box[3])
}

func redrawn(picture []byte, change func(*image.RGBA)) ([]byte, error) {
	canvas, err := decode(picture)
	if err != nil {
		return nil, err
	}
	change(canvas)
	var changed bytes.Buffer
	err = (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&changed, canvas)
	return changed.Bytes(), err
}

func drawMarks(canvas *image.RGBA, boxes [][4]int) {
	face := basicfont.Face7x13
	for at, box := range boxes {
		frame, ink := rectOf(box), image.NewUniform(markColours[at%len(markColours)])
		if !frame.Overlaps(canvas.Rect) {
			continue
		}
		outer, number := frame.Inset(-1), strconv.Itoa(at+1)
		corner := image.Pt(max(outer.Min.X, 0), max(outer.Min.Y-face.Height+3, 0))
		for _, part := range []image.Rectangle{
			{outer.Min, image.Pt(outer.Max.X, frame.Min.Y)},
			{image.Pt(outer.Min.X, frame.Max.Y), outer.Max},
			{outer.Min, image.Pt(frame.Min.X, outer.Max.Y)},
			{image.Pt(frame.Max.X, outer.Min.Y), outer.Max},
			{corner, corner.Add(image.Pt(face.Advance*len(number)+3, face.Height))},
		} {
			draw.Draw(canvas, part, ink, image.Point{}, draw.Src)
		}
		(&font.Drawer{Dst: canvas, Src: image.White, Face: face, Dot: fixed.P(corner.X+2, corner.Y+face.Ascent)}).DrawString(number)
	}
}
