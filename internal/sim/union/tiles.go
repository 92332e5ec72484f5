package union

import (
	"image"

	"github.com/squall/squall/internal/geom"
)

// Cutting members' edges against one another is slow where many lie together, so there the result is kept in tiles.
const (
	crowd = 3 // members
	// tileGaps is the side of a tile, in gaps.
	tileGaps = 1024
	// A query over more tiles than mostQueried finds its edges afresh.
	mostQueried   = 144
	mostTileEdges = 1 << 16
)

type tile struct {
	outline, seams []Edge
	whole          bool // it has no more than mostTileEdges
}

// toTiles is off the origin by a share that no game's lattice has, so that no edge runs along a border.
func (s *Set) toTiles() geom.Affine {
	return geom.Scale(1 / (tileGaps * s.Gap)).Then(geom.Translate(geom.Square(0.381966)))
}

// tilesOver returns those that a box touches, if they are few.
func (s *Set) tilesOver(box geom.Box) (over image.Rectangle, few bool) {
	if side := tileGaps * s.Gap; !((box.Size().X/side+1)*(box.Size().Y/side+1) <= mostQueried) {
		return over, false
	}
	return s.toTiles().Cover(box).Cells(), true
}

// forget drops the tiles that a change touches.
func (s *Set) forget(change geom.Box) {
	if change = change.Grow(8 * s.Gap); !change.Endless() {
		change = s.toTiles().Cover(change)
	} else {
		change = geom.Plane()
	}
	s.shapeTiles.Forget(change)
	s.bedTiles.Forget(change)
}

func (s *Set) boxOf(at image.Point) geom.Box {
	return s.toTiles().Inverse().Cover(geom.BoxOf(geom.RectAt(at, image.Pt(1, 1))))
}

// crowded reports whether tiles serve a box.
func (a Area) crowded(box geom.Box) bool {
	filtered := a.singled != 0 || a.set.varied && a != a.set.All() && a != a.set.All().WithBeds()
	if filtered || len(a.set.members) < crowd {
		return false
	}
	near := 0
	a.Each(box, func(int) bool {
		near++
		return near < crowd
	})
	return near == crowd
}

// tileAt works in e if it has to make one.
func (a Area) tileAt(e *Edges, at image.Point) *tile {
	cache := &a.set.shapeTiles
	if a.beds {
		cache = &a.set.bedTiles
	}
	return cache.Get(at, func(t *tile) {
		// Tiles overlap, since a piece shorter than a gap is left out.
		whole := a.traceAfresh(e, a.set.boxOf(at).Grow(2*a.set.Gap), mostTileEdges)
		*t = tile{append(t.outline[:0], e.Outline...), append(t.seams[:0], e.Seams...), whole}
	})
}

// traceTiles is Trace from the tiles over a box.
func (a Area) traceTiles(e *Edges, over image.Rectangle, box geom.Box, most int, seams bool) bool {
	e.tiles = e.tiles[:0]
	for y := over.Min.Y; y < over.Max.Y; y++ {
		for x := over.Min.X; x < over.Max.X; x++ {
			e.tiles = append(e.tiles, a.tileAt(e, image.Pt(x, y)))
		}
	}
	e.Outline, e.Seams = e.Outline[:0], e.Seams[:0]
	for _, t := range e.tiles {
		if e.Outline = appendClipped(e.Outline, t.outline, box); seams {
			e.Seams = appendClipped(e.Seams, t.seams, box)
		}
		if !t.whole || len(e.Outline)+len(e.Seams) > most {
			return false
		}
	}
	return true
}

func appendClipped(to, edges []Edge, box geom.Box) []Edge {
	for i := range edges {
		edge := &edges[i]
		if edge.A.X < box.Min.X && edge.B.X < box.Min.X || edge.A.X > box.Max.X && edge.B.X > box.Max.X {
			continue
		}
		if clipped, within := box.Clip(edge.Segment); within && clipped.A != clipped.B {
			to = append(to, Edge{clipped, edge.Owner, edge.Other})
		}
	}
	return to
}
