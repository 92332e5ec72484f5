// Package frame is the state of the world after a tick, checked and resolved. The systems write
// it; queries and the renderer read it, which is why they agree.
package frame

import (
	"image/color"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/squall/squall/components"
	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/sim/ocean"
	"github.com/squall/squall/internal/sim/union"
	"github.com/squall/squall/internal/sim/wavefield"
)

// Gravity is in metres a second squared.
const Gravity = wavefield.Gravity

// Frame is the world at one time.
type Frame struct {
	Space    Space
	Time     float64
	Tick     uint64           // counts the updates
	Light    components.Light // as the weather leaves it
	Sunshine components.Light // over the clouds
	Air      Air
	Gravity  float64  // that bodies feel
	Waters   []*Water // the valid ones, in z-order from the bottom
	Layers   []*Layer // likewise, as of the last Settle
	// Solids is the rock, Dry the shelters that hold water out, and Roofs all that keeps rain off.
	Solids, Dry, Roofs Prisms
	Falls              []Fall
	Lamps              []Lamp
	// Hulls is the bodies that break a surface whose style outlines them, seen from above.
	Hulls   []Hull
	Bows    []Bow
	Bolts   []*Lightning
	Clouds  []*Cloud
	Flashes []Flash
	Steady  bool // flashes are off
	Library *ocean.Library
	// RippleSlots is how many there are, for the debug view.
	RippleSlots int

	Solver  wavefield.Solver
	settled settler
	skyline skyline
	scratch union.Scratch
}

// Output is what a world gives to whatever draws it.
type Output struct {
	Frame  *Frame
	Report func(error)
}

// Air is the weather's, in metres and seconds.
type Air struct {
	Unsettled              bool    // there is weather, so rain and lightning may come at any time
	Cover, Rain, Snow, Fog float64 // 0 to 1
	Wind, Drift            geom.Point
	Ground                 float64 // the height that fog lies on
}

// Lamp is one that shines, in upright metres.
type Lamp struct {
	At     mgl64.Vec3
	Color  color.RGBA
	Radius float64
}

// Hull is a body's outline on the map, in the game's units.
type Hull struct {
	geom.Rectangle
	Centre geom.Point
}

// HasWeather reports whether there is anything in the air.
func (f *Frame) HasWeather() bool {
	return len(f.Bolts) > 0 || slices.ContainsFunc(f.Clouds, func(c *Cloud) bool { return c.Opacity > 0 }) || f.Air.Rain+f.Air.Snow+f.Air.Fog > 0
}
