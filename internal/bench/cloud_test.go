package bench

import (
	"image"
	"image/color"
	"math"
	"strings"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/squall/squall/components"
	"github.com/squall/squall/internal/render/cloud"
	"github.com/squall/squall/internal/testutil/expect"
	"github.com/squall/squall/internal/testutil/gputest"
	"github.com/squall/squall/plugin"
)

// referenceStrides is the least power of two at which the reference has converged: doubling it
// changes the picture by under one step of a byte in the root mean square, which is 48 dB.
const referenceStrides = 512

// cloudscape is clouds over most of the screen, with the camera and the storm moving.
type cloudscape struct {
	fx *plugin.Plugin
	*cloudBaselines
	sea  bool
	turn float64 // of the camera round the cloud, beyond its own motion
}

func newCloudscape(t testing.TB, kind string, screen *ebiten.Image) *cloudscape {
	c := &cloudscape{sea: kind != "storm"}
	fx, view := new3D(t)
	c.fx, c.cloudBaselines = fx, newCloudBaselines(t, fx, view)
	c.view.Depth = plugin.Depth{Image: ebiten.NewImage(screen.Bounds().Dx(), screen.Bounds().Dy()), Far: 1}
	expect.NoError(t, c.fx.SetLight(components.TimeOfDay(15.5)))
	var err error
	switch kind {
	case "valleys":
		// A thin fog lies in the valleys of a range that climbs to the north, and the ridges are clear.
		look := components.Cumulus()
		look.BillowSize = 100
		_, err = c.fx.AddCloudSea(components.CloudSea{Cloud: look, Layer: components.LayerFunc(components.Area{X: -3000, Y: -3000, Width: 6000, Height: 6000}, 30,
			func(x, z float64) (bottom, top float64) {
				floor, ridge := 420-0.13*z, math.Abs(math.Sin(x/520+1+0.8*math.Sin(z/610)))
				ground := floor + 600*ridge*ridge
				return ground, max(ground, floor+100)
			})})
	case "sea":
		// Valleys and ridges, as over mountains.
		_, err = c.fx.AddCloudSea(components.CloudSea{Layer: components.LayerFunc(components.Area{X: -3000, Y: -3000, Width: 6000, Height: 6000}, 30,
			func(x, z float64) (bottom, top float64) {
				ground := 700 * math.Pow(0.5+0.5*math.Sin(x/520+1)*math.Cos(z/610+2), 3)
				return ground, ground + 320
			})})
	default:
		_, err = c.fx.AddStorm(components.Supercell())
	}
	expect.NoError(t, err)
	return c
}

func (c *cloudscape) draw(screen *ebiten.Image, method drawer) {
	bearing := c.turn + 0.02*c.fx.Time()
	out := components.Vec{math.Sin(bearing), 0, math.Cos(bearing)}
	c.view.Camera = components.Camera{Eye: out.Mul(5600), Target: components.Vec{0, 1700, 0}}
	if c.sea {
		c.view.Camera = components.Camera{Eye: out.Mul(2300).Add(components.Vec{0, 1150, 0}), Target: components.Vec{0, 400, 0}}
	}
	method(screen)
}

func (c *cloudscape) shot(screen *ebiten.Image, method drawer) *image.RGBA {
	screen.Clear()
	c.draw(screen, method)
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
		"sea/quality=reference", "sea/quality=default", "sea/quality=default/march=box", "sea/quality=default/march=hull",
		"valleys/quality=default", "valleys/quality=default/march=box", "valleys/quality=default/march=hull",
		"sea/quality=default/march=even-hull", "sea/quality=default/march=even-box",
	} {
		b.Run("kind="+name, func(b *testing.B) {
			r, kind, choice := newRig(b), strings.Split(name, "/")[0], name[strings.LastIndex(name, "=")+1:]
			c := newCloudscape(b, kind, r.screen)
			plain, method := c.reference(referenceStrides), c.view.DrawWeather
			switch choice {
			case "reference":
				method = plain
			case "low":
				c.view.Quality = plugin.QualityLow
			case "high":
				c.view.Quality = plugin.QualityHigh
			case "box", "hull", "even-hull", "even-box":
				method = c.march(strings.HasSuffix(choice, "hull"), !strings.HasPrefix(choice, "even"))
			}
			r.time(b, func() {
				c.fx.Update(1.0 / 60)
				c.draw(r.screen, method)
			})
			if choice == "reference" {
				converged, _ := psnr(c.shot(r.screen, plain), c.shot(r.screen, c.reference(2*referenceStrides)))
				short, _ := psnr(c.shot(r.screen, plain), c.shot(r.screen, c.reference(referenceStrides/2)))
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

func TestTheHullIsUsedOnThinCloudAloneAndLosesNoneOfIt(t *testing.T) {
	screen := ebiten.NewImage(480, 270)
	defer screen.Deallocate()
	for kind, pays := range map[string]bool{"valleys": true, "sea": false} {
		c := newCloudscape(t, kind, screen)
		c.fx.Update(7)
		expect.Equal(t, kind+" has a hull", cloud.HullPays(c.frame.Clouds[0]), pays)
		_, bounded := psnr(c.shot(screen, c.march(true, true)), image.NewRGBA(screen.Bounds()))
		_, whole := psnr(c.shot(screen, c.march(false, true)), image.NewRGBA(screen.Bounds()))
		expect.Near(t, kind+": its cover over that of the whole box", bounded/whole, 1, 0.02)
	}
}

// At 1920×1080 Squall marches one ray in every 4×4 pixels and enlarges them. The reference is too slow for
// a whole picture on a software renderer, so it draws a sample of the rows.
func TestCloudsAt1080pAreNearTheReferenceAndTheHullLosesNothing(t *testing.T) {
	const every, band = 60, 2 // rows; an even band is drawn in whole quads of fragments
	screen := ebiten.NewImage(1920, 1080)
	defer screen.Deallocate()
	var rows []image.Rectangle
	for y := every / 2; y < 1080; y += every + band { // which falls at either place between the rays
		rows = append(rows, image.Rect(0, y, 1920, y+band))
	}
	sampled := func(picture *image.RGBA) *image.RGBA {
		return gputest.Paint(1920, band*len(rows), func(x, y int) color.RGBA { return picture.RGBAAt(x, rows[y/band].Min.Y+y%band) })
	}
	for _, kind := range []string{"storm", "sea"} {
		c := newCloudscape(t, kind, screen)
		c.fx.Update(7)
		own := c.shot(screen, c.view.DrawWeather)
		quality, cover := psnr(sampled(own), sampled(c.shot(screen, c.reference(referenceStrides, rows...))))
		t.Logf("%s: %.1f dB over %.0f%% of the screen", kind, quality, 100*cover)
		expect.Over(t, "PSNR", quality, 32)
		expect.Over(t, "share of the screen", cover, 0.5)
		if c.sea {
			bounded, _ := psnr(own, c.shot(screen, c.march(true, true)))
			expect.Over(t, "PSNR against the march within the hull", bounded, 34)
		}
	}
}
