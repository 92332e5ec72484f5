package components

import "github.com/squall/squall/internal/check"

// MaxTime is the greatest time on the clock, in seconds: over 30 years.
const MaxTime = 1e9

// Ripple is one spreading ring. At distance d from its centre and age t, with x = d − Speed·t,
// it raises the surface by
//
//	Amplitude · sin(Frequency·x) · exp(−(x/Width)²) · (1 − t/Lifetime)
//
// That holds in open water. Once it meets a bank, loses its slot, or begins in a crowd or a viscous water, it goes on
// as simulated waves. It shows only in the pool that its centre is in.
type Ripple struct {
	Centre    Vec     // in the game's units
	Start     float64 // on Squall's clock, in seconds; it may lie ahead
	Amplitude float64 // metres; 0.01 to 0.15 looks like water
	Frequency float64 // radians per metre
	Speed     float64 // metres a second
	Width     float64 // metres
	Lifetime  float64 // seconds
	Onset     float64 // seconds over which it eases in; zero starts at full height
	// Slip is how much faster than the ring its crests run, in metres a second. On deep water it
	// equals Speed. The sine is then of Frequency·(x − Slip·t).
	Slip float64
}

// Validate names the first bad field.
func (r *Ripple) Validate() error {
	f := check.Fields{Of: "Ripple"}
	f.Position("Centre", r.Centre[:]...)
	f.Range("Start", r.Start, 0, 2*MaxTime)
	f.Range("Amplitude", r.Amplitude, -10, 10)
	f.Range("Frequency", r.Frequency, 0, 1000)
	f.Range("Speed", r.Speed, 0, 1000)
	f.Range("Width", r.Width, 1e-3, 1000)
	f.Range("Lifetime", r.Lifetime, 1e-3, 3600)
	f.Range("Onset", r.Onset, 0, 3600)
	f.Range("Slip", r.Slip, -1000, 1000)
	return f.Err
}
