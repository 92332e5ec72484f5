package frame

import (
	"cmp"
	"math"
	"slices"

	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/sim/basin"
	"github.com/squall/squall/internal/sim/union"
)

// Prisms is solids or shelters, on the map and in the game's units.
type Prisms struct {
	union.Set

	members []union.Member
	edited  bool
}

// Reset empties the list, as of the next Settle.
func (p *Prisms) Reset() {
	p.edited = p.edited || len(p.members) > 0
	clear(p.members)
	p.members = p.members[:0]
}

// Add takes in a member, as of the next Settle.
func (p *Prisms) Add(member union.Member) { p.members, p.edited = append(p.members, member), true }

// At returns the area of those that reach a height.
func (p *Prisms) At(height float64) union.Area { return p.Between(height, height) }

func (f *Frame) settlePrisms() {
	solids := f.Solids.Changes.Count()
	for _, p := range [3]*Prisms{&f.Solids, &f.Dry, &f.Roofs} {
		if p.edited {
			slices.SortFunc(p.members, func(a, b union.Member) int { return cmp.Compare(a.Serial, b.Serial) })
			p.Gap, p.edited = basin.Gap*f.Space.UnitsPerMetre, false
			p.Update(p.members)
		}
	}
	if f.Solids.Changes.Count() != solids {
		for _, l := range f.Layers {
			l.openings.forget()
		}
	}
}

// KeepsWaterOut reports whether a place is in a solid or a dry shelter.
func (f *Frame) KeepsWaterOut(onMap geom.Point, up float64) bool {
	return f.Solids.At(up).Holds(onMap) || f.Dry.At(up).Holds(onMap)
}

// Sheltered reports whether a place is in or under something that keeps the rain off.
func (f *Frame) Sheltered(onMap geom.Point, up float64) bool {
	switch {
	case f.Roofs.Len() == 0:
		return false
	case f.Space.SideOn():
		return onMap.Y >= f.Skyline(onMap.X)
	}
	return f.Roofs.Between(up, math.Inf(1)).Holds(onMap)
}

// skyline is a direct-mapped cache of the top of the roofs, in narrow columns of a side-on world.
type skyline struct{ columns []skylineColumn }

type skylineColumn struct {
	index, top float64
	changes    uint64 // of the roofs; they have had one at least
}

// GroundUnder returns the Y at which what falls from a side-on point lands: on a roof, which may be over the point, or
// on still water within reach. It is infinite if there is neither.
func (f *Frame) GroundUnder(p geom.Point, reach float64) (y float64, water bool) {
	f.Settle()
	if y = f.Skyline(p.X); y <= p.Y {
		return y, false
	}
	if home, wet := f.HomeUnder(p, min(reach, y-p.Y)); home.Water != nil {
		if level := home.Water.Layer.Origin.Y + home.SurfaceOver(wet).Opening.Level*f.Space.UnitsPerMetre; level < y {
			return level, true
		}
	}
	return y, false
}

// Skyline returns the least Y that is under a roof, side-on.
func (f *Frame) Skyline(x float64) float64 {
	const perMetre, kept = 16, 4096
	if f.Roofs.Len() == 0 {
		return math.Inf(1)
	}
	if f.skyline.columns == nil {
		f.skyline.columns = make([]skylineColumn, kept)
	}
	width := f.Space.UnitsPerMetre / perMetre
	index, changes := math.Floor(x/width), f.Roofs.Changes.Count()
	column := &f.skyline.columns[int64(index)&(kept-1)]
	if column.index != index || column.changes != changes {
		*column = skylineColumn{index: index, changes: changes, top: f.topOfRoofs((index + 0.5) * width)}
	}
	return column.top
}

func (f *Frame) topOfRoofs(x float64) float64 {
	roofs, top := f.Roofs.All(), math.Inf(1)
	roofs.Each(geom.Box{Min: geom.Pt(x, math.Inf(-1)), Max: geom.Pt(x, math.Inf(1))}, func(roof int) bool {
		bounds := f.Roofs.BoundsOf(roof).Finite()
		switch from := geom.Pt(x, bounds.Min.Y-f.Roofs.Gap); {
		case from.Y >= top:
		case roofs.MemberHolds(roof, from): // it goes up for ever
			top = math.Inf(-1)
		default:
			top = min(top, from.Y+roofs.Only(roof).Cast(&f.scratch, from, geom.Pt(0, 1), min(top, bounds.Max.Y)-from.Y))
		}
		return true
	})
	return top
}
