package render

import (
	"encoding/binary"
	"image"
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/squall/squall/components"
	"github.com/squall/squall/internal/frame"
	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/hash"
	"github.com/squall/squall/internal/noise"
	"github.com/squall/squall/internal/sim/fog"
	"github.com/squall/squall/kage"
)

// volume is what a view keeps for one cloud: its shape and its light on grids, remade every tick.
type volume struct {
	grids buffer
	nodes [2][3]int // of the shape's grid and the light's
	made  volumeKey

	layer      *fog.Layer
	heights    *ebiten.Image
	low, span  float64 // of the heights that its bytes stand for
	chunkBytes []byte
}

type volumeKey struct {
	tick    uint64
	light   components.Light
	quality Quality
	rays    image.Point
}

func (c *Cache) noiseAtlas() *ebiten.Image {
	if c.noise == nil {
		for kind := range noise.Kinds {
			c.noiseVolume(kind)
		}
		c.noise = newImage(noise.AtlasWidth, noise.AtlasHeight)
		c.noise.WritePixels(noise.Atlas(c.noises))
	}
	return c.noise
}

func (c *Cache) noiseVolume(kind noise.Kind) {
	if c.noises[kind] == nil {
		c.noises[kind] = noise.Bake(kind)
	}
}

// forKind returns a storm's program, or the one after it for a cloud sea.
func forKind(storm kage.Program, cloud *frame.Cloud) kage.Program {
	if cloud.Layer != nil {
		return storm + 1
	}
	return storm
}

// volumeOf returns a cloud's volume, with its grids up to date.
func (v *View) volumeOf(pass *Pass, cloud *frame.Cloud) *volume {
	vol := v.volumes[cloud]
	if vol == nil {
		if v.volumes == nil {
			v.volumes = map[*frame.Cloud]*volume{}
		}
		vol = &volume{}
		v.volumes[cloud] = vol
	}
	key := volumeKey{pass.Frame.Tick, pass.Frame.Light, pass.Quality, pass.cloudSize()}
	if vol.upload(cloud.Layer); vol.made == key || pass.Cache.cloudBaseline.March[0] != nil {
		return vol
	}
	vol.made = key
	// A grid's slices lie in one row, which may be 4,096 texels long.
	slices := int(geom.Clamp(math.Sqrt(4096*1.25*cloud.Size.Z()/max(cloud.Size.X(), cloud.Size.Y())), 16, 40))
	side := min(int(math.Sqrt(pick(pass.Quality, 2e5, 4.2e5, 9e5)/float64(slices))), 4095/slices)
	vol.nodes = [2][3]int{{side, side, slices}, {side * 2 / 3, side * 2 / 3, slices * 3 / 4}}
	vol.grids.fit(image.Pt(4096, vol.hullRow()+pass.cloudSize().Y))
	v.cloudSpare.fit(image.Pt(4096, side+1))
	for grid, id := range [2]kage.Program{forKind(kage.StormShape, cloud), kage.CloudLight} {
		size, p := image.Pt(vol.nodes[grid][0]*vol.nodes[grid][2], vol.nodes[grid][1]), pass.Cache.program(id)
		if grid == 0 {
			vol.bindShape(p, cloud)
			v.drawTexels(p, v.cloudSpare.Image, image.Point{}, size, 0, [4]*ebiten.Image{vol.heights, 3: pass.Cache.noiseAtlas()})
		} else {
			vol.bindCache(p, pass, cloud)
			v.drawTexels(p, v.cloudSpare.Image, image.Point{}, size, 0, [4]*ebiten.Image{vol.grids.Image})
		}
		v.drawTexels(pass.Cache.program(kage.CloudPack), vol.grids.Image, image.Pt(0, grid*side), size, grid, [4]*ebiten.Image{v.cloudSpare.Image})
	}
	return vol
}

func (v *View) drawTexels(p *Program, dst *ebiten.Image, corner, size image.Point, layer int, images [4]*ebiten.Image) {
	p.Draw(dst, v.grid(corner, size, geom.Scale(1), layer), ebiten.BlendCopy, images)
}

func (vol *volume) hullRow() int { return vol.nodes[0][1] + vol.nodes[1][1] + 1 }

// bind sets the uniforms of cloud.kage and cloud_voxels.kage.
func (vol *volume) bind(p *Program, cloud *frame.Cloud) {
	look := &cloud.Look
	p.Set("Box", cloud.Size[0], cloud.Size[1], cloud.Size[2], 1/look.BillowSize)
	p.Set("Look", look.Coverage, look.Billow, look.Erosion, look.Density)
	drifts, voxels := p.Uniform("Drifts", 6), p.Uniform("Voxels", 8)
	for i := range drifts {
		// Curls well up faster than the billows they are on, and so seem to roll over them.
		drifts[i] = float32(geom.Wrap(hash.Key(look.Seed).Float(i)-cloud.Drift[i%3]/4*[6]float64{1, 1, 1, 4.3, 4.3, 9}[i], 1))
	}
	for grid, nodes := range vol.nodes {
		fill(voxels[4*grid:], float64(nodes[0]), float64(nodes[1]), float64(nodes[2]), float64(grid*vol.nodes[0][1]))
	}
}

func bindRings(p *Program, cloud *frame.Cloud) {
	if cloud.Layer != nil {
		return
	}
	turns, levels, last := p.Uniform("RingTurns", 4*components.MaxRings), p.Uniform("Levels", 16), len(cloud.Angles)-1
	for ring, angle := range cloud.Angles {
		own, next := geom.Heading(angle), geom.Heading(cloud.Angles[min(ring+1, last)])
		fill(turns[4*ring:], own.X, own.Y, next.X, next.Y)
	}
	for level := range cloud.Profile {
		fill(levels[2*level:], cloud.Profile[level], cloud.Outline[level])
	}
	p.Set("Rings", 1/cloud.AnnulusWidth, float64(last), cloud.Twist)
}

func (vol *volume) bindShape(p *Program, cloud *frame.Cloud) {
	vol.bind(p, cloud)
	if bindRings(p, cloud); cloud.Layer != nil {
		p.Set("LayerSize", float64(cloud.Layer.Cols), float64(cloud.Layer.Rows), vol.low+vol.span/2-cloud.Floor, vol.span/2)
	}
}

// bindCache sets the uniforms of cloud_cache.kage too.
func (vol *volume) bindCache(p *Program, pass *Pass, cloud *frame.Cloud) {
	vol.bind(p, cloud)
	scales, sun := p.Uniform("ToVoxels", 6), towardsSun(&pass.Frame.Light)
	for i := range scales {
		scales[i] = float32(float64(vol.nodes[i/3][i%3]-1) / cloud.Size[i%3])
	}
	p.Set("Sun", sun[:]...)
	p.Set("Shadow", cloud.Look.Shadow*geom.Smoothstep(-0.05, 0.1, sun.Z())*flag(!pass.Frame.Space.SideOn()))
}

// upload sends the GPU the chunks of a layer that have changed.
func (vol *volume) upload(layer *fog.Layer) {
	old := vol.layer
	if vol.layer = layer; layer == old {
		return
	}
	rows := len(layer.Chunks) / layer.Across
	if old == nil || old.Cols != layer.Cols || old.Rows != layer.Rows || layer.Low < vol.low || layer.High > vol.low+vol.span || vol.span > 16*(layer.High-layer.Low+1) {
		release(&vol.heights)
		old, vol.heights = nil, newImage(layer.Across*fog.ChunkSide, rows*fog.ChunkSide)
		vol.low, vol.span = layer.Low-1, 3*(layer.High-layer.Low+1)
	}
	var changed image.Rectangle
	for i, chunk := range layer.Chunks {
		if old == nil || chunk != old.Chunks[i] {
			changed = changed.Union(image.Rect(0, 0, fog.ChunkSide, fog.ChunkSide).Add(image.Pt(i%layer.Across, i/layer.Across).Mul(fog.ChunkSide)))
		}
	}
	vol.chunkBytes = vol.chunkBytes[:0]
	for i := range changed.Dx() * changed.Dy() {
		cell := layer.At(changed.Min.X+i%changed.Dx(), changed.Min.Y+i/changed.Dx())
		for _, height := range [2]float32{cell.Bottom, cell.Top} {
			vol.chunkBytes = binary.BigEndian.AppendUint16(vol.chunkBytes, uint16((float64(height)-vol.low)/vol.span*65534+1.5))
		}
	}
	if !changed.Empty() {
		vol.heights.SubImage(changed).(*ebiten.Image).WritePixels(vol.chunkBytes)
	}
}

func (v *View) forgetVolumes(all bool) {
	for cloud, vol := range v.volumes {
		if all || !cloud.Active {
			release(&vol.grids.Image, &vol.heights)
			delete(v.volumes, cloud)
		}
	}
}
