package particle

import (
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/squall/squall/internal/frame"
	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/gpu"
	"github.com/squall/squall/internal/hash"
	"github.com/squall/squall/internal/render/viewport"
)

const curtainShader gpu.File = "particle/curtain"

// The shapes that curtain.kage draws.
const (
	streakShape = iota
	splashShape
	flakeShape
)

// curtain is one layer of the rain or the snow of a 2D view. Each drop is bound for a place on the map, so it holds still
// there as the camera moves; but its size, its speed and their number follow the picture, so it reads alike at any zoom.
// Lengths are in thousandths of the picture's mean side.
type curtain struct {
	count       float64 // in a picture, at their heaviest
	size, speed float64 // a streak's length or a flake's radius; in a second
	opacity     float64
	life        float64 // seconds
}

// air is what all of a picture's curtains share.
type air struct {
	port        *viewport.Viewport
	frame       *frame.Frame
	toMap       geom.Affine // from pixels
	fromMetres  geom.Affine
	down, aside geom.Point // of unit length, in pixels
	wind        float64    // its metres a second along aside
	unit        float64    // the pixels in a curtain's length
	plenty      float64    // the share of their drops that there is room for
	inSight     geom.Box   // on the map
	waters      [160]struct {
		known bool
		y     float64
	}
}

func airOf(port *viewport.Viewport, f *frame.Frame) air {
	screen := port.Screen()
	a := air{port: port, frame: f, toMap: port.FromMap().Inverse(), fromMetres: geom.Scale(f.Space.UnitsPerMetre).Then(port.FromMap())}
	a.inSight = a.toMap.Cover(port.Pixels())
	a.down = port.Project(0, 0, -1).Pixel()
	a.down = a.down.Mul(1 / a.down.Len())
	a.aside = geom.Pt(a.down.Y, -a.down.X)
	a.wind = port.Project(f.Air.Wind.X, f.Air.Wind.Y, 0).Pixel().Dot(a.aside) / port.Focal
	a.unit = math.Sqrt(screen.Size.X*screen.Size.Y) * port.Focal / screen.Focal / 1000
	a.plenty = min(math.Sqrt(a.unit), 1.15) * viewport.Pick(port.Quality, 0.6, 1, 1.3)
	return a
}

// open reports whether a pixel is in the open air.
func (a *air) open(pixel geom.Point) bool {
	onMap := a.toMap.Apply(pixel)
	return !a.frame.Sheltered(onMap, math.Inf(-1)) && (!a.frame.Space.SideOn() || onMap.Y < a.groundAt(onMap.X))
}

// groundAt returns the Y at which rain lands in a side-on view. On water, it is found once for each of some columns.
func (a *air) groundAt(x float64) float64 {
	width := a.inSight.Size().X / float64(len(a.waters))
	column := int(geom.Clamp((x-a.inSight.Min.X)/width, 0, float64(len(a.waters)-1)))
	if water := &a.waters[column]; !water.known {
		y, wet := a.frame.GroundUnder(geom.Pt(a.inSight.Min.X+(float64(column)+0.5)*width, a.inSight.Min.Y), a.inSight.Size().Y)
		if water.known, water.y = true, math.Inf(1); wet {
			water.y = y
		}
	}
	return min(a.waters[column].y, a.frame.Skyline(x))
}

// gust returns how hard it blows at a pixel, from 0 to 1. Gusts cross the picture in sheets.
func (a *air) gust(pixel geom.Point, time float64) float64 {
	across := pixel.Dot(a.aside)/(1000*a.unit)*math.Copysign(1, a.wind) - 0.3*pixel.Dot(a.down)/(1000*a.unit)
	triangle := func(turns float64) float64 { return math.Abs(2*(turns-math.Floor(turns)) - 1) }
	return 0.64*triangle(1.16*across-0.49*time) + 0.36*triangle(0.46*across-0.21*time)
}

// scatter visits the drops of a curtain that are bound for some pixels: each with its random key, that pixel, and its
// age from 0 to at most oldest. They lie on a lattice of the map, which gives way to one of half the pitch as the camera closes in.
func (a *air) scatter(c *curtain, salt hash.Key, strength, oldest float64, pixels geom.Box, visit func(hash.Key, geom.Point, float64)) {
	const mostCells = 1 << 16
	pitch := 1000 * a.unit / math.Sqrt(c.count*a.plenty*math.Abs(a.fromMetres.X.Cross(a.fromMetres.Y)))
	octave, inSight := math.Floor(math.Log2(pitch)), a.fromMetres.Inverse().Cover(pixels)
	fine := (math.Exp2(2*(octave+1))/(pitch*pitch) - 1) / 3
	for i, share := range [2]float64{fine, 1 - fine} {
		side := math.Exp2(octave + float64(i))
		cells := inSight.Scale(1 / side).Whole()
		if size := cells.Size(); size.X*size.Y > mostCells || cells.Min.Len() > 1<<52 {
			continue
		}
		for y := cells.Min.Y; y < cells.Max.Y; y++ {
			row := salt.With(int(octave) + i).With(int(y))
			for x := cells.Min.X; x < cells.Max.X; x++ {
				cell := row.With(int(x))
				if hash.Unit(uint64(cell)) >= share*strength {
					continue
				}
				clock := a.frame.Time/c.life + cell.Float(0)
				age := clock - math.Floor(clock)
				if age > oldest {
					continue
				}
				key := cell.With(int(clock) + 1)
				if pixel := a.fromMetres.Apply(geom.Pt(x+key.Float(0), y+key.Float(1)).Mul(side)); pixels.Holds(pixel) {
					visit(key, pixel, age)
				}
			}
		}
	}
}

// swept returns the pixels that drops in sight are bound for, if they have a way still to go.
func (a *air) swept(way geom.Point, margin float64) geom.Box {
	return a.port.Pixels().Union(a.port.Pixels().Move(way)).Grow(margin)
}

// drawCurtains draws a 2D view's rain and snow, from the farthest layer.
func (p *Pass) drawCurtains(port *viewport.Viewport, f *frame.Frame) {
	a := airOf(port, f)
	if f.Air.Rain > 0 {
		p.addRain(&a)
	}
	if f.Air.Snow > 0 {
		p.addSnow(&a)
	}
	// Each has a light part and a dark one, so that it reads on any art.
	daylight := gpu.Linear(port.Light.ClearAmbient).Mul(0.75).Add(gpu.Grey(0.25)).Add(port.Light.Flash)
	program := gpu.Load(p.programs, curtainShader)
	program.SetVec("RainLight", gpu.RGB{0.68, 0.8, 0.95}.Times(daylight).Encoded())
	program.SetVec("RainShade", gpu.RGB{0.07, 0.13, 0.28}.Times(daylight).Encoded())
	program.SetVec("SnowLight", snowColor(port))
	program.SetPoint("Down", a.down)
	program.SetBool("Crisp", port.IsCoarse())
	program.Draw(port.Target, &p.mesh, ebiten.BlendSourceOver)
}

// addShape adds one at a pixel. Its size is a radius or a half width, and way leads to a streak's tail.
func (p *Pass) addShape(a *air, shape int, pixel, way geom.Point, size, opacity, age float64) {
	if a.port.IsCoarse() {
		pixel = pixel.Floor().Add(geom.Square(0.5))
	}
	along := a.down
	if length := way.Len(); length > 0 {
		along = way.Mul(1 / length)
	}
	reach := 2*size + 1.5
	box := geom.Box{Min: geom.Square(-reach), Max: geom.Pt(way.Len()+reach, reach)}
	p.mesh.Quad(box, geom.Along(along, pixel.Add(geom.PointOf(a.port.Origin()))), ebiten.Vertex{
		SrcX: float32(pixel.X), SrcY: float32(pixel.Y),
		ColorR: float32(shape), ColorG: float32(size), ColorB: float32(age), ColorA: float32(opacity),
		Custom0: float32(way.X), Custom1: float32(way.Y),
	})
}
