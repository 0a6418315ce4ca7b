// Package layout says where a board's cells and the app's keys lie on the screen.
package layout

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"runner/internal/config/diag"
	"runner/internal/device"
	"runner/internal/puzzle/controls"
	"runner/internal/puzzle/style"
	"runner/internal/vision/optics"
	"runner/runner/board"
	"runner/runner/gesture"
)

// beside is how many cells from the grid a touch is made that must miss it.
const beside = 0.35

// Layout is one board on one screen.
type Layout struct {
	Grid  board.Grid
	Place board.Place
	// Style and Scheme may be nil.
	Style  *style.Style
	Scheme *controls.Scheme
	// Keyboard is set when the device has real keys, so that no keypad need be tapped.
	Keyboard bool
	// KeypadFirst is set when the game may not listen to those, so that a keypad in the picture is tapped all the same.
	KeypadFirst bool
	// Keypad is where the app draws its keys, or nil when that is not known.
	Keypad *board.Place
	// OnKeypad, if set, is called when keys are placed by Keypad alone, with none seen in the picture.
	OnKeypad func()
	// Aspect is the screen's width over its height. Only a keypad needs it.
	Aspect float64
	// FindKeys looks for keys in the board's picture, and may be nil.
	FindKeys func(names []string) map[string]board.Point
	// Named returns a place that was taught under a name.
	Named func(name string) (board.Point, bool)
	// Recipe is how the user named the recipe, for the commands that messages suggest.
	Recipe string

	// keys is filled when the first is needed, since finding them in the picture takes time.
	keys map[string]board.Point
}

// Centre returns the middle of a cell.
func (l *Layout) Centre(cell board.Pos) board.Point {
	return l.Place.Centre(cell, l.Grid.Rows, l.Grid.Cols)
}

// Point returns where a place on the grid lies on the screen.
func (l *Layout) Point(p gesture.Point) board.Point {
	return l.Place.At((p.Col+0.5)/float64(l.Grid.Cols), (p.Row+0.5)/float64(l.Grid.Rows))
}

// OnGrid undoes Point. Beyond the board, the grid is taken to go on.
func (l *Layout) OnGrid(at board.Point) gesture.Point {
	share := optics.FromSquare(l.Place).Inverse().Apply(at)
	return gesture.Point{Row: share.Y*float64(l.Grid.Rows) - 0.5, Col: share.X*float64(l.Grid.Cols) - 0.5}
}

// Area is the part of the screen that is played on: the board, and the keypad if a key was needed.
func (l *Layout) Area() board.Place {
	if len(l.keys) == 0 {
		return l.Place
	}
	// A key's label is at its middle, and its face reaches about so far from there.
	const keyReach = 0.03
	low, high := l.Place.TopLeft, l.Place.TopLeft
	include := func(p board.Point, reach float64) {
		low, high = board.Point{X: min(low.X, p.X-reach), Y: min(low.Y, p.Y-reach)}, board.Point{X: max(high.X, p.X+reach), Y: max(high.Y, p.Y+reach)}
	}
	for _, corner := range []board.Point{l.Place.TopRight, l.Place.BottomRight, l.Place.BottomLeft} {
		include(corner, 0)
	}
	for _, key := range l.keys {
		include(key, keyReach)
	}
	return board.Rect(low.X, low.Y, high.X, high.Y)
}

// Action turns a command into the screen's terms.
func (l *Layout) Action(c gesture.Command) (device.Action, error) {
	action := device.Action{Kind: c.Kind, Here: c.Here, Wait: c.Wait, X: c.X, Y: c.Y}
	switch {
	case c.Kind == gesture.Key:
		return l.press(c.Key)
	case c.Here || c.Kind == gesture.Delay || c.Kind == gesture.MoveMM:
		return action, nil
	}
	var path []board.Point
	for _, p := range c.Points() {
		if !l.Grid.Contains(p.Cell()) {
			return action, fmt.Errorf("row %.12g, column %.12g is off the grid, which has %d rows and %d columns", p.Row+1, p.Col+1, l.Grid.Rows, l.Grid.Cols)
		}
		path = append(path, l.Point(p))
	}
	if c.Kind == gesture.DragOff {
		off := gesture.Point{Row: -0.5 - beside, Col: c.Points()[0].Col}
		if 2*c.At.Row >= l.Grid.Rows {
			off.Row = float64(l.Grid.Rows) - 0.5 + beside
		}
		action.Kind, path = gesture.Drag, append(path, l.Point(off))
	}
	if action.At, action.To = path[0], path[len(path)-1]; len(path) > 2 {
		action.Via = path[1 : len(path)-1]
	}
	return action, nil
}

func (l *Layout) press(name string) (device.Action, error) {
	lower := strings.ToLower(name)
	at, known := l.Named(name)
	switch {
	case known:
	case lower == controls.Margin:
		at, known = l.margin(), true
	case l.KeypadFirst && l.hasKey(lower):
		at, known = l.keys[lower], true
	case l.Keyboard && lower == controls.Erase:
		return device.Action{Kind: gesture.Key, Key: "backspace"}, nil
	case l.Keyboard:
		return device.Action{Kind: gesture.Key, Key: name}, nil
	default:
		known = l.hasKey(lower)
		at = l.keys[lower]
	}
	if !known {
		return device.Action{}, fmt.Errorf("the place of the key %q is not known%s. The recipe's keypad must list it, and on a real phone "+
			"it must be in the picture or taught with `runner calibrate %s --keypad click`",
			name, diag.Suggest(name, slices.Collect(maps.Keys(l.keys))), l.Recipe)
	}
	return device.Action{Kind: gesture.Click, At: at}, nil
}

func (l *Layout) hasKey(name string) bool {
	if l.keys == nil {
		l.keys = l.placeKeys()
	}
	_, known := l.keys[name]
	return known
}

// margin is a point beside the grid that is no clue's.
func (l *Layout) margin() board.Point {
	if l.Style != nil {
		if top, _, _, left := l.Style.Margins(); top+left == 2 {
			return l.Centre(board.Pos{})
		}
	}
	return l.Place.At(0.5, -beside/float64(l.Grid.Rows))
}

// placeKeys takes the keys that are seen in the picture, and lays the rest out beside them, or on the keypad.
func (l *Layout) placeKeys() map[string]board.Point {
	keys := map[string]board.Point{}
	if l.Scheme == nil {
		return keys
	}
	size := max(l.Grid.Rows, l.Grid.Cols)
	if l.Style != nil {
		size = l.Style.Side(l.Grid.Rows, l.Grid.Cols)
	}
	if l.Keypad != nil {
		for _, key := range l.Scheme.Keys(size, *l.Keypad, l.Aspect) {
			// A keypad that was guessed or taught for another screen may lie where this one has its board.
			if at := key.Place.At(0.5, 0.5); !l.onBoard(at) {
				keys[strings.ToLower(key.Name)] = at
			}
		}
	}
	var seen map[string]board.Point
	if l.FindKeys != nil {
		seen = l.FindKeys(l.Scheme.KeyNames(size))
		for name, at := range l.Scheme.KeysBeside(size, seen, l.Aspect) {
			keys[strings.ToLower(name)] = at
		}
		maps.Copy(keys, seen)
	}
	if len(seen) == 0 && len(keys) > 0 && l.OnKeypad != nil {
		l.OnKeypad()
	}
	return keys
}

func (l *Layout) onBoard(at board.Point) bool {
	p := l.Place
	return board.Rect(min(p.TopLeft.X, p.BottomLeft.X), min(p.TopLeft.Y, p.TopRight.Y), max(p.TopRight.X, p.BottomRight.X), max(p.BottomLeft.Y, p.BottomRight.Y)).Holds(at)
}
