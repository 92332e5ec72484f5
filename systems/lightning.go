package systems

import (
	"cmp"
	"slices"

	"github.com/squall/squall/components"
	"github.com/squall/squall/internal/bolt"
	"github.com/squall/squall/internal/frame"
	"github.com/squall/squall/store"
)

// lightningSystem joins each component's shapes into trees, and keeps the frame's bolts true to them.
type lightningSystem struct {
	world   *World
	roster  roster[components.Lightning, lightningState]
	done    []store.ID
	spare   []bolt.Bolt // the memory of bolts that are gone
	thunder []Thunder
	beat    beat
}

type lightningState struct {
	// The component as it was last grown. shapes is a copy, and so shows the game's edits.
	shapes  []components.BoltShape
	fractal components.Fractal
	crawled bool
	tree    []bolt.Shape
	life    life
	shown   frame.Lightning
}

type lightningMember = member[components.Lightning, lightningState]

// maxSpareBolts bounds the memory kept for later bolts.
const maxSpareBolts = 8

// AddLightning adds a bolt, which starts to grow at the next Update.
func (w *World) AddLightning(lightning components.Lightning) (Handle[components.Lightning], error) {
	return add(w.stores.Lightning, lightning, lightning.Validate())
}

// Strike throws a natural bolt from one position to another, and removes it when it has faded.
func (w *World) Strike(from, to components.Vec) (Handle[components.Lightning], error) {
	lightning := components.Lightning{
		Fractal: components.NaturalFractal(), Shapes: []components.BoltShape{{Name: "strike", Keys: []components.Vec{from, to}}}, RemoveWhenDone: true,
	}
	lightning.Fractal.Seed = w.random.Uint64()
	return w.AddLightning(lightning)
}

func (s *lightningSystem) init(w *World) {
	s.world = w
	s.roster.init(w.stores.Lightning, w.onError)
}

func (s *lightningSystem) update(dt float64) {
	f := &s.world.frame
	clear(f.Bolts)
	f.Bolts, f.Flash, s.thunder, s.done = f.Bolts[:0], frame.Flash{}, s.thunder[:0], s.done[:0]
	s.roster.gather(func(m *lightningMember) {
		if len(s.spare) < maxSpareBolts {
			s.spare = append(s.spare, m.state.shown.Bolt)
		}
	})
	for _, m := range s.roster.members {
		if !s.resolve(m) || len(m.component.Shapes) == 0 {
			continue
		}
		m.component.Age += dt
		if s.advance(m.id, &m.state, m.component) && m.component.RemoveWhenDone {
			s.done = append(s.done, m.id)
		}
	}
}

// removeDone comes last in a tick, because removing an entity may move any other component.
func (s *lightningSystem) removeDone() {
	for _, id := range s.done {
		s.roster.store.Remove(id)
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
	if !s.roster.passes(m, checked.Validate()) {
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
	state.shown.Width, state.shown.Slender = cmp.Or(whole.Width, state.shown.Length/300), whole.Width == 0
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
