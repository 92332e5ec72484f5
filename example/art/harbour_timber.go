package art

import "math"

func oldTimber(p, board Point) Color { return planking(p, board, Hex(0xb08c60), Hex(0xa89c88)) }

// buildPier adds the deck and its posts, whose feet go to the model under water.
func buildPier(over, under mason) {
	corner, size := PierDeck()
	const thickness = 0.28
	beam := func(p, _ Point) Color { return oldTimber(p, Point{2.5, thickness}).Mul(0.7) }
	over.block(Raised(corner, QuayTop-thickness), Raised(size, thickness), beam, func(p, _ Point) Color {
		if edge := min(p[0], size[0]-p[0]); edge < 0.16 { // the kerb
			return oldTimber(Point{p[1], edge + 0.03}, Point{2.5, 0.2}).Mul(0.82)
		}
		nail := smooth(0.045, 0.02, Point{math.Abs(p[0]-size[0]/2) - 0.8, repeated(p[1]-0.135, 0.27)}.Len())
		trodden := 1.12 - 0.1*math.Abs(p[0]-size[0]/2)
		return oldTimber(p, Point{9, 0.27}).Mul(trodden * (1 - 0.5*nail))
	})
	for i, at := range PierPosts() {
		head := QuayTop + 0.45 + 0.2*hash(i, 3)
		buildPost(over, at, head, 0)
		buildPost(under, at, 0, HarbourBed(at))
		tube(over.Model, 6, 2, func(v float64) (Vec, float64, Color) {
			return Raised(at, head+0.06*(1-v)), v * PostWidth / 2, Hex(0xe4dcc8)
		})
	}
}

func buildPost(m mason, at Point, top, bottom float64) {
	height := func(v float64) float64 { return top + v*(bottom-top) }
	m.curved(7, 4, Point{math.Pi * PostWidth, top - bottom}, func(u, v float64) Vec {
		return Raised(at.Add(Heading(-2*math.Pi*u).Mul(PostWidth/2)), height(v))
	}, func(u, v float64) Color {
		wood := Hex(0x86684a).Mul(0.7 + 0.5*Noise(Point{14*u + at[1], height(v)}))
		return tidemarked(wood, Point{u + at[1], height(v)})
	})
}

func paintGateOutline() Sprite {
	c := newCanvas(Point{-0.5, -0.75}, Point{GateLength + 1, 1.5}, 12)
	c.fill(func(p Point) (Color, float64) {
		return Color{}, smooth(-0.2, 0.2, min(GateThickness/2-math.Abs(p[1]), p[0], GateLength-p[0]))
	})
	return c.sprite()
}

// buildGateLeaf adds tarred planks with iron straps, and a walkway with a white rail.
func buildGateLeaf(m mason) {
	const top, bottom = QuayTop - 0.15, -0.25
	m.block(Vec{0, bottom, -GateThickness / 2}, Vec{GateLength, top - bottom, GateThickness}, func(p, _ Point) Color {
		wood := planking(Point{p[1], p[0]}, Point{9, 0.3}, Hex(0xa07450), Hex(0x88745c))
		strap := max(smooth(0.08, 0.05, math.Abs(repeated(p[1]-0.2, 0.7))), smooth(0.08, 0.05, math.Abs(p[1]-0.2-p[0]*0.35)))
		return tidemarked(mix(wood, Hex(0x2c2a2a), strap), Point{p[0], top - p[1]})
	}, func(p, _ Point) Color { return oldTimber(p, Point{9, GateThickness / 2}) })
	white := Hex(0xf4f0e4)
	for i := range 3 {
		pole(m, Vec{0.2 + 1.3*float64(i), top, -0.15}, 0.85, 0.045, white)
	}
	m.Box(Vec{GateLength / 2, top + 0.85, -0.15}, Vec{2.75, 0.08, 0.08}, white)
}
