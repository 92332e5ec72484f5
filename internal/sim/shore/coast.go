// Package shore is the coast of a sea: how far each point is from land, and the waves that break there.
package shore

import (
	"image"
	"math"
	"slices"

	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/parallel"
	"github.com/squall/squall/internal/sim/basin"
)

const (
	// Reach is the farthest from land that surf can begin, in metres. Distances stop there.
	Reach = 128
	// finestCell is the metres between nodes at level zero, which is what queries read.
	finestCell = 0.7
	// mostTiles bounds what a coast keeps: 2 km² at the finest, in 35 MiB.
	mostTiles = 4096
)

// CellAt returns the metres between the nodes of a level.
func CellAt(level int) float64 { return finestCell * float64(int(1)<<level) }

// Key names a tile.
type Key struct {
	Level int
	At    image.Point
}

// Coast is a signed distance field over a basin, in metres. Its tiles are measured when they are first
// needed, and again after an edit near them.
type Coast struct {
	basin *basin.Basin
	seen  uint64 // of its changes
	tiles map[Key]*Tile
	last  struct { // that a query read
		key  Key
		tile *Tile
	}
	missing   survey
	surveyors parallel.Crew[surveyor]
}

// NewCoast returns one with no tiles yet.
func NewCoast(b *basin.Basin) *Coast { return &Coast{basin: b, tiles: map[Key]*Tile{}} }

// Follow drops the tiles that the basin's changes have made wrong.
func (c *Coast) Follow() {
	c.basin.Changes().Read(&c.seen, func(change geom.Box) {
		for key, tile := range c.tiles {
			if tile.sway.Touches(change) {
				delete(c.tiles, key)
				c.last.tile = nil
			}
		}
	})
}

// makeRoom drops tiles at random. Any would be measured again as it was.
func (c *Coast) makeRoom(tiles int) {
	for key := range c.tiles {
		if len(c.tiles)+tiles <= mostTiles {
			return
		}
		delete(c.tiles, key)
		c.last.tile = nil
	}
}

// Tile returns one.
func (c *Coast) Tile(key Key) *Tile {
	tile := c.tiles[key]
	if tile == nil {
		c.makeRoom(1)
		tile = c.surveyors.First().measure(c.basin, key)
		c.tiles[key] = tile
	}
	return tile
}

// Prepare measures a range of tiles on all cores.
func (c *Coast) Prepare(level int, tiles image.Rectangle) {
	missing := &c.missing
	missing.basin, missing.keys = c.basin, missing.keys[:0]
	for y := tiles.Min.Y; y < tiles.Max.Y; y++ {
		for x := tiles.Min.X; x < tiles.Max.X; x++ {
			if key := (Key{level, image.Pt(x, y)}); c.tiles[key] == nil {
				missing.keys = append(missing.keys, key)
			}
		}
	}
	missing.tiles = slices.Grow(missing.tiles[:0], len(missing.keys))[:len(missing.keys)]
	c.surveyors.Do(missing, len(missing.keys), 1)
	c.makeRoom(len(missing.keys))
	for i, key := range missing.keys {
		c.tiles[key], missing.tiles[i] = missing.tiles[i], nil
	}
}

// survey is the job of measuring some tiles.
type survey struct {
	basin *basin.Basin
	keys  []Key
	tiles []*Tile
}

func (s *survey) Do(with *surveyor, i int) { s.tiles[i] = with.measure(s.basin, s.keys[i]) }

// At returns the distance from land and the direction to it, at a point in metres and under a tide.
func (c *Coast) At(p geom.Point, tide float64) (distance float64, toLand geom.Point) {
	return c.AtLevel(p, tide, 0)
}

// AtLevel does so from coarser tiles, as a picture has them.
func (c *Coast) AtLevel(p geom.Point, tide float64, level int) (distance float64, toLand geom.Point) {
	node := p.Mul(1 / CellAt(level))
	at := node.Mul(1.0 / TileCells).Floor()
	if key := (Key{level, image.Pt(int(at.X), int(at.Y))}); c.last.tile == nil || c.last.key != key {
		c.last.key, c.last.tile = key, c.Tile(key)
	}
	tile, within := c.last.tile, node.Sub(at.Mul(TileCells))
	texel := bilinear(tile.Shore[:], TileNodes, TileNodes, within)
	distance = texel.wide*(2.0*Reach/math.MaxUint16) - Reach
	if tide != 0 {
		run := bilinear(tile.Runs[:], TileNodes, TileNodes, within)
		distance += tide * run.wide * (1.0 * MostRun / math.MaxUint16)
	}
	return distance, geom.Pt(texel.third-128, texel.fourth-128).Mul(1.0 / 127)
}
