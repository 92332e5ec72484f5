package render

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/squall/squall/internal/frame"
	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/sim/bolt"
)

const (
	// leastRadius is the thinnest that a bolt is drawn, in pixels. Thinner ones dim instead, so
	// they do not flicker as they cross pixels.
	leastRadius = 0.95
	// leastSegment is the pixels under which a strand's halvings are left out.
	leastSegment = 2.6
	// sparkLife is how long a spark falls, in seconds.
	sparkLife = 0.45
	// shimmerWaves is how many run down a shape at once.
	shimmerWaves = 5
)

// joint is a point of a strand as a lens sees it.
type joint struct {
	sighting
	width, brightness float64 // metres, and 1 for a steady burn
}

// boltTracer turns bolts into the quads of bolt.kage.
type boltTracer struct {
	mesh    *Mesh
	lens    *lens
	to      geom.Affine // from the picture's pixels
	scale   float64     // of that
	flip    float64     // −1 mirrors in the level
	level   float64
	hue     float32
	covered geom.Box
	held    [3]joint
	holding int
}

// traceBolts fills the mesh with every bolt, upright or mirrored in a level, and returns what it covers.
func (v *View) traceBolts(pass *Pass, to geom.Affine, flip, level float64) geom.Box {
	v.bolts.Reset()
	t := boltTracer{mesh: &v.bolts, lens: &pass.lens, to: to, scale: to.Stretch(), flip: flip, level: level, covered: geom.Nowhere()}
	for _, b := range pass.Frame.Bolts {
		t.hue = float32(int(b.Color.R>>3)<<10 | int(b.Color.G>>3)<<5 | int(b.Color.B>>3))
		for i := range b.Strands {
			t.trace(pass.Frame, b, &b.Strands[i])
			if b.Strands[i].Generation == 1 && b.Burnt > 0 && flip > 0 {
				t.sparks(b, &b.Strands[i])
			}
		}
	}
	return t.covered
}

func (t *boltTracer) see(at *mgl64.Vec3) sighting {
	eye := &t.lens.eye
	return t.lens.see(at[0]-eye[0], at[1]-eye[1], t.level+t.flip*(at[2]-t.level)-eye[2])
}

func (t *boltTracer) trace(f *frame.Frame, b *frame.Lightning, s *bolt.Strand) {
	points, brightness, left := b.Points[s.First:s.First+s.Segments+1], b.Channel, 1.0
	if s.Generation > 0 {
		// Forks of forks go first, so that none is left hanging in the air.
		brightness, left = b.Branches, 1-b.Burnt*math.Pow(2.5, float64(s.Generation-1))
	}
	if left <= 0 || brightness <= 0 || points[0].Growth >= b.Grown {
		return
	}
	depth := 1.0
	if !t.lens.flat {
		depth = max(min(t.see(&points[0].At).depth, t.see(&points[s.Segments].At).depth)-s.Length/4, nearest)
	}
	pixels, stride := s.Length/float64(s.Segments)*t.lens.focal*t.scale/depth, 1
	for stride < 1<<s.Depth && pixels*float64(stride) < leastSegment {
		stride *= 2
	}
	at := func(i int) joint {
		share := float64(i) / float64(s.Segments)
		j := joint{t.see(&points[i].At), b.Width * s.WidthAt(share), brightness * s.WidthAt(share) * f.ClearOfCloud(&points[i].At)}
		j.width *= t.slimming(b, j.depth)
		if s.Generation == 0 && b.Shimmer > 0 { // whole waves, so that the bolt's total light holds still
			j.brightness *= 1 + b.Shimmer*math.Sin(2*math.Pi*shimmerWaves*share-b.ShimmerPhase)
		}
		if b.Grown < 1 { // the leader's tip is its brightest part
			j.brightness *= 1 + 2*max(1-(b.Grown-points[i].Growth)*12, 0)
		}
		if left < 1 && left-share < 0.15 { // and so is the end that is burning away
			j.brightness *= 2 - (left-share)/0.15
		}
		return j
	}
	last := at(0)
	for i := stride; i <= s.Segments; i += stride {
		next, before := at(i), &points[i-stride]
		share := min((b.Grown-before.Growth)/(points[i].Growth-before.Growth+1e-300), (left*float64(s.Segments)-float64(i-stride))/float64(stride))
		if share < 1 {
			t.segment(last, last.towards(next, share))
			break
		}
		t.segment(last, next)
		last = next
	}
	t.flush()
}

func (t *boltTracer) slimming(b *frame.Lightning, depth float64) float64 {
	if most := t.lens.size.Y / 200 * max(depth, nearest) / t.lens.focal; b.Slender && b.Width > most {
		return most / b.Width
	}
	return 1
}

// sparks draws those that have dropped from a fork as it burns.
func (t *boltTracer) sparks(b *frame.Lightning, s *bolt.Strand) {
	for n := range 5 {
		d := s.Key.With(1000 + n)
		share := d.Float(0)
		age := (b.Burnt - (1 - share)) * b.BurnTime / sparkLife
		if age <= 0 || age >= 1 {
			continue
		}
		at := func(age float64) joint {
			flown := mgl64.Vec3(d.Triple()).Mul(0.018 * age).Sub(mgl64.Vec3{0, 0, 0.05 * age * age})
			place := b.Points[s.First+int(share*float64(s.Segments))].At.Add(flown.Mul(b.Length))
			seen := t.see(&place)
			return joint{seen, 0.4 * b.Width * t.slimming(b, seen.depth), 0.7 * b.Branches * (1 - age)}
		}
		t.segment(at(max(age-0.08, 0)), at(age))
		t.flush()
	}
}

func (j joint) towards(k joint, share float64) joint {
	lerp := func(a, b float64) float64 { return geom.Lerp(a, b, share) }
	return joint{sighting{lerp(j.x, k.x), lerp(j.y, k.y), lerp(j.depth, k.depth)}, lerp(j.width, k.width), lerp(j.brightness, k.brightness)}
}

// segment adds what is before the near plane and near the picture, pairing it with the last if it can.
func (t *boltTracer) segment(from, to joint) {
	size, first, last := t.lens.size, 0.0, 1.0
	// Each plane is how far inside a joint is. A bolt shows from three radii outside the picture.
	inside := func(j *joint) [5]float64 {
		margin := 1.5*j.width*t.lens.focal + 3*leastRadius/t.scale*j.depth
		return [5]float64{j.depth - nearest, j.x + margin, j.y + margin, size.X*j.depth - j.x + margin, size.Y*j.depth - j.y + margin}
	}
	ends := inside(&to)
	for i, start := range inside(&from) {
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
		if t.flush(); first >= last {
			return
		}
		from, to = from.towards(to, first), from.towards(to, last)
	}
	if t.holding == 0 {
		t.held[0], t.holding = from, 1
	}
	if t.held[t.holding], t.holding = to, t.holding+1; t.holding == 3 || last < 1 {
		t.flush()
	}
}

// flush covers the held segments with one quad that lies along them.
func (t *boltTracer) flush() {
	if t.holding == 0 {
		return
	}
	ends := [2]*joint{&t.held[0], &t.held[t.holding-1]}
	start := t.to.Apply(ends[0].pixel())
	middle, end := t.to.Apply(t.held[1].pixel()).Sub(start), t.to.Apply(ends[1].pixel()).Sub(start)
	t.holding = 0
	like, reach := ebiten.Vertex{ColorR: float32(middle.X), ColorG: float32(middle.Y), ColorB: float32(end.X), ColorA: float32(end.Y), Custom3: t.hue}, 0.0
	var looks [2][3]float32
	for i, j := range ends {
		radius := j.width / 2 * t.lens.focal * t.scale / j.depth
		drawn := geom.Clamp(math.Sqrt(radius*radius+leastRadius*leastRadius), 0, 400)
		looks[i], reach = [3]float32{float32(drawn), float32(j.brightness * min(radius/drawn, 1)), float32(1 / j.depth)}, max(reach, 3*drawn)
	}
	length := end.Len()
	along := geom.Pt(end.X+1e-9, end.Y).Mul(1 / (length + 1e-9))
	bend := geom.Pt(middle.Dot(along), along.Cross(middle))
	box := geom.Box{Min: geom.Pt(min(bend.X, 0), min(bend.Y, 0)), Max: geom.Pt(max(bend.X, length), max(bend.Y, 0))}.Grow(reach + 0.3)
	corners := t.mesh.Quad(box, geom.Affine{X: along, Y: geom.Pt(-along.Y, along.X), Origin: start}, like)
	for i := range corners {
		c, look := &corners[i], &looks[i&1]
		// The engine moves corners to thirds of a pixel, which would drag the bolt along.
		c.DstX, c.DstY = float32(math.Floor(float64(c.DstX)+0.5)), float32(math.Floor(float64(c.DstY)+0.5))
		c.SrcX, c.SrcY, c.Custom0, c.Custom1, c.Custom2 = c.DstX-float32(start.X), c.DstY-float32(start.Y), look[0], look[1], look[2]
	}
	t.covered = t.covered.Union(geom.Box{Min: start, Max: start}.Grow(box.Size().X + box.Size().Y))
}
