package vision

import (
	"cmp"
	"fmt"
	"image"
	"slices"

	"runner/internal/puzzle/style"
	"runner/internal/vision/grid"
	"runner/runner/board"
)

// Hints tell which grid is wanted. The zero value takes any.
type Hints struct {
	// Allow reports whether the drawn grid, without clues outside it, may have this size.
	// A grid is kept if it is allowed either way round, since the picture may lie on its side.
	Allow func(rows, cols int) bool
	// Layout says what shows the cells. By default, lines do.
	Layout style.Layout
	// Screen is the part of the picture where the grid can be, and Prefer that where it is expected.
	Screen, Prefer image.Rectangle
	// Declared lists where a recipe's size and region put the grid. They are tried where no lines lead to a board.
	Declared []Grid
	// Screenshot is set if no lens or light came between the screen and the picture.
	Screenshot bool
	// RedMarks is set for a game that marks mistakes in red, across the cells' borders too.
	RedMarks bool
	// Winding is set for a game whose path may fill the board, and then be all that shows it.
	Winding bool
	// Flat is set for a photo of a game whose figures, or whose faint lines, let the lines be followed astray.
	Flat bool
	// Ringed is set for a game whose numbers stand in rings on the corners.
	Ringed bool
	// Keypad reports whether a row or column of cells is one of keys. It may be nil.
	Keypad func(Grid) bool
	// Listed is set if every row and column has a list of clues. A board that goes on under something would not agree with them.
	Listed bool
	// Upright turns a grid as the screen is turned. By default the picture is taken to be upright.
	Upright func(Grid) Grid
}

func (h Hints) allows(rows, cols int) bool {
	return h.Allow == nil || h.Allow(rows, cols) || h.Allow(cols, rows)
}

func (h Hints) onScreen(p Point) bool {
	return h.Screen.Empty() || image.Pt(int(p.X), int(p.Y)).In(h.Screen)
}

// openSide names a side on which the board may go on, if the game has boards that would be larger in that way.
func (h Hints) openSide(g Grid, open [4]bool) string {
	if h.Listed || !slices.Contains(open[:], true) {
		return ""
	}
	for rows := g.Rows; rows == g.Rows || rows <= grid.MaxSide && (open[0] || open[2]); rows++ {
		for cols := g.Cols; cols == g.Cols || cols <= grid.MaxSide && (open[1] || open[3]); cols++ {
			if rows+cols > g.Rows+g.Cols && h.allows(rows, cols) {
				return [4]string{"top", "right", "bottom", "left"}[slices.Index(open[:], true)]
			}
		}
	}
	return ""
}

// preferred returns the share of a grid that lies in the preferred part.
func (h Hints) preferred(g Grid) float64 {
	if h.Prefer.Empty() {
		return 1
	}
	whole := g.Bounds()
	inside := whole.Intersect(h.Prefer)
	return float64(inside.Dx()*inside.Dy()) / float64(whole.Dx()*whole.Dy())
}

// Board is a grid that is wholly in view.
type Board struct {
	Grid
	// Blocks is the shape of the blocks between its heavy lines.
	Blocks board.Shape
	// Crossed is set if its diagonals are shaded, whatever its blocks.
	Crossed bool
}

// Turn is Grid.Turn for a board.
func (b Board) Turn(quarters int) Board {
	if b.Grid = b.Grid.Turn(quarters); quarters&1 == 1 {
		b.Blocks = cmp.Or(map[board.Shape]board.Shape{board.Wide: board.Tall, board.Tall: board.Wide}[b.Blocks], b.Blocks)
	}
	return b
}

// FindGrid returns the grid of FindBoard.
func FindGrid(picture *image.RGBA, hints Hints) (Grid, error) {
	found, err := FindBoard(picture, hints)
	return found.Grid, err
}

// FindAnyGrid serves the commands that have no recipe, and so take the layout from a flag.
func FindAnyGrid(picture *image.RGBA, layout style.Layout) (Grid, error) {
	found, err := FindGrid(picture, Hints{Layout: layout})
	if err != nil && layout == "" {
		err = fmt.Errorf("%w. For a board without plain lines, add --grid pieces, tiles, boxes, numbers, islands or dots", err)
	}
	return found, err
}

// FindBoard returns the board in a picture, turned as upright as the picture allows.
// When there is none or more than one, or a part of it is hidden, the error matches board.ErrInDoubt.
func FindBoard(picture *image.RGBA, hints Hints) (Board, error) {
	if !usable(picture) || min(picture.Rect.Dx(), picture.Rect.Dy()) < smallestLevel {
		return Board{}, &board.Doubt{Reason: "no grid found: the picture is too small or too large"}
	}
	j := newJudge(picture, hints)
	if hints.Layout == style.Dots {
		j.searchDots()
	} else if !hints.Layout.IsRuled() {
		j.searchUnruled()
	} else if j.search(); hints.Winding {
		j.tryWinding()
	}
	slices.SortStableFunc(j.boards, func(a, b candidate) int { return cmp.Compare(b.score, a.score) })
	chosen, err := j.choose()
	if err == nil && hints.Allow == nil && hints.Layout.IsRuled() {
		chosen = j.coarserAround(chosen)
	}
	return chosen, err
}

// BoardAt returns the board whose grid is known already, or a doubt if something covers it now.
func BoardAt(picture *image.RGBA, known Grid, hints Hints) (Board, error) {
	if !usable(picture) {
		return Board{}, &board.Doubt{Reason: "the picture is too small or too large"}
	}
	j := newJudge(picture, hints)
	if hints.Layout == style.Dots {
		c := j.describeDots(known)
		return c.Board, c.flaw()
	}
	if !hints.Layout.IsRuled() {
		c := j.describeUnruled(known)
		if !c.plain && c.hidden.Empty() {
			c.hidden = known.cells()
		}
		return c.Board, c.flaw()
	}
	c := j.describe(known, j.look(known), known.cells())
	if hints.Winding && !c.playable() && j.isWinding(known) {
		return c.Board, nil
	}
	return c.Board, c.flaw()
}

// choose returns the one board that the picture is of.
func (j *judge) choose() (Board, error) {
	// A few small cells beside hidden ones are as often letters.
	const fewest, smallestShare = 6, 0.05
	if !slices.ContainsFunc(j.boards, func(c candidate) bool { return c.hidden.Empty() || c.seen >= fewest && j.share(c.Grid) > smallestShare }) {
		return Board{}, &board.Doubt{Reason: "no grid found in the picture: show the whole board, sharp and without glare, with nothing in front of it"}
	}
	// A part of the bed may have been found before the bed was.
	j.boards = slices.DeleteFunc(slices.Clone(j.boards), func(c candidate) bool { return !c.background() && !c.closed && j.onBackground(c.Grid) })
	at := slices.IndexFunc(j.boards, candidate.playable)
	if at < 0 {
		return Board{}, j.boards[max(0, slices.IndexFunc(j.boards, func(c candidate) bool { return c.plain && c.allowed && !c.background() }))].flaw()
	}
	chosen := j.boards[at]
	for _, better := range j.boards[:at] {
		if !better.yieldsTo(chosen) {
			return Board{}, better.flaw()
		}
	}
	if slices.ContainsFunc(j.boards[at+1:], func(other candidate) bool { return j.rivals(chosen, other) }) {
		return Board{}, &board.Doubt{Reason: "two boards are in view: show only the one to play, or set the recipe's region around it"}
	}
	return chosen.Board, nil
}

// rivals reports whether another board could as well be meant. A newspaper's small solution could not.
func (j *judge) rivals(chosen, other candidate) bool {
	const alike, aside = 0.6, 0.1
	// In a photo, the evenly spaced numbers of the lists pass for grids beside the board.
	if j.hints.Listed && !j.hints.Screenshot && chosen.Grow(1, 1, 1, 1).Bounds().Overlaps(other.Bounds()) {
		return false
	}
	return other.allowed && other.sidesCut == 0 && !chosen.overlaps(other.Grid) && j.hints.preferred(other.Grid) >= aside*j.hints.preferred(chosen.Grid) &&
		other.CellPixels() > alike*chosen.CellPixels() && other.seen > alike*chosen.seen
}
