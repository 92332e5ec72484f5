package plugin_test

import (
	"image"
	"image/color"
	"math/rand/v2"
	"testing"

	c "github.com/squall/squall/components"
	"github.com/squall/squall/internal/testutil/expect"
	"github.com/squall/squall/internal/testutil/gputest"
	"github.com/squall/squall/plugin"
)

// relativeLuminance is WCAG 2's, as the mean over an area.
func relativeLuminance(picture *image.RGBA, area image.Rectangle) (mean float64) {
	var linear [256]float64
	for i := range linear {
		linear[i] = gputest.Linear(uint8(i))
	}
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			pixel := picture.RGBAAt(x, y)
			mean += (0.2126*linear[pixel.R] + 0.7152*linear[pixel.G] + 0.0722*linear[pixel.B]) / float64(area.Dx()*area.Dy())
		}
	}
	return mean
}

// mostChanges returns the most rises and falls, each of some size at least, in any run of so many frames.
func mostChanges(levels []float64, size float64, frames int) (most int) {
	for start := range levels {
		changes, direction := 0, 0.0
		low, high := levels[start], levels[start]
		for _, level := range levels[start:min(start+frames+1, len(levels))] {
			low, high = min(low, level), max(high, level)
			switch {
			case direction <= 0 && level-low >= size:
				changes, direction, high = changes+1, 1, level
			case direction >= 0 && high-level >= size:
				changes, direction, low = changes+1, -1, level
			}
		}
		most = max(most, changes)
	}
	return most
}

func TestCountingChangesFindsASquareWavesEdges(t *testing.T) {
	levels := make([]float64, 120)
	for i := range levels {
		levels[i] = float64(i / 6 % 2)
	}
	expect.Equal(t, "changes in a second at 5 Hz", mostChanges(levels, 0.1, 60), 10)
}

// WCAG 2.3.1 allows six changes in a second, each of a tenth of full luminance. This counts a fifth of that.
func TestThePictureKeepsToTheLimitOnFlashing(t *testing.T) {
	bolt := func(random *rand.Rand, space c.Space) c.Lightning {
		far := 12 * float64(int(1)<<random.IntN(6))
		x, tall := (random.Float64()-0.5)*far, far*(0.2+random.Float64())
		keys := []c.Vec{{x, tall, -far}, {x + 1, 0, -far}}
		if space.Axes == c.AxesSideOn {
			keys = []c.Vec{{96 + 4*x, 90 - 8*tall}, {100 + 4*x, 90}}
		}
		return c.Lightning{Fractal: c.Fractal{Depth: 5, Forks: 3, Roughness: 0.5, Taper: 0.5, Seed: random.Uint64()}, Shapes: []c.BoltShape{{Keys: keys}}, RemoveWhenDone: true}
	}
	for name, test := range map[string]struct {
		space       c.Space
		rate, scale float64
		vary        func(*c.Lightning, *rand.Rand)
	}{
		"near and far": {c.World3D(1), 60, 1, func(*c.Lightning, *rand.Rand) {}},
		"fast motion":  {c.World3D(1), 30, 4, func(*c.Lightning, *rand.Rand) {}},
		"wide, brief and coloured": {c.SideOn(8), 144, 1, func(l *c.Lightning, random *rand.Rand) {
			l.Width, l.Color = 3*random.Float64(), color.RGBA{R: uint8(random.Uint32()), G: uint8(random.Uint32()), B: 255}
			l.Animation = c.Animation{GrowthSpeed: float64(20 * random.IntN(2)), Hold: random.Float64() * random.Float64(), Flicker: 1, Fade: 0.2 * random.Float64()}
		}},
	} {
		t.Run(name, func(t *testing.T) {
			water := c.Water{Shape: c.Everywhere(), Material: c.Material{Reflection: 1, Glint: 1, DeepOpacity: 1, DeepColor: grey(60)}}
			s := newStage(t, plugin.Options{Space: test.space})
			if s.view.Quality, s.sky = plugin.QualityLow, true; test.space.Axes == c.AxesSideOn {
				water.Position[1] = 90
			} else {
				s.view.Camera = looking(c.Vec{0, 4, 0}, 0.1)
				s.addStorm(t, c.Storm{Position: c.Vec{0, 40, -150}, Width: 500, Height: 60, RingSpeeds: []float64{0}, Cloud: c.Cloud{Coverage: 1, Erosion: 0.5}})
			}
			_, err := s.AddWater(water)
			expect.NoError(t, err)
			expect.NoError(t, s.SetLight(c.TimeOfDay(20)))
			random := rand.New(rand.NewPCG(1, 2))
			areas := []image.Rectangle{s.ground.Rect, image.Rect(0, 0, 96, 64), image.Rect(96, 0, 192, 64), image.Rect(48, 64, 144, 128)}
			levels := make([][]float64, len(areas))
			for range int(3.2 * test.rate) {
				if random.Float64() < 9/test.rate {
					lightning := bolt(random, test.space)
					test.vary(&lightning, random)
					_, err := s.AddLightning(lightning)
					expect.NoError(t, err)
				}
				s.UpdateScaled(1/test.rate, test.scale)
				picture := s.shot()
				for i, area := range areas {
					levels[i] = append(levels[i], relativeLuminance(picture, area))
				}
			}
			for i, area := range areas {
				changes := float64(mostChanges(levels[i], 0.02, int(test.rate)))
				t.Logf("%v: %v changes in a second", area, changes)
				expect.Over(t, "changes in a second", changes, 1)
				expect.Under(t, "changes in a second", changes, 7)
			}
		})
	}
}
