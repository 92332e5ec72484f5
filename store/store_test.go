package store_test

import (
	"maps"
	"testing"

	"pgregory.net/rapid"

	"github.com/squall/squall/internal/testutil/ecsdouble"
	"github.com/squall/squall/internal/testutil/expect"
	"github.com/squall/squall/store"
)

func TestMain(m *testing.M) { expect.SeededMain(m) }

func onBothStores(t *testing.T, test func(t *testing.T, fresh func() store.Store[int])) {
	t.Run("slice", func(t *testing.T) { test(t, func() store.Store[int] { return &store.Slice[int]{} }) })
	t.Run("donburi", func(t *testing.T) {
		test(t, func() store.Store[int] { return store.Donburi(ecsdouble.NewWorld(), &ecsdouble.ComponentType[int]{}) })
	})
}

func contents(s store.Store[int]) map[store.ID]int {
	all := map[store.ID]int{}
	s.Each(func(id store.ID, value *int) { all[id] += *value })
	return all
}

func TestStoreBehavesAsAMap(t *testing.T) {
	onBothStores(t, func(t *testing.T, fresh func() store.Store[int]) {
		rapid.Check(t, func(t *rapid.T) {
			s, model, ever := fresh(), map[store.ID]int{}, []store.ID{0}
			t.Repeat(map[string]func(*rapid.T){
				"add": func(*rapid.T) {
					id := s.Add(len(ever))
					model[id], ever = len(ever), append(ever, id)
				},
				"remove": func(t *rapid.T) {
					id := rapid.SampledFrom(ever).Draw(t, "id")
					s.Remove(id)
					delete(model, id)
				},
				"": func(t *rapid.T) {
					for _, id := range ever {
						if got := s.Get(id); (got == nil) != (model[id] == 0) || got != nil && *got != model[id] {
							t.Fatalf("Get(%d) = %v, want %d", id, got, model[id])
						}
					}
					if got := contents(s); !maps.Equal(got, model) {
						t.Fatalf("holds %v, want %v", got, model)
					}
				},
			})
		})
	})
}

func TestRemovingDuringNestedWalksSkipsNothing(t *testing.T) {
	onBothStores(t, func(t *testing.T, fresh func() store.Store[int]) {
		s, sum := fresh(), 0
		for bit := range 8 {
			s.Add(1 << bit)
		}
		s.Each(func(id store.ID, value *int) {
			s.Remove(id)
			expect.Equal(t, "components seen by the inner walk", len(contents(s)), 8)
			sum += *value
		})
		expect.Equal(t, "sum", sum, 255)
		expect.Equal(t, "components left", len(contents(s)), 0)
	})
}

func TestBindingFollowsTheGame(t *testing.T) {
	world, kind := ecsdouble.NewWorld(), &ecsdouble.ComponentType[int]{}
	s := store.Donburi(world, kind)
	entry, replaced := world.Entry(ecsdouble.Entity(s.Add(1))), 2
	kind.Set(entry, &replaced)
	expect.Equal(t, "after Set", *s.Get(store.ID(entry.Entity())), 2)
	entry.RemoveComponent(kind)
	expect.Equal(t, "after RemoveComponent", s.Get(store.ID(entry.Entity())), nil)
	s.Remove(store.ID(entry.Entity()))
	expect.Equal(t, "the rest of the entity lives", world.Valid(entry.Entity()), true)
}
