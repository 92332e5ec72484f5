package editor

import (
	"fmt"
	"image"
	"math"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/squall/squall/components"
	"github.com/squall/squall/internal/testutil/expect"
	"github.com/squall/squall/scene"
	"github.com/squall/squall/systems"
)

func TestAWatersDepthAndLevelReachTheWorld(t *testing.T) {
	for _, start := range []string{fromAbove, onLand} {
		a := begin(t, start)
		a.addRect("Water", 4, 4, 14, 10)
		a.slide("Shelf width (m)", -1)
		a.enter("Depth (m)", "7")
		a.enter("Level (m)", "-0.5")
		sample, _ := a.fx.Sample(a.camera.join(a.spot(4.5, 7), 0))
		expect.Near(t, "depth by the bank, in metres", sample.Depth, 6.5, 0.01)
	}
}

func TestASpringMakesItsWaterFlowAndFillsIt(t *testing.T) {
	inEverySpace(t, func(a *author) {
		volume := func() float64 { return a.fx.VolumeIn(components.Area{X: -1000, Y: -1000, Width: 2000, Height: 2000}) }
		a.addRect("Water", 4, 6, 10, 10)
		a.push("Spring")
		if a.camera.sideOn() {
			a.drag(a.at(7, 4))
		} else {
			a.drag(a.at(7, 8))
		}
		a.expectStatus("set Flows on water 1")
		a.enter("Rate (m³/s)", "2")
		a.key(ebiten.KeySpace)
		before := volume()
		for range 60 {
			a.tick(input{})
		}
		expect.Near(t, "m³ in a second", volume()-before, 2, 0.1)
		a.key(ebiten.KeySpace)
		expect.Near(t, "m³ after a restart", volume(), before, 0.01)

		a.chord(ebiten.KeyZ)
		a.chord(ebiten.KeyZ)
		expect.Equal(t, "one undo takes both back", len(a.scene.Springs) == 0 && !a.scene.Waters[0].Flows, true)

		a.push("Spring")
		a.drag(a.at(16, 8))
		a.expectStatus("it is in no water")
		a.drag(a.at(16, 8), a.at(7, 8))
		a.push("Set Flows on water 1")
		expect.Equal(t, "it has somewhere to pour", a.flowsAt(a.scene.Springs[0].Position), true)
	})
}

func TestFlowingWaterLiesStillWhileItIsReshaped(t *testing.T) {
	a := begin(t, fromAbove)
	a.addRect("Water", 4, 4, 8, 8)
	a.push("Flows")
	a.down(a.at(8, 8))
	a.hover(a.at(12, 10))
	a.expectWet(true, point{11, 9})
	during := a.added.Waters[0].Get().Flows
	a.chord(ebiten.KeyS)
	a.up()
	expect.Equal(t, "flows during, after and on disk", [3]bool{during, a.added.Waters[0].Get().Flows, a.onDisk().Waters[0].Flows}, [3]bool{false, true, true})
	a.expectWet(true, point{11, 9})
}

func TestASpringInAnEndlessSeaSaysWhyItIsIdle(t *testing.T) {
	a := openScene(t, &scene.Scene{Waters: []components.Water{{Shape: components.Everywhere()}}})
	a.push("Spring")
	a.drag(a.at(5, 5))
	a.expectStatus("added a spring, but it does nothing")
	a.expectStatus("is endless")
}

func TestACapturedFloodStartsAfreshOnlyWhenItsStartIsEdited(t *testing.T) {
	world, err := systems.NewWorld(&systems.Options{})
	expect.NoError(t, err)
	_, err = world.AddWater(components.Water{Shape: components.Rect(64, 64, 128, 128), Flows: true})
	expect.NoError(t, err)
	expect.NoError(t, world.Pour(components.Vec{128, 128}, 3))
	world.Update(0.1)
	var captured scene.Scene
	captured.Capture(world)
	a := openScene(t, &captured)
	a.drag(a.at(4, 4))
	a.push("Look", "Lava", "Item")
	expect.Equal(t, "has contents", a.scene.Waters[0].Contents != components.Contents{}, true)
	a.drag(a.at(6, 6), a.at(9, 6))
	expect.Equal(t, "contents", a.scene.Waters[0].Contents, components.Contents{})
	a.expectWet(true, point{8, 4})
}

func TestAFallHasAWidthAndADrop(t *testing.T) {
	inEverySpace(t, func(a *author) {
		metre := a.metre()
		a.push("Fall")
		a.drag(a.at(10, 6), a.at(10, 9))
		a.enter("Width", fmt.Sprint(4*metre))
		a.enter("Drop", fmt.Sprint(2*metre))
		a.slide("Rate (m³/s)", 2)
		live := *a.added.Waterfalls[0].Get()
		drop := live.Foot.Y() - live.Lip.Y()
		if a.camera.in3D() {
			drop = -drop
		}
		expect.Equal(t, "width, drop and rate", [3]float64{live.Width / metre, drop / metre, live.Rate}, [3]float64{4, 2, 10})

		_, _, ends := a.fallFrame(a.chosen)
		a.drag(a.pixelOf(ends[1]), a.pixelOf(ends[1].Add(ends[1].Sub(live.Lip).Mul(0.5))))
		expect.Near(t, "the dragged width", a.scene.Waterfalls[0].Width/metre, 6, 0.2)
		a.expectRefused("Waterfall.Foot", func() { a.enter("Drop", "-1") })
		a.expectRefused("Width", func() { a.enter("Width", "0") })

		a.push("Fall")
		a.drag(a.at(16, 6))
		expect.Equal(t, "falls after a click alone", len(a.scene.Waterfalls), 2)
	})
}

func TestALampHasAColourAndARadius(t *testing.T) {
	inEverySpace(t, func(a *author) {
		a.push("Lamp")
		a.drag(a.at(10, 8))
		a.enter("Color", "#102030")
		a.push("Color")
		a.slide("Blue", 1)
		at := a.scene.Lamps[0].Position
		a.drag(a.pixelOf(at.Add(components.Vec{3 * a.metre()})), a.pixelOf(at.Add(components.Vec{5 * a.metre()})))
		a.enter("X", "3")
		live := *a.added.Lamps[0].Get()
		expect.Equal(t, "colour", live.Color, rgb(0x10, 0x20, 255))
		expect.Near(t, "radius", live.Radius, 5, 0.1)
		expect.Equal(t, "position", live.Position, components.Vec{3, at[1], at[2]})
	})
}

func TestBadTypingIsRefused(t *testing.T) {
	a := begin(t, fromAbove)
	a.addRect("Water", 4, 4, 14, 10)
	for _, bad := range [][3]string{
		{"Depth (m)", "deep", "type a number"}, {"Depth (m)", "NaN", "type a number"}, {"Depth (m)", "-2", "deepest"},
		{"X", "1e300", "Position"}, {"Size across", "0", "Width"},
	} {
		a.expectRefused(bad[2], func() { a.enter(bad[0], bad[1]) })
	}
	a.push("Look")
	a.expectRefused("rrggbb", func() { a.enter("DeepColor", "blue") })
	a.expectRefused("Material.Foam is 2: use a number from 0 to 1", func() { a.enter("Foam", "2") })

	// Keys that are typed are not commands, and a save takes what has been typed.
	a.drag(middle(a.find("Foam", textBox).box))
	a.tick(input{keys: []ebiten.Key{ebiten.KeyDigit2}, typed: []rune("0.25")})
	a.key(ebiten.KeyBackspace)
	a.chord(ebiten.KeyS)
	expect.Equal(t, "saved foam", a.onDisk().Waters[0].Material.Foam, 0.2)
	expect.Equal(t, "mode", a.mode, selectMode)
}

// Each slider of each tab is dragged past both ends, with each kind chosen.
func TestNoSliderCanBeDraggedToAValueThatIsRefused(t *testing.T) {
	inEverySpace(t, func(a *author) {
		a.addEverything()
		tried := 0
		sweep := func() {
			for i := 0; i < len(a.widgets); i++ {
				if w := a.widgets[i]; w.look == slider {
					for _, x := range []int{0, a.size.X} {
						a.drag(middle(w.box), image.Pt(x, 0))
						expect.Equal(t, w.label+" warns "+a.status, a.warning, false)
					}
					tried++
				}
			}
		}
		for range itemsOf(a.scene) {
			a.key(ebiten.KeyTab)
			sweep()
		}
		for _, tab := range []string{"Look", "Sea", "Sky", "Sun"} {
			a.push(tab)
			sweep()
		}
		expect.Over(t, "sliders", float64(tried), 20)
	})
}

func TestTidyLeavesNoNegativeZero(t *testing.T) {
	expect.Equal(t, "sign", math.Signbit(tidy(-1e-9)), false)
}
