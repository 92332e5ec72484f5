package fall

import (
	"math"

	"github.com/hajimehoshi/ebiten/v2"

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
	runIn = 0.45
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

// addSheet adds a grid that follows the curve of the fall, less what is behind the eye.
func (p *Pass) addSheet(port *viewport.Viewport, s *placed) {
	space, fall := port.Space, *s.Fall
	height, seconds, half := fall.Height(space), fall.Seconds(space), fall.Across.Len()
	rows, cols := int(geom.Clamp(3+math.Sqrt(height/s.footprint)/2, 4, 20)), 1
	if !port.Flat {
		cols = int(geom.Clamp(half/2, 1, 32))
	}
	fall.Flat = port.Flat && !space.SideOn()
	along, out := fall.Across.Mul(1/half), fall.Foot.Sub(fall.Lip)
	start := math.Sqrt(fall.Head / height)
	// The pattern is fixed to the map, so that it holds still as the sheet widens.
	anchor := geom.Wrap(fall.Lip.X, 64)*along.X + geom.Wrap(fall.Lip.Y, 64)*along.Y
	if !space.SideOn() {
		anchor = 0
	}
	first := p.mesh.Len()
	for row := -1; row <= rows; row++ {
		share := geom.Lerp(start, 1, float64(max(row, 0))/float64(rows))
		onMap, up := fall.At(space, share)
		age := share * seconds
		switch {
		case row >= 0:
		case space.SideOn():
			onMap.Y, age = onMap.Y-min(half, 0.2), age-0.1
		default:
			onMap, up, age = onMap.Sub(out.Mul(runIn/out.Len())), up+0.03, -0.2
		}
		for col := range cols + 1 {
			across := (half + sheetMargin) * (2*float64(col)/float64(cols) - 1)
			at := point(port, onMap.Add(along.Mul(across)), up)
			clip := port.Project(at[0], at[1], at[2])
			near, pixel := 1/max(clip.Depth, viewport.NearPlane), clip.Pixel().Add(geom.PointOf(port.Origin()))
			last := p.mesh.Vertex(ebiten.Vertex{
				DstX: float32(pixel.X), DstY: float32(pixel.Y), SrcX: float32(across * near), SrcY: float32(age * near),
				ColorR: float32(near), ColorG: float32(half), ColorB: float32(fall.Discharge()), ColorA: float32(anchor),
				Custom0: float32(start * seconds), Custom1: float32(seconds), Custom2: float32(gpu.If(fall.Lands, 1)),
			})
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
	program, m := gpu.Load(p.programs, sheetKey{PixelArt: port.PixelArt.On()}), &s.water.Material
	ambient := port.Light.AmbientLight()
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
	program.Set("Whiteness", min(1.4*m.Foam, 1)*s.water.Fluidity())
	program.Set("Refraction", min(m.Refraction, 2))
	for i, name := range [2]string{"PartingA", "PartingB"} {
		parting := &s.Partings[i]
		program.Set(name, parting.Across, parting.Share*s.Seconds(f.Space), parting.Radius)
	}
	patterns := tiling.Mapping{ToWorld: geom.Identity(), Time: f.Time * s.water.Fluidity(), Footprint: s.footprint}
	downwards := geom.Pt(0, streakSpeed)
	patterns.Bind(program, "ThreadLayer", tiling.Layer{Size: geom.Pt(1.7, 7), Velocity: downwards})
	patterns.Bind(program, "RopeLayer", tiling.Layer{Size: geom.Pt(4.3, 13), Velocity: downwards})
	patterns.Bind(program, "ClumpLayer", tiling.Layer{Size: geom.Pt(2.9, 1.3), Velocity: downwards})
	if port.PixelArt.On() {
		port.PixelArt.BindPalette(program)
		port.BindBigPixels(program, geom.Translate(geom.PointOf(port.Origin())).Then(port.MapToTarget.Inverse()))
	}
	return program
}
