package cells

import (
	"image"
	"slices"
	"strconv"
	"strings"

	"runner/internal/puzzle/style"
	"runner/internal/vision"
	"runner/internal/vision/glyphs"
	"runner/runner/board"
)

// offerPrint adds labels, lists and totals to a board whose cells have been read. They too show which way is up.
func (s *rectified) offerPrint(o *Observation, shot board.Picture) error {
	s.offerLabels(&o.Board)
	var legible, expected float64
	for _, small := range s.print {
		for _, w := range small.words {
			likeliest := w.spellings[0]
			if strings.ContainsAny(likeliest.Text, glyphs.Letters) && !strings.Contains(likeliest.Text, "+") {
				continue // Anything that is turned passes for some letter.
			} else if likeliest.Text != "" && !strings.Contains(likeliest.Text, "?") {
				legible += likeliest.Chance
			}
			expected += w.shown
		}
		expected = max(expected, 2)
	}
	if s.looks.RowLists || s.looks.ColumnLists {
		legible += offerLists(&o.Board, shot, o.Grid, s.looks)
		// Any bare grid would pass for a board whose lists are all empty, and that for one that is solved.
		lists := slices.Concat(o.Board.RowClues, o.Board.ColumnClues)
		if 3*len(slices.DeleteFunc(lists, func(list []int) bool { return len(list) == 0 })) < len(lists) {
			return &board.Doubt{Reason: "the grid has no lists of clues beside it: show them too, and check that it is this game"}
		}
		expected += 1.1 * float64(len(o.Board.RowClues)+len(o.Board.ColumnClues))
	}
	offerTotals(&o.Board, shot, o.Grid, s.looks.Totals)
	legible, expected = legible+float64(len(o.Board.Totals)), expected+float64(len(o.Board.Totals))
	o.legible, o.inked = o.legible+legible, o.inked+expected
	return nil
}

// offerTotals reads the numbers off the grid. Those that are not found are offered with no confidence.
func offerTotals(b *board.Board, shot board.Picture, whole vision.Grid, totals style.Totals) {
	if totals.Count == 0 {
		return
	}
	pixels, reach, beside := 36, 3, 1
	search := glyphs.Search{Upwards: totals.Side == style.Top, Heights: []float64{14, 10, 20}, Count: totals.Count, After: totals.After}
	if totals.After != "" {
		// A status line goes by the size of the screen, which a board about fills, and may lie at its far end.
		const boardPixels = 640
		longer := max(whole.Rows, whole.Cols)
		pixels, reach, beside = boardPixels/longer, longer+1, longer/4+1
		search.Heights = []float64{20, 14, 10, 28}
	}
	grown, top := whole.Grow(-whole.Rows+1, beside, reach, beside), pixels
	if search.Upwards {
		grown, top = whole.Grow(reach, beside, -whole.Rows+1, beside), 0
	}
	search.Area = image.Rect(0, top, grown.Cols*pixels, top+reach*pixels)
	list := glyphs.NewSheet(grown.Straighten(shot.Image, pixels)).FindNumbers(search)
	for place := range totals.Count {
		var readings []board.Reading
		if list != nil {
			readings = numbersOf(list[place], style.Span{To: mostCells}, false)
		}
		offerAt(b, board.Site{Kind: board.Total, Pos: board.Pos{Col: place}}, readings)
	}
}

// numberOf takes only a number as it would be printed.
func numberOf(text string) (number int, ok bool) {
	number, err := strconv.Atoi(text)
	return number, err == nil && number >= 0 && strconv.Itoa(number) == text
}

// numbersOf turns spellings into clues. With gaps, there may be none.
func numbersOf(spellings []glyphs.Spelling, allowed style.Span, gaps bool) (readings []board.Reading) {
	for _, spelling := range spellings {
		if number, ok := numberOf(spelling.Text); ok && allowed.Has(number) {
			readings = append(readings, asClue(number, spelling.Chance))
		} else if spelling.Text == "" && gaps {
			readings = append(readings, asClue(board.Empty, spelling.Chance))
		}
	}
	return favourOwnPrint(readings)
}

// favourOwnPrint gives the readings most of the chance that they lack: print that the game does not have is more often misread than there.
func favourOwnPrint(readings []board.Reading) []board.Reading {
	return scaled(readings, 1/(total(readings)+foreignFigure*max(0, 1-total(readings))))
}
