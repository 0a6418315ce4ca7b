package wizard

import (
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/charmbracelet/x/vt"
	"github.com/creack/pty"

	"runner/calibration"
	"runner/calibration/internal/jog"
	"runner/calibration/internal/prompt"
	"runner/internal/device/drivers"
	"runner/internal/motion"
	"runner/internal/sim/virtual"
	"runner/internal/testkit"
	"runner/runner/board"
)

const (
	enter, escape, interrupt = "\r", "\x1b", "\x03"
	up, down, right, left    = "\x1b[A", "\x1b[B", "\x1b[C", "\x1b[D"
)

// terminal is a person at a pseudo-terminal, who reads the screen before each key.
type terminal struct {
	*testing.T
	trial
	keys   *os.File
	mutex  sync.Mutex
	screen *vt.Emulator
	ended  chan error
}

func (tr trial) atTerminal(t *testing.T) *terminal {
	keys, tty, err := pty.Open()
	if err != nil {
		t.Skipf("no pseudo-terminal: %v", err)
	}
	if err := pty.Setsize(keys, &pty.Winsize{Cols: 160, Rows: 100}); err != nil {
		t.Fatal(err)
	}
	term := &terminal{T: t, trial: tr, keys: keys, screen: vt.NewEmulator(160, 100), ended: make(chan error, 1)}
	t.Cleanup(func() { _, _ = tty.Close(), keys.Close() })
	go func() { _, _ = io.Copy(term, keys) }()
	go func() { _, _ = io.Copy(io.Discard, term.screen) }()
	tr.user = prompt.New(tr.Answers, tty, tty)
	go func() { term.ended <- tr.run(t.Context()) }()
	return term
}

func (term *terminal) Write(output []byte) (int, error) {
	term.mutex.Lock()
	defer term.mutex.Unlock()
	return term.screen.Write(output)
}

func (term *terminal) shown() string {
	term.mutex.Lock()
	defer term.mutex.Unlock()
	return term.screen.String()
}

// below returns what the screen shows after the last place at which it shows a text.
func (term *terminal) below(text string) string {
	shown := term.shown()
	if at := strings.LastIndex(shown, text); at >= 0 {
		return shown[at:]
	}
	return ""
}

func (term *terminal) await(what string, holds func() bool) {
	term.Helper()
	if !testkit.Within(testkit.Patience, holds) {
		term.Fatalf("the screen never showed %q:\n%s", what, strings.TrimSpace(term.shown()))
	}
}

func (term *terminal) answer(text string, keys ...string) {
	term.Helper()
	term.await(text, func() bool { return term.below(text) != "" })
	_, _ = term.keys.WriteString(strings.Join(keys, ""))
}

// press sends keys to the jog pad, and waits until it shows a text.
func (term *terminal) press(keys, text string) {
	term.Helper()
	_, _ = term.keys.WriteString(keys)
	term.await(text, func() bool { return strings.Contains(term.below("\nX "), text) })
}

// jogTo goes sideways and then down, and vouches for the room below as long as the step is a coarse one.
func (term *terminal) jogTo(target motion.Vec) {
	term.Helper()
	at := term.bench.At()
	for axis, keys := range [][2]string{{left, right}, {down, up}, {"d", "u"}} {
		for math.Abs(target[axis]-at[axis]) > 0.04 {
			way := target[axis] - at[axis]
			index := slices.IndexFunc(jog.Steps, func(step float64) bool { return step <= max(math.Abs(way)+1e-6, 0.05) })
			at[axis] += math.Copysign(jog.Steps[index], way)
			key := fmt.Sprint(index+1) + keys[map[bool]int{true: 1}[way > 0]]
			if axis == 2 && way < 0 && jog.Steps[index] > motion.FineStep {
				term.press(key, "free room under the tip?")
				key = "y"
			}
			term.press(key, fmt.Sprintf("X %.2f   Y %.2f   Z %.2f", at[0], at[1], at[2]))
		}
	}
}

func (term *terminal) answerUpToHoming() {
	term.answer("┃ Is the machine idle", "y", enter)
	term.answer("┃ Its travel", enter)
	term.answer("┃ Where the head waits", "90, 180, 20", enter)
}

func (term *terminal) saved() calibration.Rig {
	term.answer("ready for scheduling")
	if err := <-term.ended; err != nil {
		term.Fatal(err)
	}
	return load(term.T, term.rig.File)
}

func TestByItselfAtATerminal(t *testing.T) {
	t.Parallel()
	term := prepare(filepath.Join(t.TempDir(), "rig.yaml")).onBench(virtual.Rig()).atTerminal(t)
	term.answer("┃ What touches the screen?", strings.Repeat(down, len(drivers.All())-1), enter)
	term.answer("┃ How should the screen be found?", enter)
	term.answerUpToHoming()
	term.answer("┃ Homing drives the head down", down, down, enter)
	term.answer("Simulated tip")
	term.jogTo(motion.Vec{120, 140, 14})
	term.answer("Z 14.00", enter) // far too high
	term.await("a second try", func() bool { return strings.Contains(term.below("must conduct"), "Simulated tip") })
	term.jogTo(motion.Vec{120, 140, 9.25})
	term.press("5d", "The screen felt the tip")
	term.answer("Press Enter to start", enter)
	term.answer("┃ How should later runs", down, down, enter)
	term.answer("┃ Did the head come down at X, Y = 0, 0", down, enter)
	rig := term.saved()
	mustMatch(t, rig.Screen, term.bench.Glass, 0.3, 0.1)
	if rig.Machine.Home != calibration.HomeAll || rig.Camera.View == nil || term.bench.Deepest() > 0.3 {
		t.Errorf("%+v, after pressing %.2f mm", rig, term.bench.Deepest())
	}
}

func TestByHandAtATerminal(t *testing.T) {
	t.Parallel()
	truth := virtual.Rig()
	truth.Screen = calibration.Screen{TopLeft: [3]float64{90, 180, 9}, TopRight: [3]float64{150, 180, 9}, BottomRight: [3]float64{150, 70, 8.9}, BottomLeft: [3]float64{90, 70, 8.9}}
	term := prepare(filepath.Join(t.TempDir(), "rig.yaml"), "device=virtual", "method=hand").onBench(truth).atTerminal(t)
	term.answerUpToHoming()
	term.answer("┃ Homing drives the head down", down, enter)
	term.answer("┃ Is the stylus lowered", "y", enter)
	term.answer("┃ Is the phone fixed", "y", enter)
	for i, corner := range []board.Point{{}, {X: 1}, {X: 1, Y: 1}, {Y: 1}} {
		title := fmt.Sprintf("Corner %d of 4", i+1)
		term.await(title, func() bool { return strings.Contains(term.below(title), "Esc stop") })
		if i == 1 {
			term.press(enter, "That is still the top left corner")
		}
		term.jogTo(truth.Screen.ToMachine(corner))
		if i == 2 {
			term.press("1"+left, "the tip may be on the glass")
		}
		term.answer(title, enter)
	}
	term.answer("┃ Check the result with test taps?", enter)
	term.answer("┃ How should later runs", enter)
	rig := term.saved()
	mustMatch(t, rig.Screen, truth.Screen, 0.01, 0.01)
	if term.below("Test taps missed by 0.") == "" || term.below("home by itself before") != "" || rig.Machine.Home != calibration.HomeAsk {
		t.Error(term.shown())
	}
}

func TestACameraThatSeesNothingLosesNoMeasurement(t *testing.T) {
	t.Parallel()
	tr := prepare(filepath.Join(t.TempDir(), "rig.yaml"), "device=virtual", "method=page", "safe-to-home=true", "home=ask",
		"travel=0,235,0,235,0,250", "park=15,220,25", "start=119,114,10").onBench(virtual.Rig())
	tr.bench.Scene.Absent = true
	term := tr.atTerminal(t)
	term.answer("┃ What now?", down, down, enter)
	term.answer("Esc stop")
	term.press("1"+right, "X 25.00")
	term.answer("X 25.00", enter)
	term.await("a second failure", func() bool { return strings.Contains(term.below("Esc stop"), "┃ What now?") })
	term.answer("┃ What now?", up, enter)
	if rig := term.saved(); rig.Camera.View != nil || rig.Machine.Park != [3]float64{25, 220, 25} || term.bench.At() != rig.Machine.Park {
		t.Errorf("%+v", rig)
	}
}

func TestGivingUpAtATerminal(t *testing.T) {
	t.Parallel()
	for name, giveUp := range map[string]func(*terminal){
		"Enter alone confirms nothing": func(term *terminal) {
			term.answer("┃ Is the machine idle", enter)
			term.answer("type an answer", interrupt)
		},
		"the stylus might hit the bed": func(term *terminal) {
			term.answerUpToHoming()
			term.answer("┃ Homing drives the head down", enter)
		},
		"while jogging": func(term *terminal) {
			term.answerUpToHoming()
			term.answer("┃ Homing drives the head down", down, down, enter)
			term.answer("Simulated tip")
			term.jogTo(motion.Vec{100, 170, 10})
			term.answer("Z 10.00", escape)
		},
	} {
		t.Run(name, func(t *testing.T) {
			folder := t.TempDir()
			term := prepare(filepath.Join(folder, "rig.yaml"), "device=virtual", "method=page").onBench(virtual.Rig()).atTerminal(t)
			giveUp(term)
			err := <-term.ended
			if moved := term.bench.Clock() > 0; !errors.Is(err, prompt.ErrAborted) || len(contents(folder)) > 1 || term.bench.At()[2] < 20 || moved != (name == "while jogging") {
				t.Errorf("the tip is at %v: %v", term.bench.At(), err)
			}
		})
	}
}
