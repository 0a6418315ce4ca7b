package cells

import (
	"image"
	"slices"

	"runner/internal/puzzle/style"
)

// refusePaintedLines refuses a screenshot in which a patch of paint wipes out a line of the grid and ends inside a cell.
// The game's own paint may hide a line too, as between two black cells, but fills its cells whole.
func (s *rectified) refusePaintedLines(screenshot bool) error {
	if !s.exact || !s.looks.Layout.IsRuled() && s.looks.Layout != style.Crossed {
		return nil
	}
	// A patch is broader than any wall or dot on a line.
	reach := cellPixels / 8
	if s.looks.Edges.Has(style.Disc) || s.looks.Corners.Has(style.Disc) {
		reach = cellPixels / 4
	}
	grounds := make([]rgb, len(s.cells))
	for i := range s.cells {
		grounds[i] = s.cells[i].background
	}
	ground := medianColour(grounds)
	// A sharp and level photo seems exact too, but its shadows would pass for paint.
	if !screenshot && !seemsOneColour(grounds, ground) {
		return nil
	}
	for i := range s.cells {
		row, col := i/s.cols, i%s.cols
		for _, at := range s.bareLines(row, col) {
			if paint := s.colourAt(at); s.isForeign(paint, ground) && s.isOnePaint(at, reach) && s.endsNear(row, col, paint, ground) {
				return s.coveredAt(image.Pt(col, row).Mul(cellPixels))
			}
		}
	}
	return nil
}

// isForeign is false for the page, which shows between round tiles, and for the game's error marks, which may lie on lines.
func (s *rectified) isForeign(paint, ground rgb) bool {
	return min(paint.minus(ground).size(), paint.minus(s.page).size()) > 1.5*s.alike &&
		(s.looks.Errors == style.Unnamed || !isOfHue(paint, s.looks.Errors))
}

// bareLines returns places on the lines around a cell. A path or pipe may be as broad as a patch, but keeps away from the corners.
func (s *rectified) bareLines(row, col int) []image.Point {
	const step, nearCorner = cellPixels / 16, cellPixels / 5
	places := outlineOf(s.box(row, col).Sub(s.origin), step)
	if !s.looks.Edges.Has(style.Path) && !hasFigure(s.looks.Cells, style.Pipe) {
		return places
	}
	return slices.DeleteFunc(places, func(at image.Point) bool {
		along := (at.X + at.Y) % cellPixels
		return min(along, cellPixels-along) > nearCorner
	})
}

// endsNear reports whether paint gives way to the ground inside a cell, or inside one next to it.
func (s *rectified) endsNear(row, col int, paint, ground rgb) bool {
	for r := max(0, row-1); r <= min(s.rows-1, row+1); r++ {
		for c := max(0, col-1); c <= min(s.cols-1, col+1); c++ {
			if s.showsBoth(s.box(r, c).Sub(s.origin), paint, ground) {
				return true
			}
		}
	}
	return false
}

// showsBoth reports whether a cell has even spots of both colours near its rim, where its figure seldom reaches.
func (s *rectified) showsBoth(box image.Rectangle, a, b rgb) bool {
	const inset, reach = cellPixels / 8, 2
	spots := outlineOf(box.Inset(inset), inset)
	shows := func(colour rgb) bool {
		return slices.ContainsFunc(spots, func(at image.Point) bool {
			return s.colourAt(at).minus(colour).size() <= s.alike/2 && s.isOnePaint(at, reach)
		})
	}
	return shows(a) && shows(b)
}

// outlineOf returns places so many pixels apart on the outline of a square.
func outlineOf(box image.Rectangle, step int) (places []image.Point) {
	for along := 0; along < box.Dx(); along += step {
		places = append(places, image.Pt(box.Min.X+along, box.Min.Y), image.Pt(box.Max.X, box.Min.Y+along),
			image.Pt(box.Max.X-along, box.Max.Y), image.Pt(box.Min.X, box.Max.Y-along))
	}
	return places
}
