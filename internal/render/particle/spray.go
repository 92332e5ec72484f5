package particle

import (
	"math"
	"math/rand/v2"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/squall/squall/internal/frame"
	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/hash"
	"github.com/squall/squall/internal/render/viewport"
)

// DrawSprays draws the drops of every water's splashes, in one draw.
func (p *Pass) DrawSprays(port *viewport.Viewport, f *frame.Frame, occluders viewport.Occluders) {
	p.mesh.Reset()
	for _, w := range f.Waters {
		if len(w.Sprays) == 0 || w.Material.Foam == 0 {
			continue
		}
		origin := f.Space.Upright(f.Space.Join(w.Origin, w.Level)).Sub(port.Eye)
		tint := port.PixelArt.Tint(w.Material.FoamColor, port.Light.Ambient)
		for i := range w.Sprays {
			spray := &w.Sprays[i]
			var random rand.PCG
			random.Seed(spray.Seed, 0)
			for range 8 + int(34*math.Sqrt(spray.Strength)) {
				if d, airborne := throw(&random, spray, f.Time-spray.Start, f.Space.SideOn()); airborne {
					d.place = d.place.Add(origin)
					p.add(port, &d, tint)
				}
			}
		}
	}
	p.drawDrops(port, occluders)
}

// throw returns the next drop of a spray as it is at this age, in metres from its water's origin, if
// it is airborne.
func throw(random *rand.PCG, spray *frame.Spray, age float64, sideOn bool) (drop, bool) {
	next := func() float64 { return hash.Unit(random.Uint64()) }
	// Speeds go as the root of the splash's size, by Froude's scaling. The more that a drop leans out,
	// the less high it goes. Products of random numbers make most drops small and prompt.
	size := math.Cbrt(spray.Strength)
	pace := math.Sqrt(size)
	lean := next()
	out := geom.Heading(2 * math.Pi * next())
	up := min((1.4+3.2*next()*(1.1-0.6*lean))*pace, 0.45*frame.SprayLife*frame.Gravity)
	age -= 0.1 * next() * next()
	radius := (0.006 + 0.03*next()*next()*next()) * pace

	height := up*age - frame.Gravity*age*age/2
	if age <= 0 || height <= 0 {
		return drop{}, false
	}
	along := out.Mul((0.25 + 1.5*lean) * pace)
	place := spray.Centre.Add(out.Mul(0.14 * size * lean)).Add(along.Mul(age))
	if sideOn {
		place.Y = 0
		height -= spray.Centre.Y
	}
	// Water leaves as a crown of thick, clear threads that trail to the surface, and pinches off into drops.
	thread := geom.Smoothstep(0.36, 0.12, age)
	trail := 0.56 * age * thread
	velocity := mgl64.Vec3{along.X, along.Y, up - frame.Gravity*(age-trail)}
	flightLeft := 1 - age*frame.Gravity/(2*up)
	return drop{
		place:    mgl64.Vec3{place.X, place.Y, height + spray.Height}.Sub(velocity.Mul(trail)),
		velocity: velocity,
		shutter:  0.006 + trail,
		radius:   radius + 0.008*thread*pace,
		opacity:  (0.85 - 0.5*thread) * min(3*flightLeft, 1),
	}, true
}
