package grid

import (
	"cmp"
	"math"
	"slices"

	"runner/runner/board"
)

// Mesh is a grid that was found.
type Mesh struct {
	Rows, Cols int
	// Corners holds the corners of the cells, row by row.
	Corners []Point
	// Drawn is the share of its lines that is drawn.
	Drawn float64
}

// Verdict is what a mesh turns out to be.
type Verdict int

// The verdicts.
const (
	NoBoard Verdict = iota
	// Flawed is a board that is partly hidden, small, or not of the wanted size.
	Flawed
	// Background is a pattern that fills the picture, such as a chequered bed.
	Background
	// Convincing is a board that makes a closer search needless.
	Convincing
)

// Finder proposes the grids that grow from seeds to a judge.
type Finder struct {
	picture eye
	judge   func(Mesh) Verdict
	meshes  []*mesh
	// frames holds the seeds that were tried as frames.
	frames []shape
}

// NewFinder returns a finder for a picture whose levels are all at least two pixels a side.
func NewFinder(picture Pyramid, judge func(Mesh) Verdict) *Finder {
	return &Finder{picture: eye{picture, broadView, new(int)}, judge: judge}
}

// LookCloser makes the finder look for sharper lines from now on, and try the same seeds afresh.
func (f *Finder) LookCloser() { f.picture.view = closeView }

// TryCells grows the most promising of the seeds that no grid explains yet.
func (f *Finder) TryCells(seeds []Seed) {
	// A seed that does not even have four sides, as a textured desk gives many, costs little.
	const mostTries, triesOnceConvinced, dud = 20.0, 4, 0.2
	tries := 0.0
	cells := cellsAmong(seeds)
	for at, firstRound := 0, len(cells); at < len(cells); at++ {
		cell := cells[at]
		if f.exhausted() || f.explained(cell) {
			continue
		}
		if at < firstRound && f.likeBackground(cell) {
			cells = append(cells, cell)
			continue
		}
		if at >= firstRound {
			if tries += mostTries / 3; f.convinced() {
				return
			}
		}
		if s := sprout(f.picture, cell); s == nil {
			tries += dud
		} else if tries++; f.keep(s.follow()) && s.verdict != Background {
			f.refine(s)
		}
		if tries >= mostTries || tries >= triesOnceConvinced && f.convinced() {
			return
		}
	}
}

// refine looks for a finer grid of which the mesh's cells are only the blocks.
func (f *Finder) refine(s *mesh) {
	const mostBlocks = 5
	if min(s.cells(0), s.cells(1)) > mostBlocks {
		return
	}
	f.keep(s.divide())
	middle := s.middle()
	for _, parts := range []Point{{3, 3}, {2, 2}, {3, 2}, {2, 3}} {
		cell := s.cell(Point{math.Floor(middle.X) + 0.5/parts.X, math.Floor(middle.Y) + 0.5/parts.Y})
		cell.Across, cell.Down = cell.Across.Scale(1/parts.X), cell.Down.Scale(1/parts.Y)
		if cell.squarish() && !f.explained(cell) {
			if fine := sprout(f.picture, cell); fine != nil {
				f.keep(fine.follow())
			}
		}
	}
}

// explained reports whether the cell belongs to a board or the background, or to two meshes that were neither.
func (f *Finder) explained(cell shape) bool {
	failures := 0
	for _, s := range f.meshes {
		switch {
		case s.verdict == Background && s.continuesTo(cell) && s.contains(cell.Centre):
			return true
		case s.picture.view != f.picture.view || !s.explains(cell):
		case s.verdict != NoBoard:
			return true
		default:
			failures++
		}
	}
	return failures >= 2
}

// likeBackground reports whether a cell has the shape of a background's. A board seldom has, so it can wait.
func (f *Finder) likeBackground(cell shape) bool {
	return slices.ContainsFunc(f.meshes, func(s *mesh) bool { return s.verdict == Background && s.resembles(cell) })
}

// TryFrames looks for faint lines inside the largest seeds that no grid fills yet.
func (f *Finder) TryFrames(seeds []Seed) {
	const mostTries, mostInAll, smallestShare = 4, 20, 0.01
	slices.SortStableFunc(seeds, func(a, b Seed) int { return cmp.Compare(b.shape().area(), a.shape().area()) })
	for _, seed := range seeds[:min(len(seeds), mostTries)] {
		frame := seed.shape()
		filled := slices.ContainsFunc(f.meshes, func(s *mesh) bool {
			return s.contains(frame.Centre) && s.verdict != NoBoard && s.area() > 0.93*frame.area()
		})
		tried := slices.ContainsFunc(f.frames, func(other shape) bool {
			return other.Centre.Sub(frame.Centre).Length() < 1.5 && math.Abs(math.Sqrt(other.area())-math.Sqrt(frame.area())) < 1.5
		})
		if !filled && !tried && len(f.frames) < mostInAll && frame.area() > smallestShare*f.pixels() {
			f.frames = append(f.frames, frame)
			if s := unframe(f.picture, seed); f.keep(s) {
				f.refine(s)
			}
		}
	}
}

// exhausted bounds the time spent on a picture in which nothing convinces. A grid takes a few thousand probes.
// Following a background may take as long again.
func (f *Finder) exhausted() bool {
	if slices.ContainsFunc(f.meshes, func(s *mesh) bool { return s.verdict == Background }) {
		return *f.picture.probes > 2*mostProbes
	}
	return *f.picture.probes > mostProbes
}

const mostProbes = 60_000

func (f *Finder) keep(s *mesh) bool {
	if s != nil {
		s.verdict = f.judge(s.mesh())
		f.meshes = append(f.meshes, s)
	}
	return s != nil
}

func (f *Finder) pixels() float64 { return float64(len(f.picture.Pyramid[0].Pix)) }

// convinced reports whether a mesh has convinced the judge.
func (f *Finder) convinced() bool {
	return slices.ContainsFunc(f.meshes, func(s *mesh) bool { return s.verdict == Convincing })
}

func (s *mesh) mesh() Mesh {
	mesh := Mesh{Rows: s.cells(1), Cols: s.cells(0), Drawn: s.quality()}
	// Paper bends smoothly. Lines that jump are drawn that way, as the tops of raised blocks are, and the plane is truer.
	trust, plane := ramp(s.roughness(), 0.07, 0.04), s.plane
	if ruled, ok := s.ruled(); ok {
		trust, plane = 0, ruled
	}
	for row := s.low[1]; row <= s.high[1]; row++ {
		for col := s.low[0]; col <= s.high[0]; col++ {
			x, y := float64(col), float64(row)
			mesh.Corners = append(mesh.Corners, Point(plane.Apply(board.Point{X: x + trust*s.bend(0, col, y), Y: y + trust*s.bend(1, row, x)})))
		}
	}
	return mesh
}

// cell returns the shape of the cell around a lattice point.
func (s *mesh) cell(p Point) shape {
	return shape{
		Centre: s.flat(p),
		Across: s.flat(p.Add(Point{0.5, 0})).Sub(s.flat(p.Sub(Point{0.5, 0}))),
		Down:   s.flat(p.Add(Point{0, 0.5})).Sub(s.flat(p.Sub(Point{0, 0.5}))),
	}
}

func (s *mesh) middle() Point {
	return Point{float64(s.low[0]+s.high[0]) / 2, float64(s.low[1]+s.high[1]) / 2}
}

func (s *mesh) area() float64 { return float64(s.cells(0)*s.cells(1)) * s.cell(s.middle()).area() }

func (s *mesh) toLattice(at Point) Point { return Point(s.plane.Inverse().Apply(board.Point(at))) }

func (s *mesh) contains(at Point) bool {
	p := s.toLattice(at)
	return p.X > float64(s.low[0]) && p.X < float64(s.high[0]) && p.Y > float64(s.low[1]) && p.Y < float64(s.high[1])
}

// explains reports whether the shape is one of the mesh's cells, or lies in a mesh that convinces.
func (s *mesh) explains(cell shape) bool {
	return s.contains(cell.Centre) && (s.verdict == Convincing || s.resembles(cell))
}

// resembles reports whether the mesh's cells have this shape, or would have if it went on so far.
func (s *mesh) resembles(cell shape) bool {
	own := s.cell(s.toLattice(cell.Centre))
	alike := func(a, b Point) bool { return min(a.Sub(b).Length(), a.Add(b).Length()) < 0.25*a.Length() }
	return alike(own.Across, cell.Across) && alike(own.Down, cell.Down) || alike(own.Across, cell.Down) && alike(own.Down, cell.Across)
}

// continuesTo reports whether the shape would be one of the mesh's cells if it went on so far.
func (s *mesh) continuesTo(cell shape) bool {
	p := s.toLattice(cell.Centre)
	return s.resembles(cell) && math.Hypot(p.X-math.Floor(p.X)-0.5, p.Y-math.Floor(p.Y)-0.5) < 0.25
}
