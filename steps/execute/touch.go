// Package execute holds the steps that carry commands to the rig.
package execute

import (
	"context"
	"errors"
	"io"
	"maps"
	"slices"
	"time"

	"runner/internal/app/session"
	"runner/internal/app/values"
	"runner/internal/config/diag"
	"runner/internal/device"
	"runner/internal/puzzle/commandtext"
	"runner/internal/puzzle/gridtext"
	"runner/internal/puzzle/layout"
	"runner/internal/puzzle/resolve"
	"runner/runner"
	"runner/runner/board"
	"runner/runner/gesture"
)

// Steps lists the family.
func Steps() []runner.Step { return []runner.Step{&touch{}, &external{}} }

type touch struct {
	Size string `json:"size" doc:"For a game with no board: the rows and columns, as RxC, that fill the region; by default those of a problem that is grid text."`
}

type result struct {
	Gestures int `json:"gestures" doc:"How many commands were carried out."`
}

func (*touch) Spec() runner.Spec {
	return runner.Spec{
		Name: "execute.touch", Stage: runner.Execute, Moves: true, Result: result{},
		Takes: []runner.Value{runner.Commands}, Gives: []runner.Value{values.Played},
		Reads:   []runner.Value{runner.Board, runner.Problem, runner.Solution, values.Observation, values.Plan, values.Played},
		Summary: "Carries out the commands on the rig as they arrive, through the safety guard, and leaves the camera's view. It refuses a board that is in doubt, or older than the last touch.",
	}
}

func (t *touch) Check(check *runner.Check) {
	if _, _, ok := gridtext.Size(t.Size); !ok && t.Size != "" {
		check.Fault("size", "a size is rows and columns, such as 4x3, each from 1 to %d", board.MaxSide)
	}
}

func (t *touch) Run(ctx context.Context, run *runner.Run) error {
	b, hasBoard := runner.Board.Get(run)
	sized := hasBoard
	if !hasBoard {
		b, sized = t.blankBoard(run)
	}
	// Cells that only the step's size gives are buttons, which may be pressed again.
	if isPuzzle := hasBoard || sized && t.Size == ""; isPuzzle && (runner.Board.Stale(run) || runner.Commands.Stale(run)) {
		return runner.ErrStale
	}
	// Whoever gave the commands, a doubt that no step has settled ends here.
	b, err := resolve.ByConfidence(b)
	if err != nil {
		return err
	}
	commands, err := runner.Commands.Need(run)
	if err != nil {
		return err
	}
	defer commands.Close()
	p := player{run: run, session: session.Of(run), commands: commands, noCells: !sized, keys: map[string]gesture.Point{}}
	if err := p.rehearse(ctx, b); err != nil {
		return err
	}
	if err := p.session.Open(ctx); err != nil {
		return err
	}
	err = p.play(ctx)
	run.Report(result{Gestures: len(p.done)})
	p.givePlay(b)
	if err != nil {
		return err
	}
	if part, _ := values.Plan.Current(run); !part.Last() {
		return p.session.StepAside(ctx, p.layout.Area())
	}
	return p.session.FlushAndPark(ctx)
}

// givePlay adds commands to those that the board has already had.
func (p *player) givePlay(b board.Board) {
	play := values.Play{Puzzle: b}
	if earlier, _ := values.Played.Current(p.run); earlier.Gestures() > 0 {
		play = *earlier
		maps.Copy(p.keys, earlier.Keys)
	}
	play.Commands, play.Keys = append(play.Commands, p.done...), p.keys
	values.Played.Set(p.run, &play)
}

// blankBoard has the size that the step names, or else that of a problem which is grid text.
func (t *touch) blankBoard(run *runner.Run) (b board.Board, sized bool) {
	if rows, cols, ok := gridtext.Size(t.Size); ok {
		return board.New(board.NewGrid(rows, cols)), true
	}
	problem, _ := runner.Problem.Get(run)
	if grid, err := gridtext.Parse(problem.Name, problem.Content, run.Recipe.Constants); err == nil {
		return board.New(board.NewGrid(grid.Rows, grid.Cols)), true
	}
	return board.New(board.NewGrid(1, 1)), false
}

type player struct {
	run      *runner.Run
	session  *session.Session
	commands gesture.Stream
	layout   *layout.Layout
	// times holds the time of each command, when all are known beforehand.
	times []time.Duration
	done  []gesture.Command
	keys  map[string]gesture.Point
	// noCells is set when nothing says how many rows and columns there are.
	noCells bool
}

func (p *player) action(command gesture.Command) (device.Action, error) {
	if p.noCells && !command.Here && !slices.Contains([]gesture.Kind{gesture.Key, gesture.Delay, gesture.MoveMM}, command.Kind) {
		return device.Action{}, errors.New(`the problem is no grid, so its cells are not known; give execute.touch a "size"`)
	}
	return p.layout.Action(command)
}

// rehearse places the board, and refuses a known list of commands whole, before anything moves.
func (p *player) rehearse(ctx context.Context, b board.Board) (err error) {
	if p.layout, err = p.session.Layout(ctx, p.run, b); err != nil {
		return err
	}
	list, known := p.commands.(*gesture.List)
	if !known || len(list.Commands) == 0 {
		return nil
	}
	actions := make([]device.Action, len(list.Commands))
	for i, command := range list.Commands {
		if actions[i], err = p.action(command); err != nil {
			return p.blame(command, err)
		}
	}
	setup, err := p.session.Setup()
	if err != nil {
		return err
	}
	if p.times, err = setup.Rehearse(actions); err != nil {
		return p.blame(list.Commands[min(len(p.times), len(actions)-1)], err)
	}
	return nil
}

func (p *player) play(ctx context.Context) error {
	var left time.Duration
	for _, each := range p.times {
		left += each
	}
	for {
		if len(p.times) != 1 {
			p.run.Progress(runner.Progress{What: "tapping", Done: len(p.done), Total: len(p.times), Left: left})
		}
		command, err := p.commands.Next(ctx)
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		action, err := p.action(command)
		if err != nil {
			return p.blame(command, err)
		}
		err = p.session.Do(ctx, command.String(), action)
		if _, refused := errors.AsType[*device.Refusal](err); refused {
			return p.blame(command, err)
		} else if err != nil {
			return err
		}
		if len(p.done) < len(p.times) {
			left -= p.times[len(p.done)]
		}
		p.done = append(p.done, command)
		if command.Kind == gesture.Key && action.Kind == gesture.Click {
			p.keys[command.Key] = p.layout.OnGrid(action.At)
		}
	}
}

func (p *player) blame(command gesture.Command, cause error) error {
	if stream, isText := p.commands.(*commandtext.Stream); isText {
		return stream.Blame(cause)
	}
	return diag.In("", "`%s` cannot be played: %v", command, cause)
}
