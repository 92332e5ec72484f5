package systems

import (
	"math"

	"github.com/squall/squall/components"
	"github.com/squall/squall/internal/check"
	"github.com/squall/squall/internal/frame"
	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/region"
	"github.com/squall/squall/store"
)

// Sample is the surface over a position, as of the last Update. It has the waves that are drawn,
// less the material's detail wavelets, which have no height.
type Sample struct {
	Water    store.ID       // zero on dry land
	Surface  components.Vec // the point of the surface, in the game's units
	Height   float64        // of the surface above its level at rest, in metres
	Normal   components.Vec // of unit length, in the game's axes
	Velocity components.Vec // of the surface, in the game's units a second
	Depth    float64        // from the level at rest down to the bed, in metres
}

// Sample reports whether a position is in water, and what the surface is doing there. Seen from
// above or in 3D, only its place on the map counts; side-on it must be under the moving surface.
func (w *World) Sample(at components.Vec) (Sample, bool) {
	f := check.Fields{Of: "Sample"}
	f.Position("at", at[:]...)
	if !w.badSample.Passes(f.Err, w.onError) {
		return Sample{}, false
	}
	onMap, _ := w.frame.Space.Split(at)
	if w.frame.Space.SideOn() {
		return w.sampleSection(onMap)
	}
	home := w.frame.HomeAt(onMap)
	if home.Water == nil {
		return Sample{}, false
	}
	water, local := home.Water, onMap.Sub(home.Water.Origin)
	wave := water.Rings.At(w.frame.Space.Metres(local), home.Pool)
	return w.sampleOf(water, onMap, wave, water.Basin.Depth(local)), true
}

func (w *World) sampleOf(water *frame.Water, atRest geom.Point, wave frame.Wave, depth float64) Sample {
	space := w.frame.Space
	return Sample{
		Water:    water.ID,
		Surface:  space.Join(atRest, water.Level+wave.Height*space.UnitsPerMetre),
		Height:   wave.Height,
		Normal:   space.Join(wave.Slope.Mul(-1), 1).Normalize(),
		Velocity: space.Join(geom.Point{}, wave.Rise*space.UnitsPerMetre),
		Depth:    depth,
	}
}

func (w *World) sampleSection(p geom.Point) (Sample, bool) {
	space := w.frame.Space
	home := w.frame.HomeAt(p)
	if home.Water == nil {
		home = homeUnder(&w.frame, p, math.Inf(1))
	}
	if home.Water == nil {
		return Sample{}, false
	}
	water, local := home.Water, space.Metres(p.Sub(home.Water.Origin))
	opening := space.NearestOpening(home, local.X)
	var wave frame.Wave // still, where rock lies over the water
	if opening.Clamp(local.X) == local.X {
		wave = water.SectionAt(opening, local.X, w.frame.Time)
	}
	if local.Y < opening.Level-wave.Height {
		return Sample{}, false
	}
	level := water.Origin.Y + opening.Level*space.UnitsPerMetre
	bed := bedUnder(water, geom.Pt(p.X, max(p.Y, level)), space.UnitsPerMetre)
	return w.sampleOf(water, geom.Pt(p.X, level), wave, min((bed-level)/space.UnitsPerMetre, components.MaxDepth)), true
}

// homeUnder returns the nearest side-on pool whose open surface is at most reach metres under p.
func homeUnder(f *frame.Frame, p geom.Point, reach float64) frame.Home {
	var home frame.Home
	reach *= f.Space.UnitsPerMetre
	for _, water := range f.Waters {
		local := p.Sub(water.Origin)
		for _, part := range water.Basin.Parts() {
			if drop := part.Bounds.Min.Y - local.Y; drop <= reach && opensAt(&part, local) {
				home, reach = frame.Home{Water: water, Pool: f.Space.OpeningOf(&part, part.Top[0]).Pool}, drop
			}
		}
	}
	return home
}

// opensAt reports whether p is over a part's open surface, or just under its brim.
func opensAt(part *region.Part, p geom.Point) bool {
	if p.Y > part.Brim {
		return false
	}
	for _, span := range part.Top {
		if p.X >= span.From && p.X < span.To {
			return true
		}
	}
	return false
}

// bedUnder walks down from a wet point and returns the Y where the water ends.
func bedUnder(water *frame.Water, p geom.Point, perMetre float64) float64 {
	bottom := water.Origin.Y + water.Basin.Bounds().Max.Y
	if math.IsInf(bottom, 1) {
		return bottom
	}
	least := max(0.02*perMetre, (bottom-p.Y)/1024)
	for wet := p.Y; wet < bottom; {
		next := wet + max(water.Distance(geom.Pt(p.X, wet), bottom-wet), least)
		if water.PoolAt(geom.Pt(p.X, next)) == 0 {
			_, dry := bisect(wet, next, func(y float64) bool { return water.PoolAt(geom.Pt(p.X, y)) == 0 })
			return dry
		}
		wet = next
	}
	return bottom
}

// bisect narrows down where changed turns true, between a value where it is false and one where
// it is true, and returns the last of the former and the first of the latter.
func bisect(before, after float64, changed func(float64) bool) (float64, float64) {
	for range 24 {
		if middle := (before + after) / 2; changed(middle) {
			after = middle
		} else {
			before = middle
		}
	}
	return before, after
}
