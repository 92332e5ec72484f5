package components_test

import (
	"fmt"
	"image"
	"math"
	"reflect"
	"slices"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	c "github.com/squall/squall/components"
	"github.com/squall/squall/internal/testutil/expect"
)

func TestMain(m *testing.M) { expect.SeededMain(m) }

type validator interface{ Validate() error }

// poison sets each number in a component to a bad value in turn, so no new field can go unchecked.
func poison(t *testing.T, whole validator, part reflect.Value, name string) {
	switch part.Kind() {
	case reflect.Float64:
		good := part.Float()
		for _, bad := range []float64{math.NaN(), math.Inf(1), math.Inf(-1)} {
			part.SetFloat(bad)
			expect.Error(t, whole.Validate(), fmt.Sprintf("%s is %v: ", name, bad))
		}
		part.SetFloat(good)
	case reflect.Array:
		for i := range part.Len() {
			poison(t, whole, part.Index(i), fmt.Sprintf("%s[%d]", name, i))
		}
	case reflect.Struct:
		for i := range part.NumField() {
			if field := part.Type().Field(i); field.IsExported() && !slices.Contains([]string{"Up", "Submerged", "Force", "Acceleration"}, field.Name) { // those are outputs
				poison(t, whole, part.Field(i), field.Name)
			}
		}
	default:
	}
}

func TestEveryNumberIsChecked(t *testing.T) {
	space, light, ripple := c.SideOn(16), c.Daylight(), ripple(1)
	for _, component := range []validator{
		&c.Lightning{}, &c.Storm{}, &c.CloudSea{}, &c.Weather{}, &c.Spring{}, &c.Waterfall{}, &c.Lamp{},
		&c.Water{Material: c.Pixel()}, &c.Water{Material: c.Overlay()}, &c.Water{Material: c.Lava()}, &c.Water{Material: c.Acid()},
		&space, &light, &c.Camera{Target: c.Vec{1}}, &ripple, &c.Body{}, &c.Solid{}, &c.Shelter{}, &c.Water{}, &c.Water{Material: c.Pond()}, &c.Water{Material: c.Lake()},
		&c.Water{Material: c.Tropical()}, &c.Water{Material: c.Swamp()}, &c.Water{Material: c.Ice()}, &c.Water{Material: c.Ocean()},
	} {
		expect.NoError(t, component.Validate())
		poison(t, component, reflect.ValueOf(component).Elem(), "")
	}
}

func TestConstructorsNameTheFault(t *testing.T) {
	nan, area, pixel := math.NaN(), c.Area{Width: 8, Height: 8}, image.NewGray(image.Rect(0, 0, 1, 1))
	square := []c.Point{{0, 0}, {9, 0}, {9, 9}, {0, 9}}
	always := func(int, int) bool { return true }
	_, notTiles := c.Rect(0, 0, 1, 1).WithCell(0, 0, true)
	_, offMap := c.Cells(2, 2, 1, always).WithCell(2, 0, true)
	for text, err := range map[string]error{
		"Rect.Width is -1":                       c.Rect(0, 0, -1, 1).Err(),
		"Rect.Y is NaN":                          c.Rect(0, nan, 1, 1).Err(),
		"outline has 0 points":                   c.Polygon(nil).Err(),
		"outline has 2 points":                   c.Polygon(square[:2]).Err(),
		"outline has 3 points and no area":       c.Polygon([]c.Point{{0, 0}, {1, 1}, {3, 3}}).Err(),
		"outline[1][0] is NaN":                   c.Polygon([]c.Point{{0, 0}, {nan, 1}, {3, 3}}).Err(),
		"crosses another":                        c.Polygon([]c.Point{{0, 0}, {9, 9}, {9, 0}, {0, 9}}).Err(),
		"holes[0] is outside":                    c.Polygon(square, []c.Point{{20, 0}, {29, 0}, {29, 9}}).Err(),
		"Cells.cols is 8193":                     c.Cells(8193, 1, 1, always).Err(),
		"Cells.size is 0":                        c.Cells(1, 1, 0, always).Err(),
		"isWater is nil":                         c.Cells(1, 1, 1, nil).Err(),
		"needs a tile map":                       notTiles,
		"WithCell.col is 2":                      offMap,
		"Mask.image is nil":                      c.Mask((*image.Gray)(nil), area).Err(),
		"Mask.image is 8193×8193":                c.Mask(image.Rect(0, 0, 8193, 8193), area).Err(),
		"Mask.image is an *ebiten.Image":         c.Mask(ebiten.NewImage(1, 1), area).Err(),
		"Mask.image has no bright":               c.Mask(pixel, area).Err(),
		"Mask.Width is 0":                        c.Mask(pixel, c.Area{}).Err(),
		"HeightMap.image is nil":                 c.HeightMap(nil, area, -1, 1).Err(),
		"so all is land":                         c.HeightMap(pixel, area, 0, 5).Err(),
		"Shelf.deepest is -2":                    c.Shelf(-2, 1).Err(),
		"DepthFunc.step is 0":                    c.DepthFunc(area, 0, math.Hypot).Err(),
		"depthAt(4, 4) is NaN":                   c.DepthFunc(area, 8, func(_, _ float64) float64 { return nan }).Err(),
		"NewNormalMap.image is 0×0":              c.NewNormalMap(image.Rectangle{}).Err(),
		"Water.Shape: Rect.Height is 0":          (&c.Water{Shape: c.Rect(0, 0, 1, 0)}).Validate(),
		"Stream.velocity[1] is NaN":              c.Stream(c.Point{0, nan}).Err(),
		"FlowMap.speed is -1":                    c.FlowMap(pixel, area, -1).Err(),
		"velocityAt(4, 4)[0] is NaN":             c.FlowFunc(area, 8, func(_, _ float64) c.Point { return c.Point{nan} }).Err(),
		"Ripples.Capacity is 65537":              (&c.Ripples{Capacity: 65537}).Validate(),
		"Ripple.Start is -1":                     (&c.Ripple{Start: -1}).Validate(),
		"Space.UnitsPerMetre is 0: use a number": c.TopDown(0).Validate(),
	} {
		expect.Error(t, err, text)
	}
	expect.NoError(t, c.Polygon(append(square, square[0])).Err())
}

func TestVecOfTakesTwoOrThreeElements(t *testing.T) {
	expect.Equal(t, "two", c.VecOf([]float64{1, 2}), c.Vec{1, 2, 0})
	expect.Equal(t, "three", c.VecOf([]float64{1, 2, 3}), c.Vec{1, 2, 3})
}
