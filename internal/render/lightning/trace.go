package lightning

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/squall/squall/internal/frame"
	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/gpu"
	"github.com/squall/squall/internal/render/viewport"
	"github.com/squall/squall/internal/sim/bolt"
)

const (
	// leastSegment is the pixels under which a strand's halvings are left out.
	leastSegment = 2.6
	// shimmerWaves is how many run down a shape at once.
	shimmerWaves = 5
	// tipLength and emberLength are the shares of a bolt's growth, and of a burning fork, that flare.
	tipLength, emberLength = 1.0 / 12, 0.15

	sparksPerFork = 5
	sparkLife     = 0.45 // seconds
)

// joint is a point of a strand as a camera sees it.
type joint struct {
	viewport.Clip
	width, brightness float64 // metres, and 1 for a steady burn
}

func (j joint) towards(k joint, share float64) joint {
	return joint{j.Towards(k.Clip, share), geom.Lerp(j.width, k.width, share), geom.Lerp(j.brightness, k.brightness, share)}
}

// tracer turns bolts into the quads of bolt.kage.
type tracer struct {
	mesh     *gpu.Mesh
	port     *viewport.Viewport
	to       geom.Affine // from the viewport's pixels
	mirrored bool        // in the level
	level    float64

	scale   float64             // of to
	moved   viewport.Relocation // of the bolt in hand
	hue     float32
	covered geom.Box
	held    [3]joint // of the quad in hand
	holding int
}

// traceAll fills the mesh with every bolt, and returns what it covers.
func (t *tracer) traceAll(f *frame.Frame) geom.Box {
	t.mesh.Reset()
	t.scale, t.covered = t.to.Stretch(), geom.Nowhere()
	for _, b := range f.Bolts {
		t.hue, t.moved = packHue(b.Color), t.port.Relocate(f, &b.Landing)
		for i := range b.Strands {
			strand := &b.Strands[i]
			t.traceStrand(f, b, strand)
			if strand.Generation == 1 && b.Burnt > 0 && !t.mirrored {
				t.traceSparks(b, strand)
			}
			if strand.IsRoot() && b.Flare > 0 {
				t.traceFlare(b, strand)
			}
		}
	}
	return t.covered
}

func (t *tracer) project(at *mgl64.Vec3) viewport.Clip {
	x, y, height := t.moved.Apply(at)
	eye := &t.port.Eye
	if t.mirrored {
		height = 2*t.level - height
	}
	return t.port.Project(x-eye[0], y-eye[1], height-eye[2])
}

// strideAlong returns how many of a strand's segments to draw as one.
func (t *tracer) strideAlong(s *bolt.Strand, points []bolt.Point) int {
	depth := 1.0
	if !t.port.Flat {
		nearerEnd := min(t.project(&points[0].At).Depth, t.project(&points[s.Segments].At).Depth)
		depth = max(nearerEnd-s.Length/4, viewport.NearPlane)
	}
	pixels, stride := t.moved.Scale*s.Length/float64(s.Segments)*t.port.Focal*t.scale/depth, 1
	for stride < 1<<s.Depth && pixels*float64(stride) < leastSegment {
		stride *= 2
	}
	return stride
}

func (t *tracer) traceStrand(f *frame.Frame, b *frame.Lightning, s *bolt.Strand) {
	points := b.Points[s.First : s.First+s.Segments+1]
	brightness, unburnt := b.Channel, s.Unburnt(b.Burnt)
	if s.Generation > 0 {
		brightness = b.Branches
	}
	if unburnt <= 0 || brightness <= 0 || points[0].Growth >= b.Grown {
		return
	}
	jointAt := func(i int) joint {
		share := float64(i) / float64(s.Segments)
		taper := s.WidthAt(min(share/unburnt, 1)) // so that what is left stays pointed
		overFoot := points[i].At.Sub(b.Foot)      // the deck is round the origin if a bolt roams
		j := joint{Clip: t.project(&points[i].At), brightness: brightness * taper * f.ClearOfCloud(&overFoot)}
		j.width = t.widthAt(b, j.Depth) * taper
		if s.Generation == 0 && b.Shimmer > 0 { // whole waves, so that the bolt's total light holds still
			j.brightness *= 1 + b.Shimmer*math.Sin(2*math.Pi*shimmerWaves*share-b.ShimmerPhase)
		}
		if b.Grown < 1 { // the leader's tip is its brightest part
			j.brightness *= 1 + 2*max(1-(b.Grown-points[i].Growth)/tipLength, 0)
		}
		if unburnt < 1 && unburnt-share < emberLength { // and so is the end that is burning away
			j.brightness *= 2 - (unburnt-share)/emberLength
		}
		return j
	}
	stride, last := t.strideAlong(s, points), jointAt(0)
	for i := stride; i <= s.Segments; i += stride {
		next, before := jointAt(i), points[i-stride].Growth
		grown := (b.Grown - before) / (points[i].Growth - before + 1e-300)
		left := (unburnt*float64(s.Segments) - float64(i-stride)) / float64(stride)
		if share := min(grown, left); share < 1 {
			t.addSegment(last, last.towards(next, share))
			break
		}
		t.addSegment(last, next)
		last = next
	}
	t.flush()
}

// widthAt returns a bolt's width at a depth. A slender one is at most a 200th of the picture's height.
func (t *tracer) widthAt(b *frame.Lightning, depth float64) float64 {
	width := b.Width * t.moved.Scale
	if t.port.IsCoarse() { // any thinner, and it would dim
		return max(width, 1.3*max(depth, viewport.NearPlane)/t.port.Focal)
	}
	if most := t.port.Size.Y / 200 * max(depth, viewport.NearPlane) / t.port.Focal; b.Slender && width > most {
		return most
	}
	return width
}

// traceSparks draws those that have dropped from a fork as it burns.
func (t *tracer) traceSparks(b *frame.Lightning, s *bolt.Strand) {
	const scatter, fall = 0.018, 0.05 // of the bolt's length, over a spark's life
	const trail = 0.08                // of that life
	for n := range sparksPerFork {
		key := s.Key.With(1000 + n)
		share := key.Float(0)
		age := (b.Burnt - (1-share)*s.Fuse[1]) * b.BurnTime / sparkLife
		if age <= 0 || age >= 1 {
			continue
		}
		jointAt := func(age float64) joint {
			flown := mgl64.Vec3(key.Triple()).Mul(scatter * age).Sub(mgl64.Vec3{0, 0, fall * age * age})
			place := b.Points[s.First+int(share*float64(s.Segments))].At.Add(flown.Mul(b.Length))
			clip := t.project(&place)
			return joint{clip, 0.4 * t.widthAt(b, clip.Depth), 0.7 * b.Branches * (1 - age)}
		}
		t.addSegment(jointAt(max(age-trail, 0)), jointAt(age))
		t.flush()
	}
}

// traceFlare draws the ball of light where a root lands, and the arcs that fly from it.
func (t *tracer) traceFlare(b *frame.Lightning, s *bolt.Strand) {
	const arcs, ballWidths, arcWidths = 9, 6, 24
	foot := &b.Points[s.First+s.Segments].At
	centre := t.project(foot)
	width := t.widthAt(b, centre.Depth)
	// It stands out from the ground, which would hide half of it.
	nearer := func(clip viewport.Clip) viewport.Clip {
		share := 1 - gpu.If(!t.port.Flat, min(ballWidths*2*width/max(centre.Depth, viewport.NearPlane), 0.5))
		return viewport.Clip{X: clip.X * share, Y: clip.Y * share, Depth: clip.Depth * share}
	}
	ball := joint{nearer(centre), ballWidths * width * math.Sqrt(b.Flare), 1.2 * b.Flare}
	t.addSegment(ball, ball)
	t.flush()
	for n := range arcs {
		way := mgl64.Vec3(s.Key.With(2000 + n).Triple())
		way[2] = 0.15 + 0.6*math.Abs(way[2])
		tip := foot.Add(way.Mul(arcWidths * width / t.moved.Scale * (1.3 - 0.6*b.Flare)))
		t.addSegment(joint{ball.Clip, 0.6 * width, b.Flare}, joint{Clip: nearer(t.project(&tip))})
		t.flush()
	}
}
