package editor

import (
	"fmt"
	"image"
	"image/color"
	"math"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/squall/squall/components"
	"github.com/squall/squall/internal/testutil/expect"
	"github.com/squall/squall/internal/testutil/gputest"
	"github.com/squall/squall/scene"
)

type point = components.Point

func (a *author) addPolygon(tool string, points ...point) {
	a.t.Helper()
	a.push(tool, "Polygon")
	for _, p := range points {
		a.drag(a.at(p[0], p[1]))
	}
	a.key(ebiten.KeyEnter)
}

func TestRectanglesAreDraggedOutMovedResizedAndDeleted(t *testing.T) {
	inEverySpace(t, func(a *author) {
		a.addRect("Water", 10, 9, 4, 4)
		a.expectWet(true, point{4.3, 4.3}, point{9.7, 8.7})
		a.expectWet(false, point{3.7, 5}, point{10.3, 5}, point{7, 9.3})

		a.drag(a.at(6, 7), a.at(8, 7), a.at(9, 8))
		a.expectWet(true, point{7.3, 5.3}, point{12.7, 9.7})
		a.expectWet(false, point{6.7, 7}, point{9, 4.7})

		a.drag(a.at(13, 10), a.at(16, 12))
		a.drag(a.at(7, 8.5), a.at(9, 3)) // a side's handle goes only one way
		a.expectWet(true, point{15.7, 11.7}, point{9.3, 5.3})
		a.expectWet(false, point{8.7, 7}, point{12, 4.7})

		a.key(ebiten.KeyDelete)
		a.expectWet(false, point{12, 8})
		expect.Equal(t, "steps", len(a.undo), 5)
	})
}

func TestAClickChoosesTheTopmostAndMovesNothing(t *testing.T) {
	inEverySpace(t, func(a *author) {
		a.addRect("Water", 2, 3, 16, 12)
		a.push("Solid", "Circle")
		a.drag(a.at(10, 8), a.at(12, 8))
		a.push("Lamp")
		a.drag(a.at(5, 10))
		torch, before := a.pixelOf(a.scene.Lamps[0].Position), a.scene
		for _, click := range []struct {
			at   image.Point
			want item
		}{{a.at(10.5, 8.5), item{solid, 0}}, {a.at(13.5, 11), item{water, 0}}, {torch, item{lamp, 0}}, {a.at(19, 11), item{}}} {
			a.drag(click.at, click.at.Add(image.Pt(2, 1)))
			expect.Equal(t, "chosen", a.chosen, click.want)
		}
		expect.Equal(t, "the scene", a.scene, before)
		a.expectWet(false, point{11.7, 8}, point{10, 6.3}, point{11.2, 9.2})
		a.expectWet(true, point{12.4, 8}, point{11.8, 9.8})

		// Shift drags what is chosen from under what covers it.
		a.key(ebiten.KeyTab)
		a.hand.At, a.hand.Pressed, a.hand.Held = a.at(10.5, 8.5), true, true
		a.tick(input{shift: true})
		a.hover(a.at(13.5, 8.5))
		a.up()
		a.expectWet(true, point{18, 10})
	})
}

func TestWhatIsDroppedStaysThoughThePointerGoesOnInTheSameTick(t *testing.T) {
	a := begin(t, fromAbove)
	a.addRect("Water", 2, 3, 8, 9)
	a.down(a.at(4, 5))
	a.hover(a.at(9, 5))
	a.hand.At = a.at(16, 5)
	a.up()
	a.expectWet(true, point{7.5, 6}, point{12.5, 6})
	a.expectWet(false, point{6.5, 6}, point{16, 6})
}

func TestAPolygonsPointsAreDraggedInsertedAndDeleted(t *testing.T) {
	inEverySpace(t, func(a *author) {
		a.addPolygon("Water", point{4, 4}, point{14, 4}, point{14, 10})
		a.expectWet(true, point{13, 8})
		a.expectWet(false, point{5, 9})

		a.drag(a.at(9, 7), a.at(4, 10))
		a.expectWet(true, point{5, 9})
		a.drag(a.at(14, 10), a.at(18, 12))
		a.expectWet(true, point{16, 11})
		a.key(ebiten.KeyDelete)
		a.expectWet(false, point{13, 8})
		a.expectWet(true, point{5, 9})

		a.drag(a.at(4, 10))
		a.expectRefused("needs three points", func() { a.key(ebiten.KeyDelete) })
		a.enter("Size across", fmt.Sprint(15*a.metre()))
		a.expectWet(true, point{17, 4.3})
	})
}

func TestEdgesThatCrossAreRefused(t *testing.T) {
	inEverySpace(t, func(a *author) {
		a.expectRefused("crosses", func() { a.addPolygon("Water", point{4, 4}, point{14, 4}, point{4, 10}, point{14, 10}) })
		// The points are kept, to be mended.
		a.key(ebiten.KeyBackspace, ebiten.KeyBackspace)
		a.drag(a.at(14, 10))
		a.drag(a.at(4, 10))
		a.drag(a.at(4, 4))
		a.expectWet(true, point{5, 7}, point{13, 7})
		a.expectRefused("crosses", func() { a.drag(a.at(4, 4), a.at(17, 7)) })
		a.expectRefused("no area", func() { a.addRect("Solid", 5, 5, 5, 9) })
	})
}

func TestCellsArePaintedInEveryDirectionAndErased(t *testing.T) {
	inEverySpace(t, func(a *author) {
		a.push("Water", "Paint")
		a.drag(a.at(10.25, 8.25), a.at(15.25, 8.25))
		a.drag(a.at(10.25, 8.25), a.at(10.25, 4.25), a.at(3.25, 4.25))
		a.expectWet(true, point{15.25, 8.25}, point{12.75, 8.25}, point{10.25, 6.25}, point{3.25, 4.25})
		a.expectWet(false, point{12, 6}, point{16.25, 8.25}, point{2.75, 4.25})
		expect.Equal(t, "waters and steps", [2]int{len(a.scene.Waters), len(a.undo)}, [2]int{1, 2})

		a.key(ebiten.KeyX)
		a.drag(a.at(10.25, 6.25))
		a.expectWet(false, point{10.25, 6.25})
		a.expectWet(true, point{10.25, 7.25})

		a.enter("Cells across", "40")
		a.drag(a.at(10, 6))
		expect.Equal(t, "waters once all is erased", len(a.scene.Waters), 0)
		a.chord(ebiten.KeyZ)
		a.expectWet(true, point{10.25, 7.25})
	})
}

func TestSnapPutsCornersOnTheGrid(t *testing.T) {
	a := begin(t, fromAbove)
	a.push("Snap")
	a.addRect("Water", 2.1, 2.9, 7.4, 6.2)
	a.drag(a.at(4, 4), a.at(5.1, 4.4))
	expect.Equal(t, "bounds", boxAround(a.extentOf(a.chosen)...), box{point{96, 112}, point{272, 208}})
}

func TestATurnedSolidIsPickedAndResizedAlongItsOwnSides(t *testing.T) {
	inEverySpace(t, func(a *author) {
		a.addRect("Water", 2, 1, 18, 12)
		a.addRect("Solid", 7, 6, 13, 8)
		a.enter("Heading", "0.6435") // its long side runs along (4, 3)
		a.expectWet(false, point{12, 8.5})
		a.expectWet(true, point{12.5, 6.3})
		a.key(ebiten.KeyEscape)
		a.drag(a.at(12, 8.5))
		a.drag(a.at(12.4, 8.8), a.at(14.8, 10.6))
		a.expectWet(false, point{14.4, 10.3}, point{8, 5.5})
	})
}

func TestTheLifterRaisesAWaterIn3D(t *testing.T) {
	a := begin(t, onLand)
	a.addRect("Water", 6, 4, 14, 10)
	handles := a.handles()
	grip := a.pixelOf(handles[len(handles)-1].at)
	a.drag(grip, grip.Sub(image.Pt(0, 50)))
	height := a.scene.Waters[0].Position.Y()
	expect.Over(t, "height", height, 1)

	// A fall from it to the ground has its lip there.
	a.push("Fall")
	a.drag(a.pixelOf(a.camera.join(a.spot(10, 9.8), height)), a.at(10, 12))
	expect.Equal(t, "heights of lip and foot", [2]float64{a.scene.Waterfalls[0].Lip.Y(), a.scene.Waterfalls[0].Foot.Y()}, [2]float64{height, 0})

	a.camera.flight.Pitch = 0.5
	a.push("Lamp")
	a.expectRefused("sky", func() { a.drag(middle(a.canvas)) })
}

func TestShapesFromAFileAreEditedAsWhatTheyAre(t *testing.T) {
	disc := gputest.Paint(32, 32, func(x, y int) color.RGBA {
		if math.Hypot(float64(x)-15.5, float64(y)-15.5) < 14 {
			return gray(255)
		}
		return gray(0)
	})
	hole := []point{{64, 64}, {128, 64}, {96, 128}}
	bed := components.DepthFunc(components.Area{Width: 256, Height: 256}, 32, func(_, _ float64) float64 { return 2 })
	a := openScene(t, &scene.Scene{Waters: []components.Water{
		{Shape: components.Polygon(box{high: point{192, 192}}.corners(), hole)},
		{Shape: components.Mask(disc, components.Area{X: 256, Width: 256, Height: 256})},
		{Shape: components.Cells(2, 2, 32, func(_, _ int) bool { return true }), Position: components.Vec{64, 256}, Depth: bed},
	}})
	a.drag(a.at(3, 2.8))
	expect.Equal(t, "chosen in a hole", a.chosen, item{})
	a.drag(a.at(1, 1))
	a.drag(a.at(3, 4))
	a.key(ebiten.KeyDelete)
	a.expectWet(true, point{3, 2.8})

	a.drag(a.at(8.3, 0.3))
	expect.Equal(t, "chosen in a mask's dry corner", a.chosen, item{})
	a.drag(a.at(12, 4))
	a.key(ebiten.KeyX)
	a.enter("Cells across", "4")
	a.drag(a.at(12, 4))
	a.expectWet(false, point{12, 4})
	a.expectWet(true, point{14, 4})
	expect.Equal(t, "the outline has the hole", a.holds(a.chosen, a.spot(12, 4)), false)

	a.key(ebiten.KeyEscape, ebiten.KeyC)
	a.enter("Cells across", "1")
	a.expectRefused("its bed", func() { a.drag(a.at(2.5, 8.5), a.at(0.5, 8.5)) })
	a.drag(a.at(3.5, 8.5), a.at(5.5, 8.5))
	a.expectWet(true, point{5.5, 8.5})
	expect.Equal(t, "its bed", a.scene.Waters[2].Depth.At(point{}), 2)
}

func TestOpenEdgesSurviveAResize(t *testing.T) {
	a := begin(t, fromAbove)
	a.addRect("Water", 4, 4, 8, 8)
	a.push("Open edges")
	a.drag(a.at(8, 8), a.at(10, 9))
	a.expectWet(true, point{100, 100})
	a.key(ebiten.KeyEscape)
	a.drag(a.at(18, 2)) // it is chosen wherever it shows
	a.push("Open edges")
	a.expectWet(true, point{9.8, 8.8})
	a.expectWet(false, point{10.2, 8.8})
}
