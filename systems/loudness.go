package systems

import (
	"math"

	"github.com/squall/squall/components"
	"github.com/squall/squall/internal/check"
	"github.com/squall/squall/internal/frame"
	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/sim/shore"
)

// Loudness is how loud the water and the weather are at a place. Each is from 0 to 1, and suits a looping sound's volume.
type Loudness struct {
	// Surf is that of breakers on the nearest shore.
	Surf float64
	// Falls is that of waterfalls, and of the rapids of flowing water.
	Falls float64
	// Rain is muffled under a roof.
	Rain float64
}

const (
	// Surf is half as loud as it can be where the square of its height, over the metres to it, is halfSurf.
	halfSurf = 0.03
	// So are falls where their watts, over the square of the metres to them, are halfFalls.
	halfFalls = 600
	// wattsOfFoam is what rapids spend on each square metre that they whiten in a second.
	wattsOfFoam = 60
	// muffled is the share of the rain that is heard under a roof.
	muffled = 0.35
	// earHeight is the metres from which the nearest sound is heard.
	earHeight = 2
)

// Loudness returns that at a position, as of the last Update. Sound spreads freely: no wall is in its way.
func (w *World) Loudness(at components.Vec) (loud Loudness) {
	fields := check.Fields{Of: "Loudness"}
	fields.Position("at", at[:]...)
	if !w.badSample.Passes(fields.Err, w.onError) {
		return loud
	}
	f := &w.frame
	f.Settle()
	onMap, up := f.Space.Split(at)
	if loud.Rain = f.Air.Rain; loud.Rain > 0 && f.Sheltered(onMap, up) {
		loud.Rain *= muffled
	}
	loud.Surf, loud.Falls = heard(surfPower(f, onMap, up), halfSurf), heard(fallPower(f, f.Space.Metres(onMap), up/f.Space.UnitsPerMetre), halfFalls)
	return loud
}

// heard turns an intensity into a pressure that levels off at 1.
func heard(intensity, half float64) float64 { return math.Sqrt(intensity / (intensity + 3*half)) }

// fallPower takes metres.
func fallPower(f *frame.Frame, p geom.Point, up float64) (intensity float64) {
	add := func(watts float64, offset geom.Point, rise float64) {
		intensity += watts / (offset.Dot(offset) + rise*rise + earHeight*earHeight)
	}
	for i := range f.Falls {
		if fall := &f.Falls[i]; fall.Lands {
			foot := geom.Segment{A: fall.Foot.Sub(fall.Across), B: fall.Foot.Add(fall.Across)}
			add(waterDensity*frame.Gravity*fall.Rate*max(fall.Height(f.Space), 0), foot.Closest(p).Sub(p), up-fall.Bottom)
		}
	}
	for _, layer := range f.Layers {
		if grid := layer.Waters[0].Shallows(); grid != nil {
			grid.EachRapid(func(at geom.Point, level, roar float64) {
				add(wattsOfFoam*roar, at.Add(layer.Corner).Sub(p), up-level-layer.Waters[0].Datum/f.Space.UnitsPerMetre)
			})
		}
	}
	return intensity
}

// surfPower is that of the loudest shore. A line of breakers fades as the distance, and not as its square.
func surfPower(f *frame.Frame, onMap geom.Point, up float64) (intensity float64) {
	metre := f.Space.UnitsPerMetre
	f.EachLayerNear(geom.Around(onMap).Grow(shore.Reach*metre), func(layer *frame.Layer) {
		for _, water := range layer.Looks {
			if height, distance := water.SurfNear(onMap); height > 0 {
				distance = math.Hypot(distance, (up-water.Level)/metre)
				intensity = max(intensity, height*height/(distance+earHeight)*geom.Smoothstep(shore.Reach, shore.Reach/3, distance))
			}
		}
	})
	return intensity
}
