package frame

import (
	"math"

	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/sim/shore"
)

// seaAt returns the sea and the surf over a disc, in metres from the layer's origin.
func (w *Water) seaAt(p geom.Point, radius float64) Wave {
	if !w.Sea.Active() {
		return Wave{}
	}
	onMap := p.Add(w.Layer.Corner)
	if w.Layer.Coast == nil {
		return w.openSeaAt(onMap, radius)
	}
	distance, toLand := w.Layer.Coast.At(p, w.Tide)
	return w.shoreAt(&w.Surf, onMap, radius, distance, toLand)
}

// openSeaAt takes metres on the map, to which the sea is fixed so that it runs on from water to water.
func (w *Water) openSeaAt(p geom.Point, radius float64) Wave {
	sea := w.Sea.At(p, radius)
	return Wave{
		Height: sea.Height, Slope: sea.Slope, Flow: sea.Flow,
		Rise: sea.Rise - sea.Slope.Dot(w.Current.Steady()),
		Foam: max((sea.Foam-w.FoamThreshold())*w.FoamGain(), 0),
	}
}

// shoreAt blends from the open sea to the surf by the distance from land.
func (w *Water) shoreAt(surf *shore.Surf, p geom.Point, radius, distance float64, toLand geom.Point) Wave {
	const step = 0.05
	sea, breaker, share := w.openSeaAt(p, radius), surf.At(p, distance, toLand), surf.Shelter(distance)
	sheltering := (surf.Shelter(distance-step) - surf.Shelter(distance+step)) / (2 * step)
	return Wave{
		Height: sea.Height*share + breaker.Height,
		Slope:  sea.Slope.Mul(share).Add(toLand.Mul(sea.Height * sheltering)).Add(breaker.Slope),
		Rise:   sea.Rise*share + breaker.Rise,
		Flow:   sea.Flow.Mul(share).Add(breaker.Flow),
		Foam:   sea.Foam*share + breaker.Foam*surf.Foam(),
	}
}

// FoamThreshold returns the standard deviations of crowding at which crests break. A wind's
// waves are about equally steep whatever its speed, so whitecaps have to come from the speed itself.
func (w *Water) FoamThreshold() float64 {
	return 0.3 + 4.4*math.Exp(-w.Sea.Wind/5.5) - 2*w.Waves.FoamOffset
}

// FoamGain returns the share of the water that foam covers, for each standard deviation beyond that.
func (w *Water) FoamGain() float64 { return 0.5 * w.Waves.FoamScale * min(w.Waves.Height, 1) }

// SurfNear returns the height of a look's breakers, or zero if it has none, and the metres from a point of the map to
// the shore that they run up. That goes up to shore.Reach.
func (w *Water) SurfNear(p geom.Point) (height, distance float64) {
	l := w.Layer
	metre := l.Basin.PerMetre()
	if w.Surf.Height == 0 {
		return 0, 0
	}
	local := p.Sub(l.Origin)
	if !l.frame.Space.SideOn() {
		distance = math.Abs(l.Distance(p, 0, shore.Reach*metre))
		return w.Surf.Height, max(distance, math.Sqrt(w.LookBounds.DistanceSquared(local))) / metre
	}
	distance = shore.Reach
	for _, aside := range [...]float64{0, -0.1, 0.1, -0.4, 0.4} {
		home, wet := l.homeUnder(p.Add(geom.Pt(aside*shore.Reach*metre, 0)), shore.Reach*metre)
		if home.Water == nil || home.Water.Look != w {
			continue
		}
		surface := home.SurfaceOver(wet)
		if _, surf, out := surface.beachNear(w, local.X/metre); math.Abs(out) < distance {
			height, distance = surf.Height, math.Hypot(out, local.Y/metre-surface.Opening.Level)
		}
	}
	return height, distance
}
