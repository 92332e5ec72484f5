package water

import (
	"math"

	"github.com/squall/squall/components"
	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/gpu"
)

// ThinColor returns the colour of a material where white light floods it, as in a crown or just under
// the surface. One that lets little through takes the hue of its depths.
func ThinColor(m *components.Material) gpu.RGB {
	const (
		opticalDepth = 1.5 // of the channel that is most absorbed, so that clear water shows a hue too
		glow         = 1.2 // of the deep colour, in place of what is absorbed
	)
	path := geom.Clamp(opticalDepth/max(m.Absorption[0], m.Absorption[1], m.Absorption[2], 1e-6), 0.5, 2)
	color := gpu.Linear(m.DeepColor)
	for i, deep := range color {
		through := math.Exp(-path * m.Absorption[i])
		color[i] = through + (1-through)*min(glow*deep, 1)
	}
	return color
}
