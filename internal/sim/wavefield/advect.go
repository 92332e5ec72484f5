package wavefield

import "math/bits"

// lagrange interpolates between six cells in a line. Fewer would smear a band's waves away, and carry their
// groups at a fraction of the current's speed.
type lagrange struct {
	shift   float32
	first   int // of the six, from the cell that they are for
	weights [6]float32
}

// lagrangeOf returns the one that fetches what a shift of up to a cell brings.
func lagrangeOf(shift float32) lagrange {
	t, first := -shift, -2
	if t < 0 {
		t, first = t+1, -3
	}
	ab, cd, ef := (t+2)*(t+1), t*(t-1), (t-2)*(t-3)
	return lagrange{shift, first, [6]float32{
		(t + 1) * cd * ef / -120, (t + 2) * cd * ef / 24, ab * (t - 1) * ef / -12,
		ab * t * ef / 12, ab * cd * (t - 3) / -24, ab * cd * (t - 2) / 120,
	}}
}

// upstream returns the way that the water comes from: 1 or −1.
func (l *lagrange) upstream() int { return 2*l.first + 5 }

func (l *lagrange) fetch(v *[6]float32) float32 {
	w := &l.weights
	return w[0]*v[0] + w[1]*v[1] + w[2]*v[2] + w[3]*v[3] + w[4]*v[4] + w[5]*v[5]
}

// fetchNear uses only the next cell upstream, for where the line meets a wall. It takes the step through the
// values along the line.
func (l *lagrange) fetchNear(values []float32, i, step int) float32 {
	return values[i] - l.shift*float32(l.upstream())*(values[i+step*l.upstream()]-values[i])
}

// flowRun is the cells of a row that share a velocity.
const flowRun = 4

// flowMap is how a current carries each run of cells, along X and along Y.
type flowMap struct {
	runs  [2][stride][Side / flowRun]lagrange
	moves [2]bool
}

// carryPeriod returns the steps in which a level's flow map carries it once. It can do so by a cell at most.
func carryPeriod(level int) int64 { return min(int64(level)+1, slowPeriod) }

// advect carries a grid along the current, one axis at a time. It spoils the halo.
func (g *ground) advect(values, scratch *grid) {
	if g.flow.moves[0] {
		g.advectAcross(scratch, values)
	} else {
		*scratch = *values
	}
	for y := halo; y < halo+Side; y++ {
		if g.flow.moves[1] {
			g.advectDown(values, scratch, y)
		} else {
			copy(values.row(y)[halo:halo+Side], scratch.row(y)[halo:])
		}
	}
	g.clearDry(values)
}

func (g *ground) advectAcross(to, from *grid) {
	for y := range stride {
		for run := range Side / flowRun {
			l, i := &g.flow.runs[0][y][run], y*stride+halo+run*flowRun
			v, out := (*[flowRun + 5]float32)(from[i+l.first:]), (*[flowRun]float32)(to[i:])
			out[0], out[1], out[2], out[3] = l.fetch((*[6]float32)(v[0:])), l.fetch((*[6]float32)(v[1:])), l.fetch((*[6]float32)(v[2:])), l.fetch((*[6]float32)(v[3:]))
		}
		g.advectByWalls(to, from, 0, y)
	}
}

func (g *ground) advectDown(to, from *grid, y int) {
	for run := range Side / flowRun {
		l, i := &g.flow.runs[1][y][run], y*stride+halo+run*flowRun
		v, out, w := (*[5*stride + flowRun]float32)(from[i+l.first*stride:]), (*[flowRun]float32)(to[i:]), l.weights
		for x := range out {
			out[x] = w[0]*v[x] + w[1]*v[x+stride] + w[2]*v[x+2*stride] + w[3]*v[x+3*stride] + w[4]*v[x+4*stride] + w[5]*v[x+5*stride]
		}
	}
	g.advectByWalls(to, from, 1, y)
}

// advectByWalls does again the cells of a row whose six would reach through a wall.
func (g *ground) advectByWalls(to, from *grid, axis, y int) {
	step, sides := [2]int{1, stride}[axis], [2][2]around{{leftward, rightward}, {upward, downward}}[axis]
	for cells := g.nearWall[y] & g.wet[y] & innerRow; cells != 0; cells &= cells - 1 {
		x := bits.TrailingZeros64(cells)
		l, i := &g.flow.runs[axis][y][(x-halo)/flowRun], y*stride+x
		if g.cut[i]&sides[(l.upstream()+1)/2] != 0 {
			to[i] = from[i] * (1 + l.shift*float32(l.upstream())) // the water that comes in is still
		} else if (g.cut[i-2*step]|g.cut[i]|g.cut[i+2*step])&(sides[0]|sides[1]) != 0 {
			to[i] = l.fetchNear(from[:], i, step)
		}
	}
}
