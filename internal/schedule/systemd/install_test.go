package systemd_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"runner/internal/config/diag"
	"runner/internal/schedule"
	"runner/internal/schedule/systemd"
	"runner/internal/testkit"
)

func TestSystemdAcceptsTheUnit(t *testing.T) {
	analyze, folder := testkit.Program(t, "systemd-analyze"), t.TempDir()
	program := filepath.Join(folder, "100% a runner")
	testkit.WriteScript(t, program, "#!/bin/sh\n")
	unit, err := systemd.Unit(program, `/my "jobs"/$HOME/50%.yaml`)
	if want := `schedule "/my \"jobs\"/$$HOME/50%%.yaml"` + "\nExecReload"; err != nil || !strings.Contains(unit, want) {
		t.Fatalf("%v in\n%s", err, unit)
	}
	path := filepath.Join(folder, "runner.service")
	if err := os.WriteFile(path, []byte(unit), 0o600); err != nil {
		t.Fatal(err)
	}
	if output, err := exec.Command(analyze, "verify", path).CombinedOutput(); err != nil || strings.Contains(string(output), "runner.service") {
		t.Errorf("%v: %s", err, output)
	}
	if _, err := systemd.Unit(program, "/a\nb"); !diag.Is(err) {
		t.Errorf("a path of two lines gives %v", err)
	}
}

func TestInstall(t *testing.T) {
	folder := t.TempDir()
	t.Setenv("XDG_CONFIG_HOME", folder)
	t.Setenv("PATH", folder)
	testkit.WriteScript(t, filepath.Join(folder, "systemctl"), "#!/bin/sh\necho \"$@\" >> \"$0.calls\"\n")
	file := &schedule.File{Given: "/jobs.yaml", Jobs: []schedule.Job{{Name: "strict"}, {Name: "easy", CatchUp: time.Hour}}}
	var out strings.Builder
	for range 2 {
		if err := systemd.Install(t.Context(), "/opt/runner", file, &out); err != nil {
			t.Fatal(err)
		}
	}
	path := filepath.Join(folder, "systemd", "user", "runner.service")
	unit, _ := os.ReadFile(path)
	calls, _ := os.ReadFile(filepath.Join(folder, "systemctl.calls"))
	for _, want := range []string{
		`ExecStart="/opt/runner" schedule "/jobs.yaml"`, "--user daemon-reload\n--user enable runner.service\n--user restart runner.service",
		"enable-linger", "strict is recorded as missed", "easy runs once on waking, if that is within 1h",
	} {
		if all := out.String() + string(unit) + string(calls); !strings.Contains(all, want) {
			t.Errorf("no %q in\n%s", want, all)
		}
	}

	testkit.WriteScript(t, filepath.Join(folder, "systemctl"), "#!/bin/sh\necho no bus; exit 1\n")
	if err := systemd.Install(t.Context(), "/opt/runner", file, &out); err == nil || !strings.Contains(err.Error(), "no bus") {
		t.Errorf("without systemd: %v", err)
	}
	testkit.WriteScript(t, filepath.Join(folder, "systemctl"), "#!/bin/sh\n[ $2 != is-active ]\n")
	if err := systemd.Install(t.Context(), "/opt/runner", file, &out); err == nil || !strings.Contains(err.Error(), "stopped at once") {
		t.Errorf("with a service that exits: %v", err)
	}
	testkit.WriteScript(t, path, "[Unit]\n")
	err := systemd.Install(t.Context(), "/opt/runner", file, &out)
	if kept, _ := os.ReadFile(path); !diag.Is(err) || string(kept) != "[Unit]\n" {
		t.Errorf("the user's own unit became %q, with %v", kept, err)
	}
}
