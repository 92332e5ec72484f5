package wavefield

import (
	"math"

	"github.com/squall/squall/internal/geom"
)

// reader reads the cells of one stretch. Past its walls it has their mirror images.
type reader struct {
	section     *Section
	ledge       float64
	first, last int
	strip       *strip // the last that was wanted, if there is one
	index       int
}

func (r *reader) cell(number int) *cell {
	if number < r.first {
		number = min(2*r.first-1-number, r.last)
	} else if number > r.last {
		number = max(2*r.last+1-number, r.first)
	}
	if index := stripOf(number); index != r.index {
		r.index, r.strip = index, r.section.byPlace[placeOf(r.ledge, index)]
	}
	if r.strip == nil {
		return nil
	}
	return &r.strip.cells[number&(stripCells-1)]
}

// Sum calls add with the waves at each of a row of places on a stretch. They are averaged over a radius.
func (s *Section) Sum(on Stretch, x, spacing, radius float64, count int, add func(int, Wave)) {
	r := reader{section: s, ledge: on.Ledge - s.Anchor.Y, first: int(math.Ceil(s.cellsTo(on.From))), last: geom.Floor(s.cellsTo(on.To)), index: math.MinInt}
	if len(s.strips) == 0 || r.last < r.first {
		return
	}
	points := int(geom.Clamp(math.Ceil(radius/(1.5*SectionCell)), 1, 8))
	share, perMetre := 1/float64(points), 1/(SectionCell*float64(points))
	var taps window
	for i := range count {
		for point := range points {
			at := s.cellsTo(x + float64(i)*spacing + radius*(float64(2*point+1)*share-1))
			nearest := geom.Floor(at + 0.5)
			if taps.slide(&r, nearest); taps.stirred == 0 {
				continue
			}
			var w spline
			w.aim(at - float64(nearest))
			add(i, Wave{
				Height: float64(dot(&w.height, &taps.heights)) * share, Rise: float64(dot(&w.height, &taps.rises)) * stepRate * share,
				Slope: geom.Pt(float64(dot(&w.slope, &taps.heights))*perMetre, 0), Foam: float64(dot(&w.height, &taps.foams)) * share,
			})
		}
	}
}

// window is the five cells that the spline reads.
type window struct {
	heights, rises, foams [5]float32
	stirred               uint8 // a bit for each that is not still
	filled                bool
	last                  int
}

// slide puts its middle on a cell. It reads only those that it does not have yet.
func (w *window) slide(r *reader, middle int) {
	if ahead := middle + splineReach - w.last; !w.filled || ahead < 0 || ahead > len(w.heights) {
		w.filled, w.last = true, middle-splineReach-1
	}
	push := func(taps *[5]float32, value float32) {
		taps[0], taps[1], taps[2], taps[3], taps[4] = taps[1], taps[2], taps[3], taps[4], value
	}
	for ; w.last < middle+splineReach; w.last++ {
		var height, rise, foam float32
		w.stirred >>= 1
		if c := r.cell(w.last + 1); c != nil && c.now*c.now+c.before*c.before > stillness*stillness {
			height, rise, foam = c.before+r.section.share*(c.now-c.before), c.now-c.before, max(c.foam, 0)
			w.stirred |= 1 << 4
		}
		push(&w.heights, height)
		push(&w.rises, rise)
		push(&w.foams, foam)
	}
}
