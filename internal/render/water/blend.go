package water

import (
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/squall/squall/internal/gpu"
)

// SharpNodes is the nodes across the ramp from which a sharp join is found again.
const SharpNodes = 3

// BlendStep is one of the draws by which a look takes its share of a pixel, as blend.kage describes them.
type BlendStep int

// The steps.
const (
	Replace BlendStep = iota
	Erase
	Add
)

var blendSteps = [...]BlendStep{Replace, Erase, Add}

// BlendSteps returns the draws of a look that shares pixels with others, or of one that does not.
func BlendSteps(blended bool) []BlendStep {
	if blended {
		return blendSteps[Erase:]
	}
	return blendSteps[:Erase]
}

// Blend returns how the step's result meets the target.
func (s BlendStep) Blend() ebiten.Blend {
	return [...]ebiten.Blend{Replace: ebiten.BlendCopy, Erase: ebiten.BlendDestinationOut, Add: ebiten.BlendLighter}[s]
}

// Bind sets the uniform of blend.kage.
func (s BlendStep) Bind(p *gpu.Program) { p.Set("BlendStep", float64(s)) }
