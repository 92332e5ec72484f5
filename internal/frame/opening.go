package frame

import (
	"math"

	"github.com/squall/squall/components"
	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/sim/basin"
	"github.com/squall/squall/internal/sim/region"
	"github.com/squall/squall/internal/sim/union"
)

// Span is a stretch along X.
type Span struct{ From, To float64 }

// Clamp returns the point of the span nearest to x.
func (s Span) Clamp(x float64) float64 { return geom.Clamp(x, s.From, s.To) }

// Opening is a stretch of side-on surface between two walls, in metres from its layer's origin.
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

// brimAllowance is the metres by which a tide moves the surface of an air pocket, at most. Water that
// has rock on it stays full until the tide has fallen as far, so a brim opens no slit in a tunnel.
const brimAllowance = 0.5

// narrowestOpening is the metres under which a lower ledge is taken for a slope.
const narrowestOpening = 0.1

// openings keeps those that have been found since the last change, in a list for each ledge.
type openings struct {
	first map[Ledge]int32 // counted from one
	known []knownOpening
	cuts  union.Cuts
	era   uint64
}

type knownOpening struct {
	Opening
	beaches [2]Beach
	sounded bool // those have been
	next    int32
}

func (o *openings) forget() {
	clear(o.first)
	o.known, o.era = o.known[:0], o.era+1
}

// OpeningsEra differs after any change to where the openings are.
func (l *Layer) OpeningsEra() uint64 { return l.openings.era }

// EndsInSolid reports whether a solid is what ends an opening, on the left or on the right.
func (l *Layer) EndsInSolid(o *Opening, end, outwards float64) bool {
	metre := l.Basin.PerMetre()
	return !math.IsInf(end, 0) && l.solidAt(end*metre+outwards*l.gap(), o.Level*metre+l.gap())
}

// TopLedge returns a pool's.
func (l *Layer) TopLedge(pool basin.Pool) Ledge {
	return Ledge{Pool: pool, Y: l.Basin.ExtentOf(pool).Bounds.Min.Y, Top: true}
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
	return Ledge{Pool: pool, Y: extent.Bounds.Min.Y, Top: true}
}

// LedgeAt returns a pool's ledge at the Y of a level edge.
func (l *Layer) LedgeAt(pool basin.Pool, y float64) Ledge {
	if extent := l.Basin.ExtentOf(pool); y <= extent.Brim {
		return Ledge{Pool: pool, Y: extent.Bounds.Min.Y, Top: true}
	}
	grain := math.Exp2(math.Floor(math.Log2(l.gap() / 16))) // so that rounding cannot make two ledges of one
	return Ledge{Pool: pool, Y: math.Round(y/grain) * grain}
}

func (l *Layer) gap() float64 { return basin.Gap * l.Basin.PerMetre() }

func (l *Layer) solidAt(x, y float64) bool {
	return l.frame.Solids.All().Holds(geom.Pt(x, y).Add(l.Origin))
}

// waterline is how a ledge's surface lies at one X.
type waterline struct {
	level float64 // Y
	open  bool
}

// waterlineAt decides where a side-on pool has a surface.
func (l *Layer) waterlineAt(ledge Ledge, extent *basin.Extent, x float64) waterline {
	line, gap := l.topWaterline(extent, x), l.gap()
	if !ledge.Top {
		if line.level > ledge.Y+gap { // the pool has drained past it
			return waterline{}
		}
		line.level, line.open = l.lowerLevel(ledge, extent, x)
	}
	// A top that is not quite level is wet at the brim.
	wetY := max(line.level, ledge.Y) + gap
	wet := l.Basin.PoolAt(geom.Pt(x, wetY)) == ledge.Pool || wetY < extent.Brim && l.Basin.PoolAt(geom.Pt(x, extent.Brim)) == ledge.Pool
	line.open = line.open && wet && !l.solidAt(x, line.level-gap) && !l.solidAt(x, line.level+gap)
	return line
}

// topWaterline takes the tide of the water that is at the pool's top, over x if there is one.
func (l *Layer) topWaterline(extent *basin.Extent, x float64) waterline {
	top, metre := extent.Bounds.Min.Y, l.Basin.PerMetre()
	if !l.Tidal() {
		return waterline{top, true}
	}
	member := l.Basin.Shapes().At(geom.Pt(x, top+l.gap()))
	if member == union.None {
		member = extent.Topmost
	}
	drop := -l.Waters[member].Tide
	if drop > 0 && l.solidAt(x, top-l.gap()) {
		drop = sealedDrop(drop)
		return waterline{top + drop*metre, drop > 0}
	}
	return waterline{top + drop*metre, true}
}

// sealedDrop returns how far water that has rock on it falls with the tide. It starts late, and catches up.
func sealedDrop(drop float64) float64 { return geom.Clamp(2*(drop-brimAllowance), 0, drop) }

// lowerLevel returns the level of a lower ledge, and whether it has air on it if no solid is in the way.
func (l *Layer) lowerLevel(ledge Ledge, extent *basin.Extent, x float64) (level float64, open bool) {
	shapes, metre := l.Basin.Shapes(), l.Basin.PerMetre()
	member := shapes.At(geom.Pt(x, ledge.Y+l.gap()))
	if member == union.None || shapes.Holds(geom.Pt(x, ledge.Y-l.gap())) {
		return 0, false
	}
	w := l.Waters[member]
	// The grids of a chunked map are one map. Any other water has a surface along its own top.
	if own := w.Shape.Bounds().Min.Y + w.Origin.Y - l.Origin.Y; math.Abs(own-ledge.Y) < l.gap() && !(w.gridded() && l.Waters[extent.Topmost].gridded()) {
		if w.Tide < 0 && l.solidAt(x, ledge.Y-l.gap()) {
			return ledge.Y + sealedDrop(-w.Tide)*metre, -w.Tide > brimAllowance
		}
		return ledge.Y - w.Tide*metre, true
	}
	level = ledge.Y - geom.Clamp(w.Tide, -brimAllowance, brimAllowance)*metre
	level = max(level, l.topWaterline(extent, x).level)
	return level, l.frame.Solids.Len() > 0 && !l.solidAt(x, ledge.Y-l.gap())
}

func (w *Water) gridded() bool {
	_, outlined := w.Shape.(*region.Polygon)
	return !outlined && w.Shape != (region.Below{})
}

// eachStretch cuts a ledge from one X to another, which may go leftwards, wherever its waterline may
// change. It visits each piece in order, while visit returns true.
func (l *Layer) eachStretch(ledge Ledge, from, to float64, visit func(near, far float64, line waterline) bool) {
	extent, cuts, gap, metre := l.Basin.ExtentOf(ledge.Pool), &l.openings.cuts, l.gap(), l.Basin.PerMetre()
	shapes, solids := l.Basin.Shapes(), l.frame.Solids.All()
	lineAt := func(y float64) geom.Segment { return geom.Segment{A: geom.Pt(from, y), B: geom.Pt(to, y)} }
	cutRound := func(y float64) {
		for _, line := range [2]geom.Segment{lineAt(y - gap), lineAt(y + gap)} {
			shapes.Cut(cuts, line)
			solids.Cut(cuts, geom.Segment{A: line.A.Add(l.Origin), B: line.B.Add(l.Origin)})
		}
	}
	cuts.Reset()
	shapes.Cut(cuts, lineAt(extent.Brim))
	cutRound(ledge.Y)
	if l.Tidal() {
		last := 0.0
		cutTide := func(member int) bool {
			if tide := l.Waters[member].Tide; tide != last {
				last = tide
				cutRound(ledge.Y - tide*metre)
				cutRound(ledge.Y + sealedDrop(max(-tide, 0))*metre)
				cutRound(ledge.Y - geom.Clamp(tide, -brimAllowance, brimAllowance)*metre)
			}
			return true
		}
		cutTide(extent.Topmost)
		shapes.Each(lineAt(ledge.Y).Bounds().Grow(gap), cutTide)
	}
	for near, far := range cuts.Pieces {
		near, far = geom.Lerp(from, to, near), geom.Lerp(from, to, far)
		if math.Abs(far-near) > gap && !visit(near, far, l.waterlineAt(ledge, &extent, (near+far)/2)) {
			return
		}
	}
}

// endOf follows a waterline from x, to the left or the right, and returns where it ends.
func (l *Layer) endOf(ledge Ledge, line waterline, x, direction float64) float64 {
	for stride := 8 * l.Basin.PerMetre(); math.Abs(x) < geom.Horizon; stride *= 4 {
		from, ended := x, false
		l.eachStretch(ledge, from, from+direction*stride, func(_, far float64, next waterline) bool {
			if ended = next != line; !ended {
				x = far
			}
			return !ended
		})
		if ended || x == from {
			return x
		}
	}
	return math.Inf(int(direction))
}

// openingAt returns the opening that a ledge has at x, or nil. The next call may move it.
func (l *Layer) openingAt(ledge Ledge, x float64) *knownOpening {
	o, perUnit := &l.openings, 1/l.Basin.PerMetre()
	for at := o.first[ledge]; at != 0; at = o.known[at-1].next {
		if known := &o.known[at-1]; x*perUnit >= known.From && x*perUnit < known.To {
			return known
		}
	}
	extent := l.Basin.ExtentOf(ledge.Pool)
	line := l.waterlineAt(ledge, &extent, x)
	if !line.open {
		return nil
	}
	span := Span{l.endOf(ledge, line, x, -1) * perUnit, l.endOf(ledge, line, x, 1) * perUnit}
	if !ledge.Top && span.To-span.From < narrowestOpening || span.From >= span.To {
		return nil
	}
	if o.first == nil {
		o.first = map[Ledge]int32{}
	}
	opening := Opening{Span: span, Level: line.level * perUnit, Ledge: ledge.Y * perUnit, Pool: ledge.Pool, index: len(o.known)}
	o.known = append(o.known, knownOpening{Opening: opening, next: o.first[ledge]})
	o.first[ledge] = int32(len(o.known))
	return &o.known[len(o.known)-1]
}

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
	found := openings[:first]
	for _, stretch := range openings[first:] {
		known := l.openingAt(ledge, (stretch.From+stretch.To)/2)
		if known != nil && (len(found) == first || found[len(found)-1] != known.Opening) {
			found = append(found, known.Opening)
		}
	}
	return found
}

// OpeningOver returns the surface over a point of a pool, in the layer's coordinates.
func (l *Layer) OpeningOver(pool basin.Pool, p geom.Point) Opening {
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

// NearestOpening returns the opening along a pool's top that is nearest to x, if one is within some tens
// of metres.
func (l *Layer) NearestOpening(pool basin.Pool, x float64) (nearest Opening, found bool) {
	const reach = 32
	var room [8]Opening
	metre, gap := l.Basin.PerMetre(), math.Inf(1)
	for _, o := range l.AppendOpenings(room[:0], l.TopLedge(pool), Span{x - reach*metre, x + reach*metre}) {
		if to := math.Abs(o.Clamp(x/metre) - x/metre); to < gap {
			nearest, gap, found = o, to, true
		}
	}
	return nearest, found
}

// BedUnder returns the Y at which the water under a wet point ends, in the layer's coordinates.
func (l *Layer) BedUnder(p geom.Point) float64 {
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

// knownAs returns the record of an opening that has been found since the last change, or nil.
func (l *Layer) knownAs(o *Opening) *knownOpening {
	if known := l.openings.known; o.index < len(known) && known[o.index].Opening == *o {
		return &known[o.index]
	}
	return nil
}

// UnderWater reports whether a point of a side-on map is under the surface at rest.
func (f *Frame) UnderWater(p geom.Point) bool {
	home, wet := f.HomeUnder(p, 0)
	if home.Water == nil || !home.Water.Layer.Tidal() {
		return home.Water != nil
	}
	return f.Space.Metres(p.Sub(home.Water.Layer.Origin)).Y >= home.SurfaceOver(wet).Opening.Level
}

// MayHaveLowerOpenings reports false if every surface is along the top of its pool.
func (l *Layer) MayHaveLowerOpenings() bool { return l.frame.Solids.Len() > 0 || l.Basin.Joined() }
