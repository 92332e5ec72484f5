package plugin_test

import (
	"errors"
	"image"
	"math"
	"runtime"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	c "github.com/squall/squall/components"
	"github.com/squall/squall/internal/testutil/expect"
	"github.com/squall/squall/internal/testutil/gputest"
	"github.com/squall/squall/plugin"
)

func errorOf[T any](_ T, err error) error { return err }

// addEverything makes a stormy beach beside a flooded field and two pools, in metres. Each is large enough for its work to be shared
// among cores.
func (s *stage) addEverything(t *testing.T) (move func()) {
	t.Helper()
	at := func(x, y, up float64) c.Vec {
		switch s.Space().Axes {
		case c.AxesWorld3D:
			return c.Vec{x, up, y}
		case c.AxesSideOn:
			return c.Vec{x, -up}
		default:
			return c.Vec{x, y, up}
		}
	}
	beach, field := c.Area{Width: 70, Height: 60}, c.Area{X: -98, Width: 96, Height: 96}
	gate, noGate := s.AddSolid(c.Solid{Shape: c.Rect(0, -1, 4, 3), Position: at(45, 30, 0)})
	boat, noBoat := s.AddBody(c.Body{Position: at(50, 20, 0), Size: c.Vec{5, 2, 2}})
	expect.NoError(t, errors.Join(noGate, noBoat,
		errorOf(s.AddWater(c.Water{
			Shape: c.Rect(0, 0, beach.Width, beach.Height), Material: c.Ocean(), Sea: c.Sea{WindSpeed: 18, Fetch: 9000},
			Depth:   c.DepthFunc(beach, 1, func(x, _ float64) float64 { return x/9 - 1 }),
			Current: c.FlowFunc(beach, 9, func(x, _ float64) c.Point { return c.Point{0, x / 70} }),
		})),
		errorOf(s.AddWater(c.Water{
			Shape: c.Rect(field.X, 0, field.Width, field.Height), Flows: true, Rainfall: 0.01,
			Depth: c.DepthFunc(field, 0.25, func(x, y float64) float64 { return 1 + math.Sin(x/3)*math.Cos(y/4) }),
		})),
		errorOf(s.AddWater(c.Water{Shape: c.Rect(72, 0, 9, 9), Material: c.Toon(grey(200), grey(40))})),
		errorOf(s.AddWater(c.Water{Shape: c.Rect(83, 0, 9, 9), Material: c.Pixel()})),
		errorOf(s.AddShelter(c.Shelter{Shape: c.Rect(-1, -0.5, 2, 1), Dry: true, On: boat.ID()})),
		errorOf(s.AddSpring(c.Spring{Position: at(-30, 30, -1), Rate: 9})),
		errorOf(s.AddWaterfall(c.Waterfall{Lip: at(75, 2, 4), Foot: at(76, 3, 0), Width: 2})),
		errorOf(s.AddBody(c.Body{Position: at(-20, 20, 0), Size: c.Vec{1, 1, 1}, Floats: true})),
		errorOf(s.AddLamp(c.Lamp{Position: at(40, 30, 2), Color: grey(255)})),
		errorOf(s.Strike(at(40, 9, 50), at(40, 20, 0))),
		s.SetWeather(c.Tempest(), 0),
	))
	return func() {
		gate.Get().Heading, boat.Get().Position = s.Time(), at(50+3*s.Time(), 20, 0)
		for i := range 12 {
			s.Splash(at(float64(i*11-60), 10+40*math.Sin(9*s.Time()), 0), 2)
		}
	}
}

// This is what `make race-short` runs: every component, with all the work that goes to other goroutines.
func TestEverythingIsTheSameOnOneCoreAndOnMany(t *testing.T) {
	for name, space := range map[string]c.Space{"3D": c.World3D(1), "top-down": c.TopDown(1), "side-on": c.SideOn(1)} {
		t.Run(name, func(t *testing.T) {
			play := func(cores int) *image.RGBA {
				defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(cores))
				s, seen := newStage(t, plugin.Options{Space: space}), sightings{}
				move, sprite := s.addEverything(t), ebiten.NewImageFromImage(plain(red()))
				screen := placed(t, s.ground, image.Point{}) // a toon band's edge depends on its place in an atlas
				var wader plugin.WadingOptions
				wader.GeoM.Scale(0.05, 0.1)
				wader.GeoM.Translate(140, 56)
				s.view.GeoM.Translate(70, 20)
				s.view.GeoM.Scale(1.2, 1.2)
				if space.Axes == c.AxesWorld3D {
					s.view.Camera = c.Camera{Eye: c.Vec{66, 6, 34}, Target: c.Vec{0, 0, 26}}
				}
				for tick := 1; tick <= 24; tick++ {
					move()
					if s.Update(1.0 / 60); tick%8 == 0 {
						screen.DrawImage(ebiten.NewImageFromImage(s.ground), nil)
						s.draw(screen)
						s.view.DrawWading(screen, sprite, &wader)
						seen.note(s.Plugin)
					}
				}
				seen.check(t)
				return gputest.Read(screen)
			}
			expect.Equal(t, "worst gap between the pictures", worstGap(play(1), play(4)), 0)
		})
	}
}
