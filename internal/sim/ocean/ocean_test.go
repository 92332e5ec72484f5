package ocean

import (
	"math"
	"testing"

	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/testutil/expect"
)

var library Library

func TestDispersionMatchesTheTables(t *testing.T) {
	for depth, wavelength := range map[float64]float64{0: 99.9, 10: 70.9, 2: 34.7} {
		expect.Near(t, "period", 2*math.Pi/Frequency(wavelength, depth), 8, 0.01)
	}
}

func TestLoopsCloseAndFitTheirBudget(t *testing.T) {
	texels := library.Texels()
	expect.Under(t, "MiB", float64(len(texels)*4)/(1<<20), 96)
	for loop := range Loops {
		change := func(frame, channel int) (sum float64) {
			now, next := texels[(loop*Frames+frame)*Size*Size:], texels[(loop*Frames+(frame+1)%Frames)*Size*Size:]
			for i := range Size * Size {
				sum += math.Abs(float64(now[i][channel]) - float64(next[i][channel]))
			}
			return sum
		}
		for channel := range 4 {
			expect.Near(t, "change over the seam, over that elsewhere", change(Frames-1, channel)/change(40, channel), 1, 0.1)
		}
	}
}

func TestFoamRisesFastAndLingers(t *testing.T) {
	texels, rising, falling := library.Texels(), 0.0, 0.0
	for i := range (Frames - 1) * Size * Size {
		if now, next := texels[i][3], texels[i+Size*Size][3]; next > now {
			rising++
		} else if next < now {
			falling++
		}
	}
	expect.Over(t, "time falling over time rising", falling/rising, 2.5)
}

func TestMeanFoamShowsNoTexelGrid(t *testing.T) {
	const perTexel, texels = 8, 64
	band := Band{Wavelength: float64(Size) / Cycles, Heading: geom.Pt(1, 0)} // a texel to the metre
	var atTexelPeriod geom.Point
	total := 0.0
	for frame := range Frames {
		band.seek(library.Texels(), float64(frame)+0.37)
		for i := range perTexel * texels {
			x := float64(i) / perTexel
			now, _ := band.read(geom.Pt(x, 7.3))
			foam := max(now.foam*perFiltered-0.8, 0)
			atTexelPeriod, total = atTexelPeriod.Add(geom.Heading(2*math.Pi*x).Mul(foam)), total+foam
		}
	}
	expect.Under(t, "ripple of the mean at the texel period", 2*atTexelPeriod.Len()/total, 0.03)
}
