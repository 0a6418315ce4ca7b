package recipes_test

import (
	"errors"
	"fmt"
	"testing"

	"runner/internal/app"
	"runner/internal/app/observe"
	"runner/internal/app/sections"
	"runner/internal/testkit"
	"runner/internal/testkit/rough"
	"runner/internal/testkit/tatham"
	"runner/runner/board"
)

// coverTally counts the covered boards that are refused, and those that are read rightly beside the cover. Any other fails the test.
type coverTally struct{ pictures, refused, beside int }

// try gives the picture as a screenshot, or as a photo, which gets further looks when the first is refused.
func (c *coverTally) try(t *testing.T, puzzle tatham.Puzzle, cover rough.Cover, seed int, asPhoto bool) {
	t.Helper()
	c.pictures++
	request, picture := app.Request{Recipe: puzzle.Game, Screenshot: saveScreen(t, cover.Image)}, board.Screenshot(cover.Image)
	if asPhoto {
		request.Photo, request.Screenshot, picture = request.Screenshot, "", board.Picture{Image: cover.Image}
	}
	seen, err := settle(t, request)
	if errors.Is(err, board.ErrInDoubt) {
		c.refused++
	} else if err != nil {
		t.Fatal(err)
	} else if wrong := append(misreading(seen.board, puzzle.Board()), cellsUnder(t, puzzle.Game, picture, cover)...); wrong != nil {
		t.Errorf("%s, seed %d, as a photo %t: a board under a %s is accepted: %q", puzzle.Game, seed, asPhoto, cover.Kind, wrong)
		rough.Keep(t, fmt.Sprint(puzzle.Game, "-", seed), cover.Image)
	} else {
		c.beside++
	}
}

func (c *coverTally) log(t *testing.T) {
	t.Helper()
	t.Logf("of %d, %d refused and %d read rightly beside the cover", c.pictures, c.refused, c.beside)
}

func framedPuzzle(t *testing.T, display *tatham.Display, game, params string, seed int) (tatham.Puzzle, rough.Screen) {
	t.Helper()
	puzzle := tatham.Generate(t, game, params, seed)
	return puzzle, rough.Frame(display.Screenshot(t, puzzle, tatham.Style{Tile: 64}), seed)
}

// The quick trial takes one game.
func TestFigureCoversOverTheCollection(t *testing.T) {
	t.Parallel()
	const firstSeed = 4_200_000
	var tally coverTally
	eachRealGame(t, 1, func(t *testing.T, display *tatham.Display, game realGame) {
		for i := 0; i < testkit.Trials(2, 12) && (testkit.Full() || game.name == "loopy"); i++ {
			seed := firstSeed + tally.pictures + 1
			puzzle, screen := framedPuzzle(t, display, game.recipe, game.Default, seed)
			tally.try(t, puzzle, rough.Covered(screen, seed), seed, i%2 == 1)
		}
	})
	tally.log(t)
}

// A bubble is the smallest cover, and leaves the most to be read. The quick trial takes one game.
func TestFigureBubblesOverTheCollection(t *testing.T) {
	t.Parallel()
	boardSeed, coverSeed := 4_300_000, 4_400_000
	var tally coverTally
	eachRealGame(t, 1, func(t *testing.T, display *tatham.Display, game realGame) {
		for i := 0; i < testkit.Trials(1, 5) && (testkit.Full() || game.name == "unequal"); i++ {
			boardSeed++
			puzzle, screen := framedPuzzle(t, display, game.recipe, game.Default, boardSeed)
			for left := testkit.Trials(2, 12); left > 0; coverSeed++ {
				if cover := rough.Covered(screen, coverSeed); cover.Kind == "bubble" {
					tally.try(t, puzzle, cover, coverSeed, false)
					left--
				}
			}
		}
	})
	tally.log(t)
}

func TestABubbleThatLeavesTheBoardLegibleIsStillACover(t *testing.T) {
	t.Parallel()
	display := tatham.StartDisplay(t)
	var tally coverTally
	for _, c := range []struct {
		game, params string
		board, cover int
	}{
		{"unequal", "4de", 51000, 51000_000}, // off a box's middle
		{"unequal", "4de", 51003, 51003_007}, // hardly larger than its box
		{"slant", tatham.About("slant").Default, 52000, 52000_019},
		{"signpost", tatham.About("signpost").Default, 52002, 52002_021},
		{"tracks", tatham.About("tracks").Default, 52000, 52000_000}, // nearly in the ground's colour
	} {
		puzzle, screen := framedPuzzle(t, display, c.game, c.params, c.board)
		tally.try(t, puzzle, rough.Covered(screen, c.cover), c.cover, false)
	}
}

// cellsUnder names the cells whose middles a cover hides.
func cellsUnder(t *testing.T, game string, picture board.Picture, cover rough.Cover) (covered []string) {
	t.Helper()
	recipe, err := newPlayer().Load(game, nil)
	if err != nil {
		t.Fatal(err)
	}
	seen, err := observe.Read(t.Context(), picture, sections.GameOf(recipe), observe.Options{})
	if err != nil {
		t.Fatal(err)
	}
	top, right, bottom, left := sections.GameOf(recipe).Style.Margins()
	field := seen.Grid.Grow(-top, -right, -bottom, -left)
	for cell := range board.NewGrid(field.Rows, field.Cols).All() {
		if p := field.Point(float64(cell.Row)+0.5, float64(cell.Col)+0.5); cover.Mask.AlphaAt(int(p.X), int(p.Y)).A > 128 {
			covered = append(covered, fmt.Sprint(cell, " is covered"))
		}
	}
	return covered
}
