package cells

import (
	"image"
	"math"
	"slices"

	"golang.org/x/image/draw"

	"runner/internal/puzzle/style"
	"runner/internal/vision/stats"
)

// insideBoxes returns the picture with each box enlarged to fill its cell. The outlines then make a plain grid, with no signs.
func (s *rectified) insideBoxes() *image.RGBA {
	inset, inside := s.boxInset(), image.NewRGBA(s.picture.Rect)
	copy(inside.Pix, s.picture.Pix)
	for i := range s.cells {
		cell := s.box(i/s.cols, i%s.cols)
		draw.ApproxBiLinear.Scale(inside, cell, s.picture, cell.Inset(inset), draw.Src, nil)
	}
	return inside
}

// boxInset is how far inside its cell a box begins, in pixels. That is where the tone changes most in nearly all cells.
func (s *rectified) boxInset() int {
	const least, most = cellPixels / 16, cellPixels / 4
	var steps []float64
	for depth := least; depth <= most; depth++ {
		var changes []float64
		for i := range s.cells {
			cell := s.box(i/s.cols, i%s.cols)
			for side := range outwards {
				tone := func(by int) float64 { return meanColour(s.picture, strip(cell, style.Side(side), depth+by)).tone() }
				changes = append(changes, math.Abs(tone(2)-tone(0)))
			}
		}
		steps = append(steps, stats.Quantile(changes, 0.4))
	}
	// An outline has two flanks, and the inner one counts.
	best := stats.ArgMax(steps)
	for depth := best + 1; depth < min(len(steps), best+4); depth++ {
		if steps[depth] > 0.7*slices.Max(steps) {
			return least + depth
		}
	}
	return least + best
}

// boxOutlines returns places so many pixels apart on the outline of each box, counted from the grid's corner.
func (s *rectified) boxOutlines(step int) (places []image.Point) {
	inset := s.boxInset()
	for i := range s.cells {
		places = append(places, outlineOf(s.box(i/s.cols, i%s.cols).Sub(s.origin).Inset(inset), step)...)
	}
	return places
}
