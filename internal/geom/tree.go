package geom

import (
	"cmp"
	"math/bits"
	"slices"
)

// Tree is a bounding volume hierarchy over a list of boxes. Its zero value is empty and ready.
type Tree struct {
	// nodes is a binary heap: node i has the children 2i and 2i + 1, and the second half is the leaves.
	nodes []Box
	items []int32 // of the leaves
}

// Build files so many boxes.
func (t *Tree) Build(count int, boxOf func(int) Box) {
	leaves := 1 << bits.Len(uint(max(count, 1)-1))
	t.nodes = slices.Grow(t.nodes[:0], 2*leaves)[:2*leaves]
	t.items = t.items[:0]
	for i := range count {
		t.items = append(t.items, int32(i))
		t.nodes[i] = boxOf(i).Finite() // borrowed until Refit
	}
	t.split(t.items, leaves)
	t.Refit(boxOf)
}

// split orders the items under a node with so many leaves, along the axis on which they lie widest.
func (t *Tree) split(items []int32, leaves int) {
	for len(items) <= leaves/2 && leaves > 1 {
		leaves /= 2
	}
	if len(items) <= 2 {
		return
	}
	spread := Nowhere()
	for _, item := range items {
		spread = spread.Union(Around(t.nodes[item].Centre()))
	}
	axis := Pt(1, 0)
	if spread.Size().Y > spread.Size().X {
		axis = Pt(0, 1)
	}
	slices.SortFunc(items, func(a, b int32) int {
		return cmp.Compare(t.nodes[a].Centre().Dot(axis), t.nodes[b].Centre().Dot(axis))
	})
	t.split(items[:leaves/2], leaves/2)
	t.split(items[leaves/2:], leaves/2)
}

// Refit follows boxes that have moved. Queries stay right, and slow down if the boxes go far.
func (t *Tree) Refit(boxOf func(int) Box) {
	leaves := len(t.nodes) / 2
	for leaf := range leaves {
		t.nodes[leaves+leaf] = Nowhere()
		if leaf < len(t.items) {
			t.nodes[leaves+leaf] = boxOf(int(t.items[leaf]))
		}
	}
	for node := leaves - 1; node > 0; node-- {
		t.nodes[node] = t.nodes[2*node].Union(t.nodes[2*node+1])
	}
}

// Bounds holds all the boxes.
func (t *Tree) Bounds() Box {
	if len(t.items) == 0 {
		return Nowhere()
	}
	return t.nodes[1]
}

// Each visits the boxes that touch one, in no fixed order, for as long as visit returns true.
func (t *Tree) Each(box Box, visit func(int) bool) {
	leaves := len(t.nodes) / 2
	for node := min(len(t.items), 1); node > 0; {
		if t.nodes[node].Touches(box) {
			if node < leaves {
				node = 2*node + 1
				continue
			}
			if leaf := node - leaves; leaf < len(t.items) && !visit(int(t.items[leaf])) {
				return
			}
		}
		// Climb while this is a first child, then step to the sibling before.
		node = node>>bits.TrailingZeros(uint(node)) - 1
	}
}
