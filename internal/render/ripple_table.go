package render

import (
	"encoding/binary"
	"math"

	"github.com/squall/squall/internal/basin"
	"github.com/squall/squall/internal/frame"
	"github.com/squall/squall/internal/geom"
)

// The ring table begins with a row for every 256 rings. Ring i has three texels in row i/256, at
// columns i%256, 256 + i%256 and 512 + i%256. Each is a 20-bit length (X, Y, radius) over a 12-bit
// square root (frequency, inverse width, amplitude). Index 0 is no ring, and texel 0 is an empty
// list. Lists of indices and the tiles' headers, which point to the lists, follow.

const (
	maxTableRings = 1<<16 - 1
	// coarseLimit is the finest detail, in radians a pixel, that half resolution renders to 2%.
	coarseLimit = 0.82
	// enlargingBlur is the variance of ripple_enlarge.kage's filter, in pixels squared.
	enlargingBlur = 1.436
	// maxRingCover is how many times over rings may cover the screen. Past it, older ones are left out.
	maxRingCover = 256
)

// screenRing is a ring as the GPU gets it, in metres from the work area's corner.
type screenRing struct {
	centre                              geom.Point
	radius, frequency, width, amplitude float64
	pool                                basin.Pool
	index                               uint16
	layer                               int
}

// ringScale is the ranges that the table's fields stand for, in metres.
type ringScale struct{ length, frequency, sharpness, amplitude float64 }

// project picks the rings that show, newest first, and the resolution for each.
func (r *ripplePass) project(job *Job) ringScale {
	r.rings = r.rings[:0]
	pixel, inSight := job.ToMetres.Stretch(), job.ToMetres.Cover(job.pixels())
	middle, farthest := inSight.Min.Towards(inSight.Max, 0.5), inSight.Size().Len()/2
	scale := ringScale{length: farthest, frequency: 1e-9}
	screen := math.Abs(job.ToMetres.X.Cross(job.ToMetres.Y)) * float64(job.Area.Dx()*job.Area.Dy())
	budget := max(screen, 1<<20*pixel*pixel) * maxRingCover
	all := job.Water.Rings.All
	for i := len(all) - 1; i >= 0 && len(r.rings) < maxTableRings && budget > 0; i-- {
		ring := &all[i]
		detail, inner := (ring.Frequency+1/ring.Width)*pixel, ring.Radius-frame.RingCutoff*ring.Width
		if detail >= math.Pi || ring.Amplitude == 0 || inSight.DistanceSquared(ring.Centre) > ring.Reach()*ring.Reach() ||
			inner > ring.Centre.Sub(middle).Len()+farthest {
			continue
		}
		// Rings too fine for the pixels fade out, where they would otherwise sparkle.
		s := screenRing{
			centre: ring.Centre.Sub(job.ToMetres.Origin), radius: ring.Radius, frequency: ring.Frequency, width: ring.Width,
			amplitude: ring.Amplitude * (1 - geom.Smoothstep(0.6*math.Pi, math.Pi, detail)),
			pool:      ring.Pool, index: uint16(len(r.rings) + 1), layer: fineLayer,
		}
		// A young ring comes to a point at its centre, which half resolution would blunt.
		if detail <= coarseLimit && ring.Width >= 4*pixel && ring.Radius > 1.5*ring.Width {
			s.sharpen(enlargingBlur * pixel * pixel)
		}
		budget -= min(2*math.Pi*ring.Reach()*(2*frame.RingCutoff*ring.Width+tilePixels*pixel), screen)
		scale.length = max(scale.length, math.Abs(s.centre.X), math.Abs(s.centre.Y), s.radius/2)
		scale.frequency, scale.sharpness = max(scale.frequency, s.frequency), max(scale.sharpness, 1/s.width)
		scale.amplitude = max(scale.amplitude, math.Abs(s.amplitude))
		r.rings = append(r.rings, s)
	}
	return scale
}

// sharpen moves a ring to the coarse layer, changed so that a Gaussian blur of this variance gives
// back the original. A blurred wave packet is another wave packet, so this costs the shader nothing.
func (s *screenRing) sharpen(variance float64) {
	narrowing := 1 - 2*variance/(s.width*s.width)
	s.amplitude *= math.Exp(s.frequency*s.frequency*variance/(2*narrowing)) / math.Sqrt(narrowing)
	s.frequency /= narrowing
	s.width *= math.Sqrt(narrowing)
	s.radius += variance / (2 * s.radius)
	s.layer = coarseLayer
}

const (
	ringUnits = 1 << 16 // from the least length in the table to the greatest
	rootSteps = 1 << 12
	// topRoot is the root that stands for the top of a range, a little short of the last step.
	topRoot = 0.999
)

func (s *ringScale) unitsPerMetre() float64 { return (ringUnits/2 - 2) / s.length }

func (s *ringScale) bind(p *Program, job *Job) {
	units, top := s.unitsPerMetre(), topRoot*topRoot
	p.setAxes("RingAxes", job.ToMetres.Then(geom.Scaling(units)))
	p.Set("RingShift", ringUnits/2, ringUnits/2)
	p.Set("RingScale", s.frequency/units/top, s.sharpness/units/top, 4*s.amplitude/top, 4*s.amplitude*units/top)
}

func (r *ripplePass) writeRings(scale *ringScale) {
	r.table.resize((len(r.rings)/256 + 1) * tableWidth)
	clear(r.table.bytes[:4])
	units := scale.unitsPerMetre()
	for i := range r.rings {
		ring := &r.rings[i]
		texels := r.table.bytes[(int(ring.index>>8)*tableWidth+int(ring.index&255))*4:]
		signed := math.Copysign(math.Sqrt(math.Abs(ring.amplitude)/scale.amplitude), ring.amplitude)
		writeField(texels, ring.centre.X*units+ringUnits/2, topRoot*math.Sqrt(ring.frequency/scale.frequency))
		writeField(texels[256*4:], ring.centre.Y*units+ringUnits/2, max(topRoot/math.Sqrt(ring.width*scale.sharpness), 1.0/rootSteps))
		writeField(texels[512*4:], ring.radius*units, 0.5+topRoot*signed/2)
	}
}

// writeField packs a length over a root. To save a step the shader reads the length's byte whole,
// with the root's top four bits as its lowest, so the rounding allows for them.
func writeField(texel []byte, length, root float64) {
	low := uint32(root*rootSteps + 0.5)
	high := uint32(max(length*16-float64(low>>8)/16+0.5, 0))
	binary.BigEndian.PutUint32(texel, high<<12|low)
}

func writeHeader(texel []byte, list int) {
	binary.BigEndian.PutUint32(texel, uint32(list%tableWidth<<16|list/tableWidth))
}
