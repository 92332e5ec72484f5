package spray

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/isoline"
	"github.com/squall/squall/internal/render/water"
	"github.com/squall/squall/internal/sim/ocean"
	"github.com/squall/squall/internal/sim/shore"
	"github.com/squall/squall/internal/sim/union"
)

const (
	// A sea throws no spray on rock under the one of these heights, in metres, and all of it from the other.
	calmOnRock, roughOnRock = 0.45, 1.1
	// Rock spray fades away as the sea's height shrinks from the one of these shares of the picture's to the other.
	wholeRockShare, leastRockShare = 1.0 / 35, 1.0 / 60
	// farthestRock is the metres to which it is looked for.
	farthestRock = 120
	// rockCell is the least metres between its sources, and rockGap how far off the rock they are.
	rockCell, rockGap = 1, 0.45
	widestRockCell    = 4
)

// rocks is the field whose isoline runs round all that waves meet head on: solids, and banks too steep for surf.
type rocks struct {
	draw    *water.Draw
	sight   water.Sight
	heading geom.Point   // of the sea
	bands   []ocean.Band // round its peak
	solids  bool
	cliffs  float64 // the share of the sea that meets the banks so
	scratch union.Scratch
}

// gaps returns the metres out from the nearest solid and the nearest cliff, up to a limit.
func (r *rocks) gaps(p geom.Point, limit float64) (solid, cliff float64) {
	d, metre := r.draw, r.draw.Frame.Space.UnitsPerMetre
	solid, cliff = limit, limit
	if r.solids {
		solid = -d.Frame.Solids.At(d.Water.Level).Distance(&r.scratch, p.Mul(metre), limit*metre) / metre
	}
	if r.cliffs > 0 {
		cliff = d.Layer.Distance(p.Mul(metre), 0, limit*metre) / metre
	}
	return solid, cliff
}

func (r *rocks) gap(p geom.Point, limit float64) float64 {
	solid, cliff := r.gaps(p, limit)
	return min(solid, cliff) - rockGap
}

// byCliff reports whether a place is nearer to a cliff than to a solid.
func (r *rocks) byCliff(p geom.Point) bool {
	if !r.solids || r.cliffs == 0 {
		return !r.solids
	}
	solid, cliff := r.gaps(p, 2*rockCell)
	return cliff < solid
}

// At has no whole value but zero.
func (r *rocks) At(p geom.Point) float64 { return r.gap(p, widestRockCell) / (2 * widestRockCell) }

func (r *rocks) Spacing(geom.Point, float64) float64 {
	return geom.Clamp(0.5*r.draw.Water.Sea.Height, rockCell, widestRockCell)
}

func (r *rocks) Wanted(centre geom.Point, radius float64) bool {
	return r.sight.Holds(centre, radius) && math.Abs(r.gap(centre, radius+2*rockGap)) < radius
}

func (p *Pass) addRockSpray() {
	d, r := &p.draw, &p.rocks
	sea := d.Water.Sea
	if sea.Height <= calmOnRock || d.Layer.Flows() {
		return
	}
	if r.draw, r.solids = d, d.Frame.Solids.Len() > 0; d.Layer.Coast != nil {
		r.cliffs = 1 - d.Water.Surf.Gentle
	}
	if !r.solids && r.cliffs == 0 {
		return
	}
	r.heading, r.bands = ocean.MeanHeading(sea.Bands()), ocean.Tallest(sea.Bands(), 0.4)
	r.sight = d.Sight(min(d.Port.Focal*sea.Height/(leastRockShare*d.Port.Size.Y), farthestRock), 3*sea.Height)
	for _, span := range p.tracer.Trace(r, r.sight.Box, rockCell) {
		p.addPlume(span)
	}
}

// blowAt returns the height of the wave that last met a place, and the seconds since it did.
func (r *rocks) blowAt(at geom.Point) (height, seconds, surface float64) {
	w, shelter := r.draw.Water, 1.0
	if r.byCliff(at) {
		shelter = r.cliffs
	} else if coast := r.draw.Layer.Coast; coast != nil {
		distance, toLand := coast.At(at.Sub(r.draw.Layer.Corner), w.Tide)
		if shelter = w.Surf.Shelter(distance); distance < (shore.Waves-1.5)*w.Surf.Width && w.Surf.Height > 0 {
			const toe = 0.09 // of a wave, before its crest
			crest := w.Surf.CrestAt(at, distance, toLand)
			return 0.8*crest.Tall + 0.55*w.Surf.Height*geom.Smoothstep(0, 0.2, crest.Tall), crest.Since + toe*w.Surf.Period, 0.4 * crest.Top
		}
	}
	// The long waves are nearly of one frequency, so their height and its rate give a phase.
	rate := 2 * math.Pi / w.Sea.Period
	level, rise := ocean.HeaveAt(r.bands, at)
	return 3.3 * shelter * math.Hypot(level, rise/rate), math.Atan2(level, rise/rate)/rate - 0.06*w.Sea.Period, level * shelter
}

// addPlume adds what the last wave has thrown up at one place round the rocks.
func (p *Pass) addPlume(span isoline.Span) {
	r, sea, at := &p.rocks, p.draw.Water.Sea, span.From.At
	height, seconds, surface := r.blowAt(at)
	flight := min(1+0.7*math.Sqrt(height), 0.45*sea.Period)
	age, size := seconds/flight, sea.Height*r.sight.PicturesPerMetre(at)
	if age <= 0 || age >= 1 {
		return
	}
	const stride = 0.3
	beside := func(x, y float64) float64 { return r.gap(at.Add(geom.Pt(x, y)), 2*rockCell) }
	out := geom.Pt(beside(stride, 0)-beside(-stride, 0), beside(0, stride)-beside(0, -stride))
	out = out.Mul(1 / max(out.Len(), 1e-9))
	from := sourceAt(span.From, out)
	strength := geom.Smoothstep(calmOnRock, roughOnRock, sea.Height) * geom.Smoothstep(0.2, 0.6, height/sea.Height) *
		geom.Smoothstep(leastRockShare, wholeRockShare, size) * r.sight.Fade(at) * min(p.draw.Water.Waves.FoamScale, 1)
	height *= geom.Lerp(0.4, 1, geom.Smoothstep(0.4, -0.6, out.Dot(r.onset(at))))
	if strength == 0 || !p.draw.IsOwn(at) || p.draw.Layer.HomeAt(at.Mul(p.draw.Frame.Space.UnitsPerMetre)).Water == nil {
		return
	}
	spacing := r.Spacing(at, 0)
	count := from.share * span.From.Share(spacing, rockCell) * geom.Clamp(size*60, 3, 8)
	for n := 0.0; n < count; n++ {
		seed := from.seed.With(int(n))
		vigour := seed.Float(2)
		rise := height * (0.35 + 2*vigour*vigour) * arc(0.9*age)
		place := at.Add(from.tangent.Mul((seed.Float(1) - 0.5) * (spacing + height*age))).Add(out.Mul(height * age * (seed.Float(3) - 0.4)))
		p.add(&puff{
			at: place, height: surface + 0.65*rise, seed: seed,
			smear:  mgl64.Vec3{seed.Float(4) - 0.5, seed.Float(5) - 0.5, 1}.Mul(0.6 * rise * (1 - 0.3*age)),
			radius: height * (0.18 + 0.3*math.Sqrt(age)), solidity: (1 - 0.25*vigour) * (1 - math.Sqrt(age)*(0.35+0.55*vigour)), opacity: strength * lifelong(age) * min(count-n, 1),
		})
	}
}

// onset returns the way that waves go at a place: to the land if they are surf, or else with the sea.
func (r *rocks) onset(at geom.Point) geom.Point {
	w := r.draw.Water
	if coast := r.draw.Layer.Coast; coast != nil && w.Surf.Height > 0 {
		distance, toLand := coast.At(at.Sub(r.draw.Layer.Corner), w.Tide)
		return toLand.Towards(r.heading, w.Surf.Shelter(distance)*w.Surf.Shelter(distance))
	}
	return r.heading
}
