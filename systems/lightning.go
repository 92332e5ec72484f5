package systems

import (
	"math/rand/v2"
	"slices"

	"github.com/squall/squall/components"
	"github.com/squall/squall/internal/budget"
	"github.com/squall/squall/internal/frame"
	"github.com/squall/squall/internal/sim/bolt"
	"github.com/squall/squall/store"
)

// lightningSystem joins each component's shapes into trees, and keeps the frame's bolts true to them.
type lightningSystem struct {
	world   *World
	tracker tracker[components.Lightning, lightningState]
	done    []store.ID
	spare   []bolt.Bolt // the memory of bolts that are gone
	thunder []Thunder
	beat    beat
	random  *rand.PCG // of the game's strikes
}

type lightningState struct {
	// The component as it was last grown. shapes is a copy, and so shows the game's edits.
	shapes  []components.BoltShape
	fractal components.Fractal
	crawled bool
	thrown  bool // by Strike or by the weather
	tree    []bolt.Shape
	life    life
	shown   frame.Lightning
}

type lightningMember = member[components.Lightning, lightningState]

// maxSpareBolts bounds the memory kept for later bolts.
const maxSpareBolts = 8

// AddLightning adds a bolt, which starts to grow at the next Update.
func (w *World) AddLightning(lightning components.Lightning) (Handle[components.Lightning], error) {
	return w.lightning.tracker.add(lightning, lightning.Validate())
}

// Strike throws a natural bolt from one position to another, and removes it when it has faded.
func (w *World) Strike(from, to components.Vec) (Handle[components.Lightning], error) {
	return w.lightning.throw(from, to, w.lightning.random.Uint64(), 0)
}

// throw adds a strike that begins so many seconds into the next step of its age.
func (s *lightningSystem) throw(from, to components.Vec, seed uint64, delay float64) (Handle[components.Lightning], error) {
	lightning := components.Lightning{
		Fractal: components.NaturalFractal(), Shapes: []components.BoltShape{{Name: "strike", Keys: []components.Vec{from, to}}},
		RemoveWhenDone: true,
	}
	lightning.Fractal.Seed = seed
	lightning.Age -= delay
	handle, err := s.world.AddLightning(lightning)
	if err == nil {
		s.tracker.member(handle.id).state.thrown = true
	}
	return handle, err
}

func (s *lightningSystem) init(w *World) {
	s.world, s.random = w, rand.NewPCG(w.seed, 0)
	s.tracker.init(w, w.stores.Lightning, claimOfLightning)
}

func claimOfLightning(l components.Lightning) budget.Claim {
	l.FillDefaults()
	keys, spans := 0, 0
	for i := range l.Shapes {
		keys += len(l.Shapes[i].Keys)
		spans += len(l.Shapes[i].Keys) - 1 + min(len(l.Shapes[i].Parent), 1)
	}
	segments := max(spans*bolt.SegmentsPerSpan(l.Fractal.Depth, l.Fractal.Forks), keys*components.LeastSegmentsPerKey)
	return budget.Claim{Of: "Lightning", Field: "Shapes", Own: budget.Cost{Bolts: 1, Segments: segments}}
}

func (s *lightningSystem) update(dt float64) {
	f := &s.world.frame
	clear(f.Bolts)
	f.Bolts, f.Flashes, s.thunder, s.done = f.Bolts[:0], f.Flashes[:0], s.thunder[:0], s.done[:0]
	s.tracker.gather(func(m *lightningMember) {
		if len(s.spare) < maxSpareBolts && m.state.shown.Points != nil {
			s.spare = append(s.spare, m.state.shown.Bolt)
		}
	})
	// The beat falls for the bolt that has been due the longest, and all that were due by then share it.
	open, ago := min(s.beat.open(), dt), notDue
	for _, m := range s.tracker.members {
		if !s.resolve(m) || len(m.component.Shapes) == 0 {
			m.component = nil
			continue
		}
		m.component.Age += dt
		m.state.life.grow(m.component, open)
		ago = max(ago, m.state.life.due)
	}
	if ago >= 0 {
		s.beat.fall(ago)
	}
	for _, m := range s.tracker.members {
		if m.component == nil {
			continue
		}
		if due := m.state.life.due; due >= 0 && due > ago-sameInstant {
			s.stroke(m, ago)
		}
		if s.show(&m.state, m.component) && m.component.RemoveWhenDone {
			s.done = append(s.done, m.id)
		}
	}
	// Removing an entity may move any other component, so it waits until none is in hand.
	for _, id := range s.done {
		s.tracker.store.Remove(id)
	}
	if len(s.thunder) > 0 { // a stroke stirs the water in its own tick
		s.world.ripples.settle(dt)
	}
}

// resolve grows a bolt again if its component has changed, and reports whether that is valid.
func (s *lightningSystem) resolve(m *lightningMember) bool {
	state, whole := &m.state, m.component
	fractal := whole.Fractal
	edited := fractal != state.fractal || !slices.EqualFunc(whole.Shapes, state.shapes, sameShape)
	checked := *whole
	if !edited {
		checked.Shapes = nil
	}
	err := checked.Validate()
	if err == nil && edited {
		err = s.tracker.charge(m, whole)
	}
	if !s.tracker.passes(m, err) {
		return false
	}
	if edited {
		state.fractal = fractal
		state.join(whole.Shapes, s.world.frame.Space)
		if last := len(s.spare) - 1; state.shown.Points == nil && last >= 0 {
			state.shown.Bolt, s.spare = s.spare[last], slices.Delete(s.spare, last, last+1)
		}
	}
	if loop := whole.Animation.Loop; edited || loop || state.crawled {
		time := 0.0
		if loop {
			time = max(whole.Age, 0) + 1
		}
		state.shown.Grow(state.tree, bolt.Form(fractal), time)
		state.crawled = loop
	}
	state.shown.Color = whole.Color
	return true
}

func sameShape(a, b components.BoltShape) bool {
	return a.Name == b.Name && a.Parent == b.Parent && a.ParentKey == b.ParentKey && slices.Equal(a.Keys, b.Keys)
}

// join copies valid shapes, and finds each one's parent.
func (s *lightningState) join(shapes []components.BoltShape, space frame.Space) {
	byName := map[string]int{}
	for i, shape := range shapes {
		byName[shape.Name] = i
	}
	byName[""] = -1
	s.shapes, s.tree = slices.Grow(s.shapes[:0], len(shapes))[:len(shapes)], slices.Grow(s.tree[:0], len(shapes))[:len(shapes)]
	for i, shape := range shapes {
		shape.Keys = append(s.shapes[i].Keys[:0], shape.Keys...)
		s.shapes[i], s.tree[i] = shape, bolt.Shape{Keys: s.tree[i].Keys[:0], Parent: byName[shape.Parent], ParentKey: shape.ParentKey}
		for _, key := range shape.Keys {
			s.tree[i].Keys = append(s.tree[i].Keys, space.Upright(key))
		}
	}
}
