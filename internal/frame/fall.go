package frame

import (
	"math"

	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/sim/flow"
)

// Fall is a waterfall, in metres on the map.
type Fall struct {
	flow.Fall
	// Water gives it its material. It is nil if there is none at either end.
	Water *Water
	// Flat says that it has no height of its own, and lies along the map.
	Flat bool
	// Partings is the bodies that it parts round.
	Partings [2]Parting
}

// Parting is a body in a fall. The zero Parting is none.
type Parting struct {
	// Across is the metres from the middle of the sheet, and Share is of the seconds that its water falls for.
	Across, Share float64
	Radius        float64
}

// Height returns the metres from its lip down to its foot.
func (f *Fall) Height(space Space) float64 {
	switch {
	case space.SideOn():
		return f.Foot.Y - f.Lip.Y
	case f.Flat:
		return f.Foot.Sub(f.Lip).Len()
	}
	return f.Top - f.Bottom
}

// Seconds returns those for which its water falls.
func (f *Fall) Seconds(space Space) float64 { return math.Sqrt(2 * max(f.Height(space), 0) / Gravity) }

// Discharge returns the square metres a second that go over each metre of its lip. Side-on it is seen from the front.
func (f *Fall) Discharge() float64 { return f.Rate / (2 * f.Across.Len()) }

// At returns where the middle of its sheet is after a share of its seconds: on the map, and how high.
func (f *Fall) At(space Space, share float64) (onMap geom.Point, up float64) {
	if space.SideOn() {
		return geom.Pt(geom.Lerp(f.Lip.X, f.Foot.X, share), geom.Lerp(f.Lip.Y, f.Foot.Y, share*share)), 0
	}
	if f.Flat {
		return f.Lip.Towards(f.Foot, share*(0.35+0.65*share)), f.Top
	}
	return f.Lip.Towards(f.Foot, share), geom.Lerp(f.Top, f.Bottom, share*share)
}

// Landed returns a fall that, side-on, goes down into any trough at its foot, so that it never ends in the air.
func (f *Frame) Landed(fall Fall) Fall {
	const deepestTrough, dip = 0.6, 0.05 // metres
	if !fall.Lands || !f.Space.SideOn() {
		return fall
	}
	if home, wet := f.HomeUnder(fall.Foot.Add(geom.Pt(0, dip)).Mul(f.Space.UnitsPerMetre), 0); home.Water != nil {
		surface, foot := home.SurfaceOver(wet), fall.Foot.Sub(home.Water.Layer.Corner)
		wave, _ := surface.At(foot, 0)
		fall.Foot.Y += geom.Clamp(surface.Opening.Level-wave.Height-foot.Y, 0, deepestTrough)
	}
	return fall
}
