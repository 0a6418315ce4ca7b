package lock_test

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"testing"
	"time"

	"runner/calibration"
	"runner/internal/rig/lock"
)

func on(device calibration.Device) calibration.Rig { return calibration.Rig{Device: device} }

func TestTwoNamesOfOnePortShareALock(t *testing.T) {
	port, alias := filepath.Join(t.TempDir(), "ttyUSB0"), filepath.Join(t.TempDir(), "by-id")
	if err := errors.Join(os.WriteFile(port, nil, 0o600), os.Symlink(port, alias)); err != nil {
		t.Fatal(err)
	}
	first, second := on(calibration.Device{Type: "marlin", Port: port}), on(calibration.Device{Type: "grbl", Port: alias})
	defer os.Remove("/tmp/runner-" + lock.Port(first).ID() + ".lock")
	held, err := lock.Port(first).Take()
	if err != nil {
		t.Fatal(err)
	}
	if _, err := lock.Port(second).Take(); !errors.Is(err, lock.ErrBusy) {
		t.Errorf("a second run got %v", err)
	}
	impatient, cancel := context.WithTimeout(t.Context(), 10*time.Millisecond)
	defer cancel()
	if _, err := lock.Port(second).Wait(impatient); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("a short wait got %v", err)
	}
	time.AfterFunc(10*time.Millisecond, held.Release)
	next, err := lock.Port(second).Wait(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	next.Release()
}

func TestServersAreToldApartByTheirAddress(t *testing.T) {
	id := func(url string) string { return lock.Server(on(calibration.Device{Type: "octoprint", URL: url})).ID() }
	if id("http://Printer.local/") != id("http://me:pw@printer.local:80") || id("http://127.0.0.1:5000") != id("http://localhost:5000") {
		t.Error("one server has two locks")
	}
	if id("http://farm/one") == id("http://farm/two") || id("http://farm:7125") == id("http://farm:7126") {
		t.Error("two servers share a lock")
	}
}

func TestALockHoldsWhileItsPortComesAndGoes(t *testing.T) {
	folder := t.TempDir()
	link := filepath.Join(folder, "by-id")
	key := func() lock.Key { return lock.Port(on(calibration.Device{Type: "marlin", Port: link})) }
	switchTo := func(device string) {
		if _ = os.Remove(link); device != "" {
			if err := errors.Join(os.WriteFile(filepath.Join(folder, device), nil, 0o600), os.Symlink(device, link)); err != nil {
				t.Fatal(err)
			}
		}
		id := key().ID()
		t.Cleanup(func() { _ = os.Remove("/tmp/runner-" + id + ".lock") })
	}
	states, name := []string{"", "ttyUSB0", "ttyUSB1"}, key().NameID()
	for _, taken := range states {
		switchTo(taken)
		held, err := key().Take()
		if err != nil {
			t.Fatal(err)
		}
		for _, now := range states {
			switchTo(now)
			if _, err := key().Take(); !errors.Is(err, lock.ErrBusy) || key().NameID() != name || key().Absent() != (now == "") {
				t.Errorf("locked at %q, tried at %q: %v", taken, now, err)
			}
		}
		held.Release()
	}
}

func TestARigThatNamesNoDeviceExcludesAllOfItsKind(t *testing.T) {
	kind := t.TempDir()
	for _, c := range []struct {
		first, second string
		want          error
	}{{"a", "b", nil}, {"a", "a", lock.ErrBusy}, {"a", "", lock.ErrBusy}, {"", "a", lock.ErrBusy}, {"", " ", lock.ErrBusy}, {"b", "a", nil}} {
		first, err := lock.OneOf(kind, c.first).Take()
		if err != nil {
			t.Fatalf("%q is still held: %v", c.first, err)
		}
		t.Cleanup(func() { os.Remove("/tmp/runner-" + lock.OneOf(kind, c.first).ID() + ".lock") })
		second, err := lock.OneOf(kind, c.second).Take()
		if !errors.Is(err, c.want) {
			t.Errorf("%q beside %q got %v, want %v", c.second, c.first, err, c.want)
		}
		if first.Release(); err == nil {
			second.Release()
		}
	}
}
