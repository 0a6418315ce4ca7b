package session

import (
	"context"
	"fmt"
	"time"

	"runner/internal/config/diag"
	"runner/internal/device/camera"
	"runner/internal/device/camera/source"
	"runner/runner/board"
)

// Picture is a picture, and where it came from.
type Picture struct {
	board.Picture
	// Name and File are the path and the bytes of a picture that the user gave. They are empty for a camera's.
	Name string
	File []byte
}

// Capture returns the picture from which a board is to be read: the one that the user gave, or else the camera's.
// It is live if it shows the effect of the run's touches.
func (s *Session) Capture(ctx context.Context) (picture board.Picture, live bool, err error) {
	if !s.Rehearses() {
		s.captured = true
		picture, err = s.Look(ctx)
		return picture, !s.Options.DryRun, err
	}
	if s.pageTouched {
		s.TurnPage()
	}
	picture, err = s.showGiven()
	return picture, false, err
}

func (s *Session) showGiven() (board.Picture, error) {
	if s.given == nil {
		given, err := s.readGiven()
		if err != nil {
			return board.Picture{}, err
		}
		s.given = &given
		s.tell(given)
	}
	return s.given.Picture, nil
}

// Retake reports whether the camera should try again after so many pictures have left the board in doubt.
// It first gives a passing shadow, an animation or a notification time to go.
func (s *Session) Retake(ctx context.Context, taken int, doubt error) bool {
	const mostPictures, patience = 3, 700 * time.Millisecond
	// A file would show the same again.
	if taken >= mostPictures || !s.captured || s.setup.Rig.Camera.Type == "file" {
		return false
	}
	s.Options.Log.Info().Msgf("taking another picture after %v", doubt)
	return s.Wait(ctx, patience) == nil
}

// DropVirtualCamera lets the run go on with no camera if its pictures would come from a virtual phone
// that cannot draw the game, and reports whether that is so.
func (s *Session) DropVirtualCamera() bool {
	if s.Rehearses() {
		return false
	}
	setup, err := s.Setup()
	if err != nil || !setup.Driver.Simulated() || !setup.cameraDriver().Simulated() || setup.showsGame() {
		return false
	}
	s.Options.NoCamera, setup.options.NoCamera = true, true
	return true
}

// Handheld returns the camera, if a person works it and the board comes from it.
func (s *Session) Handheld() camera.Handheld {
	if handheld, ok := s.camera.(camera.Handheld); ok && !s.Rehearses() {
		return handheld
	}
	return nil
}

// Look takes a picture with the rig's camera, once the head is out of its way.
func (s *Session) Look(ctx context.Context) (board.Picture, error) {
	if _, err := s.Setup(); err != nil {
		return board.Picture{}, err
	}
	if s.Options.moves() {
		if err := s.openCamera(ctx); err != nil {
			return board.Picture{}, err
		}
		if err := s.FlushAndPark(ctx); err != nil {
			return board.Picture{}, err
		}
	} else if err := s.checkPlace(ctx); err != nil {
		s.Options.Log.Warn().Msg(err.Error())
		s.placeSeen = true
	}
	picture, err := s.shoot(ctx)
	if err == nil {
		s.tell(Picture{Picture: picture})
	}
	return picture, err
}

func (s *Session) tell(picture Picture) {
	if s.Options.OnPicture != nil {
		s.Options.OnPicture(picture)
	}
}

func (s *Session) openCamera(ctx context.Context) (err error) {
	if s.camera != nil {
		return nil
	}
	if s.Options.moves() {
		if err := s.hold(ctx); err != nil {
			return err
		}
	}
	switch rig := &s.setup.Rig; {
	case rig.Camera.Type == "":
		return diag.In(rig.File, "the rig has no camera; give a picture with --photo or --screenshot")
	case s.setup.cameraDriver().Simulated() && !s.setup.Driver.Simulated() && s.Options.moves():
		return diag.In(rig.File, "the virtual camera shows a simulated phone, which must not steer a real device; "+
			"set up a camera with `runner calibrate --only camera`, or give a picture with --photo or --screenshot")
	case s.setup.cameraDriver().Simulated():
		if rig.Camera.View, err = s.setup.simulation.OpenCamera(); err == nil {
			s.camera = s.setup.simulation
		}
	default:
		s.camera, err = source.Open(ctx, *rig, source.Options{})
	}
	return err
}

func (s *Session) shoot(ctx context.Context) (board.Picture, error) {
	if err := s.openCamera(ctx); err != nil {
		return board.Picture{}, err
	}
	picture, err := s.camera.Shoot(ctx)
	if injector := s.setup.cameraDriver().Injector; err == nil && injector != nil && injector.Companion != nil {
		err = s.setup.checkShape("the phone's screenshot", picture.Image)
	}
	view := s.setup.Rig.Camera.View
	if err != nil || view == nil {
		return picture, err
	}
	// The view may have been corrected since the camera was opened.
	return source.Seen(picture.Image, view)
}

// checksPlace reports whether the phone must still be seen in its place before the stylus goes there.
func (s *Session) checksPlace() bool {
	view := s.setup.Rig.Camera.View
	switch {
	case s.placeSeen || s.setup.Driver.Printer == nil:
		return false
	case s.Options.Unattended && !s.Options.DryRun && s.setup.Driver.RealPrinter():
		return true
	}
	return !s.Options.GivenBoard() && (view != nil && view.Reference != "" || s.setup.cameraDriver().Simulated())
}

func (s *Session) checkPlace(ctx context.Context) error {
	if !s.checksPlace() {
		return nil
	}
	picture, err := s.shoot(ctx)
	if err != nil {
		return err
	}
	if err := s.setup.followPhone(picture.Image); err != nil {
		s.tell(Picture{Picture: picture})
		return fmt.Errorf("%w: %w", ErrNotReady, err)
	}
	s.placeSeen = true
	return nil
}
