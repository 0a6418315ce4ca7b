package vision

import (
	"image"
	"image/color"

	"runner/runner/board"
)

// Notes is what Overlay draws besides the grid. Everything is optional.
type Notes struct {
	// Labels holds a short text for each cell in reading order, or "" for none.
	Labels []string
	// Tags are short texts anywhere else.
	Tags []Tag
	// Doubtful cells are highlighted.
	Doubtful []board.Pos
	// Path is the way of the stylus. Grid.Point gives the place of a cell.
	Path []Stop
	// Keys are touched too, but left out of the path, since a trip for each digit would hide the board.
	Keys []Tag
	// KeepSize leaves a picture with small cells as large as it is.
	KeepSize bool
}

// Tag is a text whose middle lies so many cells from the grid's first corner.
type Tag struct {
	Row, Col float64
	Text     string
}

// Stop is a point on the way of the stylus.
type Stop struct {
	At Point
	// Touch is whether the stylus touches here, and Drag whether it came here along the glass.
	Touch, Drag bool
}

var (
	lineColour   = color.NRGBA{0, 214, 143, 255}
	doubtColour  = color.NRGBA{255, 45, 85, 255}
	doubtTint    = color.NRGBA{255, 45, 85, 80}
	travelColour = color.NRGBA{30, 120, 255, 190}
	touchColour  = color.NRGBA{255, 140, 0, 255}
	startColour  = color.NRGBA{30, 120, 255, 255}
	shadeColour  = color.NRGBA{16, 20, 28, 215}
	white        = color.NRGBA{255, 255, 255, 255}
)

// Overlay returns a copy of the picture with the grid and the notes drawn on it, enlarged if the
// cells are too small for their labels. With the zero Grid it draws only the path.
func Overlay(picture *image.RGBA, grid Grid, notes Notes) *image.RGBA {
	const legibleCell, largestSide = 56.0, 2600.0
	if !usable(picture) {
		return &image.RGBA{}
	}
	size := picture.Rect.Size()
	longer := float64(max(size.X, size.Y))
	cell, zoom := longer/24, 1.0
	if grid.Rows > 0 && grid.CellPixels() >= 1 {
		cell = grid.CellPixels()
	}
	if grid.Rows > 0 && !notes.KeepSize {
		zoom = max(1, min(legibleCell/cell, largestSide/longer))
	}
	c := newCanvas(resize(picture, image.Pt(int(float64(size.X)*zoom), int(float64(size.Y)*zoom))), zoom)
	unit := min(cell, longer/10)
	if grid.Rows > 0 {
		drawLines(c, grid, unit)
		drawDoubts(c, grid, notes.Doubtful, unit)
	}
	drawPath(c, notes.Path, unit)
	drawKeys(c, grid, notes.Keys, unit)
	drawTags(c, grid, append(labelTags(c, grid, notes.Labels, unit*tagHeight), notes.Tags...), unit*tagHeight)
	return c.picture
}

func drawLines(c *canvas, g Grid, unit float64) {
	width := func(line, last int) float64 {
		if line == 0 || line == last {
			return unit * 0.06
		}
		return unit * 0.03
	}
	for row := range g.Rows + 1 {
		for col := range g.Cols + 1 {
			r, k := float64(row), float64(col)
			if col < g.Cols {
				c.line(g.Point(r, k), g.Point(r, k+1), width(row, g.Rows))
			}
			if row < g.Rows {
				c.line(g.Point(r, k), g.Point(r+1, k), width(col, g.Cols))
			}
		}
	}
	c.paint(lineColour)
}

func drawDoubts(c *canvas, g Grid, cells []board.Pos, unit float64) {
	outline := func(p board.Pos) []Point {
		r, k := float64(p.Row), float64(p.Col)
		return []Point{g.Point(r, k), g.Point(r, k+1), g.Point(r+1, k+1), g.Point(r+1, k)}
	}
	for _, cell := range cells {
		c.polygon(outline(cell)...)
	}
	c.paint(doubtTint)
	for _, cell := range cells {
		corners := outline(cell)
		for i, corner := range corners {
			c.line(corner, corners[(i+1)%len(corners)], unit*0.08)
		}
	}
	c.paint(doubtColour)
}

func drawPath(c *canvas, path []Stop, unit float64) {
	if len(path) == 0 {
		return
	}
	legs := func(drag bool, width float64, colour color.Color) {
		for i, stop := range path[1:] {
			if stop.Drag == drag {
				c.line(path[i].At, stop.At, width)
			}
		}
		c.paint(colour)
	}
	legs(false, unit*0.045, travelColour)
	legs(true, unit*0.11, touchColour)
	c.disc(path[0].At, unit*0.21)
	c.paint(startColour)
	var touches []Point
	for _, stop := range path {
		if stop.Touch {
			touches = append(touches, stop.At)
		}
	}
	drawTouches(c, touches, unit)
}

func drawTouches(c *canvas, touches []Point, unit float64) {
	discs := func(radius float64, colour color.Color) {
		for _, at := range touches {
			c.disc(at, radius)
		}
		c.paint(colour)
	}
	discs(unit*0.14, white)
	discs(unit*0.105, touchColour)
}

// drawKeys puts each name above its touch, clear of the key's own label.
func drawKeys(c *canvas, g Grid, keys []Tag, unit float64) {
	for _, key := range keys {
		drawTouches(c, []Point{g.Point(key.Row, key.Col)}, unit)
		key.Row -= 0.45 * unit / g.CellPixels()
		drawTags(c, g, []Tag{key}, unit*tagHeight)
	}
}

const tagHeight = 0.3

// labelTags puts each label in its cell's upper left corner, so that the cell itself can still be seen.
func labelTags(c *canvas, g Grid, labels []string, height float64) (tags []Tag) {
	for i, label := range labels[:min(len(labels), g.Rows*g.Cols)] {
		if label != "" {
			half := c.textWidth(label, height) / 2 / g.CellPixels()
			tags = append(tags, Tag{float64(i/g.Cols) + 0.22, float64(i%g.Cols) + min(0.13+half, 0.5), label})
		}
	}
	return tags
}

func drawTags(c *canvas, g Grid, tags []Tag, height float64) {
	for _, tag := range tags {
		at, reach := g.Point(tag.Row, tag.Col), Point{X: max(0, c.textWidth(tag.Text, height)/2-height*0.3)}
		c.line(at.Sub(reach), at.Add(reach), height*1.2)
	}
	c.paint(shadeColour)
	for _, tag := range tags {
		c.text(tag.Text, g.Point(tag.Row, tag.Col), height, white)
	}
}
