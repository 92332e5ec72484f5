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
	covered geom.Box
	era     uint64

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

func (s *section) update(layer *frame.Layer, shore *water.ShoreField) {
	blocks := shore.Visible()
	covered := shore.BoxOf(blocks.Min).Union(shore.BoxOf(blocks.Max.Sub(image.Pt(1, 1))))
	if s.covered == covered && s.era == layer.OpeningsEra() {
		return
	}
	s.covered, s.era, s.pools, s.openings, s.strips = covered, layer.OpeningsEra(), s.pools[:0], s.openings[:0], s.strips[:0]
	for y := blocks.Min.Y; y < blocks.Max.Y; y++ {
		for x := blocks.Min.X; x < blocks.Max.X; x++ {
			s.addPools(shore.Block(image.Pt(x, y)))
		}
	}
	slices.SortFunc(s.pools, func(a, b sectionPool) int { return a.top.Pool.Compare(b.top.Pool) })
	s.pools = slices.Compact(s.pools)
	reach := covered.Grow(layer.RunUp * layer.Basin.PerMetre())
	for i := range s.pools {
		pool := &s.pools[i]
		bounds := layer.Basin.PoolBounds(pool.top.Pool).Intersect(reach)
		pool.top, pool.first = layer.TopLedge(pool.top.Pool), len(s.openings)
		s.openings = layer.AppendOpenings(s.openings, pool.top, frame.Span{From: bounds.Min.X, To: bounds.Max.X})
		pool.end = len(s.openings)
	}
	if layer.MayHaveLowerOpenings() {
		s.findStrips(layer, covered.Grow(daylightReach*layer.Basin.PerMetre()))
	}
	// Lower strips go over higher ones.
	slices.SortFunc(s.strips, func(a, b strip) int {
		return cmp.Or(cmp.Compare(a.ledge.Y, b.ledge.Y), cmp.Compare(a.opening[0].From, b.opening[0].From))
	})
	s.strips = slices.Compact(s.strips)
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
	if !layer.Basin.Shapes().Trace(&s.edges, box, mostEdges) {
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
