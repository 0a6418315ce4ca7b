package probe

import (
	"math"
	"slices"

	"runner/calibration"
	"runner/internal/motion"
	"runner/internal/vision/optics"
	"runner/runner/board"
)

// weights returns each sample's share in the value that a least-squares plane through
// the samples has at a position. The further out the position, the larger they grow.
func weights(samples []sample, at motion.Vec) []float64 {
	count, middle := float64(len(samples)), centroid(samples)
	var xx, xy, yy float64
	for _, s := range samples {
		d := s.tip.Minus(middle)
		xx, xy, yy = xx+d[0]*d[0], xy+d[0]*d[1], yy+d[1]*d[1]
	}
	way, det := at.Minus(middle), xx*yy-xy*xy
	alongX, alongY := (way[0]*yy-way[1]*xy)/det, (way[1]*xx-way[0]*xy)/det
	shares := make([]float64, len(samples))
	for i, s := range samples {
		d := s.tip.Minus(middle)
		shares[i] = 1/count + alongX*d[0] + alongY*d[1]
	}
	return shares
}

func centroid(samples []sample) (middle motion.Vec) {
	for i, s := range samples {
		middle = middle.Towards(s.tip, 1/float64(i+1))
	}
	return middle
}

// leverage is the most by which the samples' errors are magnified at a position.
func leverage(samples []sample, at motion.Vec) (sum float64) {
	for _, share := range weights(samples, at) {
		sum += math.Abs(share)
	}
	return sum
}

// fitScreen takes the heights from the probes, and the screen's place from the probes and the taps.
func fitScreen(probes, taps []sample) calibration.Screen {
	all := slices.Concat(probes, taps)
	felt := func(x, y float64) (at board.Point) {
		for i, share := range weights(all, motion.Vec{x, y}) {
			at.X, at.Y = at.X+share*all[i].felt.X, at.Y+share*all[i].felt.Y
		}
		return at
	}
	toMachine := optics.FromSquare(board.Place{TopLeft: felt(0, 0), TopRight: felt(1, 0), BottomRight: felt(1, 1), BottomLeft: felt(0, 1)}).Inverse()
	return screenOf(func(corner board.Point) motion.Vec {
		flat := toMachine.Apply(corner)
		at := motion.Vec{flat.X, flat.Y}
		for i, share := range weights(probes, at) {
			at[z] += share * probes[i].tip[z]
		}
		return at
	})
}

// slideScreen returns a known screen, turned and moved to where the samples have it. Its size and tilt stay.
func slideScreen(old calibration.Screen, probes []sample) calibration.Screen {
	flat := func(v motion.Vec) complex128 { return complex(v[0], v[1]) }
	var was, is, turn complex128
	for _, s := range probes {
		was += flat(old.ToMachine(s.felt)) / complex(float64(len(probes)), 0)
		is += flat(s.tip) / complex(float64(len(probes)), 0)
	}
	for _, s := range probes {
		before := flat(old.ToMachine(s.felt)) - was
		turn += (flat(s.tip) - is) * complex(real(before), -imag(before))
	}
	sin, cos := math.Sincos(math.Atan2(imag(turn), real(turn)))
	rise := 0.0
	for _, s := range probes {
		rise += (s.tip[z] - old.ToMachine(s.felt)[z]) / float64(len(probes))
	}
	return screenOf(func(corner board.Point) motion.Vec {
		before := old.ToMachine(corner)
		at := is + (flat(before)-was)*complex(cos, sin)
		return motion.Vec{real(at), imag(at), before[z] + rise}
	})
}

func screenOf(position func(corner board.Point) motion.Vec) (s calibration.Screen) {
	corners := optics.Corners(board.Rect(0, 0, 1, 1))
	for i, corner := range []*[3]float64{&s.TopLeft, &s.TopRight, &s.BottomRight, &s.BottomLeft} {
		for axis, value := range position(corners[i]) {
			corner[axis] = math.Round(value*100) / 100
		}
	}
	return s
}

// slope is the most by which the glass falls in a millimetre.
func slope(s calibration.Screen) float64 {
	width, height := s.Size()
	return math.Hypot((s.TopRight[z]-s.TopLeft[z])/width, (s.BottomLeft[z]-s.TopLeft[z])/height)
}

// miss is how far sideways a sample lies from where the screen has it.
func (s sample) miss(screen calibration.Screen) float64 {
	return s.tip.Minus(screen.ToMachine(s.felt)).Sideways()
}

// unevenness is the greatest height of a probe above or below the glass.
func unevenness(screen calibration.Screen, probes []sample) (worst float64) {
	for _, s := range probes {
		_, height := screen.ToScreen(s.tip)
		worst = max(worst, math.Abs(height))
	}
	return worst
}
