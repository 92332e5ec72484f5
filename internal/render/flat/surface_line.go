package flat

import (
	"math"

	"github.com/squall/squall/internal/frame"
	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/gpu"
	"github.com/squall/squall/internal/render/water"
	"github.com/squall/squall/internal/sim/basin"
	"github.com/squall/squall/internal/sim/union"
)

// How surface_line.kage packs a sample.
const (
	slopeSteps  = 48    // to a slope of 1
	openSurface = 128   // the first kind that is not a film
	filmStep    = 0.005 // metres of a film's thickness
)

// surfaceLine is the samples of the surface along one ledge, side-on. They are fixed to the world, and
// their heights are from the ledge.
type surfaceLine struct {
	spacing, heightRange float64 // metres

	time float64
	held heldLines

	probe    frame.Probe
	waves    []frame.Wave
	kinds    []uint8
	hasBeach bool
	highest  float64 // of those that have a surface, and zero
}

// trace samples a stretch of the layer's coordinates.
func (l *surfaceLine) trace(layer *frame.Layer, ledge frame.Ledge, openings []frame.Opening, stretch frame.Span) {
	metre := layer.Basin.PerMetre()
	l.probe = frame.Probe{First: geom.Pt((math.Floor(stretch.From/metre/l.spacing)-1)*l.spacing, 0), Spacing: l.spacing}
	count := int((stretch.To-stretch.From)/metre/l.spacing) + 4
	l.begin(count)
	if ledge.Top && layer.Ebb < 0 {
		l.drain(layer, ledge)
	}
	for i := range openings {
		opening := &openings[i]
		wet := geom.Pt(opening.Clamp(l.probe.Centre(count/2).X), max(opening.Level, opening.Ledge)+basin.Gap).Mul(metre)
		member := 0
		if len(layer.Looks) > 1 { // otherwise any water stands for all
			member, _ = layer.Basin.MemberAt(wet)
		}
		if member == union.None {
			member = layer.Basin.ExtentOf(ledge.Pool).Topmost
		}
		surface := layer.Waters[member].SurfaceAlong(*opening)
		l.traceOpening(&surface)
		if surface.HasBeach() {
			l.hasBeach = true
			l.traceSwash(&surface)
		}
	}
	l.highest = 0
	for i, kind := range l.kinds {
		if kind != 0 && l.waves[i].Height > l.highest {
			l.highest = l.waves[i].Height
		}
	}
}

// begin makes so many samples, of water that has no surface.
func (l *surfaceLine) begin(count int) {
	if count > cap(l.waves) {
		l.waves, l.kinds = make([]frame.Wave, gpu.PowerOfTwo(count)), make([]uint8, gpu.PowerOfTwo(count))
	}
	l.waves, l.kinds, l.hasBeach = l.waves[:count], l.kinds[:count], false
	clear(l.kinds)
	for i := range l.waves {
		l.waves[i] = frame.Wave{Height: l.heightRange}
	}
}

// kindOf returns that of a sample of open surface.
func kindOf(wave *frame.Wave) uint8 {
	return uint8(openSurface + (math.MaxUint8-openSurface)*min(wave.Foam, 1))
}

// drain lowers the water that has no surface to where the tide leaves it.
func (l *surfaceLine) drain(layer *frame.Layer, ledge frame.Ledge) {
	for i := range l.waves {
		if roofed := layer.RoofedAt(ledge.Pool, l.probe.Centre(i).X*layer.Basin.PerMetre()); roofed.Level > roofed.Ledge {
			l.waves[i].Height = roofed.Ledge - roofed.Level
		}
	}
}

func (l *surfaceLine) traceOpening(surface *frame.Surface) {
	opening, layer := &surface.Opening, surface.Water.Layer
	span := opening.Span
	if layer.EndsInSolid(opening, span.From, -1) {
		span.From -= water.Tuck + l.spacing
	}
	if layer.EndsInSolid(opening, span.To, 1) {
		span.To += water.Tuck + l.spacing
	}
	from, to := l.probe.Within(span, len(l.waves))
	if from >= to {
		return
	}
	first := geom.Pt(l.probe.Centre(from).X, opening.Level)
	probe := frame.Probe{First: first, Spacing: l.spacing, Dimples: true}
	surface.Sum(probe, l.waves[from:to])
	l.held.hold(&surface.Water.Material, l.time, probe, l.waves[from:to])
	for i := from; i < to; i++ {
		l.waves[i].Height += opening.Ledge - opening.Level
		l.kinds[i] = kindOf(&l.waves[i])
	}
	// The samples just inside the walls repeat, so that the line meets them level.
	if from > 0 && l.kinds[from-1] == 0 {
		l.waves[from-1] = l.waves[from]
	}
	if to < len(l.waves) && l.kinds[to] == 0 {
		l.waves[to] = l.waves[to-1]
	}
}

func (l *surfaceLine) traceSwash(surface *frame.Surface) {
	opening, runUp := surface.Opening, surface.Water.Surf.RunUp
	from, to := l.probe.Within(frame.Span{From: opening.From - runUp, To: opening.To + runUp}, len(l.waves))
	for i := from; i < to; i++ {
		if l.kinds[i] != 0 {
			continue
		}
		if height, thickness := surface.SwashAt(l.probe.Centre(i).X); thickness > 0 {
			l.waves[i] = frame.Wave{Height: height + opening.Ledge - opening.Level}
			l.kinds[i] = uint8(geom.Clamp(thickness/filmStep, 1, openSurface-1))
		}
	}
}

// appendTo packs the samples.
func (l *surfaceLine) appendTo(t *gpu.Table) {
	first := t.Len()
	t.Resize(first + len(l.waves))
	for i := range l.waves {
		texel := t.Bytes[(first+i)*4:][:4]
		gpu.PutSignedPair(texel, l.waves[i].Height/l.heightRange)
		texel[2] = gpu.ScaledByte(l.waves[i].Slope.X, slopeSteps)
		texel[3] = l.kinds[i]
	}
}
