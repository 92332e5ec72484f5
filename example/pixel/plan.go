package pixel

import (
	"image"
	"math"

	"github.com/squall/squall/example/art"
)

// The village's size, in its pixels.
const (
	Width  = 320
	Height = 180
)

// The fall, where the stream goes over the cliff.
const (
	FallX     = 72
	FallWidth = 22
	LipY      = 40
	FootY     = 68
)

// cliffAt returns the top and the foot of the cliff in a column. It runs out towards the houses.
func cliffAt(x int) (top, foot int) {
	away := math.Max(math.Abs(float64(x-FallX))-FallWidth/2-2, 0)
	top = LipY + int(math.Min(away/8, 1)*(9*noise(x/4*4, 0, 13, 1)-4)-math.Pow(math.Max(float64(x-112), 0), 2)/22)
	return top, top + FootY - LipY - 2
}

// InStream reports whether a pixel is of the water over the cliff.
func InStream(x, y int) bool {
	up := float64(LipY - y)
	middle := FallX - 15*math.Pow(math.Sin(up/26), 2)
	return y < LipY && math.Abs(float64(x)+0.5-middle) < FallWidth/2+up/16*(0.4+math.Sin(up/6))
}

// pondDistance returns about how many pixels a place is inside the pond.
func pondDistance(x, y int) float64 {
	inside := 0.0
	for _, pool := range [...][4]float64{{72, 84, 34, 24}, {98, 116, 46, 26}, {176, 127, 68, 32}, {250, 124, 52, 29}, {296, 152, 36, 20}, {330, 172, 30, 20}} {
		offset := art.Point{(float64(x) - pool[0]) / pool[2], (float64(y) - pool[1]) / pool[3]}
		inside += math.Exp((1 - offset.Len()) * pool[3] / 4)
	}
	return 4*math.Log(inside) + 3*noise(x, y, 15, 12) - 1.5
}

// InPond reports whether a pixel is of the water under it.
func InPond(x, y int) bool {
	_, foot := cliffAt(x)
	return y >= foot && pondDistance(x, y) > 0
}

// Current returns the pond's, in metres a second: out from under the fall, and away at the far corner.
func Current(x, y float64) art.Point {
	fromFall, toCorner := art.Point{x - FallX, y - FootY + 14}, art.Point{Width + 20 - x, Height + 12 - y}
	return fromFall.Normalize().Mul(1.3 * math.Exp(-fromFall.Len()/32)).Add(toCorner.Normalize().Mul(1.5 * math.Exp(-toCorner.Len()/38)))
}

// house is one with its ridge along the screen. walls is its front.
type house struct {
	walls image.Rectangle
	roof  [3]ink // light, middle and shade
	// front is its door and its windows, from the left.
	front string
}

func houses() []house {
	return []house{
		{image.Rect(142, 61, 200, 87), [3]ink{tileLight, tile, tileShade}, "wdw"},
		{image.Rect(226, 57, 300, 85), [3]ink{slateLight, slate, slateShade}, "wwdw"},
	}
}

func (h *house) bay(i int) int { return h.walls.Min.X + h.walls.Dx()*(2*i+1)/(2*len(h.front)) }

// Eaves returns what the roofs keep dry.
func Eaves() (dry []image.Rectangle) {
	for _, h := range houses() {
		dry = append(dry, image.Rect(h.walls.Min.X-4, h.walls.Min.Y+2, h.walls.Max.X+4, h.walls.Max.Y+4))
	}
	return append(dry, image.Rect(Jetty().Min.X-13, shelterFoot-22, Jetty().Max.X+13, shelterFoot+6))
}

// Jetty returns its deck. A small roof stands over it.
func Jetty() image.Rectangle { return image.Rect(264, 92, 278, 136) }

// shelterFoot is where the posts of that roof stand.
const shelterFoot = 124

// Light is a lantern or a window.
type Light struct {
	Foot    image.Point
	Height  int
	Lantern bool
}

// Lights returns them all.
func Lights() []Light {
	lights := []Light{{image.Pt(124, 92), 17, true}, {image.Pt(212, 95), 17, true}, {image.Pt(Jetty().Max.X+11, shelterFoot-2), 13, false}}
	for _, h := range houses() {
		for i, part := range h.front {
			if part == 'w' {
				lights = append(lights, Light{Foot: image.Pt(h.bay(i), h.walls.Max.Y), Height: 13})
			}
		}
	}
	return lights
}

// Boulders returns the feet of those that stand in the water.
func Boulders() []image.Point { return []image.Point{{50, 92}, {104, 104}, {232, 146}} }

// Walkable reports whether the hero can stand at a pixel.
func Walkable(at image.Point) bool {
	_, foot := cliffAt(at.X)
	return at.In(image.Rect(6, 0, Width-6, Height)) && at.Y > foot+4 && (at.X < 136 && at.Y > 60 || at.Y > 90) && !at.In(Jetty().Inset(-5))
}
