package render

import (
	"cmp"
	"image"
	"image/color"
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/squall/squall/internal/geom"
)

// Program is a shader with its uniforms, which are changed in place so that drawing allocates nothing.
type Program struct {
	shader  *ebiten.Shader
	options ebiten.DrawTrianglesShaderOptions
	// blanks stand in for images that the shader may read and a draw does not give. The engine would
	// leave an earlier draw's texture there, and WebGL refuses to draw if that is now the target.
	blanks [4]*ebiten.Image
}

// NewProgram compiles Kage source.
func NewProgram(source []byte) (*Program, error) {
	shader, err := ebiten.NewShader(source)
	if err != nil {
		return nil, err
	}
	p := &Program{shader: shader}
	p.options.Uniforms = map[string]any{}
	return p, nil
}

// Uniform returns the floats of a uniform, to be filled in.
func (p *Program) Uniform(name string, count int) []float32 {
	values, known := p.options.Uniforms[name].([]float32)
	if !known {
		values = make([]float32, count)
		p.options.Uniforms[name] = values
	}
	return values
}

// Set fills a uniform.
func (p *Program) Set(name string, values ...float64) { fill(p.Uniform(name, len(values)), values...) }

func (p *Program) setInts(name string, values ...int) {
	kept, known := p.options.Uniforms[name].([]int)
	if !known {
		kept = make([]int, len(values))
		p.options.Uniforms[name] = kept
	}
	copy(kept, values)
}

func fill(floats []float32, values ...float64) {
	for i, value := range values {
		floats[i] = float32(value)
	}
}

// flag is how a shader takes a bool.
func flag(set bool) float64 {
	if set {
		return 1
	}
	return 0
}

func (p *Program) setAxes(name string, a geom.Affine) { p.Set(name, a.X.X, a.X.Y, a.Y.X, a.Y.Y) }

func (p *Program) setCorners(name string, r image.Rectangle) {
	p.Set(name, float64(r.Min.X), float64(r.Min.Y), float64(r.Max.X), float64(r.Max.Y))
}

func (p *Program) setColor(name string, c rgb) { p.Set(name, c[:]...) }

// Draw runs the program over a mesh.
func (p *Program) Draw(dst *ebiten.Image, m *Mesh, blend ebiten.Blend, images [4]*ebiten.Image) {
	if len(m.indices) == 0 {
		return
	}
	for i, img := range images {
		p.options.Images[i] = cmp.Or(img, p.blanks[i])
	}
	p.options.Blend = blend
	dst.DrawTrianglesShader32(m.vertices, m.indices, p.shader, &p.options)
	p.options.Images = [4]*ebiten.Image{} // or a shared cache would keep a closed view's images alive
}

// rgb is a colour in linear light.
type rgb [3]float64

func linear(c color.RGBA) rgb {
	var result rgb
	for i, channel := range [3]uint8{c.R, c.G, c.B} {
		if v := float64(channel) / 255; v <= 0.04045 {
			result[i] = v / 12.92
		} else {
			result[i] = math.Pow((v+0.055)/1.055, 2.4)
		}
	}
	return result
}

func (c rgb) times(d rgb) rgb { return rgb{c[0] * d[0], c[1] * d[1], c[2] * d[2]} }

func (c rgb) scaled(s float64) rgb { return c.times(rgb{s, s, s}) }

func (c rgb) plus(d rgb) rgb { return rgb{c[0] + d[0], c[1] + d[1], c[2] + d[2]} }

func (c rgb) most(d rgb) rgb { return rgb{max(c[0], d[0]), max(c[1], d[1]), max(c[2], d[2])} }
