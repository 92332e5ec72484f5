package basin

import (
	"cmp"
	"math"
	"slices"

	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/sim/region"
	"github.com/squall/squall/internal/sim/union"
)

// Pool names a connected body of water, until the basin's Version changes. The zero Pool is dry land.
type Pool struct {
	member int32
	// part has the pool of the member's shape in its low half, and the hollow of its bed in its high one.
	part int64
}

// OnePool is that of all of a flowing water.
var OnePool = Pool{part: wholePart}

// Dry reports whether the pool is none.
func (p Pool) Dry() bool { return p.part == 0 }

// Compare puts pools in a fixed order.
func (p Pool) Compare(q Pool) int {
	return cmp.Or(cmp.Compare(p.member, q.member), cmp.Compare(p.part, q.part))
}

// Extent measures a pool.
type Extent struct {
	Bounds geom.Box
	// Brim is a Y just past its least, at which it is wet wherever its top is level.
	Brim float64
	// Topmost is the member that has that top.
	Topmost int
}

// A member is tangled if it lies among more larger ones than this, or if finding where it meets one would
// take more edges. That bounds the cost of an edit. From above, tangled members are all one pool with their
// neighbours. Side-on, where a pool's top matters, each keeps its own.
const (
	mostNeighbours = 64
	mostJoinEdges  = 8192
)

// pools joins the members' own pools, when it is first asked after a change.
type pools struct {
	contacts, spare []contacts // for each member
	version, seen   uint64     // of the basin, and of its log, that they are true to

	index  map[Pool]int32 // of the own pools that are joined to another
	joined []joined
	pair   union.Set
	edges  union.Edges
}

// contacts is where a member meets larger ones.
type contacts struct {
	links           []link
	changed, traced uint64 // the versions at which the member last did, and was
	tangled         bool
	// stirred says that its neighbours must look again, though the log may show nothing near them: it has been
	// flooded, or has changed in size and so in which of them it is for it to look at.
	stirred bool
	// joins and whole are set anew each time: it has a joined pool, and all its pools are one.
	joins, whole bool
}

type link struct {
	own, other  int64
	otherSerial uint64
}

// joined is a node of a union-find forest. Its root has the extent.
type joined struct {
	Extent
	pool   Pool
	parent int32
}

// carry keeps the contacts of the members that stay. The basin still has its old ones.
func (p *pools) carry(b *Basin, members []Member) {
	p.spare = p.spare[:0]
	for _, next := range members {
		c := contacts{changed: b.version}
		if last, kept := b.find(next.Serial); kept {
			m := &b.members[last]
			if c = p.contacts[last]; m.pooled() != next.pooled() {
				c.changed = b.version
				c.stirred = c.stirred || m.Flooded != next.Flooded || m.Shape.Bounds() != next.Shape.Bounds()
			}
		}
		p.spare = append(p.spare, c)
	}
	p.contacts, p.spare = p.spare, p.contacts
}

// partAt returns a member's own pool at a point, or zero.
func (b *Basin) partAt(member int, p geom.Point) int64 {
	m := &b.members[member]
	local := p.Sub(m.Origin)
	part := int64(m.Shape.PoolAt(local))
	if part == 0 || m.Depth.bed == nil || m.Flooded {
		return part
	}
	if hollow := int64(m.Depth.bed.PoolAt(local)); hollow != 0 {
		return hollow<<32 | part
	}
	return 0
}

// PoolAt returns the pool at p. Under a tide, that may be land that the tide has left or has yet to reach.
func (b *Basin) PoolAt(p geom.Point) Pool {
	member, _ := b.MemberAt(p)
	if member == union.None {
		return Pool{}
	}
	return b.PoolOf(member, p)
}

// PoolOf is PoolAt for a caller that knows the member.
func (b *Basin) PoolOf(member int, p geom.Point) Pool {
	part := b.partAt(member, p)
	for side := 0; part == 0 && side < 4 && len(b.members) > 1; side++ { // it may be in a crack
		part = b.partAt(member, p.Add(geom.Heading(0.3+float64(side)*math.Pi/2).Mul(1.05*b.set.Gap)))
	}
	if part == 0 {
		return Pool{}
	}
	own := b.ownPool(member, part)
	if root := b.rootOf(own); root != nil {
		return root.pool
	}
	return own
}

const wholePart = -1

func (b *Basin) ownPool(member int, part int64) Pool {
	if b.join(); b.pools.contacts[member].whole {
		return Pool{part: wholePart}
	}
	return Pool{int32(member), part}
}

func (b *Basin) rootOf(own Pool) *joined {
	if p := &b.pools; p.contacts[own.member].joins || own.part == wholePart {
		if node, found := p.index[own]; found {
			return &p.joined[p.root(node)]
		}
	}
	return nil
}

// ExtentOf measures a pool.
func (b *Basin) ExtentOf(pool Pool) Extent {
	if root := b.rootOf(pool); root != nil {
		return root.Extent
	}
	return b.ownExtent(pool)
}

func (b *Basin) ownExtent(own Pool) Extent {
	if own.part == wholePart {
		return Extent{Bounds: b.Bounds()}
	}
	m := &b.members[own.member]
	bounds, brim := m.Shape.Extent(region.Pool(int32(own.part)))
	return Extent{bounds.Move(m.Origin), brim + m.Origin.Y, int(own.member)}
}

// PoolBounds holds all of one pool.
func (b *Basin) PoolBounds(pool Pool) geom.Box {
	// A mask's bank can pass its last wet cell by most of a cell.
	return b.ExtentOf(pool).Bounds.Grow(min(b.summary.coarsest, b.perMetre))
}

// Joined reports whether any two members meet.
func (b *Basin) Joined() bool {
	b.join()
	return len(b.pools.joined) > 0
}

func (b *Basin) join() {
	p := &b.pools
	if p.version == b.version {
		return
	}
	p.version, p.joined = b.version, p.joined[:0]
	clear(p.index)
	retrace := func(box geom.Box) {
		b.Shapes().Each(box.Grow(b.set.Gap), func(member int) bool {
			p.contacts[member].traced = 0
			return true
		})
	}
	b.set.Changes.Read(&p.seen, retrace)
	for i := range p.contacts {
		c := &p.contacts[i]
		if c.stirred {
			retrace(b.BoundsOf(i))
		}
		c.joins, c.whole, c.stirred = false, false, false
	}
	for i := range p.contacts {
		if b.stale(&p.contacts[i]) {
			b.findContacts(i)
		}
		if p.contacts[i].tangled && !b.sideOn {
			b.eachLarger(i, func(other int) { p.contacts[other].whole = true })
			p.contacts[i].whole = true
		}
	}
	for i := range p.contacts {
		for _, l := range p.contacts[i].links {
			other, _ := b.find(l.otherSerial)
			p.unite(b.node(i, l.own), b.node(other, l.other))
		}
	}
}

func (b *Basin) stale(c *contacts) bool {
	return c.traced < c.changed || slices.ContainsFunc(c.links, func(l link) bool {
		other, present := b.find(l.otherSerial)
		return !present || b.pools.contacts[other].changed > c.traced
	})
}

// eachLarger visits the neighbours that a member finds its contacts with, and reports whether that was all.
func (b *Basin) eachLarger(member int, visit func(int)) bool {
	size := func(i int) float64 { return b.BoundsOf(i).Finite().Size().Len() }
	own, count := size(member), 0
	b.Shapes().Each(b.BoundsOf(member).Grow(b.set.Gap), func(other int) bool {
		if cmp.Or(cmp.Compare(size(other), own), member-other) > 0 {
			visit(other)
			count++
		}
		return count < mostNeighbours
	})
	return count < mostNeighbours
}

func (b *Basin) findContacts(member int) {
	c := &b.pools.contacts[member]
	c.links, c.traced, c.tangled = c.links[:0], b.version, false
	if !b.eachLarger(member, func(other int) { c.tangled = c.tangled || !b.findLinks(member, other) }) {
		c.tangled = true
	}
}

// pooled returns the area that the member's own pools cover.
func (m *Member) pooled() union.Member {
	pooled := m.placed()
	if m.Flooded {
		pooled.Bed = nil
	}
	return pooled
}

// findLinks looks on both sides of every edge where two members meet. It reports false if there are too many.
func (b *Basin) findLinks(member, other int) bool {
	p, c := &b.pools, &b.pools.contacts[member]
	p.pair.Gap = b.set.Gap
	pair := [2]union.Member{b.members[min(member, other)].pooled(), b.members[max(member, other)].pooled()}
	p.pair.Update(pair[:])
	shared := b.BoundsOf(member).Grow(2 * b.set.Gap).Intersect(b.BoundsOf(other).Grow(2 * b.set.Gap)).Finite()
	if !p.pair.All().WithBeds().Trace(&p.edges, shared, mostJoinEdges) {
		return false
	}
	first := len(c.links)
	look := func(at, aside geom.Point) {
		l := link{
			own:         cmp.Or(b.partAt(member, at.Add(aside)), b.partAt(member, at.Sub(aside))),
			other:       cmp.Or(b.partAt(other, at.Add(aside)), b.partAt(other, at.Sub(aside))),
			otherSerial: b.members[other].Serial,
		}
		if l.own != 0 && l.other != 0 && !slices.Contains(c.links[max(first, len(c.links)-8):], l) {
			c.links = append(c.links, l)
		}
	}
	look(shared.Centre(), geom.Point{}) // two endless waters have no edge
	for _, edges := range [2][]union.Edge{p.edges.Seams, p.edges.Outline} {
		for _, edge := range edges {
			if edge.B.Sub(edge.A).Len() > 3*b.set.Gap { // or it is where two corners touch
				look(edge.At(0.5), edge.Normal().Mul(b.set.Gap))
			}
		}
	}
	return true
}

func (b *Basin) node(member int, part int64) int32 {
	p, own := &b.pools, b.ownPool(member, part)
	node, found := p.index[own]
	if !found {
		if p.index == nil {
			p.index = map[Pool]int32{}
		}
		node, p.contacts[member].joins = int32(len(p.joined)), true
		p.index[own], p.joined = node, append(p.joined, joined{b.ownExtent(own), own, node})
	}
	return node
}

func (p *pools) root(node int32) int32 {
	for p.joined[node].parent != node {
		p.joined[node].parent = p.joined[p.joined[node].parent].parent
		node = p.joined[node].parent
	}
	return node
}

// unite keeps the pool with the higher top as the root, and of two as high the one on top.
func (p *pools) unite(a, b int32) {
	upper, lower := &p.joined[p.root(a)], &p.joined[p.root(b)]
	if cmp.Or(cmp.Compare(upper.Bounds.Min.Y, lower.Bounds.Min.Y), lower.pool.Compare(upper.pool)) > 0 {
		upper, lower = lower, upper
	}
	lower.parent, upper.Bounds = upper.parent, upper.Bounds.Union(lower.Bounds)
}
