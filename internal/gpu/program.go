package gpu

import (
	"cmp"
	"image"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/squall/squall/internal/geom"
)

// Program is a shader with its uniforms, which are changed in place so that drawing allocates nothing.
// Uniforms last from draw to draw. Images last for one.
type Program struct {
	shader  *ebiten.Shader
	options ebiten.DrawTrianglesShaderOptions
	slots   [4]string

	uniforms map[string][]float32 // those that have been set; the packed ones are parts of packed
	packed   []float32
	offsets  map[string]int

	// blank stands in for an image that the shader declares and a draw does not give. The engine would
	// leave an earlier draw's texture there, and WebGL refuses to draw if that is now the target.
	blank *ebiten.Image
	quad  Mesh
	drawn bool
}

func newProgram(shader *ebiten.Shader, slots [4]string, source Packed, blank *ebiten.Image) *Program {
	p := &Program{
		shader: shader, slots: slots, blank: blank,
		offsets: source.offsets, packed: make([]float32, source.floats), uniforms: map[string][]float32{},
	}
	p.options.Uniforms = map[string]any{packedName: p.packed}
	return p
}

// Floats returns the floats of a uniform, to be filled in.
func (p *Program) Floats(name string, count int) []float32 {
	values := p.uniforms[name]
	if values != nil {
		return values
	}
	if offset, isPacked := p.offsets[name]; isPacked {
		values = p.packed[offset:][:count]
	} else {
		values = make([]float32, count)
		p.options.Uniforms[name] = values
	}
	p.uniforms[name] = values
	return values
}

// Fill converts values into the start of floats.
func Fill(floats []float32, values ...float64) {
	for i, value := range values {
		floats[i] = float32(value)
	}
}

// Set fills a uniform of floats.
func (p *Program) Set(name string, values ...float64) { Fill(p.Floats(name, len(values)), values...) }

// SetBool sets a float to 1 or 0.
func (p *Program) SetBool(name string, on bool) { p.Set(name, If(on, 1)) }

// If returns a value, or zero if a condition is false. That is how a uniform turns a feature off.
func If(condition bool, value float64) float64 {
	if condition {
		return value
	}
	return 0
}

// SetPoint sets a vec2.
func (p *Program) SetPoint(name string, point geom.Point) { p.Set(name, point.X, point.Y) }

// SetTexel sets a vec2 to a whole position.
func (p *Program) SetTexel(name string, texel image.Point) { p.SetPoint(name, geom.PointOf(texel)) }

// SetVec sets a vec3 to a vector or a colour.
func (p *Program) SetVec(name string, v [3]float64) { p.Set(name, v[:]...) }

// SetAxes sets a vec4 to the linear part of a map, for transform in lib/math.kage.
func (p *Program) SetAxes(name string, a geom.Affine) { p.Set(name, a.X.X, a.X.Y, a.Y.X, a.Y.Y) }

// SetImage gives the next draw an image that the shader declares. It may be nil if it will not be read.
func (p *Program) SetImage(name string, img *ebiten.Image) {
	slot := slices.Index(p.slots[:], name)
	if slot < 0 {
		panic("squall: the shader declares no image " + name)
	}
	p.options.Images[slot] = img
}

// Uniforms returns those that have been set.
func (p *Program) Uniforms() map[string][]float32 { return p.uniforms }

// Draw runs the program over a mesh.
func (p *Program) Draw(dst *ebiten.Image, mesh *Mesh, blend ebiten.Blend) {
	if !mesh.Empty() {
		for slot, name := range p.slots {
			if name != "" {
				p.options.Images[slot] = cmp.Or(p.options.Images[slot], p.blank)
			}
		}
		p.options.Blend, p.drawn = blend, true
		dst.DrawTrianglesShader32(mesh.vertices, mesh.indices, p.shader, &p.options)
	}
	p.options.Images = [4]*ebiten.Image{} // or a shared library would keep a closed view's images alive
}

// DrawPixels runs it over the pixels that a box touches, counted from an origin.
func (p *Program) DrawPixels(dst *ebiten.Image, pixels geom.Box, blend ebiten.Blend, origin image.Point) {
	p.quad.Reset()
	if !pixels.Empty() {
		p.quad.Quad(pixels.Whole(), geom.Translate(geom.PointOf(origin)), ebiten.Vertex{})
	}
	p.Draw(dst, &p.quad, blend)
}

// DrawGrid runs it over one Mesh.Grid.
func (p *Program) DrawGrid(dst *ebiten.Image, texels image.Rectangle, toPosition geom.Affine, blend ebiten.Blend) {
	p.quad.Reset()
	p.quad.Grid(texels, toPosition, 0)
	p.Draw(dst, &p.quad, blend)
}

// Rehearse draws one pixel if it has drawn none, because the engine gives a shader to the driver only when it is first used.
func (p *Program) Rehearse() {
	if p.drawn {
		return
	}
	scratch := NewImage(image.Pt(1, 1))
	p.DrawPixels(scratch, geom.Box{Max: geom.Square(1)}, ebiten.BlendCopy, image.Point{})
	scratch.Deallocate()
}
