package frame

import (
	"github.com/squall/squall/components"
	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/sim/basin"
	"github.com/squall/squall/internal/sim/flow"
	"github.com/squall/squall/internal/sim/ocean"
	"github.com/squall/squall/internal/sim/region"
	"github.com/squall/squall/internal/sim/shore"
	"github.com/squall/squall/store"
)

// Water is a valid water component with its defaults filled in.
type Water struct {
	ID     store.ID
	Serial uint64 // a later water's is greater
	Active bool   // false while the component is bad, and once it is gone

	Shape region.Region
	Depth basin.Depth
	// Unsounded says that the game has left the depth as it comes, so its real bed may lie deeper.
	Unsounded bool
	Origin    geom.Point // of the shape on the map, in the game's units
	// Level is the height of the still surface in the game's units, and zero side-on. Tide is the metres
	// of it that are over the Datum.
	Level, Datum, Tide float64

	Material components.Material
	Sharp    bool
	Current  flow.Current
	Waves    components.Waves
	OwnSea   ocean.Sea
	Flowing  *Flowing // nil unless it flows
	Plumes   []Plume
	Sprays   []Spray

	// Settle sets the rest.

	Layer *Layer
	Sea   *ocean.Sea // posed, and shared by all waters that have the same waves
	Surf  shore.Surf // side-on, the most that any beach has
	// Regime is the layer's first water whose surface moves as this one's does. Look is the first of
	// those that is shaded as it is too.
	Regime, Look *Water
	// A water that is a Look has these: an ID that lasts, its place in the layer's Looks, and a box round
	// its waters in the layer's coordinates.
	LookID, LookIndex int
	LookBounds        geom.Box

	// Its origin at the last tick, if it is tracked, and its metres a second through a layer that it shares.
	lastOrigin, velocity geom.Point
	tracked              bool

	lastLookID int
	oldestLook int // the least ID in its regime, if it is a Regime
	foreshore  *shore.Foreshore
	rocks      *Rocks
	rough      bool // its sea had waves when its regime was found
}

// Bounds holds the water on the map.
func (w *Water) Bounds() geom.Box { return w.Shape.Bounds().Move(w.Origin) }

// TallestWave returns the metres that the surface stays within, over and under its level.
func (w *Water) TallestWave() float64 { return w.tallestSea() + w.Layer.tallestRipple() }

func (w *Water) tallestSea() float64 { return 1.3 * max(w.Sea.Height, w.Surf.Height+0.5*w.Sea.Height) }

// Fluidity returns the share of the waves that a disturbance would raise on water that it raises on this.
func (w *Water) Fluidity() float64 { return 1 - w.Material.Viscosity }

// Frozen reports whether it takes no waves at all.
func (w *Water) Frozen() bool { return w.Fluidity() == 0 }

// currentAt takes metres from the layer's origin.
func (w *Water) currentAt(p geom.Point) geom.Point {
	return w.Current.At(p.Mul(w.Layer.Basin.PerMetre()).Add(w.Layer.Origin.Sub(w.Origin)))
}

// Gone reports whether what is kept for the water can be freed.
func (w *Water) Gone() bool { return !w.Active }
