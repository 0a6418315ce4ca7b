package cells_test

import (
	"bytes"
	"fmt"
	"image"
	"slices"
	"strconv"
	"testing"
	"time"

	"runner/internal/device/inject/x11"
	"runner/internal/testkit"
	"runner/internal/testkit/tatham"
	"runner/internal/vision/cells"
	"runner/runner/board"
)

// A selected cell is tinted, one selected for pencil marks has a tinted corner, and arrow keys bring up a cursor.
func TestLiveWindowsWithASelection(t *testing.T) {
	display := tatham.StartDisplay(t)
	t.Setenv("DISPLAY", display.Name)
	for _, kind := range slices.Concat(kinds[2:3], kinds[5:6], kinds[:2], kinds[4:5], kinds[6:7])[:testkit.Trials(2, 6)] {
		t.Run(kind.name, func(t *testing.T) {
			g, puzzle := shipped(t, kind.name), tatham.Generate(t, kind.name, kind.params[0], 3).Play(3, 0.5, 0)
			window := display.Launch(t, puzzle, tatham.Style{})
			var shown *image.RGBA
			var seen cells.Observation
			var err error
			// A busy machine may take long to draw the window at all.
			if !testkit.Within(time.Minute, func() bool {
				shown = shoot(t, puzzle)
				seen, err = cells.Read(t.Context(), board.Picture{Image: shown}, g.looks)
				return err == nil
			}) {
				t.Fatal(err)
			}
			for i := range testkit.Trials(2, 8) {
				at := seen.Grid.Point(1.5+float64(i/3), 1.5+float64(i%3))
				action := []string{"click", strconv.Itoa(1 + 2*(i%2))}
				if kind.name != "solo" && kind.name != "towers" {
					action = []string{"key", []string{"Right", "Down"}[i%2]}
				}
				window.Do(t, append([]string{"mousemove", "--window", window.ID, fmt.Sprint(int(at.X)), fmt.Sprint(int(at.Y))}, action...)...)
				shown = redrawn(t, puzzle, shown)
				var count tally
				if count.add(t, fmt.Sprint("after ", action), g, shown, board.Board{Clues: puzzle.Clues, Marks: puzzle.Marks}); count.refused > 0 {
					t.Fail()
				}
			}
		})
	}
}

// redrawn returns the window once it has changed and stands still, or else as it is: a click on a given selects nothing.
func redrawn(t *testing.T, puzzle tatham.Puzzle, before *image.RGBA) *image.RGBA {
	t.Helper()
	now := before
	testkit.Within(2*time.Second, func() bool {
		time.Sleep(100 * time.Millisecond) // Two looks in one frame would always agree.
		last := now
		now = shoot(t, puzzle)
		return !bytes.Equal(now.Pix, before.Pix) && bytes.Equal(now.Pix, last.Pix)
	})
	return now
}

func shoot(t *testing.T, puzzle tatham.Puzzle) *image.RGBA {
	t.Helper()
	window, err := x11.Open(t.Context(), x11.Options{Title: puzzle.Title()})
	if err != nil {
		t.Fatal(err)
	}
	defer window.Close()
	picture, err := window.Screenshot(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return picture
}
