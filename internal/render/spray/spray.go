// Package spray draws the white water that a sea throws into the air: where breakers land, at bows, on rock,
// and off crests in a gale. No puff has a state of its own: each follows from a seed, the time and the waves.
package spray

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/squall/squall/components"
	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/gpu"
	"github.com/squall/squall/internal/hash"
	"github.com/squall/squall/internal/parallel"
	"github.com/squall/squall/internal/pattern"
	"github.com/squall/squall/internal/render/ocean"
	"github.com/squall/squall/internal/render/tiling"
	"github.com/squall/squall/internal/render/viewport"
	"github.com/squall/squall/internal/render/water"
)

const (
	faintest = 0.015 // of opacity
	// grainTiles is the tiles of a puff's grain to its radius.
	grainTiles = 0.42
)

type key struct{ Perspective bool }

func (key) File() gpu.File { return "spray/puff" }

// Effect returns that of kage/spray.
func Effect() gpu.Effect {
	return gpu.Effect{Shaders: []gpu.Key{key{}, key{Perspective: true}}, Constants: gpu.Constants{"grainTiles": grainTiles}}
}

// Pass draws spray. It has no buffers.
type Pass struct {
	programs *gpu.Library
	atlas    *tiling.Atlas
	draw     water.Draw // in hand
	quads    []quad
	order    []uint64 // from far to near: a quad's depth in the high half, and its index in the low
	mesh     gpu.Mesh
	grids    [whitecapGrids]whitecapGrid
	// tumbling and drifting are how much the wind has whitecaps do so.
	tumbling, drifting float64
}

// NewPass returns a pass.
func NewPass(programs *gpu.Library, atlas *tiling.Atlas) *Pass {
	p := &Pass{programs: programs, atlas: atlas}
	for i := range p.grids {
		grid := &p.grids[i]
		grid.draw, grid.level, grid.search = &p.draw, i, parallel.NewErrand(grid.find)
	}
	return p
}

// puff is one in flight, in metres.
type puff struct {
	at     geom.Point // on the map
	height float64    // over the level
	// smear is how far it is drawn out each way, along the map and up. One that is not is turned by spin.
	smear        mgl64.Vec3
	radius, spin float64
	// solidity is 1 for a heap of white water, a half for drops, and 0 for mist.
	solidity, opacity float64
	seed              hash.Key
}

// quad is a puff on the screen.
type quad struct {
	centre, axis, reach     geom.Point
	depth                   float64
	skyward                 bool // some of it may be over the eye
	luck, solidity, opacity float64
}

// Begin starts on a look's spray, and reports whether it can have any. If so, Gather must follow.
func (p *Pass) Begin(d *water.Draw) bool {
	m, port := &d.Water.Material, d.Port
	if m.Style != components.StyleNatural || m.Foam == 0 || port.Quality == viewport.Low || port.GridOf(m).Crisp {
		return false
	}
	p.draw, p.quads = *d, p.quads[:0]
	p.seekWhitecaps()
	return true
}

// Gather finds that spray, and returns the pixels that it covers.
func (p *Pass) Gather(crests *ocean.Crests) geom.Box {
	p.addBreakers(crests)
	p.addRockSpray()
	p.addBows()
	p.addWhitecaps()
	p.thin(p.draw.Port)
	p.draw = water.Draw{}
	p.sort()
	covered := geom.Nowhere()
	for i := range p.quads {
		if box := (geom.Box{Min: p.quads[i].centre, Max: p.quads[i].centre}).Grow(p.quads[i].reach.X + 2); !covered.Holds(box.Min) || !covered.Holds(box.Max) {
			covered = covered.Union(box)
		}
	}
	return covered
}

// sort orders integers, which is several times as quick as moving the quads.
func (p *Pass) sort() {
	p.order = p.order[:0]
	for i := range p.quads {
		bits := math.Float32bits(float32(p.quads[i].depth))
		if int32(bits) >= 0 { // the bits of negative numbers already rise as they fall
			bits ^= math.MaxInt32
		}
		p.order = append(p.order, uint64(bits)<<32|uint64(i))
	}
	slices.Sort(p.order)
}

// Load returns the program to Draw it with. In 3D that still needs the uniforms of clearance.kage.
func (p *Pass) Load(d *water.Draw) *gpu.Program {
	program := gpu.Load(p.programs, key{Perspective: !d.Port.Flat})
	program.SetImage("Patterns", p.atlas.Image())
	bindLight(program, d)
	return program
}

// Draw draws what has been gathered from far to near.
func (p *Pass) Draw(program *gpu.Program, canvas viewport.Canvas) {
	p.drawQuads(program, canvas, ebiten.BlendSourceOver)
}

// DrawCover then adds the opacity of what stands against the sky to the water's depth, so that weather goes behind it.
func (p *Pass) DrawCover(program *gpu.Program, depth viewport.Canvas) {
	p.order = slices.DeleteFunc(p.order, func(key uint64) bool { return !p.quads[uint32(key)].skyward })
	for _, name := range [...]string{"LitColor", "ShadedColor", "BacklitColor"} {
		program.Set(name, 1, 1, 1)
	}
	program.SetImage("Patterns", p.atlas.Image())
	p.drawQuads(program, depth, gpu.BlendAddWhereClear())
}

func (p *Pass) drawQuads(program *gpu.Program, canvas viewport.Canvas, blend ebiten.Blend) {
	p.mesh.Reset()
	toTexels := canvas.FromPixels()
	for _, key := range p.order {
		q := &p.quads[uint32(key)]
		p.mesh.Quad(geom.Box{Min: q.reach.Mul(-1), Max: q.reach}.Grow(gpu.CornerSlack), geom.Along(q.axis, q.centre).Then(toTexels), ebiten.Vertex{
			SrcX: float32(q.centre.X), SrcY: float32(q.centre.Y),
			ColorR: float32(q.axis.X / q.reach.X), ColorG: float32(q.axis.Y / q.reach.X), ColorB: float32(q.reach.Y), ColorA: float32(q.depth),
			Custom0: float32(q.luck), Custom1: float32(levelSize(q.reach.Y)), Custom2: float32(q.solidity), Custom3: float32(q.opacity),
		})
	}
	program.Draw(canvas.Image, &p.mesh, blend)
}

// levelSize returns the texels along the mip level that suits a puff's grain.
func levelSize(radius float64) int {
	return min(gpu.PowerOfTwo(int(radius/grainTiles)), 4*pattern.Size)
}

// thin fades out the unluckiest puffs until the rest cover no more than their share of the picture.
func (p *Pass) thin(port *viewport.Viewport) {
	const fading = 5.0
	size, budget := port.Size, geom.Lerp(0.85, 0.5, port.Murk()) // pictures; mist adds little to air that is thick already
	area := func(q *quad) float64 {
		return math.Pi * q.reach.X * q.reach.Y / (size.X * size.Y) * min(4*q.opacity, 1)
	}
	total := 0.0
	for i := range p.quads {
		total += area(&p.quads[i])
	}
	if total <= budget {
		return
	}
	kept := p.quads[:0]
	for _, q := range p.quads {
		// Small ones would save little, and their gaps would show.
		share := geom.Lerp(1, budget/total, geom.Smoothstep(0.0002, 0.002, area(&q)))
		if q.opacity *= min(fading*(share*(1+1/fading)-q.luck), 1); q.opacity > faintest {
			kept = append(kept, q)
		}
	}
	p.quads = kept
}

func bindLight(p *gpu.Program, d *water.Draw) {
	port, foam := d.Port, d.FoamColor()
	sun := gpu.Linear(port.Light.Sun).Mul(geom.Smoothstep(-0.03, 0.05, port.Light.SunElevation)).Times(gpu.Linear(d.Water.Material.FoamColor))
	encoded := func(light gpu.RGB) [3]float64 {
		return gpu.RGB{min(light[0], 1), min(light[1], 1), min(light[2], 1)}.Encoded()
	}
	p.SetVec("LitColor", encoded(foam.Mul(0.82).Add(sun.Mul(0.45))))
	p.SetVec("ShadedColor", encoded(foam.Times(gpu.RGB{0.34, 0.47, 0.6})))
	p.SetVec("BacklitColor", encoded(foam.Mul(0.85).Add(sun.Mul(0.85))))

	const lobe = 0.45 // radians
	clip, sunward := port.Project(port.Light.SunDirection.Elem()), geom.Pt(0, -1)
	if port.Flat {
		sunward = clip.Pixel().Mul(1 / max(clip.Pixel().Len(), 1e-9))
		p.Set("Backlight", -1e4, -1e4, 1)
	} else {
		clip.Depth = max(clip.Depth, 0.02)
		p.Set("Backlight", clip.X/clip.Depth, clip.Y/clip.Depth, 1/(lobe*lobe*port.Focal*port.Focal))
	}
	p.SetPoint("Sunward", sunward)
}

// fromEye returns the way to a place on the map, at a height over the level.
func (p *Pass) fromEye(at geom.Point, height float64) (x, y, z float64) {
	eye := &p.draw.Port.Eye
	if !p.draw.Port.Flat { // from above, water is drawn at no height
		height += p.draw.Level()
	}
	return at.X - eye[0], at.Y - eye[1], height - eye[2]
}

// add keeps a puff if it shows. One that is smaller than a pixel or fills the picture fades away.
func (p *Pass) add(f *puff) {
	if f.opacity < faintest {
		return
	}
	port := p.draw.Port
	x, y, z := p.fromEye(f.at, f.height)
	clip := port.Project(x, y, z)
	if clip.Depth < 4*viewport.NearPlane {
		return
	}
	q := quad{centre: clip.Pixel(), depth: clip.Depth}
	radius := f.radius * port.Focal / clip.Depth
	// No heap shows its lumps from afar, and with a hard edge it would be a ball. So it is a wider mist.
	lumpy := geom.Smoothstep(0.006, 0.028, radius/port.Size.Y)
	solidity := f.solidity * geom.Lerp(0.1, 1, lumpy)
	radius *= 1 + 0.7*(f.solidity-solidity)
	opacity := f.opacity * min(p.draw.Water.Material.Foam/0.9, 1) * geom.Smoothstep(0.8, 2, radius) * geom.Smoothstep(0.5, 0.25, radius/port.Size.Y)
	if !port.Flat {
		opacity /= 1 + clip.Depth*port.Light.HazePerMetre()
	}
	if opacity < faintest {
		return
	}
	if q.reach = geom.Square(radius); f.smear == (mgl64.Vec3{}) {
		q.axis = geom.Heading(f.spin)
	} else {
		end := port.Project(x+f.smear[0], y+f.smear[1], z+f.smear[2])
		// This is the smear's derivative on the screen, which stays finite near the eye.
		smear := geom.Pt(end.X, end.Y).Sub(q.centre.Mul(end.Depth)).Mul(1 / clip.Depth).Add(geom.Pt(0.2*radius, 0))
		q.axis, q.reach.X = smear.Mul(1/max(smear.Len(), 1e-9)), math.Sqrt(radius*radius+smear.Dot(smear))
	}
	if port.Pixels().Grow(q.reach.X).Holds(q.centre) {
		if port.Flat { // what is higher, or lower on the screen, is in front
			q.depth = -f.height - q.centre.Y/port.Focal
		}
		q.skyward = z+f.radius+math.Abs(f.smear[2]) > 0
		q.luck, q.solidity, q.opacity = f.seed.Float(20), solidity, opacity
		p.quads = append(p.quads, q)
	}
}

// cycle returns how far one of an endless run of puffs is through its life, from 0 to 1, and its own seed.
func (p *Pass) cycle(seed hash.Key, seconds float64) (float64, hash.Key) {
	clock := water.Clock(&p.draw.Water.Material, p.draw.Frame.Time)/seconds + seed.Float(0)
	turn := math.Floor(clock)
	return clock - turn, seed.With(int(turn))
}

// arc is the height of something thrown, which is 1 halfway through its flight.
func arc(age float64) float64 { return 4 * age * (1 - age) }

// lifelong fades a puff in quickly and out slowly.
func lifelong(age float64) float64 {
	return geom.Smoothstep(0, 0.12, age) * geom.Smoothstep(1, 0.6, age)
}
