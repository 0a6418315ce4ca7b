package screen_test

import (
	"fmt"
	"image"
	"image/draw"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"runner/internal/app"
	"runner/internal/history"
	"runner/internal/sim/paint"
	"runner/internal/testkit"
	"runner/runner"
)

// standIn is an adb whose phone shows N.png after N inputs, or else the last before that.
const standIn = `#!/bin/sh
cd "$(dirname "$0")"
case "$*" in
devices*) printf 'List of devices attached\nB2\tdevice\n' ;;
*screencap*) n=$(wc -l <log); while [ ! -e $n.png ]; do n=$((n - 1)); done; cat $n.png ;;
*"wm size") echo 'Physical size: 1000x2000' ;;
*"wm density") echo 'Physical density: 400' ;;
*input* | *"am start"*) echo "$*" | cut -d' ' -f4- >>log ;;
esac
`

// attach returns the rig of a phone that shows the pictures.
func (f folder) attach(pictures map[int]*image.RGBA) string {
	testkit.InstallADB(f.T, f.path, standIn)
	f.write("log", "")
	for inputs, picture := range pictures {
		f.save(fmt.Sprint(inputs, ".png"), picture)
	}
	return f.write("phone.yaml", "device: {type: adb}\ncamera: {type: adb}\n")
}

func (f folder) sent() string {
	log, _ := os.ReadFile(filepath.Join(f.path, "log"))
	return string(log)
}

// hideTesseract leaves only the stand-in, and what it needs, on the path.
func (f folder) hideTesseract() {
	for _, program := range []string{"dirname", "wc", "cat", "cut"} {
		f.write(program, "#!/bin/sh\nPATH=/usr/bin:/bin exec "+program+` "$@"`)
	}
	f.Setenv("PATH", f.path)
}

func TestAFlowThroughADB(t *testing.T) {
	f := newFolder(t)
	rig := f.attach(map[int]*image.RGBA{0: newMenu(0, theFirst).Screen(), 2: newMenu(0).Screen()})
	report := f.play(app.Request{Rig: rig}, `steps:
  - {uses: screen.open, with: {url: "https://example.org/?a&b"}}
  - {uses: screen.scroll, with: {text: Medium}}
  - {uses: screen.tap, with: {text: Medium}}
  - {uses: screen.type, with: {text: "a ;", enter: true}}
  - {uses: screen.type, with: {text: "bé"}}
`)
	want := `^am start .* -d 'https://example.org/\?a&b'\ninput swipe 500 1400 500 600 1200\ninput tap [45]\d\d 6[789]\d\n` +
		`input text a\ninput keyevent KEYCODE_SPACE\ninput text ';'\ninput keyevent KEYCODE_ENTER\n$`
	if !regexp.MustCompile(want).MatchString(f.sent()) || report.Outcome != history.Refused || report.Done[0] != "open https://example.org/?a&b" {
		t.Errorf("%s: %v\n%s", report.Outcome, report.Err, f.sent())
	}
	f.hideTesseract()
	if report := f.play(app.Request{Rig: rig}, "steps: [{uses: screen.tap, with: {text: Medium}}]"); !strings.Contains(fmt.Sprint(report.Err), "package tesseract-ocr") {
		t.Errorf("without Tesseract: %v", report.Err)
	}
}

func TestAMissQuotesNothingOnceASecretWasTyped(t *testing.T) {
	f := newFolder(t)
	request := app.Request{Rig: f.attach(map[int]*image.RGBA{0: newMenu(0).Screen()}), Params: map[string]string{"word": "Easi"}}
	report := f.play(request, `params: {word: {default: "", secret: true}}
steps: [{uses: screen.type, with: {text: "${{ params.word }}"}}, {uses: screen.expect, with: {text: "${{ params.word }}"}, timeout: 1ms}]`)
	if got := fmt.Sprint(report.Err); !strings.Contains(got, "not quoted") || strings.Contains(got, "Eas") {
		t.Error(got)
	}
}

func TestAShippedRecipeNeedsNoTeachingForItsFinishedScreen(t *testing.T) {
	f := newFolder(t)
	recipe := f.write("game.yaml", "version: 1\nname: game\nextends: unruly\nexample: \"4 4\\n-1 0 1 1\\n0 1 0 1\\n1 0 1 0\\n1 1 0 0\"")
	phone := newPlayer().Run(t.Context(), app.Request{Command: runner.CaptureCommand, Recipe: recipe}).Phone
	fresh, err := phone.Screen()
	if err != nil {
		t.Fatal(err)
	}
	// This dialog leaves no board to be seen.
	finished := phone.Examples()["finished"]
	draw.Draw(finished, image.Rect(0, 0, finished.Rect.Dx(), finished.Rect.Dy()/2), image.NewUniform(paint.Page()), image.Point{}, draw.Src)
	rig := f.attach(map[int]*image.RGBA{0: finished, 1: fresh, 2: finished})
	report := newPlayer().Run(t.Context(), app.Request{Recipe: recipe, Rig: rig})
	if report.Outcome != history.Solved || !regexp.MustCompile(`^input tap 7[123]\d 1[89]\d\d\ninput tap .*\n$`).MatchString(f.sent()) {
		t.Errorf("%s: %v\n%s", report.Outcome, report.Err, f.sent())
	}

	f.write("log", "as if new game had been tapped\n")
	f.hideTesseract()
	if report := newPlayer().Run(t.Context(), app.Request{Recipe: recipe, Rig: rig}); report.Outcome != history.Unconfirmed || len(report.Done) != 1 {
		t.Errorf("without Tesseract, %s: %v", report.Outcome, report.Err)
	}
}

func TestARecipesOwnScreensAreToldByTheirWords(t *testing.T) {
	f := newFolder(t)
	rig := f.attach(map[int]*image.RGBA{0: newMenu(0).Screen(), 1: newMenu(0, theFirst).Screen()})
	report := f.play(app.Request{Rig: rig}, `screens:
  menu: {words: [Levels, Puzzles], do: tap "Very Hard"}
  other: {words: Good, do: give_up only a part of a sentence}
steps: [{uses: screen.reach, with: {settle: 1ms}}, {uses: capture.picture}]`)
	if report.Err != nil || !regexp.MustCompile(`^input tap [45]\d\d 1[01]\d\d\n$`).MatchString(f.sent()) {
		t.Errorf("%v\n%s", report.Err, f.sent())
	}
}
