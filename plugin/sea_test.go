package plugin_test

import (
	"image"
	"image/color"
	"math"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	c "github.com/squall/squall/components"
	"github.com/squall/squall/internal/testutil/expect"
	"github.com/squall/squall/internal/testutil/gputest"
	"github.com/squall/squall/plugin"
)

// bay has land in the top left corner of the picture, at 6 pixels to the metre.
func bay(material c.Material) c.Water {
	return c.Water{
		Shape: c.Everywhere(), Material: material, Sea: c.Sea{WindSpeed: 8, WindDirection: 3.5},
		Depth: c.DepthFunc(c.Area{X: -100, Y: -100, Width: 900, Height: 900}, 3, func(x, y float64) float64 { return (math.Hypot(x, y) - 50) / 6 / 8 }),
	}
}

func sixToTheMetre() plugin.Options { return plugin.Options{Space: c.TopDown(6)} }

func (s *stage) sail(t *testing.T, from, velocity c.Vec, seconds float64) {
	t.Helper()
	boat, err := s.AddBody(c.Body{Position: from, Size: c.Vec{24, 12}})
	expect.NoError(t, err)
	for range int(seconds * 20) {
		boat.Get().Position = boat.Get().Position.Add(velocity.Mul(0.05))
		s.Update(0.05)
	}
}

// Boats float on what Sample returns, so that must be the height that is drawn.
func TestDrawnHeightIsSamples(t *testing.T) {
	const significantHeight = 1.365 // Pierson–Moskowitz at 8 m/s
	for _, zoom := range []float64{3, 7} {
		s := newStage(t, sixToTheMetre(), bay(glass()))
		s.sail(t, c.Vec{230, 20}, c.Vec{-20, 14}, 6)
		s.stir(120, 90).view.Debug = plugin.DebugHeight
		s.view.GeoM.Scale(zoom, zoom)
		s.view.GeoM.Rotate(-0.2)
		s.ground = image.NewRGBA(image.Rect(0, 0, 1000, 600))
		toMap, picture := s.view.GeoM, s.shot()
		toMap.Invert()
		var squares, worst, count float64
		for i := 0; count < 1000; i++ {
			x, y := i*7919%1000, i*i%599
			mapX, mapY := toMap.Apply(float64(x)+0.5, float64(y)+0.5)
			if sample, _ := s.Sample(c.Vec{mapX, mapY}); sample.Depth > 0.05 && sample.Height < significantHeight { // the picture is white from there
				miss := float64(picture.RGBAAt(x, y).R)/127.5 - 1 - sample.Height/significantHeight
				// On the face of a breaker, a third of a pixel sideways is a good part of that.
				slack := math.Hypot(sample.Normal.X(), sample.Normal.Y()) / sample.Normal.Z() / (3 * 6 * zoom) / significantHeight
				squares, worst, count = squares+miss*miss, max(worst, math.Abs(miss)-slack), count+1
			}
		}
		t.Logf("%v pixels to the metre: RMS %.2f%% of Hs, worst %.2f%%", 6*zoom, 100*math.Sqrt(squares/count), 100*worst)
		expect.Under(t, "RMS error over Hs", math.Sqrt(squares/count), 0.008)
		expect.Under(t, "worst error over Hs, less the picture's own rounding", worst-0.5/127.5, 0.02)
	}
}

func TestSideOnSeaIsSamples(t *testing.T) {
	s := newStage(t, plugin.Options{Space: c.SideOn(8)}, c.Water{
		Shape: c.Polygon([]c.Point{{30, 64}, {900, 64}, {900, 200}}), Sea: c.Sea{WindSpeed: 9}, Material: c.Material{ShallowOpacity: 1, DeepOpacity: 1},
	})
	s.ground = plain(grey(255))
	for range 5 {
		s.Update(1.3)
		picture := s.shot()
		for x := 110; x < width; x++ {
			air := 0.0
			for y := range 73 {
				air += float64(picture.RGBAAt(x, y).G) / 255
			}
			sample, _ := s.Sample(c.Vec{float64(x) + 0.5, 73})
			expect.Near(t, "drawn surface", air, sample.Surface.Y(), 0.6)
		}
	}
}

// Waves and foam finer than a pixel must be filtered out, or they flicker as the camera moves.
func TestZoomedOutSeaDoesNotSparkle(t *testing.T) {
	s := newStage(t, sixToTheMetre(), c.Water{Shape: c.Everywhere(), Depth: c.Shelf(50, 0), Material: c.Ocean(), Sea: c.Sea{WindSpeed: 14}})
	for _, zoom := range []float64{0.02, 0.2} {
		change := func(samples int) float64 {
			var pictures [2]*image.RGBA
			for i := range pictures {
				s.view.GeoM.Reset()
				s.view.GeoM.Scale(zoom, zoom)
				s.view.GeoM.Translate(0.25*float64(i), 0)
				s.view.GeoM.Scale(float64(samples), float64(samples))
				s.ground = image.NewRGBA(image.Rect(0, 0, width*samples, height*samples))
				pictures[i] = gputest.Shrink(s.shot(), samples)
			}
			return meanGap(pictures[0], pictures[1])
		}
		expect.Under(t, "change for a quarter pixel", change(1), 1.3*change(4)+0.3)
	}
}

func TestSeaSurvivesDistanceTimeAndSubImages(t *testing.T) {
	measure := func(out, clock float64) (least, most, roughness float64) {
		options, water := sixToTheMetre(), c.Water{Shape: c.Everywhere(), Material: c.Ocean(), Sea: c.Sea{WindSpeed: 5}}
		options.Clock = clock
		s := newStage(t, options, water)
		s.ground = plain(grey(180))
		s.view.GeoM.Translate(-out, -out)
		return s.motion(6, 1.0/60)
	}
	expectSameFarAndLate(t, 6, measure)
	expectSameOnSubImages(t, newStage(t, sixToTheMetre(), bay(c.Ocean())))
}

func TestSwashCoversWhatSampleSaysAndLeavesItWet(t *testing.T) {
	s := newStage(t, sixToTheMetre(), bay(c.Material{DeepColor: color.RGBA{B: 255}, ShallowOpacity: 1, DeepOpacity: 1}))
	s.ground = plain(grey(200))
	s.view.GeoM.Scale(3, 3)
	var wrong, damp, swash int
	for range 8 {
		s.Update(0.8)
		eachPixel(s.shot(), func(x, y int, pixel color.RGBA) {
			sample, wet := s.Sample(c.Vec{float64(x) + 0.5, float64(y) + 0.5}.Mul(1.0 / 3))
			switch {
			case wet != (pixel.R < 130):
				wrong++
			case wet && sample.Depth == 0:
				swash++
			case !wet && pixel.R < 190:
				damp++
			}
			if math.Hypot(float64(x), float64(y)) < 3*(50-6*5.2) {
				expect.Equal(t, "dry land", pixel, grey(200))
			}
		})
	}
	expect.Under(t, "pixels where they disagree, over those of swash", float64(wrong)/float64(swash), 0.06)
	expect.Over(t, "pixels of wet sand, over those of swash", float64(damp)/float64(swash), 0.3)
}

func TestCurrentCarriesThePattern(t *testing.T) {
	for name, current := range map[string]c.Current{
		"stream": c.Stream(c.Point{1.5, 0}),
		"map":    c.FlowFunc(c.Area{Width: 9, Height: 9}, 3, func(_, _ float64) c.Point { return c.Point{1.5, 0} }),
	} {
		s := newStage(t, plugin.Options{Clock: 0.3}, c.Water{Shape: c.Everywhere(), Material: c.Material{Detail: 0.2}, Current: current})
		s.view.Debug = plugin.DebugNormals
		before := s.shot()
		s.Update(0.125)
		still := meanGap(s.shot(), before)
		s.view.GeoM.Translate(-6, 0)
		expect.Under(t, name+": change seen drifting along, over that seen from the bank", meanGap(s.shot(), before)/still, 0.4)
	}
}

func TestFoamTrailsABoatAndDissolves(t *testing.T) {
	s := newStage(t, sixToTheMetre(), c.Water{Shape: c.Everywhere(), Material: c.Material{Foam: 1, FoamColor: grey(255)}})
	s.ground = plain(grey(0))
	s.sail(t, c.Vec{10, 64}, c.Vec{42}, 4)
	white := func(top int) (sum float64) {
		eachPixel(s.shot(), func(_, y int, pixel color.RGBA) {
			if y >= top && y < top+16 {
				sum += float64(pixel.G) / (16 * width)
			}
		})
		return sum
	}
	fresh := white(56)
	expect.Over(t, "foam on the path", fresh, 30)
	expect.Equal(t, "foam off it", white(10), 0)
	s.Update(2.5)
	expect.Near(t, "foam a little later", white(56)/fresh, 0.4, 0.35)
	s.Update(5)
	expect.Equal(t, "foam in the end", white(56), 0)
}

func TestSeaFrameAllocatesNothingAndFitsItsBudget(t *testing.T) {
	var before, after ebiten.DebugInfo
	gputest.NextFrame()
	ebiten.ReadDebugInfo(&before)
	fx, err := plugin.New(&plugin.Options{Space: c.TopDown(6)})
	expect.NoError(t, err)
	defer fx.Close()
	_, err = fx.AddWater(bay(c.Ocean()))
	expect.NoError(t, err)
	fx.NewView().DrawWater(ebiten.NewImage(width, height))
	gputest.NextFrame()
	ebiten.ReadDebugInfo(&after)
	expect.Near(t, "MiB on the GPU", float64(after.TotalGPUImageMemoryUsageInBytes-before.TotalGPUImageMemoryUsageInBytes)/(1<<20), 56, 40)

	s := newStage(t, sixToTheMetre(), bay(c.Ocean()))
	boat, err := s.AddBody(c.Body{Size: c.Vec{24, 12}})
	expect.NoError(t, err)
	s.expectNoAllocations(t, func(tick int) { boat.Get().Position = c.Vec{200 + 40*math.Sin(float64(tick)*math.Pi/15), 60} })
}

func TestBayMatchesItsGoldenImage(t *testing.T) {
	s := newStage(t, sixToTheMetre(), bay(c.Ocean()))
	s.sail(t, c.Vec{230, 20}, c.Vec{-20, 14}, 5)
	gputest.Golden(t, "bay", s.shot())
}
