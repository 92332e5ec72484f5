package fall

import (
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/squall/squall/components"
	"github.com/squall/squall/internal/frame"
	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/gpu"
	"github.com/squall/squall/internal/render/tiling"
	"github.com/squall/squall/internal/render/viewport"
	"github.com/squall/squall/internal/render/water"
)

const (
	// streakSpeed turns the seconds that water has fallen for into the metres of its patterns.
	streakSpeed = 1.0
	// sheetMargin is the metres by which a sheet may fray past its width.
	sheetMargin = 0.25
	// runIn is the metres before the lip over which it fades in, from above and in 3D.
	runIn = 0.9
)

// drawSheets draws together those that follow each other and are alike.
func (p *Pass) drawSheets(port *viewport.Viewport, f *frame.Frame) {
	for first, end := 0, 0; first < len(p.shown); first = end {
		like := &p.shown[first]
		p.mesh.Reset()
		for ; end < len(p.shown) && p.shown[end].isLike(like); end++ {
			p.addSheet(port, &p.shown[end])
		}
		p.loadSheet(port, f, like).Draw(port.Target, &p.mesh, ebiten.BlendSourceOver)
	}
}

func (s *placed) isLike(other *placed) bool {
	return s == other || s.water == other.water && s.footprint == other.footprint && s.Partings == [2]frame.Parting{} && other.Partings == s.Partings
}

// rib is a line across a sheet.
type rib struct {
	onMap, along geom.Point
	up, age      float64
}

// fadeIn returns the seconds before its lip in which a sheet comes out of the water that feeds it.
func fadeIn(space frame.Space) float64 {
	if space.SideOn() {
		return 0.08
	}
	return 0.25
}

// curlTime is the seconds that a side-on sheet takes to curl over its brink.
const curlTime = 0.16

// layRibs follows the curve of a fall, and returns the seconds at its tail.
func (p *Pass) layRibs(port *viewport.Viewport, s *placed) (tail float64) {
	const curlRibs = 6
	space, fall := port.Space, s.Fall
	height, seconds, half := fall.Height(space), fall.Seconds(space), fall.Across.Len()
	fall.Flat = port.Flat && !space.SideOn()
	start := math.Sqrt(fall.Head / height)
	first := rib{along: fall.Across.Mul(1 / half), age: start * seconds}
	first.onMap, first.up = fall.At(space, start)

	before := first
	p.ribs, before.age = p.ribs[:0], first.age-fadeIn(space)
	switch out := fall.Foot.Sub(fall.Lip); {
	case !space.SideOn():
		before.onMap, before.up = first.onMap.Sub(out.Mul(runIn/out.Len())), first.up+0.03
		p.ribs = append(p.ribs, before)
	case fall.Brink == 0 || start > 0:
		before.onMap.Y -= min(half, 0.2)
		p.ribs = append(p.ribs, before)
	default:
		edge := first.onMap.Sub(geom.Pt(fall.Brink*half, 0))
		p.ribs = append(p.ribs, rib{onMap: edge.Sub(geom.Pt(fall.Brink*half, half)), along: geom.Pt(0, -fall.Brink), age: before.age - curlTime})
		for n := range curlRibs {
			left := 1 - float64(n)/curlRibs
			along := geom.Heading(-fall.Brink * left * math.Pi / 2)
			p.ribs = append(p.ribs, rib{onMap: edge.Add(along.Mul(fall.Brink * half)), along: along, age: -curlTime * left})
		}
	}
	tail = p.ribs[0].age + fadeIn(space)
	rows := int(geom.Clamp(3+math.Sqrt(height/s.footprint)/2, 4, 20))
	for row := range rows + 1 {
		share := geom.Lerp(start, 1, float64(row)/float64(rows))
		first.onMap, first.up = fall.At(space, share)
		first.age = share * seconds
		p.ribs = append(p.ribs, first)
	}
	return tail
}

// addSheet adds a grid, less what is behind the eye.
func (p *Pass) addSheet(port *viewport.Viewport, s *placed) {
	space, half, cols := port.Space, s.Across.Len(), 1
	if !port.Flat {
		cols = int(geom.Clamp(half/2, 1, 32))
	}
	like := ebiten.Vertex{
		ColorG: float32(half), ColorB: float32(s.Discharge()),
		Custom0: float32(p.layRibs(port, s)), Custom1: float32(s.Seconds(space)), Custom2: float32(gpu.If(s.Lands, 1)), Custom3: float32(fadeIn(space)),
	}
	if space.SideOn() { // so that sheets side by side differ
		like.ColorA = float32(geom.Wrap(s.Lip.X-s.Brink*half, 64))
	}
	first := p.mesh.Len()
	for _, r := range p.ribs {
		for col := range cols + 1 {
			side := 2*float64(col)/float64(cols) - 1
			// It frays outwards alone while it curls, or it would fold over itself.
			across := side * (half + gpu.If(r.age >= 0 || side*s.Brink >= 0, min(sheetMargin, half+2*s.footprint)))
			at := point(port, r.onMap.Add(r.along.Mul(across)), r.up)
			clip := port.Project(at[0], at[1], at[2])
			near, pixel := 1/max(clip.Depth, viewport.NearPlane), clip.Pixel().Add(geom.PointOf(port.Origin()))
			like.DstX, like.DstY = float32(pixel.X), float32(pixel.Y)
			like.SrcX, like.SrcY, like.ColorR = float32(across*near), float32(r.age*near), float32(near)
			last := p.mesh.Vertex(like)
			if over := last - uint32(cols) - 1; col > 0 && last-first > uint32(cols) && p.inFront(last, last-1, over, over-1) {
				p.mesh.Triangle(over-1, over, last)
				p.mesh.Triangle(over-1, last, last-1)
			}
		}
	}
}

func (p *Pass) inFront(corners ...uint32) bool {
	for _, corner := range corners {
		if p.mesh.At(corner).ColorR > 0.99/viewport.NearPlane {
			return false
		}
	}
	return true
}

func (p *Pass) loadSheet(port *viewport.Viewport, f *frame.Frame, s *placed) *gpu.Program {
	m := &s.water.Material
	grid, ambient := port.GridOf(m), water.Ambient(port, m)
	program := gpu.Load(p.programs, sheetKey{PixelArt: grid.Crisp})
	program.SetBool("IsDrawn", s.drawn())
	program.SetBool("IsOverlay", m.Style == components.StyleOverlay)
	water.BindRamp(program, port, m)
	program.SetImage("Scene", p.scene.Image)
	program.SetImage("Patterns", p.shading.SharedPatterns())
	port.Depth.Bind(program)
	program.SetPoint("TargetSize", port.Size)
	program.Set("Focal", port.Focal)
	program.SetVec("ThinColor", water.ThinColor(m))
	program.SetVec("DeepColor", gpu.Linear(m.DeepColor).Times(ambient))
	program.SetVec("FoamColor", gpu.Linear(m.FoamColor).Times(ambient))
	program.SetVec("SkyColor", gpu.Linear(port.Light.Horizon).Mul(m.Reflection))
	program.Set("Veil", max(m.ShallowOpacity, 1-math.Exp(-0.15*min(m.Absorption[0], m.Absorption[1], m.Absorption[2]))))
	program.Set("Whiteness", s.whiteness())
	program.Set("Refraction", min(m.Refraction, 2))
	for i, name := range [2]string{"PartingA", "PartingB"} {
		parting := &s.Partings[i]
		program.Set(name, parting.Across, parting.Share*s.Seconds(f.Space), parting.Radius)
	}
	patterns := tiling.Mapping{ToWorld: geom.Identity(), Time: water.Clock(m, f.Time) * s.water.Fluidity(), Footprint: s.footprint}
	if s.drawn() { // its streaks are broad and clean
		patterns.Footprint = max(2*s.footprint, 1.5*grid.Side, 0.05)
	}
	downwards := geom.Pt(0, streakSpeed)
	patterns.Bind(program, "ThreadLayer", tiling.Layer{Size: geom.Pt(0.9, 3.1), Velocity: downwards})
	patterns.Bind(program, "RopeLayer", tiling.Layer{Size: geom.Pt(3.1, 6.7), Velocity: downwards})
	patterns.Bind(program, "ClumpLayer", tiling.Layer{Size: geom.Pt(1.3, 0.5), Velocity: downwards})
	if grid.Crisp {
		port.PixelArt.BindPalette(program)
		grid.Bind(program, geom.Point{}, geom.Point{})
	}
	return program
}
