package spray

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/hash"
	"github.com/squall/squall/internal/parallel"
	"github.com/squall/squall/internal/render/water"
	sim "github.com/squall/squall/internal/sim/ocean"
)

const (
	// Whitecaps begin to tumble at the one of these winds, and do so fully at the other: Beaufort 5 and 7.
	tumbleOnset, tumbleFull = 10, 15
	// Spindrift does so at Beaufort 7 and 9.
	driftOnset, driftFull       = 13.5, 22
	tumbleSeconds, driftSeconds = 0.8, 1.6

	// Places are tried for whitecaps on nested grids, each twice as coarse and as wide as the last.
	whitecapGrids = 5
	finestCell    = 1.75 // metres
	gridReach     = 9    // cells from the middle of the view
	// tumblingGrids is how many of them are near enough to show more than spindrift.
	tumblingGrids = 2
)

// whitecap is a place on a breaking crest.
type whitecap struct {
	at               geom.Point
	height, strength float64
	surface          sim.Surface // with the short waves too, where it tumbles
	cell             float64     // of its grid
	seed             hash.Key
}

// whitecapGrid finds the whitecaps of one grid. That is mostly waiting for memory, and reads only the sea,
// so each grid does it on a goroutine of its own.
type whitecapGrid struct {
	draw      *water.Draw
	level     int
	bands     []sim.Band
	tumbles   bool
	whitecaps []whitecap
	search    *parallel.Errand
}

// seekWhitecaps starts the search on each grid that the wind gives something to show.
func (p *Pass) seekWhitecaps() {
	w := p.draw.Water
	rough := geom.Smoothstep(0.3, 1.2, w.Sea.Height) * min(w.Waves.FoamScale, 1)
	p.tumbling, p.drifting = rough*geom.Smoothstep(tumbleOnset, tumbleFull, w.Sea.Wind), rough*geom.Smoothstep(driftOnset, driftFull, w.Sea.Wind)
	if p.draw.Port.Flat { // from above, that would be lost in the foam
		p.tumbling = 0
	}
	for i := range p.grids {
		grid := &p.grids[i]
		grid.whitecaps, grid.tumbles = grid.whitecaps[:0], i < tumblingGrids && p.tumbling > 0
		if (grid.tumbles || p.drifting > 0) && !p.draw.Layer.Flows() {
			grid.bands = w.Sea.Bands() // which poses them, so it cannot be left to the searches
			grid.search.Start()
		}
	}
}

func (g *whitecapGrid) find() {
	w, port, cell := g.draw.Water, g.draw.Port, math.Ldexp(finestCell, g.level)
	sight, shown := g.draw.Sight(gridReach*cell, 1.5*w.Sea.Height+3), 1.0
	if port.Flat {
		shown = geom.Smoothstep(gridReach, 0.75*gridReach, port.Size.Len()/3/port.Focal/cell)
	}
	if sight.Box.Empty() || shown == 0 {
		return
	}
	// A coarse grid reads only the tall waves, so their foam is scaled up to stand for all of it.
	peak, bands, variance := sim.Tallest(g.bands, 0.5), sim.Tallest(g.bands, [whitecapGrids]float64{0.04, 0.05, 0.1, 0.3, 0.5}[g.level]), 1e-9
	for i := range bands {
		variance += bands[i].Foam * bands[i].Foam
	}
	// The peak is a run of them, and most places need no more.
	beforePeak := cap(bands) - cap(peak)
	longer, shorter, threshold := bands[:beforePeak], bands[beforePeak+len(peak):], w.FoamThreshold()
	cells := sight.Box.Intersect(geom.Around(geom.Pt(port.Middle().X(), port.Middle().Y())).Grow(2 * gridReach * cell)).Scale(1 / cell).Cells()
	for i := range cells.Dx() * cells.Dy() {
		x, y := cells.Min.X+i%cells.Dx(), cells.Min.Y+i/cells.Dx()
		c := whitecap{cell: cell, seed: hash.Key(g.level).With(x).With(y)}
		if c.at = geom.Pt(float64(x)+c.seed.Float(1), float64(y)+c.seed.Float(2)).Mul(cell); !sight.Holds(c.at, 0) {
			continue
		}
		wave := sim.RoughAt(peak, c.at)
		if c.strength = shown * sight.Fade(c.at) * geom.Smoothstep(0, 0.12, wave.Height/w.Sea.Height); c.strength < faintest {
			continue
		}
		for _, rest := range [2][]sim.Band{longer, shorter} {
			part := sim.RoughAt(rest, c.at)
			wave.Height, wave.Foam = wave.Height+part.Height, wave.Foam+part.Foam
		}
		c.height = wave.Height
		if c.strength *= geom.Smoothstep(-0.1, 0.7, 0.6*wave.Foam/math.Sqrt(variance)+1.8*wave.Height/w.Sea.Height-threshold); c.strength < faintest {
			continue
		}
		if g.tumbles {
			c.surface = w.Sea.At(c.at, 0.3*cell)
		}
		g.whitecaps = append(g.whitecaps, c)
	}
}

// addWhitecaps adds what tumbles down breaking crests, and what a gale tears from them.
func (p *Pass) addWhitecaps() {
	w := p.draw.Water
	for i := range p.grids {
		grid := &p.grids[i]
		grid.search.Wait()
		grid.bands = nil
		for j := range grid.whitecaps {
			c, shelter := &grid.whitecaps[j], 1.0
			if coast := p.draw.Layer.Coast; coast != nil {
				distance, _ := coast.AtLevel(c.at.Sub(p.draw.Layer.Corner), w.Tide, 2)
				shelter = w.Surf.Shelter(distance)
			}
			if c.strength *= geom.Smoothstep(0.5, 0.9, shelter); c.strength == 0 || !p.draw.IsOwn(c.at) {
				continue
			}
			c.height, c.surface.Height, c.surface.Slope = c.height*shelter, c.surface.Height*shelter, c.surface.Slope.Mul(shelter)
			if grid.tumbles {
				p.addTumble(c, p.tumbling)
			}
			if p.drifting > 0 {
				p.addSpindrift(c, p.drifting)
			}
		}
	}
}

// addTumble adds the drops that a crest throws as it spills. They stay by the surface, so they need its true height.
func (p *Pass) addTumble(c *whitecap, strength float64) {
	const puffs = 4
	sea, surface := p.draw.Water.Sea, &c.surface
	if strength *= c.strength * geom.Smoothstep(-0.4, 0.5, surface.Foam-p.draw.Water.FoamThreshold()); strength < faintest {
		return
	}
	size := math.Sqrt(sea.Height) * (0.17 + 0.05*c.cell) * (0.4 + 0.6*strength)
	for n := range puffs {
		age, seed := p.cycle(c.seed.With(10+n), tumbleSeconds)
		aside := geom.Pt(seed.Float(1)-0.5, seed.Float(2)-0.5).Mul(min(0.9*c.cell, 2.2)).Add(sea.Downwind.Mul(2 * size * age))
		p.add(&puff{
			at: c.at.Add(aside), height: surface.Height + surface.Slope.Dot(aside) + size*(0.45*seed.Float(3)*arc(age)-0.1), seed: seed,
			radius: size * (0.7 + 0.8*age), smear: mgl64.Vec3{sea.Downwind.X, sea.Downwind.Y, 0.4}.Mul(size),
			solidity: 0.34 - 0.22*age, opacity: strength * lifelong(age),
		})
	}
}

// addSpindrift adds a trail of mist.
func (p *Pass) addSpindrift(c *whitecap, strength float64) {
	const trail = 3
	sea := p.draw.Water.Sea
	wind := sea.Downwind.Mul(min(0.12+0.02*c.cell, 0.3) * sea.Wind * driftSeconds)
	size := math.Sqrt(sea.Height/4) * (0.1 + 0.25*math.Sqrt(c.cell))
	for n := range trail {
		age, seed := p.cycle(c.seed.With(n), driftSeconds)
		aside, lift := geom.Pt(seed.Float(1)-0.5, seed.Float(2)-0.5).Mul(0.8*c.cell), size*(0.5+1.5*seed.Float(3))
		p.add(&puff{
			at: c.at.Add(aside).Add(wind.Mul(age * (0.4 + 0.6*age))), height: c.height + 0.04*sea.Height + lift*math.Sqrt(age), seed: seed,
			radius: size * (0.6 + 1.1*age), smear: mgl64.Vec3{wind.X, wind.Y, lift}.Mul(0.12 + 0.26*age),
			solidity: min(1.6/c.cell, 0.42) * geom.Smoothstep(0.85, 0, age), opacity: strength * c.strength * lifelong(age),
		})
	}
}
