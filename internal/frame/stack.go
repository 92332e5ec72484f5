package frame

import (
	"cmp"
	"iter"
	"slices"

	"github.com/squall/squall/components"
	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/sim/basin"
)

// oneLevel is the metres by which two surfaces may differ, and still join.
const oneLevel = 0.01

// stacker sorts waters into as few layers as will hold them.
type stacker struct {
	byLevel []int // the waters' indices
	sheetOf []int // for each water
	sheets  []sheet
	order   []int // of the sheets, from the bottom
	tree    geom.Tree
	waters  []*Water
}

// sheet is the waters at one level.
type sheet struct {
	members []int // part of byLevel
	top     int   // the last of them
	layer   int   // −1 until it has one
}

// groups returns the waters of each layer from the bottom, for use with range. Side-on there is one. In 3D
// each level has its own. From above, levels share one unless they touch. Over all those, each flowing water has its own.
func (s *stacker) groups(f *Frame) iter.Seq[[]*Water] {
	return func(yield func([]*Water) bool) {
		s.findSheets(f)
		s.deal(f)
		layerOf := func(water int) int { return s.sheets[s.sheetOf[water]].layer }
		slices.SortFunc(s.byLevel, func(a, b int) int { return cmp.Or(layerOf(a)-layerOf(b), a-b) })
		s.waters = s.waters[:0]
		for i, water := range s.byLevel {
			s.waters = append(s.waters, f.Waters[water])
			if i+1 == len(s.byLevel) || layerOf(s.byLevel[i+1]) != layerOf(water) {
				yield(s.waters)
				clear(s.waters)
				s.waters = s.waters[:0]
			}
		}
		for i, water := range f.Waters {
			if water.Flowing != nil {
				yield(f.Waters[i : i+1])
			}
		}
	}
}

func (s *stacker) findSheets(f *Frame) {
	s.byLevel, s.sheets = s.byLevel[:0], s.sheets[:0]
	s.sheetOf = slices.Grow(s.sheetOf[:0], len(f.Waters))[:len(f.Waters)]
	for i, water := range f.Waters {
		if water.Flowing == nil {
			s.byLevel = append(s.byLevel, i)
		}
	}
	slices.SortFunc(s.byLevel, func(a, b int) int { return cmp.Compare(f.Waters[a].Level, f.Waters[b].Level) })
	first := 0
	for i, water := range s.byLevel {
		if i == 0 || f.Waters[water].Level-f.Waters[s.byLevel[first]].Level > oneLevel*f.Space.UnitsPerMetre {
			first, s.sheets = i, append(s.sheets, sheet{layer: -1})
		}
		last := &s.sheets[len(s.sheets)-1]
		last.members, last.top = s.byLevel[first:i+1], max(last.top, water)
		s.sheetOf[water] = len(s.sheets) - 1
	}
}

// deal puts each sheet in the layer over all that it touches of those before it.
func (s *stacker) deal(f *Frame) {
	apart := f.Space.Axes == components.AxesTopDown && len(s.sheets) > 1
	if apart {
		s.tree.Build(len(f.Waters), func(i int) geom.Box { return f.Waters[i].Bounds() })
	}
	s.order = s.order[:0]
	for i := range s.sheets {
		s.order = append(s.order, i)
	}
	slices.SortFunc(s.order, func(a, b int) int { return s.sheets[a].top - s.sheets[b].top })
	for rank, i := range s.order {
		if apart {
			rank = s.lowestFreeLayer(f, &s.sheets[i])
		}
		s.sheets[i].layer = rank
	}
}

func (s *stacker) lowestFreeLayer(f *Frame, of *sheet) (layer int) {
	const mostNeighbours = 64 // past which it takes a layer of its own
	margin, neighbours := 4*basin.Gap*f.Space.UnitsPerMetre, 0
	for _, water := range of.members {
		neighbours = 0
		s.tree.Each(f.Waters[water].Bounds().Grow(margin), func(other int) bool {
			if f.Waters[other].Flowing == nil && &s.sheets[s.sheetOf[other]] != of {
				layer, neighbours = max(layer, s.sheets[s.sheetOf[other]].layer+1), neighbours+1
			}
			return neighbours < mostNeighbours
		})
		if neighbours >= mostNeighbours {
			return len(s.sheets) * (1 + of.top)
		}
	}
	return layer
}
