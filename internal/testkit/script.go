package testkit

import (
	"os"
	"syscall"
	"testing"
)

// WriteScript writes a file that can be run at once. No program starts meanwhile: it would hold the file
// open for writing until its exec, and running the file would fail with "text file busy".
func WriteScript(t testing.TB, path, content string) {
	t.Helper()
	syscall.ForkLock.RLock()
	defer syscall.ForkLock.RUnlock()
	if err := os.WriteFile(path, []byte(content), 0o700); err != nil {
		t.Fatal(err)
	}
}
