// Package frame is the state of the world after a tick, checked and resolved. The systems write
// it; queries and the renderer read it, which is why they agree.
package frame

import (
	"github.com/squall/squall/components"
	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/sim/basin"
	"github.com/squall/squall/internal/sim/flow"
	"github.com/squall/squall/internal/sim/ocean"
	"github.com/squall/squall/internal/sim/shore"
	"github.com/squall/squall/store"
)

// Gravity is in metres a second squared.
const Gravity = 9.81

// Frame is the world at one time.
type Frame struct {
	Space    Space
	Time     float64
	Tick     uint64           // counts the updates
	Light    components.Light // as the weather leaves it
	Sunshine components.Light // over the clouds
	Rain     Rain
	Gravity  float64  // that bodies feel
	Waters   []*Water // the valid ones, in z-order from the bottom
	Bolts    []*Lightning
	Clouds   []*Cloud
	Flashes  []Flash
	Steady   bool // flashes are off
	Library  *ocean.Library
	// RippleSlots is how many there are, for the debug view.
	RippleSlots int

	bounds []geom.Box // of Waters, as a tree; the first query after a change builds it
}

// Output is what a world gives to whatever draws it.
type Output struct {
	Frame  *Frame
	Report func(error)
}

// Rain is the weather's, in metres and seconds.
type Rain struct {
	Expected    bool    // there is weather, so rain and lightning may come at any time
	Strength    float64 // 0 to 1
	Wind, Drift geom.Point
}

// Water is a valid water component with its defaults filled in.
type Water struct {
	ID       store.ID
	Active   bool // false while the component is bad, and once it is gone
	Basin    *basin.Basin
	Origin   geom.Point // of the basin on the map, in the game's units
	Level    float64    // of the still surface, in the game's units; zero side-on
	Material components.Material
	Rings    Rings
	Sprays   []Spray
	Puffs    []Puff

	Current flow.Current
	Sea     ocean.Sea
	Waves   components.Waves
	Coast   *shore.Coast // nil side-on, and without waves or land
	Surf    shore.Surf
	Beaches []Beach // side-on, the ends of openings that waves break on
}

// Home is the water and the pool that something is in. The zero Home is dry land.
type Home struct {
	Water *Water
	Pool  basin.Pool
}

// HasWeather reports whether there is anything in the air.
func (f *Frame) HasWeather() bool { return len(f.Bolts)+len(f.Clouds) > 0 || f.Rain.Strength > 0 }

// PoolAt returns the pool at a point of the map, or zero.
func (w *Water) PoolAt(p geom.Point) basin.Pool {
	if local := p.Sub(w.Origin); w.Basin.Bounds().Holds(local) {
		return w.Basin.PoolAt(local)
	}
	return 0
}

// Distance returns how far a point of the map is from the water's bank, as Basin.Distance does.
func (w *Water) Distance(p geom.Point, limit float64) float64 {
	local := p.Sub(w.Origin)
	if w.Basin.Bounds().DistanceSquared(local) >= limit*limit {
		return -limit
	}
	return w.Basin.Distance(local, limit)
}
