package fall

import (
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/squall/squall/components"
	"github.com/squall/squall/internal/frame"
	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/gpu"
	"github.com/squall/squall/internal/hash"
	"github.com/squall/squall/internal/render/tiling"
	"github.com/squall/squall/internal/render/viewport"
	"github.com/squall/squall/internal/render/water"
)

const (
	// mistReach is how far mist goes from a fall's foot, in the sizes of its plume.
	mistReach = 5
	// mostPuffs is those that a picture has, of each kind.
	mostPuffs = 400
)

// plumeOf returns the metres to which a fall throws water up at its foot.
func plumeOf(f *frame.Fall, space frame.Space) float64 {
	return min(0.42*math.Cbrt(min(f.Discharge(), f.Rate)*f.Height(space)), 0.1+0.25*f.Height(space), 0.25+f.Across.Len(), 6)
}

// puffKind is how some puffs live. Lengths are in the sizes of the plume.
type puffKind struct {
	life, perSize       float64 // seconds; how many there are along a size of the foot
	first, last         float64 // radii
	rise, spread        float64
	opacity, raggedness float64
	thrown              bool // it comes down again
}

// drawMist draws the white water that boils up at each foot, the drops that it throws, and the haze that drifts
// off it. Drawn water has no haze.
func (p *Pass) drawMist(port *viewport.Viewport, f *frame.Frame) {
	kinds := [3]puffKind{
		{life: 0.55, perSize: 3.2, first: 0.45, last: 1, rise: 0.75, spread: 0.9, opacity: 0.9, raggedness: 1},
		{life: 0.7, perSize: 9, first: 0.09, last: 0.05, rise: 2.6, spread: 2.6, opacity: 1, thrown: true},
		{life: 2.7, perSize: 1.5, first: 1.2, last: 3, rise: 2.2, spread: 1.6, opacity: 0.3},
	}
	// Puffs have hard edges on each grid that there is: the view's own, and that of the pixel style.
	for _, pixelStyle := range [2]bool{false, true} {
		p.mesh.Reset()
		var grid viewport.Grid
		for n := range kinds {
			for i := range p.shown {
				s := &p.shown[i]
				if m := &s.water.Material; s.Lands && pixelStyle == (m.Style == components.StylePixel) {
					if grid = port.GridOf(m); n < 2 || !grid.Crisp && !s.drawn() {
						p.addPuffs(port, f, s, &kinds[n], hash.Key(n))
					}
				}
			}
		}
		if !p.mesh.Empty() {
			p.drawPuffs(port, grid)
		}
	}
}

func (p *Pass) drawPuffs(port *viewport.Viewport, grid viewport.Grid) {
	program := gpu.Load(p.programs, mistShader)
	program.SetImage("Patterns", p.shading.SharedPatterns())
	port.Depth.Bind(program)
	tiling.BindLevel(program, "PuffLayer", geom.Scale(0.16), 1)
	program.SetBool("Crisp", grid.Crisp)
	if !grid.Crisp {
		grid.FromPixels = geom.Identity()
	}
	grid.Bind(program, geom.Point{}, geom.Point{})
	program.Draw(port.Target, &p.mesh, ebiten.BlendSourceOver)
}

func (p *Pass) addPuffs(port *viewport.Viewport, f *frame.Frame, s *placed, kind *puffKind, key hash.Key) {
	m, size, half := &s.water.Material, plumeOf(&s.Fall, f.Space), s.Across.Len()
	tint, shown := water.Lit(port, m, water.FoamColor(m)), s.whiteness()
	count := min(kind.perSize*(1+2*half/size), max(mostPuffs/float64(len(p.shown)), 2))
	// Fewer are a little larger. Any more, and each would show as a ball.
	size = max(size, min(2*half*kind.perSize/count, 1.4*size))
	out := geom.Pt(s.Across.Y, -s.Across.X).Mul(1 / half)
	if out.Dot(s.Foot.Sub(s.Lip)) < 0 {
		out = out.Mul(-1)
	}
	if f.Space.SideOn() {
		key = key.With(geom.Floor(s.Lip.Y*4 + 0.5)).With(geom.Floor(s.Lip.X / 4))
	}
	for n := range int(math.Ceil(count)) {
		clock := water.Clock(m, f.Time)/kind.life + key.With(n).Float(0)
		luck, age := key.With(n).With(int(clock)), clock-math.Floor(clock)
		eased, side := geom.Lerp(age*(2-age), age, gpu.If(kind.thrown, 1)), 2*luck.Float(1)-1
		onMap := s.Foot.Add(s.Across.Mul(side * (0.9 + 0.6*kind.spread*size*eased/half))).Add(f.Air.Wind.Mul(0.02 * age * kind.life * gpu.If(!f.Space.SideOn(), 1)))
		up := size * (0.15 + kind.rise*eased*(0.3+0.7*luck.Float(2)))
		if kind.thrown {
			up = size * kind.rise * 4 * age * (1 - age) * (0.2 + 0.8*luck.Float(2))
		}
		if f.Space.SideOn() {
			onMap.Y -= 0.6 * up
		} else {
			onMap = onMap.Add(out.Mul(kind.spread * size * eased * (luck.Float(3) - 0.15)))
		}
		at := point(port, onMap, s.Bottom+up)
		clip := port.Project(at[0], at[1], at[2])
		radius := size * geom.Lerp(kind.first, kind.last, eased) * (0.7 + 0.5*luck.Float(4))
		if !port.Flat && clip.Depth < radius {
			continue
		}
		opacity := shown * kind.opacity * min(count-float64(n), 1) * geom.Smoothstep(0, 0.15, age) * geom.Smoothstep(1, 0.35, age)
		pixel, reach := clip.Pixel(), max(radius*port.Focal/clip.Depth, 1.2)
		like := gpu.Tinted(tint, opacity)
		like.SrcX, like.SrcY = float32(pixel.X), float32(pixel.Y)
		like.Custom0, like.Custom1, like.Custom2, like.Custom3 = float32(reach), float32(luck.Float(5)), float32(kind.raggedness*(0.3+0.7*age)), float32(clip.Depth-radius/2)
		if s.drawn() { // a disc that shrinks away
			like = gpu.Tinted(tint, 1)
			like.SrcX, like.SrcY, like.Custom3 = float32(pixel.X), float32(pixel.Y), float32(clip.Depth-radius/2)
			like.Custom0, like.Custom2 = float32(max(0.62*reach*opacity, 1e-3)), -1
		}
		p.mesh.Quad(geom.Around(pixel).Grow(reach), geom.Translate(geom.PointOf(port.Origin())), like)
	}
}
