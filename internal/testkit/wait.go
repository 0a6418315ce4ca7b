package testkit

import (
	"testing"
	"time"
)

// Patience only ends a test that hangs.
const Patience = 5 * time.Minute

// Within reports whether something comes true in a time. It asks less and less often, which leaves a loaded machine room to bring that about.
func Within(limit time.Duration, holds func() bool) bool {
	const first, longest = 15 * time.Millisecond, 250 * time.Millisecond
	for start := time.Now(); !holds(); time.Sleep(min(first+time.Since(start)/20, longest)) {
		if time.Since(start) > limit {
			return false
		}
	}
	return true
}

// Await returns once something is true.
func Await(t testing.TB, what string, holds func() bool) {
	t.Helper()
	if !Within(Patience, holds) {
		t.Fatalf("gave up waiting for %s", what)
	}
}
