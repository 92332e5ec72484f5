package bench

import (
	_ "embed"
	"image"
	"image/color"
	"math"
	"strings"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/squall/squall/components"
	"github.com/squall/squall/internal/render"
	"github.com/squall/squall/internal/testutil/expect"
	"github.com/squall/squall/internal/testutil/gputest"
	"github.com/squall/squall/kage"
	"github.com/squall/squall/plugin"
)

//go:embed reference.kage
var referenceSource []byte

// referenceStrides is the least power of two at which the reference has converged: doubling it
// changes the picture by under one step of a byte in the root mean square, which is 48 dB.
const referenceStrides = 512

func reference(t testing.TB, strides float64) (baseline render.CloudBaseline) {
	const shared = "common packed cloud color aces lens depth solid sun flash cloud_noise cloud_shade cloud_ray "
	for kind, own := range [2]string{"storm", "cloud_sea cloud_sea_shape"} {
		program, err := render.NewProgram(append(kage.Join(strings.Fields(shared+own)...), referenceSource...))
		expect.NoError(t, err)
		program.Set("Strides", strides)
		baseline.March[kind] = program
	}
	return baseline
}

// cloudscape is clouds over most of the screen, with the camera and the rings moving.
type cloudscape struct {
	fx    *plugin.Plugin
	view  *plugin.View
	cache plugin.Cache
	sea   bool
	turn  float64 // of the camera round the cloud, beyond its own motion
}

func newCloudscape(t testing.TB, kind string, screen *ebiten.Image) *cloudscape {
	c := &cloudscape{sea: kind == "sea"}
	c.fx, c.view = new3D(t, &c.cache)
	t.Cleanup(c.cache.Close)
	c.view.Depth = plugin.Depth{Image: ebiten.NewImage(screen.Bounds().Dx(), screen.Bounds().Dy()), Far: 1}
	expect.NoError(t, c.fx.SetLight(components.TimeOfDay(15.5)))
	var err error
	if c.sea {
		// Valleys and ridges, as over mountains.
		_, err = c.fx.AddCloudSea(components.CloudSea{Layer: components.LayerFunc(components.Area{X: -3000, Y: -3000, Width: 6000, Height: 6000}, 30,
			func(x, z float64) (bottom, top float64) {
				ground := 700 * math.Pow(0.5+0.5*math.Sin(x/520+1)*math.Cos(z/610+2), 3)
				return ground, ground + 320
			})})
	} else {
		_, err = c.fx.AddStorm(components.Supercell())
	}
	expect.NoError(t, err)
	return c
}

func (c *cloudscape) use(baseline render.CloudBaseline) {
	(*render.Cache)(&c.cache).ReplaceClouds(baseline)
}

func (c *cloudscape) draw(screen *ebiten.Image) {
	bearing := c.turn + 0.02*c.fx.Time()
	out := components.Vec{math.Sin(bearing), 0, math.Cos(bearing)}
	c.view.Camera = components.Camera{Eye: out.Mul(5600), Target: components.Vec{0, 1700, 0}}
	if c.sea {
		c.view.Camera = components.Camera{Eye: out.Mul(2300).Add(components.Vec{0, 1150, 0}), Target: components.Vec{0, 400, 0}}
	}
	c.view.DrawWeather(screen)
}

func (c *cloudscape) shot(screen *ebiten.Image, baseline render.CloudBaseline) *image.RGBA {
	c.use(baseline)
	screen.Clear()
	c.draw(screen)
	return gputest.Read(screen)
}

// psnr compares two pictures of cloud, laid over a blue sky, in the pixels where either has any.
// It also returns the share of the screen that those are.
func psnr(a, b *image.RGBA) (decibels, cover float64) {
	sky := color.RGBA{R: 110, G: 160, B: 225}
	var squares, count float64
	for i := 0; i < len(a.Pix); i += 4 {
		if a.Pix[i+3] > 0 || b.Pix[i+3] > 0 {
			for channel, behind := range [3]uint8{sky.R, sky.G, sky.B} {
				gap := float64(a.Pix[i+channel]) - float64(b.Pix[i+channel]) - (float64(a.Pix[i+3])-float64(b.Pix[i+3]))*float64(behind)/255
				squares, count = squares+gap*gap, count+1
			}
		}
	}
	return 10 * math.Log10(255*255*count/squares), count / 3 / float64(len(a.Pix)/4)
}

func BenchmarkClouds(b *testing.B) {
	for _, name := range []string{
		"storm/quality=reference", "storm/quality=default", "storm/quality=low", "storm/quality=high",
		"sea/quality=reference", "sea/quality=default", "sea/quality=default/march=box",
		"sea/quality=default/march=even-hull", "sea/quality=default/march=even-box",
	} {
		b.Run("kind="+name, func(b *testing.B) {
			r, kind := newRig(b), strings.Split(name, "/")[0]
			c, plain := newCloudscape(b, kind, r.screen), reference(b, referenceStrides)
			method := render.CloudBaseline{NoHull: strings.HasSuffix(name, "box"), NoLeaps: strings.Contains(name, "even")}
			switch name[strings.LastIndex(name, "=")+1:] {
			case "reference":
				method = plain
			case "low":
				c.view.Quality = plugin.QualityLow
			case "high":
				c.view.Quality = plugin.QualityHigh
			}
			c.use(method)
			r.time(b, func() {
				c.fx.Update(1.0 / 60)
				c.draw(r.screen)
			})
			if method == plain {
				converged, _ := psnr(c.shot(r.screen, plain), c.shot(r.screen, reference(b, 2*referenceStrides)))
				short, _ := psnr(c.shot(r.screen, plain), c.shot(r.screen, reference(b, referenceStrides/2)))
				b.ReportMetric(converged, "psnr-doubled")
				b.ReportMetric(short, "psnr-halved")
				return
			}
			quality, cover := psnr(c.shot(r.screen, method), c.shot(r.screen, plain))
			c.turn = 2
			afterCut, _ := psnr(c.shot(r.screen, method), c.shot(r.screen, plain))
			b.ReportMetric(quality, "psnr")
			b.ReportMetric(afterCut, "psnr-cut")
			b.ReportMetric(cover, "cover")
		})
	}
}

func TestCloudsAreNearTheReferenceAndTheHullLosesNothing(t *testing.T) {
	screen := ebiten.NewImage(160, 90)
	for _, kind := range []string{"storm", "sea"} {
		c := newCloudscape(t, kind, screen)
		c.fx.Update(7)
		own := c.shot(screen, render.CloudBaseline{})
		quality, cover := psnr(own, c.shot(screen, reference(t, referenceStrides)))
		t.Logf("%s: %.1f dB over %.0f%% of the screen", kind, quality, 100*cover)
		expect.Over(t, "PSNR", quality, 32)
		expect.Over(t, "share of the screen", cover, 0.5)
		unbounded, _ := psnr(own, c.shot(screen, render.CloudBaseline{NoHull: true}))
		expect.Over(t, "PSNR against the march of the whole box", unbounded, 34)
	}
}
