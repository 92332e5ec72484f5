package flat

import (
	"cmp"
	"image"
	"slices"

	"github.com/squall/squall/internal/frame"
	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/render/water"
	"github.com/squall/squall/internal/sim/basin"
	"github.com/squall/squall/internal/sim/union"
)

// section is the pools and the surfaces that a side-on view's blocks have.
type section struct {
	pools    []sectionPool
	openings []frame.Opening // along the pools' tops
	strips   []strip

	// It is true to these.
	covered   geom.Box
	era       uint64
	seen      uint64 // of the changes to the solids
	hasSolids bool

	edges union.Edges
	found []frame.Opening
}

type sectionPool struct {
	top        frame.Ledge
	first, end int // of its openings
}

// strip is a surface that is lower than its pool's top.
type strip struct {
	ledge   frame.Ledge
	opening [1]frame.Opening
}

func (s *section) update(d *water.Draw, shore *water.ShoreField) {
	layer, blocks, changes := d.Layer, shore.Visible(), &d.Frame.Solids.Changes
	metre, covered := layer.Basin.PerMetre(), shore.BoxOf(blocks.Min).Union(shore.BoxOf(blocks.Max.Sub(image.Pt(1, 1))))
	lit, hasSolids := covered.Grow(daylightReach*metre), d.Frame.Solids.Len() > 0
	switch {
	case s.covered != covered || s.era != layer.OpeningsEra() || s.hasSolids != hasSolids:
		s.covered, s.era, s.seen, s.hasSolids = covered, layer.OpeningsEra(), changes.Count(), hasSolids
		s.findPools(layer, shore)
		s.strips = s.strips[:0]
		s.findStrips(layer, lit)
	case s.seen != changes.Count():
		// A moving platform changes only the surfaces that it passes, which a tide may have taken off their ledges.
		margin := (max(layer.Flood, -layer.Ebb) + 4*basin.Gap) * metre
		changes.Read(&s.seen, func(box geom.Box) { s.renewStrips(layer, box.Move(layer.Origin.Mul(-1)).Grow(margin), lit) })
	default:
		return
	}
	s.findTops(layer, covered.Grow(layer.RunUp*metre))
	// Lower strips go over higher ones.
	order := func(a, b strip) int {
		return cmp.Or(cmp.Compare(a.ledge.Y, b.ledge.Y), cmp.Compare(a.opening[0].From, b.opening[0].From))
	}
	slices.SortFunc(s.strips, order)
	s.strips = slices.CompactFunc(s.strips, func(a, b strip) bool { return order(a, b) == 0 })
}

func (s *section) findPools(layer *frame.Layer, shore *water.ShoreField) {
	blocks := shore.Visible()
	s.pools = s.pools[:0]
	for y := blocks.Min.Y; y < blocks.Max.Y; y++ {
		for x := blocks.Min.X; x < blocks.Max.X; x++ {
			s.addPools(shore.Block(image.Pt(x, y)))
		}
	}
	slices.SortFunc(s.pools, func(a, b sectionPool) int { return a.top.Pool.Compare(b.top.Pool) })
	s.pools = slices.Compact(s.pools)
	for i := range s.pools {
		s.pools[i].top = layer.TopLedge(s.pools[i].top.Pool)
	}
}

func (s *section) findTops(layer *frame.Layer, within geom.Box) {
	s.openings = s.openings[:0]
	for i := range s.pools {
		pool, first := &s.pools[i], len(s.openings)
		bounds := layer.Basin.PoolBounds(pool.top.Pool).Intersect(within)
		s.openings = layer.AppendOpenings(s.openings, pool.top, frame.Span{From: bounds.Min.X, To: bounds.Max.X})
		pool.first, pool.end = first, len(s.openings)
	}
}

// renewStrips finds again those that a change touches.
func (s *section) renewStrips(layer *frame.Layer, change, within geom.Box) {
	metre, stale := layer.Basin.PerMetre(), change
	s.strips = slices.DeleteFunc(s.strips, func(old strip) bool {
		ledge := geom.Box{Min: geom.Pt(old.opening[0].From*metre, old.ledge.Y), Max: geom.Pt(old.opening[0].To*metre, old.ledge.Y)}
		if ledge.Touches(change) {
			stale = stale.Union(ledge)
		}
		return ledge.Touches(change)
	})
	s.findStrips(layer, stale.Intersect(within))
}

func (s *section) addPools(block *water.Block) {
	for _, patch := range block.Patches {
		if last := len(s.pools) - 1; !patch.Pool.Dry() && (last < 0 || s.pools[last].top.Pool != patch.Pool) {
			s.pools = append(s.pools, sectionPool{top: frame.Ledge{Pool: patch.Pool}})
		}
	}
}

func (s *section) findStrips(layer *frame.Layer, box geom.Box) {
	const mostEdges = 1 << 15 // past which the ledges are too small to see
	gap := basin.Gap * layer.Basin.PerMetre()
	if box.Empty() || !layer.MayHaveLowerOpenings() || !layer.Basin.Shapes().TraceOutline(&s.edges, box, mostEdges) {
		return
	}
	for _, edge := range s.edges.Outline {
		if !layer.MayHaveAir(edge) {
			continue
		}
		pool := layer.Basin.PoolAt(edge.At(0.5).Add(geom.Pt(0, gap/2)))
		if pool.Dry() {
			continue
		}
		if ledge := layer.LedgeAt(pool, edge.A.Y); !ledge.Top {
			s.found = layer.AppendOpenings(s.found[:0], ledge, frame.Span{From: min(edge.A.X, edge.B.X), To: max(edge.A.X, edge.B.X)})
			for _, opening := range s.found {
				s.strips = append(s.strips, strip{ledge, [1]frame.Opening{opening}})
			}
		}
	}
}
