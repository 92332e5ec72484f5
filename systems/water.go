package systems

import (
	"cmp"

	"github.com/squall/squall/components"
	"github.com/squall/squall/internal/basin"
	"github.com/squall/squall/internal/frame"
	"github.com/squall/squall/internal/region"
	"github.com/squall/squall/store"
)

// waterSystem keeps the frame's waters true to the components.
type waterSystem struct {
	frame  *frame.Frame
	roster roster[components.Water, waterState]
}

type waterState struct {
	source   components.Water // as it was when last valid
	resolved frame.Water
}

type waterMember = member[components.Water, waterState]

func (s *waterSystem) init(w *World) {
	s.frame = &w.frame
	s.roster.init(w.stores.Water, w.onError)
}

func (s *waterSystem) admit(id store.ID, water *components.Water) {
	s.resolve(s.roster.member(id), water)
}

func (s *waterSystem) update() {
	clear(s.frame.Waters)
	s.frame.Waters = s.frame.Waters[:0]
	s.roster.gather(func(m *waterMember) { m.state.resolved.Active = false })
	for _, m := range s.roster.members {
		s.resolve(m, m.component)
	}
}

// active returns the water with this ID if it is in the frame.
func (s *waterSystem) active(id store.ID) *frame.Water {
	if m := s.roster.byID[id]; m != nil && m.state.resolved.Active {
		return &m.state.resolved
	}
	return nil
}

func (s *waterSystem) resolve(m *waterMember, water *components.Water) {
	state := &m.state
	if !state.resolved.Active || *water != state.source {
		state.resolved.Active = s.roster.passes(m, water.Validate()) && water.Shape != components.Shape{}
		if !state.resolved.Active {
			return
		}
		s.rebuild(m.id, state, water)
	}
	s.frame.Waters = append(s.frame.Waters, &state.resolved)
}

func (s *waterSystem) rebuild(id store.ID, state *waterState, water *components.Water) {
	resolved := &state.resolved
	resolved.ID = id
	if water.Shape != state.source.Shape || water.Depth != state.source.Depth {
		resolved.Basin = s.basinOf(water)
	}
	resolved.Origin, resolved.Level = s.frame.Space.Split(water.Position)
	material := cmp.Or(water.Material, components.Lake())
	material.FresnelExponent = cmp.Or(material.FresnelExponent, 5)
	material.GlintSize = cmp.Or(material.GlintSize, 0.05)
	material.DetailSize = cmp.Or(material.DetailSize, 12)
	resolved.Material, state.source = material, *water
}

func (s *waterSystem) basinOf(water *components.Water) *basin.Basin {
	shape, _ := basin.Shape(water.Shape).Region()
	depth := cmp.Or(water.Depth, components.Shelf(2.5, 4))
	if s.frame.Space.SideOn() {
		depth = components.Shelf(components.MaxDepth, 0)
		if shape == (region.Everywhere{}) {
			shape = region.Below{}
		}
	}
	return basin.New(shape, basin.Depth(depth), s.frame.Space.UnitsPerMetre)
}
