package art

import (
	"math"

	"github.com/squall/squall/example/solid"
)

const (
	copingWidth, copingHeight = 0.55, 0.3
	// tileLength is the longest side of a quay's triangles, which sort badly when they are large.
	tileLength = 2.6
)

// quayDensity spares the texels of what lies beyond the harbour.
func quayDensity(m mason, at Point) mason {
	if math.Abs(at[0]) > 35 {
		return m.at(12)
	}
	return m
}

// buildQuay adds a quay's top and walls to one model, and their footings under water to another.
func buildQuay(over, under mason, q Quay) {
	outline := q.Outline()
	cols, rows := len(q), 2+int(q[0][0].Sub(q[0][1]).Len()/tileLength)
	if cols == 2 {
		cols += int(q[0][0].Sub(q[1][0]).Len() / tileLength)
	}
	plan := func(u, v float64) Point {
		along := u * float64(len(q)-1)
		i := min(int(along), len(q)-2)
		across := func(rib [2]Point) Point { return rib[0].Add(rib[1].Sub(rib[0]).Mul(v)) }
		return across(q[i]).Add(across(q[i+1]).Sub(across(q[i])).Mul(along - float64(i)))
	}
	quayDensity(over, plan(0.5, 0.5)).carpet(cols, rows, plan, func(Point) float64 { return QuayTop }, func(p Point) Color {
		return paving(p, outline)
	})
	along := 0.0
	for i, from := range outline {
		way := outline[(i+1)%len(outline)].Sub(from)
		// Both views are from the south.
		if way.Normalize()[0] > -0.85 && min(from[1], from[1]+way[1]) >= quayFace {
			buildWall(quayDensity(over, from.Add(way.Mul(0.5))), under, from, way, along)
		}
		along += way.Len()
	}
}

// buildWall adds one straight face, which starts so far along its quay's outline.
func buildWall(over, under mason, from, way Point, along float64) {
	const foot = -3.2
	length := way.Len()
	r := over.atlas.reserve(Point{length, QuayTop - foot}.Mul(over.density*0.8), Vec{-way[1], 0, way[0]}.Normalize(), func(u, v float64) (Vec, Color) {
		height := QuayTop + v*(foot-QuayTop)
		return Raised(from.Add(way.Mul(u)), height), quayWall(Point{along + u*length, height})
	})
	band := func(m mason, top, bottom float64) {
		m.Sheet(2+int(length/tileLength), 2, func(u, v float64) solid.Vertex {
			p := from.Add(way.Mul(u))
			height := min(max(top+v*(bottom-top), HarbourBed(p)-0.05), top)
			return r.vertex(Raised(p, height), u, (QuayTop-height)/(QuayTop-foot))
		})
	}
	band(over, QuayTop, 0)
	band(under, 0, foot)
}

// coping is the large, pale stones of a quay's edge, so far along it and so far in or down.
func coping(along, across float64) Color {
	return stonework(Point{along, across + 0.2}, Point{1.25, 2}, Hex(0xdcd2bc), Hex(0xc4c0b4))
}

// paving is setts within a border of coping.
func paving(p Point, outline []Point) Color {
	distance, along := quayFace-p[1], p[0] // the town quay has one edge, and no joints between its lengths
	if distance < -0.01 {
		distance, along = nearestEdge(outline, p)
	}
	stain := Clouds(p.Mul(0.45), 2)
	if distance < copingWidth {
		worn := 1 + 0.1*smooth(0.1, 0.03, distance) - 0.35*smooth(copingWidth-0.06, copingWidth, distance)
		lichen := smooth(0.66, 0.85, 0.5*stain+0.55*Noise(p.Mul(5)))
		return mix(coping(along, distance), Hex(0xb89c48), 0.6*lichen).Mul(worn * (0.92 + 0.14*stain))
	}
	setts := stonework(p, Point{0.52, 0.33}, Hex(0xb8a68c), Hex(0x9c9890))
	setts = mix(setts, Hex(0xaca088), 0.25+0.6*smooth(0.55, 0.8, stain)) // sand drifts over them
	moss := smooth(0.45, 0.2, stain) * smooth(1.5, copingWidth, distance)
	return mix(setts, Hex(0x667048), 0.45*moss).Mul(0.86 + 0.26*stain)
}

// quayWall is the face of a quay, at a distance along it and a height.
func quayWall(p Point) Color {
	down := QuayTop - p[1]
	if down < copingHeight {
		return coping(p[0], down).Mul(0.97)
	}
	color := stonework(Point{p[0], down - copingHeight}, Point{0.95, 0.4}, Hex(0xc0ac8c), Hex(0x98968e))
	streaks := smooth(0.5, 0.9, Noise(Point{p[0] * 3.1, down * 0.4}))
	color = color.Mul((1 - 0.25*streaks) * (0.6 + 0.4*smooth(0, 0.14, down-copingHeight)))
	// An iron ladder every so often, and the rust that runs from it.
	if x := math.Abs(repeated(p[0]-6.5, 14)); x < 0.5 && p[1] > -1 {
		iron := max(smooth(0.05, 0.02, math.Abs(x-0.24)), smooth(0.05, 0.02, math.Abs(repeated(down, 0.28)))*smooth(0.26, 0.22, x))
		color = mix(mix(color, Hex(0x7c4c28), 0.5*smooth(0.5, 0.1, x)), Hex(0x2c2420), iron)
	}
	silt := smooth(-0.5, -2.6, p[1]+0.8*Noise(p.Mul(1.2))-0.4) // blends the foot into the bed
	return mix(tidemarked(color, p), Hex(0xe4d4ac), 0.8*silt)
}
