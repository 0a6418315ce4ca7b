package screen_test

import (
	"image"
	"path/filepath"
	"testing"

	"runner/internal/app"
	"runner/internal/sim/menu"
	"runner/internal/sim/virtual"
	"runner/internal/testkit"
	"runner/runner/board"
	"runner/steps"
)

func TestMain(m *testing.M) { testkit.RunApart(m) }

// folder holds a test's files.
type folder struct {
	*testing.T
	path string
}

func newFolder(t *testing.T) folder {
	testkit.Program(t, "tesseract")
	return folder{t, t.TempDir()}
}

func (f folder) write(name, content string) string {
	f.Helper()
	path := filepath.Join(f.path, name)
	testkit.WriteScript(f, path, content)
	return path
}

func (f folder) save(name string, picture *image.RGBA) string {
	f.Helper()
	path := filepath.Join(f.path, name)
	if err := app.SavePicture(path, picture); err != nil {
		f.Fatal(err)
	}
	return path
}

// play runs a recipe of which the text follows the name.
func (f folder) play(request app.Request, recipe string) app.Report {
	request.Recipe, request.Record = f.write("flow.yaml", "version: 1\nname: flow\ncapture: {origin: top-left}\n"+recipe), true
	return newPlayer().Run(f.Context(), request)
}

func newPlayer() *app.Player { return &app.Player{Registry: steps.Registry()} }

// newMenu returns the menu that the virtual phone shows with a seed, after some taps.
func newMenu(seed int, taps ...board.Point) *menu.Menu {
	width, height := virtual.Rig().Screen.Size()
	m := menu.New(width, height, seed)
	for _, at := range taps {
		m.Touched(virtual.Contact{Down: at, Up: at})
	}
	return m
}

var theFirst = board.Point{X: 0.5, Y: 0.24}
