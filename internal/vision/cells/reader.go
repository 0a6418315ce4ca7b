// Package cells reads a board from a picture, steered only by a recipe's looks.
// It offers readings with their confidence, and leaves settling them to the rules.
package cells

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"runner/internal/puzzle/style"
	"runner/internal/vision"
	"runner/runner/board"
)

// mostCells bounds the time and memory of one reading.
const mostCells = 2500

// Observation is a board as it was seen.
type Observation struct {
	Board board.Board
	// Grid has the board's size, outside clues included, and is upright.
	Grid vision.Grid
	// Errors lists the cells that the game flags as mistakes, in the hue that the recipe names.
	Errors []board.Pos

	// legible is how many numbers were read, and inked how many cells seem to hold one.
	legible, inked float64
	// exact is set if the picture seems to be a screenshot, whatever its source says.
	exact bool
}

// readField reads the drawn grid, and any clues beside it.
func readField(ctx context.Context, shot board.Picture, looks *style.Style, field vision.Grid) (Observation, error) {
	if err := cmp.Or(ctx.Err(), checkSize(field)); err != nil {
		return Observation{}, err
	}
	if (looks.Edges.Has(style.Path) || looks.Border) && !shot.Screenshot || slices.ContainsFunc(looks.Cells, isPiece) && looks.Layout.IsRuled() {
		field = field.Snapped(shot.Image)
	}
	whole := field.Grow(looks.Margins())
	if !whole.Within(shot.Image) {
		return Observation{}, &board.Doubt{Reason: "the board is cut off: show all of it, with any clues beside the grid"}
	}
	s := newRectified(shot, field, looks)
	if top, left := s.ruledLists(); top+left > 0 {
		return readField(ctx, shot, looks, field.Grow(-top, 0, 0, -left))
	}
	if err := cmp.Or(s.refusePaintedGaps(), s.refusePaintedLines(shot.Screenshot)); err != nil {
		return Observation{exact: true}, err // Only a screenshot is refused so, and it needs no second look.
	}
	observation := Observation{Grid: whole, Board: s.read(), exact: s.exact}
	observation.legible, observation.inked = s.legibility()
	observation.Board.Aspect = whole.Aspect
	observation.Errors = s.errorMarks()
	s.readBetween(&observation)
	if labelled := s.withLabels(&observation.Board); labelled != nil {
		// Frames inside the cells may pass for cages, but come with no labels.
		if again, err := readField(ctx, shot, labelled, field); err != nil || len(again.Board.Labels) >= field.Cols {
			return again, err
		}
	}
	s.keepVariant(&observation.Board)
	if err := s.offerPrint(&observation, shot); err != nil {
		return Observation{}, err
	}
	s.closeCages(&observation.Board)
	if shot.ToScreen != nil {
		rows, cols := float64(whole.Rows), float64(whole.Cols)
		corner := func(row, col float64) board.Point { return onScreen(shot, whole.Point(row, col)) }
		observation.Board.Place = &board.Place{
			TopLeft: corner(0, 0), TopRight: corner(0, cols), BottomRight: corner(rows, cols), BottomLeft: corner(rows, 0),
		}
	}
	return observation, nil
}

func checkSize(field vision.Grid) error {
	if field.Rows*field.Cols > mostCells {
		return &board.Doubt{Reason: fmt.Sprintf("the grid has %dx%d cells, and at most %d can be read", field.Rows, field.Cols, mostCells)}
	}
	return nil
}

func onScreen(shot board.Picture, p vision.Point) board.Point {
	return shot.ToScreen(p.X/float64(shot.Image.Rect.Dx()), p.Y/float64(shot.Image.Rect.Dy()))
}
