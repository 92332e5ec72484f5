package wavefield

// lagrange interpolates between six cells in a line, from two before a cell to three after it. Fewer would
// smear a band's waves away, and carry their groups at a fraction of the current's speed.
type lagrange struct {
	shift    float32
	upstream int // 1 or −1
	weights  [6]float32
}

// aim sets it to fetch what a shift of up to one cell brings.
func (l *lagrange) aim(shift float32) {
	if shift == l.shift && l.upstream != 0 {
		return
	}
	t := -shift
	if l.shift, l.upstream = shift, 1; t < 0 {
		t, l.upstream = shift, -1
	}
	ab, cd, ef := (t+2)*(t+1), t*(t-1), (t-2)*(t-3)
	l.weights = [6]float32{
		(t + 1) * cd * ef / -120, (t + 2) * cd * ef / 24, ab * (t - 1) * ef / -12,
		ab * t * ef / 12, ab * cd * (t - 3) / -24, ab * cd * (t - 2) / 120,
	}
}

// fetch takes the step through the values from one cell of the line to the next.
func (l *lagrange) fetch(values []float32, i, step int) float32 {
	w, step := &l.weights, step*l.upstream
	return w[0]*values[i-2*step] + w[1]*values[i-step] + w[2]*values[i] + w[3]*values[i+step] + w[4]*values[i+2*step] + w[5]*values[i+3*step]
}

// fetchNear uses only the next cell upstream, for where the line meets a wall.
func (l *lagrange) fetchNear(values []float32, i, step int) float32 {
	return values[i] - l.shift*float32(l.upstream)*(values[i+step*l.upstream]-values[i])
}

// advect carries a grid along the current, one axis at a time. It spoils the halo.
func (g *ground) advect(values, scratch *grid) {
	g.advectAlong(scratch, values, &g.flow[0], 0, 1, leftward, rightward)
	g.advectAlong(values, scratch, &g.flow[1], halo, stride, upward, downward)
}

// advectAlong leaves out so many rows at the top and the bottom.
func (g *ground) advectAlong(to, from, shifts *grid, rim, step int, back, forth around) {
	var l lagrange
	for y := rim; y < stride-rim; y++ {
		for i := y*stride + halo; i < y*stride+halo+Side; i++ {
			l.aim(shifts[i])
			upstream := forth
			if l.upstream < 0 {
				upstream = back
			}
			switch {
			case !g.open && (!g.wet.has(i-y*stride, y) || g.cut[i]&upstream != 0):
				to[i] = from[i]
			case !g.open && (g.cut[i-2*step]|g.cut[i]|g.cut[i+2*step])&(back|forth) != 0:
				to[i] = l.fetchNear(from[:], i, step)
			default:
				to[i] = l.fetch(from[:], i, step)
			}
		}
	}
}
