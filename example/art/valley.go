package art

import (
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/squall/squall/example/solid"
)

// valleyScale is the units of the valley's paintings in a metre.
const valleyScale = 30

// Valley is the river's scenery, as sprites and as models.
type Valley struct {
	// Ground is from above, and is also the texture of the land's model.
	Ground                   Sprite
	LogTop, FirTop, StoneTop Sprite
	Log, Fir                 *solid.Model
	Stones                   []*solid.Model // for each of ValleyStones
	earth                    Sprite
}

// ValleyGround returns the heights that the ground's mesh has.
func ValleyGround() func(Point) float64 {
	corner := ValleySize().Mul(-0.5)
	table := tabulated(ValleySize(), ValleyPitch, func(p Point) float64 { return ValleyHeight(p.Add(corner)) })
	return func(p Point) float64 { return table(p.Sub(corner)) }
}

// PaintValley paints it for some heights.
func PaintValley(height func(Point) float64) *Valley {
	size := ValleySize().Mul(valleyScale)
	c := newCanvas(size.Mul(-0.5), size, 1)
	field := func(step float64, f func(metres Point) float64) func(Point) float64 {
		table := tabulated(size, step, func(p Point) float64 { return f(p.Add(c.corner).Mul(1.0 / valleyScale)) })
		return func(p Point) float64 { return table(p.Sub(c.corner)) }
	}
	rise := func(p, way Point) float64 { return (height(p.Add(way)) - height(p.Sub(way))) / (2 * way.Len()) }
	steep := field(5, func(p Point) float64 { return math.Hypot(rise(p, Point{0.3, 0}), rise(p, Point{0, 0.3})) })
	sunward := field(5, func(p Point) float64 { return rise(p, Point{0.35, 0.45}) })
	patches := field(4, func(p Point) float64 { return Clouds(p.Mul(0.4), 4) })
	parched := field(6, func(p Point) float64 { return Clouds(p.Mul(0.16).Add(Point{5, 9}), 4) })
	// turf is the metres by which the ground is too high for the river to scour it.
	turf := field(4, func(p Point) float64 {
		reservoir := 1.1 * math.Exp(-(p[0]+12)*(p[0]+12)/40) * smooth(DamX+1, DamX-1, p[0])
		return height(p) - max(riverBed(p[0])+0.62+reservoir, 0.3) + 0.2*max(math.Abs(p[1]-RiverAt(p[0])[1])-5, 0)*smooth(18, 12, p[0])
	})
	c.fill(func(p Point) (Color, float64) {
		patch, fine := patches(p), Noise(p.Mul(0.35))
		pebble := cellAt(p.Mul(0.13))
		gravel := mix(Hex(0xa89878), Hex(0xd8c8a4), 0.6*pebble.tone+0.5*patch).Mul(0.72 + 0.28*smooth(0, 0.3, pebble.gap) + 0.12*(pebble.centre[1]-0.13*p[1]))
		gravel = mix(gravel, Hex(0xcdb98e).Mul(0.92+0.12*fine), smooth(0.45, 0.6, patch))
		grass := mix(Hex(0x3e5c30), Hex(0x82964c), 1.7*patch+0.3*fine-0.55)
		grass = mix(grass, Hex(0xa89c5c), 0.7*smooth(0.5, 0.72, parched(p)+0.12*(fine-0.5)))
		ground := mix(gravel, grass, smooth(-0.05, 0.08, turf(p)+0.5*(patch-0.5)+0.1*(fine-0.5)))
		if bare := smooth(0.95, 1.2, steep(p)+0.6*(patch-0.5)); bare > 0 {
			slab := cellAt(Point{p[0] * 0.11, p[1] * 0.045})
			ground = mix(ground, mix(Hex(0x6a6258), Hex(0xa89c88), slab.tone).Mul(0.6+0.4*smooth(0, 0.2, slab.gap)), bare)
		}
		return ground.Mul(1 + 0.34*math.Tanh(sunward(p))), 1
	})
	for range 70000 {
		if p := c.anywhere(); turf(p) > c.between(0, 0.3) && steep(p) < 0.9 {
			tip := mix(Hex(0x50743a), Hex(0xb0b868), c.Float64()).Mul(1 + 0.34*math.Tanh(sunward(p)))
			c.stroke(p, p.Add(Heading(c.between(-2.1, -0.8)).Mul(c.between(2, 6))), 1.5, 0.4, tip.Mul(0.65), tip)
		}
	}
	for range 2200 {
		switch p := c.anywhere(); {
		case math.Abs(turf(p)) < 0.25 && patches(p) < 0.52 && steep(p) < 0.7:
			paintRock(c, p, c.between(3, 9))
		case turf(p) > 0.3 && steep(p) < 0.7 && parched(p) < 0.42: // flowers, since a bush would lie flat in 3D
			petal := mix(Hex(0xf4f0e0), Hex(0xe8c850), smooth(0.45, 0.55, patches(p)))
			for range 5 {
				c.glow(p.Add(Point{c.between(-12, 12), c.between(-12, 12)}), 2, petal, 1)
			}
		}
	}
	for _, p := range ValleyFirs() {
		c.glow(p.Mul(valleyScale).Add(Point{14, 18}), 62, Hex(0x0c2014), 0.6)
	}
	v := &Valley{Ground: c.sprite(), LogTop: paintLog(), FirTop: paintFirTop(), StoneTop: paintBoulderTop(), earth: paintEarth()}
	v.Log, v.Fir = logModel(), spruceModel()
	for i, stone := range ValleyStones() {
		v.Stones = append(v.Stones, Boulder(1.25*stone.Radius, float64(i)))
	}
	return v
}

// Texture returns the image that the land's texels are in.
func (v *Valley) Texture() *ebiten.Image { return v.Ground.image }

// FromMetres returns the camera that draws the valley's sprites through one in metres.
func FromMetres(camera ebiten.GeoM) (scaled ebiten.GeoM) {
	scaled.Scale(1.0/valleyScale, 1.0/valleyScale)
	scaled.Concat(camera)
	return scaled
}

// InValley returns the place in its paintings of a point in metres.
func InValley(p Point) Point { return p.Mul(valleyScale) }

// Dig bares the earth round a point in metres.
func (v *Valley) Dig(at Point, radius float64) {
	var toTexels ebiten.GeoM
	toTexels.Translate(-v.Ground.corner[0], -v.Ground.corner[1])
	scale := radius * valleyScale / 32
	v.earth.Draw(v.Ground.image, Pose{At: InValley(at), Turn: 40 * at[0], Scale: Point{scale, scale}}, toTexels)
}

// LandPatch is the metres along a square of the land.
const LandPatch = 4.0

// Land returns the model of one such square of some heights, about its centre.
func (v *Valley) Land(centre Point, height func(Point) float64) *solid.Model {
	const side = LandPatch/ValleyPitch + 1
	m, middle := &solid.Model{}, height(centre)
	m.Sheet(side, side, func(across, down float64) solid.Vertex {
		offset := Point{across - 0.5, down - 0.5}.Mul(LandPatch)
		p := centre.Add(offset)
		fall := func(way Point) float64 { return height(p.Sub(way)) - height(p.Add(way)) }
		// So long a normal outweighs the triangles' own, which would differ from the next square's.
		normal := Vec{fall(Point{ValleyPitch, 0}), 2 * ValleyPitch, fall(Point{0, ValleyPitch})}.Mul(1000)
		texel := InValley(p.Mul(0.998)).Sub(v.Ground.corner)
		return solid.Vertex{At: Raised(offset, height(p)-middle), Normal: normal, Color: Color{1, 1, 1}, Texel: texel.Vec3(valleyScale * (height(p) + 0.2))}
	})
	return m
}

// paintLog lies along X, and is a metre long and a fifth of one thick.
func paintLog() Sprite {
	c := newCanvas(Point{-17, -5}, Point{34, 10}, 4)
	c.fill(func(p Point) (Color, float64) {
		across := p[1] / 3.1
		bark := mix(Hex(0x4c3420), Hex(0x9a7048), Noise(Point{p[0] * 0.25, p[1] * 1.8})).Mul(1.05 - 0.3*across - 0.3*across*across)
		return mix(bark, Hex(0xdcb880), smooth(14, 14.4, math.Abs(p[0]))), c.edge(min(3.1-math.Abs(p[1]), 15-math.Abs(p[0])-0.5*across*across))
	})
	return c.sprite()
}

// logModel lies along X, and is 1.6 m long.
func logModel() *solid.Model {
	m := &solid.Model{}
	// It is two sawn ends, and the bark between them. Each ring is a place along it and a radius.
	rings := [4]Point{{0.8, 0}, {0.8, 0.18}, {-0.8, 0.14}, {-0.8, 0}}
	for part, color := range [3]int{0xdcc498, 0x66523e, 0xdcc498} {
		m.Sheet(11, 2+2*(part%2), func(u, v float64) solid.Vertex {
			ring, ridge := rings[part].Add(rings[part+1].Sub(rings[part]).Mul(v)), int(10*u+0.5)%10
			out := Heading(2 * math.Pi * u).Mul(ring[1] * (0.88 + 0.24*hash(ridge, int(9+3*ring[0]))))
			shade := 0.55 + 0.45*float64(ridge%2) + 0.35*hash(ridge, int(20+3*ring[0]))
			return solid.Vertex{At: Vec{ring[0], out[0] + 0.05*ring[0]*ring[0], out[1]}, Color: Hex(color).Mul(shade)}
		})
	}
	return m
}

// spruceModel is 4.5 m tall.
func spruceModel() *solid.Model {
	m := &solid.Model{}
	tube(m, 4, 2, func(v float64) (Vec, float64, Color) { return Vec{0, 1.2 - 1.2*v, 0}, 0.14, Hex(0x5a4028) })
	for tier := range 4 {
		top := 2.2 + 0.8*float64(tier)
		m.Sheet(11, 2, func(u, v float64) solid.Vertex {
			bough := 1 - 0.3*float64(int(10*u+0.5)%2)
			out := Heading(-2*math.Pi*u + float64(tier)).Mul(v * (2.2 - 0.33*top) * bough)
			return solid.Vertex{At: Vec{out[0], top - 1.5*v*bough, out[1]}, Color: mix(Hex(0x1c4028), Hex(0x5c9448), v*bough*bough)}
		})
	}
	return m
}

func paintFirTop() Sprite {
	c := spriteCanvas(110, 110)
	for tier := range 5 {
		reach := 50 - 9.5*float64(tier)
		c.glow(Point{2, 3}, reach*1.15, Hex(0x06140c), 0.55)
		for bough := range 46 - 7*tier {
			way := Heading(2.4 * float64(bough+50*tier))
			green := mix(Hex(0x1c4428), Hex(0x5c9444), 0.12*float64(tier)+0.28-0.3*(0.6*way[0]+0.8*way[1])+c.between(-0.1, 0.1))
			c.stroke(way.Mul(0.2*reach), way.Mul(reach*c.between(0.75, 1)), 9, 0.8, green.Mul(0.6), green)
		}
	}
	return c.sprite()
}

// paintBoulderTop is a metre in radius.
func paintBoulderTop() Sprite {
	c := newCanvas(Point{-40, -40}, Point{80, 80}, 1.5)
	c.glow(Point{4, 5}, 36, Color{}, 0.5)
	c.lump(Point{}, Point{31, 29}, 0, Hex(0x9a9488), 0.8)
	return c.sprite()
}

func paintEarth() Sprite {
	c := spriteCanvas(72, 72)
	c.fill(func(p Point) (Color, float64) {
		clods := Clouds(p.Mul(0.3), 3)
		return mix(Hex(0x6a4c30), Hex(0xac8858), 1.4*clods-0.2), 0.6 * smooth(32, 20, p.Len()+24*(clods-0.5))
	})
	return c.sprite()
}
