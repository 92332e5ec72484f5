// Package polar is the grid on which a 3D view resolves one water.
//
// It is centred under the eye, so that every ray stays in one column. Columns are even in bearing. Rows
// are even in nearness, which is 1/√(1 + radius/scale): that spaces them like pixels near by, and still
// fits in waves far off.
package polar

import (
	"image"
	"math"

	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/gpu"
)

// Grid is a polar grid. Its positions are metres along the map from the eye.
type Grid struct {
	Size    image.Point // columns and rows
	Heading geom.Point  // of bearing zero
	Scale   float64     // the metres at which nearness is 1/√2
	// Eye, Lowest and Highest are heights over the level, in metres: the eye's, and the surface's bounds.
	Eye, Lowest, Highest float64

	bearing, bearingStep   float64
	nearness, nearnessStep float64
}

// Span spreads the grid over bearings of up to half each way, and between two radii. The columns may
// end in a fraction, so that the grid changes smoothly with the view.
func (g *Grid) Span(columns float64, rows int, half, near, far float64) {
	g.Size = image.Pt(int(math.Ceil(columns)), rows)
	g.bearing, g.bearingStep = -half, 2*half/(columns-1)
	g.nearness = g.nearnessAt(near)
	g.nearnessStep = (g.nearness - g.nearnessAt(far)) / float64(rows-1)
}

// Crop leaves out the columns and rows that miss a box, and reports whether any are left.
func (g *Grid) Crop(box geom.Box) bool {
	const margin = 3 // points
	if box.Empty() {
		return false
	}
	kept := g.Window(box, margin)
	g.bearing += float64(kept.Min.X) * g.bearingStep
	g.nearness -= float64(kept.Min.Y) * g.nearnessStep
	g.Size = kept.Size()
	return g.Size.X > 1 && g.Size.Y > 1
}

// Window returns the points round a box, with a margin of so many.
func (g *Grid) Window(box geom.Box, margin float64) image.Rectangle {
	near, far := math.Sqrt(box.DistanceSquared(geom.Point{})), 0.0
	middle := g.Bearing(box.Min.Towards(box.Max, 0.5))
	left, right := middle, middle
	for _, corner := range box.Corners() {
		bearing := geom.Turn(middle, g.Bearing(corner), 1)
		far, left, right = max(far, corner.Len()), min(left, bearing), max(right, bearing)
	}
	window := geom.Box{Min: geom.Pt(g.Column(left), g.Row(near)), Max: geom.Pt(g.Column(right), g.Row(far))}
	if near == 0 || left < -math.Pi || right > math.Pi {
		window.Min.X, window.Max.X = 0, float64(g.Size.X)
	}
	return window.Grow(margin).Intersect(geom.BoxOf(g.Bounds())).Cells().Intersect(g.Bounds())
}

// Bounds returns the grid's points.
func (g *Grid) Bounds() image.Rectangle { return image.Rectangle{Max: g.Size} }

// Every returns the size of a coarser grid that has every so many points, and one to spare past the last.
func (g *Grid) Every(stride int) image.Point { return g.Size.Div(stride).Add(image.Pt(2, 2)) }

// Part returns the texels that such a coarser grid takes of a layer.
func (g *Grid) Part(layer gpu.Layer) image.Rectangle {
	return geom.RectAt(layer.Texels.Min, g.Every(layer.Stride))
}

func (g *Grid) nearnessAt(radius float64) float64 { return 1 / math.Sqrt(1+radius/g.Scale) }

// Row returns the row at a radius.
func (g *Grid) Row(radius float64) float64 {
	return (g.nearness - g.nearnessAt(radius)) / g.nearnessStep
}

// Radius undoes Row.
func (g *Grid) Radius(row float64) float64 {
	nearness := g.nearness - row*g.nearnessStep
	return g.Scale/(nearness*nearness) - g.Scale
}

// Spacing returns the metres between points at a radius.
func (g *Grid) Spacing(radius float64) float64 {
	out := 1 + radius/g.Scale
	return max(2*g.Scale*g.nearnessStep*out*math.Sqrt(out), radius*g.bearingStep)
}

// Bearing returns that of a position, from −π to π.
func (g *Grid) Bearing(q geom.Point) float64 { return math.Atan2(g.Heading.Cross(q), g.Heading.Dot(q)) }

// Column returns the column at a bearing.
func (g *Grid) Column(bearing float64) float64 { return (bearing - g.bearing) / g.bearingStep }

// Bind sets the uniforms of grid.kage.
func (g *Grid) Bind(p *gpu.Program) {
	p.SetPoint("GridHeading", g.Heading)
	p.SetTexel("LastPoint", g.Size.Sub(image.Pt(1, 1)))
	p.Set("FirstBearing", g.bearing)
	p.Set("BearingStep", g.bearingStep)
	p.Set("PerBearingStep", 1/g.bearingStep)
	p.Set("FirstNearness", g.nearness)
	p.Set("NearnessStep", g.nearnessStep)
	p.Set("PerNearnessStep", 1/g.nearnessStep)
	p.Set("NearnessScale", g.Scale)
	p.Set("PerNearnessScale", 1/g.Scale)
	p.Set("EyeHeight", g.Eye)
	p.Set("LowestHeight", g.Lowest)
	p.Set("HighestHeight", g.Highest)
}
