package probe

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"runner/calibration"
	"runner/internal/motion"
	"runner/runner/board"
)

const (
	// steepest is the slope of a phone that lies on its camera bump.
	steepest = 0.045
	// mostLeverage bounds how far beyond the probes so far the next one goes.
	mostLeverage = 6.0
	// mostUneven is how far a probe may lie from the fitted plane, and farthestMiss a touch from its target.
	mostUneven, farthestMiss = 0.25, 4.0
)

// Measure finds the screen below the tip, which the user has brought to within depth of the glass.
// It returns the rig with its screen, stylus and touch times.
func (p *Prober) Measure(ctx context.Context, rig calibration.Rig, depth float64) (calibration.Rig, error) {
	p.progress("Feeling for the glass.")
	probes, err := p.firstProbes(ctx, depth)
	if err != nil {
		return rig, err
	}
	p.progress("Probing the glass round the screen.")
	for i, at := range []board.Point{{X: 0, Y: 0.5}, {}, {X: 0.5}, {X: 1}, {X: 1, Y: 0.5}, {X: 1, Y: 1}, {X: 0.5, Y: 1}, {Y: 1}} {
		if probes, err = p.reach(ctx, probes, p.inside(at), i%4 == 3); err != nil {
			return rig, err
		}
	}
	rig.Screen = fitScreen(probes, nil)
	uneven := unevenness(rig.Screen, probes)
	if uneven > mostUneven {
		return rig, fmt.Errorf("the glass does not come out flat (%.2f mm off): the phone rocks, or the stylus slips in its holder", uneven)
	}
	if err := p.checkShape(rig.Screen, 0.06); err != nil {
		return rig, err
	}
	// Both heights leave room for the error of the plane, and for that of the next homing.
	rig.Stylus = calibration.Stylus{Press: roundUp(0.15+uneven, 0.05), Hover: roundUp(p.release+0.15+uneven, 0.05), Clearance: max(rig.Stylus.Clearance, wayUp)}
	p.progress("Tapping, to place the screen exactly and to time the touches.")
	taps, err := p.tune(ctx, &rig)
	if err != nil {
		return rig, err
	}
	rig.Screen = fitScreen(probes, taps)
	return rig, p.checkShape(rig.Screen, 0.025)
}

// inside maps the unit square to the part of the page that is safe to touch: clear of round corners and the system's gestures.
func (p *Prober) inside(at board.Point) board.Point {
	margin := 0.12 * min(p.Layout.Width, p.Layout.Height)
	x, y, area := margin/p.Layout.Width, margin/p.Layout.Height, p.Layout.Area
	return board.Rect(area[0]+x, area[1]+y, area[2]-x, area[3]-y).At(at.X, at.Y)
}

// room returns how far the tip can surely go in any direction from a touch and stay on the page, up to 10 mm.
func (p *Prober) room(from sample) (float64, error) {
	const finePixel, least, most = 0.11, 7.0, 10.0
	at, area := from.felt, p.Layout.Area
	room := finePixel*min(min(at.X-area[0], area[2]-at.X)*p.Layout.Width, min(at.Y-area[1], area[3]-at.Y)*p.Layout.Height) - 2
	if room < least {
		return 0, fmt.Errorf("%w: the tip is near the screen's edge; bring it over the middle", ErrBadStart)
	}
	return min(room, most), nil
}

// firstProbes returns three probes close together, since the phone may lie at any angle.
func (p *Prober) firstProbes(ctx context.Context, depth float64) ([]sample, error) {
	first, err := p.firstProbe(ctx, p.Head.At()[z]-depth, true, always)
	if err != nil {
		return nil, err
	}
	room, err := p.room(first)
	if err != nil {
		return nil, err
	}
	probes, margin := []sample{first}, steepest*room+2*motion.FineStep
	for axis := range 2 {
		target := first.tip
		target[axis] += room
		next, err := p.probeAt(ctx, target, margin, margin, false, always)
		if err != nil {
			return nil, err
		}
		probes = append(probes, next)
	}
	return probes, p.checkShape(fitScreen(probes, nil), 0.45)
}

// reach probes a point of the screen, and on the way as many others as it takes to predict it well.
func (p *Prober) reach(ctx context.Context, probes []sample, goal board.Point, withRelease bool) ([]sample, error) {
	for arrived := false; !arrived; {
		screen, centre := fitScreen(probes, nil), centroid(probes)
		target := motion.Vec(screen.ToMachine(goal))
		for arrived = true; leverage(probes, target) > mostLeverage; arrived = false {
			target = centre.Towards(target, 0.9)
		}
		doubt := leverage(probes, target)
		margin := doubt*motion.FineStep/2 + 1.5*motion.FineStep
		found, err := p.probeAt(ctx, target, margin, margin, withRelease && arrived, func(found sample) bool {
			return found.tip[z] > target[z]+1.5*motion.FineStep || found.miss(screen) > 1.5+doubt/4
		})
		if err != nil {
			return nil, err
		}
		if miss := found.miss(screen); !(miss <= farthestMiss+doubt/2) {
			return nil, p.moved(missedBy(miss))
		}
		probes = append(probes, found)
	}
	return probes, nil
}

func missedBy(miss float64) string {
	return fmt.Sprintf("the screen felt a touch %.0f mm from the tip", miss)
}

// Recheck finds a known screen again after the phone was nudged: its middle must still lie on the screen.
// It keeps the rig's stylus and touch times.
func (p *Prober) Recheck(ctx context.Context, rig calibration.Rig) (calibration.Rig, error) {
	const usualNudge, farthestNudge = 15, 25
	p.release = max(0, rig.Stylus.Hover-rig.Stylus.Press)
	p.progress("Probing the glass.")
	if err := p.approach(rig); err != nil {
		return rig, err
	}
	old := rig.Screen
	first, err := p.firstProbe(ctx, old.ToMachine(screenMiddle)[z]-anchorMargin, false, func(found sample) bool { return p.Wary || found.miss(old) > farthestNudge })
	if errors.Is(err, ErrNoTouch) && slope(old)*usualNudge > anchorMargin-motion.FineStep {
		// Seeking deeper would press a stylus that the screen does not feel harder on the glass.
		return rig, fmt.Errorf("the phone lies at a slant, so if it slid, its glass may now be out of reach here: %w", err)
	} else if err != nil {
		return rig, err
	}
	if rig.Screen, err = p.slide(ctx, rig, first); err != nil && !errors.Is(err, ErrMoved) && !p.Head.Failed() {
		// The first touch was taken on trust, to save time. It may have been a finger's.
		if p.shaken = true; errors.Is(p.Verify(ctx), ErrMoved) {
			return rig, fmt.Errorf("%w: the first touch cannot be repeated", ErrMoved)
		}
	}
	return rig, err
}

var screenMiddle = board.Point{X: 0.5, Y: 0.5}

// slide makes three more probes, and returns the rig's screen where they have it.
func (p *Prober) slide(ctx context.Context, rig calibration.Rig, first sample) (calibration.Screen, error) {
	old, probes := rig.Screen, []sample{first}
	room, err := p.room(first)
	if err != nil {
		return old, err
	}
	// The lower end goes first, since the tip creeps all the way down from a higher probe, but rises in one move.
	ends := []board.Point{p.inside(board.Point{X: 0.1}), p.inside(board.Point{X: 0.1, Y: 1})}
	if old.ToMachine(ends[1])[z] < old.ToMachine(ends[0])[z] {
		slices.Reverse(ends)
	}
	// The phone's angle is not known yet, so the next probe goes only a little of the way there.
	lower := motion.Vec(old.ToMachine(ends[0]))
	beside, _ := old.ToScreen(first.tip.Towards(lower, room/lower.Minus(first.tip).Sideways()))
	target, screen := motion.Vec(old.ToMachine(beside)), slideScreen(old, probes)
	target[z] += first.tip[z] - old.ToMachine(screenMiddle)[z]
	for i := range 1 + len(ends) {
		if i > 0 {
			target = screen.ToMachine(ends[i-1])
		}
		found, err := p.probeAt(ctx, target, 2*motion.FineStep, anchorMargin, false, func(found sample) bool {
			if i > 0 {
				return found.miss(slideScreen(old, append(probes[:i+1:i+1], found))) > farthestMiss/4
			}
			// The first two touches give the phone's angle, and either may be the false one.
			p.shaken = found.miss(screen) > farthestMiss
			return p.shaken
		})
		if err != nil {
			return old, err
		}
		probes = append(probes, found)
		screen = slideScreen(old, probes)
		if miss := found.miss(screen); miss > farthestMiss/2 {
			return old, p.moved(missedBy(miss))
		}
	}
	if uneven := unevenness(screen, probes); uneven > rig.Stylus.Press-0.03 {
		return old, fmt.Errorf("the phone's tilt has changed by %.2f mm", uneven)
	}
	return screen, nil
}

// roundUp returns a multiple of step that prints without a tail of digits.
func roundUp(value, step float64) float64 {
	return math.Round(math.Ceil(value/step-1e-9)*step*1000) / 1000
}
