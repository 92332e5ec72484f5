package editor

import (
	"image"
	"image/color"
	"math"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/vector"

	"github.com/squall/squall/components"
	"github.com/squall/squall/example/hud"
)

// pen draws lines and fills, in pixels or through the camera. Its lines and dots are filtered images, which the
// engine batches, since a painted level has thousands of edges.
type pen struct {
	screen *ebiten.Image
	camera *camera
	stripe *ebiten.Image // one texel long, and two of white between two clear ones
	disc   *ebiten.Image
}

const discSide = 16

func gray(level uint8) color.RGBA { return color.RGBA{R: level, G: level, B: level, A: 255} }

func faded(c color.RGBA, alpha float64) color.Color {
	return color.NRGBA{R: c.R, G: c.G, B: c.B, A: uint8(255 * alpha)}
}

func (p *pen) begin(screen *ebiten.Image, c *camera) {
	if p.screen, p.camera = screen, c; p.disc != nil {
		return
	}
	p.disc = ebiten.NewImage(discSide, discSide)
	vector.FillCircle(p.disc, discSide/2, discSide/2, discSide/2, color.White, true)
	band := ebiten.NewImage(3, 4) // its outer columns keep the ends from fading
	hud.Fill(band, image.Rect(0, 1, 3, 3), color.White)
	p.stripe = band.SubImage(image.Rect(1, 0, 2, 4)).(*ebiten.Image)
}

func (p *pen) stamp(img *ebiten.Image, placed ebiten.GeoM, c color.Color) {
	options := ebiten.DrawImageOptions{GeoM: placed, Filter: ebiten.FilterLinear, DisableMipmaps: true}
	options.ColorScale.ScaleWithColor(c)
	p.screen.DrawImage(img, &options)
}

func (p *pen) misses(points ...components.Point) bool {
	b, size := boxAround(points...).grown(discSide), pointOf(p.screen.Bounds().Size())
	return b.high[0] < 0 || b.high[1] < 0 || b.low[0] > size[0] || b.low[1] > size[1]
}

func (p *pen) stroke(from, to components.Point, width float64, c color.Color) {
	if p.misses(from, to) {
		return
	}
	way := to.Sub(from)
	var placed ebiten.GeoM
	placed.Translate(0, -2)
	placed.Scale(way.Len(), width/2)
	placed.Rotate(math.Atan2(way[1], way[0]))
	placed.Translate(from[0], from[1])
	p.stamp(p.stripe, placed, c)
}

// line has a dark rim, so that it shows on sand, sky and foam alike.
func (p *pen) line(from, to components.Point, c color.Color) {
	p.stroke(from, to, 3.2, faded(gray(0), 0.3))
	p.stroke(from, to, 1.6, c)
}

func (p *pen) ring(centre components.Point, radius float64, c color.Color) {
	for _, edge := range outlined(polygon, boxAround(centre).grown(radius).oval()).edges {
		p.line(edge[0], edge[1], c)
	}
}

func (p *pen) blot(centre components.Point, radius float64, c color.Color) {
	var placed ebiten.GeoM
	placed.Scale(2*radius/discSide, 2*radius/discSide)
	placed.Translate(centre[0]-radius, centre[1]-radius)
	p.stamp(p.disc, placed, c)
}

func (p *pen) dot(centre components.Point, radius float64, c color.Color) {
	p.blot(centre, radius+1.5, gray(16))
	p.blot(centre, radius, c)
}

func (p *pen) square(centre components.Point, half int, c color.Color) {
	r := image.Rect(-half, -half, half, half).Add(image.Pt(int(math.Round(centre[0])), int(math.Round(centre[1]))))
	hud.Fill(p.screen, r.Inset(-1), gray(16))
	hud.Fill(p.screen, r, c)
}

// clipped returns the pixels of a loop, less what is behind the camera.
func (p *pen) clipped(loop ...components.Vec) (pixels []components.Point) {
	ahead := func(at components.Vec) float64 {
		if !p.camera.in3D() {
			return 1
		}
		return at.Sub(p.camera.sight.Eye).Dot(p.camera.sight.Forward) - 0.5*p.camera.space.UnitsPerMetre
	}
	keep := func(at components.Vec) {
		pixel, _ := p.camera.project(at)
		pixels = append(pixels, pixel)
	}
	for i, from := range loop {
		to := loop[(i+1)%len(loop)]
		a, b := ahead(from), ahead(to)
		if a >= 0 {
			keep(from)
		}
		if (a >= 0) != (b >= 0) {
			keep(from.Add(to.Sub(from).Mul(a / (a - b))))
		}
	}
	return pixels
}

// ends returns the pixels of the part of a segment that is ahead of the camera.
func (p *pen) ends(a, b components.Vec) (from, to components.Point, visible bool) {
	pixels := p.clipped(a, b)
	if len(pixels) == 0 {
		return from, to, false
	}
	return pixels[0], pixels[1], true
}

func (p *pen) segment(a, b components.Vec, c color.Color) {
	if from, to, visible := p.ends(a, b); visible {
		p.line(from, to, c)
	}
}

func (p *pen) placed(place placement, points ...components.Point) []components.Vec {
	positions := make([]components.Vec, len(points))
	for i, point := range points {
		positions[i] = p.camera.join(place.toMap(point), place.up)
	}
	return positions
}

func (p *pen) outline(edges [][2]components.Point, place placement, c color.Color) {
	for _, edge := range edges {
		ends := p.placed(place, edge[:]...)
		p.segment(ends[0], ends[1], c)
	}
}

// convex fills a convex loop.
func (p *pen) convex(loop []components.Vec, c color.Color) {
	pixels := p.clipped(loop...)
	if len(pixels) < 3 || p.misses(pixels...) {
		return
	}
	var tint ebiten.ColorScale
	tint.ScaleWithColor(c)
	var vertices []ebiten.Vertex
	var fan []uint16
	for i, pixel := range pixels {
		vertices = append(vertices, ebiten.Vertex{
			DstX: float32(pixel[0]), DstY: float32(pixel[1]), SrcX: discSide / 2, SrcY: discSide / 2,
			ColorR: tint.R(), ColorG: tint.G(), ColorB: tint.B(), ColorA: tint.A(),
		})
		if i >= 2 {
			fan = append(fan, 0, uint16(i-1), uint16(i))
		}
	}
	p.screen.DrawTriangles(vertices, fan, p.disc, &ebiten.DrawTrianglesOptions{ColorScaleMode: ebiten.ColorScaleModePremultipliedAlpha})
}

func (p *pen) fill(f *figure, place placement, c color.Color) {
	if f.form != polygon {
		for _, run := range f.runs {
			p.convex(p.placed(place, run.corners()...), c)
		}
		for _, loop := range f.loops {
			p.convex(p.placed(place, loop...), c)
		}
		return
	}
	var path vector.Path
	for _, loop := range f.loops {
		for i, pixel := range p.clipped(p.placed(place, loop...)...) {
			if i == 0 {
				path.MoveTo(float32(pixel[0]), float32(pixel[1]))
			}
			path.LineTo(float32(pixel[0]), float32(pixel[1]))
		}
		path.Close()
	}
	var options vector.DrawPathOptions
	options.ColorScale.ScaleWithColor(c)
	vector.FillPath(p.screen, &path, &vector.FillOptions{FillRule: vector.FillRuleEvenOdd}, &options)
}
