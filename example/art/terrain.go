package art

import (
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/squall/squall/example/solid"
)

// Terrain is land for a 3D scene, centred on the origin.
type Terrain struct {
	Size   Point // in metres
	Height func(Point) float64
	// Ground is the land from above. It is also the model's texture.
	Ground Sprite

	snowLine float64
}

// HillyIsland is IslandHeight with a crag on it.
func HillyIsland(p Point) float64 {
	height := IslandHeight(p)
	crag := math.Exp(-(p[0]+4)*(p[0]+4)/110 - (p[1]+5)*(p[1]+5)/48)
	return height + smooth(0.8, 2.2, height)*crag*(4+9*Clouds(p.Mul(0.16), 3))
}

// Peaks is a range of mountains 4 km across and 1 km high.
func Peaks(p Point) float64 {
	ridges, weight, at := 0.0, 1.0, p.Mul(0.0021).Add(Point{31, 17})
	for range 5 {
		ridges += weight * (0.5 - math.Abs(2*Noise(at)-1))
		at, weight = Point{1.6*at[0] - 1.2*at[1], 1.2*at[0] + 1.6*at[1]}, weight*0.48
	}
	height := 0.0
	for _, peak := range [...]Vec{{-420, 1020, 150}, {230, 800, 520}, {620, 930, -700}, {-60, 760, -900}, {-1000, 720, -500}} {
		height = max(height, peak[1]*math.Exp(-math.Hypot(p[0]-peak[0], p[1]-peak[2])/700))
	}
	return 30 + height*(1+0.3*ridges)
}

// PaintTerrain paints sand, turf and rock by height and steepness, and snow from a height up.
func PaintTerrain(size Point, height func(Point) float64, snowLine float64) *Terrain {
	const texels = 1100
	corner, grain := size.Mul(-0.5), size[0]/texels
	table := tabulated(size, 2*grain, func(p Point) float64 { return height(p.Add(corner)) })
	t := &Terrain{Size: size, snowLine: snowLine, Height: func(p Point) float64 { return table(p.Sub(corner)) }}
	c := newCanvas(corner, size, 1/grain)
	c.fill(func(p Point) (Color, float64) {
		h, texel := t.Height(p), p.Mul(1/grain)
		patch, fine := Clouds(texel.Mul(0.028), 4), Clouds(texel.Mul(0.3), 3)
		east, south := t.Height(p.Add(Point{3 * grain, 0})), t.Height(p.Add(Point{0, 3 * grain}))
		steep := Point{east - h, south - h}.Len() / (3 * grain)
		sand := mix(Hex(0xf6e6bc), Hex(0xe4cb98), patch).Mul(0.95 + 0.09*fine)
		weed := smooth(0.56, 0.64, patch+0.1*fine-0.05) * smooth(-1.2, -2.4, h)
		turf := mix(Hex(0x2c5822), Hex(0x7ca43c), 1.5*patch+fine-0.8)
		ground := mix(mix(sand, Hex(0x50684a), 0.55*weed), turf, smooth(-0.1, 0.15, h-0.65-0.9*patch-0.4*fine))
		// Ledges follow the height, so they are not drawn out down a cliff as the noise is.
		ledge := Noise(Point{h/(5*grain) + 7*patch, texel[0]*0.05 + texel[1]*0.03})
		rock := mix(Hex(0x585450), Hex(0xb4a892), 0.55*fine+0.6*ledge-0.1)
		if bare := smooth(0.95, 1.08, steep+0.9*(fine-0.5)+1.5*smooth(0.3*snowLine, 0.8*snowLine, h)); bare > 0 {
			side := Point{texel[0]*0.075 + texel[1]*0.05 + 0.5*fine, h/(17*grain) + 2*patch}
			slab := cellAt(side)
			ground = mix(ground, rock.Mul((0.88+0.3*slab.tone+0.35*(side[1]-slab.centre[1]))*(0.72+0.28*smooth(0, 0.3, slab.gap))), bare)
		}
		return mix(ground, Hex(0xfafcff), smooth(0, 0.1, h/snowLine-0.62-0.46*steep+0.3*(fine-0.5)+0.7*(patch-0.5)+0.25*(ledge-0.5))), 1
	})
	t.Ground = c.sprite()
	return t
}

// Texture returns the image that the model's texels are in.
func (t *Terrain) Texture() *ebiten.Image { return t.Ground.image }

// Model returns a mesh of so many vertices along X, which are closest together in the middle.
func (t *Terrain) Model(cols int) *solid.Model {
	m := &solid.Model{}
	m.Sheet(cols, int(float64(cols)*t.Size[1]/t.Size[0]), func(u, v float64) solid.Vertex {
		spread := func(x float64) float64 { return 0.497 * x * (0.42 + 0.58*x*x*x*x) }
		return t.vertexAt(Point{spread(2*u-1) * t.Size[0], spread(2*v-1) * t.Size[1]})
	})
	return m
}

func (t *Terrain) vertexAt(p Point) solid.Vertex {
	h := t.Height(p)
	// Snowfields throw the sky's blue light onto each other.
	bounce := mix(Color{1, 1, 1}, Color{1.32, 1.36, 1.62}, smooth(0.4, 1.1, h/t.snowLine))
	return solid.Vertex{At: Vec{p[0], h, p[1]}, Color: bounce, Texel: p.Sub(t.Ground.corner).Vec3(h).Mul(t.Ground.density)}
}
