package ocean

import (
	"math"
	"testing"

	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/testutil/expect"
)

// Going forwards from where the water rests needs no inversion, so it is exact.
func TestAtFindsTheWaterThatChopHasCarried(t *testing.T) {
	for _, course := range []Course{{WindSpeed: 10}, {WindSpeed: 25}, {WindSpeed: 12, Fetch: 2000}} {
		var sea Sea
		sea.Start(History{}, Forcing{Course: course, Height: 1, Choppiness: 1}, 7.3)
		sea.Pose(&library)
		const points = 2000
		var squares, worst float64
		for i := range points {
			rest := geom.Heading(float64(i)).Mul(float64(i))
			carried, height := rest, 0.0
			for _, band := range sea.Bands() {
				now, _ := band.read(rest)
				carried = carried.Add(now.slope.Mul(band.Height * band.Chop * perFiltered))
				height += band.Height * now.height * perFiltered
			}
			miss := (sea.At(carried, 0).Height - height) / sea.Height
			squares, worst = squares+miss*miss, max(worst, math.Abs(miss))
		}
		t.Logf("%v m/s: RMS %.3f%% of Hs, worst %.2f%%", course.WindSpeed, 100*math.Sqrt(squares/points), 100*worst)
		expect.Under(t, "RMS error over Hs", math.Sqrt(squares/points), 0.001)
		expect.Under(t, "worst error over Hs", worst, 0.02)
	}
}

func TestFeltIsAGaussian(t *testing.T) {
	expect.Equal(t, "share at a point", Felt(9, 0), 1)
	for radius := 0.01; radius < 1e12; radius *= 1.1 {
		expect.Near(t, "share", Felt(2, radius), math.Exp(-radius*radius/2), 0.001)
	}
}
