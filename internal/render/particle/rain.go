package particle

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/squall/squall/internal/frame"
	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/gpu"
	"github.com/squall/squall/internal/hash"
	"github.com/squall/squall/internal/render/viewport"
)

// nearestDrop is the least depth of a drop or a flake in 3D, in metres. Nearer ones would be bars across the picture.
const nearestDrop = 0.9

// DrawRain draws the rain and the snow.
func (p *Pass) DrawRain(port *viewport.Viewport, f *frame.Frame, occluders viewport.Occluders) {
	if f.Air.Rain+f.Air.Snow == 0 {
		return
	}
	f.Settle()
	p.mesh.Reset()
	if port.Flat {
		p.drawCurtains(port, f)
		return
	}
	// Drops are paler than the sky that lights them, and a little blue.
	lit := gpu.Linear(port.Light.Horizon).Times(gpu.Linear(port.Light.Ambient)).Encoded()
	p.addBox(port, f, &fallingBox{
		side: 13, fallSpeed: 9, windShare: 0.4, radius: 0.0024, shutter: 0.017, opacity: 0.5,
		count: f.Air.Rain * viewport.Pick(port.Quality, 900.0, 2000, 3600),
		tint:  [3]float64{geom.Lerp(0.45, 1, lit[0]), geom.Lerp(0.47, 1, lit[1]), geom.Lerp(0.5, 1, lit[2])},
	})
	for _, side := range [2]float64{7, 22} {
		p.addBox(port, f, &fallingBox{
			side: side, fallSpeed: 1.1, windShare: 0.35, flutter: 0.16, radius: 0.0013 * side, shutter: 0.004, opacity: 0.95,
			count: f.Air.Snow * viewport.Pick(port.Quality, 32.0, 64, 128) * (side + 10), tint: snowColor(port),
		})
	}
	p.drawDrops(port, occluders)
}

// snowColor is white under the light of a clear sky, and dims less than the day does.
func snowColor(port *viewport.Viewport) [3]float64 {
	return gpu.Linear(port.Light.ClearAmbient).Mul(0.7).Add(gpu.RGB{0.24, 0.26, 0.3}).Encoded()
}

// fallingBox is a cube of drops or flakes that is fixed to the world and repeats round a 3D view. Its lengths are metres.
type fallingBox struct {
	side, count          float64
	fallSpeed, windShare float64
	flutter              float64 // how far each sways
	radius, shutter      float64
	opacity              float64
	tint                 [3]float64
}

func (p *Pass) addBox(port *viewport.Viewport, f *frame.Frame, b *fallingBox) {
	wind, drift := f.Air.Wind.Mul(b.windShare), f.Air.Drift.Mul(b.windShare)
	middle, fallen := port.Forward().Mul(0.42*b.side), mgl64.Vec3{drift.X, drift.Y, -b.fallSpeed * f.Time}
	inSight, smooth := port.Pixels().Grow(20), viewport.Grid{}
	var shift [3]uint32
	for axis := range shift {
		shift[axis] = uint32(uint64(geom.Wrap((fallen[axis]-port.Eye[axis]-middle[axis])/b.side, 1) * (1 << 32)))
	}
	place := func(bits uint32) float64 { return float64(int32(bits^1<<31)) * (b.side / (1 << 32)) }
	// A gale drives it past in sheets.
	const sheetsApart = 17 // metres
	gusts, across := 0.85*geom.Smoothstep(8, 20, f.Air.Wind.Len()), geom.Pt(0.8, 0.6)
	sheet := geom.Pt(port.Eye.X(), port.Eye.Y()).Sub(f.Air.Drift.Mul(0.75)).Dot(across)/sheetsApart + 0.25*f.Time
	for i := range int(math.Ceil(b.count)) {
		// A drop's place is three fields of one hash, which wrap as the box does.
		key := hash.Key(b.side).With(i)
		x, y, z := place(uint32(key)+shift[0])+middle[0], place(uint32(key>>16)+shift[1])+middle[1], place(uint32(key>>32)+shift[2])+middle[2]
		clip := port.Project(x, y, z)
		if clip.Depth < nearestDrop || !inSight.Holds(clip.Pixel()) {
			continue
		}
		d := drop{
			place: mgl64.Vec3{x, y, z}, velocity: mgl64.Vec3{wind.X, wind.Y, -b.fallSpeed}, radius: b.radius, shutter: b.shutter,
			opacity: b.opacity * min(b.count-float64(i), 1), // the last fades in as it thickens
		}
		if gusts > 0 {
			d.opacity *= 1 + gusts*(math.Abs(geom.Wrap(sheet+(x*across.X+y*across.Y+0.3*z)/sheetsApart, 1)-0.5)*4-1)
		}
		if b.flutter > 0 {
			luck := key.Float(3)
			sway := geom.Heading(geom.Wrap((1+luck)*f.Time+60*luck, 2*math.Pi)).Mul(b.flutter)
			d.place, d.radius = d.place.Add(mgl64.Vec3{sway.X, sway.Y}), b.radius*(0.5+0.5*luck)
		}
		if f.Roofs.Len() == 0 || !f.Sheltered(f.Space.Split(f.Space.FromUpright(d.place.Add(port.Eye)))) {
			p.add(port, &smooth, &d, b.tint)
		}
	}
}
