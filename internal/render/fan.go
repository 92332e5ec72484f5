package render

import (
	"image"
	"math"

	"github.com/squall/squall/internal/frame"
	"github.com/squall/squall/internal/geom"
)

const (
	// fanReach is how far water is drawn, in metres.
	fanReach = 60_000
	// lensRadius is the size of the ball round the eye on which the waterline shows, in metres.
	lensRadius = 0.2
	// beachHeight is how far up the land the surface follows it when the game gives its own depth.
	beachHeight = 0.7
)

// fan is the polar grid on which a 3D view resolves one water. It is centred under the eye, so that
// every ray stays in one column. Columns are even in bearing. Rows are even in nearness, which is
// 1/√(1 + radius/scale): that spaces them like pixels near by, and still fits in waves far off.
type fan struct {
	size                   image.Point
	heading                geom.Point
	bearing, bearingStep   float64
	nearness, nearnessStep float64
	scale                  float64
	eye, low, high         float64 // heights over the level, in metres
	waves                  float64 // the highest of the water alone
	gap                    float64 // from the surface up to the eye, if they are close
	over, under            bool    // the sides of the surface that the lens sees
}

// fanSide returns the rows of a fan. It has up to twice as many columns.
func (p *Pass) fanSide() int {
	return int(geom.Clamp(p.lens.size.Y*pick(p.Quality, 0.21, 0.4, 0.8), pick(p.Quality, 96.0, 128, 192), 1024))
}

func (f *fan) nearnessAt(radius float64) float64 { return 1 / math.Sqrt(1+radius/f.scale) }

func (f *fan) row(radius float64) float64 {
	return (f.nearness - f.nearnessAt(radius)) / f.nearnessStep
}

func (f *fan) radius(row float64) float64 {
	nearness := f.nearness - row*f.nearnessStep
	return f.scale/(nearness*nearness) - f.scale
}

func (f *fan) spacing(radius float64) float64 {
	out := 1 + radius/f.scale
	return max(2*f.scale*f.nearnessStep*out*math.Sqrt(out), radius*f.bearingStep)
}

func (f *fan) bearingOf(q geom.Point) float64 {
	return math.Atan2(f.heading.Cross(q), f.heading.Dot(q))
}

// lay fits the fan to what the lens can see of a water, and reports whether that is anything.
func (f *fan) lay(job *Job) bool {
	water, l := job.Water, &job.lens
	*f = fan{eye: l.eye.Z() - water.Level/job.Frame.Space.UnitsPerMetre, waves: water.TallestWave(), over: true}
	f.low, f.high = -f.waves, max(f.waves, job.highestLand())
	f.scale = 2 * math.Sqrt(f.eye*f.eye+2*water.Sea.Height*water.Sea.Height+3)
	near := f.dip(job)

	// The heading turns smoothly even as the camera passes straight down.
	ahead := l.sight[2].Add(l.rays[1].Normalize().Mul(l.sight[2].Z()))
	f.heading = geom.Heading(math.Atan2(ahead.Y(), ahead.X()))
	half, lowest, highest := f.survey(l)
	far := float64(fanReach)
	// Rays come to the band of heights that the surface is in only between two radii.
	if side := math.Copysign(1, f.eye); f.eye > f.high || f.eye < f.low {
		steepest, flattest := max(-side*lowest, -side*highest), min(-side*lowest, -side*highest)
		if steepest <= 0 && !f.under {
			return false
		}
		near = max(near, min(min(math.Abs(f.eye-f.high), math.Abs(f.eye-f.low))/max(steepest, 1e-9), far/2))
		far = min(max(math.Abs(f.eye-f.high), math.Abs(f.eye-f.low))/max(flattest, 1e-9)+0.01, far)
	}
	side := float64(job.fanSide())
	columns := side * geom.Clamp(math.Sqrt(half/0.8), 0.7, 1.99)
	rows := min(side, 1.2*side*side/columns)
	f.bearing, f.bearingStep = -half, 2*half/(columns-1)
	f.nearness = f.nearnessAt(near)
	f.nearnessStep = (f.nearness - f.nearnessAt(far)) / (math.Floor(rows) - 1)
	f.size = image.Pt(int(math.Ceil(columns)), int(rows))
	return f.under || f.crop(job)
}

func (j *Job) highestLand() float64 {
	if j.Depth.Image != nil {
		return min(j.Water.Basin.Highest(), beachHeight)
	}
	return j.Water.Basin.Highest()
}

// dip finds which sides of the surface the lens is on, and returns the radius of its waterline.
func (f *fan) dip(job *Job) float64 {
	water, q := job.Water, job.ToMetres.Origin
	local := q.Mul(job.Frame.Space.UnitsPerMetre)
	pool := water.PoolAt(local.Add(water.Origin))
	if f.eye > f.waves+lensRadius || pool == 0 || f.eye < -water.Basin.Depth(local)-1 {
		return 0
	}
	surface := job.Frame.SurfaceOver(frame.Home{Water: water, Pool: pool}, q.X)
	f.gap = f.eye - surface.At(q, 0).Height
	f.over, f.under = f.gap > -lensRadius, f.gap < lensRadius
	return math.Sqrt(max(lensRadius*lensRadius-f.gap*f.gap, 0))
}

// survey returns the bearing that the picture spans each way, and the range of its rays' slopes.
func (f *fan) survey(l *lens) (half, lowest, highest float64) {
	const steps = 12
	lowest, highest = math.Inf(1), math.Inf(-1)
	for i := range 4 * (steps + 1) {
		along, edge := float64(i/4)/steps, float64(i&1)
		share := [2]geom.Point{{X: along, Y: edge}, {X: edge, Y: along}}[i>>1&1]
		ray := l.ray(geom.Pt(share.X*(l.size.X+8)-4, share.Y*(l.size.Y+8)-4))
		slope := ray.Z() / (math.Hypot(ray.X(), ray.Y()) + 1e-12)
		half, lowest, highest = max(half, math.Abs(f.bearingOf(geom.Pt(ray.X(), ray.Y())))), min(lowest, slope), max(highest, slope)
	}
	lowest, highest = lowest-0.02*math.Abs(lowest), highest+0.02*math.Abs(highest)
	for _, pole := range [2]float64{-1, 1} {
		if seen := l.see(0, 0, pole); seen.depth > 0 {
			// The fan opens to a full circle as a pole nears the picture, and not all at once.
			off := math.Sqrt(geom.Box{Max: l.size}.DistanceSquared(seen.pixel())) / l.size.Y
			half = geom.Lerp(half, math.Pi, geom.Smoothstep(0.3, 0.02, off))
			if off < 0.1 {
				lowest, highest = min(lowest, pole*1e9), max(highest, pole*1e9)
			}
		}
	}
	return half, lowest, highest
}

// outline returns the part of the map that a water may cover, in metres from the eye.
func (j *Job) outline() geom.Box {
	bounds, toEye := j.Water.Basin.Bounds(), func(p geom.Point) geom.Point { return j.Frame.Space.Metres(p).Sub(j.ToMetres.Origin) }
	return geom.Box{Min: toEye(bounds.Min), Max: toEye(bounds.Max)}.Grow(j.Water.Surf.RunUp + 0.1).Intersect(geom.Box{}.Grow(2 * fanReach))
}

// crop leaves out the columns and rows that miss the water, and reports whether any are left.
func (f *fan) crop(job *Job) bool {
	box := job.outline()
	if box.Empty() {
		return false
	}
	near, far := math.Sqrt(box.DistanceSquared(geom.Point{})), 0.0
	middle := f.bearingOf(box.Min.Towards(box.Max, 0.5))
	left, right := middle, middle
	for _, corner := range [4]geom.Point{box.Min, box.Max, {X: box.Min.X, Y: box.Max.Y}, {X: box.Max.X, Y: box.Min.Y}} {
		bearing := geom.Turn(middle, f.bearingOf(corner), 1)
		far, left, right = max(far, corner.Len()), min(left, bearing), max(right, bearing)
	}
	window := geom.Box{Min: geom.Pt((left-f.bearing)/f.bearingStep, f.row(near)), Max: geom.Pt((right-f.bearing)/f.bearingStep, f.row(far))}
	if near == 0 || left < -math.Pi || right > math.Pi {
		window.Min.X, window.Max.X = 0, float64(f.size.X)
	}
	cells := cellsOver(window.Grow(3).Intersect(boxOf(image.Rectangle{Max: f.size}))).Intersect(image.Rectangle{Max: f.size})
	f.bearing, f.nearness = f.bearing+float64(cells.Min.X)*f.bearingStep, f.nearness-float64(cells.Min.Y)*f.nearnessStep
	f.size = cells.Size()
	return f.size.X > 1 && f.size.Y > 1
}

// bind sets the uniforms of fan.kage.
func (f *fan) bind(p *Program) {
	p.Set("FanColumns", f.bearing, f.bearingStep, 1/f.bearingStep, float64(f.size.X-1))
	p.Set("FanRows", f.nearness, f.nearnessStep, 1/f.nearnessStep, float64(f.size.Y-1))
	p.Set("FanScale", f.scale, 1/f.scale)
	p.Set("FanHeading", f.heading.X, f.heading.Y)
	p.Set("Heights", f.eye, f.low, f.high, f.high)
}
