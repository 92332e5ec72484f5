package shallow

import (
	"encoding/binary"
	"image"
	"math"
	"slices"

	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/sim/flow"
)

// State is a grid's water at one step. It is immutable.
type State struct {
	head  stateHead
	tiles []tileState
}

// The fields of these are in the order of the file, and exported for encoding/binary.
type (
	stateHead struct {
		Layout       Layout
		Steps, Tiles uint32
		Part         part
	}
	tileState struct {
		X, Y, Quiet      uint16
		Awake, Foamy     bool
		Fastest, Deepest float64
		Depth            [Side * Side]float64
		U, V, Foam       [Side * Side]float64
		DryAt            [Side * Side]uint32
	}
)

// Capture returns the water as it is, or nil if it is still in its starting state.
func (g *Grid) Capture() *State {
	if !g.begun {
		return nil
	}
	s := &State{head: stateHead{g.Layout, g.steps, uint32(len(g.made)), g.pace.part}, tiles: make([]tileState, len(g.made))}
	for n, t := range slices.SortedFunc(slices.Values(g.made), readingOrder) {
		kept := &s.tiles[n]
		kept.X, kept.Y, kept.Quiet, kept.DryAt = uint16(t.at.X), uint16(t.at.Y), uint16(t.quiet), t.dryAt
		kept.Awake, kept.Foamy, kept.Fastest, kept.Deepest = t.awake, t.foamy, t.fastest, t.deepest
		for cell := range Side * Side {
			i := index(image.Pt(cell%Side, cell/Side))
			kept.Depth[cell], kept.U[cell], kept.V[cell], kept.Foam[cell] = t.depth[i], t.u[i], t.v[i], t.foam[i]
		}
	}
	return s
}

// Resume returns a grid that goes on from a state. If that is of another layout, its water is poured in where it was.
func Resume(layout Layout, setting flow.Setting, s *State) *Grid {
	g := New(layout)
	g.begun = true
	g.Follow(setting)
	if s.head.Layout != layout {
		g.pourFrom(s)
		return g
	}
	g.steps, g.pace.part = s.head.Steps, s.head.Part
	for n := range s.tiles {
		kept := &s.tiles[n]
		t := g.ensure(image.Pt(int(kept.X), int(kept.Y)))
		if kept.Awake {
			g.wake(t)
		}
		t.quiet, t.foamy, t.fastest, t.deepest = int(kept.Quiet), kept.Foamy, kept.Fastest, kept.Deepest
		for cell := range Side * Side {
			i := index(image.Pt(cell%Side, cell/Side))
			t.depth[i], t.u[i], t.v[i], t.foam[i] = kept.Depth[cell], kept.U[cell], kept.V[cell], kept.Foam[cell]
		}
		g.touch(t)
		t.look(g)
		t.dryAt = kept.DryAt
	}
	return g
}

// Relaid returns a grid of another layout that has this one's water and setting, and so can Follow an edit to that.
func (g *Grid) Relaid(layout Layout) *Grid {
	if !g.begun {
		return New(layout)
	}
	return Resume(layout, g.setting, g.Capture())
}

// pourFrom shares each old cell's water among the new ones that it covers. What lies off the map goes to its edge.
func (g *Grid) pourFrom(s *State) {
	old, within := &s.head.Layout, g.Map().Grow(-1e-6*min(g.Cell.X, g.Cell.Y))
	for n := range s.tiles {
		kept := &s.tiles[n]
		for i, depth := range &kept.Depth {
			cell := image.Pt(int(kept.X)*Side+i%Side, int(kept.Y)*Side+i/Side)
			if depth == 0 || old.onRim(cell) {
				continue
			}
			box := old.FromCells().Cover(geom.BoxOf(geom.RectAt(cell, image.Pt(1, 1))).Grow(-1e-6))
			cells := g.cellsOver(geom.Box{Min: within.Clamp(box.Min), Max: within.Clamp(box.Max)})
			g.disturb(cells)
			eachCell(cells, func(to image.Point) {
				t, share := g.tile(tileOf(to)), depth*old.cellArea()/g.cellArea()/float64(cells.Dx()*cells.Dy())
				if t.bed[index(to)] == wall {
					g.displaced = append(g.displaced, displacement{to, share})
					return
				}
				t.depth[index(to)] += share
				t.deepest = max(t.deepest, t.depth[index(to)])
			})
		}
	}
	g.displace()
}

// Bytes returns the state as ReadState takes it.
func (s *State) Bytes() []byte {
	data, _ := binary.Append(nil, binary.BigEndian, &s.head) // every field has a fixed size
	data, _ = binary.Append(data, binary.BigEndian, s.tiles)
	return data
}

// ReadState ignores any bytes past the end.
func ReadState(data []byte) (*State, error) {
	s := &State{}
	read, err := binary.Decode(data, binary.BigEndian, &s.head)
	layout := &s.head.Layout
	sane := layout.Fits() && min(layout.Cols, layout.Rows) >= 1 && layout.Cell.X >= finestCell/2 && layout.Cell.Y >= finestCell/2
	if err != nil || !sane || !(layout.Corner.Len()+layout.Cell.Len() < geom.Horizon) || int64(s.head.Tiles) > int64(len(data)/binary.Size(tileState{})) {
		return nil, flow.ErrDamaged
	}
	s.tiles = make([]tileState, s.head.Tiles)
	if _, err := binary.Decode(data[read:], binary.BigEndian, s.tiles); err != nil {
		return nil, flow.ErrDamaged
	}
	for n := range s.tiles {
		if t := &s.tiles[n]; !image.Pt(int(t.X), int(t.Y)).Mul(Side).In(layout.cells()) || !t.sane() {
			return nil, flow.ErrDamaged
		}
	}
	return s, nil
}

func (t *tileState) sane() bool {
	const most = 1e12
	sane := t.Fastest >= 0 && t.Fastest < most && t.Deepest >= 0 && t.Deepest < most
	for i, depth := range &t.Depth {
		sane = sane && depth >= 0 && depth < most && math.Hypot(t.U[i], t.V[i]) < most && t.Foam[i] >= 0 && t.Foam[i] <= 1
	}
	return sane
}
