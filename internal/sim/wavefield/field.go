package wavefield

import (
	"image"
	"math"
	"slices"

	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/sim/basin"
	"github.com/squall/squall/internal/sim/flow"
	"github.com/squall/squall/internal/sim/shallow"
	"github.com/squall/squall/internal/sim/union"
)

// Medium is what a field's waves run in, in the game's units.
type Medium struct {
	Basin *basin.Basin
	// Solids and Dry are on the map, where the basin's origin is at Origin.
	Solids, Dry *union.Set
	Origin      geom.Point
	Liquids     []Liquid // for each of the basin's members
}

// Liquid is one water.
type Liquid struct {
	Serial    uint64
	Datum     float64 // the height of the surface without a tide
	Tide      float64 // in metres
	Viscosity float64
	Current   flow.Current
	Shallows  *shallow.Grid // nil unless it flows, and has no one depth
	Origin    geom.Point    // of its current, from the basin's
	Velocity  geom.Point    // of the whole water through the basin, in metres a second
}

// tideStep is the metres to which a tide is rounded, so that a slow one is seldom measured again.
const tideStep = 1.0 / 16

// Field is the waves of one layer of waters, from above or in 3D.
type Field struct {
	Sources
	// Anchor is the field's origin, in metres from the basin's. Sources and queries take the basin's.
	Anchor geom.Point

	solver   *Solver
	roots    map[image.Point]*tile
	rootList []*tile // in order of age, since a map has none
	hulls    int     // that are moving at the step in hand
	pulses   []pulse
	loudest  [Levels]float32
	tallest  float64

	medium                         Medium
	fixedDry                       []union.Member
	seenBasin, seenSolids, seenDry uint64
}

// Stirred reports whether it has any wave or foam.
func (f *Field) Stirred() bool {
	return f != nil && slices.ContainsFunc(f.rootList, func(t *tile) bool { return t.bandsWithin > 0 })
}

// Idle reports whether it has nothing that a change of its medium could touch.
func (f *Field) Idle() bool { return len(f.rootList) == 0 && f.empty() && len(f.pulses) == 0 }

// Tallest returns the metres that the waves stay within.
func (f *Field) Tallest() float64 {
	if f == nil {
		return 0
	}
	return f.tallest
}

// Follow takes in the medium as it is now. It rounds the tides, and keeps no slice of the caller's.
func (f *Field) Follow(m Medium) {
	old := f.medium
	f.medium = m
	if m.Liquids[0].Shallows != nil { // digging moves the water, which Refresh follows
		f.seenBasin = m.Basin.Changes().Count()
	}
	m.Basin.Changes().Read(&f.seenBasin, func(box geom.Box) { f.spoil(box.Grow(m.Basin.Influence()), unmeasured) })
	onMap := func(box geom.Box) { f.spoil(box.Move(m.Origin.Mul(-1)), bedMeasured) }
	m.Solids.Changes.Read(&f.seenSolids, onMap)
	if f.seenDry != m.Dry.Changes.Count() && !f.followFixedDry() {
		f.seenDry = m.Dry.Changes.Count() // those that ride are no walls
	}
	m.Dry.Changes.Read(&f.seenDry, onMap)
	if m.Origin != old.Origin && m.Solids.Len()+len(f.fixedDry) > 0 {
		f.spoil(geom.Plane(), bedMeasured)
	}

	rest := old.Liquids
	for i := range m.Liquids {
		liquid := &m.Liquids[i]
		liquid.Tide = math.Ceil(liquid.Tide/tideStep) * tideStep
		for len(rest) > 0 && rest[0].Serial < liquid.Serial {
			rest = rest[1:]
		}
		if len(rest) == 0 || rest[0] != *liquid {
			f.spoil(m.Basin.BoundsOf(i), unmeasured)
		}
	}
	old.Liquids = append(old.Liquids[:0], m.Liquids...)
	f.medium.Liquids = old.Liquids
}

// followFixedDry reports whether the dry shelters that do not ride have changed.
func (f *Field) followFixedDry() bool {
	dry, known := f.medium.Dry, len(f.fixedDry)
	for i := range dry.Len() {
		if member := dry.Member(i); !member.Riding {
			f.fixedDry = append(f.fixedDry, *member)
		}
	}
	changed := !slices.Equal(f.fixedDry[:known], f.fixedDry[known:])
	f.fixedDry = slices.Delete(f.fixedDry, 0, known)
	return changed
}

// spoil takes back the measuring of the tiles round a box of the basin, as far as a stage.
func (f *Field) spoil(box geom.Box, to stage) {
	if len(f.rootList) == 0 {
		return
	}
	perUnit := 1 / f.medium.Basin.PerMetre()
	box = geom.Box{Min: box.Min.Mul(perUnit), Max: box.Max.Mul(perUnit)}.Move(f.Anchor.Mul(-1))
	f.solver.version++
	for _, root := range f.rootList {
		root.spoil(box, to)
	}
}

// Refresh has the tiles whose turn it is, once in so many steps, measured again if a box in metres has changed.
func (f *Field) Refresh(steps int64, changed func(geom.Box) bool) {
	for _, root := range f.rootList {
		root.refresh(steps, changed)
	}
}

func (t *tile) refresh(steps int64, changed func(geom.Box) bool) {
	if g, now := t.ground, t.field.solver.step; g != nil && g.stage > unmeasured && now >= g.refreshAt {
		// Each has a period of its own, so that they drift apart.
		g.refreshAt = now + steps + int64(t.at.X*5+t.at.Y*3+t.level)&7
		if changed(t.bounds().Move(t.field.Anchor)) {
			g.stage = unmeasured
			t.field.solver.version++
		}
	}
	for _, child := range t.children {
		if child != nil {
			child.refresh(steps, changed)
		}
	}
}

func (t *tile) spoil(box geom.Box, to stage) {
	if !t.bounds().Grow((wallMargin + 1) * t.cell()).Touches(box) {
		return
	}
	switch g := t.ground; {
	case g == nil:
	case to == bedMeasured && t.firstBand() != nil:
		g.wallsMoved = true
	default:
		g.stage = min(g.stage, to)
	}
	for _, child := range t.children {
		if child != nil {
			child.spoil(box, to)
		}
	}
}

func (f *Field) prune(since int64) {
	f.rootList = slices.DeleteFunc(f.rootList, func(root *tile) bool {
		at, pruned := root.at, root.prune(since)
		if pruned {
			delete(f.roots, at)
		}
		return pruned
	})
}
