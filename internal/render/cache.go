package render

import (
	"sync"

	"github.com/squall/squall/internal/gpu"
	"github.com/squall/squall/internal/noise"
	"github.com/squall/squall/internal/parallel"
	"github.com/squall/squall/internal/render/cloud"
	"github.com/squall/squall/internal/render/fall"
	"github.com/squall/squall/internal/render/flat"
	"github.com/squall/squall/internal/render/fog"
	"github.com/squall/squall/internal/render/lamp"
	"github.com/squall/squall/internal/render/lightning"
	"github.com/squall/squall/internal/render/ocean"
	"github.com/squall/squall/internal/render/particle"
	"github.com/squall/squall/internal/render/perspective"
	"github.com/squall/squall/internal/render/ripple"
	"github.com/squall/squall/internal/render/shallows"
	"github.com/squall/squall/internal/render/sky"
	"github.com/squall/squall/internal/render/spray"
	"github.com/squall/squall/internal/render/tiling"
	"github.com/squall/squall/internal/render/viewport"
	"github.com/squall/squall/internal/render/wading"
	"github.com/squall/squall/internal/render/water"
	"github.com/squall/squall/internal/render/waves"
	sim "github.com/squall/squall/internal/sim/ocean"
	"github.com/squall/squall/kage"
)

// Effects returns every folder of Kage that has shaders or constants.
func Effects() []gpu.Effect {
	return []gpu.Effect{
		gpu.Lib(),
		viewport.Effect(),
		tiling.Effect(),
		water.Effect(),
		ripple.Effect(),
		waves.Effect(),
		shallows.Effect(),
		fall.Effect(),
		lamp.Effect(),
		ocean.Effect(),
		flat.Effect(),
		perspective.Effect(),
		sky.Effect(),
		cloud.Effect(),
		lightning.Effect(),
		particle.Effect(),
		spray.Effect(),
		fog.Effect(),
		wading.Effect(),
	}
}

// Cache holds what is slow to make and the same for every scene. Its zero value is empty and ready.
type Cache struct {
	// drawing guards the rest. It is held for a whole draw, since programs keep their uniforms.
	drawing  sync.Mutex
	programs *gpu.Library
	patterns tiling.Atlas
	loops    ocean.Loops
	noise    cloud.Noise
	warmed   int // pieces of work
}

func (c *Cache) library() *gpu.Library {
	if c.programs == nil {
		c.programs = gpu.NewLibrary(kage.Files(), Effects())
	}
	return c.programs
}

// Close frees the GPU's share and leaves the cache empty.
func (c *Cache) Close() {
	c.drawing.Lock()
	defer c.drawing.Unlock()
	if c.programs != nil {
		c.programs.Close()
	}
	c.patterns.Close()
	c.loops.Close()
	c.noise.Close()
	c.warmed = 0
}

// Warm does one piece of the work that first use would do, the baking of a sea among it. It returns
// the share that is done.
func (c *Cache) Warm(sea *sim.Library) float64 {
	c.drawing.Lock()
	defer c.drawing.Unlock()
	pieces := c.pieces(sea)
	if c.warmed < len(pieces) {
		pieces[c.warmed]()
		c.warmed++
		parallel.Yield()
	}
	return float64(c.warmed) / float64(len(pieces))
}

func (c *Cache) pieces(sea *sim.Library) (pieces []func()) {
	for range sim.Slices {
		pieces = append(pieces, func() { sea.Step() })
	}
	for kind := range noise.Kinds {
		pieces = append(pieces, func() { c.noise.Bake(kind) })
	}
	pieces = append(pieces, func() { c.patterns.Image() }, func() { c.loops.Image(sea) }, func() { c.noise.Image() })
	for _, effect := range Effects() {
		for _, key := range effect.Shaders {
			pieces = append(pieces, func() { gpu.Load(c.library(), key).Rehearse() })
		}
	}
	return pieces
}
