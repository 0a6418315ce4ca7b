package recipes_test

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"runner/internal/app"
	"runner/internal/device/inject/x11"
	"runner/internal/history"
	"runner/internal/puzzle/feedback"
	"runner/internal/puzzle/gridtext"
	"runner/internal/testkit"
	"runner/internal/testkit/tatham"
	"runner/runner/board"
)

// launchGnome2048 opens the real game on a display of its own, with the tiles of some grid text if there is any.
// It congratulates only a player who has had no 2048 before.
// It returns a rig, and a function that quits the game and gives the tiles that it saved.
func launchGnome2048(t *testing.T, tiles string) (rig string, quit func() board.Grid) {
	t.Helper()
	display, home := tatham.StartDisplay(t), t.TempDir()
	saved := filepath.Join(home, "gnome-2048", "saved")
	if tiles != "" {
		if err := errors.Join(os.Mkdir(filepath.Dir(saved), 0o700), os.WriteFile(saved, []byte(tiles+"0\n"), 0o600)); err != nil {
			t.Fatal(err)
		}
	}
	settings := filepath.Join(home, "glib-2.0", "settings")
	congratulates := fmt.Sprintf("[org/gnome/2048]\ndo-congrat=%v\n", !strings.Contains(tiles, "2048"))
	if err := errors.Join(os.MkdirAll(settings, 0o700), os.WriteFile(filepath.Join(settings, "keyfile"), []byte(congratulates), 0o600)); err != nil {
		t.Fatal(err)
	}
	game := exec.CommandContext(t.Context(), testkit.Program(t, "gnome-2048"))
	game.Env = append(os.Environ(), "DISPLAY="+display.Name, "XDG_DATA_HOME="+home, "XDG_CONFIG_HOME="+home, "LANGUAGE=C", "LP_NUM_THREADS=0",
		"GDK_BACKEND=x11", "NO_AT_BRIDGE=1", "GSETTINGS_BACKEND=keyfile", "DBUS_SESSION_BUS_ADDRESS=disabled:")
	if err := game.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = game.Wait() })
	window, err := x11.Open(t.Context(), x11.Options{Title: "GNOME 2048", Display: display.Name, Patience: time.Minute})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = window.Close() })
	// Only a tile has a colour.
	waitForPixel(t, window, func(pixel, _ []byte) bool { return slices.Max(pixel[:3])-slices.Min(pixel[:3]) > 60 })
	return write(t, "window.yaml", fmt.Sprintf("device: {type: x11, window: GNOME 2048, display: %q}\n", display.Name)), func() board.Grid {
		t.Helper()
		quitGnome2048(t, display, game)
		text, err := os.ReadFile(saved)
		lines := strings.SplitAfter(string(text), "\n")
		grid, unread := gridtext.Game{ZeroIsEmpty: true}.Parse(saved, strings.Join(lines[:min(5, len(lines))], ""))
		if err := errors.Join(err, unread); err != nil {
			t.Fatal(err)
		}
		return grid
	}
}

// quitGnome2048 closes the dialog that may have the keyboard, and then the game.
func quitGnome2048(t *testing.T, display *tatham.Display, game *exec.Cmd) {
	t.Helper()
	ended := make(chan error, 1)
	go func() { ended <- game.Wait() }()
	for range 60 {
		keys := exec.CommandContext(t.Context(), testkit.Program(t, "xdotool"), "key", "Escape", "search", "--onlyvisible", "--name", "GNOME 2048", "windowfocus", "key", "--window", "0", "ctrl+q")
		keys.Env = append(os.Environ(), "DISPLAY="+display.Name)
		_ = keys.Run() // the window may just have gone
		select {
		case <-ended:
			return
		case <-time.After(time.Second):
		}
	}
	_ = game.Process.Kill()
	t.Fatalf("the game did not quit: %v", <-ended)
}

func TestFigureGnome2048(t *testing.T) {
	games, goal := testkit.Trials(1, 3), testkit.Trials(16, 2048)
	var won atomic.Int32
	t.Cleanup(func() {
		if t.Logf("%d of %d games reached %d", won.Load(), games, goal); 3*int(won.Load()) < 2*games {
			t.Error("that is less than two in three")
		}
	})
	for game := range games {
		t.Run(fmt.Sprint(game), func(t *testing.T) {
			t.Parallel()
			rig, quit := launchGnome2048(t, "")
			var out strings.Builder
			report := apply(t, app.Request{Recipe: "2048", Rig: rig, Params: map[string]string{"goal": fmt.Sprint(goal)}, Out: &out})
			tiles, want := quit(), history.Lost
			if slices.Max(tiles.Values) >= goal {
				want = history.Solved
				won.Add(1)
			}
			covered := strings.Contains(out.String(), "one move after this board")
			if t.Log(&out); report.Outcome != want || want == history.Solved && !covered && !strings.HasPrefix(out.String(), tiles.String()) {
				t.Errorf("%s: %v; the game saved\n%s", report.Outcome, report.Err, tiles)
			}
		})
	}
}

func TestTheEndsOfGnome2048(t *testing.T) {
	for name, c := range map[string]struct {
		tiles, goal string
		want        history.Outcome
		largest     int
	}{
		"its congratulations": {"4 4\n0 0 0 0\n0 0 0 2\n0 0 4 0\n1024 512 512 8\n", "2048", history.Solved, 2048},
		"five digits":         {"4 4\n4 8 16 32\n512 256 128 64\n1024 2048 4096 8192\n0 32768 16384 16384\n", "65536", history.Solved, 65536},
		"game over":           {"4 4\n8 16 8 16\n32 64 32 64\n8 16 8 16\n0 128 256 128\n", "2048", history.Lost, 256},
	} {
		t.Run(name, func(t *testing.T) {
			rig, quit := launchGnome2048(t, c.tiles)
			report := apply(t, app.Request{Recipe: "2048", Rig: rig, Params: map[string]string{"goal": c.goal}})
			if tiles := quit(); report.Outcome != c.want || slices.Max(tiles.Values) != c.largest {
				t.Errorf("%s: %v; the game saved\n%s", report.Outcome, report.Err, tiles)
			}
		})
	}
}

func Test2048OnTheVirtualRig(t *testing.T) {
	t.Parallel()
	report := mustSolve(t, app.Request{Recipe: "2048", Rig: virtualRig(t, "drop: 0.2"), Params: map[string]string{"goal": "32"}})
	if tiles := report.Phone.Game().Board.Clues; slices.Max(tiles.Values) != 32 || !strings.HasPrefix(report.Done[0], "swipe") {
		t.Errorf("after %v the phone shows\n%s", report.Done, tiles)
	}
}

func TestAGameThatIgnoresItsMovesIsGivenUp(t *testing.T) {
	for _, name := range []string{"2048", "mines"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			report := apply(t, app.Request{Recipe: name, Rig: virtualRig(t, "ungrounded: true")})
			if !errors.Is(report.Err, feedback.ErrNoTouch) || len(report.Done) > 3 {
				t.Errorf("after %v: %v", report.Done, report.Err)
			}
		})
	}
}

func TestAnOutsideSolverPlaysMoveByMove(t *testing.T) {
	t.Parallel()
	recipe := write(t, "corner.yaml", `version: 1
name: corner
extends: "2048"
steps:
  - uses: capture.picture
  - uses: capture.grid
  - loop: { until: steps.look.over }
    steps:
      - { uses: solve.exec, with: { folder: ., allow_no_commands: true } }
      - { uses: execute.touch }
      - { uses: verify.move, id: look }
`)
	solver := "#!/bin/sh\ngrep -qw 8 || printf 'swipe 2 3 2 1\\nswipe 2 2 4 2\\n'\n"
	testkit.WriteScript(t, filepath.Join(filepath.Dir(recipe), "solve"), solver)
	report := apply(t, app.Request{Recipe: recipe, Trust: true})
	if report.Outcome != history.Done || !slices.Contains(report.Phone.Game().Board.Clues.Values, 8) {
		t.Errorf("%s after %v: %v", report.Outcome, report.Done, report.Err)
	}
}
