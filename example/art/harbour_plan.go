package art

import (
	"math"
	"slices"
)

// Heights in the harbour, in metres over the water.
const (
	QuayTop  = 1.5
	quayFace = -11.5 // the town quay's place on the map
)

// The sizes of the harbour's timber, in metres.
const (
	PostWidth     = 0.36
	GateLength    = 3.0 // of each leaf
	GateThickness = 0.44
)

// HarbourSize is the part of the map that is made to be seen from above. The origin is its middle.
func HarbourSize() Point { return Point{55, 31} }

// Quay is a strip of masonry, as pairs of points on its left and its right.
type Quay [][2]Point

// Outline runs up the right side and back down the left.
func (q Quay) Outline() (outline []Point) {
	for _, rib := range q {
		outline = append(outline, rib[1])
	}
	for _, rib := range slices.Backward(q) {
		outline = append(outline, rib[0])
	}
	return outline
}

func rib(centre, way Point, halfWidth float64) [2]Point {
	right := Point{-way[1], way[0]}.Normalize().Mul(halfWidth)
	return [2]Point{centre.Sub(right), centre.Add(right)}
}

func straightQuay(from, to Point, width float64) Quay {
	return Quay{rib(from, to.Sub(from), width/2), rib(to, to.Sub(from), width/2)}
}

// breakwater curves from its root, by way of a bend, to a round head.
func breakwater(root, bend, head Point, radius float64) (q Quay) {
	const halfWidth, ribs, headRibs = 1.2, 10, 7
	way := head.Sub(bend).Normalize()
	neck := math.Pi - math.Asin(halfWidth/radius) // the angle at which the sides meet the head
	end := head.Add(way.Mul(radius * math.Cos(neck)))
	for i := range ribs {
		t := float64(i) / ribs
		first, second := root.Add(bend.Sub(root).Mul(t)), bend.Add(end.Sub(bend).Mul(t))
		q = append(q, rib(first.Add(second.Sub(first).Mul(t)), second.Sub(first), halfWidth))
	}
	for i := range headRibs + 1 {
		round := Heading(neck + (0.18-neck)*float64(i)/headRibs).Mul(radius)
		q = append(q, rib(head.Add(way.Mul(round[0])), way, round[1]))
	}
	return q
}

func lighthouseAt() Point { return Point{6, 8.6} }
func beaconAt() Point     { return Point{-5.4, 8} }

// Quays returns the town quay in three lengths, the east mole, the dock's two walls and the breakwaters.
func Quays() []Quay {
	const townMiddle = quayFace - 3
	return []Quay{
		straightQuay(Point{-31, townMiddle}, Point{31, townMiddle}, 6),
		straightQuay(Point{-61, townMiddle}, Point{-31, townMiddle}, 6),
		straightQuay(Point{31, townMiddle}, Point{73, townMiddle}, 6),
		straightQuay(Point{27.5, quayFace}, Point{27.5, 9}, 4),
		straightQuay(Point{15, quayFace}, Point{15, -2}, 2),
		straightQuay(Point{25.5, -3}, Point{22, -3}, 2),
		breakwater(Point{25.5, 7.3}, Point{16, 7.3}, lighthouseAt(), 2.3),
		breakwater(Point{-36, 11.5}, Point{-17, 12}, beaconAt(), 1.8),
	}
}

// GateHinges returns those of the dock gate's west and east leaves.
func GateHinges() [2]Point { return [2]Point{{16, -2.8}, {22, -2.8}} }

// PierDeck returns the corner and the size of the pier's deck.
func PierDeck() (corner, size Point) { return Point{-12.6, quayFace}, Point{2.4, 10} }

// PierPosts returns where the pier's posts stand.
func PierPosts() (posts []Point) {
	corner, size := PierDeck()
	for i := range 8 {
		posts = append(posts, corner.Add(Point{float64(i%2)*(size[0]+PostWidth) - PostWidth/2, size[1] - 2.5*float64(i/2)}))
	}
	return posts
}

// HarbourBed is the ground's height: a dredged basin, a beach to the west, and deeper water outside.
func HarbourBed(p Point) float64 {
	floor := -2.5 - 1.6*smooth(7, 24, p[1]) + 0.7*(Noise(p.Mul(0.13))-0.5)
	shoreline := -22.8 + 0.022*min((p[1]-1)*(p[1]-1), 150) - 0.9*max(p[1]-12, 0)
	beach := min(0.16*(shoreline-p[0]), 0.9)
	blend := max(1-math.Abs(beach-floor), 0) // rounds off the beach's foot
	return max(beach, floor) + blend*blend/4
}

// nearestEdge returns the distance to an outline, and how far along its edge the nearest point is.
// Each edge counts from its own start, well apart from the others'.
func nearestEdge(outline []Point, p Point) (distance, along float64) {
	nearest, edge, share := math.Inf(1), 0, 0.0
	for i, from := range outline {
		to := outline[(i+1)%len(outline)]
		dx, dy, x, y := to[0]-from[0], to[1]-from[1], p[0]-from[0], p[1]-from[1]
		t := clamp((x*dx + y*dy) / (dx*dx + dy*dy))
		if squared := (x-t*dx)*(x-t*dx) + (y-t*dy)*(y-t*dy); squared < nearest {
			nearest, edge, share = squared, i, t
		}
	}
	way := outline[(edge+1)%len(outline)].Sub(outline[edge])
	return math.Sqrt(nearest), 100*float64(edge) + share*math.Sqrt(way.Dot(way))
}

func encloses(outline []Point, p Point) (inside bool) {
	for i, from := range outline {
		to := outline[(i+1)%len(outline)]
		if from[1] > p[1] != (to[1] > p[1]) && p[0] < from[0]+(p[1]-from[1])/(to[1]-from[1])*(to[0]-from[0]) {
			inside = !inside
		}
	}
	return inside
}

// Clearance returns a quick measure of the open water round a point of the harbour's basin, in
// metres: to the nearest wall, pier, mooring or shallows.
func Clearance() func(Point) float64 {
	var outlines [][]Point
	for _, q := range Quays() {
		outlines = append(outlines, q.Outline())
	}
	deck, size := PierDeck()
	hinges := GateHinges()
	pier := straightQuay(deck.Add(Point{size[0] / 2, 0}), deck.Add(Point{size[0] / 2, size[1]}), size[0]+2*PostWidth)
	outlines = append(outlines, pier.Outline(), hinges[:])
	for _, m := range Moorings() {
		half := Heading(m.Heading).Mul(m.Size[0] / 2)
		outlines = append(outlines, straightQuay(m.At.Sub(half), m.At.Add(half), m.Size[2]).Outline())
	}
	corner := HarbourSize().Mul(-0.5)
	table := tabulated(HarbourSize(), 0.4, func(p Point) float64 {
		clearance := min(inset(p, HarbourSize()), -5*(HarbourBed(p.Add(corner))+0.4))
		for _, outline := range outlines {
			distance, _ := nearestEdge(outline, p.Add(corner))
			if encloses(outline, p.Add(corner)) {
				distance = -distance
			}
			clearance = min(clearance, distance)
		}
		return clearance
	})
	return func(p Point) float64 { return table(p.Sub(corner)) }
}

// Mooring is a boat or a buoy that stays in one place.
type Mooring struct {
	At      Point
	Heading float64
	Size    Vec // of the box that floats

	build func(m mason, size Vec, color Color)
	color int
}

// Moorings returns them all.
func Moorings() []Mooring {
	smack, dinghy, buoy := Vec{6.2, 0.9, 2.2}, Vec{3.5, 0.5, 1.45}, Vec{0.7, 0.7, 0.7}
	return []Mooring{
		{Point{-3.5, -9.9}, 0, smack, buildSmack, 0x1f5c8c},
		{Point{20.6, -9.7}, math.Pi, Vec{6.4, 0.9, 2.5}, buildSmack, 0x2c6e50},
		{Point{20.5, 4.1}, 3.1, smack, buildSmack, 0xa83226},
		{Point{9.5, -10.3}, 3.2, dinghy, buildDinghy, 0xe0a830},
		{Point{-8.7, -5.6}, 1.5, dinghy, buildDinghy, 0xe8e4d8},
		{Point{-15.5, 4.6}, -0.5, dinghy, buildDinghy, 0x3c98a8},
		{Point{-12.7, 3.1}, 0, buoy, buildBuoy, 0xf07820},
		{Point{-5.6, 13.2}, 0, buoy, buildBuoy, 0x24a058},
		{Point{6.6, 13.6}, 0, buoy, buildBuoy, 0xe03828},
		{Point{3, -1.8}, 0, buoy, buildBuoy, 0xf4c428},
	}
}
