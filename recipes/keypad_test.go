package recipes_test

import (
	"errors"
	"fmt"
	"image/color"
	"path/filepath"
	"strings"
	"testing"

	"runner/internal/app"
	"runner/internal/vision"
	"runner/internal/vision/cells"
	"runner/runner/board"
)

func TestAGuessedKeypadNeverPutsTapsOnTheBoard(t *testing.T) {
	t.Parallel()
	// This app has its board where Solo's has the keypad, and shows no keys.
	screen := filepath.Join(t.TempDir(), "low.png")
	firstScreen(t, edited(t, "solo", `y: \[0.18, 0.72\]`, "y: [0.5, 0.98]", `(?m)^  keypad:\n(    .*\n)+`, ""), screen)
	report := apply(t, app.Request{Recipe: "solo", Screenshot: screen, DryRun: true})
	if report.Touched() || !strings.Contains(fmt.Sprint(report.Err), "--keypad click") {
		t.Errorf("%v after %v", report.Err, report.Done)
	}
}

func TestTheOverlayMarksTheKeysThatAreTapped(t *testing.T) {
	t.Parallel()
	screen, overlay := filepath.Join(t.TempDir(), "screen.png"), filepath.Join(t.TempDir(), "plan.png")
	firstScreen(t, "solo", screen)
	report := apply(t, app.Request{Recipe: "solo", Screenshot: screen, DryRun: true, Overlay: overlay})
	shown, unread := vision.ReadFile(screen)
	drawn, undrawn := vision.ReadFile(overlay)
	if err := errors.Join(report.Err, unread, undrawn); err != nil {
		t.Fatal(err)
	}
	grid, err := vision.FindGrid(shown, vision.Hints{})
	if err != nil {
		t.Fatal(err)
	}
	digits := strings.Split("123456789", "")
	keys := cells.FindKeys(board.Screenshot(shown), grid, digits)
	for _, digit := range digits {
		x, y := keys[digit].X*float64(drawn.Rect.Dx()), keys[digit].Y*float64(drawn.Rect.Dy())
		if got := drawn.RGBAAt(int(x), int(y)); got != (color.RGBA{255, 140, 0, 255}) {
			t.Errorf("the key %s, at %.0f, %.0f, is %v and not a touch's orange", digit, x, y, got)
		}
	}
}
