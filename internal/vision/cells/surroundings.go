package cells

import (
	"image"
	"image/color"
	"math"
	"slices"

	"golang.org/x/image/draw"

	"runner/internal/vision"
	"runner/internal/vision/sites"
	"runner/internal/vision/stats"
	"runner/runner/board"
)

// surroundings is the screen around a grid, straightened.
type surroundings struct {
	grid vision.Grid
	// pixels is the side of a cell, and board the part that the puzzle takes.
	pixels int
	board  image.Rectangle
	tones  *image.Gray
}

// label is a number that stands by itself.
type label struct {
	number int
	centre vision.Point
	height float64
}

func newSurroundings(shot board.Picture, grid vision.Grid) surroundings {
	const gridPixels, reach = 420, 2
	longer := max(grid.Rows, grid.Cols)
	var lines [4]int
	for edge, step := range outwards {
		for ; lines[edge] < reach*longer; lines[edge]++ {
			out := float64(lines[edge])
			row, col := float64(grid.Rows)/2, float64(grid.Cols)/2
			p := grid.Point(row+float64(step.Y)*(row+out), col+float64(step.X)*(col+out))
			if !image.Pt(int(p.X), int(p.Y)).In(shot.Image.Rect) || isOffScreen(shot, p) {
				break
			}
		}
	}
	s := surroundings{grid: grid.Grow(lines[0], lines[1], lines[2], lines[3]), pixels: max(4, gridPixels/longer)}
	s.board = image.Rect(0, 0, grid.Cols*s.pixels, grid.Rows*s.pixels).Add(image.Pt(lines[3], lines[0]).Mul(s.pixels))
	s.tones = vision.Tones(s.grid.Straighten(shot.Image, s.pixels))
	return s
}

func isOffScreen(shot board.Picture, p vision.Point) bool {
	on := onScreen(shot, p)
	return min(on.X, on.Y) < 0 || max(on.X, on.Y) > 1
}

func (s surroundings) inShot(p vision.Point) vision.Point {
	return s.grid.Point(p.Y/float64(s.pixels), p.X/float64(s.pixels))
}

// labels reads the words outside the board, dark on light and light on dark, that are one of the numbers.
func (s surroundings) labels(numbers []int) []label {
	const contrast, shortest, tallest, mostRead = 22, 7, 80, 150
	var labels []label
	for _, sign := range []int{1, -1} {
		var glyphs []image.Rectangle
		for _, box := range vision.Spots(s.tones, float32(sign*contrast)) {
			if size := box.Size(); size.Y >= shortest && size.Y <= tallest && size.X <= size.Y*3/2 && !box.Overlaps(s.board) && len(glyphs) < 10*mostRead {
				glyphs = append(glyphs, box)
			}
		}
		found := words(glyphs)
		labels = append(labels, s.read(found[:min(len(found), mostRead)], sign, numbers)...)
	}
	return labels
}

// words joins the glyphs that stand close together, and keeps the words that could be a number.
func words(glyphs []image.Rectangle) (joined []image.Rectangle) {
	slices.SortFunc(glyphs, func(a, b image.Rectangle) int { return a.Min.X - b.Min.X })
	for _, glyph := range glyphs {
		at := slices.IndexFunc(joined, func(word image.Rectangle) bool {
			gap := glyph.Min.X - word.Max.X
			level := math.Abs(float64(glyph.Max.Y-word.Max.Y)) < float64(min(word.Dy(), glyph.Dy()))/3
			return level && gap > -2 && gap < word.Dy()/2
		})
		if at < 0 {
			joined = append(joined, glyph)
		} else {
			joined[at] = joined[at].Union(glyph)
		}
	}
	return slices.DeleteFunc(joined, func(word image.Rectangle) bool { return word.Dx() > 2*word.Dy() })
}

// read sets each word in a cell of its own, all at one size, and keeps those that are one of the numbers.
// Sign is 1 for light ink and -1 for dark.
func (s surroundings) read(words []image.Rectangle, sign int, numbers []int) (labels []label) {
	const pitch = 2 * cellPixels
	sheet, places := image.NewRGBA(image.Rect(0, 0, pitch, pitch*len(words))), make([]sites.Site, len(words))
	for i, word := range words {
		part := word.Inset(-max(2, word.Dy()/5)).Intersect(s.tones.Rect)
		var around []float64
		for x := part.Min.X; x < part.Max.X; x++ {
			around = append(around, float64(s.tones.GrayAt(x, part.Min.Y).Y), float64(s.tones.GrayAt(x, part.Max.Y-1).Y))
		}
		tile, size := image.Rect(0, i*pitch, pitch, (i+1)*pitch), part.Size().Mul(cellPixels*2/5).Div(word.Dy())
		draw.Draw(sheet, tile, image.NewUniform(color.Gray{Y: uint8(stats.Quantile(around, 0.5))}), image.Point{}, draw.Src)
		draw.BiLinear.Scale(sheet, image.Rectangle{Max: size}.Add(middle(tile).Sub(size.Div(2))), s.tones, part, draw.Src, nil)
		places[i] = sites.Site{Centre: middle(tile), Outside: true}
	}
	for i, sight := range sites.Read(sheet, places, false) {
		if number, chance := sight.Number(); chance > 0.5 && float64(sign)*rgbFrom(sight.Ink).tone() > 0 && slices.Contains(numbers, number) {
			word := words[i]
			centre := vision.Point{X: float64(word.Min.X+word.Max.X) / 2, Y: float64(word.Min.Y+word.Max.Y) / 2}
			labels = append(labels, label{number, centre, float64(word.Dy())})
		}
	}
	return labels
}
