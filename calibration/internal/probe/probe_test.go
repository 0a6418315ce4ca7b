package probe_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"runner/calibration"
	"runner/calibration/internal/jog"
	"runner/calibration/internal/practice"
	"runner/calibration/internal/probe"
	"runner/internal/device/drivers"
	"runner/internal/device/printer"
	"runner/internal/motion"
	"runner/internal/sim/virtual"
	"runner/internal/testkit"
	"runner/internal/vision/optics"
	"runner/internal/vision/placement"
	"runner/runner/board"
)

const depth = 1.5

// anyPlacement lays a phone of any usual size at any angle, with up to 2 mm between its highest and lowest corner.
func anyPlacement(random *rand.Rand) calibration.Rig {
	rig := virtual.Rig()
	rig.Machine.Home = calibration.HomeAsk
	width := 58 + 16*random.Float64()
	height := width * (1.75 + 0.45*random.Float64())
	sin, cos := math.Sincos(2 * math.Pi * random.Float64())
	middle := motion.Vec{105 + 25*random.Float64(), 105 + 25*random.Float64(), 8 + 6*random.Float64()}
	tilt, share := 2*math.Sqrt(random.Float64()), 2*random.Float64()-1
	across, down := tilt*share, math.Copysign(tilt*(1-math.Abs(share)), random.NormFloat64())
	corner := func(u, v float64) [3]float64 {
		x, y := u*width, -v*height
		return [3]float64{middle[0] + x*cos - y*sin, middle[1] + x*sin + y*cos, middle[2] + u*across + v*down}
	}
	rig.Screen = calibration.Screen{TopLeft: corner(-0.5, -0.5), TopRight: corner(0.5, -0.5), BottomRight: corner(0.5, 0.5), BottomLeft: corner(-0.5, 0.5)}
	return rig
}

type trial struct {
	*practice.Bench
	*probe.Prober
	// rig has no screen and no stylus.
	rig calibration.Rig
	// before is called before each move.
	before     func(steps []motion.Step)
	connection *printer.Connection
}

func (tr *trial) Move(program motion.Program) error {
	steps := program.Steps()
	if tr.before != nil {
		tr.before(steps)
	}
	return tr.connection.Move(program)
}

func newTrial(t *testing.T, truth calibration.Rig, options practice.Options) *trial {
	tr := &trial{Bench: practice.New(truth, options), rig: truth}
	tr.rig.Screen, tr.rig.Stylus = calibration.Screen{}, calibration.Stylus{}
	var err error
	if tr.connection, err = drivers.For(tr.rig).Printer.Connect(t.Context(), tr.rig, printer.Options{Link: tr.Bench}); err != nil {
		t.Fatal(err)
	}
	tr.Prober = &probe.Prober{Head: jog.New(tr, tr.rig, truth.Machine.Park), Page: tr.Bench, Layout: tr.Bench.Layout}
	return tr
}

// jogTo stands for the user, who brings the tip to just above the screen.
func (tr *trial) jogTo(t *testing.T, at board.Point, gap float64) *trial {
	start := motion.Vec(tr.Glass.ToMachine(at))
	err := tr.Head.Over(start)
	tr.Head.Confirm(tr.Head.At()[2] - start[2] - gap)
	if err := errors.Join(err, tr.Head.ToHeight(start[2]+gap)); err != nil {
		t.Fatal(err)
	}
	return tr
}

func usualTrial(t *testing.T) *trial {
	return newTrial(t, virtual.Rig(), practice.Options{Release: 0.3, Noise: 0.1}).jogTo(t, board.Point{X: 0.5, Y: 0.5}, 1)
}

func (tr *trial) errorsOf(screen calibration.Screen) (sideways, height float64) {
	for _, corner := range optics.Corners(board.Rect(0, 0, 1, 1)) {
		off := motion.Vec(screen.ToMachine(corner)).Minus(tr.Glass.ToMachine(corner))
		sideways, height = max(sideways, off.Sideways()), max(height, math.Abs(off[2]))
	}
	return sideways, height
}

func TestFigureHiddenPlacements(t *testing.T) {
	var sideways, height, deepest float64
	var slowest time.Duration
	trials := testkit.Trials(100, 1000)
	for seed := range uint64(trials) {
		random := rand.New(rand.NewPCG(seed, 3))
		options := practice.Options{Release: 0.5 * random.Float64(), Noise: 0.3, Delay: 100 * time.Millisecond, Seed: seed}
		tr := newTrial(t, anyPlacement(random), options)
		tr.jogTo(t, board.Point{X: 0.3 + 0.4*random.Float64(), Y: 0.3 + 0.4*random.Float64()}, 0.3+random.Float64())
		rig, err := tr.Measure(t.Context(), tr.rig, depth)
		if err == nil {
			_, err = tr.Test(t.Context(), rig, 8)
		}
		if err := errors.Join(err, tr.Head.Park()); err != nil {
			t.Errorf("seed %d: %v", seed, err)
			continue
		}
		if err := rig.Complete(""); err != nil || rig.Stylus.Hover <= options.Release || rig.Stylus.Hover > options.Release+0.5 {
			t.Errorf("seed %d: %+v for a release at %.2f: %v", seed, rig.Stylus, options.Release, err)
		}
		xy, z := tr.errorsOf(rig.Screen)
		sideways, height, deepest, slowest = max(sideways, xy), max(height, z), max(deepest, tr.Deepest()), max(slowest, tr.Clock())
	}
	t.Logf("%d placements, the worst of each: corner off by %.2f mm in XY and %.3f mm in Z, pressed %.2f mm, took %.0f s", trials, sideways, height, deepest, slowest.Seconds())
	if sideways > 0.5 || height > 0.1 || deepest > 0.6 || slowest > 3*time.Minute {
		t.Error("a target is missed")
	}
}

func TestFigureRecheck(t *testing.T) {
	var sideways, height float64
	var proven, slowest time.Duration
	for seed := range uint64(100) {
		random := rand.New(rand.NewPCG(seed, 4))
		old := anyPlacement(random)
		old.Stylus.Press, old.Stylus.Hover = 0.2, 0.6
		truth := old
		truth.Screen = placement.ShiftScreen(old.Screen, optics.Shift{X: 24*random.Float64() - 12, Y: 24*random.Float64() - 12, Degrees: 30*random.Float64() - 15})
		tr := newTrial(t, truth, practice.Options{Release: 0.3, Noise: 0.15, Delay: 10 * time.Millisecond, Seed: seed})
		rig, err := tr.Recheck(t.Context(), old)
		if err == nil {
			_, err = tr.Test(t.Context(), rig, 3)
		}
		proven = max(proven, tr.Clock())
		if err := errors.Join(err, tr.Head.Park()); err != nil {
			t.Errorf("seed %d: %v", seed, err)
			continue
		}
		xy, z := tr.errorsOf(rig.Screen)
		sideways, height, slowest = max(sideways, xy), max(height, z), max(slowest, tr.Clock())
	}
	t.Logf("100 nudged phones, the worst of each: corner off by %.2f mm in XY and %.3f mm in Z, proven after %.1f s, parked after %.1f s",
		sideways, height, proven.Seconds(), slowest.Seconds())
	if sideways > 0.7 || height > 0.1 || proven > 20*time.Second {
		t.Error("a target is missed")
	}
}

func TestARecheckThatFeelsNothingBlamesASlantOnlyIfThereIsOne(t *testing.T) {
	for _, slanted := range []bool{true, false} {
		old := virtual.Rig()
		for _, corner := range []*[3]float64{&old.Screen.TopRight, &old.Screen.BottomRight, &old.Screen.BottomLeft} {
			corner[2] = old.Screen.TopLeft[2]
		}
		if slanted {
			old.Screen.TopRight[2] += 2
			old.Screen.BottomRight[2] += 2
		}
		truth := old
		truth.Screen = placement.ShiftScreen(old.Screen, optics.Shift{X: 14})
		tr := newTrial(t, truth, practice.Options{Release: 0.3})
		tr.Numb = !slanted
		if _, err := tr.Recheck(t.Context(), old); !errors.Is(err, probe.ErrNoTouch) || strings.Contains(err.Error(), "slant") != slanted || tr.Deepest() > 0.3 {
			t.Errorf("slanted: %t; pressed %.2f mm, and got %v", slanted, tr.Deepest(), err)
		}
	}
}

func TestProbesCreepAndStayOnThePage(t *testing.T) {
	tr := newTrial(t, virtual.Rig(), practice.Options{Release: 0.4, Noise: 0.3})
	tr.Bench.Layout.Area = [4]float64{0, 0.1, 1, 0.85}
	tr.Prober.Layout = tr.Bench.Layout
	tr.jogTo(t, board.Point{X: 0.75, Y: 0.25}, 1)
	tapping := false
	tr.OnProgress = func(line string) { tapping = strings.HasPrefix(line, "Tapping") }
	tr.before = func(steps []motion.Step) {
		for _, step := range steps {
			at, height := tr.Glass.ToScreen(step.To)
			_, heightBefore := tr.Glass.ToScreen(step.From)
			switch {
			case !tapping && (len(steps) > 1 || step.From[2]-step.To[2] > motion.FineStep+1e-9):
				t.Errorf("a probe went from %v to %v", step.From, step.To)
			case !step.Vertical() && min(height, heightBefore) < 0.4, at.X < 0 || at.X > 1 || at.Y < 0.1 || at.Y > 0.85:
				t.Errorf("the tip strayed or dragged to %v, %.2f mm up", at, height)
			}
		}
	}
	rig, err := tr.Measure(t.Context(), tr.rig, depth)
	if xy, _ := tr.errorsOf(rig.Screen); err != nil || xy > 0.5 {
		t.Errorf("off by %.2f mm: %v", xy, err)
	}
}

// TestTroubleAtAnyMoment starts each trouble at every few moves of a calibration.
func TestTroubleAtAnyMoment(t *testing.T) {
	stopped := errors.New("stopped")
	for moment := 1; moment < 200; moment += 3 {
		for _, trouble := range []string{"asleep", "woken", "numb", "cancelled"} {
			tr, moves := usualTrial(t), 0
			ctx, cancel := context.WithCancelCause(t.Context())
			tr.before = func(steps []motion.Step) {
				if moves++; moves == moment {
					tr.Numb, tr.Asleep = trouble == "numb", trouble == "asleep" || trouble == "woken"
					if trouble == "cancelled" {
						cancel(stopped)
					}
				} else if (tr.Asleep || ctx.Err() != nil) && steps[len(steps)-1].To[2] < steps[0].From[2] {
					t.Errorf("%s at move %d: the tip went on down", trouble, moment)
				}
			}
			if trouble == "woken" {
				tr.OnSilence = func() {}
			}
			rig, err := tr.Measure(ctx, tr.rig, depth)
			cancel(nil)
			if moves < moment {
				return
			}
			if xy, z := tr.errorsOf(rig.Screen); (err == nil) != (trouble == "woken") || err == nil && (xy > 0.5 || z > 0.1) || tr.Deepest() > 0.7 {
				t.Errorf("%s at move %d: pressed %.2f mm: %v", trouble, moment, tr.Deepest(), err)
			}
		}
	}
}

func TestRefusals(t *testing.T) {
	mirrored := virtual.Rig()
	s := mirrored.Screen
	mirrored.Screen = calibration.Screen{TopLeft: s.TopRight, TopRight: s.TopLeft, BottomRight: s.BottomLeft, BottomLeft: s.BottomRight}
	warped := virtual.Rig()
	warped.Screen.TopLeft[2] += 2.5
	sliding := usualTrial(t)
	sliding.OnProgress = func(line string) {
		if strings.HasPrefix(line, "Tapping") {
			sliding.SetGlass(placement.ShiftScreen(sliding.Glass, optics.Shift{X: 6}))
		}
	}
	middle := board.Point{X: 0.5, Y: 0.5}
	for want, tr := range map[string]*trial{
		"mirrored":          newTrial(t, mirrored, practice.Options{}).jogTo(t, middle, 1),
		"felt":              newTrial(t, warped, practice.Options{}).jogTo(t, middle, 1),
		"the phone slid":    sliding,
		"near the screen's": newTrial(t, virtual.Rig(), practice.Options{}).jogTo(t, board.Point{X: 0.05, Y: 0.5}, 1),
		"wired":             newTrial(t, virtual.Rig(), practice.Options{}).jogTo(t, middle, 4),
		"glove mode":        newTrial(t, virtual.Rig(), practice.Options{Release: 8}).jogTo(t, middle, 1),
	} {
		if _, err := tr.Measure(t.Context(), tr.rig, depth); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestASlowAxisAsksForALongerLongPress(t *testing.T) {
	slow := virtual.Rig()
	slow.Machine.Accel.Z = 10
	tr := newTrial(t, slow, practice.Options{Release: 0.4}).jogTo(t, board.Point{X: 0.5, Y: 0.5}, 1)
	rig, err := tr.Measure(t.Context(), tr.rig, depth)
	if err := errors.Join(err, rig.Complete("")); err != nil {
		t.Fatal(err)
	}
	accuracy, err := tr.Test(t.Context(), rig, 3)
	if setting := probe.LongPressSetting(rig.Touch); err != nil || setting != 1000 || rig.Touch.LongMS != 1200 || float64(accuracy.Longest.Milliseconds()) > rig.Touch.TapMaxMS {
		t.Errorf("%+v, %v: %v", rig.Touch, accuracy, err)
	}
}
