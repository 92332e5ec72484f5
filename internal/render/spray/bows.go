package spray

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/squall/squall/internal/frame"
	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/hash"
)

const (
	bowSeconds = 0.75
	// bowBudget is the puffs that all the bows in a picture have between them.
	bowBudget = 500
)

// addBows adds each hull's bow wave, and what it throws as it slams.
func (p *Pass) addBows() {
	bows, wanted := p.draw.Frame.Bows, 0.0
	for i := range bows {
		wanted += p.puffsFor(&bows[i])
	}
	for i := range bows {
		if count := p.puffsFor(&bows[i]) * min(bowBudget/wanted, 1); count > 0 {
			p.addBow(&bows[i], count)
		}
	}
}

// puffsFor returns how many a bow would have alone.
func (p *Pass) puffsFor(b *frame.Bow) float64 {
	port := p.draw.Port
	if b.Water.Look != p.draw.Water {
		return 0
	}
	clip := port.Project(p.fromEye(b.At, b.Surface))
	if clip.Depth < 0.5 {
		return 0
	}
	pixels := b.Beam * port.Focal / clip.Depth
	if !port.Pixels().Grow(4 * pixels).Holds(clip.Pixel()) {
		return 0
	}
	return min(1.2*max(pixels-6, 0), 72)
}

func (p *Pass) addBow(b *frame.Bow, count float64) {
	speed, abeam := b.Through.Len(), geom.Pt(-b.Ahead.Y, b.Ahead.X)
	// Water climbs a stem by about its stagnation head.
	wave, slam := min(0.25*speed*speed/(2*frame.Gravity), 0.3*b.Beam), b.Slam*b.Beam
	size, strength := min(0.1*b.Beam+0.25*wave, 0.2*b.Beam), geom.Smoothstep(0.02, 0.1, wave+slam)
	// A slow hull's puffs hardly part, and at full size would pile up into a ball.
	size *= geom.Lerp(0.3, 1, geom.Smoothstep(0.1, 0.45, wave+slam))
	for n := 0.0; n < count; n++ {
		age, seed := p.cycle(hash.Key(b.Serial).With(int(n)), bowSeconds)
		side, aft, vigour := float64(int(n)%2*2-1), seed.Float(1), seed.Float(2)
		thrown := vigour * vigour * (0.9*wave + 1.1*slam)
		out := b.Beam*(0.08+0.4*math.Sqrt(aft)) + age*(0.2*b.Beam+0.12*speed+thrown)
		back := 0.3*b.Length*aft + 0.45*speed*age*bowSeconds
		p.add(&puff{
			at: b.At.Sub(b.Ahead.Mul(back)).Add(abeam.Mul(side * out)), height: b.Surface + (0.5*wave+thrown)*arc(age), seed: seed,
			smear:  mgl64.Vec3{side*abeam.X - b.Ahead.X, side*abeam.Y - b.Ahead.Y, 1 - 2*age}.Mul(size),
			radius: (size + 0.22*thrown) * (0.6 + age), solidity: 0.85 - math.Sqrt(age)*(0.25+0.5*vigour), opacity: strength * lifelong(age) * min(count-n, 1),
		})
	}
}
