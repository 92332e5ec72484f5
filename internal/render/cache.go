// Package render draws a frame with Ebitengine. It only ever reads the frame.
package render

import (
	"bytes"
	"fmt"
	"sync"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/squall/squall/internal/noise"
	"github.com/squall/squall/internal/opaque"
	"github.com/squall/squall/internal/pattern"
	"github.com/squall/squall/internal/sim/ocean"
	"github.com/squall/squall/kage"
	"github.com/squall/squall/systems"
)

// Cache holds what is slow to make and the same for every scene. Its zero value is empty and ready.
type Cache struct {
	// library has a lock of its own, since worlds use it without drawing.
	Sea systems.Cache
	// drawing guards the rest. It is held for a whole draw, since programs keep their uniforms.
	drawing sync.Mutex
	contents
}

type contents struct {
	programs [kage.Programs]*Program
	strips   [pattern.Strips][]byte
	blank    *ebiten.Image
	patterns *ebiten.Image
	loops    *ebiten.Image
	noises   [noise.Kinds]*noise.Volume
	noise    *ebiten.Image
	warmed   int // pieces of work

	waveBaseline  func(dst *ebiten.Image, job *Job)
	cloudBaseline CloudBaseline
}

// ReplaceRipples has draw fill the wave buffer in place of the ripple passes. It is how the
// benchmarks put another method under the same shading.
func (c *Cache) ReplaceRipples(draw func(dst *ebiten.Image, job *Job)) { c.waveBaseline = draw }

// Library returns the baked sea, which the simulation shares.
func (c *Cache) Library() *ocean.Library { return opaque.Inside(&c.Sea) }

// Close frees the GPU's share and leaves the cache empty.
func (c *Cache) Close() {
	c.drawing.Lock()
	defer c.drawing.Unlock()
	for _, program := range c.programs {
		if program != nil {
			program.shader.Deallocate()
		}
	}
	release(&c.patterns, &c.loops, &c.noise, &c.blank)
	c.contents = contents{}
	c.Library().Empty()
}

func (c *Cache) program(id kage.Program) *Program {
	if c.programs[id] == nil {
		source := id.Source()
		program, err := NewProgram(source)
		if err != nil { // the sources are fixed and tested, so no input can cause this
			panic(fmt.Sprintf("squall: shader %v: %v", id, err))
		}
		if c.blank == nil {
			c.blank = newImage(1, 1)
		}
		for i := range program.blanks {
			if bytes.Contains(source, fmt.Append(nil, "imageSrc", i)) {
				program.blanks[i] = c.blank
			}
		}
		c.programs[id] = program
	}
	return c.programs[id]
}

func (c *Cache) strip(strip pattern.Strip) []byte {
	if c.strips[strip] == nil {
		c.strips[strip] = pattern.Bake(strip)
	}
	return c.strips[strip]
}

func (c *Cache) patternAtlas() *ebiten.Image {
	if c.patterns == nil {
		c.patterns = c.atlasWith(c.strip(pattern.WaveletStrip))
	}
	return c.patterns
}

func (c *Cache) atlasWith(wavelets []byte) *ebiten.Image {
	texels := append(make([]byte, 0, pattern.AtlasWidth*pattern.AtlasHeight*4), wavelets...)
	for strip := pattern.WaveletStrip + 1; strip < pattern.Strips; strip++ {
		texels = append(texels, c.strip(strip)...)
	}
	atlas := newImage(pattern.AtlasWidth, pattern.AtlasHeight)
	atlas.WritePixels(texels)
	return atlas
}
