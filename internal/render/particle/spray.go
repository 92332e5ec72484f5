package particle

import (
	"math"
	"math/rand/v2"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/squall/squall/internal/frame"
	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/hash"
	"github.com/squall/squall/internal/render/viewport"
	"github.com/squall/squall/internal/render/water"
)

const (
	// dropBudget is how many drops a picture has, in the air or come down, before sprays are thinned.
	dropBudget = 480
	// sprayReach is the metres that the drops of a spray of size 1 stay within.
	sprayReach = 2
	// A spray thins away as a metre of its size shrinks from the one of these numbers of pixels to the other.
	wholeSpray, leastSpray = 4, 1.5
)

// DrawSprays draws the drops of every water's splashes, in one draw. Side-on they are a part of the crowns.
func (p *Pass) DrawSprays(port *viewport.Viewport, f *frame.Frame, occluders viewport.Occluders) {
	if f.Space.SideOn() {
		return
	}
	p.crowd.reset()
	for _, w := range f.Waters {
		if len(w.Sprays) > 0 && w.Material.Foam > 0 {
			p.gatherSprays(port, f, w)
		}
	}
	p.crowd.thin(dropBudget)

	p.mesh.Reset()
	for i := range p.crowd.members {
		m := &p.crowd.members[i]
		spray, count := &m.water.Sprays[m.index], m.cost*m.share
		look := &m.water.Material
		grid := port.GridOf(look)
		origin, tint := originOf(port, m.water, spray), water.Lit(port, look, water.FoamColor(look))
		var random rand.PCG
		random.Seed(spray.Seed, 0)
		for n := range int(math.Ceil(count)) {
			if d, airborne := throw(&random, spray, ageOf(f, m.water, spray.Start)); airborne {
				d.place, d.opacity = d.place.Add(origin), d.opacity*min(count-float64(n), 1)
				p.add(port, &grid, &d, tint)
			}
		}
	}
	p.drawDrops(port, occluders)
}

// ageOf returns the seconds since something began on a water, as of its material's last step.
func ageOf(f *frame.Frame, w *frame.Water, start float64) float64 {
	return max(water.Clock(&w.Material, f.Time)-start, 0)
}

// originOf returns that of a spray's water, at the height of the splash, from the eye. From above, water is drawn at no
// height, whatever its level.
func originOf(port *viewport.Viewport, w *frame.Water, spray *frame.Spray) mgl64.Vec3 {
	up := 0.0
	if !port.Flat {
		up = w.Level + spray.Height*port.Space.UnitsPerMetre
	}
	return port.Space.Upright(port.Space.Join(w.Origin, up)).Sub(port.Eye)
}

// gatherSprays adds those of a water that may show to the crowd.
func (p *Pass) gatherSprays(port *viewport.Viewport, f *frame.Frame, w *frame.Water) {
	for i := range w.Sprays {
		spray := &w.Sprays[i]
		origin := originOf(port, w, spray)
		clip := port.Project(origin[0]+spray.Centre.X, origin[1]+spray.Centre.Y, origin[2])
		reach, drops := sprayReach*spray.Size, math.Floor(8+34*spray.Size*spray.Pace())
		if port.Flat || clip.Depth > 2*reach {
			pixels := port.Focal / clip.Depth
			// The margin is doubled for perspective, which enlarges the nearer drops.
			if !port.Pixels().Grow(2 * reach * pixels).Holds(clip.Pixel()) {
				continue
			}
			drops *= geom.Smoothstep(leastSpray, wholeSpray, spray.Size*pixels)
		} else if clip.Depth < -reach {
			continue
		}
		if drops > 0 {
			p.crowd.addMany(w, i, (f.Time-spray.Start)/spray.Life(), drops)
		}
	}
}

// throw returns the next drop of a spray as it is at this age, in metres from its water's origin, if
// it is airborne.
func throw(random *rand.PCG, spray *frame.Spray, age float64) (drop, bool) {
	next := func() float64 { return hash.Unit(random.Uint64()) }
	// The more that a drop leans out, the less high it goes. Products of random numbers make most drops
	// small and prompt.
	size, pace := spray.Size, spray.Pace()
	lean := next()
	bearing := 2 * math.Pi * next()
	up := (1.4 + 3.2*next()*(1.1-0.6*lean)) * pace
	age -= 0.1 * next() * next()
	radius := (0.006 + 0.03*next()*next()*next()) * pace

	height := up*age - frame.Gravity*age*age/2
	if age <= 0 || height <= 0 {
		return drop{}, false
	}
	out := geom.Heading(bearing)
	along := out.Mul((0.25 + 1.5*lean) * pace)
	place := spray.Centre.Add(out.Mul(size * (0.15 + 0.07*lean))).Add(along.Mul(age))
	// Water leaves the cavity's rim as a crown of thick, clear threads, and pinches off into drops.
	thread := geom.Smoothstep(0.36, 0.12, age)
	trail := 0.3 * age * thread
	velocity := mgl64.Vec3{along.X, along.Y, up - frame.Gravity*(age-trail)}
	flightLeft := 1 - age*frame.Gravity/(2*up)
	return drop{
		place:    mgl64.Vec3{place.X, place.Y, height}.Sub(velocity.Mul(trail)),
		velocity: velocity,
		shutter:  0.006 + trail,
		radius:   radius + 0.008*thread*pace,
		opacity:  (0.85 - 0.6*thread) * min(3*flightLeft, 1),
	}, true
}
