package systems

import (
	"github.com/squall/squall/components"
	"github.com/squall/squall/internal/frame"
	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/sim/union"
	"github.com/squall/squall/store"
)

// carry notes that a body carries a shelter, and returns how far waves have lifted it.
func (s *bodySystem) carry(id store.ID) components.Vec {
	state := &s.tracker.member(id).state
	state.carried = s.world.frame.Tick + 1
	return state.ride
}

// berthOf returns the riding shelter that keeps a hull dry, or the zero Member.
func berthOf(f *frame.Frame, h *hull) union.Member {
	if !h.afloat && f.Dry.Len() > 0 {
		if i := f.Dry.Between(h.up-h.halfHeight, h.up+h.halfHeight).At(h.onMap); i != union.None && f.Dry.Member(i).Riding {
			return *f.Dry.Member(i)
		}
	}
	return union.Member{}
}

// board finds the berths of new bodies, while the shelters are still where the last tick left them.
func (s *bodySystem) board() {
	f := &s.world.frame
	for _, id := range s.newcomers {
		if body, m := s.tracker.store.Get(id), s.tracker.byID[id]; s.world.solids.riding && body != nil && m != nil && body.Validate() == nil {
			f.Settle()
			h := hullOf(f.Space, m.state.position, body.Size, body.Heading)
			h.afloat = body.Floats || m.state.carried != 0
			m.state.berth = berthOf(f, &h)
		}
	}
	s.newcomers = s.newcomers[:0]
}

// departure returns where a body's journey through a tick begins. A passenger's begins where its shelter has
// taken it, or one in a fast boat would set out from the water astern.
func (state *bodyState) departure(f *frame.Frame) components.Vec {
	from := state.position.Sub(state.ride)
	if !state.berth.Riding {
		return from
	}
	i, found := f.Dry.Find(state.berth.Serial)
	if !found {
		return from
	}
	shelter := f.Dry.Member(i)
	onMap, up := f.Space.Split(from)
	return f.Space.Join(state.berth.Carry(onMap, shelter), geom.Clamp(up, shelter.Bottom, shelter.Top))
}
