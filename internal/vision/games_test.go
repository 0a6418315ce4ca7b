package vision

import (
	"fmt"
	"image"
	"math"
	"math/rand/v2"
	"os/exec"
	"strings"
	"testing"
	"time"

	"runner/internal/testkit"
	"runner/internal/testkit/rough"
	"runner/internal/testkit/tatham"
	"runner/internal/vision/mats"
	"runner/runner/board"
)

type game struct {
	name string
	// sizes are parameters for the game's generator.
	sizes []string
	// tile is the game's own size for a cell, in pixels.
	tile int
	// playable games can be half and fully played.
	playable bool
}

var (
	recipeGames = []game{
		{"unruly", []string{"6x6dt", "8x8dt", "10x10dt", "14x14dt", "8x12dt", "14x6dt", "12x12dt"}, 32, true},
		{"lightup", []string{"7x7b20s4d0", "10x10b20s2d0", "14x14b20s2d0", "7x10b30s0d0"}, 32, true},
		{"solo", []string{"3x3", "2x3", "2x2"}, 48, true},
		{"tents", []string{"8x8de", "10x10de", "15x15de"}, 32, true},
		{"range", []string{"9x6", "12x8", "16x11"}, 32, true},
		{"towers", []string{"5de", "4de", "6de"}, 48, true},
		{"flip", []string{"5x5c", "3x3c", "4x4c"}, 48, false},
		{"fifteen", []string{"4x4", "3x3", "5x4"}, 48, false},
	}
	otherGames = []game{
		{"keen", []string{"6de", "4de", "9de"}, 48, false},
		{"loopy", []string{"7x7t0de", "10x10t0de"}, 32, false},
		{"pearl", []string{"6x6de", "8x8de", "12x8de"}, 31, false},
		{"galaxies", []string{"7x7dn", "10x10dn"}, 32, false},
		{"net", []string{"5x5", "7x7", "9x9w"}, 32, false},
		{"dominosa", []string{"6", "4", "8"}, 32, false},
	}
)

// drawing is a game's own picture of a board, and where the grid truly is in it.
type drawing struct {
	name    string
	picture *image.RGBA
	grid    Grid
	keys    []string
	// tolerance is how many cells off the middle of a cell may be found.
	tolerance float64
}

func (g game) draw(t testing.TB, display *tatham.Display, seed int) drawing {
	random := rand.New(rand.NewPCG(uint64(seed), 7))
	puzzle := tatham.Generate(t, g.name, g.sizes[seed%len(g.sizes)], seed)
	if done := []float64{0, 0, 0.5, 1}[random.IntN(4)]; g.playable && done > 0 {
		puzzle = puzzle.Play(seed, done, 0)
	}
	style := tatham.Style{Tile: []int{g.tile, 48, 56, 64, 80}[random.IntN(5)], Flat: random.IntN(3) == 0}
	d := drawing{name: fmt.Sprint(g.name, " ", seed), picture: display.Screenshot(t, puzzle, style), tolerance: 0.2}
	rows, cols := drawnSize(puzzle)
	tile, size := float64(style.Tile), d.picture.Rect.Size()
	d.grid = regular(rows, cols, (float64(size.X)-tile*float64(cols))/2, (float64(size.Y)-tile*float64(rows))/2, tile)
	switch g.name {
	case "tents":
		d.grid = regular(rows, cols, tile/2, tile/2, tile)
	case "solo", "towers", "keen":
		d.keys = strings.Split("123456789"[:cols]+"X", "")
	}
	if g.name == "towers" && !style.Flat {
		// The tops of the towers, which the game lets you tap, stand up to 0.28 cells off their bases.
		d.tolerance = 0.3
	}
	return d
}

// drawnSize leaves out the clues around a board.
func drawnSize(p tatham.Puzzle) (rows, cols int) {
	outside := map[string]int{"tents": 1, "towers": 2}[p.Game]
	return p.Clues.Rows - outside, p.Clues.Cols - outside
}

func (d drawing) moved(picture *image.RGBA, move func(Point) Point) drawing {
	before := d.grid
	d.picture, d.grid = picture, NewGrid(before.Rows, before.Cols, func(row, col float64) Point { return move(before.Point(row, col)) })
	return d
}

func (d drawing) framed(seed int) drawing {
	screen, size := rough.Frame(d.picture, seed, d.keys...), d.picture.Rect.Size()
	return d.moved(screen.Image, func(p Point) Point {
		return Point{
			X: float64(screen.Board.Min.X) + p.X*float64(screen.Board.Dx())/float64(size.X),
			Y: float64(screen.Board.Min.Y) + p.Y*float64(screen.Board.Dy())/float64(size.Y),
		}
	})
}

func (d drawing) shot(shot rough.Shot) drawing {
	return d.moved(shot.Image, func(p Point) Point { return Point(shot.FromScreen.Apply(board.Point(p))) })
}

func (d drawing) inverted() drawing {
	d.picture = mats.Copy(d.picture, d.picture.Rect)
	for i := range d.picture.Pix {
		if i%4 < 3 {
			d.picture.Pix[i] ^= 255
		}
	}
	return d
}

// tally counts how the search ends on pictures of one kind.
type tally struct{ right, refused, wrong int }

func (c *tally) try(t *testing.T, d drawing) {
	t.Helper()
	got, err := FindGrid(d.picture, Hints{})
	switch off := missAnyTurn(got, d.grid); {
	case err != nil:
		c.refused++
		t.Logf("%s: %v", d.name, err)
	case off > d.tolerance:
		c.wrong++
		t.Logf("%s: found %dx%d for %dx%d, %.2f cells off", d.name, got.Rows, got.Cols, d.grid.Rows, d.grid.Cols, off)
	default:
		c.right++
	}
}

// require logs the figure, and fails if less than a share was right.
func (c *tally) require(t *testing.T, kind string, share float64) {
	t.Helper()
	all := c.right + c.refused + c.wrong
	t.Logf("%s: %d of %d right, %d refused, %d wrong", kind, c.right, all, c.refused, c.wrong)
	if all == 0 || float64(c.right) < math.Floor(share*float64(all)) {
		t.Errorf("%s: want %.1f%% right", kind, 100*share)
	}
}

func TestFigureGridsOfTheRecipeGames(t *testing.T) {
	display := tatham.StartDisplay(t)
	var screens, photos, steep, beds tally
	for n, g := range recipeGames {
		for i := range testkit.Trials(1, 25) {
			d := g.draw(t, display, 2000+i)
			for k := range testkit.Trials(1, 3) {
				seed := 10_000*n + 1000 + 10*i + k
				screen := d.framed(seed)
				photos.try(t, screen.shot(rough.Photo(screen.picture, seed)))
			}
			if i%2 == 1 {
				d = d.inverted()
			}
			seed := 10_000*n + 1000 + 10*i + 9
			screen := d.framed(seed)
			screens.try(t, screen)
			beds.try(t, screen.shot(rough.PhotoOnBed(screen.picture, seed)))
			steep.try(t, screen.shot(rough.PhotoFrom(screen.picture, seed, rough.Pose{Roll: float64(seed * 37 % 360), Tilt: 50})))
		}
	}
	screens.require(t, "screenshots, half in dark colours", 1)
	photos.require(t, "rough photos", 0.997)
	beds.require(t, "rough photos on a chequered or ruled bed, with the sky mirrored", 0.75)
	steep.require(t, "rough photos from 50 degrees, turned any way, half in dark colours", 0.93)
}

func TestFigureGridsOfOtherGames(t *testing.T) {
	display := tatham.StartDisplay(t)
	var bare, screens, photos tally
	for n, g := range otherGames {
		for i := range testkit.Trials(1, 25) {
			d, seed := g.draw(t, display, 1000+i), 10_000*n+i
			bare.try(t, d)
			screen := d.framed(seed)
			screens.try(t, screen)
			photos.try(t, screen.shot(rough.Photo(screen.picture, seed)))
		}
	}
	bare.require(t, "bare boards", 1)
	screens.require(t, "screenshots", 1)
	photos.require(t, "rough photos", 0.95)
}

func TestAPatchOfWiresIsNotTakenForTheBoard(t *testing.T) {
	display := tatham.StartDisplay(t)
	var bare tally
	for seed := 1009; seed <= 1013; seed++ {
		bare.try(t, game{"net", []string{"5x5", "7x7", "9x9w"}, 32, false}.draw(t, display, seed))
	}
	bare.require(t, "bare boards of Net", 1)
}

func TestFindGridInTheDesktopWindows(t *testing.T) {
	display := tatham.StartDisplay(t)
	for _, g := range append(otherGames, recipeGames...) {
		t.Run(g.name, func(t *testing.T) {
			puzzle := tatham.Generate(t, g.name, g.sizes[0], 1)
			window := display.Launch(t, puzzle, tatham.Style{})
			rows, cols := drawnSize(puzzle)
			var got Grid
			var err error
			// A busy machine may take long to draw the window at all.
			if !testkit.Within(time.Minute, func() bool {
				got, err = FindGrid(grab(t, display, window), Hints{})
				return got.Rows == rows && got.Cols == cols
			}) {
				t.Fatalf("found %dx%d (%v), want %dx%d", got.Rows, got.Cols, err, rows, cols)
			}
		})
	}
}

func grab(t *testing.T, display *tatham.Display, window *tatham.Window) *image.RGBA {
	file, err := exec.CommandContext(t.Context(), testkit.Program(t, "import"), "-display", display.Name, "-window", window.ID, "png24:-").Output()
	if err != nil {
		t.Fatal(err)
	}
	return decoded(t, file)
}
