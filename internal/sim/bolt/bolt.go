// Package bolt grows trees of key positions into fractal lightning. Lengths are in metres.
package bolt

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/hash"
)

// Shape is a valid components.BoltShape, with its parent's index, or −1 for a root.
type Shape struct {
	Keys              []mgl64.Vec3
	Parent, ParentKey int
}

// Form is a valid components.Fractal.
type Form struct {
	Depth     int
	Roughness float64
	Forks     int
	ForkAngle float64
	Taper     float64
	Seed      uint64
}

// Point is a joint of a strand.
type Point struct {
	At     mgl64.Vec3
	Growth float64 // its place in the growth, from 0 at a root to 1 at the farthest tip
}

// Strand is an unbroken run of a bolt's points.
type Strand struct {
	First, Segments int
	Depth           int     // so there is a key at every 2^Depth points
	Generation      int     // 0 for a shape, and 1 to 3 for forks
	Start, End      float64 // its widths, relative to a root's
	// Pointed is 1 if it ends in the air and narrows to nothing there.
	Pointed float64
	Length  float64 // from key to key, in straight lines
	Key     hash.Key

	// Fuse is the times, as shares of the burning, at which it begins to burn from its tip and at which it is gone.
	// A root does not burn.
	Fuse [2]float64

	shape  int
	parent int     // among the strands, or −1
	joint  float64 // the share of the way along that
}

// Bolt is grown lightning. Strands are in breadth-first order. Growing again reuses its memory.
type Bolt struct {
	Points  []Point
	Strands []Strand
	// Length is that of the longest way from a root to a tip, key to key.
	Length float64

	form     Form
	time     float64
	children []int // the shapes, in order of their parents
}

const generations = 3

func forksOf(generation, forks int) int { return forks / [generations]int{1, 3, 6}[generation] }

func depthOf(generation, depth int) int { return max(depth-1-generation, 0) }

// SegmentsPerSpan returns the most segments that grow from the way between two keys.
func SegmentsPerSpan(depth, forks int) int {
	segments, strands := 1<<depth, 1
	for generation := range generations {
		strands *= forksOf(generation, forks)
		segments += strands << depthOf(generation+1, depth)
	}
	return segments
}

// Grow walks the shapes' trees breadth first. The bolt crawls as time moves on from zero.
func (b *Bolt) Grow(shapes []Shape, form Form, time float64) {
	b.Points, b.Strands, b.children, b.form, b.time, b.Length = b.Points[:0], b.Strands[:0], b.children[:0], form, time, 0
	for i := range shapes {
		b.children = append(b.children, i)
	}
	slices.SortStableFunc(b.children, func(i, j int) int { return shapes[i].Parent - shapes[j].Parent })
	b.addChildren(shapes, -1, Strand{})
	for next := 0; next < len(b.Strands); next++ {
		strand, firstChild := b.Strands[next], len(b.Strands)
		if strand.Generation == 0 {
			b.addChildren(shapes, strand.shape, strand)
		}
		if strand.Generation < generations {
			b.addForks(&strand)
		}
		for child := firstChild; child < len(b.Strands); child++ {
			b.Strands[child].parent = next
		}
	}
	for i := range b.Points {
		b.Length = max(b.Length, b.Points[i].Growth)
	}
	for i := range b.Points {
		b.Points[i].Growth /= max(b.Length, 1e-300)
	}
	b.setFuses()
}

// setFuses has every branch burn from its tip, and be gone before the fire in its parent reaches it.
func (b *Bolt) setFuses() {
	const forkShare = 0.6 // of that time, which a fork takes
	for i := range b.Strands {
		s := &b.Strands[i]
		if s.parent < 0 {
			continue
		}
		parent := &b.Strands[s.parent]
		if s.Fuse[1] = 1; !parent.IsRoot() {
			s.Fuse[1] = geom.Lerp(parent.Fuse[1], parent.Fuse[0], s.joint)
			if s.Generation > 0 {
				s.Fuse[1] *= forkShare
			}
		}
		if s.Generation == 0 { // an authored branch holds its shape for a while
			s.Fuse[0] = s.Fuse[1] * 0.6
		}
	}
}

// IsRoot reports whether a strand has no parent.
func (s *Strand) IsRoot() bool { return s.parent < 0 }

// Unburnt returns the share of a strand that is left at a share of the burning.
func (s *Strand) Unburnt(burnt float64) float64 {
	if s.IsRoot() || burnt <= s.Fuse[0] {
		return 1
	}
	return (s.Fuse[1] - burnt) / max(s.Fuse[1]-s.Fuse[0], 1e-9)
}

// WidthAt returns a strand's width at a share of the way along it.
func (s *Strand) WidthAt(share float64) float64 {
	return geom.Lerp(s.Start, s.End, share) * (1 - s.Pointed*geom.Smoothstep(0.45, 1, share))
}

func (b *Bolt) addChildren(shapes []Shape, parent int, from Strand) {
	for _, index := range b.childrenOf(shapes, parent) {
		shape := &shapes[index]
		strand := Strand{First: len(b.Points), Depth: b.form.Depth, Start: 1, End: 1 - 0.3*b.form.Taper, Key: hash.Key(b.form.Seed).With(index), shape: index, parent: -1}
		start := Point{At: shape.Keys[0]}
		if parent >= 0 {
			// The parent's last key is its last point, whether or not it had to reach its first.
			along := from.Segments - (len(shapes[parent].Keys)-1-shape.ParentKey)<<from.Depth
			start = b.Points[from.First+along]
			strand.Start = from.WidthAt(float64(along)/float64(from.Segments)) * (1 - 0.3*b.form.Taper)
			strand.End, strand.joint = strand.Start*(1-0.6*b.form.Taper), float64(along)/float64(from.Segments)
			if !b.carriesOn(shapes, index) {
				strand.Pointed = b.pointedness()
			}
		}
		b.Points = append(b.Points, start)
		for i, key := range shape.Keys {
			if i > 0 || key != start.At {
				b.extend(&strand, key)
			}
		}
		b.Strands = append(b.Strands, strand)
	}
}

// pointedness leaves a bolt with no taper its blunt ends.
func (b *Bolt) pointedness() float64 { return min(4*b.form.Taper, 1) }

// carriesOn reports whether another shape leaves the very end of one.
func (b *Bolt) carriesOn(shapes []Shape, index int) bool {
	return slices.ContainsFunc(b.childrenOf(shapes, index), func(child int) bool { return shapes[child].ParentKey == len(shapes[index].Keys)-1 })
}

func (b *Bolt) childrenOf(shapes []Shape, parent int) []int {
	byParent := func(child, parent int) int { return shapes[child].Parent - parent }
	first, _ := slices.BinarySearchFunc(b.children, parent, byParent)
	end, _ := slices.BinarySearchFunc(b.children, parent+1, byParent)
	return b.children[first:end]
}

// extend carries the strand, whose points are the last ones, on to a key by midpoint displacement.
func (b *Bolt) extend(s *Strand, key mgl64.Vec3) {
	first, count := len(b.Points)-1, 1<<s.Depth
	b.Points = slices.Grow(b.Points, count)[:first+count+1]
	span := b.Points[first:]
	length := key.Sub(span[0].At).Len()
	span[count] = Point{key, span[0].Growth + length}
	// Lightning keeps its general course, and is most jagged in the small.
	stray, pace := 0.17*b.form.Roughness, 1.3
	for stride := count; stride > 1; stride /= 2 {
		for i := 0; i < count; i += stride {
			from, to := &span[i], &span[i+stride]
			way, off := to.At.Sub(from.At), b.wander(s.Key.With(s.Segments+i+stride/2), pace)
			squared := way.Dot(way)
			off = off.Sub(way.Mul(0.6 * off.Dot(way) / (squared + 1e-300))).Mul(stray * math.Sqrt(squared))
			span[i+stride/2] = Point{from.At.Add(way.Mul(0.5)).Add(off), (from.Growth + to.Growth) / 2}
		}
		stray, pace = geom.Lerp(stray, 0.52*b.form.Roughness, 0.45), pace*1.7
	}
	s.Segments, s.Length = s.Segments+count, s.Length+length
}

// wander returns an offset that moves to a new one so many times a second.
func (b *Bolt) wander(d hash.Key, pace float64) mgl64.Vec3 {
	if b.time == 0 {
		return d.Triple()
	}
	phase := b.time*pace + float64(d&255)/256
	from := mgl64.Vec3(d.With(int(phase)).Triple())
	return from.Add(mgl64.Vec3(d.With(int(phase) + 1).Triple()).Sub(from).Mul(phase - math.Floor(phase)))
}

// addForks leans each fork the way its parent's span goes, and keeps it short of that span's end.
func (b *Bolt) addForks(parent *Strand) {
	count, forks := 1<<parent.Depth, forksOf(parent.Generation, b.form.Forks)
	for n := range parent.Segments / count * forks {
		d, span, reach := parent.Key.With(-1-n), parent.First+n/forks*count, 1.0
		if b.time != 0 { // forks reach out, draw back, and start again elsewhere
			phase := b.time*(2+3*d.Float(0)) + d.Float(1)
			d, reach = d.With(int(phase)), math.Sqrt(math.Sin(math.Pi*(phase-math.Floor(phase))))
		}
		share := 0.04 + 0.8*(float64(n%forks)+d.Float(2))/float64(forks)
		along, way := span+int(share*float64(count)), b.Points[span+count].At.Sub(b.Points[span].At)
		aside := way.Cross(d.With(3).Triple())
		turn := geom.Heading(b.form.ForkAngle * (0.55 + 0.7*d.Float(4)))
		size := (0.2 + 0.55*d.Float(5)*d.Float(6)) * (1.05 - share) * [generations]float64{1, 1.5, 1.5}[parent.Generation]
		tip := way.Mul(turn.X).Add(aside.Mul(turn.Y * way.Len() / (aside.Len() + 1e-300))).Mul(size * reach)
		fork := Strand{First: len(b.Points), Generation: parent.Generation + 1, Depth: depthOf(parent.Generation+1, b.form.Depth), Key: d}
		fork.Start = parent.WidthAt(float64(along-parent.First)/float64(parent.Segments)) * (1 - b.form.Taper*(1.1-min(size*0.8, 0.5)))
		fork.End = fork.Start * (1 - b.form.Taper)
		fork.Pointed, fork.joint = b.pointedness(), float64(along-parent.First)/float64(parent.Segments)
		b.Points = append(b.Points, b.Points[along])
		b.extend(&fork, b.Points[along].At.Add(tip))
		b.Strands = append(b.Strands, fork)
	}
}
