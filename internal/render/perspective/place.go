package perspective

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/squall/squall/internal/frame"
	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/render/polar"
	"github.com/squall/squall/internal/render/viewport"
	"github.com/squall/squall/internal/render/water"
	"github.com/squall/squall/internal/sim/basin"
)

const (
	// drawDistance is how far water is drawn, in metres.
	drawDistance = 60_000
	// eyeRadius is the size of the ball round the eye on which the waterline shows, in metres.
	eyeRadius = 0.2
	// beachHeight is how far up the land the surface follows it when the game gives its own depth.
	beachHeight = 0.7
	// foreshortenedColumns is the share of its columns that a grid keeps in a view along a sea.
	foreshortenedColumns = 0.66
	// murkyRows is the share of its rows that it keeps there if the air hides the distance.
	murkyRows = 0.8
)

// Placement is one of a layer's looks as a 3D camera sees it. Its shaders' positions are metres along the map from the eye.
type Placement struct {
	water.Draw
	Grid polar.Grid
	// Over and Under are the sides of the surface that show. At the waterline both do.
	Over, Under bool
	// Canvas is what the side in hand is shaded on.
	Canvas viewport.Canvas

	pixels    geom.Box      // that it may cover
	drawn     geom.Box      // those, and any that spray does
	scene     *ebiten.Image // what is behind it
	tallest   float64       // the metres that waves stay within
	clearance float64       // from the surface up to the eye, if they are close
}

// Place fits a polar grid to what a viewport can see of each of a layer's looks. The next call overwrites them.
func (p *Pass) Place(port *viewport.Viewport, f *frame.Frame, layer *frame.Layer) []Placement {
	d := water.Draw{Port: port, Frame: f, Layer: layer}
	d.ToMetres = geom.Translate(geom.Pt(port.Eye.X(), port.Eye.Y()).Sub(layer.Corner))
	d.FromLayer = geom.Scale(1 / f.Space.UnitsPerMetre).Then(d.ToMetres.Inverse())
	p.looks = p.looks[:0]
	for _, look := range layer.Looks {
		d.Water = look
		w := Placement{Draw: d, Over: true, tallest: look.TallestWave() + look.Relief()}
		if w.layGrid() {
			if w.pixels = w.cover(); !w.pixels.Empty() {
				p.looks = append(p.looks, w)
			}
		}
	}
	return p.looks
}

// maxRows returns the most rows of a viewport's grids. They have up to twice as many columns.
func maxRows(port *viewport.Viewport) int {
	rows := port.Size.Y * viewport.Pick(port.Quality, 0.21, 0.4, 0.8)
	return int(geom.Clamp(rows, viewport.Pick(port.Quality, 96.0, 128, 192), 1024))
}

func (p *Placement) layGrid() bool {
	port, g, seaHeight := p.Port, &p.Grid, p.Water.Sea.Height
	g.Eye = port.Eye.Z() - p.Level()
	g.Lowest, g.Highest = -p.tallest, max(p.tallest, p.highestLand())
	// Rows are finest within about twice the eye's height, or the waves' if it is among them.
	over := g.Eye - p.riseUnderEye()
	g.Scale = 2 * math.Sqrt(over*over+2*seaHeight*seaHeight+3)
	// The heading turns smoothly even as the camera passes straight down.
	ahead := port.Forward().Add(port.Down().Mul(port.Forward().Z()))
	g.Heading = geom.Heading(math.Atan2(ahead.Y(), ahead.X()))

	half, lowest, highest := survey(port, g)
	near, far := p.findWaterline(), float64(drawDistance)
	if !p.Over && !p.Under {
		return false
	}
	// Rays come to the band of heights that the surface is in only between two radii.
	if g.Eye > g.Highest || g.Eye < g.Lowest {
		towards := -math.Copysign(1, g.Eye)
		steepest, flattest := max(towards*lowest, towards*highest), min(towards*lowest, towards*highest)
		if steepest <= 0 && !p.Under {
			return false
		}
		toTop, toBottom := math.Abs(g.Eye-g.Highest), math.Abs(g.Eye-g.Lowest)
		near = max(near, min(min(toTop, toBottom)/max(steepest, 1e-9), far/2))
		far = min(max(toTop, toBottom)/max(flattest, 1e-9)+0.01, far)
	}

	if box := p.outline(); p.Layer.Flows() && !box.Empty() { // its shape is fine at any distance, so it takes all the rows
		near = max(near, math.Sqrt(box.DistanceSquared(geom.Point{})))
		far = max(min(far, geom.Pt(max(-box.Min.X, box.Max.X), max(-box.Min.Y, box.Max.Y)).Len()), near+1)
	}

	// A wide view takes more columns and fewer rows, so that the points stay about as many.
	const usualHalf, mostPoints = 0.8, 1.2
	side := float64(maxRows(port))
	columns := side * geom.Clamp(math.Sqrt(half/usualHalf), 0.7, 1.99)
	rows := int(min(side, mostPoints*side*side/columns))
	if p.isForeshortened() {
		columns *= foreshortenedColumns
		rows = int(float64(rows) * geom.Lerp(1, murkyRows, port.Murk()))
	}
	g.Span(columns, rows, half, near, far)
	return p.Under || g.Crop(p.outline())
}

// highestLand returns the height up to which the surface follows the land.
func (p *Placement) highestLand() float64 {
	highest := max(p.Layer.Basin.Highest()-p.Water.Tide, 0)
	switch {
	case p.Port.Depth.Image == nil:
		return highest
	case p.Layer.Flows(): // its own tiles have all the land that it wets
		return -p.tallest
	}
	return min(highest, beachHeight)
}

// underEye returns the point of the layer's coordinates under the eye.
func (p *Placement) underEye() geom.Point { return p.ToMetres.Origin.Mul(p.Frame.Space.UnitsPerMetre) }

// riseUnderEye returns the metres by which flowing water, or its bed, stands over its Level there.
func (p *Placement) riseUnderEye() float64 {
	return (p.Water.LevelAt(p.underEye().Add(p.Layer.Origin)) - p.Water.Level) / p.Frame.Space.UnitsPerMetre
}

// findWaterline finds which sides of the surface show, and returns the radius at which it cuts the eye's ball.
func (p *Placement) findWaterline() float64 {
	eye, onMap := p.Grid.Eye, p.underEye().Add(p.Layer.Origin)
	if eye > p.tallest+eyeRadius {
		return 0
	}
	home := p.Layer.HomeAt(onMap)
	if home.Water == nil || eye < -home.Water.DepthAt(onMap)-1 || p.Frame.KeepsWaterOut(onMap, p.Port.Camera.Eye.Y()) {
		p.Over = eye > -p.tallest // it has no underside to show from the air
		return 0
	}
	surface := home.SurfaceOver(onMap)
	wave, _ := surface.At(p.ToMetres.Origin, 0)
	p.clearance = eye - p.riseUnderEye() - wave.Height
	p.Over, p.Under = p.clearance > -eyeRadius, p.clearance < eyeRadius && home.Water.Look == p.Water
	return math.Sqrt(max(eyeRadius*eyeRadius-p.clearance*p.clearance, 0))
}

// survey walks round the picture. It returns the bearing that it spans each way, and the range of its rays' slopes.
func survey(port *viewport.Viewport, g *polar.Grid) (half, lowest, highest float64) {
	const steps, marginPixels, marginSlope = 12, 4, 0.02
	lowest, highest = math.Inf(1), math.Inf(-1)
	corners := port.Pixels().Grow(marginPixels).Corners()
	for _, edge := range [4][2]int{{0, 1}, {2, 3}, {0, 2}, {1, 3}} {
		for step := range steps + 1 {
			ray := port.Ray(corners[edge[0]].Towards(corners[edge[1]], float64(step)/steps))
			along := geom.Pt(ray.X(), ray.Y())
			slope := ray.Z() / (along.Len() + 1e-12)
			half = max(half, math.Abs(g.Bearing(along)))
			lowest, highest = min(lowest, slope), max(highest, slope)
		}
	}
	lowest -= marginSlope * math.Abs(lowest)
	highest += marginSlope * math.Abs(highest)

	for _, pole := range [2]float64{-1, 1} {
		clip := port.Project(0, 0, pole)
		if clip.Depth <= 0 {
			continue
		}
		// The grid opens to a full circle as a pole nears the picture, and not all at once.
		off := math.Sqrt(port.Pixels().DistanceSquared(clip.Pixel())) / port.Size.Y
		half = geom.Lerp(half, math.Pi, geom.Smoothstep(0.3, 0.02, off))
		if off < 0.1 {
			lowest, highest = min(lowest, pole*1e9), max(highest, pole*1e9)
		}
	}
	return half, lowest, highest
}

// outline returns the positions that the water may cover.
func (p *Placement) outline() geom.Box {
	bounds, space, eye := p.Water.LookBounds, p.Frame.Space, p.ToMetres.Origin
	if p.Layer.Flows() {
		bounds = p.Layer.Extent()
	} else if len(p.Layer.Looks) > 1 {
		bounds = bounds.Grow(basin.BlendReach * space.UnitsPerMetre).Intersect(p.Layer.Basin.Bounds())
	}
	box := geom.Box{Min: space.Metres(bounds.Min).Sub(eye), Max: space.Metres(bounds.Max).Sub(eye)}
	return box.Grow(water.Overflow(p.Frame, p.Layer) + 0.1).Intersect(geom.Box{}.Grow(2 * drawDistance))
}

// cover returns the pixels that the water may cover.
func (p *Placement) cover() geom.Box {
	g, box := &p.Grid, p.outline()
	if p.Under || math.Abs(g.Eye) < p.tallest && box.Grow(1).Holds(geom.Point{}) {
		return p.Port.Pixels()
	}
	top := max(p.tallest, min(g.Highest, beachHeight))
	pixels := p.Port.Cover(mgl64.Vec3{box.Min.X, box.Min.Y, g.Lowest - g.Eye}, mgl64.Vec3{box.Max.X, box.Max.Y, top - g.Eye})
	if g.Eye > top {
		return pixels.Intersect(p.Port.BelowHorizon())
	}
	return pixels
}
