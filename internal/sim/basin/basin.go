// Package basin joins the shapes and the beds of some waters into one still body. Positions and
// distances are in the game's units; depths are in metres under the datum, which is the surface at a
// Level of zero.
package basin

import (
	"cmp"
	"math"
	"slices"
	"sort"

	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/sim/region"
	"github.com/squall/squall/internal/sim/union"
)

// Gap is the widest crack that still counts as closed, and the thinnest water that counts, in metres.
const Gap = 0.005

// Member is one water's part.
type Member struct {
	Serial uint64
	Shape  region.Region
	Depth  Depth
	Origin geom.Point
	// Look is equal for members that are drawn alike, and Sharp keeps it from blending.
	Look  int
	Sharp bool
	// Flooded says that the tide is over its datum, so that the hollows of its bed may have run together.
	Flooded bool
}

// Basin is not safe for concurrent use, but Charts of it are.
type Basin struct {
	perMetre float64
	sideOn   bool

	members []Member
	set     union.Set
	placed  []union.Member
	version uint64
	summary summary
	pools   pools
	probe   probe
	knots   knotTiles
}

// summary is what follows from all the members.
type summary struct {
	deepest, highest, widestShelf float64
	surveyed, varied              bool
	banks                         geom.Box
	lattice                       region.Lattice
	finest                        geom.Point
	coarsest                      float64 // of the members' pitches
}

// New returns an empty basin, in a game with perMetre units to the metre.
func New(perMetre float64, sideOn bool) *Basin {
	b := &Basin{perMetre: perMetre, sideOn: sideOn}
	b.set.Gap = Gap * perMetre
	return b
}

// Update replaces the members, which are in order of Serial.
func (b *Basin) Update(members []Member) {
	if slices.Equal(members, b.members) {
		return
	}
	b.placed = b.placed[:0]
	for i := range members {
		b.placed = append(b.placed, members[i].placed())
	}
	seen := b.set.Changes.Count()
	b.set.Update(b.placed)
	b.version++
	b.pools.carry(b, members)
	for i, next := range members {
		if last, kept := b.find(next.Serial); kept && !b.members[last].drawnAs(&next) {
			b.set.Changes.Add(b.set.BoundsOf(i))
		}
	}
	b.members = append(b.members[:0], members...)
	b.summarise()
	b.followKnots(seen)
	if b.summary.widestShelf > 0 {
		b.probe.fit(b)
	}
}

func (m *Member) placed() union.Member {
	placed := union.Member{Serial: m.Serial, Shape: m.Shape, Origin: m.Origin}
	if m.Depth.bed != nil {
		placed.Bed = m.Depth.bed
	}
	return placed
}

func (m *Member) drawnAs(other *Member) bool {
	gridded := m.Depth.bed != nil && other.Depth.bed != nil // the set finds where those differ
	return (gridded || m.Depth == other.Depth) && m.Look == other.Look && m.Sharp == other.Sharp
}

// sharesBed reports whether two members have the same depth wherever both are.
func (m *Member) sharesBed(other *Member) bool {
	return m.Depth == other.Depth && (m.Depth.bed == nil || m.Origin == other.Origin)
}

func (b *Basin) find(serial uint64) (int, bool) {
	return sort.Find(len(b.members), func(i int) int { return cmp.Compare(serial, b.members[i].Serial) })
}

func (b *Basin) summarise() {
	s := summary{banks: geom.Nowhere(), lattice: region.Everywhere{}.Lattice()}
	s.finest = s.lattice.Pitch
	largest := 0.0
	for i := range b.members {
		m := &b.members[i]
		s.deepest, s.highest = max(s.deepest, m.Depth.deepest), max(s.highest, -m.Depth.least)
		s.widestShelf = max(s.widestShelf, m.Depth.shelf)
		s.surveyed = s.surveyed || m.Depth.bed != nil
		s.varied = s.varied || !m.sharesBed(&b.members[0])

		banks, lattice := b.set.BoundsOf(i), m.Shape.Lattice()
		if m.Shape == (region.Everywhere{}) {
			if m.Depth.bed == nil {
				continue
			}
			banks, lattice = m.Depth.bed.Area.Move(m.Origin), m.Depth.bed.Lattice()
		}
		s.finest = geom.Pt(min(s.finest.X, lattice.Pitch.X), min(s.finest.Y, lattice.Pitch.Y))
		s.banks, s.coarsest = s.banks.Union(banks), max(s.coarsest, lattice.Pitch.Len())
		// The largest is the least likely to move. Chunks of one map have one lattice, whichever are there.
		if size := banks.Finite().Size().Len(); !banks.Empty() && size > largest {
			origin := lattice.Origin.Add(m.Origin)
			lattice.Origin = geom.Pt(geom.Wrap(origin.X, lattice.Pitch.X), geom.Wrap(origin.Y, lattice.Pitch.Y))
			s.lattice, largest = lattice, size
		}
	}
	b.summary = s
}

// PerMetre returns the game's units in a metre.
func (b *Basin) PerMetre() float64 { return b.perMetre }

// Version differs after any change.
func (b *Basin) Version() uint64 { return b.version }

// Changes lists where outlines, depths and looks have changed. Pools may change anywhere.
func (b *Basin) Changes() *union.Log { return &b.set.Changes }

// Shapes is the area of the members' shapes, past which no tide goes.
func (b *Basin) Shapes() union.Area { return b.set.All() }

// Wet is the part of that which is under the datum.
func (b *Basin) Wet() union.Area { return b.set.All().WithBeds() }

// Bounds holds all the water.
func (b *Basin) Bounds() geom.Box { return b.set.Bounds() }

// BoundsOf holds one member.
func (b *Basin) BoundsOf(member int) geom.Box { return b.set.BoundsOf(member) }

// Banks returns a box past which the ground only carries on outwards. It is empty if there is no bank.
func (b *Basin) Banks() geom.Box { return b.summary.banks }

// Deepest returns a depth that no point exceeds.
func (b *Basin) Deepest() float64 { return b.summary.deepest }

// Highest returns a height over the datum that no land exceeds.
func (b *Basin) Highest() float64 { return b.summary.highest }

// Lattice returns the grid on which the banks are best sampled.
func (b *Basin) Lattice() region.Lattice { return b.summary.lattice }

// Finest returns the width and the height that no feature of a bank is under.
func (b *Basin) Finest() geom.Point { return b.summary.finest }

// MemberAt returns the topmost member that is wet at p, or else one that a tide could bring there, or
// else union.None.
func (b *Basin) MemberAt(p geom.Point) (member int, wet bool) {
	member = b.Wet().At(p)
	if member == union.None && b.summary.surveyed {
		return b.Shapes().At(p), false
	}
	return member, member != union.None
}

// Distance returns how far p is from the bank when the surface is a tide's metres over the datum.
// It is positive in water and clamped to ±limit. It is exact without a tide.
func (b *Basin) Distance(p geom.Point, tide, limit float64) float64 {
	scratch := &b.probe.scratch
	shore := b.Wet().Distance(scratch, p, limit)
	if tide == 0 {
		return shore
	}
	wall := shore
	if b.summary.surveyed {
		wall = b.Shapes().Distance(scratch, p, limit)
	}
	if wall <= 0 {
		return wall
	}
	step, depth := 0.1*b.perMetre, b.Depth(p)
	slope := geom.Pt(b.Depth(p.Add(geom.Pt(step, 0)))-depth, b.Depth(p.Add(geom.Pt(0, step)))-depth).Len() / step
	return geom.Clamp((depth+tide)*b.run(depth, slope, shore, wall, limit), -limit, wall)
}

// The metres along the bed in which it falls by one, at least and at most.
const (
	LeastRun = 1.0 / 128
	MostRun  = 4096
)

// run returns the distance by which the bank moves for a metre of tide, as judged from one point.
// Near the datum's shore it is such that the distance from that is exact. Elsewhere it follows the slope.
func (b *Basin) run(depth, slope, shore, wall, limit float64) float64 {
	run := 1 / (slope + 1e-30)
	if depth*shore > 0 || shore == 0 && depth != 0 {
		secant, far := shore/depth, 1.0
		if math.Abs(shore) < wall-b.set.Gap {
			far = geom.Smoothstep(0.85, 1, math.Abs(shore)/limit)
		}
		run = geom.Lerp(secant, geom.Clamp(run, secant, max(secant, MostRun*b.perMetre)), far)
	}
	return geom.Clamp(run, LeastRun*b.perMetre, MostRun*b.perMetre)
}
