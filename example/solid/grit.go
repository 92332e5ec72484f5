package solid

import (
	"math/rand/v2"

	"github.com/hajimehoshi/ebiten/v2"
)

// newGrit returns the tile of noise for color.kage. Each texel holds a 2×2 square of it, so that
// one fetch can be filtered.
func newGrit() *ebiten.Image {
	const side = 128
	values, bytes := make([]byte, side*side), make([]byte, 4*side*side)
	random := rand.New(rand.NewPCG(1, 1))
	for i := range values {
		values[i] = byte(random.Uint32())
	}
	for i := range bytes {
		x, y := i/4%side+i%2, i/4/side+i/2%2
		bytes[i] = values[y%side*side+x%side]
	}
	grit := ebiten.NewImage(side, side)
	grit.WritePixels(bytes)
	return grit
}
