package testkit

import (
	"errors"
	"net"
	"os"
	"strconv"
	"syscall"
	"testing"
)

// FreePort returns a TCP port of loopback that stays the test's own, also while nothing listens there.
// It lies below those that the system gives out by itself, and other tests pass over it since its UDP twin is taken.
func FreePort(t testing.TB) int {
	t.Helper()
	const first, count = 20000, 10000
	for i := range count {
		port := first + (os.Getpid()+i)%count
		address := net.JoinHostPort("127.0.0.1", strconv.Itoa(port))
		twin, err := net.ListenPacket("udp", address)
		if err != nil {
			continue
		}
		// Listening on trial could leave the port taken: see Listen.
		link, err := net.Dial("tcp", address)
		if errors.Is(err, syscall.ECONNREFUSED) {
			t.Cleanup(func() { twin.Close() })
			return port
		}
		if err == nil {
			link.Close()
		}
		twin.Close()
	}
	t.Fatal("no port is free")
	return 0
}

// Listen is net.Listen for a server that a test restarts. It waits for the port, since a program that another test
// is just starting holds a copy of the old listener until its exec.
func Listen(network, address string) (listener net.Listener, err error) {
	Within(Patience, func() bool {
		listener, err = net.Listen(network, address)
		return !errors.Is(err, syscall.EADDRINUSE)
	})
	return listener, err
}
