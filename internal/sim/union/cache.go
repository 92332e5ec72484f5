package union

import (
	"image"
	"sync"

	"github.com/squall/squall/internal/geom"
)

// mostKept is the tiles at which a cache starts again.
const mostKept = 1 << 14

// Cache keeps something that follows from a set, for each tile of a grid. Between calls to Forget it is safe
// for concurrent use. Its zero value is empty and ready.
type Cache[T any] struct {
	lock  sync.RWMutex
	kept  map[image.Point]*T
	spare []*T
}

// Get returns a tile. If there is none, fill makes it, maybe in the memory of an old one.
func (c *Cache[T]) Get(at image.Point, fill func(*T)) *T {
	c.lock.RLock()
	tile := c.kept[at]
	c.lock.RUnlock()
	if tile != nil {
		return tile
	}
	tile = c.blank()
	fill(tile)

	c.lock.Lock()
	defer c.lock.Unlock()
	if rival := c.kept[at]; rival != nil {
		c.spare = append(c.spare, tile)
		return rival
	}
	if c.kept == nil || len(c.kept) >= mostKept {
		c.kept = map[image.Point]*T{}
	}
	c.kept[at] = tile
	return tile
}

func (c *Cache[T]) blank() *T {
	c.lock.Lock()
	defer c.lock.Unlock()
	if len(c.spare) == 0 {
		return new(T)
	}
	tile := c.spare[len(c.spare)-1]
	c.spare = c.spare[:len(c.spare)-1]
	return tile
}

// Forget drops those that a box touches. It is in tiles, and may be endless.
func (c *Cache[T]) Forget(box geom.Box) {
	drop := func(at image.Point) {
		if old := c.kept[at]; old != nil {
			c.spare = append(c.spare, old)
			delete(c.kept, at)
		}
	}
	if (box.Size().X+1)*(box.Size().Y+1) < float64(len(c.kept)) {
		over := box.Cells()
		for i := range over.Dx() * over.Dy() {
			drop(over.Min.Add(image.Pt(i%over.Dx(), i/over.Dx())))
		}
		return
	}
	for at := range c.kept {
		if geom.BoxOf(geom.RectAt(at, image.Pt(1, 1))).Touches(box) {
			drop(at)
		}
	}
}

// Len returns how many it has.
func (c *Cache[T]) Len() int { return len(c.kept) }
