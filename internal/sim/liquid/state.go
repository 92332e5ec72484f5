package liquid

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"image"
	"math"

	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/sim/flow"
)

// State is the water of some columns at one step. It is immutable.
type State struct {
	head    stateHead
	stacks  []stackState // those that are awake first, in the order that they will be solved in
	streams []streamState
	drops   []drop
}

// The fields of these are in the order of the file, and exported for encoding/binary.
type (
	stateHead struct {
		Corner                        geom.Point
		Cell, RainOwed                float64
		Left, Top, Right, Bottom      int32
		Steps, Stacks, Streams, Drops uint32
	}
	stackState struct {
		Column             int32
		Top, Floor, Excess length
		Head, Speed        float64
		FedAt              uint32
		Awake              bool
	}
	streamState struct {
		Column int32
		Drops  uint32
		Head   streamHead
	}
)

// Capture returns the water as it is, or nil if it is still in its starting state.
func (c *Columns) Capture() *State {
	if !c.begun {
		return nil
	}
	state := &State{}
	keep := func(s *Stack) {
		state.stacks = append(state.stacks, stackState{int32(s.column.index), s.top, s.floor, s.excess, s.head, s.speed, s.fedAt, s.awake})
	}
	for _, s := range c.awake {
		if s.column != nil {
			keep(s)
		}
	}
	for _, col := range c.made {
		for _, s := range col.stacks {
			if !s.awake {
				keep(s)
			}
		}
	}
	for _, col := range c.dripping {
		for _, s := range col.streams {
			state.streams = append(state.streams, streamState{int32(col.index), uint32(len(s.drops)), s.streamHead})
			state.drops = append(state.drops, s.drops...)
		}
	}
	state.head = stateHead{
		c.Corner, c.Cell, c.rainOwed, int32(c.First.X), int32(c.First.Y), int32(c.End.X), int32(c.End.Y),
		c.steps, uint32(len(state.stacks)), uint32(len(state.streams)), uint32(len(state.drops)),
	}
	return state
}

// Resume returns columns that go on from a state. Water that the setting has rock in the place of is displaced.
func Resume(setting flow.Setting, state *State) *Columns {
	h := &state.head
	c := &Columns{setting: setting, steps: h.Steps, rainOwed: h.RainOwed, begun: true, version: 1}
	c.layout = layout{Corner: h.Corner, Cell: h.Cell, First: image.Pt(int(h.Left), int(h.Top)), End: image.Pt(int(h.Right), int(h.Bottom))}
	_, c.Open = flow.Footprint(setting.Shape)
	c.takeIn(&setting)
	c.empty()
	for _, kept := range state.stacks {
		if col := c.columnAt(int(kept.Column)); col != nil {
			s := c.stackOn(col, span{kept.Top, kept.Floor}, kept.Floor)
			s.top, s.excess, s.head, s.speed, s.fedAt = kept.Top, kept.Excess, kept.Head, kept.Speed, kept.FedAt
			if kept.Awake {
				c.wake(s)
			}
		}
	}
	drops := state.drops
	for _, kept := range state.streams {
		if col := c.columnAt(int(kept.Column)); col != nil {
			if !col.dripping {
				col.dripping, c.dripping = true, append(c.dripping, col)
			}
			col.streams = append(col.streams, stream{kept.Head, append([]drop(nil), drops[:kept.Drops]...)})
		}
		drops = drops[kept.Drops:]
	}
	for _, col := range c.made {
		c.fitToGaps(col)
	}
	c.displace()
	for _, index := range [2]int{c.First.X - 1, c.End.X} {
		if col := c.columnAt(index); col != nil {
			c.eachStart(index, func(wet span) { col.start = append(col.start, wet) })
		}
	}
	c.tidy()
	c.findFalls()
	return c
}

// Bytes returns the state as ReadState takes it.
func (s *State) Bytes() []byte {
	data, _ := binary.Append(nil, binary.BigEndian, &s.head) // every field has a fixed size
	data, _ = binary.Append(data, binary.BigEndian, s.stacks)
	data, _ = binary.Append(data, binary.BigEndian, s.streams)
	data, _ = binary.Append(data, binary.BigEndian, s.drops)
	return data
}

// ReadState ignores any bytes past the end.
func ReadState(data []byte) (*State, error) {
	s, from := &State{}, bytes.NewReader(data)
	h := &s.head
	err := binary.Read(from, binary.BigEndian, h)
	if err != nil || int64(h.Stacks)+int64(h.Streams)+int64(h.Drops) > int64(len(data)/binary.Size(drop{})) {
		return nil, flow.ErrDamaged
	}
	s.stacks, s.streams, s.drops = make([]stackState, h.Stacks), make([]streamState, h.Streams), make([]drop, h.Drops)
	err = cmp.Or(binary.Read(from, binary.BigEndian, s.stacks), binary.Read(from, binary.BigEndian, s.streams), binary.Read(from, binary.BigEndian, s.drops))
	if err != nil || !s.sane() {
		return nil, flow.ErrDamaged
	}
	return s, nil
}

func (s *State) sane() bool {
	const farthest = -sky / 2
	h := &s.head
	within := func(x, limit float64) bool { return math.Abs(x) <= limit }
	cells := image.Rectangle{Min: image.Pt(int(h.Left), int(h.Top)), Max: image.Pt(int(h.Right), int(h.Bottom))}
	sane := within(h.Corner.Len(), geom.Horizon) && h.Cell >= finestCell/2 && h.Cell <= 2*coarsestCell && h.RainOwed >= 0 && h.RainOwed < float64(full) &&
		!cells.Empty() && cells.In(image.Rectangle{}.Inset(-MaxSide-2))
	for _, kept := range s.stacks {
		sane = sane && kept.Top >= -farthest && kept.Top < kept.Floor && kept.Floor <= farthest && kept.Excess >= 0 && kept.Excess <= farthest &&
			within(kept.Head, math.MaxFloat32) && within(kept.Speed, math.MaxFloat32)
	}
	drops := int64(0)
	for _, kept := range s.streams {
		drops += int64(kept.Drops)
		sane = sane && within(float64(kept.Head.From), float64(farthest)) && within(kept.Head.Lean, 1) && kept.Head.Rate >= 0 && kept.Head.Rate <= float64(farthest)
	}
	for _, d := range s.drops {
		sane = sane && within(float64(d.Y), float64(farthest)) && d.Volume >= 0 && d.Volume <= farthest && d.Speed >= 0 && d.Speed < math.MaxFloat32
	}
	return sane && drops == int64(len(s.drops))
}
