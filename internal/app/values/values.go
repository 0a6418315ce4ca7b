// Package values declares the values that only the built-in steps exchange. Their types are
// internal, so no kind that another program declares can stand in for one.
package values

import (
	"io"
	"slices"

	"runner/internal/app/observe"
	"runner/internal/puzzle/feedback"
	"runner/runner"
	"runner/runner/board"
	"runner/runner/gesture"
)

// The kinds.
var (
	// Observation is where in which picture the board was found.
	Observation = runner.NewKind[*observe.Observation]("observation")
	// Answer is what an outside solver prints, as it prints it, or the rules' solved board as grid text.
	Answer = runner.NewStreamKind[Output]("answer")
	// Plan says which part of the solution the commands are.
	Plan = runner.NewKind[Part]("plan")
	// Played is what has been done on the board.
	Played = runner.NewKind[*Play]("play")
	// Verdict is what the latest check of the board found.
	Verdict = runner.NewKind[Check]("verdict")
)

// Output is a program's standard output.
type Output struct {
	io.Reader
	// IfBlank is the error for an output with nothing in it, or nil if that is allowed.
	IfBlank error
}

// Part describes the latest commands.
type Part struct {
	// Careful is set when the board is played in parts, and Loop then knows them. Loop lasts from board to board.
	Careful bool
	Loop    *feedback.Loop
}

// Last reports whether the commands should solve the board.
func (p Part) Last() bool { return !p.Careful || p.Loop.Finishing() }

// Play is the commands that were carried out on one board.
type Play struct {
	// Puzzle is the board before the first of them.
	Puzzle   board.Board
	Commands []gesture.Command
	// Keys holds where each key was tapped, in the grid's terms. Keys that were typed are not among them.
	Keys map[string]gesture.Point
}

// Gestures counts the commands. The Play may be nil.
func (p *Play) Gestures() int {
	if p == nil {
		return 0
	}
	return len(p.Commands)
}

// Check is one comparison of the screen with the solution.
type Check struct {
	// After is the latest play before it, or nil.
	After *Play
	// Seen is nil unless the board was read again.
	Seen *observe.Observation
	// Left counts the wrong cells.
	Left int
	// solved holds the names of the recipes of which the run has confirmed a board.
	solved []string
}

// GiveVerdict sets the run's Verdict, which remembers the games that earlier ones found solved.
func GiveVerdict(run *runner.Run, check Check) {
	earlier, _ := Verdict.Get(run)
	if check.solved = earlier.solved; check.Left == 0 && !HasSolved(run) {
		check.solved = append(slices.Clip(check.solved), run.Recipe.Name)
	}
	Verdict.Set(run, check)
}

// HasSolved reports whether the run has seen a board of the running recipe solved.
func HasSolved(run *runner.Run) bool {
	check, _ := Verdict.Get(run)
	return slices.Contains(check.solved, run.Recipe.Name)
}

// Standing says how far the latest board has got.
type Standing int

// The standings.
const (
	// Untouched boards have had no command and no check.
	Untouched Standing = iota
	// Unchecked boards have had commands whose effect nobody saw.
	Unchecked
	// Unfinished boards are known to need more.
	Unfinished
	// Confirmed boards were seen solved, and nothing was played since.
	Confirmed
)

// StandingOf judges a run by its plan, its play and its verdict.
func StandingOf(run *runner.Run) Standing {
	play, played := Played.Get(run)
	check, checked := Verdict.Get(run)
	part, _ := Plan.Get(run)
	switch checked = checked && check.After == play; {
	case checked && check.Left == 0:
		return Confirmed
	case checked || !part.Last():
		return Unfinished
	case played:
		return Unchecked
	}
	return Untouched
}
