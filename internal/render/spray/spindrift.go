package spray

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/hash"
	sim "github.com/squall/squall/internal/sim/ocean"
)

const (
	// The wind at which spindrift begins, and that at which it is at its thickest: Beaufort 7 and 9.
	driftOnset, driftFull = 13.5, 22
	driftSeconds          = 1.6
	// finestDrift is the metres between the places that are tried, on the finest of its grids.
	finestDrift = 1.75
	// driftRings is how many cells from the middle of the view each grid reaches.
	driftRings = 9
	driftGrids = 5
)

// addSpindrift adds what a gale tears from breaking crests. Places are tried on nested grids, each twice as coarse
// and as wide as the last.
func (p *Pass) addSpindrift() {
	w, port := p.draw.Water, p.draw.Port
	strength := geom.Smoothstep(driftOnset, driftFull, w.Sea.Wind) * geom.Smoothstep(0.3, 1.2, w.Sea.Height) * min(w.Waves.FoamScale, 1)
	if strength == 0 || p.draw.Layer.Flows() {
		return
	}
	middle := geom.Pt(port.Middle().X(), port.Middle().Y())
	for grid := range driftGrids {
		cell := math.Ldexp(finestDrift, grid)
		sight, share := p.draw.Sight(driftRings*cell, 2*w.Sea.Height+4), strength
		if port.Flat {
			share *= geom.Smoothstep(driftRings, 0.75*driftRings, port.Size.Len()/3/port.Focal/cell)
		}
		if sight.Box.Empty() || share == 0 {
			continue
		}
		// A coarse grid reads only the tall waves, so their foam is scaled up to stand for all of it.
		bands, variance := sim.Tallest(w.Sea.Bands(), [driftGrids]float64{0.04, 0.05, 0.1, 0.3, 0.4}[grid]), 1e-9
		for i := range bands {
			variance += bands[i].Foam * bands[i].Foam
		}
		cells := sight.Box.Intersect(geom.Around(middle).Grow(2 * driftRings * cell)).Scale(1 / cell).Cells()
		for y := cells.Min.Y; y < cells.Max.Y; y++ {
			for x := cells.Min.X; x < cells.Max.X; x++ {
				seed := hash.Key(grid).With(x).With(y)
				if at := geom.Pt(float64(x)+seed.Float(1), float64(y)+seed.Float(2)).Mul(cell); sight.Holds(at, 0) {
					wave := sim.RoughAt(bands, at)
					breaking := geom.Smoothstep(-0.3, 0.6, wave.Foam/math.Sqrt(variance)-w.FoamThreshold()) * geom.Smoothstep(-0.05, 0.15, wave.Height/w.Sea.Height)
					p.addDrift(at, wave.Height, seed, cell, share*breaking*sight.Fade(at))
				}
			}
		}
	}
}

// addDrift adds the trail from one place on a crest.
func (p *Pass) addDrift(crest geom.Point, height float64, seed hash.Key, cell, strength float64) {
	const trail = 3
	w := p.draw.Water
	if strength == 0 {
		return
	}
	if coast := p.draw.Layer.Coast; coast != nil {
		distance, _ := coast.AtLevel(crest.Sub(p.draw.Layer.Corner), w.Tide, 2)
		shelter := w.Surf.Shelter(distance)
		strength, height = strength*geom.Smoothstep(0.4, 0.75, shelter), height*shelter
	}
	if strength == 0 || !p.draw.IsOwn(crest) {
		return
	}
	wind, size := w.Sea.Downwind.Mul(min(0.12+0.02*cell, 0.3)*w.Sea.Wind*driftSeconds), math.Sqrt(w.Sea.Height/4)*(0.1+0.25*math.Sqrt(cell))
	for n := range trail {
		age, own := p.cycle(seed.With(n), driftSeconds)
		aside := geom.Pt(own.Float(1)-0.5, own.Float(2)-0.5).Mul(0.8 * cell)
		lift := size * (0.5 + 1.5*own.Float(3))
		p.add(&puff{
			at: crest.Add(aside).Add(wind.Mul(age * (0.4 + 0.6*age))), height: height + 0.04*w.Sea.Height + lift*math.Sqrt(age), seed: own,
			smear:  mgl64.Vec3{wind.X, wind.Y, lift}.Mul(0.12 + 0.26*age),
			radius: size * (0.6 + 1.1*age), solidity: min(1.6/cell, 0.42) * geom.Smoothstep(0.85, 0, age), opacity: strength * lifelong(age),
		})
	}
}
