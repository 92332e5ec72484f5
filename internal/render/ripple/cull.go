package ripple

import (
	"image"
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/squall/squall/internal/frame"
	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/gpu"
	"github.com/squall/squall/internal/render/water"
)

const (
	// maxCoarseness is the most pixels along a texel of the coarse pass. The least is 2.
	maxCoarseness = 4
	// coarseLimit is the finest detail, in radians a texel, that the coarse pass renders to 2%.
	coarseLimit = 1.64
	// youngRing is the radius, in widths, from which a ring's centre is flat enough for the coarse pass.
	youngRing = 1.3
	// enlargingBlur is the variance of the enlarging filter, in texels squared. It leaves rings five
	// texels long the least aliasing.
	enlargingBlur = 0.325
	// maxRingCover is how many times over rings may cover the screen. Past it, older ones are left out.
	maxRingCover = 256
)

// cull takes the rings that show from above, newest first, and deals them to the two resolutions. It
// reports whether the crests of any have slipped.
func (p *Pass) cull(d *water.Draw, size image.Point) (slipping bool) {
	pixel, inSight := d.ToMetres.Stretch(), d.ToMetres.Cover(geom.Box{Max: geom.PointOf(size)})
	middle, farthest := inSight.Min.Towards(inSight.Max, 0.5), inSight.Size().Len()/2
	screen := math.Abs(d.ToMetres.X.Cross(d.ToMetres.Y)) * float64(size.X*size.Y)
	budget := areaBudget(screen, pixel)

	var areas [maxCoarseness + 1]float64 // that rings cover, by the coarsest that they can be drawn at
	p.rings = p.rings[:0]
	all := d.Layer.Rings.All
	for i := len(all) - 1; i >= 0 && len(p.rings) < maxTableRings && budget > 0; i-- {
		source := &all[i]
		detail := source.Detail() * pixel // radians a pixel
		if detail >= math.Pi || source.Amplitude == 0 || inSight.DistanceSquared(source.Centre) > source.Reach()*source.Reach() {
			continue
		}
		if hollow := source.Radius - frame.RingCutoff*source.Width - farthest; hollow > 0 && hollow > source.Centre.Sub(middle).Len() {
			continue // it has passed the whole picture
		}
		r := p.add(source, d.ToMetres.Origin)
		r.amplitude *= 1 - geom.Smoothstep(0.6*math.Pi, math.Pi, detail) // or it would sparkle
		// A young ring comes to a point at its centre, which the coarse pass would blunt.
		if source.Radius > youngRing*source.Width {
			r.coarsest = int(geom.Clamp(min(coarseLimit/detail, source.Width/pixel/2), 0, maxCoarseness))
		}
		slipping = slipping || source.Phase != 0
		band := 2*frame.RingCutoff*source.Width + 16*pixel // with the tiles that it only grazes
		area := geom.Clamp(2*math.Pi*source.Reach()*band, 0, screen)
		budget -= area
		areas[r.coarsest] += area
	}

	p.flat.coarseness = cheapestCoarseness(areas)
	texel := pixel * float64(p.flat.coarseness)
	for i := range p.rings {
		if r := &p.rings[i]; r.coarsest >= p.flat.coarseness {
			r.coarse = true
			r.sharpen(enlargingBlur * texel * texel)
		}
	}
	return slipping
}

// areaBudget returns the square metres that rings may cover in all. A small water gets as much as a
// screen of a million pixels.
func areaBudget(screen, pixel float64) float64 {
	// The table has two entries to a texel, for tiles of tileTexels pixels or more. Half is left for its other parts.
	tableRoom := float64(gpu.TableWidth*ebiten.MaxImageSize()*tileTexels*tileTexels) * pixel * pixel
	return min(max(screen, 1<<20*pixel*pixel)*maxRingCover, tableRoom)
}

// cheapestCoarseness weighs the saving on rings that can be drawn coarser against those that then
// need full resolution.
func cheapestCoarseness(areas [maxCoarseness + 1]float64) int {
	best, least := 2, math.Inf(1)
	for coarseness := 2; coarseness <= maxCoarseness; coarseness++ {
		cost := 0.0
		for coarsest, area := range areas {
			if coarsest >= coarseness {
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

// sharpen changes a ring so that a Gaussian blur of this variance gives back the original. A blurred
// wave packet is another wave packet, so this costs the shader nothing.
func (r *ring) sharpen(variance float64) {
	narrowing := 1 - 2*variance/(r.width*r.width)
	r.amplitude *= math.Exp(r.frequency*r.frequency*variance/(2*narrowing)) / math.Sqrt(narrowing)
	r.frequency /= narrowing
	r.width *= math.Sqrt(narrowing)
	r.radius += variance / (2 * max(r.radius, r.width))
}
