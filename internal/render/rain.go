package render

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/hash"
)

const (
	// fallSpeed is a raindrop's, in metres a second.
	fallSpeed = 9
	// rainBox is the side of the cube of drops that repeats round a 3D camera, in metres.
	rainBox = 13
	// dropsASecond is how often a drop may land in each cell of the rings' pattern.
	dropsASecond = 1.7
)

// bindRain sets the uniforms of rain.kage.
func (j *Job) bindRain(p *Program) {
	const tile = 14 // metres
	j.setLayers(p, "RainCells", layer{size: square(tile)}, layer{size: square(tile * 0.69)})
	p.Set("Rain", j.Frame.Rain.Strength, geom.Wrap(j.Frame.Time*dropsASecond, 16), 0.9*geom.Smoothstep(0.09, 0.04, j.finest))
}

// drawRain draws streaks that are fixed to the world, in a box that wraps round the view.
func (v *View) drawRain(pass *Pass) {
	rain, l := &pass.Frame.Rain, &pass.lens
	if rain.Strength == 0 {
		return
	}
	count := rain.Strength * pick(pass.Quality, 900.0, 2000, 3600)
	velocity, fallen := mgl64.Vec3{0.4 * rain.Wind.X, 0.4 * rain.Wind.Y, -fallSpeed}, mgl64.Vec3{0.4 * rain.Drift.X, 0.4 * rain.Drift.Y, -fallSpeed * pass.Frame.Time}
	side, middle, radius := float64(rainBox), l.sight[2].Mul(0.42*rainBox), 0.0024
	if l.flat {
		// The box is the picture, and drops are as fine and as fast on it whatever the zoom.
		reach := max(l.ray(l.size).Len(), l.ray(geom.Pt(l.size.X, -l.size.Y)).Len())
		side = math.Exp2(math.Ceil(4*math.Log2(reach)) / 4)
		middle, radius, count = l.ray(l.size.Mul(0.5)), 0.3/l.focal, count*0.6
		if !pass.Frame.Space.SideOn() {
			velocity, fallen = mgl64.Vec3{velocity[0], -velocity[2]}, mgl64.Vec3{fallen[0], -fallen[2]}
		}
		velocity, fallen = velocity.Mul(side/20), fallen.Mul(side/20)
	}
	lit := pass.finished(pass.Frame.Light.Horizon, pass.Frame.Light.Ambient)
	tint := [3]float64{0.45 + 0.55*lit[0], 0.47 + 0.53*lit[1], 0.5 + 0.5*lit[2]}
	v.mesh.Reset()
	for i := range int(math.Ceil(count)) {
		d := droplet{place: hash.Key(1).With(i).Triple(), velocity: velocity, radius: radius, shutter: 0.017, opacity: 0.5 * min(count-float64(i), 1)}
		for axis := range d.place {
			d.place[axis] = geom.Wrap(d.place[axis]*side+fallen[axis]-l.eye[axis]-middle[axis], side) - side/2 + middle[axis]
		}
		if l.flat && !pass.Frame.Space.SideOn() {
			d.place[2] = 0
		}
		seen := l.seeVec(d.place)
		if seen.depth < 0.9 || !(geom.Box{Max: l.size}).Grow(20).Holds(seen.pixel()) {
			continue
		}
		if at := pass.Frame.Space.FromUpright(d.place.Add(l.eye)); !pass.Frame.Space.SideOn() || pass.Frame.HomeAt(geom.Pt(at[0], at[1])).Water == nil {
			v.addDroplet(pass, d, tint)
		}
	}
	v.drawMotes(pass)
}
