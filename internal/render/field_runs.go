package render

import (
	"image"

	"github.com/squall/squall/internal/geom"
)

// blockKind is what decides how a block is shaded.
type blockKind struct {
	wet  bool
	open bool // all of it is beyond the reach of the bank
	flat bool // and the bed is at its deepest all over
}

// eachRun visits the runs of like, wet blocks along the rows of a range, cut down to the job's reach.
func (j *Job) eachRun(blocks image.Rectangle, kindOf func(*block) blockKind, visit func(geom.Box, blockKind)) {
	overlap := j.ToArea.Inverse().Stretch() / 4
	blocks = blocks.Intersect(j.field.visible)
	for y := blocks.Min.Y; y < blocks.Max.Y; y++ {
		from, kind := blocks.Min.X, blockKind{}
		for x := from; x <= blocks.Max.X; x++ {
			var next blockKind
			if x < blocks.Max.X {
				next = kindOf(j.field.block(image.Pt(x, y)))
			}
			if next == kind {
				continue
			}
			// Runs overlap a little, so that no crack opens between them under a turned camera.
			// Shading a pixel twice gives the same colour.
			run := geom.Box{Min: j.field.boxOf(image.Pt(from, y)).Min, Max: j.field.boxOf(image.Pt(x-1, y)).Max}
			if run = run.Grow(overlap).Intersect(j.reach); kind.wet && !run.Empty() {
				visit(run, kind)
			}
			from, kind = x, next
		}
	}
}
