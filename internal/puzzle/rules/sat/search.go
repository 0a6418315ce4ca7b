package sat

import (
	"context"
	"slices"
)

const (
	// restartUnit is the number of conflicts that Luby's sequence multiplies.
	restartUnit = 100
	// freshUnit conflicts come before the first fresh start, and each later one waits that many longer.
	freshUnit = 1000
	// betweenChecks is the number of decisions and conflicts between two looks at the context.
	betweenChecks = 64
)

// Solve reports whether there is a model in which the assumed literals hold. What it learns serves later solves.
func (s *Solver) Solve(ctx context.Context, assumed ...Lit) (bool, error) {
	defer s.backtrack(0)
	s.blamed = nil
	run, length := 1, 1
	restart := s.Conflicts + restartUnit
	wait, fresh := freshUnit, s.Conflicts+freshUnit
	for step := 0; !s.refuted; step++ {
		if step%betweenChecks == 0 {
			if err := ctx.Err(); err != nil {
				return false, err
			}
			if s.Tick != nil {
				s.Tick()
			}
		}
		if conflict := s.propagate(); conflict != nil {
			s.learn(conflict)
			continue
		}
		switch {
		case len(s.levels) == 0 && s.Conflicts >= s.nextReduction:
			s.reduce()
		case s.Conflicts >= restart:
			// Knuth's form of Luby's sequence: 1 1 2 1 1 2 4 ...
			if run&-run == length {
				run, length = run+1, 1
			} else {
				length *= 2
			}
			restart = s.Conflicts + restartUnit*length
			s.backtrack(0)
			if s.Conflicts >= fresh {
				wait += freshUnit
				fresh = s.Conflicts + wait
				s.startAfresh()
			}
		case len(s.levels) < len(assumed):
			if !s.assume(assumed) {
				return false, nil
			}
		case len(s.trail) == len(s.variables):
			s.model = append(s.model[:0], s.values...)
			return true, nil
		default:
			s.decide()
		}
	}
	return false, nil
}

// startAfresh forgets which variables were busy and which values they had. A plain restart keeps both,
// and so leads straight back into the same hopeless part of a large board.
func (s *Solver) startAfresh() {
	clear(s.order.activity)
	for v := range s.variables {
		s.variables[v].phase = false
	}
}

func (s *Solver) decide() {
	v := s.order.pop()
	for s.values[2*v] != Open {
		v = s.order.pop()
	}
	l := Lit(2 * v)
	if !s.variables[v].phase {
		l = l.Not()
	}
	s.levels = append(s.levels, int32(len(s.trail)))
	s.assign(l, decided)
}

// assume decides the next assumption, unless the earlier ones rule it out.
func (s *Solver) assume(assumed []Lit) bool {
	l := assumed[len(s.levels)]
	if s.values[l] == No {
		s.blamed = append(s.decisionsBehind(l), l)
		return false
	}
	s.levels = append(s.levels, int32(len(s.trail)))
	if s.values[l] == Open {
		s.assign(l, decided)
	}
	return true
}

func (s *Solver) decisionsBehind(l Lit) (decisions []Lit) {
	s.note(l, met)
	for _, earlier := range slices.Backward(s.trail) {
		switch v := s.variables[earlier.variable()]; {
		case v.seen == unmet || v.level == 0:
		case v.reason == decided:
			decisions = append(decisions, earlier)
		default:
			for _, cause := range s.causes(v.reason) {
				s.note(cause, met)
			}
		}
	}
	s.clearMarks()
	return decisions
}
