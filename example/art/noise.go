package art

import "math"

func hash(x, y int) float64 {
	h := uint32(x)*0x8da6b343 + uint32(y)*0xd8163841
	h = (h ^ h>>15) * 0x2c1b3c6d
	h = (h ^ h>>12) * 0x297a2d39
	return float64(h^h>>15) / (1 << 32)
}

// Noise is smooth value noise from 0 to 1, with features about a unit wide.
func Noise(p Point) float64 {
	x, y := math.Floor(p[0]), math.Floor(p[1])
	tx, ty, i, j := smooth(0, 1, p[0]-x), smooth(0, 1, p[1]-y), int(x), int(y)
	return (hash(i, j)*(1-tx)+hash(i+1, j)*tx)*(1-ty) + (hash(i, j+1)*(1-tx)+hash(i+1, j+1)*tx)*ty
}

// Clouds sums octaves of Noise, from 0 to 1.
func Clouds(p Point, octaves int) float64 {
	sum, weight, total := 0.0, 1.0, 0.0
	for range octaves {
		sum, total = sum+weight*Noise(p), total+weight
		p, weight = Point{1.6*p[0] - 1.2*p[1] + 5, 1.2*p[0] + 1.6*p[1]}, weight/2
	}
	return sum / total
}

// cell is one stone of a crazy paving.
type cell struct {
	centre    Point
	gap, tone float64 // to the next stone; random from 0 to 1
}

func cellAt(p Point) cell {
	var nearest cell
	first, second := 9.0, 9.0
	for n := range 9 {
		x, y := int(math.Floor(p[0]))+n%3-1, int(math.Floor(p[1]))+n/3-1
		centre := Point{float64(x) + hash(x, y), float64(y) + hash(y+71, x)}
		dx, dy := centre[0]-p[0], centre[1]-p[1]
		if distance := dx*dx + dy*dy; distance < first {
			first, second, nearest = distance, first, cell{centre: centre, tone: hash(x+13, y-7)}
		} else {
			second = min(second, distance)
		}
	}
	nearest.gap = math.Sqrt(second) - math.Sqrt(first)
	return nearest
}

// tabulated returns a quick stand-in for a smooth function over an area, sampled every step units.
func tabulated(size Point, step float64, f func(Point) float64) func(Point) float64 {
	cols, rows := int(size[0]/step)+2, int(size[1]/step)+2
	table := make([]float64, cols*rows)
	for i := range table {
		table[i] = f(Point{float64(i % cols), float64(i / cols)}.Mul(step))
		if i%(1<<15) == 0 {
			breathe()
		}
	}
	return func(p Point) float64 {
		x, y := clamp(p[0]/size[0])*size[0]/step, clamp(p[1]/size[1])*size[1]/step
		square, tx, ty := table[int(y)*cols+int(x):], x-math.Floor(x), y-math.Floor(y)
		return (square[0]*(1-tx)+square[1]*tx)*(1-ty) + (square[cols]*(1-tx)+square[cols+1]*tx)*ty
	}
}
