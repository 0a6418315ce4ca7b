package testkit

import (
	"net"
	"os/exec"
	"path/filepath"
	"strconv"
	"sync"
	"testing"
)

// startPrograms does what other tests do meanwhile. Each child holds copies of all open files until its exec.
func startPrograms(t *testing.T) {
	var starters sync.WaitGroup
	t.Cleanup(starters.Wait)
	for range 4 {
		starters.Go(func() {
			for t.Context().Err() == nil {
				_ = exec.Command("true").Run() // Only its start matters.
			}
		})
	}
}

func TestAFreePortCanBeUsedWhileProgramsStart(t *testing.T) {
	startPrograms(t)
	for range 200 {
		listener, err := net.Listen("tcp", "127.0.0.1:"+strconv.Itoa(FreePort(t)))
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { listener.Close() })
	}
}

func TestAServerRestartsWhileProgramsStart(t *testing.T) {
	startPrograms(t)
	address := "127.0.0.1:" + strconv.Itoa(FreePort(t))
	for range 500 {
		listener, err := Listen("tcp", address)
		if err != nil {
			t.Fatal(err)
		}
		listener.Close()
	}
}

func TestAScriptRunsWhileProgramsStart(t *testing.T) {
	folder := t.TempDir()
	startPrograms(t)
	for i := range 100 {
		path := filepath.Join(folder, strconv.Itoa(i))
		WriteScript(t, path, "#!/bin/sh\n")
		if err := exec.Command(path).Run(); err != nil {
			t.Fatal(err)
		}
	}
}
