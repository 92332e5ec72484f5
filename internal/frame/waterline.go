package frame

import (
	"math"
	"slices"

	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/sim/basin"
	"github.com/squall/squall/internal/sim/region"
	"github.com/squall/squall/internal/sim/union"
)

// brimAllowance is the metres by which a tide moves the surface of an air pocket, at most. Water that
// has rock on it stays full until the tide has fallen as far, so a brim opens no slit in a tunnel.
const brimAllowance = 0.5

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

// sealedDrop returns how far water that has rock on it falls with the tide. It starts late, and soon
// catches up.
func sealedDrop(drop float64) float64 { return geom.Clamp(10*(drop-brimAllowance), 0, drop) }

// lowerLevel returns the level of a lower ledge, and whether it has air on it if no solid is in the way.
func (l *Layer) lowerLevel(ledge Ledge, extent *basin.Extent, x float64) (level float64, open bool) {
	shapes, metre := l.Basin.Shapes(), l.Basin.PerMetre()
	member := shapes.At(geom.Pt(x, ledge.Y+l.gap()))
	if member == union.None || shapes.Holds(geom.Pt(x, ledge.Y-l.gap())) {
		return 0, false
	}
	w := l.Waters[member]
	// The grids of a chunked map are one map. Any other water has a surface along its own top.
	oneMap := w.gridded() && l.Waters[extent.Topmost].gridded()
	if l.isOwnTop(w, ledge.Y) && !oneMap {
		if w.Tide < 0 && l.solidAt(x, ledge.Y-l.gap()) {
			return ledge.Y + sealedDrop(-w.Tide)*metre, -w.Tide > brimAllowance
		}
		return ledge.Y - w.Tide*metre, true
	}
	level = ledge.Y - geom.Clamp(w.Tide, -brimAllowance, brimAllowance)*metre
	level = max(level, l.topWaterline(extent, x).level)
	return level, l.frame.Solids.Len() > 0 && !l.solidAt(x, ledge.Y-l.gap())
}

// MayHaveAir is a quick test of an edge of the shapes' outline. It reports false for most that have no surface.
func (l *Layer) MayHaveAir(edge union.Edge) bool {
	w, gap := l.Waters[edge.Owner], l.gap()
	if math.Abs(edge.A.Y-edge.B.Y) > gap/64 || l.Basin.Shapes().Inward(edge).Y < 0 {
		return false
	}
	if ownTop := l.isOwnTop(w, edge.A.Y); ownTop || l.frame.Solids.Len() == 0 {
		return ownTop
	}
	lift, cuts, solids := l.Origin.Sub(geom.Pt(0, gap)), &l.openings.cuts, l.frame.Solids.All()
	over := geom.Segment{A: edge.A.Add(lift), B: edge.B.Add(lift)}
	cuts.Reset()
	solids.Cut(cuts, over)
	for near, far := range cuts.Pieces {
		if !solids.Holds(over.At((near + far) / 2)) {
			return true
		}
	}
	return false
}

func (l *Layer) isOwnTop(w *Water, y float64) bool {
	return math.Abs(w.Shape.Bounds().Min.Y+w.Origin.Y-l.Origin.Y-y) < l.gap()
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
	onMap := func(s geom.Segment) geom.Segment { return geom.Segment{A: s.A.Add(l.Origin), B: s.B.Add(l.Origin)} }
	cutRound := func(y float64) {
		over, under := lineAt(y-gap), lineAt(y+gap)
		shapes.Cut(cuts, over, under)
		solids.Cut(cuts, onMap(over), onMap(under))
	}
	cuts.Reset()
	shapes.Cut(cuts, lineAt(extent.Brim))
	cutRound(ledge.Y)
	if l.Tidal() {
		last := 0.0
		cutTide := func(member int) bool {
			if tide := l.Waters[member].Tide; tide != last {
				last = tide
				drops := [3]float64{-tide, sealedDrop(max(-tide, 0)), geom.Clamp(-tide, -brimAllowance, brimAllowance)}
				for i, drop := range drops {
					if drop != 0 && !slices.Contains(drops[:i], drop) {
						cutRound(ledge.Y + drop*metre)
					}
				}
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

// endOf follows a waterline from x towards a limit, and returns where it ends or else the limit. That is the
// same from wherever it sets out, or a query that came first would change what later ones find.
func (l *Layer) endOf(ledge Ledge, line waterline, x, limit float64) float64 {
	for stride := 4 * l.Basin.PerMetre(); math.Abs(limit-x) > 2*l.gap(); stride *= 4 {
		from, ended := x, false
		l.eachStretch(ledge, from, geom.Clamp(limit, from-stride, from+stride), func(near, far float64, next waterline) bool {
			if x, ended = far, next != line; ended {
				x = near
			}
			return !ended
		})
		if ended || x == from {
			return l.snap(x, 1.0/1024)
		}
	}
	return limit
}

// snap rounds a coordinate to a share of the gap, so that the errors of reaching it by different sums drop
// out. Round numbers stay as they are, and none is half way between two.
func (l *Layer) snap(x, share float64) float64 {
	grain := math.Exp2(math.Floor(math.Log2(l.gap() * share)))
	return math.Floor(x/grain+math.Sqrt2/3) * grain
}

func (l *Layer) solidAt(x, y float64) bool {
	return l.frame.Solids.All().Holds(geom.Pt(x, y).Add(l.Origin))
}
