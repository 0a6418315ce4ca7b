package cells_test

import (
	"fmt"
	"image"
	"strings"
	"testing"

	"runner/internal/sim/paint"
	"runner/internal/testkit"
	"runner/internal/testkit/rough"
	"runner/internal/testkit/tatham"
	"runner/internal/vision/cells"
	"runner/runner/board"
)

func findKeys(t *testing.T, game string, shot board.Picture, names []string) map[string]board.Point {
	t.Helper()
	seen, err := cells.Read(t.Context(), shot, shipped(t, game).looks)
	if err != nil {
		t.Fatal(err)
	}
	return cells.FindKeys(shot, seen.Grid, names)
}

// wantOnKeys fails unless each found point lies in the middle half of its key.
func wantOnKeys(t *testing.T, found map[string]board.Point, keys map[string]image.Rectangle, screen image.Point) {
	t.Helper()
	for name, p := range found {
		key := keys[name]
		if at := image.Pt(int(p.X*float64(screen.X)), int(p.Y*float64(screen.Y))); !at.In(key.Inset(min(key.Dx(), key.Dy()) / 4)) {
			t.Errorf("key %s is found at %v, but lies in %v", name, at, key)
		}
	}
}

func TestFigureKeypads(t *testing.T) {
	display := tatham.StartDisplay(t)
	all, missed := testkit.Trials(4, 400), 0
	for seed := range all {
		game, params, size := "solo", "3x3", 9
		if seed%4 >= 2 {
			game, params, size = "towers", "5de", 5
		}
		digits := strings.Split("123456789"[:size], "")
		screen := rough.Frame(display.Screenshot(t, tatham.Generate(t, game, params, seed), tatham.Style{}), seed, append(digits[:size:size], "←", "M")...)
		shot, pixels := board.Screenshot(screen.Image), screen.Image.Rect.Size()
		if seed%2 == 1 {
			photo := rough.Photo(screen.Image, seed)
			shot = board.Picture{Image: photo.Image, ToScreen: func(x, y float64) board.Point {
				p := photo.FromScreen.Inverse().Apply(board.Point{X: x * float64(photo.Image.Rect.Dx()), Y: y * float64(photo.Image.Rect.Dy())})
				return board.Point{X: p.X / float64(pixels.X), Y: p.Y / float64(pixels.Y)}
			}}
		}
		found := findKeys(t, game, shot, append(digits, "erase"))
		if wantOnKeys(t, found, screen.Keys, pixels); len(found) != size {
			t.Logf("the keypad of seed %d is not found", seed)
			missed++
		}
	}
	t.Logf("keypads: %d of %d found", all-missed, all)
	if missed > (all+19)/20 {
		t.Error("at most one in twenty may be missed")
	}
}

func TestKeypadLayouts(t *testing.T) {
	looks, digits := shipped(t, "solo").looks, strings.Fields("1 2 3 4 5 6")
	for _, one := range []struct {
		pads  []string
		found bool
	}{
		{[]string{"123456"}, true},
		{[]string{"123", "456"}, true},
		{[]string{"14", "25", "36"}, true},
		{[]string{"12356"}, false},
		{[]string{"123456", "123456"}, false},
		{nil, false},
	} {
		t.Run(fmt.Sprint(one.pads), func(t *testing.T) {
			screen, places := painted(looks, anyBoard(looks, 6, 1)), map[string]image.Rectangle{}
			for row, line := range one.pads {
				for col, name := range strings.Split(line, "") {
					places[name] = image.Rect(0, 0, 76, 66).Add(image.Pt(50+col*84, 800+row*74))
					paint.New(looks).Keypad(screen, []paint.Key{{Name: name, Place: places[name]}})
				}
			}
			found := findKeys(t, "solo", board.Screenshot(screen), digits)
			if wantOnKeys(t, found, places, screen.Rect.Size()); (len(found) == len(digits)) != one.found {
				t.Errorf("found %v", found)
			}
		})
	}
}

func TestAFigureBesideAKeypadIsNoKey(t *testing.T) {
	looks, digits := shipped(t, "solo").looks, strings.Fields("1 2 3 4 5 6")
	for name, one := range map[string]struct {
		// The figure in lower case is no key: a is a 1, b a 2, and so on.
		pad   []string
		found bool
	}{
		"after the first row": {[]string{"123d", "456"}, true},
		"under the only row":  {[]string{"123456", "f"}, true},
		"beside the screen":   {[]string{" 12345f"}, false},
	} {
		t.Run(name, func(t *testing.T) {
			const screenWidth = 520
			picture, places := painted(looks, anyBoard(looks, 6, 1)), map[string]image.Rectangle{}
			for row, line := range one.pad {
				for col, key := range line {
					place, shown := image.Rect(0, 0, 70, 66).Add(image.Pt(40+col*78, 800+row*74)), string(key)
					if places[shown] = place; key >= 'a' {
						shown = string(key - 'a' + '1')
					}
					paint.New(looks).Keypad(picture, []paint.Key{{Name: shown, Place: place}})
				}
			}
			screen := image.Pt(screenWidth, picture.Rect.Dy())
			found := findKeys(t, "solo", board.Picture{Image: picture, Screenshot: true, ToScreen: func(x, y float64) board.Point {
				return board.Point{X: x * float64(picture.Rect.Dx()) / screenWidth, Y: y}
			}}, digits)
			if wantOnKeys(t, found, places, screen); (len(found) == len(digits)) != one.found {
				t.Errorf("found %v", found)
			}
		})
	}
}
