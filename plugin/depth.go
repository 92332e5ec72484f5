package plugin

import (
	"image/color"
	"io/fs"
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/squall/squall/kage"
)

// Depth is how far away the things are that a 3D game has drawn. docs/3d.md has the recipe for tetra3d.
type Depth struct {
	// Image is the size of the target. Each pixel's r + g/255 + b/65025 goes from 0 at Near to 1 at
	// Far, and its alpha is 0 where nothing is drawn. Nil gives no depth.
	Image *ebiten.Image
	// Near and Far are depths along the way the camera looks, in the game's units. They are what 0 and 1
	// stand for, which need not be the camera's planes, so Near may be negative.
	Near, Far float64
}

// Encode returns the pixel for a depth.
func (d Depth) Encode(depth float64) color.RGBA {
	steps := uint32(min(max((depth-d.Near)/(d.Far-d.Near), 0), 1)*255*255*255 + 0.5)
	return color.RGBA{R: uint8(steps / (255 * 255)), G: uint8(steps / 255 % 255), B: uint8(steps % 255), A: 255}
}

// Decode returns a pixel's depth, which is +Inf where nothing is drawn.
func (d Depth) Decode(pixel color.RGBA) float64 {
	if pixel.A == 0 {
		return math.Inf(1)
	}
	return d.Near + (d.Far-d.Near)*(float64(pixel.R)+float64(pixel.G)/255+float64(pixel.B)/(255*255))/255
}

// DepthKage returns Kage source to append to a game's own shader. It defines
//
//	func encodeDepth(share float) vec4
//
// which is Encode for a share of (depth − Near) / (Far − Near).
func DepthKage() []byte {
	source, _ := fs.ReadFile(kage.Files(), "viewport/encode_depth.kage") // it is embedded
	return source
}
