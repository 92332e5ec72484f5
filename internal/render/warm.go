package render

import (
	"strings"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/noise"
	"github.com/squall/squall/internal/parallel"
	"github.com/squall/squall/internal/pattern"
	"github.com/squall/squall/internal/sim/ocean"
	"github.com/squall/squall/kage"
)

// Warm does one piece of the work that first use would do, and returns the share that is done.
func (c *Cache) Warm() float64 {
	c.drawing.Lock()
	defer c.drawing.Unlock()
	pieces := c.pieces()
	if c.warmed < len(pieces) {
		pieces[c.warmed]()
		c.warmed++
		parallel.Yield()
	}
	return float64(c.warmed) / float64(len(pieces))
}

func (c *Cache) pieces() (pieces []func()) {
	for strip := range pattern.Strips {
		pieces = append(pieces, func() { c.strip(strip) })
	}
	for range ocean.Slices {
		pieces = append(pieces, func() { c.Library().Step() })
	}
	for kind := range noise.Kinds {
		pieces = append(pieces, func() { c.noiseVolume(kind) })
	}
	pieces = append(pieces, func() { c.patternAtlas() }, func() { c.loopAtlas() }, func() { c.noiseAtlas() })
	for id := range kage.Programs {
		if !strings.HasSuffix(id.String(), "finish_debug") {
			pieces = append(pieces, func() {
				pixel := newImage(1, 1)
				c.program(id).rehearse(pixel)
				pixel.Deallocate()
			})
		}
	}
	return pieces
}

// rehearse draws one pixel, because the engine gives a shader to the driver only when it is first used.
func (p *Program) rehearse(dst *ebiten.Image) {
	var mesh Mesh
	mesh.Quad(geom.Box{Max: square(1)}, geom.Scale(1), ebiten.Vertex{})
	p.Draw(dst, &mesh, ebiten.BlendCopy, [4]*ebiten.Image{})
}
