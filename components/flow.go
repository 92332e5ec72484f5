package components

import (
	"math"

	"github.com/squall/squall/internal/check"
	"github.com/squall/squall/internal/opaque"
	"github.com/squall/squall/internal/sim/flow"
)

// The limits of flowing water.
const (
	// MaxFlowingSide is the most cells along a side of its grid from above or in 3D, and MaxFlowingSection side-on.
	MaxFlowingSide    = 4096
	MaxFlowingSection = 16384
	// MaxRate is the most cubic metres in a second of a spring or a waterfall, and in one Pour.
	MaxRate = 1e6
	// MaxRainfall is in metres a second.
	MaxRainfall = 1
)

// Contents is where a flowing water has got to. A captured scene holds it, so that a saved game goes on where it
// stopped. It is immutable and cheap to copy.
type Contents struct{ contentsBox }

type contentsBox = opaque.Box[flow.Contents]

// Spring adds water to the flowing water that can reach its position, or to the last added of several. Without one it
// is inert. Change any field at any time.
type Spring struct {
	// Position is in the game's units. From above and in 3D its height is unused.
	Position Vec
	// Rate is in cubic metres a second. A negative one drains what is there. Side-on, the world is one metre thick.
	Rate float64
}

// Validate names the first bad field.
func (s *Spring) Validate() error {
	f := check.Fields{Of: "Spring"}
	f.Position("Position", s.Position[:]...)
	f.Range("Rate", s.Rate, -MaxRate, MaxRate)
	return f.Err
}

// Waterfall is a sheet that a game places between still waters. It moves no water, and takes the material of that
// at its lip, or else at its foot. Flowing water makes its own. Change any field at any time.
type Waterfall struct {
	// Lip is the middle of the edge that it leaves, and Foot that of where it lands, in the game's units. From above,
	// with both at one height, it falls as far as they are apart.
	Lip, Foot Vec
	// Edge is the way that its lip runs on the map, as along an isometric cliff. Zero is square to the way from Lip to
	// Foot. Side-on it is unused, and the lip lies across the screen.
	Edge Point
	// Width is in the game's units. Zero makes the component inert.
	Width float64
	// Rate is in cubic metres a second. Zero is 0.3 for each metre of its width.
	Rate float64
}

// Validate names the first bad field.
func (w *Waterfall) Validate() error {
	f := check.Fields{Of: "Waterfall"}
	f.Position("Lip", w.Lip[:]...)
	f.Position("Foot", w.Foot[:]...)
	f.Position("Edge", w.Edge[:]...)
	f.ZeroOrRange("Width", w.Width, smallest, check.Far)
	f.Range("Rate", w.Rate, 0, MaxRate)
	return f.Err
}

// checkFlow finds what keeps a valid shape from flowing in any space.
func (w *Water) checkFlow(f *check.Fields) {
	f.Range("Rainfall", w.Rainfall, 0, MaxRainfall)
	if shape, _ := opaque.Open(w.Shape).Region(); w.Flows && shape != nil {
		if box, _ := flow.Footprint(shape); math.IsInf(box.Size().Len(), 1) {
			f.Fail("Shape", "is endless, and the water Flows", "give it a Rect, and open its edges with WithOpenEdges")
		}
	}
}

// Err returns nil: only a world or a scene makes contents, and it checks them.
func (Contents) Err() error { return nil }
