// Package expect holds the assertions that Squall's tests share.
package expect

import (
	"flag"
	"math"
	"strings"
	"testing"
)

// SeededMain is the TestMain of packages with property tests. -rapid.seed still overrides the seed.
func SeededMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	m.Run()
}

// Reporter is the part that testing's and rapid's T have in common.
type Reporter interface {
	Helper()
	Errorf(format string, args ...any)
	Fatalf(format string, args ...any)
}

// NoError ends the test on an error.
func NoError(t Reporter, err error) {
	t.Helper()
	if err != nil {
		t.Fatalf("%v", err)
	}
}

// Equal requires got == want.
func Equal[T comparable](t Reporter, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}

// Near requires got to be within tolerance of want.
func Near(t Reporter, what string, got, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(got-want) <= tolerance) {
		t.Errorf("%s is %.6g, want %.6g ± %.3g", what, got, want, tolerance)
	}
}

// Under requires got < limit.
func Under(t Reporter, what string, got, limit float64) {
	t.Helper()
	if !(got < limit) {
		t.Errorf("%s is %.6g, want under %.6g", what, got, limit)
	}
}

// Over requires got > limit.
func Over(t Reporter, what string, got, limit float64) {
	t.Helper()
	if !(got > limit) {
		t.Errorf("%s is %.6g, want over %.6g", what, got, limit)
	}
}

// Error requires an error that contains some text.
func Error(t Reporter, err error, text string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), text) {
		t.Errorf("got error %v, want one with %q", err, text)
	}
}

// Errors collects what a world reports.
type Errors []error

// Add is an OnError.
func (e *Errors) Add(err error) { *e = append(*e, err) }

// Take requires exactly one report, containing some text, since the last call.
func (e *Errors) Take(t Reporter, text string) {
	t.Helper()
	if len(*e) != 1 {
		t.Errorf("got reports %v, want one with %q", *e, text)
	} else {
		Error(t, (*e)[0], text)
	}
	*e = nil
}
