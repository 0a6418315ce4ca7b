package cells

import (
	"image"
	"math"
	"slices"
	"strconv"

	"runner/internal/vision"
	"runner/internal/vision/sites"
	"runner/runner/board"
)

// FindKeys looks outside the grid for a keypad with those of the names that are numbers, in that order along
// rows or columns. It returns their places on the screen, or nil unless it finds them all, and only once.
func FindKeys(shot board.Picture, grid vision.Grid, names []string) map[string]board.Point {
	var numbers []int
	for _, name := range names {
		if number, err := strconv.Atoi(name); err == nil {
			numbers = append(numbers, number)
		}
	}
	const fewest = 3
	if shot.ToScreen == nil || len(numbers) < fewest {
		return nil
	}
	around := newSurroundings(shot, grid)
	labels := slices.DeleteFunc(around.labels(numbers), func(l label) bool { return isOffScreen(shot, around.inShot(l.centre)) })
	var keypads [][]label
	for _, first := range labels {
		if first.number != numbers[0] {
			continue
		}
		if keys := follow([]label{first}, labels, numbers); keys != nil {
			keypads = append(keypads, keys)
		}
	}
	if len(keypads) != 1 {
		return nil
	}
	keys := map[string]board.Point{}
	for _, key := range keypads[0] {
		keys[strconv.Itoa(key.number)] = onScreen(shot, around.inShot(key.centre))
	}
	return keys
}

// follow continues a keypad to its last number, or returns nil. Of two ways to do that it takes the one that covers less,
// since an icon beside or under the keypad may pass for a digit.
func follow(keys, labels []label, numbers []int) (keypad []label) {
	if len(keys) == len(numbers) {
		return keys
	}
	for _, next := range labels {
		if next.number != numbers[len(keys)] {
			continue
		}
		if longer := append(slices.Clone(keys), next); inLines(longer, false) || inLines(longer, true) {
			if whole := follow(longer, labels, numbers); whole != nil && (keypad == nil || footprint(whole) < footprint(keypad)) {
				keypad = whole
			}
		}
	}
	return keypad
}

// footprint returns the size of the box around some keys.
func footprint(keys []label) int {
	var box image.Rectangle
	for _, key := range keys {
		at := image.Pt(int(key.centre.X), int(key.centre.Y))
		box = box.Union(image.Rectangle{Min: at, Max: at}.Inset(-int(keys[0].height)))
	}
	return box.Dx() * box.Dy()
}

// inLines reports whether keys of one size stand at even steps in rows, or in columns, as text is set.
func inLines(keys []label, columns bool) bool {
	height, pitch := keys[0].height, 0.0
	lineStart := keys[0].centre
	for i, key := range keys[1:] {
		step, fromStart := key.centre.Sub(keys[i].centre), key.centre.Sub(lineStart)
		if columns {
			step.X, step.Y, fromStart.X, fromStart.Y = step.Y, step.X, fromStart.Y, fromStart.X
		}
		if pitch == 0 {
			pitch = step.X
		}
		sameLine := math.Abs(step.Y) < height/2 && math.Abs(step.X-pitch) < 0.15*pitch
		nextLine := i > 0 && step.Y > height && step.Y < 6*height && step.X < 0 && math.Abs(fromStart.X) < 2.2*pitch &&
			math.Abs(math.Remainder(fromStart.X, pitch/2)) < 0.15*pitch
		if math.Abs(key.height-height) > height/4 || pitch < 1.2*height || pitch > 12*height || !sameLine && !nextLine {
			return false
		}
		if nextLine {
			lineStart = key.centre
		}
	}
	return true
}

// countsUp reports whether most cells of a row or column show 1, 2, 3 and so on, as keys do.
func countsUp(shot board.Picture, line vision.Grid) bool {
	var places []sites.Site
	for i := range line.Rows * line.Cols {
		places = append(places, sites.Site{Centre: image.Pt(2*(i%line.Cols)+3, 2*(i/line.Cols)+3).Mul(cellPixels / 2), Outside: true})
	}
	inOrder := 0
	for i, sight := range sites.Read(line.Grow(1, 1, 1, 1).Straighten(shot.Image, cellPixels), places, shot.Screenshot) {
		if number, _ := sight.Number(); number == i+1 {
			inOrder++
		}
	}
	return inOrder >= 3 && 3*inOrder > 2*len(places)
}
