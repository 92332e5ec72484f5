package particle

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/squall/squall/internal/frame"
	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/hash"
	"github.com/squall/squall/internal/render/viewport"
)

const (
	// fallSpeed is a raindrop's, in metres a second.
	fallSpeed = 9
	// windShare is how much of the wind's speed the rain is drawn with.
	windShare = 0.4
	// nearestRain is the least depth of a drop, in metres. Nearer ones would be bars across the picture.
	nearestRain = 0.9
)

// rainBox is a cube of drops that is fixed to the world and repeats round the view.
type rainBox struct {
	side             float64
	middle           mgl64.Vec3 // from the eye
	velocity, fallen mgl64.Vec3
	radius, count    float64 // of the drops
}

func newRainBox(port *viewport.Viewport, f *frame.Frame) rainBox {
	const side = 13 // metres, in 3D
	rain := &f.Rain
	b := rainBox{
		side:     side,
		middle:   port.Forward().Mul(0.42 * side),
		velocity: mgl64.Vec3{windShare * rain.Wind.X, windShare * rain.Wind.Y, -fallSpeed},
		fallen:   mgl64.Vec3{windShare * rain.Drift.X, windShare * rain.Drift.Y, -fallSpeed * f.Time},
		radius:   0.0024,
		count:    rain.Strength * viewport.Pick(port.Quality, 900.0, 2000, 3600),
	}
	if port.Flat {
		b.fitToPicture(port)
	}
	return b
}

// fitToPicture makes drops as fine and as fast on a 2D picture whatever the zoom.
func (b *rainBox) fitToPicture(port *viewport.Viewport) {
	const apparentSide = 20 // metres
	diagonal := max(port.Ray(port.Size).Len(), port.Ray(geom.Pt(port.Size.X, -port.Size.Y)).Len())
	b.side = math.Exp2(math.Ceil(4*math.Log2(diagonal)) / 4) // in steps, so that it holds still through small zooms
	b.middle = port.Ray(port.Size.Mul(0.5))
	b.radius = 0.3 / port.Focal
	b.count *= 0.6
	if !port.Space.SideOn() { // it falls down the map
		b.velocity = mgl64.Vec3{b.velocity.X(), -b.velocity.Z()}
		b.fallen = mgl64.Vec3{b.fallen.X(), -b.fallen.Z()}
	}
	b.velocity, b.fallen = b.velocity.Mul(b.side/apparentSide), b.fallen.Mul(b.side/apparentSide)
}

// place returns where the ith drop is, from the eye.
func (b *rainBox) place(i int, eye mgl64.Vec3) mgl64.Vec3 {
	place := mgl64.Vec3(hash.Key(1).With(i).Triple())
	for axis := range place {
		place[axis] = geom.Wrap(place[axis]*b.side+b.fallen[axis]-eye[axis]-b.middle[axis], b.side) - b.side/2 + b.middle[axis]
	}
	return place
}

// DrawRain draws the rain's streaks.
func (p *Pass) DrawRain(port *viewport.Viewport, f *frame.Frame, occluders viewport.Occluders) {
	if f.Air.Rain == 0 {
		return
	}
	f.Settle()
	box, sideOn := newRainBox(port, f), f.Space.SideOn()
	// Drops are paler than the sky that lights them, and a little blue.
	lit := port.PixelArt.Tint(port.Light.Horizon, port.Light.Ambient)
	tint := [3]float64{geom.Lerp(0.45, 1, lit[0]), geom.Lerp(0.47, 1, lit[1]), geom.Lerp(0.5, 1, lit[2])}
	inSight := port.Pixels().Grow(20)

	p.mesh.Reset()
	for i := range int(math.Ceil(box.count)) {
		d := drop{
			place: box.place(i, port.Eye), velocity: box.velocity, radius: box.radius, shutter: 0.017,
			opacity: 0.5 * min(box.count-float64(i), 1), // the last fades in as the rain thickens
		}
		if port.Flat && !sideOn {
			d.place[2] = 0
		}
		clip := port.Project(d.place[0], d.place[1], d.place[2])
		if clip.Depth >= nearestRain && inSight.Holds(clip.Pixel()) && rainsAt(f, d.place.Add(port.Eye), port.Flat) {
			p.add(port, &d, tint)
		}
	}
	p.drawDrops(port, occluders)
}

// rainsAt reports whether a place is in the open air. A view from above draws all its rain at the ground.
func rainsAt(f *frame.Frame, place mgl64.Vec3, flat bool) bool {
	onMap, up := f.Space.Split(f.Space.FromUpright(place))
	switch {
	case f.Space.SideOn():
		return !f.Sheltered(onMap, 0) && !f.UnderWater(onMap)
	case flat:
		up = math.Inf(-1)
	}
	return !f.Sheltered(onMap, up)
}
