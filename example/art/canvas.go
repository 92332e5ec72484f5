// Package art paints the example's scenery in code. It stands in for a game's own assets, and has
// nothing to do with Squall.
package art

import (
	"image"
	"math"
	"math/rand/v2"
	"runtime"
	"sync"
	"time"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/hajimehoshi/ebiten/v2"
)

// Point is a position in a scene's units.
type Point = mgl64.Vec2

// Color is sRGB from 0 to 1.
type Color = mgl64.Vec3

// Hex returns the colour 0xRRGGBB.
func Hex(rgb int) Color {
	return Color{float64(rgb >> 16), float64(rgb >> 8 & 255), float64(rgb & 255)}.Mul(1.0 / 255)
}

func mix(a, b Color, t float64) Color {
	t = clamp(t)
	return Color{a[0] + (b[0]-a[0])*t, a[1] + (b[1]-a[1])*t, a[2] + (b[2]-a[2])*t}
}

func clamp(x float64) float64 { return mgl64.Clamp(x, 0, 1) }

func smooth(from, to, x float64) float64 {
	t := clamp((x - from) / (to - from))
	return t * t * (3 - 2*t)
}

// Heading returns the unit vector at an angle.
func Heading(angle float64) Point { return Point{math.Cos(angle), math.Sin(angle)} }

// canvas is an image painted in a scene's units, at density pixels to the unit.
type canvas struct {
	pixels  *image.RGBA
	corner  Point
	density float64
	*rand.Rand
}

func newCanvas(corner, size Point, density float64) *canvas {
	pixels := image.NewRGBA(image.Rect(0, 0, int(size[0]*density), int(size[1]*density)))
	return &canvas{pixels, corner, density, rand.New(rand.NewPCG(7, 11))}
}

// spriteCanvas is centred on the origin.
func spriteCanvas(width, height float64) *canvas {
	return newCanvas(Point{-width / 2, -height / 2}, Point{width, height}, 2)
}

func (c *canvas) between(low, high float64) float64 { return low + (high-low)*c.Float64() }

func (c *canvas) anywhere() Point {
	size := c.pixels.Rect.Size()
	return c.corner.Add(Point{c.Float64() * float64(size.X), c.Float64() * float64(size.Y)}.Mul(1 / c.density))
}

func (c *canvas) anyHeading() Point { return Heading(c.between(0, 2*math.Pi)) }

// paint lays shade's colour and opacity over the pixels within reach of centre.
func (c *canvas) paint(centre Point, reach float64, shade func(p Point) (Color, float64)) {
	at, r := centre.Sub(c.corner).Mul(c.density), reach*c.density+1
	c.paintBox(image.Rect(int(at[0]-r), int(at[1]-r), int(at[0]+r)+1, int(at[1]+r)+1), shade)
}

func (c *canvas) paintBox(box image.Rectangle, shade func(p Point) (Color, float64)) {
	box = box.Intersect(c.pixels.Rect)
	for y := box.Min.Y; y < box.Max.Y; y++ {
		for x := box.Min.X; x < box.Max.X; x++ {
			color, alpha := shade(Point{c.corner[0] + (float64(x)+0.5)/c.density, c.corner[1] + (float64(y)+0.5)/c.density})
			if alpha <= 0 {
				continue
			}
			alpha = min(alpha, 1)
			pixel := c.pixels.Pix[c.pixels.PixOffset(x, y):][:4]
			for i, value := range [4]float64{color[0], color[1], color[2], 1} {
				pixel[i] = uint8(clamp(value)*alpha*255 + float64(pixel[i])*(1-alpha) + 0.5)
			}
		}
	}
}

// fill paints every pixel, on all cores.
func (c *canvas) fill(shade func(p Point) (Color, float64)) {
	const band = 64
	var painters sync.WaitGroup
	for y := 0; y < c.pixels.Rect.Dy(); y += band {
		painters.Go(func() { c.paintBox(image.Rect(0, y, c.pixels.Rect.Dx(), y+band), shade) })
		if runtime.GOOS == "js" {
			painters.Wait()
			breathe()
		}
	}
	painters.Wait()
}

// breathe lets a browser draw, which it does only while all of Go sleeps.
func breathe() {
	if runtime.GOOS == "js" {
		time.Sleep(time.Millisecond)
	}
}

// edge anti-aliases a shape that reaches so many units past the pixel.
func (c *canvas) edge(inside float64) float64 { return clamp(inside*c.density + 0.5) }

// glow paints a soft spot: a shadow if it is dark.
func (c *canvas) glow(centre Point, radius float64, color Color, opacity float64) {
	c.paint(centre, radius, func(p Point) (Color, float64) {
		return color, opacity * smooth(radius, 0.2*radius, p.Sub(centre).Len())
	})
}

// stroke paints a line with round ends that goes from one width and colour to another.
func (c *canvas) stroke(from, to Point, startWidth, endWidth float64, start, end Color) {
	along := to.Sub(from)
	perLength := 1 / (along.Dot(along) + 1e-9)
	c.paint(from.Add(along.Mul(0.5)), (along.Len()+max(startWidth, endWidth))/2, func(p Point) (Color, float64) {
		x, y := p[0]-from[0], p[1]-from[1]
		t := clamp((x*along[0] + y*along[1]) * perLength)
		x, y = x-along[0]*t, y-along[1]*t
		alpha := c.edge((startWidth+(endWidth-startWidth)*t)/2 - math.Sqrt(x*x+y*y))
		if alpha == 0 {
			return start, 0
		}
		return mix(start, end, t), alpha
	})
}

// lump paints a dome lit from the top left. Roughness 0 is a smooth ellipse; 1 is a boulder.
func (c *canvas) lump(centre, radii Point, turn float64, color Color, roughness float64) {
	unturn, grain := mgl64.Rotate2D(-turn), c.anyHeading().Mul(40)
	c.paint(centre, max(radii[0], radii[1])*(1+0.3*roughness), func(p Point) (Color, float64) {
		q := unturn.Mul2x1(p.Sub(centre))
		q = Point{q[0] / radii[0], q[1] / radii[1]}
		tilt, tone, out := unturn.Transpose().Mul2x1(q), 1.0, q.Len()
		if out > 1.1+0.3*roughness {
			return color, 0
		}
		if roughness > 0 {
			out *= 1 + 0.5*roughness*(Noise(q.Mul(1.2).Add(grain))-0.5)
			facet := cellAt(tilt.Mul(1.5).Add(grain))
			tilt = tilt.Add(facet.centre.Sub(grain).Mul(1 / 1.5).Sub(tilt).Mul(0.7 * roughness))
			tone = 1 + 0.4*roughness*(Clouds(p.Mul(0.22), 3)-0.5)
		}
		light := 0.9 - 0.3*(tilt[0]*0.65+tilt[1]*0.85) - 0.2*out*out*out
		return color.Mul(light * tone), c.edge((1 - out) * min(radii[0], radii[1]))
	})
}

func (c *canvas) sprite() Sprite {
	return Sprite{ebiten.NewImageFromImage(c.pixels), c.corner, c.density}
}

// Sprite is a finished painting that knows its place.
type Sprite struct {
	image   *ebiten.Image
	corner  Point
	density float64
}

// Pose places a sprite. The zero Pose leaves it where it was painted.
type Pose struct {
	At    Point
	Turn  float64
	Scale Point // zero is 1 each way
	Tint  ebiten.ColorScale
}

// Draw shows the sprite through a camera.
func (s Sprite) Draw(dst *ebiten.Image, pose Pose, camera ebiten.GeoM) {
	options := ebiten.DrawImageOptions{Filter: ebiten.FilterLinear, ColorScale: pose.Tint, DisableMipmaps: true}
	options.GeoM.Scale(1/s.density, 1/s.density)
	options.GeoM.Translate(s.corner[0], s.corner[1])
	if pose.Scale != (Point{}) {
		options.GeoM.Scale(pose.Scale[0], pose.Scale[1])
	}
	options.GeoM.Rotate(pose.Turn)
	options.GeoM.Translate(pose.At[0], pose.At[1])
	options.GeoM.Concat(camera)
	dst.DrawImage(s.image, &options)
}

// Shadow returns a tint that turns a sprite into its shadow.
func Shadow(opacity float32) ebiten.ColorScale {
	var tint ebiten.ColorScale
	tint.Scale(0, 0, 0, opacity)
	return tint
}
