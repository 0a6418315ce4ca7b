package testkit

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/gofrs/flock"
)

// InstallADB puts a script into a folder on the path, in place of adb. An adb rig with no serial excludes all others
// on the machine, so it first waits until no test of another package has one.
func InstallADB(t *testing.T, folder, script string) {
	t.Helper()
	// Locking the project's own file leaves nothing behind.
	turn := flock.New(filepath.Join(Root(t), "internal", "testkit", "adb.go"), flock.SetFlag(os.O_RDONLY))
	if err := turn.Lock(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { turn.Close() })
	WriteScript(t, filepath.Join(folder, "adb"), script)
	t.Setenv("PATH", folder+":"+os.Getenv("PATH"))
	t.Setenv("ANDROID_SERIAL", "")
}
