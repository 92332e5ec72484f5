package frame

import (
	"math"
	"slices"

	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/sim/basin"
	"github.com/squall/squall/internal/sim/shore"
	"github.com/squall/squall/internal/sim/union"
)

// Layer is waters that are measured and drawn as one. Those of them that touch are at one level, and
// so are joined. Its own coordinates are the game's units from its Origin.
type Layer struct {
	Active bool     // false once it is gone
	Waters []*Water // in z-order, as the basin's members are
	Looks  []*Water // a water for each look, with those of one regime together
	Basin  *basin.Basin
	// Origin is that of its only water, which can then move at no cost, or else zero. Corner is it in metres.
	Origin, Corner geom.Point
	Flowing        *Flowing // that of its only water, or nil
	Rings          Rings
	Coast          *shore.Coast // nil side-on, and without waves or land
	// Lowest and Highest bound the waters' levels, and Ebb and Flood their tides and zero.
	Lowest, Highest, Ebb, Flood float64
	// RunUp is the farthest that any surf goes up the land, in metres.
	RunUp float64
	waves

	frame      *Frame
	regimes    int
	regrouped  bool // waters have come or gone, and the rings' pools have yet to follow
	tallestSea float64
	swell      float64 // the greatest
	members    []basin.Member
	lookByID   map[int]*Water
	openings   openings
}

// Home is the water and the pool that something is in. The zero Home is dry land.
type Home struct {
	Water *Water
	Pool  basin.Pool
}

// Bounds holds the layer on the map.
func (l *Layer) Bounds() geom.Box { return l.Basin.Bounds().Move(l.Origin) }

// Extent holds what may be drawn of it, in its own coordinates.
func (l *Layer) Extent() geom.Box {
	if l.Flows() {
		return l.Flowing.Bounds().Scale(l.Basin.PerMetre())
	}
	return l.Basin.Bounds()
}

// TallestWave returns the metres that any of the surface stays within, over and under its level.
func (l *Layer) TallestWave() float64 { return l.tallestSea + l.tallestRipple() }

// TallestCrest is TallestWave side-on, where there is a swell, and swash climbs beaches.
func (l *Layer) TallestCrest() float64 { return l.TallestWave() + l.swell + steepestBeach*l.RunUp }

// TallestSwell is that of the waves that are always there side-on, which leaves out ripples.
func (l *Layer) TallestSwell() float64 { return l.tallestSea + l.swell }

// tallestRipple adds unrelated rings in power, and then the wave field. The factor covers an echo on top of
// each ring, and luck.
func (l *Layer) tallestRipple() float64 {
	return 4*math.Sqrt(l.Rings.power) + l.Field.Tallest() + l.section.Tallest() + 0.01
}

// Tidal reports whether any water's surface is off its datum.
func (l *Layer) Tidal() bool { return l.Ebb != l.Flood }

// Obstructed reports whether the world has any solid or shelter.
func (f *Frame) Obstructed() bool { return f.Solids.Len()+f.Roofs.Len() > 0 }

// HomeAt returns the topmost water whose shape and bed hold a point of the map, under the present tide.
// It knows nothing of solids, or side-on of the tide.
func (l *Layer) HomeAt(p geom.Point) Home {
	switch {
	case l.Flowing == nil:
	case l.Flowing.Shallows != nil:
		return l.flowingHomeAt(p)
	default:
		home, _ := l.flowingHomeUnder(p, 0)
		return home
	}
	local := p.Sub(l.Origin)
	member, wet := l.Basin.MemberAt(local)
	if member == union.None {
		return Home{}
	}
	water := l.Waters[member]
	if (water.Tide < 0 || water.Tide > 0 && !wet) && !l.frame.Space.SideOn() {
		wet = l.Basin.Depth(local)+water.Tide > 0
	}
	if !wet {
		return Home{}
	}
	if pool := l.Basin.PoolOf(member, local); !pool.Dry() {
		return Home{water, pool}
	}
	return Home{}
}

// HomeUnder returns the side-on pool whose shape holds p, or else the first within reach under it. wet is
// a point of that shape.
func (f *Frame) HomeUnder(p geom.Point, reach float64) (home Home, wet geom.Point) {
	f.Settle()
	wet = p
	for _, l := range f.Layers {
		if next, at := l.homeUnder(p, reach); next.Water != nil && (home.Water == nil || at.Y <= wet.Y) {
			home, wet = next, at
		}
	}
	return home, wet
}

func (l *Layer) homeUnder(p geom.Point, reach float64) (home Home, wet geom.Point) {
	if l.Flows() {
		return l.flowingHomeUnder(p, reach)
	}
	f := l.frame
	if home = l.HomeAt(p); home.Water != nil {
		return home, p
	}
	drop := l.Basin.Shapes().Cast(&f.scratch, p.Sub(l.Origin), geom.Pt(0, 1), reach+l.Flood*f.Space.UnitsPerMetre)
	if math.IsInf(drop, 1) {
		return Home{}, p
	}
	p.Y += drop + l.gap()/2
	return l.HomeAt(p), p
}

// Distance returns how far a point of the map is from the bank under a tide, as Basin.Distance does.
func (l *Layer) Distance(p geom.Point, tide, limit float64) float64 {
	return l.Basin.Distance(p.Sub(l.Origin), tide, limit)
}

// StillDepthAt returns the metres of a layer's still water at a point of the map, less what solids take. Side-on that
// is one or none.
func (l *Layer) StillDepthAt(p geom.Point) (Home, float64) {
	f := l.frame
	if f.Space.SideOn() {
		home, wet := l.homeUnder(p, 0)
		if home.Water == nil || f.KeepsWaterOut(p, 0) || l.Tidal() && f.Space.Metres(p.Sub(l.Origin)).Y < home.SurfaceOver(wet).Opening.Level {
			return Home{}, 0
		}
		return home, 1
	}
	home := l.HomeAt(p)
	if home.Water == nil || f.KeepsWaterOut(p, home.Water.Level) {
		return Home{}, 0
	}
	return home, home.Water.DepthAt(p)
}

// DepthAt returns the metres from its Level down to the bed, at a point of the map.
func (w *Water) DepthAt(p geom.Point) float64 {
	return w.Layer.Basin.Depth(p.Sub(w.Layer.Origin)) + w.Tide
}

// EachLayerNear visits the layers that touch a box of the map, in no fixed order.
func (f *Frame) EachLayerNear(box geom.Box, visit func(*Layer)) {
	f.Settle()
	f.settled.tree.Each(box, func(i int) bool {
		visit(f.Layers[i])
		return true
	})
}

// take makes some waters the layer's, in z-order.
func (l *Layer) take(waters []*Water) {
	corner := l.Corner
	l.regrouped = !slices.Equal(l.Waters, waters)
	clear(l.Waters)
	l.Waters, l.Origin, l.Flowing = append(l.Waters[:0], waters...), geom.Point{}, waters[0].Flowing
	if len(waters) == 1 {
		l.Origin = waters[0].Origin
	}
	if l.Corner = l.frame.Space.Metres(l.Origin); l.regrouped {
		l.moveWaves(corner.Sub(l.Corner))
	}
	l.Lowest, l.Highest, l.Ebb, l.Flood, l.swell = math.Inf(1), math.Inf(-1), 0, 0, 0
	for _, w := range waters {
		w.Layer, l.swell = l, max(l.swell, w.Material.Swell)
		l.Lowest, l.Highest = min(l.Lowest, w.Level), max(l.Highest, w.Level)
		l.Ebb, l.Flood = min(l.Ebb, w.Tide), max(l.Flood, w.Tide)
	}
}

// renamePools keeps the rings on their pools, which other waters may have renamed, until a tick makes them afresh.
func (l *Layer) renamePools() {
	if l.regrouped = false; l.Flows() {
		return
	}
	for i := range l.Rings.All {
		ring := &l.Rings.All[i]
		wet := ring.Centre.Mul(l.Basin.PerMetre())
		if !l.frame.Space.SideOn() {
			ring.Pool = l.Basin.PoolAt(wet)
			continue
		}
		wet.Y += l.gap()
		if ring.Pool = l.Basin.PoolAt(wet); !ring.Pool.Dry() {
			ring.Centre.Y = l.OpeningOver(ring.Pool, wet).Ledge
		}
	}
}

// fitSurf sizes every water's breakers to its sea.
func (l *Layer) fitSurf(profile func() *shore.Profile) {
	sideOn, coastal := l.frame.Space.SideOn(), false
	l.tallestSea, l.RunUp = 0, 0
	for _, w := range l.Waters {
		switch {
		case w.Regime != w:
			w.Surf = w.Regime.Surf
			continue
		case !w.Sea.Active() || l.Flows() || l.Basin.Banks().Empty():
			w.Surf = shore.Surf{}
		default:
			distance := float64(shore.Reach)
			if !sideOn {
				distance, coastal = w.foreshore.DistanceTo(shore.BreakingDepth(w.Sea.Height)), true
			}
			w.Surf = shore.Surf{Profile: profile(), Beat: w.Sea.Beat}
			w.Surf.Fit(distance, w.Sea.Height, w.Waves.Surf, w.Waves.RunUp)
		}
		l.tallestSea, l.RunUp = max(l.tallestSea, w.tallestSea()), max(l.RunUp, w.Surf.RunUp)
	}
	switch {
	case !coastal:
		l.Coast = nil
	case l.Coast == nil:
		l.Coast = shore.NewCoast(l.Basin)
	default:
		l.Coast.Follow()
	}
}

// Gone reports whether what is kept for the layer can be freed.
func (l *Layer) Gone() bool { return !l.Active }
