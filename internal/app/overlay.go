package app

import (
	"errors"
	"fmt"
	"image"
	"image/draw"
	"maps"
	"slices"
	"strconv"
	"strings"
	"sync"

	"runner/internal/app/observe"
	"runner/internal/app/sections"
	"runner/internal/app/values"
	"runner/internal/host/atomicfile"
	"runner/internal/puzzle/style"
	"runner/internal/sim/paint"
	"runner/internal/vision"
	"runner/runner"
	"runner/runner/board"
	"runner/runner/gesture"
)

// overlay is the picture of what was read and where the stylus went.
type overlay struct {
	style *style.Style
	// seen is nil for a board that was given as text.
	seen     *observe.Observation
	board    board.Board
	played   []gesture.Command
	keys     map[string]gesture.Point
	doubtful []board.Pos
	// refused is the picture whose board is in doubt or in which something was missed, or nil.
	refused *image.RGBA
	// draw returns nil when the run had no board, and sought nothing on the screen.
	draw func() *image.RGBA
}

func newOverlay(run *runner.Run, err error) *overlay {
	o := &overlay{style: sections.GameOf(run.Recipe).Style}
	o.seen, _ = values.Observation.Current(run)
	play, played := values.Played.Current(run)
	if runner.Board.Stale(run) && !played { // the same picture was read again, and not played again
		play, played = values.Played.Get(run)
	}
	if played {
		o.board, o.played, o.keys = play.Puzzle, play.Commands, play.Keys
	} else if b, read := runner.Board.Current(run); read {
		o.board = b
	}
	if seen := o.seen; seen != nil && (seen.Grid.Rows != o.board.Clues.Rows || seen.Grid.Cols != o.board.Clues.Cols) {
		o.board = seen.Board
	}
	if doubt, inDoubt := errors.AsType[*board.Doubt](err); inDoubt {
		o.doubtful = doubt.Cells
	}
	if picture, taken := runner.Picture.Get(run); taken && errors.Is(err, board.ErrInDoubt) {
		o.refused = picture.Image
		if o.seen != nil && o.seen.Picture.Image != picture.Image { // the last try found no grid
			o.seen, o.board = nil, board.Board{}
		}
	}
	o.draw = sync.OnceValue(o.render)
	if sighting, looked := values.Sighting.Get(run); looked && (errors.Is(err, values.ErrMissed) || o.board.Clues.Rows == 0 && o.refused == nil) {
		*o = overlay{draw: sync.OnceValue(sighting)}
		if errors.Is(err, values.ErrMissed) {
			o.refused = o.draw()
		}
	}
	return o
}

func (o *overlay) render() *image.RGBA {
	if o.board.Clues.Rows == 0 {
		return nil
	}
	picture, grid := o.backdrop()
	return o.annotate(picture, grid, false)
}

// closeUp is the overlay of the board alone, straightened. Unlike the whole picture's, it is cheap enough for every run.
func (o *overlay) closeUp() *image.RGBA {
	seen := o.seen
	if seen == nil || o.board.Clues.Rows == 0 {
		return o.draw()
	}
	rows, cols := seen.Grid.Rows, seen.Grid.Cols
	const side, smallestCell = 480, 32
	cell := min(cellSize(rows, cols), max(smallestCell, side/(max(rows, cols)+2)))
	return o.annotate(seen.Grid.Grow(1, 1, 1, 1).Straighten(seen.Picture.Image, cell), framedGrid(rows, cols, cell), true)
}

func (o *overlay) annotate(picture *image.RGBA, grid vision.Grid, keepSize bool) *image.RGBA {
	notes := vision.Notes{KeepSize: keepSize, Doubtful: o.doubtful, Path: path(grid, o.played)}
	for site := range o.board.Sites() {
		label, middle := "", gesture.Middle(site)
		if clue, mark := o.board.At(site); mark != board.Empty {
			label = "(" + strconv.Itoa(mark) + ")"
		} else if clue != board.Empty {
			label = strconv.Itoa(clue)
		}
		if site.Kind == board.Cell {
			notes.Labels = append(notes.Labels, label)
		} else if label != "" {
			notes.Tags = append(notes.Tags, vision.Tag{Row: middle.Row + 0.5, Col: middle.Col + 0.5, Text: label})
		}
	}
	notes.Tags = append(notes.Tags, printTags(o.board)...)
	for _, name := range slices.Sorted(maps.Keys(o.keys)) {
		notes.Keys = append(notes.Keys, vision.Tag{Row: o.keys[name].Row + 0.5, Col: o.keys[name].Col + 0.5, Text: name})
	}
	return vision.Overlay(picture, grid, notes)
}

// printTags puts a cell's label into its lower part, the lists of clues just inside the grid's left and lower sides, and the totals below the grid.
func printTags(b board.Board) (tags []vision.Tag) {
	rows, cols := float64(b.Clues.Rows), float64(b.Clues.Cols)
	list := func(numbers []int) string { return strings.Trim(fmt.Sprint(numbers), "[]") }
	for pos := range b.Clues.All() {
		if label, found := b.Labels[pos]; found {
			text := strings.NewReplacer("×", "x", "÷", "/").Replace(label.String())
			tags = append(tags, vision.Tag{Row: float64(pos.Row) + 0.7, Col: float64(pos.Col) + 0.5, Text: text})
		}
	}
	for row, clues := range b.RowClues {
		for i, clue := range clues {
			tags = append(tags, vision.Tag{Row: float64(row) + 0.3, Col: 0.5*float64(i) + 0.3, Text: strconv.Itoa(clue)})
		}
	}
	for col, clues := range b.ColumnClues {
		for i, clue := range clues {
			tags = append(tags, vision.Tag{Row: rows - 0.4*float64(len(clues)-i) + 0.2, Col: float64(col) + 0.7, Text: strconv.Itoa(clue)})
		}
	}
	if len(b.Totals) > 0 {
		tags = append(tags, vision.Tag{Row: rows + 0.25, Col: cols / 2, Text: list(b.Totals)})
	}
	return tags
}

// backdrop returns the picture from which the board was read, or else draws one.
func (o *overlay) backdrop() (*image.RGBA, vision.Grid) {
	if seen := o.seen; seen != nil {
		return seen.Picture.Image, seen.Grid
	}
	rows, cols := o.board.Clues.Rows, o.board.Clues.Cols
	cell := cellSize(rows, cols)
	picture := image.NewRGBA(image.Rect(0, 0, (cols+2)*cell, (rows+2)*cell))
	draw.Draw(picture, picture.Rect, image.NewUniform(paint.Page()), image.Point{}, draw.Src)
	if o.style != nil {
		paint.New(o.style).Board(picture, picture.Rect.Inset(cell), o.board)
	}
	return picture, framedGrid(rows, cols, cell)
}

func cellSize(rows, cols int) int {
	const usualCell, longestSide = 56, 2400
	return max(1, min(usualCell, longestSide/max(rows, cols)))
}

// framedGrid is an upright grid with a margin of one cell.
func framedGrid(rows, cols, cell int) vision.Grid {
	return vision.NewGrid(rows, cols, func(row, col float64) vision.Point {
		return vision.Point{X: (col + 1) * float64(cell), Y: (row + 1) * float64(cell)}
	})
}

func path(grid vision.Grid, commands []gesture.Command) (stops []vision.Stop) {
	for _, command := range commands {
		if command.Here && len(stops) > 0 {
			stops[len(stops)-1].Touch = true
		}
		for i, p := range command.Points() {
			stops = append(stops, vision.Stop{At: grid.Point(p.Row+0.5, p.Col+0.5), Touch: i == 0 && command.Kind.Touches(), Drag: i > 0})
		}
	}
	return stops
}

// save writes the picture where the request says. That of a refusal is always kept, and the run's error then says where.
func (o *overlay) save(request Request, outcome error) error {
	path, picture := request.Overlay, o.draw
	if o.refused != nil && o.seen == nil {
		picture = func() *image.RGBA { return o.refused }
	}
	if path == "" && o.refused != nil && !request.Unattended {
		path, _ = newRefusalPath() // The refusal matters more than its picture.
	}
	if path == "" || picture() == nil {
		return outcome
	}
	switch err := SavePicture(path, picture()); {
	case err != nil:
		return errors.Join(outcome, err)
	case o.refused != nil && o.seen != nil && len(o.doubtful) > 0:
		return fmt.Errorf("%w\nthe cells are marked in %s", outcome, path)
	case o.refused != nil:
		return fmt.Errorf("%w\nthe picture is kept in %s", outcome, path)
	}
	return outcome
}

// SavePicture writes a PNG or JPEG file, as its name says.
func SavePicture(path string, picture *image.RGBA) error {
	encoded, err := vision.Encode(path, picture)
	if err != nil {
		return err
	}
	return atomicfile.Write(path, encoded, 0o644)
}
