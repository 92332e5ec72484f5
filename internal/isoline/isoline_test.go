package isoline

import (
	"math"
	"slices"
	"testing"

	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/testutil/expect"
)

// rings has a circle at every 30 m from its centre, of which it wants the second. It counts its readings.
type rings struct {
	spacing  float64
	readings int
}

func fromCentre(p geom.Point) geom.Point { return p.Sub(geom.Pt(3.3, -7.1)) }

func (r *rings) At(p geom.Point) float64 {
	r.readings++
	return fromCentre(p).Len() / 30
}

func (*rings) Wanted(centre geom.Point, radius float64) bool {
	return math.Abs(fromCentre(centre).Len()-60) < radius
}

func (r *rings) Spacing(geom.Point, float64) float64 { return r.spacing }

func TestACircleIsTracedWholeAtTheCostOfItsLength(t *testing.T) {
	var tracer Tracer
	for _, spacing := range []float64{1, 2, 4} {
		field, length, ends := rings{spacing: spacing}, 0.0, map[geom.Point]int{}
		for _, span := range tracer.Trace(&field, geom.Box{}.Grow(5000), 1) {
			expect.Near(t, "radius", fromCentre(span.From.At).Len(), 60, spacing*spacing/(8*60)+1e-3)
			length += span.To.At.Sub(span.From.At).Len()
			ends[span.From.At.Mul(1e6).Add(geom.Square(0.5)).Floor()]++
			ends[span.To.At.Mul(1e6).Add(geom.Square(0.5)).Floor()]--
		}
		expect.Near(t, "length", length, 2*math.Pi*60, 0.2)
		for _, unmatched := range ends {
			expect.Equal(t, "spans that begin at a crossing, less those that end there", unmatched, 0)
		}
		expect.Under(t, "readings for each spacing of its length", float64(field.readings)/(length/spacing), 8)
	}
}

func TestWhatATraceLeavesOutHasNoShare(t *testing.T) {
	var tracer Tracer
	all := slices.Clone(tracer.Trace(&rings{spacing: 1}, geom.Box{}.Grow(99), 1))
	for spacing := 1.0; spacing < 8; spacing *= 1.13 {
		kept := map[Crossing]bool{}
		for _, span := range tracer.Trace(&rings{spacing: spacing}, geom.Box{}.Grow(99), 1) {
			kept[Crossing{Along: span.From.Along, Line: span.From.Line}] = true
		}
		for _, span := range all {
			grazes := math.Abs(fromCentre(span.From.At).Dot(span.From.Along)) < 15
			if !kept[Crossing{Along: span.From.Along, Line: span.From.Line}] && !grazes {
				expect.Equal(t, "share", span.From.Share(spacing, 1), 0)
			}
		}
	}
}
