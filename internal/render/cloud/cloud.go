// Package cloud marches storms and cloud seas. Nothing is carried from frame to frame, so nothing trails.
package cloud

import (
	"cmp"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/squall/squall/components"
	"github.com/squall/squall/internal/frame"
	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/gpu"
	"github.com/squall/squall/internal/noise"
	"github.com/squall/squall/internal/render/viewport"
)

// drawDistance is how far off a cloud is still drawn, in metres.
const drawDistance = 200_000

const (
	cacheShadeShader gpu.File = "cloud/cache_shade"
	packShader       gpu.File = "cloud/pack"
	hullShader       gpu.File = "cloud/hull"
	rayDepthsShader  gpu.File = "cloud/ray_depths"
	enlargeShader    gpu.File = "cloud/enlarge"
	shadowShader     gpu.File = "cloud/shadow"
)

// Kind is the part of a key that tells a cloud sea from a storm.
type Kind struct{ CloudSea bool }

// KindOf returns a cloud's.
func KindOf(c *frame.Cloud) Kind { return Kind{CloudSea: c.Layer != nil} }

type cacheShapeKey struct{ Kind }

func (cacheShapeKey) File() gpu.File { return "cloud/cache_shape" }

type marchKey struct{ Kind }

func (marchKey) File() gpu.File { return "cloud/march" }

// Effect returns that of kage/cloud.
func Effect() gpu.Effect {
	storm, sea := Kind{}, Kind{CloudSea: true}
	return gpu.Effect{
		Shaders: []gpu.Key{
			cacheShapeKey{storm}, cacheShapeKey{sea}, marchKey{storm}, marchKey{sea},
			cacheShadeShader, packShader, hullShader, rayDepthsShader, enlargeShader, shadowShader,
		},
		Constants: gpu.Constants{
			"noisePeriod": noise.Period, "noisePitch": noise.Pitch, "billowsPerTile": noise.Billows,
			"shapeNoise": float64(noise.Shape.Column()), "erosionNoise": float64(noise.Erosion.Column()),
			"streaksPerBillow": streaksPerBillow, "sheetTile": sheetTile,
			"curlsPerBillow": curlsPerBillow, "banksPerBillow": banksPerBillow, "topBillowing": frame.TopBillowing,
			"maxAnnuli": components.MaxRings, "stormLevels": float64(len(frame.Cloud{}.Profile)),
		},
	}
}

// Input is what one picture of the clouds is made from.
type Input struct {
	Port      *viewport.Viewport
	Frame     *frame.Frame
	Occluders viewport.Occluders
}

// Pass draws clouds.
type Pass struct {
	programs *gpu.Library
	noise    *Noise
	volumes  map[*frame.Cloud]*volume
	order    []*frame.Cloud
	decks    [2]frame.Cloud // the weather's, as this view has it
	nodes    gpu.Buffer     // a grid, before it is packed
	rays     gpu.Buffer     // the marched clouds, and under them the depths at which their rays ended
	mesh     gpu.Mesh
}

// NewPass returns a pass with no buffers yet.
func NewPass(programs *gpu.Library, noise *Noise) *Pass {
	return &Pass{programs: programs, noise: noise, volumes: map[*frame.Cloud]*volume{}}
}

// Close frees the buffers.
func (p *Pass) Close() {
	for _, v := range p.volumes {
		v.close()
	}
	p.nodes.Close()
	p.rays.Close()
}

// DrawBehind draws the clouds that belong on the sky, behind the game's scene.
func (p *Pass) DrawBehind(in *Input) { p.draw(in, false) }

// DrawInFront draws the rest, over the scene.
func (p *Pass) DrawInFront(in *Input) { p.draw(in, true) }

func (p *Pass) draw(in *Input, front bool) {
	clouds := p.farToNear(in, func(c *frame.Cloud) bool { return inFront(in.Port, c) == front })
	if len(clouds) == 0 {
		return
	}
	amongScene, covered := front && !in.Port.Flat, geom.Nowhere()
	p.ClearRays(in.Port)
	for _, c := range clouds {
		pixels := PixelsOf(in, c, amongScene)
		if pixels.Empty() {
			continue
		}
		march := p.LoadMarch(in, c)
		if c.Layer != nil && !in.Port.Flat && HullPays(c) {
			p.BoundByHull(march, in.Port, c)
		}
		p.March(march, in.Port, pixels)
		covered = covered.Union(pixels)
	}
	p.Enlarge(in, covered, amongScene)
}

// inFront reports whether a cloud is drawn over the scene. In 3D only the game's depth can tell what
// a cloud passes behind; without it, a cloud is behind unless the eye has risen to it.
func inFront(port *viewport.Viewport, c *frame.Cloud) bool {
	switch {
	case !port.Flat:
		return port.Depth.Image != nil || port.Eye.Z() > c.Base.Z()
	case port.Space.SideOn():
		return c.Layer != nil
	}
	return true
}

// farToNear returns the wanted clouds that are within reach, in the order to draw them. It also frees
// the volumes of those that are gone.
func (p *Pass) farToNear(in *Input, wanted func(*frame.Cloud) bool) []*frame.Cloud {
	port := in.Port
	p.decks[0].Active, p.decks[1].Active = false, false
	clear(p.order)
	p.order = p.order[:0]
	for _, c := range in.Frame.Clouds {
		if c.DeckReach > 0 {
			p.followDeck(port, c)
		} else {
			p.order = append(p.order, c)
		}
	}
	p.order = slices.DeleteFunc(slices.Insert(p.order, 0, &p.decks[0], &p.decks[1]), func(c *frame.Cloud) bool {
		return !c.Active || !wanted(c) || c.Look.Coverage*c.Opacity == 0 || c.Base.Sub(port.Eye).Len() >= drawDistance*port.Widening(1)
	})
	for c, v := range p.volumes {
		if !c.Active {
			v.close()
			delete(p.volumes, c)
		}
	}
	slices.SortStableFunc(p.order, func(a, b *frame.Cloud) int { return cmp.Compare(distanceTo(port, b), distanceTo(port, a)) })
	return p.order
}

// distanceTo returns that from the eye to a cloud's box. In 2D the higher cloud counts as the nearer.
func distanceTo(port *viewport.Viewport, c *frame.Cloud) float64 {
	if port.Flat {
		return -c.Base.Z()
	}
	gap := port.Eye.Sub(c.Base).Sub(mgl64.Vec3{0, 0, c.Size.Z() / 2})
	for i := range gap {
		gap[i] = max(math.Abs(gap[i])-c.Size[i]/2, 0)
	}
	return gap.Len()
}

// PixelsOf returns the part of a viewport that a cloud may be in, or with shadows its shadow too.
func PixelsOf(in *Input, c *frame.Cloud, shadows bool) geom.Box {
	port, f := in.Port, in.Frame
	const nearlyInside = 2 // metres
	topDown := port.Flat && !port.Space.SideOn()
	if topDown || shadows && c.Look.Shadow > 0 || !port.Flat && distanceTo(port, c) < nearlyInside {
		return port.Pixels()
	}
	least := c.Base.Sub(port.Eye).Sub(mgl64.Vec3{c.Size.X() / 2, c.Size.Y() / 2})
	most := least.Add(c.Size)
	least[2] -= rainDrop(port, f, c)
	return port.Cover(least, most)
}
