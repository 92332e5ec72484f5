package systems

import (
	"fmt"

	"github.com/squall/squall/components"
	"github.com/squall/squall/internal/check"
	"github.com/squall/squall/internal/frame"
	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/opaque"
	"github.com/squall/squall/internal/sim/flow"
	"github.com/squall/squall/internal/sim/liquid"
	"github.com/squall/squall/internal/sim/shallow"
)

// flowSystem steps the waters that flow, with their springs.
type flowSystem struct {
	world   *World
	springs tracker[components.Spring, source]
}

// source is where a spring's water goes in this tick.
type source struct {
	into *frame.Flowing // nil if it is inert
	at   geom.Point
	rate float64
}

func (s *flowSystem) init(w *World) {
	s.world = w
	s.springs.init(w, w.stores.Spring, nil)
}

// AddSpring adds a spring or a drain.
func (w *World) AddSpring(spring components.Spring) (Handle[components.Spring], error) {
	return w.flows.springs.add(spring, spring.Validate())
}

// Pour adds so many cubic metres to the flowing water that can reach a position, at once. A negative volume scoops up
// what is there. Side-on, the world is one metre thick.
func (w *World) Pour(at components.Vec, volume float64) error {
	const pace = 4 // it spreads as a spring would that gave it in so many parts of a second
	f := check.Fields{Of: "Pour"}
	f.Position("at", at[:]...)
	f.Range("volume", volume, -components.MaxRate, components.MaxRate)
	if f.Err != nil {
		return f.Err
	}
	into := w.flows.sourceAt(at)
	if into.into == nil {
		return check.Fault("Pour.at", fmt.Sprintf("is %v, where no flowing water can be", at), "pour within the map of a water that Flows")
	}
	into.into.Add(into.at, volume, pace*volume)
	return nil
}

func (s *flowSystem) sourceAt(position components.Vec) source {
	f := &s.world.frame
	f.Settle()
	onMap, _ := f.Space.Split(position)
	for i := len(f.Layers) - 1; i >= 0 && f.Layers[i].Flows(); i-- {
		if at := f.Space.Metres(onMap.Sub(f.Layers[i].Origin)); f.Layers[i].Flowing.Reaches(at) {
			return source{into: f.Layers[i].Flowing, at: at}
		}
	}
	return source{}
}

func (s *flowSystem) update(dt float64) {
	s.springs.gather(func(*member[components.Spring, source]) {})
	for _, m := range s.springs.members {
		if m.state = (source{}); s.springs.passes(m, m.component.Validate()) && m.component.Rate != 0 {
			m.state = s.sourceAt(m.component.Position)
			m.state.rate = m.component.Rate
		}
	}
	for _, layer := range s.world.frame.Layers {
		if !layer.Flows() {
			continue
		}
		for range layer.Flowing.Clock.Advance(dt) {
			for _, m := range s.springs.members {
				if spring := &m.state; spring.into == layer.Flowing {
					spring.into.Add(spring.at, spring.rate*flow.TimeStep, spring.rate)
				}
			}
			layer.Flowing.Step()
		}
	}
}

// checkFlow finds what keeps a valid water from flowing in a space.
func checkFlow(water *components.Water, space frame.Space) error {
	shape, _ := opaque.Open(water.Shape).Region()
	if !water.Flows || shape == nil {
		return nil
	}
	state := opaque.Open(water.Contents).State
	if _, ofSection := state.(*liquid.State); state != nil && ofSection != space.SideOn() {
		return check.Fault("Water.Contents", "is of a world with other axes", "clear it, to start the water afresh")
	}
	if space.SideOn() {
		if !liquid.Fits(shape, space.UnitsPerMetre) {
			return check.Fault("Water.Shape", fmt.Sprintf("is over %d cells long, and the water Flows", liquid.MaxSide), "use a smaller map")
		}
		return nil
	}
	if layout := layoutOf(water, space); !layout.Fits() {
		problem := fmt.Sprintf("needs a grid of %v×%v cells to flow over, and the most is %d a side", layout.Cols, layout.Rows, shallow.MaxSide)
		return check.Fault("Water.Depth", problem, "use a coarser bed, or a smaller shape")
	}
	return nil
}

func layoutOf(water *components.Water, space frame.Space) shallow.Layout {
	shape, _ := opaque.Open(water.Shape).Region()
	return shallow.LayoutOf(shape, opaque.Open(water.Depth), space.UnitsPerMetre)
}

// flowBytes returns what a valid water's grid counts for.
func flowBytes(water *components.Water, space frame.Space) int {
	if !water.Flows || space.SideOn() {
		return 0
	}
	layout := layoutOf(water, space)
	return int(layout.Cols*layout.Rows) * shallow.CellBytes
}
