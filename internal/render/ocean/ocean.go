// Package ocean gives the GPU a water's sea, surf and flow map, and draws them into its surface.
package ocean

import (
	"github.com/squall/squall/internal/frame"
	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/gpu"
	"github.com/squall/squall/internal/render/water"
	sim "github.com/squall/squall/internal/sim/ocean"
	"github.com/squall/squall/internal/sim/shore"
)

const (
	blendFramesShader gpu.File = "ocean/blend_frames"
	longBandsShader   gpu.File = "ocean/long_bands"
	flatShader        gpu.File = "ocean/flat"
)

// Effect returns that of kage/ocean.
func Effect() gpu.Effect {
	return gpu.Effect{
		Shaders: []gpu.Key{blendFramesShader, longBandsShader, flatShader},
		Constants: gpu.Constants{
			"loopSize": sim.Size, "framesPerRow": framesPerRow, "tilePitch": tilePitch, "tilesPerRow": tilesPerRow,
			"maxBands": sim.MaxBands, "bandRange": sim.Range, "bandCycles": sim.Cycles, "fewestSamples": fewestSamples,
			"chopInversions": sim.Inversions, "crowdingAlongSlope": sim.CrowdingAlongSlope, "leastStretch": sim.LeastStretch,
			"chopLayer": chopLayer, "slopeLayer": slopeLayer, "heightLayer": heightLayer,

			"profileLowest": shore.ProfileLowest, "profileSteps": shore.ProfileSteps,
			"profileColumns": shore.ProfileCols, "profileRows": shore.ProfileRows,
			"coastReach":     shore.Reach,
			"coastTileCells": shore.TileCells, "coastMostRun": shore.MostRun, "coastLevels": coastLevels,
			"surfWaves":   shore.Waves,
			"shelterRamp": shore.ShelterRamp, "shelterStart": shore.ShelterStart, "shelteredShare": shore.ShelteredShare,
			"longMeander": shore.LongMeander, "middleMeander": shore.MiddleMeander, "shortMeander": shore.ShortMeander,
			"meanGain": shore.MeanGain, "setRate": shore.SetRate, "peelAgeing": shore.PeelAgeing, "gainAgeing": shore.GainAgeing,
			"breakerLine": shore.BreakerLine, "sectionReach": shore.SectionReach,
			"foamGain": shore.FoamGain, "crestPlace": shore.CrestPlace, "swashArrival": shore.SwashArrival, "swashRush": shore.SwashRush,
		},
	}
}

// Pass draws seas.
type Pass struct {
	programs  *gpu.Library
	loops     *Loops
	tiles     gpu.Buffer // the present frame of each band
	longBands gpu.Buffer
	coasts    water.States[*frame.Layer, coastWindows]
	flowMaps  water.Uploads[flowSource]
	crests    Crests
	mesh      gpu.Mesh
}

// NewPass returns a pass with no buffers yet.
func NewPass(programs *gpu.Library, loops *Loops) *Pass {
	return &Pass{programs: programs, loops: loops}
}

// Sweep ends a picture, and frees the images of waters that are gone.
func (p *Pass) Sweep() {
	p.coasts.Sweep((*coastWindows).close)
	p.flowMaps.Sweep()
	p.crests = Crests{Spans: p.crests.Spans, tracer: p.crests.tracer}
}

// Close frees the buffers.
func (p *Pass) Close() {
	p.tiles.Close()
	p.longBands.Close()
	p.coasts.Close((*coastWindows).close)
	p.flowMaps.Close()
}

// Sea is one water's bands, coast and flow map on the GPU, until the next Prepare.
type Sea struct {
	Bands   Bands
	Surf    Surf
	FlowMap FlowMap
}

// Prepare readies a water's sea, without the bands that are no longer than shortest. A 2D view
// shows a box of the shaders' positions, and a 3D one the whole plane.
func (p *Pass) Prepare(d *water.Draw, shortest float64, shown geom.Box) Sea {
	return Sea{Bands: p.blendBands(d, shortest), Surf: p.surfOf(d, shown), FlowMap: p.flowMapOf(d)}
}
