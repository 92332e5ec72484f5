// Package ripple draws a layer's rings into its surface. They are all in open water, since one that meets a bank
// passes to the wave field.
//
// Targets have 8 bits, so adding rings by blending would lose the faint ones. Instead the CPU lists
// the rings that cross each tile, and a shader sums each list in floating point.
package ripple

import (
	"github.com/squall/squall/internal/frame"
	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/gpu"
)

const (
	widenShader gpu.File = "ripple/widen"
	slotsShader gpu.File = "ripple/slots"
)

// flatKey is a variant for a view from above. One that only enlarges is apart from one that also sums,
// because a software renderer runs a loop's body once even if the list is empty.
type flatKey struct {
	Sum, Enlarge bool
	Slipping     bool // the crests of some have a phase
}

func (flatKey) File() gpu.File { return "ripple/flat" }

type polarKey struct{ Slipping bool }

func (polarKey) File() gpu.File { return "ripple/polar" }

// Effect returns that of kage/ripple.
func Effect() gpu.Effect {
	effect := gpu.Effect{
		Shaders:      []gpu.Key{widenShader, flatKey{Enlarge: true}, polarKey{Slipping: true}},
		DebugShaders: []gpu.Key{slotsShader},
		Constants: gpu.Constants{
			"ringsPerRow": ringsPerRow, "ringUnits": ringUnits, "finestRing": finestRing,
			"enlargingBlur": enlargingBlur, "outlineReach": outlineReach,
		},
	}
	for _, slipping := range []bool{false, true} {
		effect.Shaders = append(effect.Shaders, flatKey{Sum: true, Slipping: slipping}, flatKey{Sum: true, Enlarge: true, Slipping: slipping})
	}
	return effect
}

// Pass draws rings.
type Pass struct {
	programs *gpu.Library
	rings    []ring // of the layer in hand
	table    gpu.Table
	flat     flatState
	polar    polarState
	slots    gpu.Mesh
}

// NewPass returns a pass with no buffers yet.
func NewPass(programs *gpu.Library, scratch *gpu.Scratch) *Pass {
	return &Pass{programs: programs, flat: flatState{widened: &scratch.Half}}
}

// Close frees the buffers.
func (p *Pass) Close() {
	p.table.Close()
	p.flat.coarse.Close()
	p.polar.waves.Close()
}

// ring is a ring as the GPU gets it, in metres from the shader's position (0, 0).
type ring struct {
	centre                                     geom.Point
	radius, frequency, width, amplitude, phase float64
	index                                      uint16 // in the table
	coarsest                                   int    // the most pixels along a texel that it can be drawn at
	coarse                                     bool   // it is in the coarse pass
}

// add takes a ring in hand.
func (p *Pass) add(r *frame.Ring, origin geom.Point) *ring {
	p.rings = append(p.rings, ring{
		centre: r.Centre.Sub(origin), radius: r.Radius, frequency: r.Frequency, width: r.Width,
		amplitude: r.Amplitude, phase: r.Phase, index: uint16(len(p.rings) + 1),
	})
	return &p.rings[len(p.rings)-1]
}
