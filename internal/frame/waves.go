package frame

import (
	"math"

	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/sim/union"
	"github.com/squall/squall/internal/sim/wavefield"
)

// waves is a layer's part of the wave field.
type waves struct {
	// Field is nil side-on, and until something has disturbed the layer.
	Field   *wavefield.Field
	liquids []wavefield.Liquid

	section     wavefield.Section
	soundedEra  uint64 // of the openings
	soundedSeen uint64 // of the changes to the solids
}

// Sources returns where to add what disturbs the layer, in metres from its origin.
func (l *Layer) Sources() *wavefield.Sources {
	if l.frame.Space.SideOn() {
		return &l.section.Sources
	}
	if l.Field == nil {
		l.Field = l.frame.Solver.NewField()
	}
	return &l.Field.Sources
}

// AdvanceWaves steps the wave field through a tick that has lasted some seconds.
func (f *Frame) AdvanceWaves(dt float64) {
	f.Settle()
	for _, l := range f.Layers {
		if l.trackWaters(dt); l.Flows() {
			l.followFlow()
		}
		if f.Space.SideOn() {
			l.followSection()
			l.section.Advance(f.Time, l)
		} else {
			l.followField()
		}
	}
	f.Solver.Advance(f.Time)
}

// trackWaters has waves go with a water that moves. One that has a layer to itself takes the whole layer along.
func (l *Layer) trackWaters(dt float64) {
	space, shared := l.frame.Space, len(l.Waters) > 1
	for _, w := range l.Waters {
		var moved, velocity geom.Point
		if shared && w.tracked {
			moved = space.Metres(w.Origin.Sub(w.lastOrigin))
		}
		if dt > 0 && moved.Len() <= farthestDrift {
			velocity, moved.X = moved.Mul(1/max(dt, 1e-6)), 0
		}
		if space.SideOn() && moved != (geom.Point{}) {
			was := w.Shape.Bounds().Move(w.lastOrigin).Grow(l.gap())
			l.section.Move(geom.Box{Min: space.Metres(was.Min), Max: space.Metres(was.Max)}, moved)
		}
		if space.SideOn() && velocity != w.velocity {
			l.section.Spoil(geom.Plane())
		}
		w.lastOrigin, w.velocity, w.tracked = w.Origin, velocity, true
	}
}

// followField tells a field that has anything in it of any change to the waters and the solids.
func (l *Layer) followField() {
	if l.Field != nil && !l.Field.Idle() {
		l.tellField()
	}
}

func (l *Layer) tellField() {
	f := l.frame
	l.liquids = l.liquids[:0]
	for _, w := range l.Waters {
		l.liquids = append(l.liquids, wavefield.Liquid{
			Serial: w.Serial, Datum: w.Datum, Tide: w.Tide, Viscosity: w.Material.Viscosity,
			Current: w.Current, Shallows: w.Shallows(), Origin: w.Origin.Sub(l.Origin), Velocity: w.velocity,
		})
	}
	l.Field.Follow(wavefield.Medium{Basin: l.Basin, Solids: &f.Solids.Set, Dry: &f.Dry.Set, Origin: l.Origin, Liquids: l.liquids})
}

func (l *Layer) followSection() {
	// A solid makes the water shallower from as far under it as waves feel.
	const feltDepth = 7
	if era := l.OpeningsEra(); era != l.soundedEra {
		l.soundedEra = era
		l.section.Spoil(geom.Plane())
	}
	l.frame.Solids.Changes.Read(&l.soundedSeen, func(box geom.Box) {
		box = box.Move(l.Origin.Mul(-1))
		top, bottom := geom.Pt(0, l.Ebb-feltDepth), geom.Pt(0, l.Flood+0.1)
		l.section.Spoil(geom.Box{Min: l.frame.Space.Metres(box.Min).Add(top), Max: l.frame.Space.Metres(box.Max).Add(bottom)})
	})
}

// moveWaves keeps them in their places as the layer's origin jumps the other way.
func (l *Layer) moveWaves(by geom.Point) {
	l.Rings.move(by)
	if l.section.Anchor = l.section.Anchor.Add(by); l.Field != nil {
		l.Field.Anchor = l.Field.Anchor.Add(by)
	}
}

// Sound finds the surface along a side-on ledge, for the wave field.
func (l *Layer) Sound(first geom.Point, cells []wavefield.Sounding) {
	// The bed is sounded at every few cells.
	const soundingCells = 3
	if l.Flows() {
		l.soundColumns(first, cells)
		return
	}
	metre := l.Basin.PerMetre()
	var opening Opening
	var last wavefield.Sounding
	for i := range cells {
		x := first.X + float64(i)*wavefield.SectionCell
		if !last.Wet || x > opening.To {
			opening, last.Wet = l.openingAlong(geom.Pt(x, first.Y))
			last.Depth = 0
		}
		if !last.Wet {
			continue
		}
		if last.Depth == 0 || i%soundingCells == 0 {
			under := geom.Pt(x*metre, opening.Level*metre+l.gap())
			last.Depth = max(l.BedUnder(under)/metre-opening.Level, 1e-3)
			under.Y = max(under.Y, l.BrimOf(&opening)+l.gap())
			if member, _ := l.Basin.MemberAt(under); member != union.None {
				w := l.Waters[member]
				last.Viscosity, last.Flow = w.Material.Viscosity, w.currentAt(geom.Pt(x, opening.Level)).X+w.velocity.X
			}
		}
		last.Joined = x-wavefield.SectionCell >= opening.From
		cells[i] = last
	}
}

// openingAlong returns the opening of a ledge at a point of it, in metres.
func (l *Layer) openingAlong(p geom.Point) (Opening, bool) {
	const uneven = 0.25 // the metres that a top may dip by
	metre := l.Basin.PerMetre()
	home, wet := l.homeUnder(p.Mul(metre).Add(l.Origin).Add(geom.Pt(0, l.gap())), (uneven-l.Ebb)*metre)
	if home.Water == nil {
		return Opening{}, false
	}
	o := l.OpeningOver(home.Pool, wet.Sub(l.Origin))
	return o, !o.Roofed && math.Abs(o.Ledge-p.Y) < 1e-3 && o.Clamp(p.X) == p.X
}

// addField superposes the wave field on a row of waves.
func (s *Surface) addField(probe Probe, waves []Wave) {
	if s.Opening.Roofed {
		return
	}
	flows := s.Water.Current.Flows()
	add := func(i int, w wavefield.Wave) {
		if flows { // it carries them past
			w.Rise -= w.Slope.Dot(s.Water.currentAt(probe.Centre(i)))
		}
		to := &waves[i]
		to.Height, to.Slope, to.Rise, to.Foam = to.Height+w.Height, to.Slope.Add(w.Slope), to.Rise+w.Rise, to.Foam+w.Foam
	}
	l, o := s.Water.Layer, &s.Opening
	if l.Flows() && l.frame.Space.SideOn() {
		l.addColumnWaves(o, probe, len(waves), add)
		return
	}
	if l.frame.Space.SideOn() {
		l.section.Sum(wavefield.Stretch{Ledge: o.Ledge, From: o.From, To: o.To}, probe.First.X, probe.Spacing, probe.Radius, len(waves), add)
		return
	}
	for i := 0; i < len(waves) && l.Field.Tallest() > 0 && !s.Water.Frozen(); i++ {
		add(i, l.Field.At(probe.Centre(i), probe.Radius))
	}
}

// OpenWaterRound returns the metres from a point of the map to the nearest bank or obstacle, up to a limit.
func (w *Water) OpenWaterRound(p geom.Point, limit float64) float64 {
	f := w.Layer.frame
	free := w.Layer.Distance(p, w.Tide, limit*f.Space.UnitsPerMetre)
	for _, obstacles := range [2]union.Area{f.Solids.At(w.Level), f.Dry.At(w.Level).Fixed()} {
		if free > 0 && obstacles.Near(geom.Around(p).Grow(free)) {
			free = min(free, -obstacles.Distance(&f.scratch, p, free))
		}
	}
	return free / f.Space.UnitsPerMetre
}
