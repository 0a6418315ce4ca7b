package cells

import (
	"fmt"
	"image"
	"math"

	"runner/internal/puzzle/style"
	"runner/runner/board"
)

// refusePaintedGaps refuses a screenshot that has a patch of paint between its boxes or islands.
// Such a board has no lines that a cover would break. A gap must show the page, so any other even colour there is paint.
func (s *rectified) refusePaintedGaps() error {
	// A patch is broader than any bridge or sign.
	const step, reach, fine = cellPixels / 8, cellPixels / 6, cellPixels / 16
	if s.looks.Layout != style.Boxes && s.looks.Layout != style.Islands {
		return nil
	}
	var gaps []image.Point
	var colours []rgb
	islands := s.islands()
	for y := 0; y <= s.rows*cellPixels; y += step {
		for x := 0; x <= s.cols*cellPixels; x += step {
			if at := image.Pt(x, y); s.isGap(at, islands) {
				gaps, colours = append(gaps, at), append(colours, s.colourAt(at))
			}
		}
	}
	page := medianColour(colours)
	// Islands fill too many cells for seemsExact, which goes by those.
	if !s.exact && !seemsOneColour(colours, page) {
		return nil
	}
	err := s.refusePaint(gaps, reach, page)
	if err == nil && s.looks.Layout == style.Boxes {
		// A cover that hardly reaches a gap still wipes out an outline, however narrow the place.
		err = s.refusePaint(s.boxOutlines(fine), fine, page)
	}
	return err
}

// refusePaint refuses a board that has one even colour, not the page's, all around any of the places.
func (s *rectified) refusePaint(places []image.Point, reach int, page rgb) error {
	for _, at := range places {
		if s.colourAt(at).minus(page).size() > 3*s.alike && s.isOnePaint(at, reach) {
			return s.coveredAt(at)
		}
	}
	return nil
}

func (s *rectified) coveredAt(at image.Point) error {
	cell := board.Pos{Row: min(at.Y/cellPixels, s.rows-1), Col: min(at.X/cellPixels, s.cols-1)}
	return &board.Doubt{Reason: fmt.Sprintf("something covers the board near %v: close any dialog or notification, and keep fingers off it", cell)}
}

// seemsOneColour tells a screenshot by its gaps or grounds. No camera makes most of them one colour, unless white or black.
func seemsOneColour(colours []rgb, usual rgb) bool {
	const black = 40
	return usual.most() < saturated && usual.most() >= black && 2*len(within(colours, usual, 0.5)) >= len(colours)
}

// isGap reports whether a place, counted from the grid's corner, lies in no box or island, which a highlight may fill.
func (s *rectified) isGap(at image.Point, islands map[image.Point]float64) bool {
	if s.looks.Layout == style.Boxes {
		return at.X%cellPixels == 0 || at.Y%cellPixels == 0
	}
	for cell, radius := range islands {
		if away := at.Add(s.origin).Sub(middle(s.box(cell.Y, cell.X))); math.Hypot(float64(away.X), float64(away.Y)) < radius {
			return false
		}
	}
	return true
}

func (s *rectified) colourAt(at image.Point) rgb {
	return meanColour(s.picture, image.Rect(0, 0, 1, 1).Add(at).Add(s.origin))
}

func (s *rectified) isOnePaint(around image.Point, reach int) bool {
	colour := s.colourAt(around)
	for y := -reach; y <= reach; y++ {
		for x := -reach; x <= reach; x++ {
			if s.colourAt(around.Add(image.Pt(x, y))).minus(colour).size() > s.alike {
				return false
			}
		}
	}
	return true
}
