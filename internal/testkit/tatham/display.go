package tatham

import (
	"bufio"
	"bytes"
	"fmt"
	"image"
	"image/draw"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"runner/internal/testkit"
)

const screenSide = 1600

// Display is an X server with no screen. One serves any number of screenshots
// at once, and one live window at a time.
type Display struct {
	// Name is the value for DISPLAY.
	Name string
}

// StartDisplay starts Xvfb on a free display number, until the test and its subtests end.
func StartDisplay(t testing.TB) *Display {
	t.Helper()
	server := exec.CommandContext(t.Context(), testkit.Program(t, "Xvfb"),
		"-displayfd", "1", "-screen", "0", fmt.Sprintf("%dx%[1]dx24", screenSide), "-nolisten", "tcp", "-noreset")
	// On SIGTERM the server removes its socket. It can miss one that comes just after its start, and is then killed.
	server.WaitDelay = 5 * time.Second
	server.Cancel = func() error { return server.Process.Signal(syscall.SIGTERM) }
	out, err := server.StdoutPipe()
	if err != nil {
		t.Fatal(err)
	}
	start(t, server)
	line, err := bufio.NewReader(out).ReadString('\n')
	if err != nil {
		t.Fatalf("Xvfb named no display: %v", err)
	}
	return &Display{Name: ":" + strings.TrimSpace(line)}
}

// start runs a command until the test's context ends it.
func start(t testing.TB, command *exec.Cmd) {
	t.Helper()
	if err := command.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = command.Wait() })
}

// Style changes how a game draws itself. The zero value leaves it as it comes.
type Style struct {
	// Tile is a cell's side in pixels.
	Tile int
	// Flat draws Towers without its raised blocks.
	Flat bool
	// Colours replaces colours, as "rrggbb", by their index in the game's palette.
	Colours map[int]string
}

func (d *Display) command(t testing.TB, program string, args ...string) *exec.Cmd {
	t.Helper()
	command := exec.CommandContext(t.Context(), testkit.Program(t, program), args...)
	command.Env = append(os.Environ(), "DISPLAY="+d.Name, "GDK_BACKEND=x11", "NO_AT_BRIDGE=1",
		"GSETTINGS_BACKEND=memory", "GIO_USE_VFS=local", "DBUS_SESSION_BUS_ADDRESS=disabled:")
	return command
}

// game returns the command that opens the puzzle as it stands.
func (d *Display) game(t testing.TB, p Puzzle, style Style, args ...string) *exec.Cmd {
	t.Helper()
	dir := t.TempDir()
	file := filepath.Join(dir, "game.sav")
	if err := os.WriteFile(file, p.saveFile(), 0o600); err != nil {
		t.Fatal(err)
	}
	command := d.command(t, "sgt-"+p.Game, append(args, "--load", file)...)
	command.Dir = dir
	command.Env = append(command.Env, "XDG_DATA_HOME="+dir, "XDG_CONFIG_HOME="+dir)
	name := strings.ToUpper(strings.ReplaceAll(p.Title(), " ", ""))
	if style.Tile > 0 {
		command.Env = append(command.Env, fmt.Sprintf("%s_TILESIZE=%d", name, style.Tile))
	}
	if style.Flat {
		command.Env = append(command.Env, "TOWERS_2D=y")
	}
	for index, colour := range style.Colours {
		command.Env = append(command.Env, fmt.Sprintf("%s_COLOUR_%d=%s", name, index, colour))
	}
	return command
}

// Screenshot returns the game's own drawing of the puzzle as it stands: just the board and its border.
func (d *Display) Screenshot(t testing.TB, p Puzzle, style Style) *image.RGBA {
	t.Helper()
	return decodePNG(t, written(t, fmt.Sprint(string(p.saveFile()), style), func(path string) {
		if out, err := d.game(t, p, style, "--screenshot", path).CombinedOutput(); err != nil {
			t.Fatalf("sgt-%s %s: %v: %s", p.Game, p.ID, err, out)
		}
	}))
}

// ScreenshotOfID returns the drawing of a fresh board of any game of the collection.
func (d *Display) ScreenshotOfID(t testing.TB, game, id string) *image.RGBA {
	t.Helper()
	return decodePNG(t, written(t, "picture "+game+" "+id, func(path string) {
		if out, err := d.command(t, "sgt-"+game, "--screenshot", path, id).CombinedOutput(); err != nil {
			t.Fatalf("sgt-%s %s: %v: %s", game, id, err, out)
		}
	}))
}

func decodePNG(t testing.TB, file []byte) *image.RGBA {
	t.Helper()
	decoded, err := png.Decode(bytes.NewReader(file))
	if err != nil {
		t.Fatal(err)
	}
	picture := image.NewRGBA(decoded.Bounds())
	draw.Draw(picture, picture.Rect, decoded, image.Point{}, draw.Src)
	return picture
}
