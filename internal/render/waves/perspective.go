package waves

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/gpu"
	"github.com/squall/squall/internal/render/polar"
	"github.com/squall/squall/internal/render/water"
)

// eyeViewer is a 3D camera. Its waves go on the polar grid for the surface's shape, and on a picture of the level
// surface for their light, which is finer.
type eyeViewer struct {
	*atlas
	grid *polar.Grid
	eye  geom.Point
	// texelAngle is the radians across a texel of that picture, or zero if there is none.
	texelAngle float64
}

// lowestEye is the metres over the level under which a picture of it would be too foreshortened to use.
const lowestEye = 0.5

// spacing returns the metres that a texel of the picture counts as, so far along the map.
func (v *eyeViewer) spacing(radius float64) float64 {
	distance := math.Hypot(radius, v.grid.Eye)
	return v.texelAngle * distance * math.Sqrt(distance/v.grid.Eye)
}

func (v *eyeViewer) Shows(box geom.Box, cell float64) (some, all bool) {
	box = box.Move(v.eye.Mul(-1))
	nearest, farthest := math.Sqrt(box.DistanceSquared(geom.Point{})), geom.Pt(max(-box.Min.X, box.Max.X), max(-box.Min.Y, box.Max.Y)).Len()
	narrowest, widest := v.grid.Spacing(nearest), v.grid.Spacing(farthest)
	if v.texelAngle > 0 {
		narrowest, widest = min(narrowest, v.spacing(nearest)), max(widest, v.spacing(farthest))
	}
	if some, all = shown(cell, narrowest, widest); !some || v.grid.Window(box, 1).Empty() {
		return false, false
	}
	return some, all
}

// Gather takes in hand what shows of a look on a polar grid, and on a layer that pictures the viewport.
func (p *Pass) Gather(d *water.Draw, grid *polar.Grid, picture gpu.Layer) {
	p.eye, p.waves, p.foam = eyeViewer{atlas: &p.atlas, grid: grid, eye: d.ToMetres.Origin}, p.waves[:0], p.foam[:0]
	if grid.Eye > lowestEye && picture.Image != nil {
		p.eye.texelAngle = filtering * float64(picture.Stride) / d.Port.Focal
	}
	if !d.Water.Frozen() {
		p.gather(d, &p.eye)
	}
}

// DrawPolar draws the slope and the height at a polar grid's points. It returns the metres at the heights' full
// scale, or zero if no wave shows and the layer is not to be read.
func (p *Pass) DrawPolar(d *water.Draw, grid *polar.Grid, dst gpu.Layer) (heightRange float64) {
	if len(p.waves) == 0 {
		return 0
	}
	heightRange = d.Layer.Field.Tallest() + 0.001
	p.beginMesh(grid.Part(dst))
	p.drawOnGrid(key{Polar: true}, grid, dst, heightRange, p.waves, blendWaves())
	return heightRange
}

// shows reports whether any of its waves do on texels whose width follows their distance.
func (p *part) shows(spacing func(radius float64) float64) bool {
	some, _ := shown(p.cell, spacing(math.Sqrt(p.box.DistanceSquared(geom.Point{}))), 0)
	return some
}

// DrawPicture draws the slope and the curvature where they would be seen if the surface were level.
func (p *Pass) DrawPicture(d *water.Draw, dst gpu.Layer) Picture {
	picture, level := Picture{Layer: dst, Stirred: geom.Nowhere()}, -p.eye.grid.Eye
	p.onScreen = p.onScreen[:0]
	for i := 0; i < len(p.waves) && p.eye.texelAngle > 0; i++ {
		if part := p.waves[i]; part.shows(p.eye.spacing) {
			part.box = d.Port.Cover(mgl64.Vec3{part.box.Min.X, part.box.Min.Y, level}, mgl64.Vec3{part.box.Max.X, part.box.Max.Y, level})
			if !part.box.Empty() {
				picture.Stirred, p.onScreen = picture.Stirred.Union(part.box), append(p.onScreen, part)
			}
		}
	}
	if len(p.onScreen) == 0 {
		return Picture{}
	}
	p.beginMesh(picture.texelsOver(picture.Stirred))
	for _, part := range p.onScreen {
		p.mesh.Quad(geom.BoxOf(picture.texelsOver(part.box)), geom.Identity(), part.like)
	}
	program := p.load(key{Perspective: true}, dst, 0)
	d.Port.BindProjection(program, filtering*float64(dst.Stride))
	program.Set("EyeHeight", -level)
	program.Draw(dst.Image, &p.mesh, blendWaves())
	return picture
}

// DrawFoam adds their foam to that of the masks.
func (p *Pass) DrawFoam(grid *polar.Grid, masks gpu.Layer) {
	if p.mesh.Reset(); len(p.foam) > 0 {
		p.drawOnGrid(key{Polar: true, Foam: true}, grid, masks, 0, p.foam, gpu.BlendMaxAlpha())
	}
}

func (p *Pass) drawOnGrid(key key, grid *polar.Grid, dst gpu.Layer, heightRange float64, parts []part, blend ebiten.Blend) {
	for i := range parts {
		if part := &parts[i]; key.Foam || part.shows(grid.Spacing) {
			points := grid.Window(part.box, float64(dst.Stride))
			if texels := dst.FromPixels().Cover(geom.BoxOf(points)).Cells().Intersect(grid.Part(dst)); !points.Empty() {
				p.mesh.Quad(geom.BoxOf(texels), geom.Identity(), part.like)
			}
		}
	}
	program := p.load(key, dst, heightRange)
	grid.Bind(program)
	program.Draw(dst.Image, &p.mesh, blend)
}
