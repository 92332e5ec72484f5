package ocean

import (
	"image"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/gpu"
	"github.com/squall/squall/internal/render/water"
	"github.com/squall/squall/internal/sim/shore"
)

const (
	// coastLevels is how many windows a 3D view has round the eye, each four times as coarse as the last.
	coastLevels = 4
	// The tiles along a side of a window, in 3D and in 2D.
	nestedTiles = 7
	flatTiles   = 15
)

// coastWindows is the tiles of a coast that a view shows, on the GPU as coast.kage describes them. Tile
// (x, y) lives at (x, y) modulo the size of its window.
type coastWindows struct {
	image *ebiten.Image
	side  int
	held  []heldTile // in each slot of each window

	windows  [coastLevels]window
	count    int
	perMetre float64  // the nodes of the first
	land     geom.Box // the q outside which there is no water
	bytes    []byte
}

type heldTile struct{ shore, runs *shore.Texels }

// window is a square of tiles.
type window struct {
	origin geom.Point  // the node at q = 0, from its first
	first  image.Point // the slot of its first tile
}

func tileSide(level int) float64 { return shore.CellAt(level) * shore.TileCells }

// flatLevel returns the finest whose window holds a box, in metres.
func flatLevel(box geom.Box) (level int) {
	for max(box.Size().X, box.Size().Y) > (flatTiles-1)*tileSide(level) {
		level++
	}
	return level
}

// update makes the windows hold the part of a layer that is in a box of the shaders' positions. An endless
// box is a 3D view's.
func (c *coastWindows) update(d *water.Draw, shown geom.Box) {
	const rim = 2 // metres past the swash that filters read
	space, origin := d.Frame.Space, d.ToMetres.Origin
	bounds := d.Layer.Basin.Bounds()
	bounds = geom.Box{Min: space.Metres(bounds.Min), Max: space.Metres(bounds.Max)}.Grow(shore.MaxRunUp + rim)
	c.land = bounds.Finite().Move(origin.Mul(-1))

	if !shown.Endless() {
		wanted := d.ToMetres.Cover(shown)
		level := flatLevel(wanted)
		c.fit(flatTiles, 1, d.Water.Surf.Profile)
		c.perMetre = 1 / shore.CellAt(level)
		c.fill(d, 0, level, wanted.Min, wanted.Intersect(bounds))
		return
	}
	c.fit(nestedTiles, coastLevels, d.Water.Surf.Profile)
	c.perMetre = 1 / shore.CellAt(0)
	for i := range coastLevels {
		wanted := geom.Around(origin).Grow(nestedTiles / 2 * tileSide(2*i))
		c.fill(d, i, 2*i, wanted.Min, wanted.Intersect(bounds))
		if wanted.Holds(bounds.Min) && wanted.Holds(bounds.Max) {
			break
		}
	}
}

func (c *coastWindows) fit(side, count int, profile *shore.Profile) {
	if c.side == side {
		return
	}
	gpu.Release(&c.image)
	c.side, c.count, c.held = side, count, make([]heldTile, side*side*count)
	c.image = gpu.NewImage(image.Pt(2*side*shore.TileNodes, shore.ProfileRows+count*side*shore.TileNodes))
	c.write(image.Rect(0, 0, shore.ProfileCols, shore.ProfileRows), profile[:])
}

func (c *coastWindows) write(area image.Rectangle, texels []shore.Texel) {
	c.bytes = c.bytes[:0]
	for i := range texels {
		c.bytes = append(c.bytes, texels[i][:]...)
	}
	gpu.Part(c.image, area).WritePixels(c.bytes)
}

// fill lays a window from a corner, and sends the tiles in a box that it lacks. Both are in metres.
func (c *coastWindows) fill(d *water.Draw, index, level int, corner geom.Point, box geom.Box) {
	toTiles := geom.Scale(1 / (shore.CellAt(level) * shore.TileCells))
	first, wrap := toTiles.Apply(corner).Floor(), image.Rect(0, 0, c.side, c.side)
	firstTile := image.Pt(int(first.X), int(first.Y))
	c.windows[index] = window{origin: toTiles.Apply(d.ToMetres.Origin).Sub(first).Mul(shore.TileCells), first: firstTile.Mod(wrap)}
	if box.Empty() {
		return
	}
	tiles := toTiles.Cover(box).Cells().Intersect(wrap.Add(firstTile))
	d.Layer.Coast.Prepare(level, tiles)
	for y := tiles.Min.Y; y < tiles.Max.Y; y++ {
		for x := tiles.Min.X; x < tiles.Max.X; x++ {
			texels, slot := d.Layer.Coast.Tile(shore.Key{Level: level, At: image.Pt(x, y)}).Texels, image.Pt(x, y).Mod(wrap)
			slot.Y += index * c.side
			held := &c.held[slot.Y*c.side+slot.X]
			area := geom.RectAt(slot.Mul(shore.TileNodes).Add(image.Pt(0, shore.ProfileRows)), image.Pt(shore.TileNodes, shore.TileNodes))
			if held.shore != texels {
				held.shore = texels
				c.write(area, texels.Shore[:])
			}
			if held.runs != texels && d.Layer.Tidal() {
				held.runs = texels
				c.write(area.Add(image.Pt(c.side*shore.TileNodes, 0)), texels.Runs[:])
			}
		}
	}
}

// bind sets the uniforms of coast.kage. A nil one has no coast.
func (c *coastWindows) bind(p *gpu.Program) {
	if c == nil {
		c = &coastWindows{}
	}
	p.SetImage("Coast", c.image)
	p.Set("CoastNodesPerMetre", c.perMetre)
	p.Set("CoastTiles", float64(c.side))
	p.Set("PerCoastRadius", gpu.If(c.count > 1, c.perMetre/(nestedTiles/2*shore.TileCells)))
	p.Set("CoastBounds", c.land.Min.X, c.land.Min.Y, c.land.Max.X, c.land.Max.Y)
	windows := p.Floats("CoastWindows", 4*coastLevels)
	for i, w := range c.windows {
		gpu.Fill(windows[4*i:], w.origin.X, w.origin.Y, float64(w.first.X), float64(w.first.Y))
	}
}

func (c *coastWindows) close() { gpu.Release(&c.image) }
