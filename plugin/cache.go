package plugin

import (
	"github.com/squall/squall/internal/opaque"
	"github.com/squall/squall/internal/render"
	"github.com/squall/squall/systems"
)

// Cache holds compiled shaders and generated textures. A game with several scenes keeps one and
// passes it in each Options. The zero Cache is empty and ready, and fills itself when first drawn with.
// It is safe for concurrent use.
type Cache struct {
	sea     systems.Cache
	drawing render.Cache
}

// Warm does a slice of that filling now, and returns the share that is done, from 0 to 1. Call it
// from a loading screen's Draw until it returns 1.
func (c *Cache) Warm() float64 { return c.drawing.Warm(opaque.Inside(&c.sea)) }

// Close frees the cache's GPU memory and empties it.
func (c *Cache) Close() {
	c.drawing.Close()
	opaque.Inside(&c.sea).Empty()
}
