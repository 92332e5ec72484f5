package frame

import (
	"math"

	"github.com/squall/squall/components"
	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/sim/basin"
	"github.com/squall/squall/internal/sim/wavefield"
)

// Span is a stretch along X.
type Span struct{ From, To float64 }

// Clamp returns the point of the span nearest to x.
func (s Span) Clamp(x float64) float64 { return geom.Clamp(x, s.From, s.To) }

// Inside returns the point nearest to x that is a cell of the wave field clear of the ends, if it is that long.
func (s Span) Inside(x float64) float64 {
	margin := min(wavefield.SectionCell, (s.To-s.From)/2)
	return geom.Clamp(x, s.From+margin, s.To-margin)
}

// Opening is a stretch of side-on surface between two walls, in metres from its layer's origin. A long one is
// cut short, farther from where it was asked for than any wave could tell.
type Opening struct {
	Span
	Level float64 // Y of the still surface
	Ledge float64 // Y of the edge of the shape that it belongs to, which no tide moves
	Pool  basin.Pool
	// Roofed says that no air lies on the water. Level is then where that would begin, and there is no span.
	Roofed bool

	index int // among those that its layer knows
}

// Ledge is a level edge on top of a side-on pool's shape, in its layer's coordinates. Air may lie on it.
type Ledge struct {
	Pool basin.Pool
	Y    float64
	// Top says that it is the pool's highest. That one's surface can fall through all the rest.
	Top bool
}

// EndsInSolid reports whether a solid is what ends an opening, on the left or on the right.
func (l *Layer) EndsInSolid(o *Opening, end, outwards float64) bool {
	metre := l.Basin.PerMetre()
	return l.solidAt(end*metre+outwards*l.gap(), o.Level*metre+l.gap())
}

// TopLedge returns a pool's.
func (l *Layer) TopLedge(pool basin.Pool) Ledge { return topOf(pool, l.Basin.ExtentOf(pool)) }

func topOf(pool basin.Pool, extent basin.Extent) Ledge {
	return Ledge{Pool: pool, Y: extent.Bounds.Min.Y, Top: true}
}

// BrimOf returns the Y down to which the edge of the shape under an opening may dip, as it was not drawn quite level.
func (l *Layer) BrimOf(o *Opening) float64 {
	if l.Flows() {
		return o.Level * l.Basin.PerMetre()
	}
	return max(o.Ledge*l.Basin.PerMetre(), l.Basin.ExtentOf(o.Pool).Brim)
}

// OpenAt reports whether air lies on the edge of the shape under an opening, at a Y just inside that. It does
// on a top that has drained to its bed too.
func (l *Layer) OpenAt(o *Opening, y float64) bool {
	return (!o.Roofed || o.Level > o.Ledge) && y < l.BrimOf(o)+2*l.gap()
}

// LedgeOver returns the ledge at the top of the water over a point of a pool.
func (l *Layer) LedgeOver(pool basin.Pool, p geom.Point) Ledge {
	extent := l.Basin.ExtentOf(pool)
	if p.Y > extent.Brim {
		rise := l.Basin.Shapes().Cast(&l.frame.scratch, p, geom.Pt(0, -1), p.Y-extent.Brim)
		if !math.IsInf(rise, 1) {
			return l.LedgeAt(pool, p.Y-rise)
		}
	}
	return topOf(pool, extent)
}

// LedgeAt returns a pool's ledge at the Y of a level edge.
func (l *Layer) LedgeAt(pool basin.Pool, y float64) Ledge {
	if extent := l.Basin.ExtentOf(pool); y <= extent.Brim {
		return topOf(pool, extent)
	}
	return Ledge{Pool: pool, Y: l.snap(y, 1.0/16)}
}

func (l *Layer) gap() float64 { return basin.Gap * l.Basin.PerMetre() }

// AppendOpenings appends those that a ledge has within a stretch of the layer's coordinates.
func (l *Layer) AppendOpenings(openings []Opening, ledge Ledge, within Span) []Opening {
	// Finding an opening's ends needs the cuts, so the stretches are listed first.
	first := len(openings)
	l.eachStretch(ledge, within.From, within.To, func(near, far float64, line waterline) bool {
		if line.open {
			openings = append(openings, Opening{Span: Span{near, far}})
		}
		return true
	})
	found, in := openings[:first], l.windowRound(ledge, within)
	if !ledge.Top { // each edge of the shape along it must give the same
		in.Span = Span{-geom.Horizon, geom.Horizon}
	}
	for _, stretch := range openings[first:] {
		known := l.openingIn(in, (stretch.From+stretch.To)/2)
		if known != nil && (len(found) == first || found[len(found)-1] != known.Opening) {
			found = append(found, known.Opening)
		}
	}
	return found
}

// OpeningOver returns the surface over a point of a pool, in the layer's coordinates.
func (l *Layer) OpeningOver(pool basin.Pool, p geom.Point) Opening {
	if l.Flows() {
		local := p.Mul(1 / l.Basin.PerMetre())
		if c, found := l.columnUnder(p); found {
			return OpeningOf(&c, local.X)
		}
		return Opening{Level: local.Y, Ledge: local.Y, Pool: pool, Roofed: true}
	}
	ledge := l.LedgeOver(pool, p)
	known := l.openingAt(ledge, p.X)
	if known == nil && !ledge.Top && l.Tidal() { // the pool may have drained past that ledge
		top := l.TopLedge(pool)
		if known = l.openingAt(top, p.X); known != nil && known.Level*l.Basin.PerMetre() < ledge.Y {
			known = nil
		}
	}
	if known != nil {
		return known.Opening
	}
	return l.RoofedAt(pool, p.X)
}

// RoofedAt returns what stands for an opening where a pool has none.
func (l *Layer) RoofedAt(pool basin.Pool, x float64) Opening {
	extent, perUnit := l.Basin.ExtentOf(pool), 1/l.Basin.PerMetre()
	top := extent.Bounds.Min.Y
	return Opening{Level: max(l.topWaterline(&extent, x).level, top) * perUnit, Ledge: top * perUnit, Pool: pool, Roofed: true}
}

// NearestOpening returns the opening along a pool's top that is nearest to x, if one is within a reach in metres.
func (l *Layer) NearestOpening(pool basin.Pool, x, reach float64) (nearest Opening, found bool) {
	metre, gap := l.Basin.PerMetre(), math.Inf(1)
	l.openings.near = l.AppendOpenings(l.openings.near[:0], l.TopLedge(pool), Span{x - reach*metre, x + reach*metre})
	for _, o := range l.openings.near {
		if to := math.Abs(o.Clamp(x/metre) - x/metre); to < gap {
			nearest, gap, found = o, to, true
		}
	}
	return nearest, found
}

// BedUnder returns the Y at which the water under a wet point ends, in the layer's coordinates.
func (l *Layer) BedUnder(p geom.Point) float64 {
	if l.Flows() {
		if c, found := l.columnUnder(p); found {
			return c.Box.Max.Y * l.Basin.PerMetre()
		}
		return p.Y
	}
	scratch, down := &l.frame.scratch, geom.Pt(0, 1)
	bounds := l.Basin.Bounds()
	if !l.Basin.Shapes().Holds(p) { // a tide has risen over the shape
		p.Y += min(l.Basin.Shapes().Cast(scratch, p, down, bounds.Max.Y-p.Y), geom.Horizon) + l.gap()
	}
	depth := l.Basin.Shapes().Cast(scratch, p, down, min(bounds.Max.Y-p.Y+l.gap(), components.MaxDepth*l.Basin.PerMetre()))
	if solids := &l.frame.Solids; solids.Len() > 0 {
		if solids.All().Holds(p.Add(l.Origin)) {
			return p.Y
		}
		depth = min(depth, solids.All().Cast(scratch, p.Add(l.Origin), down, depth))
	}
	return p.Y + depth
}

// MayHaveLowerOpenings reports false if every surface is along the top of its pool.
func (l *Layer) MayHaveLowerOpenings() bool {
	return !l.Flows() && (l.frame.Solids.Len() > 0 || l.Basin.Joined())
}
