package lightning

import (
	"image/color"
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/gpu"
	"github.com/squall/squall/internal/render/viewport"
)

const (
	// leastRadius is the thinnest that a bolt is drawn, in pixels. Thinner ones dim instead, so
	// they do not flicker as they cross pixels.
	leastRadius = 0.95
	mostRadius  = 400
	// boltReach is how many radii from a bolt its light ends.
	boltReach = 3
	// hueSteps is those of each channel, so that a colour fits in one float.
	hueSteps = 32
)

func packHue(c color.RGBA) float32 {
	step := func(channel uint8) int { return int(channel) * hueSteps / 256 }
	return float32((step(c.R)*hueSteps+step(c.G))*hueSteps + step(c.B))
}

// insidePlanes returns how far a joint is inside the near plane and each side of the picture, with
// room for its light to reach in.
func (t *tracer) insidePlanes(j *joint) [5]float64 {
	size := t.port.Size
	margin := boltReach * (j.width/2*t.port.Focal + leastRadius/t.scale*j.Depth)
	return [5]float64{j.Depth - viewport.NearPlane, j.X + margin, j.Y + margin, size.X*j.Depth - j.X + margin, size.Y*j.Depth - j.Y + margin}
}

// addSegment clips a segment, as Liang and Barsky do, and pairs it with the last if it can.
func (t *tracer) addSegment(from, to joint) {
	first, last := 0.0, 1.0
	ends := t.insidePlanes(&to)
	for i, start := range t.insidePlanes(&from) {
		switch end := ends[i]; {
		case start < 0 && end < 0:
			last = -1
		case start < 0:
			first = max(first, start/(start-end))
		case end < 0:
			last = min(last, start/(start-end))
		}
	}
	if first > 0 || last < 1 {
		t.flush()
		if first >= last {
			return
		}
		from, to = from.towards(to, first), from.towards(to, last)
	}
	if t.holding == 0 {
		t.hold(&from)
	}
	t.hold(&to)
	if t.holding == len(t.held) || last < 1 {
		t.flush()
	}
}

func (t *tracer) hold(j *joint) {
	t.held[t.holding] = *j
	t.holding++
}

// look is what bolt.kage takes of one end of a quad.
type look struct{ radius, brightness, perDepth float64 }

func (t *tracer) lookOf(j *joint) look {
	radius := j.width / 2 * t.port.Focal * t.scale / j.Depth
	drawn := geom.Clamp(math.Sqrt(radius*radius+leastRadius*leastRadius), 0, mostRadius)
	return look{drawn, j.brightness * min(radius/drawn, 1), 1 / j.Depth}
}

// flush covers the held segments with one quad that lies along them.
func (t *tracer) flush() {
	if t.holding == 0 {
		return
	}
	first, last := &t.held[0], &t.held[t.holding-1]
	t.holding = 0
	start := t.to.Apply(first.Pixel())
	middle, end := t.to.Apply(t.held[1].Pixel()).Sub(start), t.to.Apply(last.Pixel()).Sub(start)
	looks := [2]look{t.lookOf(first), t.lookOf(last)}

	length := end.Len()
	along := geom.Pt(end.X+1e-9, end.Y).Mul(1 / (length + 1e-9))
	bend := geom.Pt(middle.Dot(along), along.Cross(middle))
	box := geom.Box{Min: geom.Pt(min(bend.X, 0), min(bend.Y, 0)), Max: geom.Pt(max(bend.X, length), max(bend.Y, 0))}
	box = box.Grow(boltReach*max(looks[0].radius, looks[1].radius) + gpu.CornerSlack)
	corners := t.mesh.Quad(box, geom.Along(along, start), ebiten.Vertex{
		ColorR: float32(middle.X), ColorG: float32(middle.Y), ColorB: float32(end.X), ColorA: float32(end.Y), Custom3: t.hue,
	})
	for i := range corners {
		c, look := &corners[i], &looks[i%2]
		// The engine moves corners to thirds of a pixel, which would drag the bolt along.
		c.DstX, c.DstY = float32(math.Floor(float64(c.DstX)+0.5)), float32(math.Floor(float64(c.DstY)+0.5))
		c.SrcX, c.SrcY = c.DstX-float32(start.X), c.DstY-float32(start.Y)
		c.Custom0, c.Custom1, c.Custom2 = float32(look.radius), float32(look.brightness), float32(look.perDepth)
	}
	t.covered = t.covered.Union(geom.Box{Min: start, Max: start}.Grow(box.Size().X + box.Size().Y))
}
