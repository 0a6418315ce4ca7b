package tatham

import (
	"bytes"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/jezek/xgb"
	"github.com/jezek/xgb/xproto"

	"runner/internal/testkit"
)

// settle is how long GTK is given to open a menu, or to take the keyboard.
const settle = 300 * time.Millisecond

// Window is a running game. With no window manager it lies at the display's upper left corner.
type Window struct {
	display *Display
	game    string
	pid     string
	// ID is the X window's number, in decimal.
	ID string
}

// Launch opens the puzzle as it stands in the real game, until the test ends.
// Launch each board in a subtest of its own, so that windows do not cover each other.
func (d *Display) Launch(t testing.TB, p Puzzle, style Style) *Window {
	t.Helper()
	game := d.game(t, p, style)
	start(t, game)
	w := &Window{display: d, game: p.Game, pid: strconv.Itoa(game.Process.Pid)}
	w.ID = w.find(t, "^"+p.Title()+"$")
	w.awaitPaint(t)
	return w
}

// awaitPaint waits until the window shows more than its bare ground under the menu bar, and stands still.
func (w *Window) awaitPaint(t testing.TB) {
	t.Helper()
	const menuBar, allPlanes = 40, 0xffffffff
	xgb.Logger.SetOutput(io.Discard) // it complains of displays that need no authority
	conn, err := xgb.NewConnDisplay(w.display.Name)
	if err != nil {
		t.Fatal(err)
	}
	defer conn.Close()
	id := xproto.Drawable(number(w.ID))
	var before []byte
	testkit.Await(t, "the game to draw its board", func() bool {
		time.Sleep(settle / 3) // Two looks in one frame would always agree.
		size, err := xproto.GetGeometry(conn, id).Reply()
		if err != nil || size.Height <= menuBar {
			return false
		}
		// Only what lies on the screen can be asked for.
		shown, err := xproto.GetImage(conn, xproto.ImageFormatZPixmap, id, 0, menuBar, min(size.Width, screenSide/2), min(size.Height-menuBar, screenSide/2), allPlanes).Reply()
		if err != nil {
			return false
		}
		const pixel = 4
		still, bare := bytes.Equal(before, shown.Data), bytes.Equal(shown.Data[pixel:], shown.Data[:len(shown.Data)-pixel])
		before = shown.Data
		return still && !bare
	})
}

// Do runs xdotool on the window's display, and returns what it printed.
func (w *Window) Do(t testing.TB, args ...string) string {
	t.Helper()
	out, err := w.display.command(t, "xdotool", args...).CombinedOutput()
	if err != nil {
		t.Fatalf("xdotool %s: %v: %s", strings.Join(args, " "), err, out)
	}
	return strings.TrimSpace(string(out))
}

// find waits for a window of this game with the given title.
func (w *Window) find(t testing.TB, title string) (id string) {
	t.Helper()
	testkit.Await(t, "the window "+title, func() bool {
		out, _ := w.display.command(t, "xdotool", "search", "--all", "--onlyvisible", "--pid", w.pid, "--name", title).Output()
		id, _, _ = strings.Cut(string(out), "\n")
		return id != ""
	})
	return id
}

// State has the game save itself, and replays the saved moves. The test fails if the game's own Solve was used.
func (w *Window) State(t testing.TB) Puzzle {
	t.Helper()
	saved := w.save(t)
	if saved["SOLVE"] != nil || saved["RESTART"] != nil {
		t.Fatal("the game was solved or restarted from its menu")
	}
	done := number(saved.first("STATEPOS")) - 1
	return Open(t, w.game, saved.id()).After(saved["MOVE"][:done]...)
}

// save goes through the Game menu, since no key saves.
func (w *Window) save(t testing.TB) save {
	t.Helper()
	pause := strconv.FormatFloat(settle.Seconds(), 'f', -1, 64)
	w.Do(t, "mousemove", "--window", w.ID, "20", "12", "click", "1", "sleep", pause,
		"key", "Down", "Down", "Down", "Down", "Down", "Down", "Return")
	dialog := w.find(t, "file to save")
	path := filepath.Join(t.TempDir(), "played")
	w.Do(t, "sleep", pause, "mousemove", "--window", dialog, "300", "5", "windowfocus", "--sync", dialog, "sleep", pause,
		"key", "ctrl+a", "type", "--delay", "4", path)
	var saved save
	pressed := time.Now().Add(-2 * settle)
	testkit.Await(t, "the save file", func() bool {
		file, err := os.ReadFile(path)
		// The dialog drops a Return that comes while it is still completing the name.
		if err != nil && time.Since(pressed) > 3*settle {
			w.Do(t, "key", "Return")
			pressed = time.Now()
		}
		saved = parseSave(string(file))
		return strings.HasSuffix(string(file), "\n") && number(saved.first("NSTATES")) == 1+len(saved["MOVE"])+len(saved["SOLVE"])+len(saved["RESTART"])
	})
	w.Do(t, "windowfocus", w.ID)
	return saved
}
