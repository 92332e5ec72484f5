package plugin_test

import (
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	c "github.com/squall/squall/components"
	"github.com/squall/squall/internal/frame"
	"github.com/squall/squall/internal/opaque"
	"github.com/squall/squall/internal/testutil/ecsdouble"
	"github.com/squall/squall/internal/testutil/expect"
	"github.com/squall/squall/internal/testutil/gputest"
	"github.com/squall/squall/plugin"
	"github.com/squall/squall/store"
)

// gremlin adds, edits and removes every kind of component at random.
type gremlin struct {
	*rand.Rand
	fx *plugin.Plugin
}

func (g *gremlin) number() float64 {
	hostile := [...]float64{math.NaN(), math.Inf(1), math.Inf(-1), 0, 0, -1, 1, 1e-300, 1e-9, 1e-3, 0.5, 50, 1e3, 1e6, 1e12, -1e12, math.MaxFloat64}
	return hostile[g.IntN(len(hostile))]
}

func (g *gremlin) place() c.Vec {
	return c.Vec{g.Float64()*60 - 10, g.Float64()*60 - 30, g.Float64()*60 - 30}
}

// spoil sets one number, somewhere in a value, to a hostile one.
func (g *gremlin) spoil(v reflect.Value) {
	switch v.Kind() {
	case reflect.Float64:
		v.SetFloat(g.number())
	case reflect.Int:
		v.SetInt(g.Int64N(9) - 2)
	case reflect.Bool:
		v.SetBool(!v.Bool())
	case reflect.Array, reflect.Slice:
		if v.Len() > 0 {
			g.spoil(v.Index(g.IntN(v.Len())))
		}
	case reflect.Struct:
		if field := v.Field(g.IntN(v.NumField())); field.CanSet() {
			g.spoil(field)
		}
	default:
	}
}

// meddle keeps a few components in a store, so that none is refused on the way in.
func meddle[T any](g *gremlin, in store.Store[T], most int, fresh func() T) {
	var ids []store.ID
	in.Each(func(id store.ID, _ *T) { ids = append(ids, id) })
	switch choice := g.IntN(5); {
	case len(ids) == 0 || choice == 0 && len(ids) < most:
		in.Add(fresh())
	case choice == 1:
		in.Remove(ids[g.IntN(len(ids))])
	case choice == 2:
		*in.Get(ids[g.IntN(len(ids))]) = fresh()
	default:
		g.spoil(reflect.ValueOf(in.Get(ids[g.IntN(len(ids))])).Elem())
	}
}

func (g *gremlin) shape() c.Shape {
	speckles := gputest.Paint(12, 8, func(_, _ int) color.RGBA { return grey(uint8(g.IntN(2) * 255)) })
	grid := [...]c.Shape{
		c.Cells(9, 5, 4, func(_, _ int) bool { return g.IntN(3) > 0 }),
		c.Mask(speckles, c.Area{X: -5, Y: -9, Width: 40, Height: 30}),
		c.Tiles(9, 5, 4, c.NewTileSet(speckles, 4, nil), func(_, _ int) c.Tile { return c.Tile(g.IntN(7)) }),
	}[g.IntN(3)]
	return [...]c.Shape{c.Everywhere(), c.Rect(0, -9, 40, 30), grid, grid, grid.WithOpenEdges(), c.Rect(0, 0, g.number(), 3)}[g.IntN(6)]
}

// dig edits a cell of some water or solid, and paints on beds.
func (g *gremlin) dig() {
	edit := func(shape *c.Shape) {
		if g.IntN(2) == 0 {
			*shape, _ = shape.WithCell(g.IntN(11)-1, g.IntN(6), g.IntN(2) == 0)
		}
	}
	g.fx.Stores().Water.Each(func(_ store.ID, water *c.Water) {
		edit(&water.Shape)
		water.Depth, _ = water.Depth.Painted(c.Brush{Stroke: c.Stroke(g.IntN(5)), Radius: g.number(), Amount: g.number()})
	})
	g.fx.Stores().Solid.Each(func(_ store.ID, solid *c.Solid) { edit(&solid.Shape) })
}

func (g *gremlin) shelter() c.Shelter {
	shelter := c.Shelter{Shape: g.shape(), Position: g.place(), Height: float64(g.IntN(2) * 20), Dry: g.IntN(2) == 0}
	g.fx.Stores().Body.Each(func(id store.ID, _ *c.Body) {
		if g.IntN(4) == 0 {
			shelter.On = id
		}
	})
	return shelter
}

func (g *gremlin) water() c.Water {
	area := c.Area{X: -10, Y: -20, Width: 50, Height: 40}
	w := c.Water{Position: c.Vec{g.Float64() * 9}, Sea: c.Sea{WindSpeed: [...]float64{0, 4, 8, 20}[g.IntN(4)]}}
	w.Shape, w.Level, w.Sharp = g.shape(), float64(g.IntN(5)-2)*float64(g.IntN(2))/2, g.IntN(4) == 0
	w.Sea.Swell.Height = float64(g.IntN(4) / 3 * 2)
	w.Flows, w.Rainfall = g.IntN(3) == 0, float64(g.IntN(2))/100
	w.Material = [...]c.Material{c.Ocean(), c.Ocean(), c.Swamp(), c.Toon(grey(200), grey(40)), c.Pixel(), c.Overlay(), c.Lava()}[g.IntN(7)]
	if w.Shape != c.Everywhere() && g.IntN(2) == 0 {
		w.Depth = c.DepthFunc(area, 5, func(x, _ float64) float64 { return x/9 + g.Float64() })
		w.Current = c.FlowFunc(area, 9, func(_, _ float64) c.Point { return c.Point{g.Float64(), 1} })
	}
	return w
}

func (g *gremlin) act() {
	stores := g.fx.Stores()
	switch g.IntN(18) {
	case 0:
		meddle(g, stores.Water, 3, g.water)
	case 1:
		meddle(g, stores.Body, 4, func() c.Body {
			return c.Body{Position: g.place(), Size: c.Vec{2, 1, 1}, Heading: g.Float64(), Floats: g.IntN(2) == 0, Velocity: g.place().Mul(0.2)}
		})
	case 2:
		meddle(g, stores.Lightning, 3, func() c.Lightning {
			return c.Lightning{Fractal: c.Fractal{Depth: 3, Forks: 2, Roughness: 1}, Animation: c.Animation{Hold: 9, Loop: g.IntN(3) == 0}, Shapes: []c.BoltShape{
				{Name: "a", Keys: []c.Vec{g.place(), g.place()}}, {Parent: "a", ParentKey: 1, Keys: []c.Vec{g.place(), g.place()}},
			}}
		})
	case 3:
		meddle(g, stores.Storm, 2, smallSupercell)
	case 4:
		meddle(g, stores.CloudSea, 2, func() c.CloudSea {
			layer := c.LayerFunc(c.Area{X: -40, Y: -40, Width: 90, Height: 70}, 4+g.Float64()*80, func(_, _ float64) (float64, float64) { return 2, 2 + float64(g.IntN(9)) })
			layer, _ = layer.Painted(c.Brush{Stroke: c.Stroke(g.IntN(5)), Radius: g.number(), Amount: g.number()})
			return c.CloudSea{Layer: layer, Cloud: c.Cumulus()}
		})
	case 5:
		meddle(g, stores.Weather, 2, func() c.Weather { return c.Weather{Now: c.Blizzard(), Next: c.Downpour(), Remaining: 1} })
	case 6:
		meddle(g, stores.Ripples, 2, func() c.Ripples { return c.Ripples{Capacity: 1 + g.IntN(64)} })
	case 7:
		ripple := c.Ripple{Centre: g.place(), Amplitude: 0.1, Frequency: 5, Speed: 1, Width: 1, Lifetime: 2}
		g.spoil(reflect.ValueOf(&ripple).Elem())
		_ = g.fx.AddRipple(ripple)
	case 8:
		light := c.TimeOfDay(g.Float64() * 24)
		g.spoil(reflect.ValueOf(&light).Elem())
		_ = g.fx.SetLight(light)
	case 9:
		meddle(g, stores.Solid, 3, func() c.Solid {
			return c.Solid{Shape: g.shape(), Position: g.place(), Heading: float64(g.IntN(2)), Height: float64(g.IntN(2) * 20)}
		})
	case 10:
		meddle(g, stores.Shelter, 2, g.shelter)
	case 11:
		g.dig()
	case 12:
		_ = g.fx.SetGravity(g.number())
	case 13:
		meddle(g, stores.Spring, 3, func() c.Spring { return c.Spring{Position: g.place(), Rate: float64(g.IntN(9) - 2)} })
	case 14:
		meddle(g, stores.Waterfall, 2, func() c.Waterfall { return c.Waterfall{Lip: g.place(), Foot: g.place(), Width: 4} })
	case 15:
		_ = g.fx.Pour(g.place(), g.number())
	case 16:
		meddle(g, stores.Lamp, 3, func() c.Lamp { return c.Lamp{Position: g.place(), Color: grey(200)} })
	default:
		g.fx.Splash(g.place(), g.number())
	}
}

func (g *gremlin) draw(view *plugin.View, canvas, depth, sprite *ebiten.Image) {
	area := image.Rect(0, 0, 1+g.IntN(48), 1+g.IntN(32)).Add(image.Pt(g.IntN(9), g.IntN(9)))
	view.GeoM.Reset()
	view.GeoM.Rotate(g.Float64())
	view.Camera, view.Depth, view.PixelArt = c.Camera{}, plugin.Depth{}, plugin.PixelArt{}
	view.Quality = [...]plugin.Quality{plugin.QualityLow, plugin.QualityDefault}[g.IntN(2)] // the first has no lips or spray
	if g.IntN(6) == 0 {
		view.PixelArt = plugin.PixelArt{Size: g.number(), Shades: g.IntN(9)}
	}
	if g.fx.Space().Axes == c.AxesWorld3D && g.IntN(4) > 0 {
		view.Camera = c.Camera{Eye: g.place().Mul(g.Float64()), Target: g.place()}
		if g.IntN(3) == 0 {
			g.spoil(reflect.ValueOf(&view.Camera).Elem())
		}
		if g.IntN(2) == 0 {
			view.Depth = plugin.Depth{Image: depth.SubImage(area).(*ebiten.Image), Far: 99}
		}
	} else if g.IntN(4) == 0 {
		view.GeoM.Scale(g.number(), 1)
	}
	dst := canvas.SubImage(area).(*ebiten.Image)
	view.DrawSky(dst)
	view.MirroredHeight = float64(g.IntN(2))
	view.DrawWater(dst)
	var wader plugin.WadingOptions
	for _, tall := range [2]float64{1, g.number()} {
		wader.GeoM.Scale(1, tall)
		view.DrawWading(dst, sprite, &wader)
	}
	view.DrawWeather(dst)
}

// memoryOnceDry first removes the waters, whose waves and floods take tens of MiB while they last.
func (g *gremlin) memoryOnceDry() (gpu, heap float64) {
	var ids []store.ID
	g.fx.Stores().Water.Each(func(id store.ID, _ *c.Water) { ids = append(ids, id) })
	for _, id := range ids {
		g.fx.Stores().Water.Remove(id)
	}
	g.fx.Update(0)
	return memoryInUse()
}

// sightings notes whether each thing has been in a frame that was drawn, since bad values keep much out.
type sightings map[string]bool

func (s sightings) note(fx *plugin.Plugin) {
	f := opaque.Open(fx.World).Frame
	anyWater := func(is func(*frame.Water) bool) bool { return slices.ContainsFunc(f.Waters, is) }
	for name, there := range map[string]bool{
		"solid": f.Solids.Len() > 0, "dry shelter": f.Dry.Len() > 0, "fall": len(f.Falls) > 0, "lamp": len(f.Lamps) > 0,
		"bolt": len(f.Bolts) > 0, "cloud": len(f.Clouds) > 0, "rain": f.Air.Rain > 0,
		"flowing water": anyWater(func(w *frame.Water) bool { return w.Flowing != nil && w.Flowing.Moving() > 0 }),
		"surf":          anyWater(func(w *frame.Water) bool { return w.Surf.Height > 0 }),
		"gale":          anyWater(func(w *frame.Water) bool { return w.Sea.Wind > 14 && w.Material.Style == c.StyleNatural }),
		"drawn style":   anyWater(func(w *frame.Water) bool { return w.Material.Style != c.StyleNatural }),
	} {
		s[name] = s[name] || there
	}
}

func (s sightings) check(t *testing.T) {
	t.Helper()
	for name, seen := range s {
		if !seen {
			t.Errorf("no frame had any %s", name)
		}
	}
}

// soak runs a world, and draws it through two views of changing sizes every so many ticks.
func soak(t *testing.T, options plugin.Options, ticks, drawEvery int) {
	reports, seen := 0, sightings{}
	options.Cache, options.RippleCapacity, options.OnError = &cache, 64, func(error) { reports++ }
	fx, err := plugin.New(&options)
	expect.NoError(t, err)
	defer fx.Close()
	g, views := gremlin{rand.New(rand.NewPCG(options.Seed, 1)), fx}, [2]*plugin.View{fx.NewView(), fx.NewView()}
	canvas, depth, sprite := ebiten.NewImage(64, 48), ebiten.NewImage(64, 48), ebiten.NewImage(9, 9)
	var early [2]float64
	for tick := 1; tick <= ticks; tick++ {
		if tick%4 == 0 {
			g.act()
		}
		dt := 1.0 / 60
		if tick%997 == 0 {
			dt = min(g.number(), 50)
		}
		fx.Update(dt)
		sample, _ := fx.Sample(g.place())
		sum := sample.Surface.Len() + sample.Normal.Len() + sample.Velocity.Len() + sample.Depth + fx.Flash(c.Vec{})
		if tick%128 == 0 {
			heard := fx.Loudness(g.place())
			sum += heard.Surf + heard.Falls + heard.Rain + fx.VolumeIn(c.Area{Width: 9, Height: 9})
			hit, _ := fx.Raycast(g.place(), g.place())
			sum += hit.Surface.Len() + float64(len(fx.Snapshot().Waters))
		}
		fx.Stores().Body.Each(func(_ store.ID, body *c.Body) {
			if body.Validate() == nil && tick%4 == 3 && body.Floats {
				sum += body.Position.Len() + body.Submerged + body.Acceleration.Len()
			}
		})
		if math.IsNaN(sum) || math.IsInf(sum, 0) {
			t.Fatalf("tick %d: a query gave %v: %+v", tick, sum, sample)
		}
		if tick%drawEvery == 0 {
			g.draw(views[0], canvas, depth, sprite)
			g.draw(views[1], canvas, depth, sprite)
			gputest.NextFrame()
			seen.note(fx)
		}
		if tick == ticks/4 {
			early[0], early[1] = g.memoryOnceDry()
		}
	}
	gpu, heap := g.memoryOnceDry()
	seen.check(t)
	expect.Over(t, "reports", float64(reports), float64(ticks)/200)
	// What is alive at the two moments differs, by a few clouds' grids at most.
	expect.Under(t, "growth of GPU memory, in MiB", (gpu-early[0])/(1<<20), 64)
	expect.Under(t, "growth of the heap, in MiB", (heap-early[1])/(1<<20), 24)
}

func TestSoak(t *testing.T) {
	if testing.Short() {
		t.Skip("is long")
	}
	t.Run("3D", func(t *testing.T) { soak(t, plugin.Options{Space: c.World3D(1), Seed: 1}, 100_000, 700) })
	t.Run("top-down", func(t *testing.T) {
		soak(t, plugin.Options{Space: c.TopDown(2), Seed: 2, Stores: ecsdouble.Stores(ecsdouble.NewWorld())}, 12_000, 240)
	})
	t.Run("side-on", func(t *testing.T) { soak(t, plugin.Options{Space: c.SideOn(2), Seed: 3}, 12_000, 240) })
}
