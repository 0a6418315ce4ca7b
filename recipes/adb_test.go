package recipes_test

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rs/zerolog"

	"runner/internal/app"
	"runner/internal/config/diag"
	"runner/internal/testkit"
	"runner/runner"
)

// adbStandIn shows before.png until it has been touched, and then after.png.
const adbStandIn = `#!/bin/sh
cd "$(dirname "$0")"
case "$*" in
devices*) printf 'List of devices attached\nA1\tdevice\n' ;;
*screencap*) if [ -s log ]; then cat after.png; else cat before.png; fi ;;
*"wm size") echo 'Physical size: 1000x2000' ;;
*"wm density") echo 'Physical density: 400' ;;
*input*) sleep 0.01; echo "$*" >>log ;;
esac
`

// installADB puts the stand-in on the path, and returns its folder.
func installADB(t *testing.T) string {
	t.Helper()
	folder := t.TempDir()
	testkit.InstallADB(t, folder, adbStandIn)
	return folder
}

func TestAPhoneIsPlayedThroughADB(t *testing.T) {
	folder := installADB(t)
	for name, corner := range map[string]string{"before.png": "-1", "after.png": "0"} {
		example := `example: "4 4\n` + corner + ` 0 1 1\n0 1 0 1\n1 0 1 0\n1 1 0 0"`
		firstScreen(t, edited(t, "unruly", `(?s)example:.*`, example), filepath.Join(folder, name))
	}
	rig := write(t, "phone.yaml", "device: {type: adb, serial: A1}\ncamera: {type: adb}\ntouch: {double_ms: 1}\n")
	mustSolve(t, app.Request{Recipe: "unruly", Rig: rig})
	// The first cell's middle is an eighth of the way into a centred square of 900 pixels.
	sent, _ := os.ReadFile(filepath.Join(folder, "log"))
	var x, y float64
	_, err := fmt.Sscanf(string(sent), "-s A1 shell input tap %g %g", &x, &y)
	if err != nil || strings.Count(string(sent), "\n") != 1 || math.Hypot(x-162.5, y-662.5) > 20 {
		t.Errorf("the phone got:\n%s", sent)
	}

	var log strings.Builder
	report := apply(t, app.Request{
		Command: runner.ExecuteCommand, Recipe: "unruly", Rig: rig, Size: "2x2", Commands: strings.NewReader("dclick 1 1\nkey nowhere"), Log: zerolog.New(&log),
	})
	if !strings.Contains(log.String(), "double tap") || !diag.Is(report.Err) || !strings.HasPrefix(report.Err.Error(), "stdin:2:1: ") {
		t.Errorf("want a warning of the slow double tap, and a fault at line 2; got %v and the log %s", report.Err, &log)
	}
}
