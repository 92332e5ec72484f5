package spray

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/squall/squall/internal/frame"
	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/render/water"
	"github.com/squall/squall/internal/sim/ocean"
	"github.com/squall/squall/internal/sim/shore"
)

const (
	// A sea throws no spray on rock under the one of these heights, in metres, and all of it from the other.
	calmOnRock, roughOnRock = 0.45, 1.1
	// Rock spray fades away as the sea's height shrinks from the one of these shares of the picture's to the other.
	wholeRockShare, leastRockShare = 1.0 / 35, 1.0 / 60
	// farthestRock is the metres to which it is looked for.
	farthestRock = 120
)

// rockSea is the sea that meets a look's rocks.
type rockSea struct {
	draw    *water.Draw
	sight   water.Sight
	heading geom.Point
	bands   []ocean.Band // round its peak
	spacing float64      // of the faces
}

func (p *Pass) addRockSpray() {
	d := &p.draw
	sea := d.Water.Sea
	if sea.Height <= calmOnRock || d.Layer.Flows() {
		return
	}
	rocks := d.Water.Rocks()
	if rocks == nil {
		return
	}
	r := rockSea{
		draw: d, sight: d.Sight(min(d.Port.Focal*sea.Height/(leastRockShare*d.Port.Size.Y), farthestRock), 3*sea.Height),
		heading: ocean.MeanHeading(sea.Bands()), bands: ocean.Tallest(sea.Bands(), 0.4), spacing: rocks.Spacing,
	}
	tiles := r.sight.Box.Scale(1.0 / frame.RockTile).Cells()
	for i := range tiles.Dx() * tiles.Dy() {
		tile := tiles.Min.Add(image.Pt(i%tiles.Dx(), i/tiles.Dx()))
		if !r.sight.Holds(geom.PointOf(tile).Add(geom.Square(0.5)).Mul(frame.RockTile), frame.RockTile/math.Sqrt2) {
			continue
		}
		faces := rocks.Tile(tile)
		for j := range faces {
			if r.sight.Holds(faces[j].At, r.spacing) {
				p.addPlume(&r, &faces[j])
			}
		}
	}
}

// blowAt returns the height of the wave that last met a face, and the seconds since it did.
func (r *rockSea) blowAt(face *frame.RockFace) (height, seconds, surface float64) {
	w, at, shelter := r.draw.Water, face.At, 1.0
	if face.Cliff {
		shelter = w.CliffShare()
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
func (p *Pass) addPlume(r *rockSea, face *frame.RockFace) {
	sea, at, out := p.draw.Water.Sea, face.At, face.Out
	from, size := sourceAt(face.Crossing, out), sea.Height*r.sight.PicturesPerMetre(at)
	count := from.share * face.Share(r.spacing, frame.RockCell) * geom.Clamp(size*60, 3, 8)
	strength := geom.Smoothstep(calmOnRock, roughOnRock, sea.Height) * geom.Smoothstep(leastRockShare, wholeRockShare, size) *
		r.sight.Fade(at) * min(p.draw.Water.Waves.FoamScale, 1)
	if strength*min(count, 1) < faintest {
		return
	}
	height, seconds, surface := r.blowAt(face)
	age := seconds / min(1+0.7*math.Sqrt(height), 0.45*sea.Period)
	strength *= geom.Smoothstep(0.2, 0.6, height/sea.Height) * lifelong(age)
	if strength < faintest || !p.draw.IsOwn(at) || p.draw.Layer.HomeAt(at.Mul(p.draw.Frame.Space.UnitsPerMetre)).Water == nil {
		return
	}
	height *= geom.Lerp(0.4, 1, geom.Smoothstep(0.4, -0.6, out.Dot(r.onset(at))))
	for n := 0.0; n < count; n++ {
		seed := from.seed.With(int(n))
		vigour := seed.Float(2)
		rise := height * (0.35 + 2*vigour*vigour) * arc(0.9*age)
		place := at.Add(from.tangent.Mul((seed.Float(1) - 0.5) * (r.spacing + height*age))).Add(out.Mul(height * age * (seed.Float(3) - 0.4)))
		p.add(&puff{
			at: place, height: surface + 0.65*rise, seed: seed,
			smear:  mgl64.Vec3{seed.Float(4) - 0.5, seed.Float(5) - 0.5, 1}.Mul(0.6 * rise * (1 - 0.3*age)),
			radius: height * (0.18 + 0.3*math.Sqrt(age)), solidity: (1 - 0.25*vigour) * (1 - math.Sqrt(age)*(0.35+0.55*vigour)), opacity: strength * min(count-n, 1),
		})
	}
}

// onset returns the way that waves go at a place: to the land if they are surf, or else with the sea.
func (r *rockSea) onset(at geom.Point) geom.Point {
	w := r.draw.Water
	if coast := r.draw.Layer.Coast; coast != nil && w.Surf.Height > 0 {
		distance, toLand := coast.At(at.Sub(r.draw.Layer.Corner), w.Tide)
		return toLand.Towards(r.heading, w.Surf.Shelter(distance)*w.Surf.Shelter(distance))
	}
	return r.heading
}
