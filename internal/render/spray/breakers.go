package spray

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/hash"
	"github.com/squall/squall/internal/isoline"
	"github.com/squall/squall/internal/render/ocean"
	"github.com/squall/squall/internal/sim/shore"
)

// source is a stretch of a line that throws puffs. It stands on a crossing of that line with the map's grid, which names it.
type source struct {
	seed hash.Key
	// share is how much of the line it stands for. The grid's lines along X and along Y share it between them.
	share float64
	// slide is the metres that it moves along the line for each that the line moves ahead.
	slide   float64
	tangent geom.Point
}

func sourceAt(c isoline.Crossing, ahead geom.Point) source {
	s := source{seed: hash.Key(c.Along.X).With(c.Line), tangent: geom.Pt(-ahead.Y, ahead.X)}
	square := c.Along.Dot(ahead)
	s.share = math.Abs(square) * geom.Smoothstep(0.15, 0.4, math.Abs(square))
	s.slide = c.Along.Dot(s.tangent) / math.Copysign(max(math.Abs(square), 0.3), square)
	return s
}

func (p *Pass) addBreakers(crests *ocean.Crests) {
	w, port := p.draw.Water, p.draw.Port
	for i := range crests.Spans {
		station := crests.Spans[i].Station
		from := sourceAt(station.Crossing, station.Ahead)
		if from.share *= station.Share; station.Life < shore.Pitching || from.share == 0 {
			continue
		}
		station.Shown *= w.Surf.Foam() * min(w.Waves.FoamScale, 1)
		// A larger breaker has larger puffs, and so needs fewer, and so does a distant one.
		depth := port.Project(p.fromEye(station.At, 0)).Depth
		detail := geom.Clamp(7*w.Surf.Height*port.Focal/(port.Size.Y*max(depth, 1)), 0.25, 1)
		count := min(0.75*from.share*detail*station.Spacing/w.Surf.Height, 3)
		fine := count * geom.Smoothstep(0.3, 0.8, detail)
		p.addFeather(&station, &from, 3.5*fine)
		p.addFringe(&station, &from, 12*fine)
		p.addBurst(&station, &from, 10*count)
		p.addRoller(&station, &from, 12*count, 1/math.Sqrt(detail))
	}
}

// placeOf returns where a puff is that left its source some seconds ago, and is so many metres ahead of the crest.
func (p *Pass) placeOf(s *ocean.Station, from *source, seed hash.Key, seconds, ahead float64) geom.Point {
	aside := (seed.Float(1)-0.5)*1.15*s.Spacing - from.slide*seconds*s.Width/p.draw.Water.Surf.Period
	return s.At.Add(s.Ahead.Mul(ahead)).Add(from.tangent.Mul(aside))
}

// The lives of puffs are the same in every sea, since a rate that changed would move them by the whole of the clock.
const (
	featherSeconds = 1.7
	fringeSeconds  = 0.6
	burstSeconds   = 1.5
	rollerSeconds  = 1.1
)

// addFeather adds the mist that the air tears off a pitching crest, and leaves behind it.
func (p *Pass) addFeather(s *ocean.Station, from *source, count float64) {
	strength := s.Shown * geom.Smoothstep(0.1, 0.6, s.Pitch()) * geom.Smoothstep(1.7, 1, s.Pitch())
	for n := 0.0; n < count && strength > 0; n++ {
		age, seed := p.cycle(from.seed.With(100+int(n)), featherSeconds)
		back, rise := s.Tall*(0.9*age-0.25), s.Tall*(0.2+0.3*seed.Float(2))*math.Sqrt(age)
		p.add(&puff{
			at: p.placeOf(s, from, seed, age*featherSeconds, -back), height: s.Sea + s.Top + rise - 0.05*s.Tall, seed: seed,
			smear:  mgl64.Vec3{-s.Ahead.X, -s.Ahead.Y, 0.7}.Mul(0.25 * s.Tall),
			radius: s.Tall * (0.1 + 0.26*age), solidity: 0.2 * (1 - age), opacity: 0.55 * strength * lifelong(age) * min(count-n, 1),
		})
	}
}

// addFringe adds the drops that the lip's edge breaks into. The lip differs too much along a station's stretch for them all to follow one.
func (p *Pass) addFringe(s *ocean.Station, from *source, count float64) {
	const slack = 0.4 // of the pitch
	if s.Pitch() > 1.5+slack {
		return
	}
	for n := 0.0; n < count; n++ {
		age, seed := p.cycle(from.seed.With(400+int(n)), fringeSeconds)
		at := p.placeOf(s, from, seed, age*fringeSeconds, 0)
		crest := p.draw.Water.Surf.CrestAt(at, s.Offshore, s.ToLand)
		pitch := crest.Pitch()
		strength, landed := s.Shown*geom.Smoothstep(0.15, 0.8, pitch)*geom.Smoothstep(1.5, 1.1, pitch), geom.Smoothstep(0.75, 1.05, pitch)
		tip, normal := crest.LipAt(0.9, false)
		onward := mgl64.Vec3{s.Ahead.X * normal.Y, s.Ahead.Y * normal.Y, -normal.X - 0.4}
		p.add(&puff{
			at: at.Add(s.Ahead.Mul(tip.X + crest.Tall*(0.05+0.15*age))), height: s.Sea + tip.Y - 0.14*crest.Tall*age*(1-1.6*landed), seed: seed,
			radius: crest.Tall * (0.07 + 0.06*age + 0.1*landed), smear: onward.Mul(0.16 * crest.Tall),
			solidity: 0.22 + 0.6*landed - 0.1*age, opacity: strength * lifelong(age) * min(count-n, 1),
		})
	}
}

// addBurst adds what bounces up where the lip lands.
func (p *Pass) addBurst(s *ocean.Station, from *source, count float64) {
	strength := geom.Smoothstep(shore.Landing-0.012, shore.Landing+0.03, s.Life) * geom.Smoothstep(shore.Collapsed+0.1, shore.Collapsed-0.03, s.Life)
	size := p.draw.Water.Surf.Height
	for n := 0.0; n < count && strength > 0; n++ {
		age, seed := p.cycle(from.seed.With(200+int(n)), burstSeconds)
		vigour, lean := seed.Float(2), geom.Pt(seed.Float(4)-0.5, seed.Float(5)-0.5)
		rise := size * strength * (0.3 + 0.95*vigour*vigour) * arc(0.85*age)
		p.add(&puff{
			at:     p.placeOf(s, from, seed, age*burstSeconds, 0.8*s.Throw()+size*(0.5*seed.Float(3)-0.1-0.7*age*vigour)),
			height: s.Sea + 0.6*rise, seed: seed,
			smear:    mgl64.Vec3{lean.X, lean.Y, 1}.Mul(0.65 * rise * (1 - 0.3*age)),
			radius:   size * (0.14 + (0.16+0.14*seed.Float(6))*math.Sqrt(age)) * (0.5 + 0.5*strength),
			solidity: (1 - 0.5*vigour*vigour) * (1 - math.Sqrt(age)*(0.35+0.55*vigour)), opacity: s.Shown * min(2*strength, 1) * lifelong(age) * min(count-n, 1),
		})
	}
}

// addRoller adds the heaps that tumble down the front of a bore. enlargement makes up for having fewer.
func (p *Pass) addRoller(s *ocean.Station, from *source, count, enlargement float64) {
	surf := &p.draw.Water.Surf
	strength := geom.Smoothstep(shore.Landing, shore.Landing+0.05, s.Life) * geom.Smoothstep(shore.Spent, 0.7, s.Life)
	for n := 0.0; n < count && strength > 0; n++ {
		age, seed := p.cycle(from.seed.With(300+int(n)), rollerSeconds)
		down := 0.75*seed.Float(2) + 0.4*age - 0.1 // the way from the crest to the toe
		size := (0.13*surf.Height + 0.12*s.Tall) * (0.6 + 0.8*seed.Float(3)) * enlargement
		height := s.Top - s.Tall*geom.Smoothstep(0.1, 1, down)
		p.add(&puff{
			at: p.placeOf(s, from, seed, age*rollerSeconds, (0.085*s.Width+0.7*s.Face)*down), height: s.Sea + height + size*(0.6*arc(age)-0.35), seed: seed,
			radius: size * (0.7 + 0.5*age) * (0.4 + 0.6*strength), spin: 6*seed.Float(4) + age*(seed.Float(5)-0.5)*3,
			solidity: 0.95 - 0.4*age, opacity: s.Shown * strength * lifelong(age) * min(count-n, 1),
		})
	}
}
