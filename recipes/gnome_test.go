package recipes_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"runner/internal/app"
	"runner/internal/device/inject/x11"
	"runner/internal/history"
	"runner/internal/testkit"
	"runner/internal/testkit/tatham"
	"runner/runner"
	"runner/runner/board"
)

func gnomeSettings(home string) []string {
	return []string{
		"XDG_DATA_HOME=" + home, "XDG_CONFIG_HOME=" + home, "LANGUAGE=C",
		"GDK_BACKEND=x11", "NO_AT_BRIDGE=1", "GSETTINGS_BACKEND=memory", "DBUS_SESSION_BUS_ADDRESS=disabled:",
	}
}

// launchGnomeSudoku opens a puzzle in the real game. It returns the folder into which the game moves a solved puzzle.
func launchGnomeSudoku(t *testing.T, puzzle tatham.Puzzle) (finished string) {
	t.Helper()
	var cells []map[string]any
	for pos, clue := range puzzle.Clues.All() {
		if value := max(clue, puzzle.Marks.At(pos)); value != board.Empty && value != tatham.Pencil {
			cells = append(cells, map[string]any{"position": []int{pos.Row, pos.Col}, "value": value, "fixed": clue != board.Empty, "earmarks": []int{}})
		}
	}
	saved, err := json.Marshal(map[string]any{"difficulty_category": "Easy Difficulty", "time_elapsed": 1.5, "cells": cells})
	home := t.TempDir()
	folder := filepath.Join(home, "gnome-sudoku")
	if err := errors.Join(err, os.Mkdir(folder, 0o700), os.WriteFile(filepath.Join(folder, "savefile"), saved, 0o600)); err != nil {
		t.Fatal(err)
	}
	game := exec.CommandContext(t.Context(), testkit.Program(t, "gnome-sudoku"))
	game.Env = append(os.Environ(), gnomeSettings(home)...)
	if err := game.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = game.Wait() })
	window, err := x11.Open(t.Context(), x11.Options{Title: "Sudoku", Patience: time.Minute})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = window.Close() })
	waitForPixel(t, window, func(pixel, first []byte) bool { return !slices.Equal(pixel, first) })
	return filepath.Join(folder, "finished")
}

// waitForPixel returns once some pixel shows that the window has been drawn.
func waitForPixel(t *testing.T, window *x11.Window, drawn func(pixel, first []byte) bool) {
	t.Helper()
	testkit.Await(t, "the game to draw its board", func() bool {
		picture, err := window.Screenshot(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		for pixel := range slices.Chunk(picture.Pix, 4) {
			if drawn(pixel, picture.Pix[:4]) {
				return true
			}
		}
		return false
	})
}

// The game hides a solved board behind a dialog, which the recipe knows by its words.
func TestFigureGnomeSudoku(t *testing.T) {
	testkit.Program(t, "tesseract")
	startDesktop(t)
	rig := write(t, "window.yaml", "device: {type: x11, window: Sudoku}\ncamera: {type: x11}\n")
	boards, solved := testkit.Trials(1, 10), 0
	for seed := 1; seed <= boards; seed++ {
		if t.Run(fmt.Sprint(seed), func(t *testing.T) {
			puzzle := tatham.Generate(t, "solo", "3x3db", seed)
			if seed%3 == 1 {
				puzzle = puzzle.Play(seed, 0.4, 0)
			}
			finished := launchGnomeSudoku(t, puzzle)
			mustSolve(t, app.Request{Recipe: "solo", Rig: rig})
			if files, _ := os.ReadDir(finished); len(files) != 1 {
				t.Fatalf("the game says that %s is not solved", puzzle.ID)
			}
			if seed > 1 {
				return
			}
			again := apply(t, app.Request{Rig: rig, Recipe: write(t, "again.yaml", `{version: 1, name: again, steps: [`+
				`{uses: screen.tap, with: {text: Play again}, timeout: 1m}, {uses: screen.wait, with: {text: Well done, gone: true}}]}`)})
			if again.Outcome != history.Done {
				t.Errorf("the dialog's button: %s, %v", again.Outcome, again.Err)
			}
		}) {
			solved++
		}
	}
	t.Logf("%d of %d boards solved and confirmed", solved, boards)
}

// The game that the example starts ends with its display.
func TestFigureGnomeSudokuFromItsMenu(t *testing.T) {
	for _, program := range []string{"tesseract", "gio"} {
		testkit.Program(t, program)
	}
	t.Setenv("PATH", os.Getenv("PATH")+":"+filepath.Dir(testkit.Program(t, "gnome-sudoku")))
	for _, look := range []struct {
		name, theme string
		size        []string
	}{{"dark", "Adwaita:dark", nil}, {"plain", "Adwaita", nil}, {"resized", "Adwaita", []string{"1000x700", "620x900", "1150x950"}}}[:testkit.Trials(1, 3)] {
		games, solved := testkit.Trials(1, 10), 0
		for game := range games {
			if t.Run(fmt.Sprint(look.name, game), func(t *testing.T) {
				startDesktop(t)
				home := t.TempDir()
				for _, setting := range append(gnomeSettings(home), "GTK_THEME="+look.theme) {
					name, value, _ := strings.Cut(setting, "=")
					t.Setenv(name, value)
				}
				level := []string{"Hard", "Easy", "Medium", "Very Hard"}[game%4]
				request := app.Request{Recipe: "../examples/gnome-sudoku.yaml", Params: map[string]string{"level": level}, Trust: true, TrustRig: true}
				request.OnStep = func(step runner.StepReport) {
					if step.Name == "screen.open" && look.size != nil {
						width, height, _ := strings.Cut(look.size[game%len(look.size)], "x")
						resize := exec.Command(testkit.Program(t, "xdotool"), "search", "--onlyvisible", "--name", "Sudoku|Select", "windowsize", "--sync", width, height)
						if said, err := resize.CombinedOutput(); err != nil {
							t.Errorf("%v: %s", err, said)
						}
					}
				}
				mustSolve(t, request)
				files, _ := filepath.Glob(filepath.Join(home, "gnome-sudoku", "finished", "*"))
				if len(files) != 1 {
					t.Fatal("the game says that no puzzle was solved")
				}
				if saved, _ := os.ReadFile(files[0]); !strings.Contains(string(saved), `"`+level+` Difficulty"`) {
					t.Errorf("the puzzle was not %s: %.100s", level, saved)
				}
			}) {
				solved++
			}
		}
		t.Logf("%s: %d of %d games started, solved and confirmed", look.name, solved, games)
	}
}
