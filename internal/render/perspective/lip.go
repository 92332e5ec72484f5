package perspective

import (
	"cmp"
	"math"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/gpu"
	"github.com/squall/squall/internal/render/ocean"
	"github.com/squall/squall/internal/render/viewport"
	"github.com/squall/squall/internal/render/water"
	"github.com/squall/squall/internal/sim/shore"
)

type lipKey struct {
	water.Style
	Depth bool // it writes that in place of colour
}

func (lipKey) File() gpu.File { return "perspective/lip" }

// A lip's section is a ring: a point on the wave's back, then out along its top to the tip, and in along its underside.
const (
	topPoints, undersidePoints = 7, 3
	ringPoints                 = 1 + topPoints + undersidePoints
)

// lipSpan is a piece of a lip between two stations.
type lipSpan struct {
	from, to ocean.Station
	distance float64
}

// lips is the strips that breakers throw over their faces, which a height field cannot hold.
type lips struct {
	spans []lipSpan // from far to near
	mesh  gpu.Mesh
}

// DrawLips draws those of some crests over a look that ShadeOver has just drawn, and their depth.
func (p *Pass) DrawLips(w *Placement, surface *Surface, crests *ocean.Crests) {
	if !crests.Possible {
		return
	}
	style := p.shading.Style(&w.Draw)
	program := gpu.Load(p.shading.Programs(p.programs, style), lipKey{Style: style})
	if !p.lips.gather(w, crests) {
		// These compile slowly, and the first breaker may come in the middle of a game.
		program.Rehearse()
		gpu.Load(p.programs, lipKey{Depth: true}).Rehearse()
		return
	}
	program.SetImage("Scene", w.scene)
	p.shading.Bind(program, &w.Draw, style)
	w.bindRayCast(program, surface, over, w.Canvas.Stride)
	bindDetail(program, &w.Draw)
	w.bindOverWater(program, surface, gpu.Layer{}, style)
	if w.Canvas.Image != w.Port.Target {
		program.Draw(w.Canvas.Image, p.lips.build(w, &w.Canvas, math.Inf(-1)), ebiten.BlendSourceOver)
	} else { // a GPU would interpolate a little differently at each place that the target has in an atlas
		p.reduced.Prepare(w.Port, 1)
		mesh := p.lips.build(w, &viewport.Canvas{Image: p.reduced.Image, Stride: w.Canvas.Stride}, math.Inf(-1))
		pixels := mesh.Bounds().Grow(1).Intersect(w.Port.Pixels())
		p.programs.Clear(p.reduced.Image, pixels.Cells())
		program.Draw(p.reduced.Image, mesh, ebiten.BlendSourceOver)
		p.reduced.Enlarge(p.programs, w.Port, pixels, 1, ebiten.FilterNearest, ebiten.BlendSourceOver)
	}

	writeDepths(p, lipKey{Depth: true}, w, surface, over, func(canvas viewport.Canvas) *gpu.Mesh {
		if canvas.Image == p.depth.gameOutput.Image {
			return p.lips.build(w, &canvas, math.Inf(-1))
		}
		return p.lips.build(w, &canvas, w.Grid.Eye) // weather needs only those that may stand against the sky
	})
}

// gather reports whether any of the crests has a lip.
func (l *lips) gather(w *Placement, crests *ocean.Crests) bool {
	eye := geom.Pt(w.Port.Eye.X(), w.Port.Eye.Y())
	// A lip needs more pixels than its spray does, to be worth its vertices.
	shown := func(distance float64) float64 {
		return geom.Smoothstep(1.0/45, 1.0/32, w.Water.Surf.Height*w.Port.Focal/(w.Port.Size.Y*(distance+1)))
	}
	l.spans = l.spans[:0]
	for i := range crests.Spans {
		const slack = 0.04     // of its life
		const nearestEnd = 0.7 // of the distance to its start
		if s := &crests.Spans[i]; s.Life > shore.Collapsed+slack || shown(nearestEnd*s.At.Sub(eye).Len()) == 0 {
			continue
		}
		from, to := crests.Spans[i].Station, crests.End(&crests.Spans[i])
		if max(from.Life, to.Life) <= shore.Pitching || min(from.Life, to.Life) >= shore.Collapsed {
			continue
		}
		for _, s := range [2]*ocean.Station{&from, &to} {
			s.Shown *= shown(s.At.Sub(eye).Len())
		}
		if from.Shown+to.Shown == 0 {
			continue
		}
		if from.At.Sub(eye).Len() < to.At.Sub(eye).Len() {
			from, to = to, from
		}
		l.spans = append(l.spans, lipSpan{from, to, from.At.Towards(to.At, 0.5).Sub(eye).Len()})
	}
	slices.SortStableFunc(l.spans, func(a, b lipSpan) int { return cmp.Compare(b.distance, a.distance) })
	return len(l.spans) > 0
}

// build returns the mesh of the lips that reach a height, for a canvas.
func (l *lips) build(w *Placement, canvas *viewport.Canvas, lowest float64) *gpu.Mesh {
	const piecePixels, mostPieces = 90, 4
	toTarget := canvas.FromPixels()
	l.mesh.Reset()
	for i := range l.spans {
		span := &l.spans[i]
		if span.from.Sea+span.from.Top+0.2*span.from.Tall < lowest {
			continue
		}
		pixels := span.to.At.Sub(span.from.At).Len() * w.Port.Focal / (canvas.Stride.Y * max(span.distance, 1))
		pieces := min(math.Ceil(pixels/piecePixels+1e-9), mostPieces)
		l.addRing(w, &span.from, toTarget)
		for piece := 1.0; piece <= pieces; piece++ {
			station := between(&span.from, &span.to, piece/pieces)
			l.addRing(w, &station, toTarget)
			l.joinRings(span.to.At.Sub(span.from.At).Cross(station.Ahead) > 0)
		}
	}
	return &l.mesh
}

func between(a, b *ocean.Station, share float64) ocean.Station {
	s := *a
	s.At, s.Ahead = a.At.Towards(b.At, share), a.Ahead.Towards(b.Ahead, share)
	s.Life, s.Top, s.Tall = geom.Lerp(a.Life, b.Life, share), geom.Lerp(a.Top, b.Top, share), geom.Lerp(a.Tall, b.Tall, share)
	s.Face = geom.Lerp(a.Face, b.Face, share)
	s.Sea, s.Shown = geom.Lerp(a.Sea, b.Sea, share), geom.Lerp(a.Shown, b.Shown, share)
	return s
}

func (l *lips) addRing(w *Placement, s *ocean.Station, toTarget geom.Affine) {
	const root = 0.22 // of its height: how far down the wave's back it fades in
	port, pitch := w.Port, s.Pitch()
	crest := s.At.Sub(geom.Pt(port.Eye.X(), port.Eye.Y()))
	// The shader takes an opacity of 2 as whole, and tears what has less.
	whole := 2.4 * s.Shown * geom.Smoothstep(0, 0.12, pitch) * geom.Smoothstep(shore.Collapsed, shore.Landing+0.02, s.Life)
	last, unrolled := geom.Pt(0, s.Top), 0.0
	for i := range ringPoints {
		share, underside := float64(i-1)/(topPoints-1), i > topPoints
		if underside {
			share = float64(ringPoints-1-i) / undersidePoints
		}
		at, normal := s.LipAt(max(share, 0), underside)
		opacity := whole * min(1, 3.2*(1-share)+geom.Smoothstep(0.8, 1.1, pitch))
		if i == 0 {
			at, opacity = at.Sub(geom.Pt(root, 0.02).Mul(s.Tall)), 0
			unrolled = at.X
		} else {
			unrolled += at.Sub(last).Len()
		}
		last, share = at, max(share, 0)
		foam := 0.16*geom.Smoothstep(0.1, 0.9, pitch) + 0.7*geom.Smoothstep(0.55, 1, share) + geom.Smoothstep(0.9, 1.35, pitch)
		if underside {
			foam *= geom.Smoothstep(0.3, 1, max(share, pitch-0.6))
		}
		// Falling water is drawn out into streaks.
		place, unroll := crest.Add(s.Ahead.Mul(at.X)), s.Ahead.Mul(0.55*unrolled-at.X)
		clip := port.Project(place.X, place.Y, at.Y+s.Sea-w.Grid.Eye)
		clip.Depth = max(clip.Depth, viewport.NearPlane)
		pixel := toTarget.Apply(clip.Pixel())
		l.mesh.Vertex(ebiten.Vertex{
			DstX: float32(pixel.X), DstY: float32(pixel.Y), SrcX: float32(unroll.X), SrcY: float32(unroll.Y),
			ColorR: float32(s.Ahead.X * normal.X), ColorG: float32(s.Ahead.Y * normal.X), ColorB: float32(normal.Y), ColorA: float32(1 / clip.Depth),
			Custom0: float32(math.Sqrt(share)), Custom1: float32(foam * w.Water.Surf.Foam()), Custom2: float32(opacity),
		})
	}
}

// joinRings adds the faces between the last two rings that turn to the eye. The underside goes first, since the
// top may cover it.
func (l *lips) joinRings(mirrored bool) {
	face := func(a, b, c uint32) {
		p, q, r := l.mesh.At(a), l.mesh.At(b), l.mesh.At(c)
		clockwise := (q.DstX-p.DstX)*(r.DstY-p.DstY) > (q.DstY-p.DstY)*(r.DstX-p.DstX)
		if clockwise == mirrored && max(p.ColorA, q.ColorA, r.ColorA) < 0.99/viewport.NearPlane {
			l.mesh.Triangle(a, b, c)
		}
	}
	for next := l.mesh.Len() - 2; next >= l.mesh.Len()-ringPoints; next-- {
		before := next - ringPoints
		face(before, next, before+1)
		face(next, next+1, before+1)
	}
}
