package frame

import (
	"image"
	"math"

	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/isoline"
	"github.com/squall/squall/internal/sim/basin"
)

const (
	// RockCell is the least metres between rock faces, and widestRockCell the most.
	RockCell, widestRockCell = 1, 4
	// RockTile is the metres along a tile of them.
	RockTile = 16
	// rockGap is how far off the rock they are.
	rockGap = 0.45
	// keptRockTiles is those along a side of what is kept, which wraps round.
	keptRockTiles = 32
)

// RockFace is a place just off something that waves meet head on: a solid, or a bank too steep for surf.
type RockFace struct {
	isoline.Crossing            // in metres on the map
	Out              geom.Point // away from the rock
	Cliff            bool       // it is a bank
}

// Rocks is a look's rock faces. A tile of them is traced when it is first wanted, and again after a change near it.
type Rocks struct {
	// Spacing is about the metres between them.
	Spacing float64

	field      rockField
	seenSolids uint64
	seenBanks  uint64
	tiles      [keptRockTiles * keptRockTiles]rockTile
	tracer     isoline.Tracer
}

type rockTile struct {
	at     image.Point
	traced bool
	faces  []RockFace
}

// rockField is zero on a line round the rocks. Equal fields differ only where their solids and banks have changed.
type rockField struct {
	frame  *Frame
	level  float64
	cliffs *basin.Basin // nil if the banks do not count
	origin geom.Point   // of those
	cell   float64
}

// Rocks returns a look's, or nil if it has none.
func (w *Water) Rocks() *Rocks {
	l, spacing := w.Layer, geom.Clamp(0.5*w.Sea.Height, RockCell, widestRockCell)
	field := rockField{frame: l.frame, level: w.Level, cell: math.Exp2(math.Floor(math.Log2(spacing)))}
	if w.CliffShare() > 0 {
		field.cliffs, field.origin = l.Basin, l.Origin
	} else if l.frame.Solids.Len() == 0 {
		return nil
	}
	if w.rocks == nil {
		w.rocks = new(Rocks)
	}
	w.rocks.follow(field)
	w.rocks.Spacing = spacing
	return w.rocks
}

// CliffShare returns the share of the sea that meets the banks head on.
func (w *Water) CliffShare() float64 {
	if w.Layer.Coast == nil {
		return 0
	}
	return 1 - w.Surf.Gentle
}

// follow drops the tiles that are wrong for a field.
func (r *Rocks) follow(field rockField) {
	solids, last := &field.frame.Solids, r.field
	r.field = field
	if last.level != field.level { // a tide matters only to the solids that it covers or bares
		before, now := solids.At(last.level), solids.At(field.level)
		for i := range solids.Len() {
			if before.Has(i) != now.Has(i) {
				r.forget(solids.BoundsOf(i))
			}
		}
	}
	if last.level = field.level; last != field {
		r.forget(geom.Plane())
		if field.cliffs != nil {
			r.seenBanks = field.cliffs.Changes().Count()
		}
	}
	solids.Changes.Read(&r.seenSolids, r.forget)
	if field.cliffs != nil {
		field.cliffs.Changes().Read(&r.seenBanks, func(box geom.Box) { r.forget(box.Move(field.origin)) })
	}
}

// forget drops the tiles that a change in a box of the map could alter.
func (r *Rocks) forget(change geom.Box) {
	const slack = 1 // metres, for the gap and the readings beside a face
	tiles := change.Scale(1 / r.field.frame.Space.UnitsPerMetre).Grow(math.Sqrt2*r.field.cell + slack).Scale(1.0 / RockTile)
	if size := tiles.Size(); max(size.X, size.Y) >= keptRockTiles {
		for i := range r.tiles {
			r.tiles[i].traced = false
		}
		return
	}
	over := tiles.Cells()
	for i := range over.Dx() * over.Dy() {
		at := over.Min.Add(image.Pt(i%over.Dx(), i/over.Dx()))
		if tile := r.slot(at); tile.at == at {
			tile.traced = false
		}
	}
}

func (r *Rocks) slot(at image.Point) *rockTile {
	return &r.tiles[at.Y&(keptRockTiles-1)*keptRockTiles+at.X&(keptRockTiles-1)]
}

// Tile returns the faces of one, until the next call.
func (r *Rocks) Tile(at image.Point) []RockFace {
	tile := r.slot(at)
	if !tile.traced || tile.at != at {
		*tile = rockTile{at: at, traced: true, faces: tile.faces[:0]}
		for _, span := range r.tracer.TraceSquare(&r.field, at, RockTile/RockCell, RockCell) {
			tile.faces = append(tile.faces, r.field.faceAt(span.From))
		}
	}
	return tile.faces
}

func (f *rockField) faceAt(c isoline.Crossing) RockFace {
	const stride, reach = 0.3, 2 * RockCell
	beside := func(x, y float64) float64 { return f.gap(c.At.Add(geom.Pt(x, y)), reach) }
	out := geom.Pt(beside(stride, 0)-beside(-stride, 0), beside(0, stride)-beside(0, -stride))
	face := RockFace{Crossing: c, Out: out.Mul(1 / max(out.Len(), 1e-9))}
	if f.cliffs != nil {
		solid, cliff := f.gaps(c.At, widestRockCell)
		face.Cliff = cliff <= solid
	}
	return face
}

// gaps returns the metres out from the nearest solid and the nearest cliff, up to a limit.
func (f *rockField) gaps(p geom.Point, limit float64) (solid, cliff float64) {
	metre := f.frame.Space.UnitsPerMetre
	solid, cliff = -f.frame.Solids.At(f.level).Distance(&f.frame.scratch, p.Mul(metre), limit*metre)/metre, limit
	if f.cliffs != nil {
		cliff = f.cliffs.Distance(p.Mul(metre).Sub(f.origin), 0, limit*metre) / metre
	}
	return solid, cliff
}

func (f *rockField) gap(p geom.Point, limit float64) float64 {
	solid, cliff := f.gaps(p, limit)
	return min(solid, cliff) - rockGap
}

// At has no whole value but zero.
func (f *rockField) At(p geom.Point) float64 { return f.gap(p, widestRockCell) / (2 * widestRockCell) }

func (f *rockField) Spacing(geom.Point, float64) float64 { return f.cell }

func (f *rockField) Wanted(centre geom.Point, radius float64) bool {
	return math.Abs(f.gap(centre, radius+2*rockGap)) < radius
}
