package release

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"time"

	"runner/internal/testkit"
)

// patience only ends a test that hangs.
const patience = 2 * time.Minute

// process is the command, running. Its output goes to files, which can be read meanwhile.
type process struct {
	t              *testing.T
	command        *exec.Cmd
	stdout, stderr string
	ended          chan struct{}
}

func (h *home) start(stdin string, args ...string) *process {
	h.t.Helper()
	program, err := testkit.Binary()
	must(h.t, err)
	create := func(name string) *os.File {
		file, err := os.Create(filepath.Join(h.t.TempDir(), name))
		must(h.t, err)
		return file
	}
	stdout, stderr := create("stdout"), create("stderr")
	defer stdout.Close()
	defer stderr.Close()
	ctx, cancel := context.WithTimeout(h.t.Context(), patience)
	command := exec.CommandContext(ctx, program, args...)
	command.Dir, command.Env, command.Stdin, command.Stdout, command.Stderr = h.dir, h.env, strings.NewReader(stdin), stdout, stderr
	// SIGTERM lets it end its own children.
	command.Cancel, command.WaitDelay = func() error { return command.Process.Signal(syscall.SIGTERM) }, 10*time.Second
	h.t.Cleanup(cancel)
	must(h.t, command.Start())
	p := &process{t: h.t, command: command, stdout: stdout.Name(), stderr: stderr.Name(), ended: make(chan struct{})}
	go func() {
		_ = command.Wait() // exits reads the status.
		close(p.ended)
	}()
	h.t.Cleanup(func() { <-p.ended })
	return p
}

// run returns the stdout of a command that must succeed.
func (h *home) run(args ...string) string {
	h.t.Helper()
	return h.start("", args...).exits(0)
}

// exits waits for the process to end with that status, and returns its stdout.
func (p *process) exits(status int) string {
	p.t.Helper()
	<-p.ended
	stdout := string(readFile(p.t, p.stdout))
	if got := p.command.ProcessState.ExitCode(); got != status {
		p.t.Fatalf("runner %s: exit status %d, want %d\n%s%s", strings.Join(p.command.Args[1:], " "), got, status, stdout, p.log())
	}
	return stdout
}

func (p *process) terminate() *process {
	p.t.Helper()
	must(p.t, p.command.Process.Signal(syscall.SIGTERM))
	return p
}

func (p *process) log() string {
	p.t.Helper()
	return string(readFile(p.t, p.stderr))
}

// until polls for something that the process must bring about before it ends.
func (p *process) until(what string, happened func() bool) {
	p.t.Helper()
	for !happened() {
		select {
		case <-p.ended:
			p.t.Fatalf("the process ended before %s:\n%s", what, p.log())
		case <-time.After(20 * time.Millisecond):
		}
	}
}

var loggedAddress = regexp.MustCompile(`(http://127\.0\.0\.1:\d+\S*)\s`)

// address returns the first address that the process names.
func (p *process) address() string {
	p.t.Helper()
	p.until("it named its page", func() bool { return loggedAddress.MatchString(p.log()) })
	return loggedAddress.FindStringSubmatch(p.log())[1]
}
