// Package flat shades a water in a 2D view: from above, or side-on.
package flat

import (
	"image"
	"math"

	"github.com/squall/squall/internal/frame"
	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/gpu"
	"github.com/squall/squall/internal/render/water"
)

type topDownKey struct {
	water.Style
	SeaSurface bool // the surface buffer has the layers of a sea, a flow map and rain
	Bank       bool // land may be near
	Flowing    bool
}

func (topDownKey) File() gpu.File { return "flat/top_down" }

type sideOnKey struct {
	water.Style
	Flowing bool
}

func (sideOnKey) File() gpu.File { return "flat/side_on" }

// Effect returns that of kage/flat.
func Effect() gpu.Effect {
	effect := gpu.Effect{Shaders: []gpu.Key{daylightShader, hullShader}, Constants: gpu.Constants{
		"seaPixels": seaPixels, "mirrorDepth": mirrorDepth,
		"slopeSteps": slopeSteps, "openSurface": openSurface, "filmStep": filmStep,
		"daylightReach": daylightReach, "hullReach": hullReach,
	}}
	for _, sea := range []bool{false, true} {
		effect.Shaders = append(effect.Shaders, topDownKey{SeaSurface: sea})
	}
	for _, bank := range []bool{false, true} {
		water.AddDrawnStyles(&effect, func(style water.Style) topDownKey {
			style.Plain = true
			return topDownKey{Style: style, SeaSurface: true, Bank: bank}
		})
	}
	effect.Shaders = append(effect.Shaders, inkOf(false, false))
	for _, flowing := range []bool{false, true} {
		for _, sea := range []bool{false, true} {
			water.AddStyles(&effect, func(style water.Style) topDownKey { return topDownKey{style, sea, true, flowing} })
		}
		water.AddDrawnStyles(&effect, func(style water.Style) topDownKey { return topDownKey{style, true, true, flowing} })
		sideOn := func(style water.Style) sideOnKey { return sideOnKey{style, flowing} }
		water.AddStyles(&effect, sideOn)
		water.AddDrawnStyles(&effect, sideOn)
		effect.Shaders = append(effect.Shaders, inkOf(true, flowing), bankMirrorKey{Flowing: flowing}, layOf(false, flowing), layOf(true, flowing))
	}
	return effect
}

// Pass shades 2D waters.
type Pass struct {
	programs *gpu.Library
	shading  *water.Shading
	shores   water.States[*frame.Layer, shore]
	workshop water.Workshop
	scene    *gpu.Buffer
	reduced  *gpu.Buffer // a smaller canvas

	surface   gpu.Buffer      // from above
	ringed    bool            // it has had rings, and so has room for them
	seaTexels image.Rectangle // the part of it that the sea's layers and the wave field have been in
	inks      water.States[*frame.Water, ink]
	line      surfaceLine // side-on
	lines     gpu.Table
	skyline   skyline

	pieces, ofBlock []piece
	mesh, inkMesh   gpu.Mesh
}

// NewPass returns a pass with no buffers yet.
func NewPass(programs *gpu.Library, scratch *gpu.Scratch, shading *water.Shading) *Pass {
	return &Pass{programs: programs, shading: shading, scene: &scratch.Whole, reduced: &scratch.Half}
}

// Sweep ends a picture, and frees what was kept for layers and looks that are gone.
func (p *Pass) Sweep() {
	p.shores.Sweep((*shore).close)
	p.inks.Sweep((*ink).close)
}

// Close frees the buffers.
func (p *Pass) Close() {
	p.shores.Close((*shore).close)
	p.inks.Close((*ink).close)
	p.surface.Close()
	p.lines.Close()
}

// shore is a layer's shore distance field at the last two zoom levels, so that hovering between them
// rebuilds nothing.
type shore struct {
	labels        water.Labels
	latest, other water.ShoreField
	zoom          float64 // of the last picture
	section       section
}

func (s *shore) close() {
	s.latest.Close()
	s.other.Close()
}

// Shore returns a shore distance field that is up to date all over a work area.
func (p *Pass) Shore(a *Area) *water.ShoreField {
	inSight := a.inSight()
	if a.Frame.Space.SideOn() { // a crest looks down to its level for walls
		inSight.Max.Y += (a.Layer.TallestCrest() + a.Layer.Flood) * a.Frame.Space.UnitsPerMetre
	}
	axes := a.nodeAxes(inSight, 1)
	s := p.shores.Of(a.Layer)
	if screen := a.Port.Bounds(); screen.In(a.Pixels) {
		s.latest.Reserve(&a.Draw, screen.Size())
		s.other.Reserve(&a.Draw, screen.Size())
	}
	if s.latest.ToLayer() != axes {
		s.latest, s.other = s.other, s.latest
	}
	var labels *water.Labels
	if a.Frame.Space.SideOn() && !a.Layer.Flows() {
		labels = &s.labels
	}
	s.latest.Update(&a.Draw, &p.workshop, labels, axes, inSight)

	// A zoom makes the level that it is coming to over several frames, and not all in the one that needs it.
	const lookAhead = 1.35
	zoom := a.FromLayer.Stretch()
	if s.zoom != 0 && math.Abs(zoom/s.zoom-1) > 1e-6 {
		if next := a.nodeAxes(inSight, math.Pow(lookAhead, math.Copysign(1, zoom-s.zoom))); next != axes {
			s.other.Prefetch(&a.Draw, &p.workshop, labels, next, inSight)
		}
	}
	s.zoom = zoom
	return &s.latest
}

// nodeAxes returns those of a field over a box, at a multiple of the area's zoom.
func (a *Area) nodeAxes(box geom.Box, zoom float64) geom.Affine {
	axes := water.NodeAxes(a.Layer.Basin, geom.Pt(a.FromLayer.X.Len(), a.FromLayer.Y.Len()).Mul(zoom))
	mostInAll := max(2*a.Port.Size.X*a.Port.Size.Y, 1<<18)
	for nodes := axes.Inverse().Direction(box.Size()); max(nodes.X, nodes.Y) > water.MostNodes || nodes.X*nodes.Y > mostInAll; nodes = nodes.Mul(0.5) {
		axes = geom.Scale(2).Then(axes) // only an extreme camera needs so many
	}
	return axes
}
