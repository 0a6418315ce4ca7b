package rules_test

import (
	"context"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"gonum.org/v1/gonum/stat"

	"runner/internal/puzzle/gridtext"
	"runner/internal/puzzle/rules/rulestest"
	"runner/internal/testkit"
	"runner/runner/board"
)

var publishedKinds = []string{"filling", "lightup", "loopy", "nurikabe", "pattern", "pearl", "range", "singles", "tents"}

// mostCells parts the published puzzles that have a target from the giants.
const mostCells = 720

type publishedPuzzle struct {
	name, path    string
	board, answer board.Board
}

func published(t testing.TB, kind string) (puzzles []publishedPuzzle) {
	t.Helper()
	read := func(path string) board.Board {
		content, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		b, err := gridtext.Game{}.ParseBoard(path, withoutStrayRows(string(content)))
		if err != nil {
			t.Fatal(err)
		}
		return b
	}
	paths, _ := filepath.Glob(filepath.Join(testkit.Shared(t, "data", "published", kind), "*.txt"))
	for _, path := range paths {
		stem := strings.TrimSuffix(path, ".txt")
		puzzles = append(puzzles, publishedPuzzle{filepath.Base(stem), path, read(path), read(stem + ".answer")})
	}
	if len(puzzles) == 0 {
		t.Fatalf("there are no published puzzles of %s", kind)
	}
	return puzzles
}

func withTarget(t testing.TB, kind string) []publishedPuzzle {
	return slices.DeleteFunc(published(t, kind), func(p publishedPuzzle) bool { return len(p.board.Clues.Values) > mostCells })
}

// withoutStrayRows mends a file in which blank lines have become rows of one empty cell.
func withoutStrayRows(content string) string {
	lines := strings.Split(strings.TrimSpace(content), "\n")
	kept := slices.DeleteFunc(slices.Clone(lines), func(line string) bool { return line == "-1" })
	if len(kept) < len(lines) {
		kept[0] = fmt.Sprint(len(kept)-1, len(strings.Fields(kept[1])))
	}
	return strings.Join(kept, "\n")
}

// agrees compares with an answer in which 1 is any mark, and which has no outside clues.
func (p publishedPuzzle) agrees(kind string, solution board.Solution) bool {
	if edges := p.answer.SiteClues; edges.HEdges.Values != nil {
		return edges.HEdges.Equal(solution.SiteMarks.HEdges) && edges.VEdges.Equal(solution.SiteMarks.VEdges)
	}
	for pos, want := range p.answer.Clues.All() {
		got := solution.Marks.At(pos)
		switch {
		case kind == "filling":
			got = max(got, p.board.Clues.At(pos))
		case solution.Blank != nil && got == *solution.Blank:
			got = board.Empty
		case got != board.Empty:
			got = 1
		}
		if got != want {
			return false
		}
	}
	return true
}

// solve returns the CPU time of a solve with its proof of uniqueness.
func (p publishedPuzzle) solve(t testing.TB, kind string) time.Duration {
	t.Helper()
	puzzle, start := rulestest.Puzzle(t, kind).WithBoard(p.board), cpuTime(t)
	solution, err := puzzle.Solve(t.Context(), p.board.Clues)
	spent := cpuTime(t) - start
	if err != nil || !p.agrees(kind, solution) {
		t.Errorf("%s %s: got %v\n%s", kind, p.name, err, gridtext.Answer(p.board, solution))
	}
	return spent
}

func TestFigurePublishedPuzzles(t *testing.T) {
	for _, kind := range publishedKinds {
		for _, p := range published(t, kind) {
			if len(p.board.Clues.Values) <= testkit.Trials(mostCells, math.MaxInt) {
				t.Run(kind+"/"+p.name, func(t *testing.T) { t.Logf("%v", p.solve(t, kind).Round(100*time.Microsecond)) })
			}
		}
	}
}

// BenchmarkPublished reports the median and the worst CPU time over the puzzles that have a target.
func BenchmarkPublished(b *testing.B) {
	for _, kind := range publishedKinds {
		b.Run(kind, func(b *testing.B) {
			puzzles := withTarget(b, kind)
			spent := make([]float64, len(puzzles))
			for b.Loop() {
				for i, p := range puzzles {
					spent[i] += p.solve(b, kind).Seconds() * 1000
				}
			}
			slices.Sort(spent)
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(spent[len(spent)/2]/float64(b.N), "median-ms")
			b.ReportMetric(slices.Max(spent)/float64(b.N), "worst-ms")
		})
	}
}

// BenchmarkAgainstNoqx reports how many times faster we are than noqx, by geometric mean and at worst.
// NOQX names a checkout of it, and the python3 on PATH must have clingo.
func BenchmarkAgainstNoqx(b *testing.B) {
	checkout := os.Getenv("NOQX")
	if checkout == "" {
		b.Skip("NOQX is not set")
	}
	for _, kind := range []string{"range", "singles", "nurikabe", "loopy"} {
		b.Run(kind, func(b *testing.B) {
			var ratios []float64
			for b.Loop() {
				for _, p := range withTarget(b, kind) {
					var seconds float64
					var solutions int
					out, err := exec.Command("python3", "testdata/noqx.py", checkout, kind, p.path).CombinedOutput()
					if _, unread := fmt.Sscan(string(out), &seconds, &solutions); err != nil || unread != nil || solutions != 1 {
						b.Fatalf("%s: %v\n%s", p.path, err, out)
					}
					ratios = append(ratios, seconds/p.solve(b, kind).Seconds())
				}
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(stat.GeometricMean(ratios, nil), "times-faster")
			b.ReportMetric(slices.Min(ratios), "at-worst")
		})
	}
}

func TestAGroupOfTheCellsWithMyValueIsNotWrittenOutForEachCell(t *testing.T) {
	puzzle := compile(t, "fill: 1..20\nrules: ['all(cells, let c = #; len(group(c, filter(cells, # == c))) == c)']")
	puzzles := withTarget(t, "filling")
	p := puzzles[slices.IndexFunc(puzzles, func(p publishedPuzzle) bool { return len(p.board.Clues.Values) >= 17*17 })]
	if solution, err := puzzle.SolveBoard(t.Context(), p.board); err != nil || !p.agrees("filling", solution) {
		t.Errorf("%s: %v", p.name, err)
	}
}

// rationed ends after it has been asked so often, which bounds a search by its steps and not by the clock.
type rationed struct {
	context.Context
	left int
}

func (r *rationed) Err() error {
	if r.left--; r.left < 0 {
		return context.Canceled
	}
	return nil
}

func TestAnUnluckyStartDoesNotTrapTheSearch(t *testing.T) {
	puzzles := published(t, "pearl")
	p := slices.MaxFunc(puzzles, func(a, b publishedPuzzle) int { return len(a.board.Clues.Values) - len(b.board.Clues.Values) })
	// With a deadline, the solver asks this context itself.
	ctx, cancel := context.WithTimeout(t.Context(), testkit.Patience)
	defer cancel()
	ration := &rationed{ctx, 1500}
	if solution, err := rulestest.Puzzle(t, "pearl").SolveBoard(ration, p.board); err != nil || !p.agrees("pearl", solution) {
		t.Errorf("%s: %v", p.name, err)
	}
}
