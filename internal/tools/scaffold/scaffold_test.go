package scaffold_test

import (
	"errors"
	"fmt"
	"image"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/image/draw"

	"runner/internal/app"
	"runner/internal/config/diag"
	"runner/internal/puzzle/style"
	"runner/internal/puzzle/style/styletest"
	"runner/internal/sim/paint"
	"runner/internal/testkit/rough"
	"runner/internal/testkit/tatham"
	"runner/internal/tools/scaffold"
	"runner/runner"
	"runner/runner/board"
	"runner/steps"
)

func TestStartersCaptureTheRealGames(t *testing.T) {
	display := tatham.StartDisplay(t)
	for game, one := range map[string]struct{ params, sees string }{
		"solo": {"3x3", "0-9: number"}, "tents": {"8x8de", "outside the grid: bottom"}, "towers": {"5dh", "outside the grid: left"},
		"fifteen": {"4x4", "0-99: number"}, "lightup": {"7x7b20s4d0", "number on dark"},
	} {
		t.Run(game, func(t *testing.T) {
			puzzle := tatham.Generate(t, game, one.params, 2)
			if said := start(t, game, rough.Frame(display.Screenshot(t, puzzle, tatham.Style{Tile: 64}), 2).Image); !strings.Contains(said, one.sees) {
				t.Errorf("the starter should see %q:\n%s", one.sees, said)
			}
			if got := run(t, app.Request{Command: runner.CaptureCommand, Recipe: game + ".yaml", Photo: game + ".png"}); got != puzzle.Clues.String() {
				t.Errorf("captured\n%swant\n%s", got, puzzle.Clues)
			}
		})
	}
}

func TestAStarterTellsWhitePearlsFromBlack(t *testing.T) {
	puzzle := tatham.Generate(t, "pearl", "8x8de", 2)
	said := start(t, "pearls", rough.Frame(tatham.StartDisplay(t).Screenshot(t, puzzle, tatham.Style{Tile: 64}), 2).Image)
	got := strings.Fields(run(t, app.Request{Command: runner.CaptureCommand, Recipe: "pearls.yaml", Photo: "pearls.png"}))[2:]
	// The starter numbers the kinds in its own way.
	pairs, values := map[string]bool{}, map[string]bool{}
	for i, clue := range puzzle.Clues.Values {
		pairs[fmt.Sprint(clue, " as ", got[i])], values[got[i]] = true, true
	}
	if len(pairs) != 3 || len(values) != 3 {
		t.Errorf("the cells are read %v:\n%s", pairs, said)
	}
}

func TestAStarterSaysWhatItCannotRead(t *testing.T) {
	picture := tatham.StartDisplay(t).Screenshot(t, tatham.Generate(t, "solo", "2x3", 2), tatham.Style{Tile: 64})
	// The figures of the first row are blurred until they could be several.
	for col := range 6 {
		figure, small := image.Rect(42, 42, 86, 86).Add(image.Pt(64*col, 0)), image.NewRGBA(image.Rect(0, 0, 5, 5))
		draw.BiLinear.Scale(small, small.Rect, picture, figure, draw.Src, nil)
		draw.BiLinear.Scale(picture, figure, small, small.Rect, draw.Src, nil)
	}
	if said := start(t, "blurred", picture); !strings.Contains(said, "does not read all of the picture yet") || !strings.Contains(said, "row 1") {
		t.Errorf("the starter should name the cells that it cannot read:\n%s", said)
	}
}

// flags is a board with a figure that has no word.
func flags(t *testing.T) *image.RGBA {
	picture := image.NewRGBA(image.Rect(0, 0, 400, 400))
	draw.Draw(picture, picture.Rect, image.NewUniform(paint.Page()), image.Point{}, draw.Src)
	paint.New(styletest.Shipped(t, "fifteen")).Board(picture, picture.Rect.Inset(50), board.New(board.NewGrid(5, 5)))
	for _, corner := range []image.Point{{110, 50}, {230, 170}} {
		draw.Draw(picture, image.Rect(16, 12, 46, 32).Add(corner), image.NewUniform(style.Colour("red").RGBA()), image.Point{}, draw.Src)
		draw.Draw(picture, image.Rect(14, 12, 18, 50).Add(corner), image.Black, image.Point{}, draw.Src)
	}
	return picture
}

func TestAnUnknownFigureBecomesAnExamplePicture(t *testing.T) {
	start(t, "flags", flags(t))
	want := board.NewGrid(5, 5)
	want.Values[1], want.Values[13] = 10, 10
	if got := run(t, app.Request{Command: runner.CaptureCommand, Recipe: "flags.yaml", Photo: "flags.png"}); got != want.String() {
		t.Errorf("captured\n%s", got)
	}
	report := (&app.Player{Registry: steps.Registry()}).Run(t.Context(), app.Request{Command: runner.ApplyCommand, Recipe: "flags.yaml", Out: io.Discard})
	if report.Touched() || !strings.Contains(fmt.Sprint(report.Err), "TODO 3") {
		t.Errorf("a starter must enter nothing and claim nothing, but got %v after %v", report.Err, report.Done)
	}

	if err := os.Remove("flags.yaml"); err != nil {
		t.Fatal(err)
	}
	err := scaffold.Write(t.Context(), scaffold.Request{Name: "flags", Picture: "flags.png"}, io.Discard)
	if left, _ := filepath.Glob("*"); !diag.Is(err) || len(left) != 2 {
		t.Errorf("with the example picture in the way, got %v and the files %v", err, left)
	}
}

func TestAPictureWithNoGridStartsNothing(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := app.SavePicture("dark.png", image.NewRGBA(image.Rect(0, 0, 200, 200))); err != nil {
		t.Fatal(err)
	}
	err := scaffold.Write(t.Context(), scaffold.Request{Name: "dark", Picture: "dark.png"}, io.Discard)
	if _, missing := os.Stat("dark.yaml"); !errors.Is(err, board.ErrInDoubt) || missing == nil {
		t.Errorf("got %v, and for the recipe %v", err, missing)
	}
}

func TestAStarterNamesWhatStandsBetweenTheCells(t *testing.T) {
	display := tatham.StartDisplay(t)
	for game, one := range map[string]struct{ params, sees string }{
		"keen": {"5de", "labels in the cells"}, "pattern": {"10x10", "lists of numbers"}, "slant": {"6x6de", "0-9: number in ring"}, "galaxies": {"7x7dn", "LIGHT_DOT: light disc"},
	} {
		t.Run(game, func(t *testing.T) {
			picture := display.Screenshot(t, tatham.Generate(t, game, one.params, 2), tatham.Style{Tile: 64})
			if said := start(t, game, picture); !strings.Contains(said, one.sees) || strings.Contains(said, "does not read all") {
				t.Errorf("the starter should see %q:\n%s", one.sees, said)
			}
		})
	}
}

func TestAStarterTakesAGridWithoutPlainLines(t *testing.T) {
	display := tatham.StartDisplay(t)
	t.Chdir(t.TempDir())
	puzzle := tatham.Generate(t, "dominosa", "6dt", 2)
	err := app.SavePicture("board.png", display.Screenshot(t, puzzle, tatham.Style{Tile: 64}))
	if err := errors.Join(err, scaffold.Write(t.Context(), scaffold.Request{Name: "pairs", Picture: "board.png", Layout: style.Numbers}, io.Discard)); err != nil {
		t.Fatal(err)
	}
	if got := run(t, app.Request{Command: runner.CaptureCommand, Recipe: "pairs.yaml", Photo: "board.png"}); got != puzzle.Clues.String() {
		t.Errorf("captured\n%swant\n%s", got, puzzle.Clues)
	}
}

func TestAStarterKeepsThePictureThatARigTook(t *testing.T) {
	picture := flags(t)
	t.Chdir(t.TempDir())
	if err := errors.Join(app.SavePicture("camera.png", picture), os.WriteFile("rig.yaml", []byte("device: {type: adb}\ncamera: {type: file, path: camera.png}"), 0o600)); err != nil {
		t.Fatal(err)
	}
	if err := scaffold.Write(t.Context(), scaffold.Request{Name: "seen", Rig: "./rig.yaml"}, io.Discard); err != nil {
		t.Fatal(err)
	}
	if got := run(t, app.Request{Command: runner.CaptureCommand, Recipe: "seen.yaml", Photo: "seen.png"}); !strings.HasPrefix(got, "5 5\n-1 10 ") {
		t.Errorf("captured\n%s", got)
	}
}
