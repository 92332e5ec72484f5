package frame

import (
	"math"

	"github.com/squall/squall/components"
	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/sim/basin"
	"github.com/squall/squall/internal/sim/flow"
	"github.com/squall/squall/internal/sim/liquid"
	"github.com/squall/squall/internal/sim/region"
	"github.com/squall/squall/internal/sim/shallow"
)

// Flowing is the simulation of a water that flows. Such a water has a layer to itself, whose shape is all that it can
// reach and whose bed is its own.
type Flowing struct {
	// Setting is its component's part of that. Settle fills in the rest.
	Setting  flow.Setting
	Rainfall float64
	// Pending is what it goes on from at the next Settle.
	Pending flow.Contents
	Clock   flow.Clock

	// Simulation is Shallows from above or in 3D, and Columns side-on.
	flow.Simulation
	Shallows *shallow.Grid
	Columns  *liquid.Columns

	traced          liquid.Column // the memory of SumAlong
	reach, wholeMap region.Region
	sounded         uint64 // the version of the columns that the waves last were
}

// Contents returns the water as it is.
func (f *Flowing) Contents() flow.Contents {
	if f.Shallows != nil {
		if state := f.Shallows.Capture(); state != nil {
			return flow.Contents{State: state, Clock: f.Clock}
		}
	} else if state := f.Columns.Capture(); state != nil {
		return flow.Contents{State: state, Clock: f.Clock}
	}
	return flow.Contents{}
}

// followFlow brings a flowing water's simulation up to date with its component and the solids.
func (f *Frame) followFlow(w *Water) {
	flowing, metre := w.Flowing, f.Space.UnitsPerMetre
	s := &flowing.Setting
	s.Solids, s.Roofs, s.Origin, s.Datum, s.PerMetre = &f.Solids.Set, &f.Roofs.Set, w.Origin, w.Datum, metre
	s.Viscosity, s.Rain = w.Material.Viscosity, flowing.Rainfall*f.Air.Rain
	if flowing.Pending.State != nil {
		flowing.Clock = flowing.Pending.Clock
	}
	if f.Space.SideOn() {
		flowing.followColumns()
	} else {
		flowing.followShallows()
	}
	flowing.Pending = flow.Contents{}
	flowing.Follow(*s)
	w.Shape, w.Current = flowing.reach, flow.Simulated(flowing.Simulation, metre)
}

func (f *Flowing) followColumns() {
	if state, pending := f.Pending.State.(*liquid.State); pending {
		f.Columns = liquid.Resume(f.Setting, state)
	} else if f.Columns == nil {
		f.Columns = liquid.New()
	}
	f.Simulation, f.reach = f.Columns, region.Everywhere{}
}

func (f *Flowing) followShallows() {
	s := &f.Setting
	layout := shallow.LayoutOf(s.Shape, s.Depth, s.PerMetre)
	before := f.Shallows
	switch state, pending := f.Pending.State.(*shallow.State); {
	case pending:
		f.Shallows = shallow.Resume(layout, *s, state)
	case before == nil:
		f.Shallows = shallow.New(layout)
	case before.Layout != layout:
		f.Shallows = before.Relaid(layout)
	}
	if f.Shallows != before {
		box := layout.Map().Scale(s.PerMetre)
		f.Simulation, f.wholeMap = f.Shallows, region.NewRectangle(box.Min, box.Size())
	}
	if f.reach = f.wholeMap; s.Depth.Bed() == nil { // a shelf is walled in by its shape
		f.reach = s.Shape
	}
}

// Shallows returns the water's grid if it flows, from above or in 3D, and otherwise nil.
func (w *Water) Shallows() *shallow.Grid {
	if w.Flowing == nil {
		return nil
	}
	return w.Flowing.Shallows
}

// Flows reports whether the layer is a flowing water's.
func (l *Layer) Flows() bool { return l.Flowing != nil }

// ColumnAt returns flowing water's at a point of the map, from above or in 3D.
func (w *Water) ColumnAt(p geom.Point) shallow.Column {
	return w.Flowing.Shallows.At(p.Sub(w.Origin).Mul(1 / w.Flowing.Setting.PerMetre))
}

// LevelAt returns the height of the surface at rest over a point of the map. Where flowing water has none, that is
// its bed's.
func (w *Water) LevelAt(p geom.Point) float64 {
	if w.Shallows() == nil {
		return w.Level
	}
	metre := w.Flowing.Setting.PerMetre
	if c := w.ColumnAt(p); c.Wet() {
		return w.Datum + c.Level*metre
	}
	return w.Level - w.DepthAt(p)*metre
}

// Relief returns the metres that the surface at rest may lie over or under its Level.
func (w *Water) Relief() float64 {
	if w.Shallows() == nil {
		return 0
	}
	highest, deepest := w.Depth.Range()
	return max(max(highest, w.Flowing.Shallows.Highest())-w.Tide, deepest+w.Tide)
}

// flowingHomeAt is HomeAt for such a layer, from above or in 3D.
func (l *Layer) flowingHomeAt(p geom.Point) Home {
	if c := l.Waters[0].ColumnAt(p); !c.Wet() {
		return Home{}
	}
	return Home{l.Waters[0], basin.OnePool}
}

// seaShare returns the share of a sea's waves that flowing water of a depth has.
func (w *Water) seaShare(depth float64) float64 { return geom.Smoothstep(0, w.FullSeaDepth(), depth) }

// FullSeaDepth returns the metres of flowing water that have all of its sea's waves.
func (w *Water) FullSeaDepth() float64 { return 0.5 + 2*w.Sea.Height }

// addShallows superposes flowing water's slope, current and foam at a point in metres, and what it has of its sea.
func (s *Surface) addShallows(wave *Wave, p geom.Point, radius float64) (current geom.Point) {
	const steepest = 0.6 // past which it is a fall, and no surface to lie on
	c := s.Water.Flowing.Shallows.At(p)
	if s.Water.Sea.Active() {
		wave.Add(s.Water.seaAt(p, radius), s.Water.seaShare(c.Depth))
	}
	wave.Add(Wave{Slope: c.Slope.Mul(steepest / max(c.Slope.Len(), steepest)), Flow: c.Velocity, Foam: c.Foam}, 1)
	return c.Velocity
}

// addColumns is addShallows side-on. It also returns the height of the swell.
func (s *Surface) addColumns(wave *Wave, p geom.Point, radius float64) (current geom.Point, swell float64) {
	w := s.Water
	c := s.column
	if c == nil {
		under, found := w.Flowing.Columns.Under(geom.Pt(p.X, max(p.Y, s.Opening.Level)), 0)
		if c = &under; !found {
			return geom.Point{}, 0
		}
	}
	current = geom.Pt(c.Speed, 0)
	if wave.Flow = current; !c.Open {
		return current, 0
	}
	_, slope := c.LevelAt(p.X)
	share := w.seaShare(c.DepthAt(p.X))
	if s.column == nil { // nothing lies on a face that is steeper
		slope = geom.Clamp(slope, -1, 1)
	}
	wave.Slope.X += slope
	wave.Foam += geom.Smoothstep(1, 5, math.Abs(c.SpeedAt(p.X))) * 0.7 * w.Fluidity()
	wave.Add(s.sectionSeaAt(w, p.X, radius), share)
	return current, w.Material.Swell * share
}

// SumAlong is Sum for the surface of a column of flowing water. Its heights are over that column's top, and waves die
// away where the water thins to nothing.
func (s *Surface) SumAlong(c *liquid.Column, probe Probe, waves []Wave) {
	s.Water.Flowing.traced = *c
	s.column = &s.Water.Flowing.traced
	s.Sum(probe, waves)
	s.column = nil
	for i := range waves {
		x := probe.Centre(i).X
		level, _ := c.LevelAt(x)
		waves[i].Height = waves[i].Height*geom.Smoothstep(0, 0.3, c.DepthAt(x)) + c.Box.Min.Y - level
	}
}

// flowingHomeUnder is HomeUnder for such a layer.
func (l *Layer) flowingHomeUnder(p geom.Point, reach float64) (Home, geom.Point) {
	metre := l.Basin.PerMetre()
	local := p.Sub(l.Origin).Mul(1 / metre)
	c, found := l.Flowing.Columns.Under(local, min(reach/metre, components.MaxDepth))
	if !found {
		return Home{}, p
	}
	level, _ := c.LevelAt(local.X)
	if level > local.Y+reach/metre {
		return Home{}, p
	}
	if level > local.Y {
		p.Y = l.Origin.Y + min(level+basin.Gap/2, c.Box.Max.Y)*metre
	}
	return Home{l.Waters[0], basin.OnePool}, p
}

// ledgePitch is the metres between the ledges that side-on flowing water keeps its waves on. A surface has those of
// the two nearest, so they outlast a change of its level.
const ledgePitch = 1

// OpeningOf returns the surface of a column of flowing water at an X, in metres.
func OpeningOf(c *liquid.Column, x float64) Opening {
	if !c.Open {
		level := geom.Lerp(c.Heads[0], c.Heads[1], 0.5)
		return Opening{Level: level, Ledge: level, Pool: basin.OnePool, Roofed: true}
	}
	level, _ := c.LevelAt(x)
	return Opening{Span: Span{c.From, c.To}, Level: level, Ledge: math.Round(level/ledgePitch) * ledgePitch, Pool: basin.OnePool}
}

// columnUnder takes a wet point of the layer's coordinates.
func (l *Layer) columnUnder(p geom.Point) (liquid.Column, bool) {
	return l.Flowing.Columns.Under(p.Mul(1/l.Basin.PerMetre()), 0)
}
