package session

import (
	"context"
	"fmt"
	"slices"

	"runner/internal/app/values"
	"runner/internal/device"
	"runner/internal/vision/target"
	"runner/runner"
	"runner/runner/board"
)

// waitsForSight reports whether a step waits for something on the screen.
func waitsForSight(spec runner.Spec) bool {
	return spec.Waits && slices.Contains(spec.Gives, runner.Value(values.Sighting))
}

// opensOnMenu reports whether a recipe looks for words or a picture before it looks for any board.
func opensOnMenu(recipe *runner.Recipe) bool {
	specs := recipe.Specs()
	first := slices.IndexFunc(specs, takesPictures)
	return first >= 0 && waitsForSight(specs[first])
}

// See returns the screen as it is now, or in a rehearsal as the present one of the given pictures has it.
func (s *Session) See(ctx context.Context) (screen target.Screen, err error) {
	var picture board.Picture
	if s.Rehearses() {
		picture, err = s.showGiven()
	} else {
		picture, err = s.Look(ctx)
	}
	if err != nil {
		return screen, err
	}
	return s.setup.Straighten(picture)
}

// Straighten cuts the screen out of a picture of this rig's camera.
func (s *Setup) Straighten(picture board.Picture) (target.Screen, error) {
	aspect := usualAspect
	if s.Driver.Printer != nil {
		width, height := s.Rig.Screen.Size()
		aspect = width / height
	} else if view := s.Rig.Camera.View; view != nil {
		aspect = view.Aspect()
	}
	screen, err := target.Straighten(picture, aspect)
	if err != nil {
		err = fmt.Errorf("%w: %w", ErrNotReady, err)
	}
	return screen, err
}

// Touch is Do for a touch that was aimed by what the screen shows. A dry run can rehearse it on any rig.
func (s *Session) Touch(ctx context.Context, label string, action device.Action) error {
	s.pageTouched, label = true, s.Hide(label)
	if s.Options.DryRun && s.setup.Driver.Printer == nil {
		s.rehearsed = append(s.rehearsed, label)
		return nil
	}
	return s.Do(ctx, label, action)
}

// Rest is FlushAndPark after Touch.
func (s *Session) Rest(ctx context.Context) error {
	if s.toucher == nil {
		return nil
	}
	return s.FlushAndPark(ctx)
}

// Keyboard opens the rig, and returns its real keys, or nil if it types by touch.
func (s *Session) Keyboard(ctx context.Context) (device.Keyboard, error) {
	err := s.Open(ctx)
	keyboard, _ := s.toucher.(device.Keyboard)
	return keyboard, err
}
