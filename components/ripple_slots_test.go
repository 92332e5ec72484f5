package components_test

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	c "github.com/squall/squall/components"
	"github.com/squall/squall/internal/testutil/expect"
)

func ripple(start float64) c.Ripple { return c.Ripple{Start: start, Width: 1, Lifetime: 1} }

func starts(slots *c.Ripples) []float64 {
	var all []float64
	for _, r := range slots.All {
		all = append(all, r.Start)
	}
	return all
}

func TestARippleTakesAFreeSlotElseTheOldest(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		slots, next := &c.Ripples{Capacity: 4}, 0.0
		var model []float64
		t.Repeat(map[string]func(*rapid.T){
			"add": func(t *rapid.T) {
				next++
				slot, err := slots.Add(ripple(next))
				expect.NoError(t, err)
				expect.Equal(t, "slot's start", slots.At(slot).Start, next)
				model = append(model, next)
			},
			"remove": func(t *rapid.T) {
				slot := rapid.IntRange(-1, 7).Draw(t, "slot")
				if r := slots.At(slot); r != nil {
					model = slices.DeleteFunc(model, func(start float64) bool { return start == r.Start })
				}
				slots.Remove(slot)
			},
			"resize": func(t *rapid.T) { slots.Capacity = rapid.IntRange(1, 6).Draw(t, "capacity") },
			"": func(t *rapid.T) {
				model = model[max(len(model)-slots.Capacity, 0):]
				if got := starts(slots); !slices.Equal(got, model) || slots.Len() != len(model) {
					t.Fatalf("holds %v, want %v", got, model)
				}
			},
		})
	})
}

func TestShallowCopiesDoNotShareSlots(t *testing.T) {
	var original c.Ripples
	_, err := original.Add(ripple(1))
	expect.NoError(t, err)
	first, second := original, original
	_, err = first.Add(ripple(2))
	expect.NoError(t, err)
	expect.Equal(t, "lengths", [3]int{original.Len(), first.Len(), second.Len()}, [3]int{1, 2, 1})
	expect.Equal(t, "default slots", first.Slots(), 4096)
}
