package systems

import (
	"math"

	"github.com/squall/squall/components"
	"github.com/squall/squall/internal/budget"
	"github.com/squall/squall/internal/check"
	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/opaque"
	"github.com/squall/squall/internal/sim/region"
	"github.com/squall/squall/internal/sim/union"
	"github.com/squall/squall/store"
)

// solidSystem keeps the frame's solids and shelters true to the components.
type solidSystem struct {
	world    *World
	solids   tracker[components.Solid, prism]
	shelters tracker[components.Shelter, prism]
	riding   bool // some shelter is on a body
	// moved is the solids that have in this tick, as they were, in order of Serial.
	moved   []union.Member
	outline union.Edges
}

// prism is a solid or a shelter as it was when it was last taken in.
type prism struct {
	shows bool
	shape components.Shape // that its claim is for
	place union.Member     // from its body, if it has one
	dry   bool
	on    store.ID
}

func (s *solidSystem) init(w *World) {
	s.world = w
	s.solids.init(w, w.stores.Solid, func(solid components.Solid) budget.Claim { return claimOfPrism("Solid", solid.Shape) })
	s.shelters.init(w, w.stores.Shelter, func(shelter components.Shelter) budget.Claim { return claimOfPrism("Shelter", shelter.Shape) })
}

func claimOfPrism(kind string, shape components.Shape) budget.Claim {
	claim := budget.Claim{Of: kind, Own: budget.Cost{Solids: 1}}
	claim.Share("Shape", opaque.Open(shape).Costs())
	return claim
}

func missingShape(kind string) error {
	return check.Fault(kind+".Shape", "is not set", "use Rect, Polygon, Cells, Tiles, Mask or Everywhere")
}

// AddSolid adds rock, a pier or a gate, which can be sampled and drawn round at once.
func (w *World) AddSolid(solid components.Solid) (Handle[components.Solid], error) {
	if solid.Shape == (components.Shape{}) {
		return Handle[components.Solid]{}, missingShape("Solid")
	}
	handle, err := w.solids.solids.add(solid, solid.Validate())
	if err == nil {
		m := w.solids.solids.member(handle.id)
		w.solids.takeSolid(m, &solid)
		w.solids.placeSolid(&m.state)
	}
	return handle, err
}

// AddShelter adds a roof, or with Dry a place that holds the water out.
func (w *World) AddShelter(shelter components.Shelter) (Handle[components.Shelter], error) {
	if shelter.Shape == (components.Shape{}) {
		return Handle[components.Shelter]{}, missingShape("Shelter")
	}
	handle, err := w.solids.shelters.add(shelter, shelter.Validate())
	if err == nil {
		m := w.solids.shelters.member(handle.id)
		w.solids.takeShelter(m, &shelter)
		w.solids.placeShelter(&m.state)
	}
	return handle, err
}

func (s *solidSystem) update() {
	s.solids.gather(func(*member[components.Solid, prism]) {})
	clear(s.moved)
	s.moved = s.moved[:0]
	for _, m := range s.solids.members {
		before := m.state
		s.takeSolid(m, m.component)
		if now := &m.state.place; before.shows && (now.Origin != before.place.Origin || now.Heading != before.place.Heading || now.Top != before.place.Top) {
			s.moved = append(s.moved, before.place)
		}
	}
	s.shelters.gather(func(*member[components.Shelter, prism]) {})
	for _, m := range s.shelters.members {
		s.takeShelter(m, m.component)
	}
	s.place()
}

// followBodies moves the shelters that ride.
func (s *solidSystem) followBodies() {
	if s.riding {
		s.place()
	}
}

func (s *solidSystem) place() {
	f := &s.world.frame
	f.Solids.Reset()
	f.Dry.Reset()
	f.Roofs.Reset()
	s.riding = false
	for _, m := range s.solids.members {
		s.placeSolid(&m.state)
	}
	for _, m := range s.shelters.members {
		s.placeShelter(&m.state)
	}
	f.Settle()
}

// take reports whether a solid or a shelter shows. It charges the world only for a new shape.
func take[T any](r *tracker[T, prism], m *member[T, prism], component *T, shape components.Shape, invalid error) bool {
	if invalid != nil || !m.state.shows || shape != m.state.shape {
		m.state.shape, m.state.shows = shape, r.shows(m, component, invalid, shape == components.Shape{})
	}
	return m.state.shows
}

// Solids and shelters are in one list as roofs, so the serials of the first are even and of the others odd.

func (s *solidSystem) takeSolid(m *member[components.Solid, prism], solid *components.Solid) {
	if take(&s.solids, m, solid, solid.Shape, solid.Validate()) {
		m.state.place = s.prismOf(2*m.serial, solid.Shape, solid.Position, solid.Heading, solid.Height)
	}
}

func (s *solidSystem) takeShelter(m *member[components.Shelter, prism], shelter *components.Shelter) {
	if take(&s.shelters, m, shelter, shelter.Shape, shelter.Validate()) {
		m.state.place = s.prismOf(2*m.serial+1, shelter.Shape, shelter.Position, shelter.Heading, shelter.Height)
		m.state.dry, m.state.on = shelter.Dry, shelter.On
	}
}

func (s *solidSystem) prismOf(serial uint64, shape components.Shape, position components.Vec, heading, height float64) union.Member {
	space := s.world.frame.Space
	m := union.Member{Serial: serial, Heading: heading}
	m.Shape, _ = opaque.Open(shape).Region()
	m.Origin, m.Bottom = space.Split(position)
	if m.Top = m.Bottom + height; height == 0 || space.SideOn() {
		m.Bottom, m.Top = math.Inf(-1), math.Inf(1)
	}
	if space.SideOn() && m.Shape == (region.Everywhere{}) {
		m.Shape = region.Below{}
	}
	return m
}

func (s *solidSystem) placeSolid(solid *prism) {
	f := &s.world.frame
	if !solid.shows {
		return
	}
	f.Solids.Add(solid.place)
	// Rain lands on a solid that has no top, seen from above.
	if f.Space.SideOn() || !math.IsInf(solid.place.Top, 1) {
		f.Roofs.Add(solid.place)
	}
}

func (s *solidSystem) placeShelter(shelter *prism) {
	f, place := &s.world.frame, shelter.place
	if !shelter.shows {
		return
	}
	if shelter.on != 0 {
		s.riding = true
		body := s.world.stores.Body.Get(shelter.on)
		if body == nil || body.Validate() != nil {
			return
		}
		// Contacts are with the water at rest, and passengers are where the waves have lifted them. It spans both.
		onMap, up := f.Space.Split(body.Position)
		_, atRest := f.Space.Split(body.Position.Sub(s.world.bodies.carry(shelter.on)))
		place.Origin = geom.Rotate(body.Heading).Apply(place.Origin).Add(onMap)
		place.Heading, place.Riding = place.Heading+body.Heading, true
		place.Bottom, place.Top = place.Bottom+min(up, atRest), place.Top+max(up, atRest)
	}
	if f.Roofs.Add(place); shelter.dry {
		f.Dry.Add(place)
	}
}
