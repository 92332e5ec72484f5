package systems

import (
	"math"

	"github.com/squall/squall/components"
	"github.com/squall/squall/internal/check"
	"github.com/squall/squall/internal/frame"
	"github.com/squall/squall/internal/geom"
)

// rayReach is how far a ray is followed, in metres.
const rayReach = 100_000

// Raycast returns the surface where a ray first crosses a water's waves, from over or under them,
// within 100 km. It knows nothing of what else is in the way. Side-on it finds nothing.
func (w *World) Raycast(from, direction components.Vec) (Sample, bool) {
	f := check.Fields{Of: "Raycast"}
	f.Position("from", from[:]...)
	f.Position("direction", direction[:]...)
	f.Range("direction's length", direction.Len(), 1e-12, 2*check.Far)
	if !w.badSample.Passes(f.Err, w.onError) || w.frame.Space.SideOn() {
		return Sample{}, false
	}
	perMetre := direction.Normalize().Mul(w.frame.Space.UnitsPerMetre)
	var hit *frame.Water
	nearest := float64(rayReach)
	w.frame.Settle()
	for _, layer := range w.frame.Layers {
		for _, look := range layer.Looks {
			if distance, ok := w.crossing(look, from, perMetre, nearest); ok {
				hit, nearest = look, distance
			}
		}
	}
	if hit == nil {
		return Sample{}, false
	}
	onMap, _ := w.frame.Space.Split(from.Add(perMetre.Mul(nearest)))
	c := columnIn(&w.frame, hit.Layer.HomeAt(onMap), onMap, onMap, 0)
	return w.sampleOf(&c, onMap), true
}

// crossing returns the metres along a ray to the surface of the waters of one look, if that is under limit.
func (w *World) crossing(water *frame.Water, from, perMetre components.Vec, limit float64) (float64, bool) {
	space := w.frame.Space
	over := func(distance float64) (height float64, wet bool) {
		onMap, up := space.Split(from.Add(perMetre.Mul(distance)))
		level := water.LevelAt(onMap)
		height, home := (up-level)/space.UnitsPerMetre, water.Layer.HomeAt(onMap)
		if home.Water == nil || home.Water.Look != water {
			return height, false
		}
		return height - columnIn(&w.frame, home, onMap, onMap, 0).wave.Height, !w.frame.KeepsWaterOut(onMap, level)
	}
	_, up := space.Split(from)
	_, climb := space.Split(perMetre.Mul(1 / space.UnitsPerMetre))
	start, tallest := (up-water.Level)/space.UnitsPerMetre, water.Layer.TallestWave()+water.Relief()
	first, last := (-tallest-start)/climb, (tallest-start)/climb
	distance, end := max(min(first, last), 0), min(max(first, last), limit)
	if !(distance < end) {
		return 0, false
	}
	// Only the part of the ray that is over the look need be followed.
	origin, _ := space.Split(from)
	way, _ := space.Split(perMetre)
	bounds := water.LookBounds.Move(water.Layer.Origin)
	if water.Layer.Flows() {
		bounds = water.Layer.Extent().Move(water.Layer.Origin)
	}
	part, crosses := bounds.Grow(space.UnitsPerMetre).Clip(geom.Segment{A: origin.Add(way.Mul(distance)), B: origin.Add(way.Mul(end))})
	if !crosses {
		return 0, false
	}
	if square := way.Dot(way); square > 1e-6*space.UnitsPerMetre*space.UnitsPerMetre {
		distance, end = max(distance, part.A.Sub(origin).Dot(way)/square), min(end, part.B.Sub(origin).Dot(way)/square)
	}
	height, _ := over(distance)
	for distance < end {
		// No wave is steeper than 1 in 1, so this step cannot pass through one of any size.
		next := min(distance+max(math.Abs(height)/(1+math.Abs(climb)), 0.01+0.002*distance), end)
		ahead, _ := over(next)
		if ahead > 0 != (height > 0) {
			found := zeroBetween(distance, next, height, ahead, func(at float64) float64 { h, _ := over(at); return h })
			if _, wet := over(found); wet {
				return found, true
			}
		}
		distance, height = next, ahead
	}
	return 0, false
}

// zeroBetween finds where a height changes sign, given its values at two distances. It is the Illinois method of false
// position, which takes about five readings of the waves where halving would take twenty.
func zeroBetween(near, far, atNear, atFar float64, heightAt func(float64) float64) float64 {
	const closeEnough, mostSteps = 1e-7, 32 // metres
	for step := 0; step < mostSteps && math.Abs(atFar) > closeEnough && math.Abs(far-near) > closeEnough; step++ {
		next := geom.Lerp(far, near, atFar/(atFar-atNear))
		atNext := heightAt(next)
		if atNext > 0 != (atFar > 0) {
			near, atNear = far, atFar
		} else {
			atNear /= 2
		}
		far, atFar = next, atNext
	}
	return far
}
