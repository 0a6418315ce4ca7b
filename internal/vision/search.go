package vision

import (
	"cmp"
	"image"
	"math"
	"slices"

	"runner/internal/vision/grid"
)

// search proposes grids to the judge, in ever more costly ways, until one convinces.
func (j *judge) search() {
	const cheapPixels, mostPixels = 400_000, 5_000_000
	if j.pyramid == nil {
		j.pyramid = newPyramid(j.picture)
	}
	pyramid := j.pyramid
	finder := grid.NewFinder(pyramid, func(mesh grid.Mesh) grid.Verdict { return j.try(gridOf(mesh, j.picture.Rect.Size()), mesh.Drawn) })
	var seedLists [][]grid.Seed
	cells := func(level int, depth float32) {
		seeds := slices.DeleteFunc(findSeeds(pyramid, level, depth), func(s grid.Seed) bool { return !j.searches(s[0].Towards(s[2], 0.5)) })
		finder.TryCells(seeds)
		seedLists = append(seedLists, seeds)
	}
	unlessConvinced := func(try func()) {
		if !j.convinced() {
			try()
		}
	}
	first := len(pyramid) - 1
	for first > 0 && len(pyramid[first-1].Pix) <= cheapPixels {
		first--
	}
	for level := first; level < len(pyramid); level++ {
		cells(level, plainFence)
		unlessConvinced(func() { cells(level, faintFence) })
	}
	if !j.convinced() && j.searchPhone(first) {
		return
	}
	// Only a bold fence stands clear of strong moire.
	unlessConvinced(func() { cells(first, boldFence) })
	unlessConvinced(j.tryOtherPitches)
	for level := first - 1; level >= 0 && len(pyramid[level].Pix) <= mostPixels; level-- {
		for _, depth := range []float32{plainFence, boldFence, faintFence} {
			unlessConvinced(func() { cells(level, depth) })
		}
	}
	for _, seeds := range seedLists {
		unlessConvinced(func() { finder.TryFrames(seeds) })
	}
	finder.LookCloser()
	for _, seeds := range seedLists {
		unlessConvinced(func() { finder.TryCells(seeds) })
	}
	unlessConvinced(j.tryOtherPitches)
	for level := max(0, first-1); level <= first; level++ {
		unlessConvinced(func() {
			finder.TryFigures(slices.DeleteFunc(findFigures(pyramid, level), func(f grid.Figure) bool { return !j.searches(f.Centre) }))
		})
	}
	for _, declared := range j.hints.Declared {
		if !slices.ContainsFunc(j.boards, func(c candidate) bool { return c.playable() && c.overlaps(declared) }) {
			j.declare(declared)
		}
	}
}

// tryOtherPitches takes the largest grids that were no good for the blocks of one, or for
// the halves of its cells, as wires through their middles make them seem.
func (j *judge) tryOtherPitches() {
	const mostTries, mostBlocks, nearlySquare = 4, 4, 0.2
	slices.SortStableFunc(j.doubtful, func(a, b Grid) int { return cmp.Compare(b.area(), a.area()) })
	for _, g := range slices.Clone(j.doubtful[:min(len(j.doubtful), mostTries)]) {
		// The lines that were followed may run through the middles of the cells.
		others := []Grid{g.repitched(-0.5, -0.5, 1, 1)}
		if tall, wide := math.Round(g.Aspect), math.Round(1/g.Aspect); max(tall, wide) > 2 {
			others = append(others, g.repitched(0, 0, max(tall, 1), max(wide, 1)))
		}
		if max(g.Rows, g.Cols) <= mostBlocks {
			others = append(others, g.repitched(0, 0, 1.0/3, 1.0/3), g.repitched(0, 0, 0.5, 0.5), g.repitched(0, 0, 0.5, 1.0/3), g.repitched(0, 0, 1.0/3, 0.5))
		} else if min(g.Rows, g.Cols) >= 3 {
			others = append(others, g.repitched(0, 0, 1, 2), g.repitched(0, 0, 2, 1),
				g.repitched(0, 0, 2, 2), g.repitched(1, 1, 2, 2), g.repitched(0, 1, 2, 2), g.repitched(1, 0, 2, 2))
		}
		others = append(others, j.resized(g)...)
		for _, other := range others {
			if math.Abs(math.Log(other.Aspect)) < nearlySquare && min(other.Rows, other.Cols) >= 3 && !j.convinced() {
				j.try(other, 0)
			}
		}
	}
}

// coarserAround returns the board of which a small one is only a patch, where wires happen to quarter the cells. Otherwise it returns the small one.
func (j *judge) coarserAround(patch Board) Board {
	for _, first := range [4][2]float64{{0, 0}, {0, -1}, {-1, 0}, {-1, -1}} {
		// What this judge finds flawed must not count against the patch.
		other := newJudge(j.picture, j.hints)
		other.pyramid = j.pyramid
		other.try(patch.repitched(first[0], first[1], 2, 2), 0)
		for _, c := range other.boards {
			if c.convincing && c.playable() && c.overlaps(patch.Grid) && c.area() > 2*patch.area() {
				return c.Board
			}
		}
	}
	return patch
}

// resized returns the grids of the game's sizes that have a grid's outline and one line more or less. Among faint lines, a digit passes for one.
func (j *judge) resized(g Grid) (others []Grid) {
	for _, more := range []image.Point{{-1, 0}, {0, -1}, {1, 0}, {0, 1}} {
		rows, cols := g.Rows+more.Y, g.Cols+more.X
		if min(rows, cols) >= 3 && !j.hints.allows(g.Rows, g.Cols) && j.hints.allows(rows, cols) {
			other := NewGrid(rows, cols, func(row, col float64) Point {
				return g.flat(row*float64(g.Rows)/float64(rows), col*float64(g.Cols)/float64(cols))
			})
			other.Aspect = other.trueAspect(j.picture.Rect.Size())
			others = append(others, other)
		}
	}
	return others
}

// repitched returns the grid that begins at a place in this one, and whose cells are so many of this one's high and wide.
func (g Grid) repitched(top, left, high, wide float64) Grid {
	const rounding = 1e-6
	other := NewGrid(int((float64(g.Rows)-top)/high+rounding), int((float64(g.Cols)-left)/wide+rounding), func(row, col float64) Point {
		return g.Point(top+row*high, left+col*wide)
	})
	other.Aspect = g.Aspect * wide / high
	return other
}
