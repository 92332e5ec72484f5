package solid

import (
	_ "embed"
	"image"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/hajimehoshi/ebiten/v2"
)

//go:embed decal.kage
var decalSource []byte

// Decals are small translucent pictures in a painter's frame. Each costs four vertices, so they suit crowds.
type Decals struct {
	painter  *Painter
	shader   *ebiten.Shader
	options  ebiten.DrawTrianglesShaderOptions
	vertices []ebiten.Vertex
	indices  []uint32
}

// NewDecals returns decals that are cut from a sheet.
func NewDecals(painter *Painter, sheet *ebiten.Image) (*Decals, error) {
	shader, err := ebiten.NewShader(decalSource)
	d := &Decals{painter: painter, shader: shader}
	d.options.Images[0] = sheet
	return d, err
}

// Add places a part of the sheet. Right and down lead from its centre to the middles of those edges.
func (d *Decals) Add(part image.Rectangle, centre, right, down mgl64.Vec3) {
	p, first := d.painter, uint32(len(d.vertices))
	centre, right, down = p.toSight.Mul3x1(centre.Sub(p.sight.Eye)), p.toSight.Mul3x1(right), p.toSight.Mul3x1(down)
	for corner := range 4 {
		col, row := corner%2, corner/2
		at := centre.Add(right.Mul(float64(2*col - 1))).Add(down.Mul(float64(2*row - 1)))
		if at[2] < near {
			d.vertices = d.vertices[:first]
			return
		}
		pixel := at.Vec2()
		if !p.parallel {
			pixel = pixel.Mul(1 / at[2])
		}
		d.vertices = append(d.vertices, ebiten.Vertex{
			DstX: float32(p.sight.Centre[0] + pixel[0]), DstY: float32(p.sight.Centre[1] + pixel[1]),
			SrcX: float32(part.Min.X + col*part.Dx()), SrcY: float32(part.Min.Y + row*part.Dy()),
			ColorR: 1, ColorG: 1, ColorB: 1, ColorA: 1,
			Custom0: float32((at[2] - near) / (far - near)),
		})
	}
	d.indices = append(d.indices, first, first+1, first+2, first+1, first+2, first+3)
}

// Draw paints what has been added since the last Draw. In perspective, the painter's models hide it.
func (d *Decals) Draw(screen *ebiten.Image) {
	if len(d.indices) == 0 {
		return
	}
	if d.painter.parallel {
		screen.DrawTriangles32(d.vertices, d.indices, d.options.Images[0], &ebiten.DrawTrianglesOptions{Filter: ebiten.FilterLinear, DisableMipmaps: true})
	} else {
		d.options.Images[1] = d.painter.Depth.Image
		screen.DrawTrianglesShader32(d.vertices, d.indices, d.shader, &d.options)
	}
	d.vertices, d.indices = d.vertices[:0], d.indices[:0]
}
