package systems_test

import (
	"image"
	"slices"
	"testing"

	c "github.com/squall/squall/components"
	"github.com/squall/squall/internal/frame"
	"github.com/squall/squall/internal/opaque"
	"github.com/squall/squall/internal/testutil/expect"
	"github.com/squall/squall/systems"
)

// cove is a rough sea between cliffs, with a stack that crosses a tile's edge and a low reef.
type cove struct {
	*systems.World
	sea   systems.Handle[c.Water]
	stack systems.Handle[c.Solid]
}

func newCove(t *testing.T) (v cove) {
	var err error
	v.World, err = systems.NewWorld(&systems.Options{Space: c.World3D(2), Cache: &cache})
	expect.NoError(t, err)
	v.sea, err = v.AddWater(c.Water{
		Shape: c.Cells(20, 20, 6, func(col, row int) bool { return col+row > 3 }), Depth: c.Shelf(9, 0.1), Sea: c.Sea{WindSpeed: 12},
	})
	expect.NoError(t, err)
	v.stack, err = v.AddSolid(c.Solid{Shape: c.Rect(58, 58, 9, 5)})
	expect.NoError(t, err)
	_, err = v.AddSolid(c.Solid{Shape: c.Rect(90, 30, 6, 6), Position: c.Vec{0, -2, 0}, Height: 3})
	expect.NoError(t, err)
	return v
}

func (v cove) faces() (faces []frame.RockFace) {
	v.Update(0)
	f := opaque.Open(v.World).Frame
	f.Settle()
	rocks := f.Waters[0].Rocks()
	for i := range 7 * 7 {
		faces = append(faces, rocks.Tile(image.Pt(i%7-1, i/7-1))...)
	}
	return faces
}

func TestKeptRockFacesFollowEveryChange(t *testing.T) {
	changes := []func(cove){
		func(v cove) { v.stack.Get().Position[0] += 5.4 },
		func(v cove) { v.sea.Get().Shape, _ = v.sea.Get().Shape.WithCell(5, 10, false) },
		func(v cove) { v.sea.Get().Level = 1 }, // over the reef
		func(v cove) { v.sea.Get().Position[2] += 7 },
		func(v cove) { v.stack.Remove() },
	}
	kept := newCove(t)
	before := kept.faces()
	for i, change := range changes {
		change(kept)
		fresh := newCove(t)
		for _, change := range changes[:i+1] {
			change(fresh)
		}
		now := kept.faces()
		if slices.Equal(now, before) || !slices.Equal(now, fresh.faces()) {
			t.Errorf("change %d took %d faces to %d, and a new world has %d", i, len(before), len(now), len(fresh.faces()))
		}
		before = now
	}
}
