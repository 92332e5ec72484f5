// Package ripple draws a layer's rings into its surface.
//
// Targets have 8 bits, so adding rings by blending would lose the faint ones. Instead the CPU lists
// the rings that cross each tile, and a shader sums each list in floating point.
package ripple

import (
	"cmp"
	"slices"

	"github.com/squall/squall/internal/frame"
	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/gpu"
	"github.com/squall/squall/internal/sim/basin"
)

const (
	widenShader gpu.File = "ripple/widen"
	slotsShader gpu.File = "ripple/slots"
)

// flatKey is a variant for a view from above. One that only enlarges is apart from one that also sums,
// because a software renderer runs a loop's body once even if the list is empty.
type flatKey struct {
	Sum, Enlarge bool
	// Pools is for a layer of several, and Slipping for rings whose crests have a phase.
	Pools, Slipping bool
}

func (flatKey) File() gpu.File { return "ripple/flat" }

// generalised turns on both rare features or neither, which halves the variants.
func (k flatKey) generalised(general bool) flatKey {
	k.Pools, k.Slipping = general, general
	return k
}

type polarKey struct{ Slipping bool }

func (polarKey) File() gpu.File { return "ripple/polar" }

// Effect returns that of kage/ripple.
func Effect() gpu.Effect {
	effect := gpu.Effect{
		Shaders:      []gpu.Key{widenShader, polarKey{Slipping: true}},
		DebugShaders: []gpu.Key{slotsShader},
		Constants: gpu.Constants{
			"ringsPerRow": ringsPerRow, "ringUnits": ringUnits, "finestRing": finestRing,
			"enlargingBlur": enlargingBlur, "outlineReach": outlineReach,
		},
	}
	for _, key := range []flatKey{{Sum: true}, {Enlarge: true}, {Sum: true, Enlarge: true}} {
		effect.Shaders = append(effect.Shaders, key, key.generalised(true))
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
func NewPass(programs *gpu.Library) *Pass { return &Pass{programs: programs} }

// Close frees the buffers.
func (p *Pass) Close() {
	p.table.Close()
	p.flat.coarse.Close()
	p.flat.widened.Close()
	p.polar.waves.Close()
}

// ring is a ring as the GPU gets it, in metres from the shader's position (0, 0).
type ring struct {
	centre                                     geom.Point
	radius, frequency, width, amplitude, phase float64
	pool                                       basin.Pool
	index                                      uint16 // in the table
	coarsest                                   int    // the most pixels along a texel that it can be drawn at
	coarse                                     bool   // it is in the coarse pass
}

// add takes a ring in hand.
func (p *Pass) add(r *frame.Ring, origin geom.Point) *ring {
	p.rings = append(p.rings, ring{
		centre: r.Centre.Sub(origin), radius: r.Radius, frequency: r.Frequency, width: r.Width,
		amplitude: r.Amplitude, phase: r.Phase, pool: r.Pool, index: uint16(len(p.rings) + 1),
	})
	return &p.rings[len(p.rings)-1]
}

// eachPool visits the rings in hand one pool at a time, since each may show only in its own.
func (p *Pass) eachPool(divided bool, visit func([]ring)) {
	if divided {
		slices.SortFunc(p.rings, func(a, b ring) int { return cmp.Or(a.pool.Compare(b.pool), cmp.Compare(a.index, b.index)) })
	}
	for rest := p.rings; len(rest) > 0; {
		count := 1
		for count < len(rest) && rest[count].pool == rest[0].pool {
			count++
		}
		visit(rest[:count])
		rest = rest[count:]
	}
}
