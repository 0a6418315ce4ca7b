package printer_test

import (
	"bytes"
	"context"
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/rs/zerolog"

	"runner/calibration"
	"runner/internal/device/drivers"
	"runner/internal/device/printer"
	"runner/internal/motion"
	"runner/internal/testkit"
	"runner/internal/testkit/firmware"
)

var klipperLinks = map[string]starter{
	"moonraker": firmware.Moonraker, "port": klipperBehind(links["marlin"]), "octoprint": klipperBehind(links["octoprint"]),
}

// pressed is a point at which the tip presses the glass of the test rig.
var pressed = motion.Vec{120, 100, 8.85}

func safeZHome(x, y, hop float64) firmware.Sections {
	return firmware.Sections{"safe_z_home": {"home_xy_position": [2]float64{x, y}, "z_hop": hop}}
}

func mustConnect(t *testing.T, rig calibration.Rig) *printer.Connection {
	t.Helper()
	connection, err := drivers.For(rig).Printer.Connect(t.Context(), rig, printer.Options{})
	must(t, err)
	return connection
}

// leavePressed is a run that was killed in a long press.
func leavePressed(t *testing.T, machine *firmware.Machine) {
	t.Helper()
	connection := mustConnect(t, machine.Rig)
	must(t, errors.Join(lower(connection, machine.Rig, pressed), connection.Close()))
	machine.AwaitHangup()
}

// wantRefusal opens the machine, and wants an error with the words and no further move.
func wantRefusal(t *testing.T, machine *firmware.Machine, options printer.Options, words ...string) error {
	t.Helper()
	before := len(moves(machine.Transcript()))
	_, err := drivers.For(machine.Rig).Printer.Open(t.Context(), machine.Rig, options)
	if wantError(t, err, words...); len(moves(machine.Transcript())) != before {
		t.Errorf("the machine was moved:\n%s", machine.Transcript())
	}
	machine.AwaitHangup()
	return err
}

// wantCleanHoming wants a tip that was left pressed to go straight up, and to touch nothing else.
func wantCleanHoming(t *testing.T, machine *firmware.Machine) {
	t.Helper()
	if contacts := machine.Contacts(); len(contacts) != 1 || contacts[0].Up != contacts[0].Down || machine.Printer.Deepest() > 0.32 {
		t.Errorf("the tip made the contacts %+v", contacts)
	}
	wantParked(t, machine)
}

func TestKlipperHomesBesideThePhoneOnlyIfItsRoutineIsSafe(t *testing.T) {
	type trial struct {
		config  firmware.Sections
		refusal []string
	}
	override := func(script string) firmware.Sections {
		return firmware.Sections{"homing_override": {"set_position_z": 0.0, "gcode": script}}
	}
	together(t, map[string]trial{
		"a high hop":         {config: safeZHome(0, 0, 20)},
		"away from home_at":  {config: safeZHome(230, 230, 20)},
		"an override":        {config: override("G1 Z20 F600\nG28 X Y\nG28 Z")},
		"no lift":            {firmware.Sections{}, []string{"before the tip is sure to be clear", "z_hop of 20"}},
		"a low hop":          {safeZHome(0, 0, 10), []string{"before the tip is sure to be clear", "z_hop of 20"}},
		"the middle":         {safeZHome(110, 110, 20), []string{"lowers Z at 110, 110", "home_xy_position more than 60 mm"}},
		"a probing override": {override("G1 Z20 F600\nG28 X Y\nG1 X110 Y110\nG28 Z"), []string{"lowers Z at 110, 110"}},
		"a template":         {override("{% if true %}G28{% endif %}"), []string{"is a template", "home: keep"}},
		"a macro":            {firmware.Sections{"gcode_macro g28": {"gcode": "G28.1"}}, []string{"replaces G28 with a macro"}},
	}, func(t *testing.T, c trial) {
		machine := firmware.Moonraker(t, testRig(calibration.HomeAll), firmware.Options{Config: c.config})
		leavePressed(t, machine)
		if machine.Reset(); c.refusal != nil { // an emergency stop, and a restart
			_ = wantRefusal(t, machine, printer.Options{}, c.refusal...)
			return
		}
		must(t, open(t, machine.Rig, printer.Options{}).Close())
		wantCleanHoming(t, machine)
	})
}

// Without this, the test above could not fail.
func TestTheSimulatedKlipperDragsThePressedTipAsTheRealOneDoes(t *testing.T) {
	machine := firmware.Moonraker(t, testRig(calibration.HomeAll), firmware.Options{Config: firmware.Sections{}})
	leavePressed(t, machine)
	machine.Console("G28")
	if contacts := machine.Contacts(); len(contacts) != 1 || contacts[0].Up == contacts[0].Down {
		t.Errorf("the tip made the contacts %+v", contacts)
	}
}

func TestAKlipperThatIsStillHomedIsLiftedByItsTrueHeight(t *testing.T) {
	machine := firmware.Moonraker(t, testRig(calibration.HomeAll), firmware.Options{Config: firmware.Sections{}})
	leavePressed(t, machine)
	machine.Console("G92 Z100")
	var log bytes.Buffer
	must(t, open(t, machine.Rig, printer.Options{Log: zerolog.New(&log)}).Close())
	if wantCleanHoming(t, machine); !strings.Contains(log.String(), "later ones will be refused") {
		t.Errorf("the log has %s", &log)
	}
}

func TestKlipperDoesNotHomeBesideThePhoneWhereItsConfigIsOutOfSight(t *testing.T) {
	together(t, map[string]starter{"port": klipperLinks["port"], "octoprint": klipperLinks["octoprint"]}, func(t *testing.T, start starter) {
		machine := start(t, testRig(calibration.HomeAll), firmware.Options{})
		machine.Rig.Machine.Home = calibration.HomeAll
		_ = wantRefusal(t, machine, printer.Options{}, "only through Moonraker", "home: keep")
	})
}

func TestKlipperBehindADeafOctoPrintIsRefused(t *testing.T) {
	machine := klipperBehind(octoprint(firmware.OctoPrintOptions{NoSocket: true}))(t, testRig(calibration.HomeAsk), firmware.Options{})
	_ = wantRefusal(t, machine, attended(), "seems to be Klipper", "push socket")
}

func TestBabySteppingIsRefusedUnlessTheRigWasMeasuredUnderIt(t *testing.T) {
	together(t, klipperLinks, func(t *testing.T, start starter) {
		machine := start(t, testRig(calibration.HomeAsk), firmware.Options{})
		machine.Console("SET_GCODE_OFFSET Z=1.5")
		_ = wantRefusal(t, machine, attended(), "G-code offset", "Z1.5", "SET_GCODE_OFFSET X=0 Y=0 Z=0")
		machine.Rig.Device.WorkOffset[2] = 1.5
		machine.Rig.Machine.Travel.Z[0] = -1.5
		must(t, open(t, machine.Rig, attended()).Close())
	})
}

func TestBabySteppingInMidRunEndsIt(t *testing.T) {
	machine := firmware.Moonraker(t, testRig(calibration.HomeAll), firmware.Options{})
	toucher := open(t, machine.Rig, printer.Options{})
	machine.Console("SET_GCODE_OFFSET Z=-0.1")
	if wantError(t, play(t.Context(), toucher, taps(5)), "changed Klipper's G-code offset", "the tip was lifted"); len(machine.Contacts()) > 1 {
		t.Errorf("%d touches were made", len(machine.Contacts()))
	}
}

func TestWhatTheOwnerDoesInAPauseIsSeenBeforeTheNextTouch(t *testing.T) {
	together(t, map[string][2]string{
		"offset": {"SET_GCODE_OFFSET Z=-1.5", "G-code offset"}, "move": {"G1 X200 Y20 Z2 F6000", "someone has moved the head"},
	}, func(t *testing.T, c [2]string) {
		machine := firmware.Moonraker(t, testRig(calibration.HomeAll), firmware.Options{})
		toucher := open(t, machine.Rig, printer.Options{})
		machine.Console("G1 Z40 F600")
		machine.Console("G1 X200 Y20")
		machine.Console(c[0])
		time.Sleep(1100 * time.Millisecond)
		if wantError(t, play(t.Context(), toucher, taps(2)), c[1], "the tip was lifted"); len(machine.Contacts()) > 0 {
			t.Errorf("%d touches were made", len(machine.Contacts()))
		}
	})
}

func TestAnOffsetSetWhileThePhoneIsPutInPlaceIsRefused(t *testing.T) {
	together(t, klipperLinks, func(t *testing.T, start starter) {
		machine := start(t, testRig(calibration.HomeAsk), firmware.Options{})
		_, err := drivers.For(machine.Rig).Printer.Open(t.Context(), machine.Rig, printer.Options{Ask: func(_ context.Context, request string) error {
			if strings.Contains(request, "put the phone") {
				machine.Console("SET_GCODE_OFFSET Z=-1.5")
			}
			return nil
		}})
		wantError(t, err, "G-code offset", "SET_GCODE_OFFSET X=0 Y=0 Z=0")
	})
}

func TestAKlipperThatRunsAMacroIsInUse(t *testing.T) {
	together(t, klipperLinks, func(t *testing.T, start starter) {
		machine := start(t, testRig(calibration.HomeAsk), firmware.Options{})
		machine.RunMacro(map[bool]time.Duration{true: time.Hour, false: 7 * time.Second}[machine.Rig.Device.Type == "moonraker"])
		if err := wantRefusal(t, machine, attended(), "busy with a macro"); !errors.Is(err, printer.ErrInUse) {
			t.Errorf("%v is not ErrInUse", err)
		}
	})
}

func TestAMacroInPlaceOfAMoveIsRefused(t *testing.T) {
	together(t, klipperLinks, func(t *testing.T, start starter) {
		machine := start(t, testRig(calibration.HomeAsk), firmware.Options{Config: firmware.Sections{"gcode_macro g1": {"gcode": "G1.1 {rawparams}"}}})
		_ = wantRefusal(t, machine, attended(), "replaces G1 with a macro")
	})
}

func TestAHeldKlipperIsSurveyedBeforeEachRun(t *testing.T) {
	together(t, klipperLinks, func(t *testing.T, start starter) {
		machine := start(t, testRig(calibration.HomeKeep), firmware.Options{Config: firmware.Sections{"skew_correction": {}}})
		machine.Rig.Machine.Home = calibration.HomeKeep
		held, err := drivers.For(machine.Rig).Printer.Hold(t.Context(), machine.Rig, attended())
		must(t, err)
		defer held.Close()
		setup, err := held.Survey()
		must(t, err)
		machine.Rig.Offsets = setup.Settings
		must(t, open(t, machine.Rig, printer.Options{Held: held}).Close())
		before := len(moves(machine.Transcript()))
		for _, change := range [][2]string{
			{"G92 Z0", "shifted by X0 Y0 Z25"}, {"SKEW_PROFILE LOAD=mine", "skew.xy is 0.002 and was 0"}, {"SET_GCODE_OFFSET Z=-1.5", "G-code offset"},
		} {
			machine.Console(change[0])
			_, err := drivers.For(machine.Rig).Printer.Open(t.Context(), machine.Rig, printer.Options{Held: held})
			wantError(t, err, change[1])
		}
		if len(moves(machine.Transcript())) != before {
			t.Error("the machine was moved")
		}
	})
}

func TestKlippersMotorsAreHeldButItsHeatersStillTimeOut(t *testing.T) {
	const timeout = 3 * time.Second
	together(t, klipperLinks, func(t *testing.T, start starter) {
		machine := start(t, testRig(calibration.HomeKeep), firmware.Options{Config: firmware.Sections{"idle_timeout": {"timeout": timeout.Seconds()}}})
		machine.Rig.Machine.Home = calibration.HomeKeep
		held, err := drivers.For(machine.Rig).Printer.Hold(t.Context(), machine.Rig, attended())
		must(t, err)
		defer held.Close()
		time.Sleep(timeout * 3 / 2)
		if now, _, freed := machine.Idle(); freed || now != timeout {
			t.Fatalf("the timeout is %v, and the motors are freed: %t", now, freed)
		}
		must(t, open(t, machine.Rig, printer.Options{Held: held}).Close())

		machine.Console("M140 S35")
		if !testkit.Within(10*timeout, func() bool { _, target, _ := machine.Idle(); return target == 0 }) {
			t.Fatal("the owner's preheat stays on")
		}
		_, err = drivers.For(machine.Rig).Printer.Open(t.Context(), machine.Rig, printer.Options{Held: held})
		wantError(t, err, "home: keep", "freed its motors")
	})
}

func TestTheEndlessTimeoutOfTheFirstReleaseIsUndone(t *testing.T) {
	together(t, klipperLinks, func(t *testing.T, start starter) {
		machine := start(t, testRig(calibration.HomeAsk), firmware.Options{})
		machine.Console("SET_IDLE_TIMEOUT TIMEOUT=31622400")
		must(t, open(t, machine.Rig, attended()).Close())
		want := map[bool]time.Duration{true: 15 * time.Minute, false: 10 * time.Minute}[machine.Rig.Device.Type == "moonraker"]
		if timeout, _, _ := machine.Idle(); timeout != want {
			t.Errorf("the timeout is %v, want %v", timeout, want)
		}
	})
}

func TestMoonrakerNamesWhatIsWrongWithKlipper(t *testing.T) {
	absent := firmware.Moonraker(t, testRig(calibration.HomeAll), firmware.Options{NoKlipper: true})
	_ = wantRefusal(t, absent, printer.Options{}, "Klipper is not running behind it")
	for fault, words := range map[firmware.Fault]string{firmware.Halt: "shutdown: Timer too close", firmware.Unplug: "Klipper is not running behind it"} {
		machine := firmware.Moonraker(t, testRig(calibration.HomeAll), firmware.Options{Faults: firmware.Once(fault, "G1 X", 3)})
		wantError(t, play(t.Context(), open(t, machine.Rig, printer.Options{}), taps(5)), words, "may still be on the glass")
	}
}
