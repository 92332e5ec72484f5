// Package ocean is the open sea: a wave spectrum, cut into cascades a quarter of an octave wide.
//
// Deep-water waves look the same at every scale if time runs with the root of length. So a band is
// baked once, by FFT, as a seamless loop of unit size, and each cascade plays it at its own size,
// speed, heading and offset. Wind only sets the cascades' heights, and no two share a tile or a period.
package ocean

import (
	"math"
	"math/cmplx"
	"math/rand/v2"
	"sync"

	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/parallel"
	"github.com/squall/squall/internal/spectral"
)

// A loop's dimensions. Its shortest wave still has nine texels and six frames.
const (
	Size    = 128 // texels along a side
	Frames  = 128
	Cycles  = 10 // middle waves across the tile
	Periods = 17 // of the middle wave, in the loop
	Loops   = 2
	// Range is the value, in standard deviations, that the ends of a byte stand for. Bytes are
	// relative to the band's own height, so calm water has as many steps as a storm.
	Range = 3.6
)

// The loops. Waves near the spectrum's peak keep closer to the wind than the rest.
const (
	broadLoop = iota
	peakLoop
)

// Texel is a point of a band of unit height and wave number: its height, its slope along and across
// the wind, and its foam. 128 is zero. With unit wave number, the slope is also the sideways chop.
type Texel [4]uint8

// Library holds the baked loops. Its zero value is empty and ready, and it is safe for concurrent use.
type Library struct {
	baking sync.Mutex
	texels []Texel // by loop, frame, row and column; they never change once all are done
	done   int     // slices
}

// Slices is how many calls to Step complete a library.
const Slices = Loops * Frames / sliceFrames

const sliceFrames = 16

// Texels completes the library and returns every frame of every loop.
func (l *Library) Texels() []Texel {
	for {
		if texels := l.Step(); texels != nil {
			return texels
		}
	}
}

// Empty lets go of the loops. Seas that have them play on.
func (l *Library) Empty() {
	l.baking.Lock()
	defer l.baking.Unlock()
	l.texels, l.done = nil, 0
}

// Step bakes the next few frames on all cores. If none were left, it returns them all.
func (l *Library) Step() []Texel {
	l.baking.Lock()
	defer l.baking.Unlock()
	if l.done == Slices {
		return l.texels
	}
	if l.texels == nil {
		l.texels = make([]Texel, Loops*Frames*Size*Size)
	}
	loop, first := l.done*sliceFrames/Frames, l.done*sliceFrames%Frames
	waves, texels := wavesOf(loop), l.texels[loop*Frames*Size*Size:][:Frames*Size*Size]
	parallel.Split(sliceFrames, func(from, to int) {
		oven := oven{transform: spectral.New(Size)}
		for frame := first + from; frame < first+to; frame++ {
			oven.bake(waves, frame, texels[frame*Size*Size:][:Size*Size])
		}
	})
	if l.done++; first+sliceFrames == Frames {
		linger(texels)
	}
	parallel.Yield()
	return nil
}

// wave is one Fourier component.
type wave struct {
	x, y      int // cycles across the tile
	periods   float64
	amplitude complex128
}

// wavesOf returns a band of unit variance: a bell over the logarithm of the wave number, times the
// cos^2s spreading of Longuet-Higgins (1963).
func wavesOf(loop int) []wave {
	octaves, spread := [Loops]float64{0.2, 0.13}[loop], [Loops]float64{5, 20}[loop]
	random, variance := rand.New(rand.NewPCG(uint64(loop), 17)), 0.0
	var waves []wave
	for y := -2 * Cycles; y <= 2*Cycles; y++ {
		for x := -2 * Cycles; x <= 2*Cycles; x++ {
			k := math.Hypot(float64(x), float64(y)) / Cycles
			off := math.Log2(k) / octaves
			if math.Abs(off) > 2.5 {
				continue
			}
			energy := math.Exp(-off*off/2) * math.Pow((1+float64(x)/Cycles/k)/2, spread) / (k * k)
			// Rounding the deep-water frequency to whole periods is what closes the loop.
			waves = append(waves, wave{x, y, math.Round(Periods * math.Sqrt(k)), cmplx.Rect(math.Sqrt(2*energy), 2*math.Pi*random.Float64())})
			variance += energy
		}
	}
	// Bilinear filtering takes 2% off a wave of this length.
	const filtering = 1 - (2*math.Pi*Cycles/Size)*(2*math.Pi*Cycles/Size)/12
	for i := range waves {
		waves[i].amplitude /= complex(math.Sqrt(variance)*filtering, 0)
	}
	return waves
}

type oven struct {
	transform *spectral.Transform
	// Each holds two real fields: height and shear, the two slopes, and the two stretches.
	fields [3][Size * Size]complex128
}

func (o *oven) bake(waves []wave, frame int, texels []Texel) {
	o.fields = [3][Size * Size]complex128{}
	for _, w := range waves {
		height := w.amplitude * cmplx.Rect(0.5, -2*math.Pi*w.periods*float64(frame)/Frames)
		kx, ky := complex(0, float64(w.x)/Cycles), complex(0, float64(w.y)/Cycles)
		for i, pair := range [3][2]complex128{{1, kx * ky}, {kx, ky}, {kx * kx, ky * ky}} {
			a, b := pair[0]*height, pair[1]*height
			o.fields[i][o.transform.Index(w.x, w.y)] += a + 1i*b
			o.fields[i][o.transform.Index(-w.x, -w.y)] += cmplx.Conj(a) + 1i*cmplx.Conj(b)
		}
	}
	for i := range o.fields {
		o.transform.Sum(o.fields[i][:])
	}
	for i := range texels {
		// Foam starts where chop crowds the surface together, which is where its Jacobian is small.
		const steepness = 0.12
		shear, stretch := steepness*imag(o.fields[0][i]), steepness*o.fields[2][i]
		jacobian := (1+real(stretch))*(1+imag(stretch)) - shear*shear
		texels[i] = Texel{toByte(real(o.fields[0][i])), toByte(real(o.fields[1][i])), toByte(imag(o.fields[1][i])), toByte((1 - jacobian) / steepness)}
	}
}

func toByte(value float64) uint8 { return uint8(geom.Clamp(value/Range, -1, 1)*127 + 128.5) }

// linger makes each point's foam hold its peaks and decay from them, then gives it zero mean and
// unit variance. The first time round the loop only finds the foam that the second starts with.
func linger(texels []Texel) {
	const keep = 0.86 // a frame, so a third is left after one period
	var held [Size * Size]float32
	var sum, squares float64
	for step := range 2 * Frames {
		frame := texels[step%Frames*Size*Size:][:Size*Size]
		for i := range frame {
			held[i] = max(float32(frame[i][3])-128, held[i]*keep)
			if step >= Frames {
				frame[i][3] = uint8(2*held[i] + 0.5)
				sum, squares = sum+float64(frame[i][3]), squares+float64(frame[i][3])*float64(frame[i][3])
			}
		}
	}
	mean := sum / float64(len(texels))
	deviation := math.Sqrt(squares/float64(len(texels)) - mean*mean)
	var normalised [256]uint8
	for i := range normalised {
		normalised[i] = toByte((float64(i) - mean) / deviation)
	}
	for i := range texels {
		texels[i][3] = normalised[texels[i][3]]
	}
}
