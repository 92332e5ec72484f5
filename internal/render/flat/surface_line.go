package flat

import (
	"math"

	"github.com/squall/squall/internal/frame"
	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/gpu"
	"github.com/squall/squall/internal/sim/region"
)

// How surface_line.kage packs a sample.
const (
	slopeSteps  = 48    // to a slope of 1
	openSurface = 128   // the first kind that is not a film
	filmStep    = 0.005 // metres of a film's thickness
)

// tallestCrest returns a height in metres that the side-on surface stays within.
func tallestCrest(w *frame.Water) float64 {
	return w.TallestWave() + w.Material.Swell + 0.4*w.Surf.RunUp
}

// surfaceLine is the samples of one pool's surface, side-on. They are fixed to the world.
type surfaceLine struct {
	probe frame.Probe
	waves []frame.Wave
	kinds []uint8
}

// trace samples a stretch of a pool, so many metres apart.
func (l *surfaceLine) trace(f *frame.Frame, w *frame.Water, part *region.Part, stretch region.Span, spacing float64) {
	l.probe = frame.Probe{First: geom.Pt((math.Floor(stretch.From/spacing)-1)*spacing, 0), Spacing: spacing}
	count := int((stretch.To-stretch.From)/spacing) + 4
	if count > cap(l.waves) {
		l.waves, l.kinds = make([]frame.Wave, gpu.PowerOfTwo(count)), make([]uint8, gpu.PowerOfTwo(count))
	}
	l.waves, l.kinds = l.waves[:count], l.kinds[:count]
	clear(l.waves)
	clear(l.kinds)
	for _, span := range part.Top {
		surface := f.SurfaceAlong(w, f.Space.OpeningOf(part, span))
		l.traceOpening(&surface)
		l.traceSwash(&surface)
	}
}

func (l *surfaceLine) traceOpening(surface *frame.Surface) {
	from, to := l.probe.Within(surface.Opening.Span, len(l.waves))
	if from >= to {
		return
	}
	first := geom.Pt(l.probe.Centre(from).X, surface.Opening.Level)
	surface.Sum(frame.Probe{First: first, Spacing: l.probe.Spacing, Dimples: true}, l.waves[from:to])
	for i := from; i < to; i++ {
		l.kinds[i] = uint8(openSurface + (math.MaxUint8-openSurface)*min(l.waves[i].Foam, 1))
	}
	// The samples just inside the walls repeat, so that the line meets them level.
	l.waves[max(from-1, 0)] = l.waves[from]
	l.waves[min(to, len(l.waves)-1)] = l.waves[to-1]
}

func (l *surfaceLine) traceSwash(surface *frame.Surface) {
	opening, runUp := surface.Opening, surface.Water.Surf.RunUp
	from, to := l.probe.Within(region.Span{From: opening.From - runUp, To: opening.To + runUp}, len(l.waves))
	for i := from; i < to; i++ {
		if l.kinds[i] != 0 {
			continue
		}
		if height, thickness := surface.Water.SwashAt(opening, l.probe.Centre(i).X); thickness > 0 {
			l.waves[i] = frame.Wave{Height: height}
			l.kinds[i] = uint8(geom.Clamp(thickness/filmStep, 1, openSurface-1))
		}
	}
}

// appendTo packs the samples, with heightRange metres at full scale.
func (l *surfaceLine) appendTo(t *gpu.Table, heightRange float64) {
	first := t.Len()
	t.Resize(first + len(l.waves))
	for i := range l.waves {
		texel := t.Bytes[(first+i)*4:][:4]
		gpu.PutSignedPair(texel, l.waves[i].Height/heightRange)
		texel[2] = gpu.ScaledByte(l.waves[i].Slope.X, slopeSteps)
		texel[3] = l.kinds[i]
	}
}
