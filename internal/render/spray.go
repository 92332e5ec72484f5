package render

import (
	"math"
	"math/rand/v2"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/squall/squall/internal/frame"
	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/hash"
	"github.com/squall/squall/kage"
)

// droplet is one drop in flight, in upright metres from its water's origin, and seconds.
type droplet struct {
	place, velocity mgl64.Vec3
	radius, opacity float64
	shutter         float64 // half the seconds of flight that it is smeared over
}

// flight throws the next droplet of a spray, and returns it as it is at this age, if airborne.
func flight(random *rand.PCG, spray *frame.Spray, age float64, sideOn bool) (droplet, bool) {
	next := func() float64 { return hash.Unit(random.Uint64()) }
	size, lean := math.Cbrt(spray.Strength), next()
	out, up := geom.Heading(2*math.Pi*next()), min((1.4+3.2*next()*(1.1-0.6*lean))*math.Sqrt(size), 0.45*frame.SprayLife*frame.Gravity)
	age -= 0.1 * next() * next()
	radius, height := (0.006+0.03*next()*next()*next())*math.Sqrt(size), up*age-frame.Gravity*age*age/2
	if age <= 0 || height <= 0 {
		return droplet{}, false
	}
	along := out.Mul((0.25 + 1.5*lean) * math.Sqrt(size))
	place := spray.Centre.Add(out.Mul(0.14 * size * lean)).Add(along.Mul(age))
	if sideOn {
		place.Y, height = 0, height-spray.Centre.Y
	}
	// Water leaves as a crown of thick, clear threads that trail to the surface, and pinches off into drops.
	thread := geom.Smoothstep(0.36, 0.12, age)
	trail := 0.56 * age * thread
	velocity := mgl64.Vec3{along.X, along.Y, up - frame.Gravity*(age-trail)}
	return droplet{
		place: mgl64.Vec3{place.X, place.Y, height + spray.Height}.Sub(velocity.Mul(trail)), velocity: velocity,
		shutter: 0.006 + trail, radius: radius + 0.008*thread*math.Sqrt(size),
		opacity: (0.85 - 0.5*thread) * min(3*(1-age*frame.Gravity/(2*up)), 1),
	}, true
}

func (v *View) drawSprays(pass *Pass) {
	f := pass.Frame
	v.mesh.Reset()
	for _, water := range f.Waters {
		origin, tint := f.Space.Upright(f.Space.Join(water.Origin, water.Level)).Sub(pass.lens.eye), pass.finished(water.Material.FoamColor, f.Light.Ambient)
		for i := 0; i < len(water.Sprays) && water.Material.Foam > 0; i++ {
			spray := &water.Sprays[i]
			var random rand.PCG
			random.Seed(spray.Seed, 0)
			for range 8 + int(34*math.Sqrt(spray.Strength)) {
				if d, airborne := flight(&random, spray, f.Time-spray.Start, f.Space.SideOn()); airborne {
					d.place = d.place.Add(origin)
					v.addDroplet(pass, d, tint)
				}
			}
		}
	}
	v.drawMotes(pass)
}

// drawMotes draws the mesh's discs, hidden in a 3D view by what is in front of them.
func (v *View) drawMotes(pass *Pass) {
	if len(v.mesh.indices) == 0 {
		return
	}
	p, images := pass.Cache.program(kage.Spray), [4]*ebiten.Image{}
	if pass.in3D() {
		p = pass.Cache.program(kage.Mote)
		images = v.bindSolids(p, pass, nil)
	}
	p.Draw(pass.Target, &v.mesh, ebiten.BlendSourceOver, images)
}

// addDroplet takes a droplet whose place is from the eye.
func (v *View) addDroplet(pass *Pass, d droplet, tint [3]float64) {
	seen, later := pass.lens.seeVec(d.place), pass.lens.seeVec(d.place.Add(d.velocity.Mul(d.shutter)))
	if min(seen.depth, later.depth) < 4*nearest {
		return
	}
	at := pass.toTarget().Apply(seen.pixel())
	if pass.pixelArt() && !pass.in3D() {
		toTarget := geom.Scale(max(pass.PixelSize, 1/pass.Camera.Stretch())).Then(pass.Camera)
		cell := toTarget.Inverse().Apply(at)
		corner := geom.Pt(math.Floor(cell.X), math.Floor(cell.Y))
		v.mesh.Quad(geom.Box{Min: corner, Max: corner.Add(square(1))}, toTarget, tinted(tint[0], tint[1], tint[2], 1))
		return
	}
	// Drops stretch along their path, and those finer than a pixel fade instead of flickering.
	size, smear := d.radius*pass.lens.focal/seen.depth, later.pixel().Sub(seen.pixel()).Add(geom.Pt(0, 1e-9))
	along, like := smear.Mul(1/smear.Len()), tinted(tint[0], tint[1], tint[2], d.opacity*min(2*size, 1))
	radius := size + 0.7
	reach := geom.Pt(radius+smear.Len(), radius)
	like.SrcX, like.SrcY = float32(seen.pixel().X), float32(seen.pixel().Y)
	like.Custom0, like.Custom1 = float32(along.X/reach.X), float32(along.Y/reach.X)
	like.Custom2, like.Custom3 = float32(radius), float32(seen.depth)
	// The engine moves corners by up to a fifth of a pixel, so the quad has some to spare.
	v.mesh.Quad(geom.Box{Min: reach.Mul(-1), Max: reach}.Grow(0.3), geom.Affine{X: along, Y: geom.Pt(-along.Y, along.X), Origin: at}, like)
}
