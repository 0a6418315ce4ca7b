package cells

import (
	"image"
	"image/color"
	"image/draw"
	"math"
	"slices"
	"strings"

	"runner/internal/puzzle/style"
	"runner/internal/vision"
	"runner/internal/vision/glyphs"
	"runner/internal/vision/sites"
	"runner/internal/vision/stats"
	"runner/runner/board"
)

// printPixels is the side of a cell in the picture from which its small print is read.
const printPixels = 72

// smallPrint is what stands at one place in each cell.
type smallPrint struct {
	words []word
	// usual is the line that most of the words fill, in shares of a cell.
	usual glyphs.Line
}

// word is the small print of one cell.
type word struct {
	spellings []glyphs.Spelling
	// shown is the chance that there is any. The rest describes the likeliest, whose line is in shares of the cell.
	shown       float64
	line        glyphs.Line
	ground, ink rgb
}

// tint is that of the word's ink. Dark ink takes from each channel in proportion, so it is weighed against its ground.
func (w *word) tint(white rgb) rgb {
	if w.ink.tone() > 0 {
		return tintIn(w.ink, white)
	}
	rest := w.ink.minus(w.ground.times(w.ink.dot(w.ground) / (w.ground.dot(w.ground) + 1)))
	return rest.tint().times(1 / (w.ink.size() + 1e-9))
}

// zonesOf returns where a cell may have small print: in one corner, or else on the upper and the lower side of its diagonal.
func zonesOf(labels *style.Labels) []glyphs.Zone {
	zone := glyphs.Zone{Left: 0.02, Right: 0.98, Top: 0.1, Bottom: 0.32, Shortest: 0.12, Tallest: 0.38}
	switch {
	case labels.Split:
		return []glyphs.Zone{
			{Left: 0.4, Right: 0.98, Top: 0.14, Bottom: 0.44, Shortest: 0.17, Tallest: 0.36},
			{Left: 0.02, Right: 0.6, Top: 0.56, Bottom: 0.86, Shortest: 0.17, Tallest: 0.36},
		}
	case labels.Bottom:
		zone.Top, zone.Bottom = 1-zone.Bottom, 1-zone.Top
	}
	return []glyphs.Zone{zone}
}

// liftPrint reads the cells' small print, and wipes it off the picture so that their figures can be read.
func (s *rectified) liftPrint(shot board.Picture, field vision.Grid) {
	labels := s.looks.Labels
	if labels == nil || labels.With != board.Empty {
		return
	}
	printed := s.mayHavePrint(shot)
	picture, boxes := field.Grow(1, 1, 1, 1).Straighten(shot.Image, printPixels), make([]image.Rectangle, len(printed))
	for k, i := range printed {
		boxes[k] = image.Rect(0, 0, printPixels, printPixels).Add(image.Pt(1+i%s.cols, 1+i/s.cols).Mul(printPixels))
	}
	alphabet, sheet := glyphs.Digits, glyphs.NewSheet(picture)
	if labels.Operators {
		alphabet += glyphs.Operators
	}
	if labels.Letters != board.Empty {
		alphabet += glyphs.Letters + "+-"
	}
	for _, zone := range zonesOf(labels) {
		spellings, usual := sheet.ReadCells(boxes, zone, alphabet)
		words := slices.Repeat([]word{{spellings: []glyphs.Spelling{{Chance: 1}}}}, len(s.cells))
		for k, i := range printed {
			box := boxes[k]
			likeliest, shown := glyphs.Shown(spellings[k])
			if words[i] = (word{spellings: spellings[k], shown: shown}); shown > negligible {
				words[i].line = likeliest.Line().Within(box)
				words[i].ground, words[i].ink = coloursOf(picture, box, words[i].line)
			}
			if shown > 0.5 {
				ground := words[i].ground
				wiped := areaOf(words[i].line, s.box(i/s.cols, i%s.cols), 0.2, 0.13)
				draw.Draw(s.picture, wiped, image.NewUniform(color.RGBA{R: uint8(ground.r), G: uint8(ground.g), B: uint8(ground.b), A: 255}), image.Point{}, draw.Src)
			}
		}
		s.print = append(s.print, smallPrint{words, usual})
	}
}

// mayHavePrint lists the cells in which to look. A large number rules out split labels, for which its halves would pass.
func (s *rectified) mayHavePrint(shot board.Picture) (cells []int) {
	var sights []sites.Sight
	if s.looks.Labels.Split {
		all := make([]sites.Site, len(s.cells))
		for i := range all {
			all[i].Centre = middle(s.box(i/s.cols, i%s.cols))
		}
		sights = sites.Read(s.picture, all, shot.Screenshot)
	}
	for i := range s.cells {
		if sights == nil || sights[i].Chance(style.Number) < 0.9 {
			cells = append(cells, i)
		}
	}
	return cells
}

// areaOf is the part of a cell that a line covers, with margins in heights of a digit, short of the grid's lines.
func areaOf(line glyphs.Line, cell image.Rectangle, beside, above float64) image.Rectangle {
	pixel := func(share float64) int { return int(math.Round(share * float64(cell.Dx()))) }
	across, down := beside*line.Height+0.01, (0.5+above)*line.Height+0.01
	area := image.Rect(pixel(line.Left-across), pixel(line.Middle-down), pixel(line.Right+across), pixel(line.Middle+down))
	return area.Add(cell.Min).Intersect(cell.Inset(cell.Dx() / 24))
}

// coloursOf returns the ground around a word, and its ink's difference from that.
func coloursOf(picture *image.RGBA, cell image.Rectangle, line glyphs.Line) (ground, ink rgb) {
	pixels := func(area image.Rectangle) (colours []rgb) {
		for i := range area.Dx() * area.Dy() {
			colours = append(colours, rgbOf(picture.RGBAAt(area.Min.X+i%area.Dx(), area.Min.Y+i/area.Dx())))
		}
		return colours
	}
	ground = medianColour(pixels(areaOf(line, cell, 2, 0.7)))
	weights := 1e-9
	for _, colour := range pixels(areaOf(line, cell, -0.1, -0.1)) {
		contrast := colour.minus(ground)
		ink, weights = ink.plus(contrast.times(contrast.size())), weights+contrast.size()
	}
	return ground, ink.times(1 / weights)
}

// offerLabels adds the small print to a board whose cells have been read.
func (s *rectified) offerLabels(b *board.Board) {
	top, _, _, left := s.looks.Margins()
	for side, small := range s.print {
		for i := range small.words {
			pos := board.Pos{Row: top + i/s.cols, Col: left + i%s.cols}
			if !s.looks.Labels.Split {
				s.offerLabel(b, pos, &small.words[i], s.labelChance(small, i))
				continue
			}
			edge := [2]board.Site{{Kind: board.VEdge, Pos: board.Pos{Row: pos.Row, Col: pos.Col + 1}}, {Kind: board.HEdge, Pos: board.Pos{Row: pos.Row + 1, Col: pos.Col}}}[side]
			if b.Clues.At(pos) != board.Empty {
				offerAt(b, edge, numbersOf(small.words[i].spellings, s.looks.Labels.Numbers, true))
			}
		}
	}
	favourOperators(b)
}

// favourOperators lowers the chance that a label has no operator, where nearly all the others have one.
func favourOperators(b *board.Board) {
	const unseen, usualShare = 0.5, 0.3
	var labels []board.Site
	bare := unseen
	for site, readings := range b.SiteReadings {
		if number, _ := b.At(board.Site{Kind: board.LabelNumber, Pos: site.Pos}); site.Kind == board.LabelOperator && number != board.Empty {
			if labels = append(labels, site); readings[0].Clue == board.Empty {
				bare++
			}
		}
	}
	for _, site := range labels {
		readings := b.SiteReadings[site]
		before := total(readings)
		if at := slices.IndexFunc(readings, func(r board.Reading) bool { return r.Clue == board.Empty }); at >= 0 {
			readings[at].Confidence *= min(1, bare/float64(len(labels))/usualShare)
			offerAt(b, site, scaled(readings, before/total(readings)))
		}
	}
}

// offerLabel shares a word out among the cell's label and its mark. What is left of its chance to be either is that of a note.
func (s *rectified) offerLabel(b *board.Board, pos board.Pos, w *word, chance float64) {
	labels, given := s.looks.Labels, 1.0
	if labels.Given != style.Unnamed {
		const least = 1e-3
		tint := w.tint(s.white)
		given = stats.Clamp(stats.Exceeds(tint.size(), s.leastGivenTint(), 10)*(1-stats.Exceeds(tint.hueFrom(labels.Given), 65, 12)), least, 1-least)
	}
	var numbers, operators, marks []board.Reading
	for _, spelling := range w.spellings {
		digits := strings.TrimRight(spelling.Text, glyphs.Operators)
		number, isNumber := numberOf(digits)
		sign, share := []rune(spelling.Text[len(digits):]), spelling.Chance*chance
		numbers, marks = append(numbers, asClue(board.Empty, spelling.Chance-share)), append(marks, asMark(board.Empty, spelling.Chance-share))
		if strings.ContainsAny(spelling.Text, "ilo") {
			// Few games letter with what looks like a digit.
			share *= foreignFigure
		}
		switch {
		case spelling.Text == "":
			numbers, marks = append(numbers, asClue(board.Empty, share)), append(marks, asMark(board.Empty, share))
		case isNumber && labels.Numbers.Fits(number, max(s.rows, s.cols)) && (len(sign) == 0 || len(sign) == 1 && labels.Operators):
			numbers = append(numbers, asClue(number, share*given), asClue(board.Empty, share*(1-given)))
			marks = append(marks, asMark(board.Empty, share*given), asMark(number, share*(1-given)))
			operators = append(operators, asClue(int(append(sign, board.Empty)[0]), share))
		case labels.Letters != board.Empty:
			numbers, marks = append(numbers, asClue(board.Empty, share)), append(marks, asMark(labels.Letters, share))
		}
	}
	offerAt(b, board.Site{Kind: board.LabelNumber, Pos: pos}, favourOwnPrint(numbers))
	if labels.Operators && total(operators) > 1e-3 {
		offerAt(b, board.Site{Kind: board.LabelOperator, Pos: pos}, likelyOperators(operators, w.shown))
	}
	if labels.Given != style.Unnamed || labels.Letters != board.Empty {
		addMarks(b, pos, ranked(favourOwnPrint(marks)))
	}
}

// leastGivenTint lies well short of the tint of the plainest given label. Faded grey takes on some hue where the camera clips its ground.
func (s *rectified) leastGivenTint() float64 {
	const share, strongest = 0.55, 0.55
	least := coloured
	for _, w := range s.print[0].words {
		if tint := w.tint(s.white); w.shown > 0.9 && tint.hueFrom(s.looks.Labels.Given) < 30 {
			least = max(least, share*min(tint.size(), strongest))
		}
	}
	return least
}

// likelyOperators returns the chances of a label's operator, given that it is one. Where there is hardly a label, only the likeliest matters.
func likelyOperators(readings []board.Reading, shown float64) []board.Reading {
	if readings = ranked(scaled(readings, 1/total(readings))); shown < 0.5 {
		return []board.Reading{asClue(readings[0].Clue, 1)}
	}
	return readings
}

// labelChance is the chance that a word is a label and no pencilled note, going by its ink and its place beside the others.
func (s *rectified) labelChance(small smallPrint, i int) float64 {
	at := slices.IndexFunc(s.looks.Cells, func(l style.Look) bool { return l.Figure == style.Notes })
	w, usual := small.words[i], small.usual
	if at < 0 || w.shown <= negligible || strings.ContainsAny(w.spellings[0].Text, glyphs.Operators) && w.spellings[0].Chance > 0.5 {
		return 1
	}
	var tints []rgb
	for _, other := range small.words {
		if other.shown > 0.9 && math.Abs(other.line.Middle-usual.Middle) < 0.2*usual.Height {
			tints = append(tints, other.tint(s.white))
		}
	}
	aside := w.line.Left - usual.Left
	if s.looks.Labels.Right {
		aside = usual.Right - w.line.Right
	}
	chance := (1 - stats.Exceeds(math.Abs(w.line.Middle-usual.Middle)/usual.Height+1e-9, 0.4, 12)) * (1 - stats.Exceeds(max(1e-9, aside/usual.Height), 0.75, 12))
	if hue := s.looks.Cells[at].Ink; hue.IsHue() {
		tint := w.tint(s.white)
		chance *= 1 - hasHue(tint, hue)*stats.Exceeds(tint.minus(medianColour(tints)).size(), coloured, 10)
	}
	return chance
}

// addMarks gives each reading of a cell each of some marks, unless it has one already.
func addMarks(b *board.Board, pos board.Pos, marks []board.Reading) {
	at := b.Clues.Index(pos)
	var both []board.Reading
	for _, r := range b.Readings[at] {
		for _, mark := range marks {
			if r.Mark != board.Empty {
				mark.Mark = r.Mark
			}
			both = append(both, board.Reading{Clue: r.Clue, Mark: mark.Mark, Confidence: r.Confidence * mark.Confidence})
		}
	}
	b.Readings[at] = ranked(both)
	b.Put(board.Site{Pos: pos}, b.Readings[at][0].Clue, b.Readings[at][0].Mark)
}
