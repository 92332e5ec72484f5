package systems

import (
	"math"

	"github.com/squall/squall/components"
	"github.com/squall/squall/internal/frame"
	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/sim/union"
	"github.com/squall/squall/store"
)

const (
	// feltDepth is the metres of water over a body at which the surface no longer feels it.
	feltDepth = 0.8
	// sweepSteps is how many steps of a sweep are at most finestContact long. Later ones lengthen,
	// so that a body that hugs a bank for miles in one tick still costs little.
	sweepSteps = 512
)

// bodySystem follows each body along its path and makes the contacts and ripples of the way.
type bodySystem struct {
	world    *World
	tracker  tracker[components.Body, bodyState]
	contacts []Contact
	collider collider
	// newcomers is the bodies that have been added since the last tick.
	newcomers []store.ID
}

type bodyState struct {
	placed   bool
	room     seaRoom
	own      ownWaves
	slam     float64 // of its bow
	swum     float64 // how far, in the spacings of its trail of bubbles
	position components.Vec
	ride     components.Vec // how far waves have lifted it; contacts are with the water at rest
	heading  float64        // with which it last floated
	height   float64        // of the surface under it at the last tick, in metres
	water    store.ID       // that the body is in, or zero
	carried  uint64         // the last tick in which it carried a shelter, plus one
	berth    union.Member   // the riding shelter that it is in, as that was placed
}

type bodyMember = member[components.Body, bodyState]

// journey is a body's straight path through one tick. Points on it are shares from 0 to 1.
type journey struct {
	from, step     components.Vec
	start          hull // as it sets out
	time, duration float64
	speed          float64       // metres a second
	along, through geom.Point    // its velocity along the map, and through the water, in metres a second
	level          bool          // it neither rises nor dives
	stirred        float64       // the share of a wake that it has made
	opening        frame.Opening // side-on, over where it ends
}

// position goes by element, since Go copies an array through memory at each step.
func (j *journey) position(share float64) components.Vec {
	return components.Vec{j.from[0] + j.step[0]*share, j.from[1] + j.step[1]*share, j.from[2] + j.step[2]*share}
}

func (j *journey) hull(space frame.Space, share float64) hull {
	return j.start.at(space, j.position(share))
}

func (s *bodySystem) init(w *World) {
	s.world = w
	s.tracker.init(w, w.stores.Body, nil)
}

// AddBody adds a body. Move it by setting Position on what the handle's Get returns.
func (w *World) AddBody(body components.Body) (Handle[components.Body], error) {
	handle, err := w.bodies.tracker.add(body, body.Validate())
	if err == nil { // so that its very first tick of travel counts
		w.bodies.tracker.member(handle.id).state = bodyState{placed: true, position: body.Position, heading: body.Heading}
		w.bodies.newcomers = append(w.bodies.newcomers, handle.id)
	}
	return handle, err
}

func (s *bodySystem) update(dt float64) {
	s.contacts, s.world.frame.Hulls = s.contacts[:0], s.world.frame.Hulls[:0]
	if dt > 0 { // spray hangs in the air while time stands still
		clear(s.world.frame.Bows)
		s.world.frame.Bows = s.world.frame.Bows[:0]
	}
	s.tracker.gather(func(m *bodyMember) { s.cross(m, nil, m.state.position, 0) })
	for _, m := range s.tracker.members {
		body, state := m.component, &m.state
		if !s.tracker.passes(m, body.Validate()) {
			state.placed = false
			continue
		}
		if !state.placed || body.Teleported {
			state.placed, state.position, body.Teleported = true, body.Position, false
			state.ride, state.berth = components.Vec{}, union.Member{}
		}
		s.move(m, body, dt)
	}
}

func (s *bodySystem) move(m *bodyMember, body *components.Body, dt float64) {
	f, state := &s.world.frame, &m.state
	if !body.Floats && dt > 0 {
		body.Velocity = limited(body.Position.Sub(state.position).Mul(1 / dt))
	}
	h := hullOf(f.Space, body.Position, body.Size, body.Heading)
	f.Settle()
	h.in, h.afloat = state.water, body.Floats || state.carried > f.Tick
	h.wades = !body.Floats && f.Space.Axes == components.AxesTopDown
	state.room.keepRound(f, &s.collider.scratch, h.onMap)
	h.own, h.room = &state.own, &state.room
	under := s.buoy(body, state, &h, dt)
	if len(f.Falls) > 0 {
		h.moveTo(f.Space, body.Position)
		s.world.falls.pushDown(body, &h, dt)
	}
	ride := under.ride(f.Space, body.Position)
	listHull(f, &h, &under)
	from := state.departure(f)
	h.moveTo(f.Space, from)
	water, _ := h.touching(f)
	s.cross(m, water, state.position, 0)
	if dt == 0 { // a move made while time stands still waits for the next tick, which gives it a speed
		return
	}
	to := body.Position.Sub(ride)
	j := journey{from: from, step: to.Sub(from), start: h, time: max(f.Time-dt, 0), duration: dt}
	travel := to.Sub(state.position.Sub(state.ride))
	j.speed = min(travel.Len()/f.Space.UnitsPerMetre/dt, math.MaxFloat32)
	moved, _ := f.Space.Split(travel)
	step, rise := f.Space.Split(j.step)
	j.level = rise == 0 && (step.Y == 0 || !f.Space.SideOn())
	j.along, j.opening = f.Space.Metres(moved).Mul(1/dt), under.opening
	j.through = j.along.Sub(under.wave.Flow)
	s.sweep(m, water, &j)
	state.own.follow(&under.field, j.stirred, dt)
	s.shedBubbles(m, &j)
	h.moveTo(f.Space, body.Position)
	s.listBow(m, &h, &under, &j)
	state.position, state.ride, state.berth = body.Position, ride, berthOf(f, &h)
}

// listHull notes a body that breaks the surface, if that is drawn with outlines.
func listHull(f *frame.Frame, h *hull, under *column) {
	const slack = 0.05 // metres
	if !under.wet() || f.Space.SideOn() || !under.water.Material.Style.HasRamp() {
		return
	}
	metre := f.Space.UnitsPerMetre
	if over := h.up - under.level; math.Abs(over) <= h.halfHeight+(slack+math.Abs(under.wave.Height))*metre {
		f.Hulls = append(f.Hulls, frame.Hull{Rectangle: h.Rectangle, Centre: h.onMap})
	}
}

// cross records the contacts of a body that is now in water, which may be nil.
func (s *bodySystem) cross(m *bodyMember, water *frame.Water, at components.Vec, speed float64) {
	var id store.ID
	if water != nil {
		id = water.ID
	}
	if id == m.state.water {
		return
	}
	if m.state.water != 0 && id != 0 {
		speed = 0
	}
	if m.state.water != 0 {
		s.contacts = append(s.contacts, Contact{Exit, m.id, m.state.water, at, speed})
	}
	if id != 0 {
		s.contacts = append(s.contacts, Contact{Enter, m.id, id, at, speed})
	}
	m.state.water = id
}

// sweep walks the journey in steps that cannot jump a bank, so no water is too thin to hit.
func (s *bodySystem) sweep(m *bodyMember, water *frame.Water, j *journey) {
	f, length := &s.world.frame, j.step.Len()
	if j.level && j.start.room.left(j.start.onMap) > length && f.Solids.Len()+f.Dry.Len() == 0 && j.start.up >= j.start.room.home.Water.Level {
		s.trail(m, water, j, 0, 1) // there is nothing to meet
		return
	}
	least, since := finestContact*f.Space.UnitsPerMetre, 0.0
	h := j.start
	touchingAt := func(share float64) *frame.Water {
		h.moveTo(f.Space, j.position(share))
		touched, _ := h.touching(f)
		return touched
	}
	changed := func(share float64) bool { return touchingAt(share) != water }
	for share, steps := 0.0, 0; share < 1 && length > 0; steps++ {
		if steps > sweepSteps {
			least *= 1.02
		}
		h.moveTo(f.Space, j.position(share))
		next := min(share+max(h.leeway(f, &s.collider.scratch, length), least)/length, 1)
		if changed(next) {
			var before float64
			before, next = bisect(share, next, changed)
			s.trail(m, water, j, since, before)
			entered := touchingAt(next)
			// A change of water throws none.
			if water == nil {
				s.splash(m, j, next, Enter)
			} else if entered == nil {
				s.splash(m, j, before, Exit)
			}
			s.cross(m, entered, j.position(next), j.speed)
			water, since = entered, next
			j.start.in, h.in = m.state.water, m.state.water
		}
		share = next
	}
	s.trail(m, water, j, since, 1)
}

func (s *bodySystem) splash(m *bodyMember, j *journey, share float64, kind ContactKind) {
	f := &s.world.frame
	// It is just inside the water, so that the waves begin on that side of a bank.
	inside, scale := finestContact/2*f.Space.UnitsPerMetre/j.step.Len(), 1.0
	if kind == Exit { // leaving drags up less water than arriving throws
		inside, scale = -inside, 0.4
	}
	h := j.hull(f.Space, share+inside)
	water, wet := h.touching(f)
	if water == nil {
		return
	}
	// A fist-sized stone at 8 m/s has strength 1.
	strength := j.speed / 8 * math.Sqrt(max(h.radius/f.Space.UnitsPerMetre, 0.02)/0.06) * feltUnder(h.cover(f, water, wet))
	if strength > 0 {
		m.state.own.splash(strength * scale)
	}
	s.world.ripples.queueSplash(splash{f.Space.Join(wet, water.LevelAt(wet)), strength * scale, j.time + share*j.duration})
}

// bisect narrows down where changed turns true, between a value where it is false and one where
// it is true, and returns the last of the former and the first of the latter.
func bisect(before, after float64, changed func(float64) bool) (float64, float64) {
	for range 24 {
		if middle := (before + after) / 2; changed(middle) {
			after = middle
		} else {
			before = middle
		}
	}
	return before, after
}
