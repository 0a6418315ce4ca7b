// Package lock lets one run at a time hold a physical device, across processes and users.
// The system releases a lock when its process ends, however it ends.
package lock

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/gofrs/flock"

	"runner/internal/host/pause"
)

// ErrBusy says that another run holds the rig.
var ErrBusy = errors.New("another run is using this rig")

// folder is not taken from the environment, which differs between a shell and a service.
const folder = "/tmp"

// Lock is a held rig.
type Lock struct{ files []*flock.Flock }

// Take locks the device, or fails at once with ErrBusy. A port is locked by its name as well as by
// where that leads, so that the lock holds when the device comes back under another number.
func (k Key) Take() (*Lock, error) {
	lock := &Lock{}
	err := lock.add(k, (*flock.Flock).TryLock)
	if err == nil && k.anyOne != "" {
		err = lock.add(Named(k.anyOne), (*flock.Flock).TryRLock)
	}
	if err == nil {
		return lock, nil
	}
	lock.Release()
	if errors.Is(err, ErrBusy) {
		return nil, fmt.Errorf("%w (%s); wait until it ends, or stop it", err, k.address)
	}
	return nil, fmt.Errorf("locking the rig: %w", err)
}

func (l *Lock) add(k Key, try func(*flock.Flock) (bool, error)) error {
	paths, err := k.lockFiles()
	if err != nil {
		return err
	}
	for _, path := range paths {
		file := flock.New(path, flock.SetFlag(os.O_RDONLY))
		if locked, err := try(file); !locked {
			return cmp.Or(err, ErrBusy)
		}
		l.files = append(l.files, file)
	}
	return nil
}

func (k Key) lockFiles() (paths []string, err error) {
	if k.simulated {
		if info, err := os.Stat(k.file); err == nil && info.Mode().IsRegular() {
			paths = append(paths, k.file)
		}
		return paths, nil
	}
	for _, id := range slices.Compact([]string{k.ID(), k.NameID()}) {
		path := filepath.Join(folder, "runner-"+id+".lock")
		paths, err = append(paths, path), errors.Join(err, create(path))
	}
	return paths, err
}

// Wait locks the device as soon as it is free.
func (k Key) Wait(ctx context.Context) (*Lock, error) {
	for {
		lock, err := k.Take()
		if !errors.Is(err, ErrBusy) {
			return lock, err
		}
		if err := pause.For(ctx, 100*time.Millisecond); err != nil {
			return nil, fmt.Errorf("%w, and the wait for it ended: %w", ErrBusy, err)
		}
	}
}

// Release frees the rig. It may be called more than once.
func (l *Lock) Release() {
	for _, file := range l.files {
		_ = file.Unlock() // closing the file unlocks it in any case
	}
}

// create makes the lock's file readable by every user. It is never removed, since a waiting process may have it open.
func create(path string) error {
	file, err := os.OpenFile(path, os.O_CREATE|os.O_EXCL|os.O_RDONLY, 0o644)
	if errors.Is(err, fs.ErrExist) {
		return nil
	} else if err != nil {
		return err
	}
	return errors.Join(file.Chmod(0o644), file.Close())
}
