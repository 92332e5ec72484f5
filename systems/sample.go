package systems

import (
	"github.com/squall/squall/components"
	"github.com/squall/squall/internal/check"
	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/store"
)

// Sample is the surface over a position, as of the last Update. It has the waves that are drawn,
// less the material's detail wavelets, which have no height.
type Sample struct {
	Water    store.ID       // zero on dry land
	Surface  components.Vec // the point of the surface, in the game's units
	Height   float64        // of the surface above its level at rest, in metres
	Normal   components.Vec // of unit length, in the game's axes
	Velocity components.Vec // the water's flow along the map and the surface's rise, in the game's units a second
	Depth    float64        // from the level at rest down to the bed, in metres; flowing water's level is that of the moment
}

// Sample reports whether a position is in water, and what the surface is doing there. Side-on it
// must be under the moving surface. From above and in 3D it may be at any height: where waters lie over
// one another, a World3D gives the one that it is in or else over, and a TopDown world the last added.
// There is no water in a solid or a dry shelter.
func (w *World) Sample(at components.Vec) (Sample, bool) {
	f := check.Fields{Of: "Sample"}
	f.Position("at", at[:]...)
	if !w.badSample.Passes(f.Err, w.onError) {
		return Sample{}, false
	}
	space := w.frame.Space
	onMap, up := space.Split(at)
	c := columnAt(&w.frame, onMap, up, 0)
	if c.water == nil || space.SideOn() && onMap.Y < c.rest.Y-c.wave.Height*space.UnitsPerMetre || w.frame.KeepsWaterOut(onMap, min(up, c.level)) {
		return Sample{}, false
	}
	return w.sampleOf(&c, onMap), true
}

func (w *World) sampleOf(c *column, onMap geom.Point) Sample {
	space := w.frame.Space
	return Sample{
		Water:    c.water.ID,
		Surface:  space.Join(c.rest, c.level+c.wave.Height*space.UnitsPerMetre),
		Height:   c.wave.Height,
		Normal:   space.Join(c.wave.Slope.Mul(-1), 1).Normalize(),
		Velocity: space.Join(c.wave.Flow, c.wave.Rise).Mul(space.UnitsPerMetre),
		Depth:    c.depth(space, onMap),
	}
}

// SampleAll samples each position, into the memory of samples if that is large enough, and returns
// the results. Those on dry land are zero.
func (w *World) SampleAll(positions []components.Vec, samples []Sample) []Sample {
	samples = samples[:0]
	for _, at := range positions {
		sample, _ := w.Sample(at)
		samples = append(samples, sample)
	}
	return samples
}
