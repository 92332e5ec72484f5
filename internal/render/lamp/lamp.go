// Package lamp gathers the light of every lamp in one small layer, so that water reads them all at the price of one.
package lamp

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/squall/squall/internal/frame"
	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/gpu"
	"github.com/squall/squall/internal/render/viewport"
)

const shader gpu.File = "lamp/lamp"

const (
	// slenderness is a streak's length over its width.
	slenderness = 5
	// mostOverdraw is how many times over the lamps of a picture may cover it. Any more are left out.
	mostOverdraw = 64
)

// Effect returns that of kage/lamp.
func Effect() gpu.Effect {
	return gpu.Effect{Shaders: []gpu.Key{shader}, Constants: gpu.Constants{"slenderness": slenderness}}
}

// Pass draws lamps. It has no buffers.
type Pass struct {
	programs *gpu.Library
	mesh     gpu.Mesh
	shadows  shadowMap
}

// NewPass returns a pass.
func NewPass(programs *gpu.Library) *Pass { return &Pass{programs: programs} }

// Picture is the layer of lamps. It has no image if none shows.
type Picture struct{ gpu.Layer }

// Bind sets the uniforms of layer.kage.
func (l *Picture) Bind(p *gpu.Program) {
	p.SetTexel("LampCorner", l.Texels.Min)
	p.Set("LampTexels", l.TexelsPerPixel())
	p.SetTexel("LastLampTexel", l.Texels.Size().Sub(image.Pt(2, 2)))
}

// Draw fills a layer for water at a level, in metres. The layer begins at a pixel of the viewport.
func (p *Pass) Draw(port *viewport.Viewport, f *frame.Frame, level float64, dst gpu.Layer, firstPixel geom.Point) Picture {
	if dst.Image == nil {
		return Picture{}
	}
	inSight, toTexels := dst.Pixels().Move(firstPixel), geom.Translate(firstPixel.Mul(-1)).Then(dst.FromPixels())
	room := mostOverdraw * inSight.Size().X * inSight.Size().Y
	p.mesh.Reset()
	for i := 0; i < len(f.Lamps) && room > 0; i++ {
		if port.Flat && isFarFrom(port, &f.Lamps[i], level, inSight) {
			continue
		}
		like, pixels := place(port, &f.Lamps[i], level)
		if pixels = pixels.Intersect(inSight); pixels.Empty() {
			continue
		}
		if p.shadows.cast(port, f, &f.Lamps[i], pixels) {
			p.shadows.addLit(&p.mesh, toTexels, like)
		} else {
			p.mesh.Quad(pixels, toTexels, like)
		}
		room -= pixels.Size().X * pixels.Size().Y
	}
	if p.mesh.Empty() {
		return Picture{}
	}
	p.programs.Clear(dst.Image, dst.Texels)
	program := gpu.Load(p.programs, shader)
	port.BindProjection(program, float64(dst.Stride))
	port.Depth.Bind(program)
	program.SetPoint("LayerCorner", toTexels.Origin)
	program.SetBool("IsFlat", port.Flat)
	program.Set("EyeHeight", port.Eye.Z()-level)
	blend := gpu.BlendScreen()
	blend.BlendOperationAlpha, blend.BlendFactorDestinationAlpha = ebiten.BlendOperationMax, ebiten.BlendFactorOne
	program.Draw(dst.Clipped(), &p.mesh, blend)
	return Picture{dst}
}

// isFarFrom is a quick test that a lamp cannot reach some pixels of a 2D view.
func isFarFrom(port *viewport.Viewport, l *frame.Lamp, level float64, pixels geom.Box) bool {
	x, y, z := l.At[0]-port.Eye[0], l.At[1]-port.Eye[1], l.At[2]-port.Eye[2]
	reach := (2*l.Radius + gpu.If(!port.Space.SideOn(), math.Abs(z)+math.Abs(l.At[2]-level))) * port.Focal
	return pixels.DistanceSquared(port.Project(x, y, z).Pixel()) > reach*reach
}

// place returns what lamp.kage takes of a lamp, and the pixels that its light and its streak are in.
func place(port *viewport.Viewport, l *frame.Lamp, level float64) (ebiten.Vertex, geom.Box) {
	at, over := l.At.Sub(port.Eye), l.At.Z()-level
	foot := at.Sub(mgl64.Vec3{0, 0, over})
	mirrored, half := foot.Sub(mgl64.Vec3{0, 0, over}), 0.55*l.Radius
	switch {
	case port.Space.SideOn(): // it shines on whatever surface is under it
		foot, half = at, l.Radius
		mirrored = at.Sub(mgl64.Vec3{0, 0, 0.6 * half})
	case port.Flat: // the map lies at no height, whatever the level
		foot[2], mirrored[2], at[2] = 0, -max(over, 0.75*half/port.Lift), over
	}
	pool := mgl64.Vec3{l.Radius, l.Radius, gpu.If(port.Space.SideOn(), l.Radius)}
	pixels, clip := port.Cover(foot.Sub(pool), foot.Add(pool)), port.Project(mirrored.Elem())
	root := gpu.Linear(l.Color)
	like := ebiten.Vertex{
		ColorR: float32(math.Sqrt(root[0])), ColorG: float32(math.Sqrt(root[1])), ColorB: float32(math.Sqrt(root[2])), ColorA: float32(l.Radius),
		Custom0: float32(at.X()), Custom1: float32(at.Y()), Custom2: float32(at.Z()), Custom3: 1, SrcY: -1e6,
	}
	if port.Space.SideOn() {
		like.Custom1 = 0
	}
	if clip.Depth < viewport.NearPlane || !port.Space.SideOn() && over < -0.1 {
		return like, pixels
	}
	length := half * port.Focal / clip.Depth
	if !port.Flat { // slopes swing a ray by an angle, so a far lamp's streak is as long as a near one's
		length = min(0.5*length+0.14*port.Focal*min(12*l.Radius/clip.Depth, 1), port.Size.Y)
	}
	centre, reach := clip.Pixel(), geom.Pt(1.4*length/slenderness, length)
	like.SrcX, like.SrcY, like.Custom3 = float32(centre.X), float32(centre.Y), float32(length)
	return like, pixels.Union(geom.Box{Min: centre.Sub(reach), Max: centre.Add(reach)})
}
