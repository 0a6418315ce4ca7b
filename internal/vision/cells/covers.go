package cells

import (
	"image"
	"math"
	"slices"

	"runner/internal/puzzle/style"
	"runner/internal/vision/sites"
)

// hidePaintedCells takes the cells of a screenshot for hidden that have a patch of paint on one side of their middle.
// A faint bubble or toast leaves much of a figure to be read, and would still take the tap.
// Unlike a gap, a cell may have any ground, so paint is told by its lack of symmetry.
func (s *rectified) hidePaintedCells() {
	// Paths and signs between the cells leave patches too, but not inside boxes, and the walls of a variant do not.
	if !s.exact || s.between != nil && s.looks.Layout != style.Boxes && !slices.ContainsFunc(s.looks.Cells, isEntered) {
		return
	}
	pictured := slices.ContainsFunc(s.looks.Cells, func(l style.Look) bool { return l.Figure == style.Symbol || l.Figure == style.Picture })
	var patched []*cell
	var around image.Rectangle
	for i := range s.cells {
		c := &s.cells[i]
		figure := c.sight.Figure()
		solid := figure.IsShape() && figure != style.Diagram || pictured && figure != style.Plain || c.piece != nil
		if !solid && c.isPatched(s.alike) {
			patched, around = append(patched, c), around.Union(c.box)
		}
	}
	// What cells all over the board have is the theme's. The edge of a cover runs along one line of them.
	if len(patched) <= 4 || min(around.Dx(), around.Dy()) == cellPixels {
		for _, c := range patched {
			*c.sight = c.sight.With(map[style.Figure]float64{sites.Hidden: 1})
		}
	}
}

// upperMiddle is one half of the pixels that no cursor and no raised neighbour reaches.
var upperMiddle = pixelsWhere(func(x, y float64) bool { return y < 0 && max(math.Abs(x), -y) < 0.3 })

// isPatched reports whether several even spots differ from those opposite them. A highlight or a tile would be symmetric.
func (c *cell) isPatched(alike float64) bool {
	const several, even = 5, 1.5
	colour := func(pixel int) rgb { return c.ink[pixel].plus(c.backgroundAt(pixel)) }
	ink := rgbFrom(c.sight.Ink)
	isPaint := func(pixel int) bool {
		here := colour(pixel)
		inked := c.sight.Figure() == style.Number && here.minus(rgbFrom(c.sight.Ground)).minus(ink).size() < ink.size()/3
		return !inked && !c.flagged[pixel] &&
			!slices.ContainsFunc([]int{-side, -1, 1, side}, func(step int) bool { return colour(pixel+step).minus(here).size() > even })
	}
	differing := 0
	for _, pixel := range upperMiddle {
		if opposite := len(c.ink) - 1 - pixel; colour(pixel).minus(colour(opposite)).size() > 1.5*alike && isPaint(pixel) && isPaint(opposite) {
			differing++
		}
	}
	return differing >= several
}
