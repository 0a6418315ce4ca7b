package pages

import (
	"context"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/charmbracelet/x/vt"
	"github.com/creack/pty"

	"runner/internal/testkit"
	"runner/internal/testkit/browser"
)

func TestMain(m *testing.M) {
	defer browser.Share()()
	defer testkit.RemoveBinary()
	m.Run()
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// home is a user's home folder, in which commands run.
type home struct {
	*testing.T
	dir string
}

func newHome(t *testing.T) home {
	t.Parallel()
	_, err := testkit.Binary() // before any time limit begins
	must(t, err)
	dir, err := filepath.EvalSymlinks(t.TempDir())
	must(t, err)
	return home{t, dir}
}

func (h home) path(name string) string { return filepath.Join(h.dir, name) }

func (h home) write(name, content string) string {
	h.Helper()
	must(h.T, os.WriteFile(h.path(name), []byte(content), 0o600))
	return h.path(name)
}

func (h home) freeAddress() string { return "127.0.0.1:" + strconv.Itoa(testkit.FreePort(h.T)) }

// process is the command, running.
type process struct {
	*testing.T
	command *exec.Cmd
	ended   chan struct{}
	// keys and screen are set if it has a terminal.
	keys   *os.File
	screen *vt.Emulator

	mutex  sync.Mutex
	output strings.Builder
}

func (h home) prepare(args []string) *process {
	h.Helper()
	program, err := testkit.Binary()
	must(h.T, err)
	command := exec.CommandContext(h.Context(), program, args...)
	command.Dir, command.Env = h.dir, []string{"HOME=" + h.dir, "PATH=" + os.Getenv("PATH"), "TERM=xterm-256color"}
	command.Cancel, command.WaitDelay = func() error { return command.Process.Signal(syscall.SIGTERM) }, 10*time.Second
	return &process{T: h.T, command: command, ended: make(chan struct{})}
}

func (h home) start(args ...string) *process {
	p := h.prepare(args)
	p.command.Stdout, p.command.Stderr = p, p
	must(h.T, p.command.Start())
	return p.watch()
}

func (h home) startAtTerminal(args ...string) *process {
	p := h.prepare(args)
	keys, err := pty.StartWithSize(p.command, &pty.Winsize{Cols: 200, Rows: 150})
	must(h.T, err)
	p.keys, p.screen = keys, vt.NewEmulator(200, 150)
	h.Cleanup(func() { _ = keys.Close() })
	go func() { _, _ = io.Copy(p, keys) }()
	go func() { _, _ = io.Copy(io.Discard, p.screen) }()
	return p.watch()
}

func (p *process) watch() *process {
	go func() {
		_ = p.command.Wait() // exits reads the status.
		close(p.ended)
	}()
	p.Cleanup(func() {
		if <-p.ended; p.Failed() {
			p.Logf("%v said:\n%s", p.command.Args[1:], p.said())
		}
	})
	return p
}

func (p *process) Write(output []byte) (int, error) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if p.screen != nil {
		return p.screen.Write(output)
	}
	return p.output.Write(output)
}

func (p *process) said() string {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if p.screen != nil {
		return strings.TrimSpace(p.screen.String())
	}
	return p.output.String()
}

// until polls for something that must come about before the process ends.
func (p *process) until(what string, holds func() bool) {
	p.Helper()
	ctx, cancel := context.WithTimeout(p.Context(), testkit.Patience)
	defer cancel()
	for !holds() {
		select {
		case <-time.After(20 * time.Millisecond):
			continue
		case <-ctx.Done():
		case <-p.ended:
		}
		if !holds() {
			p.Fatalf("%s never came", what)
		}
	}
}

// says waits until the process has said a text so many times.
func (p *process) says(text string, times int) {
	p.Helper()
	p.until(text, func() bool { return strings.Count(p.said(), text) >= times })
}

// saysEither waits for one of the texts, and returns it.
func (p *process) saysEither(texts ...string) string {
	p.Helper()
	found := -1
	p.until(strings.Join(texts, " or "), func() bool {
		said := p.said()
		found = slices.IndexFunc(texts, func(text string) bool { return strings.Contains(said, text) })
		return found >= 0
	})
	return texts[found]
}

func (p *process) answer(question, keys string) {
	p.Helper()
	p.says(question, 1)
	_, err := p.keys.WriteString(keys)
	must(p.T, err)
}

var namedPage = regexp.MustCompile(`(http://127\.0\.0\.1:\d+\S*)\s`)

// link returns the first address that the process names.
func (p *process) link() string {
	p.Helper()
	p.until("a link", func() bool { return namedPage.MatchString(p.said()) })
	return namedPage.FindStringSubmatch(p.said())[1]
}

func (p *process) exits(status int) {
	p.Helper()
	p.until("the end", func() bool {
		select {
		case <-p.ended:
			return true
		default:
			return false
		}
	})
	if got := p.command.ProcessState.ExitCode(); got != status {
		p.Fatalf("exit status %d, want %d", got, status)
	}
}

func (p *process) signal(signal syscall.Signal) { must(p.T, p.command.Process.Signal(signal)) }
