package flat

import (
	"math"

	"github.com/squall/squall/internal/gpu"
)

// skyline is the top of the roofs across a side-on view, as a row of samples in the table of lines.
type skyline struct {
	first, count int
	origin       float64 // the sample at pixel (0, 0)
	perMetre     float64
	heightRange  float64 // zero if there is no roof
}

// traceSkyline adds it to the table. Its samples are fixed to the world, and so far apart that shadows have soft edges.
func (p *Pass) traceSkyline(a *Area) skyline {
	const (
		finest, most = 0.5, 256 // metres apart; samples
		slant        = 8        // the metres aside from which a ray may come
	)
	if a.Frame.Roofs.Len() == 0 {
		return skyline{}
	}
	metre, inSight, origin := a.Frame.Space.UnitsPerMetre, a.ToWorld().Cover(a.positions()).Grow(slant), a.ToWorld().Origin
	spacing := max(finest, math.Exp2(math.Ceil(math.Log2(inSight.Size().X/most))))
	from := math.Floor(inSight.Min.X/spacing) + 0.5
	s := skyline{first: p.lines.Len(), count: int(inSight.Size().X/spacing) + 3, perMetre: 1 / spacing, heightRange: inSight.Size().Len()}
	s.origin = float64(s.first) + origin.X/spacing - from
	p.lines.Resize(s.first + s.count)
	for i := range s.count {
		top := a.Frame.Skyline((from+float64(i))*spacing*metre)/metre - origin.Y
		gpu.PutSignedPair(p.lines.Bytes[4*(s.first+i):], max(min(top/s.heightRange, 1), -1))
	}
	return s
}

func (s *skyline) bind(p *gpu.Program) {
	p.Set("Skyline", s.origin, s.perMetre, float64(s.first), float64(s.first+s.count)-1.01)
	p.Set("SkylineRange", s.heightRange)
}
