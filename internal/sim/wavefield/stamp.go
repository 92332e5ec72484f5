package wavefield

import (
	"image"
	"math"

	"github.com/squall/squall/internal/geom"
)

const (
	// stampSide is the cells across what a point source touches.
	stampSide = 12
	// kernelPhases is the places within a cell that the kernel is tabled for.
	kernelPhases = 128
	// kernelWidth is the standard deviation of its Gaussian, in cells.
	kernelWidth = 1.35
)

// kernel is the shape of a source: a Gaussian under the stencil's Laplacian, twice. That leaves an octave or so
// round a band's middle wave, and none of the long waves that the spring would hold in one place.
type kernel struct {
	// profiles is the Gaussian along one axis, and its second and fourth differences.
	profiles [kernelPhases + 1][3][stampSide]float32
	perPeak  float32
}

func newKernel() *kernel {
	const reach = stampSide/2 - 2
	gaussian := func(x float64) float64 { return math.Exp(-x * x / (2 * kernelWidth * kernelWidth)) }
	bump := func(x float64) float64 { return gaussian(x) * geom.Smoothstep(reach, reach-1.2, math.Abs(x)) }
	second := func(x float64) float64 { return bump(x-1) - 2*bump(x) + bump(x+1) }
	fourth := func(x float64) float64 { return second(x-1) - 2*second(x) + second(x+1) }
	k := &kernel{perPeak: float32(1 / (2*fourth(0) + 2*second(0)*second(0) + 2*second(0)*fourth(0)/3))}
	for phase := range k.profiles {
		for i := range stampSide {
			x, profile := float64(i-(stampSide/2-1))-float64(phase)/kernelPhases, &k.profiles[phase]
			profile[0][i], profile[1][i], profile[2][i] = float32(bump(x)), float32(second(x)), float32(fourth(x))
		}
	}
	return k
}

// stamp is what a source adds to the cells round it.
type stamp struct {
	home   *band
	at     geom.Point  // in the field
	source geom.Point  // in the cells of home's grids
	first  image.Point // likewise
	values [stampSide][stampSide]float32
	seen   [stampSide]uint64 // the cells that no wall hides from the source
	shaded bool              // some are hidden
}

// place readies a stamp at an offset from a point of the field, or as far along that as walls allow. It reports
// whether there is a band for it.
func (s *stamp) place(f *Field, kind, level int, at, offset geom.Point, height float32) bool {
	if s.home = f.bandAt(kind, level, tileOver(level, at.Add(offset)), height); s.home == nil {
		return false
	}
	t, free := s.home.tile, 1.0
	way := geom.Segment{A: t.toCells(at), B: t.toCells(at.Add(offset))}
	for _, edge := range t.measured(true).edges {
		if share, meets := way.Meets(edge); meets && share >= 0 {
			free = min(free, share)
		}
	}
	if free < 1 { // it keeps a little clear of the wall
		free = max(free-0.25*t.cell()/offset.Len(), 0)
		return s.place(f, kind, level, at.Add(offset.Mul(free)), geom.Point{}, height)
	}
	s.at, s.source = at.Add(offset), way.B
	s.first = image.Pt(geom.Floor(s.source.X), geom.Floor(s.source.Y)).Sub(image.Pt(stampSide/2-1, stampSide/2-1))
	const whole = 1<<stampSide - 1
	for y := range s.seen {
		s.seen[y] = whole
	}
	box, back := geom.BoxOf(geom.RectAt(s.first, image.Pt(stampSide-1, stampSide-1))), geom.PointOf(s.first).Mul(-1)
	s.shaded = false
	for _, edge := range t.ground.edges {
		if edge.Bounds().Touches(box) {
			shade(s.seen[:], geom.Segment{A: edge.A.Add(back), B: edge.B.Add(back)}, s.source.Add(back))
			s.shaded = true
		}
	}
	return true
}

// press gives the water at an offset from a point of the field the velocity that would raise it by a height.
// It returns where that was.
func (f *Field) press(pace, level int, at, offset geom.Point, height float64) (pressed geom.Point) {
	if farthest := (wallMargin - 1) * CellOf(level); offset.Dot(offset) > farthest*farthest { // or it could miss a wall
		offset = offset.Mul(farthest / offset.Len())
	}
	var s stamp
	loudness := float32(math.Abs(height))
	if !s.place(f, pace, level, at, offset, loudness) {
		return at
	}
	// Water that already moves as fast as a splash can throw it takes no more.
	b, k, turn := s.home, f.solver.kernel, s.home.turn()
	middle := int(s.source.Y+0.5)*stride + int(s.source.X+0.5)
	swing, limit := float64(b.now[middle]-b.before[middle])/turn, tallestOf(level)
	height = geom.Clamp(height, min(-limit-swing, 0), max(limit-swing, 0))
	f.tallest = max(f.tallest, math.Abs(swing+height))

	profile := func(x float64) *[3][stampSide]float32 { return &k.profiles[int((x-math.Floor(x))*kernelPhases+0.5)] }
	across, down, scale := profile(s.source.X), profile(s.source.Y), -float32(height*turn)*k.perPeak
	for y := range s.values {
		plain, second, fourth := scale*down[0][y], scale*down[1][y], scale*down[2][y]
		c0, c1, c2, row := fourth, 2*second+fourth/3, plain+second/3, &s.values[y]
		for x := range row {
			row[x] = c0*across[0][x] + c1*across[1][x] + c2*across[2][x]
		}
	}
	if s.shaded {
		s.balance(&across[0], &down[0])
	}
	s.add(image.Rect(0, 0, stampSide, stampSide), loudness)
	return s.at
}

// balance puts back, under a bump, the water that walls have cut from the stamp.
func (s *stamp) balance(across, down *[stampSide]float32) {
	var sum, bump float32
	for y, seen := range &s.seen {
		for x := range stampSide {
			if seen>>x&1 != 0 {
				sum, bump = sum+s.values[y][x], bump+across[x]*down[y]
			}
		}
	}
	for y := range s.values {
		share := sum / max(bump, 1) * down[y]
		for x := range stampSide {
			s.values[y][x] -= share * across[x]
		}
	}
}

// add puts part of the stamp on the wet cells that it sees: on waves as a velocity, and on foam as a share
// of the water that is still clear.
func (s *stamp) add(part image.Rectangle, loudness float32) {
	own, cells := image.Rect(halo, halo, halo+Side, halo+Side), part.Add(s.first)
	for side := range 9 {
		offset := neighbourOffset(side).Mul(Side)
		within := cells.Sub(offset).Intersect(own)
		if within.Empty() {
			continue
		}
		b := s.home.neighbour(side, loudness)
		if b == nil {
			continue
		}
		b.disturb(within, loudness)
		wet, from := &b.tile.measured(true).wet, within.Min.Add(offset).Sub(s.first)
		for y := range within.Dy() {
			open := s.seen[from.Y+y] >> from.X & (wet[within.Min.Y+y] >> within.Min.X) & (1<<within.Dx() - 1)
			for start := (within.Min.Y+y)*stride + within.Min.X; open != 0; {
				var first, end int
				first, end, open = firstRun(open)
				values := s.values[from.Y+y][from.X+first : from.X+end]
				if b.kind == foamKind {
					whitenRun(b.now[start+first:], values)
				} else {
					addRun(b.before[start+first:], values)
				}
			}
		}
	}
}

func addRun(to, values []float32) {
	to = to[:len(values)]
	for i, value := range values {
		to[i] += value
	}
}
