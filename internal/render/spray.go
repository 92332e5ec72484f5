package render

import (
	"math"
	"math/rand/v2"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/squall/squall/internal/frame"
	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/kage"
)

// droplet is one drop of a spray in flight, in metres and seconds.
type droplet struct {
	place, velocity geom.Point // as the view shows them
	radius, opacity float64
}

// flight throws the next droplet of a spray, and returns it as it is at this age, if airborne.
func flight(random *rand.PCG, spray *frame.Spray, age float64, sideOn bool) (droplet, bool) {
	next := func() float64 { return float64(random.Uint64()>>11) / (1 << 53) }
	size, lean := math.Cbrt(spray.Strength), next()
	out, up := geom.Heading(2*math.Pi*next()), min((1.4+3.2*next()*(1.1-0.6*lean))*math.Sqrt(size), 0.45*frame.SprayLife*frame.Gravity)
	age -= 0.1 * next() * next()
	radius, height := (0.01+0.022*next()*next())*math.Sqrt(size), up*age-frame.Gravity*age*age/2
	if age <= 0 || height <= 0 {
		return droplet{}, false
	}
	if sideOn {
		out.Y = 0
	}
	d := droplet{velocity: out.Mul((0.25 + 1.5*lean) * math.Sqrt(size)), radius: radius}
	d.place = spray.Centre.Add(out.Mul(0.14 * size * lean)).Add(d.velocity.Mul(age))
	// From above, height shows as a little way up the map, as top-down games draw it.
	lift := 0.3
	if sideOn {
		lift = 1
	}
	d.place.Y -= lift * height
	d.velocity.Y -= lift * (up - frame.Gravity*age)
	d.opacity = 0.9 * min(3*(1-age*frame.Gravity/(2*up)), 1)
	return d, true
}

func (v *View) drawSprays(dst *ebiten.Image, f *frame.Frame, settings *Settings, cache *Cache) {
	v.mesh.Reset()
	for _, water := range f.Waters {
		toMap := geom.Scaling(f.Space.UnitsPerMetre).Then(geom.Moving(water.Origin))
		tint := settings.finished(water.Material.FoamColor, f.Light.Ambient)
		for i := range water.Sprays {
			spray := &water.Sprays[i]
			if water.Material.Foam == 0 {
				break
			}
			var random rand.PCG
			random.Seed(spray.Seed, 0)
			for range 8 + int(34*math.Sqrt(spray.Strength)) {
				if d, airborne := flight(&random, spray, f.Time-spray.Start, f.Space.SideOn()); airborne {
					v.addDroplet(d, toMap, tint, settings)
				}
			}
		}
	}
	if len(v.mesh.indices) > 0 {
		cache.program(kage.Spray).Draw(dst, &v.mesh, ebiten.BlendSourceOver, [4]*ebiten.Image{})
	}
}

func (v *View) addDroplet(d droplet, toMap geom.Affine, tint [3]float64, settings *Settings) {
	if settings.pixelArt() {
		size := max(settings.PixelSize, 1/settings.Camera.Stretch())
		cell := toMap.Apply(d.place).Mul(1 / size)
		corner := geom.Pt(math.Floor(cell.X), math.Floor(cell.Y))
		v.mesh.Quad(geom.Box{Min: corner, Max: corner.Add(square(1))}, geom.Scaling(size).Then(settings.Camera), tinted(tint[0], tint[1], tint[2], 1))
		return
	}
	// Drops stretch along their path, and those finer than a pixel fade instead of flickering.
	toTarget := toMap.Then(settings.Camera)
	pixel, speed := 1/toTarget.Stretch(), d.velocity.Len()+1e-9
	radius, along := d.radius+0.7*pixel, d.velocity.Mul(1/speed)
	shape := geom.Affine{X: along.Mul(radius + 0.007*speed), Y: geom.Pt(-along.Y, along.X).Mul(radius), Origin: d.place}
	v.mesh.disc(shape.Then(toTarget), tinted(tint[0], tint[1], tint[2], d.opacity*min(2*d.radius/pixel, 1)))
}
