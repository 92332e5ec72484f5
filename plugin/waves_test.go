package plugin_test

import (
	"image"
	"image/color"
	"math"
	"testing"

	c "github.com/squall/squall/components"
	"github.com/squall/squall/internal/testutil/expect"
	"github.com/squall/squall/plugin"
)

// overhead is a water of 6 m by 4 m that fills the picture, from above or in 3D.
type overhead struct {
	*stage
	// at returns the place that a pixel's corner shows.
	at func(x, y float64) c.Vec
}

func fromOverhead(t *testing.T, material c.Material, depth float64, test func(t *testing.T, open func() overhead)) {
	water := c.Water{Shape: c.Everywhere(), Depth: c.Shelf(depth, 0), Material: material}
	t.Run("top-down", func(t *testing.T) {
		test(t, func() overhead {
			return overhead{newStage(t, plugin.Options{Space: c.TopDown(32)}, water), func(x, y float64) c.Vec { return c.Vec{x, y} }}
		})
	})
	t.Run("3D", func(t *testing.T) {
		test(t, func() overhead {
			s := new3DStage(t, c.Camera{Eye: c.Vec{0, 4, 0}}, water)
			return overhead{s, func(x, y float64) c.Vec {
				ray := s.sight().Ray(c.Point{x, y})
				return s.view.Camera.Eye.Add(ray.Mul(-4 / ray.Y()))
			}}
		})
	})
}

func crop(picture *image.RGBA, part image.Rectangle) *image.RGBA {
	cropped := image.NewRGBA(image.Rectangle{Max: part.Size()})
	eachPixel(cropped, func(x, y int, _ color.RGBA) { cropped.SetRGBA(x, y, picture.RGBAAt(part.Min.X+x, part.Min.Y+y)) })
	return cropped
}

func TestDrawnWaveFieldIsSamples(t *testing.T) {
	const white = 0.25 // metres
	for _, zoom := range []float64{1, 3, 12} {
		s := newStage(t, plugin.Options{Space: c.TopDown(32)}, c.Water{Shape: c.Everywhere(), Material: glass()})
		s.stir(96, 64).view.Debug = plugin.DebugHeight
		s.view.GeoM.Translate(-110, -64)
		s.view.GeoM.Scale(zoom, zoom)
		s.view.GeoM.Rotate(0.3)
		s.view.GeoM.Translate(width/2, height/2)
		toMap := s.view.GeoM
		toMap.Invert()
		var misses, heights float64
		eachPixel(s.shot(), func(x, y int, pixel color.RGBA) {
			mapX, mapY := toMap.Apply(float64(x)+0.5, float64(y)+0.5)
			sample, _ := s.Sample(c.Vec{mapX, mapY})
			miss := white*(float64(pixel.R)/127.5-1) - sample.Height
			misses, heights = misses+miss*miss, heights+sample.Height*sample.Height
		})
		t.Logf("%v pixels to the metre: RMS %.1f mm, of %.1f mm", 32*zoom, 1000*math.Sqrt(misses/width/height), 1000*math.Sqrt(heights/width/height))
		expect.Under(t, "RMS error over RMS height", math.Sqrt(misses/heights), 0.15)
	}
}

func TestNoWaveIsDrawnPastAWall(t *testing.T) {
	fromOverhead(t, c.Lake(), 2, func(t *testing.T, open func() overhead) {
		shot := func(strength float64) *image.RGBA {
			s := open()
			metre := s.Space().UnitsPerMetre
			s.solid(t, c.Solid{Shape: c.Rect(-0.15*metre, -200*metre, 0.3*metre, 400*metre), Position: s.at(width/2, height/2)})
			s.Splash(s.at(60, 64), strength)
			s.Update(1.5)
			return s.shot()
		}
		calm, stirred := shot(0), shot(2)
		near, far := image.Rect(0, 0, width/2-8, height), image.Rect(width/2+14, 0, width, height)
		expect.Over(t, "change on the splash's side", meanGap(crop(calm, near), crop(stirred, near)), 2)
		expect.Under(t, "change on the other", meanGap(crop(calm, far), crop(stirred, far)), 0.02)
	})
}

// A crest is a converging lens, so the bed is brightest under it.
func TestARingThrowsItsOwnLightOnTheBed(t *testing.T) {
	material := glass()
	material.Caustics = 1
	fromOverhead(t, material, 0.8, func(t *testing.T, open func() overhead) {
		s := open()
		s.ground = plain(grey(120))
		expect.NoError(t, s.SetLight(c.Light{SunElevation: math.Pi / 2, Sun: grey(255)}))
		s.Splash(s.at(96, 64), 1)
		s.Update(1.6)
		var sums, counts [2]float64
		eachPixel(s.shot(), func(x, y int, pixel color.RGBA) {
			if sample, _ := s.Sample(s.at(float64(x)+0.5, float64(y)+0.5)); math.Abs(sample.Height) > 0.005 {
				crest := int(max(math.Copysign(1, sample.Height), 0))
				sums[crest], counts[crest] = sums[crest]+float64(pixel.G), counts[crest]+1
			}
		})
		expect.Over(t, "light under crests over that under troughs", sums[1]/counts[1]-sums[0]/counts[0], 8)
	})
}

func TestASplashsFoamDriftsAndFades(t *testing.T) {
	material := glass()
	material.Foam, material.FoamColor, material.FoamSize = 1, grey(255), 1
	fromOverhead(t, material, 2, func(t *testing.T, open func() overhead) {
		s := open()
		s.ground, s.water.Get().Current = plain(grey(0)), c.Stream(c.Point{1, 0})
		s.Update(0)
		from := s.at(50, 64)
		s.Splash(from, 3)
		foam := func() (amount, downstream float64) {
			eachPixel(s.shot(), func(x, y int, pixel color.RGBA) {
				if pixel.G > 90 {
					amount, downstream = amount+1, downstream+s.at(float64(x), float64(y)).Sub(from).X()/s.Space().UnitsPerMetre
				}
			})
			return amount, downstream / amount
		}
		s.Update(2)
		fresh, drift := foam()
		expect.Over(t, "pixels of foam", fresh, 30)
		expect.Near(t, "metres that it has drifted", drift, 2, 0.4)
		s.water.Get().Current = c.Current{}
		s.Update(9)
		left, _ := foam()
		expect.Equal(t, "pixels of foam later", left, 0)
	})
}

func TestIceLooksTheSameAfterASplash(t *testing.T) {
	inBothViews(t, func(t *testing.T, options plugin.Options) {
		ice := c.Water{Shape: c.Rect(0, 64, width, 64), Material: c.Ice()}
		struck, spared := newStage(t, options, ice).stir(96, 66), newStage(t, options, ice).stir(96, -500)
		expect.Equal(t, "change", worstGap(struck.shot(), spared.shot()), 0)
	})
}
