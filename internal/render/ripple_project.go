package render

import (
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/squall/squall/internal/frame"
	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/sim/basin"
)

const (
	maxTableRings = 1<<16 - 1
	// maxCoarseness is the most pixels along a texel of the coarse pass. The least is 2.
	maxCoarseness = 4
	// coarseLimit is the finest detail, in radians a texel, that the coarse pass renders to 2%.
	coarseLimit = 1.64
	// youngRing is the radius, in widths, from which a ring's centre is flat enough for the coarse pass.
	youngRing = 1.3
	// enlargingBlur is blurVariance of ripple_enlarge.kage.
	enlargingBlur = 0.325
	// maxRingCover is how many times over rings may cover the screen. Past it, older ones are left out.
	maxRingCover = 256
)

// screenRing is a ring as the GPU gets it, in metres from the work area's corner.
type screenRing struct {
	centre                                     geom.Point
	radius, frequency, width, amplitude, phase float64
	pool                                       basin.Pool
	index                                      uint16
	bears                                      int // the most coarseness that it can be drawn at
	layer                                      int
}

// project picks the rings that show, newest first.
func (r *ripplePass) project(job *Job) {
	r.rings, r.general = r.rings[:0], job.Water.Basin.Divided()
	pixel, inSight := job.ToMetres.Stretch(), job.ToMetres.Cover(job.pixels())
	middle, farthest := inSight.Min.Towards(inSight.Max, 0.5), inSight.Size().Len()/2
	screen := math.Abs(job.ToMetres.X.Cross(job.ToMetres.Y)) * float64(job.Area.Dx()*job.Area.Dy())
	// The table has two entries to a texel, for tiles of tileTexels pixels or more. Half is left for its other parts.
	tableRoom := float64(tableWidth*ebiten.MaxImageSize()*tileTexels*tileTexels) * pixel * pixel
	budget := min(max(screen, 1<<20*pixel*pixel)*maxRingCover, tableRoom)
	var cover [maxCoarseness + 1]float64 // by the most coarseness that rings bear
	all := job.Water.Rings.All
	for i := len(all) - 1; i >= 0 && len(r.rings) < maxTableRings && budget > 0; i-- {
		ring := &all[i]
		detail, hollow := (ring.Frequency+1/ring.Width)*pixel, ring.Radius-frame.RingCutoff*ring.Width-farthest
		if detail >= math.Pi || ring.Amplitude == 0 || inSight.DistanceSquared(ring.Centre) > ring.Reach()*ring.Reach() ||
			hollow > 0 && hollow > ring.Centre.Sub(middle).Len() {
			continue
		}
		// Rings too fine for the pixels fade out, where they would otherwise sparkle.
		s := screenRing{
			centre: ring.Centre.Sub(job.ToMetres.Origin), radius: ring.Radius, frequency: ring.Frequency, width: ring.Width,
			amplitude: ring.Amplitude * (1 - geom.Smoothstep(0.6*math.Pi, math.Pi, detail)),
			phase:     ring.Phase,
			pool:      ring.Pool, index: uint16(len(r.rings) + 1), layer: fineLayer,
		}
		// A young ring comes to a point at its centre, which the coarse pass would blunt. In a wake
		// that point is a flaw, and better blunted.
		r.general = r.general || ring.Phase != 0
		if ring.Radius > youngRing*ring.Width || ring.Slip != 0 {
			s.bears = int(geom.Clamp(min(coarseLimit/detail, ring.Width/pixel/2), 0, maxCoarseness))
		}
		area := geom.Clamp(2*math.Pi*ring.Reach()*(2*frame.RingCutoff*ring.Width+16*pixel), 0, screen)
		budget, cover[s.bears] = budget-area, cover[s.bears]+area
		r.rings = append(r.rings, s)
	}
	r.coarseness = cheapestCoarseness(cover)
}

// cheapestCoarseness weighs the saving on rings that bear a coarser pass against those that then
// need full resolution.
func cheapestCoarseness(cover [maxCoarseness + 1]float64) int {
	best, least := 2, math.Inf(1)
	for coarseness := 2; coarseness <= maxCoarseness; coarseness++ {
		cost := 0.0
		for bears, area := range cover {
			if bears >= coarseness {
				area /= float64(coarseness * coarseness)
			}
			cost += area
		}
		if cost < least {
			best, least = coarseness, cost
		}
	}
	return best
}

// layRings deals the rings to the two resolutions, and returns the ranges that they span.
func (r *ripplePass) layRings(job *Job) ringScale {
	texel := job.ToMetres.Stretch() * float64(r.coarseness)
	scale := ringScale{length: texel * float64(job.Area.Dx()+job.Area.Dy()) / float64(2*r.coarseness), frequency: 1e-9}
	for i := range r.rings {
		if s := &r.rings[i]; s.bears >= r.coarseness {
			s.sharpen(enlargingBlur * texel * texel)
		}
		scale.widen(&r.rings[i])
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
	s.radius += variance / (2 * max(s.radius, s.width))
	s.layer = coarseLayer
}
