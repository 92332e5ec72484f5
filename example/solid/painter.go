// Package solid is a small 3D renderer that stands in for a game's own, such as tetra3d. It sorts
// triangles from far to near, and draws their colour and their depth.
package solid

import (
	_ "embed"
	"image"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/squall/squall/components"
	"github.com/squall/squall/plugin"
)

var (
	//go:embed color.kage
	colorSource []byte
	//go:embed depth.kage
	depthSource []byte
)

const (
	near, far = 0.1, 20_000
	buckets   = 1 << 13
	nearBits  = 0x3e800000 // of 0.25 as a float32, from where triangles are sorted
	behind    = 1 << 4     // the near plane, among a corner's outside bits
)

// Painter collects the models of one frame.
type Painter struct {
	// Depth is that of the last Draw, for the view.
	Depth plugin.Depth

	color, depth *ebiten.Shader
	options      ebiten.DrawTrianglesShaderOptions
	haze         []float32
	sight        components.Projection
	toSight      mgl64.Mat3 // takes an offset from the eye to a corner's x, y and depth
	parallel     bool       // the picture is from above, so its x and y are plain pixels
	size         mgl64.Vec2
	light        components.Light
	sun          components.Vec // towards it, in the axes of the model in hand
	cut          Vertex         // where the near plane has cut an edge
	corners      []corner
	faces        []face
	counts       [buckets + 1]int32
	vertices     []ebiten.Vertex
	indices      []uint32
	drawnOn      image.Rectangle // the part of Depth that may not be clear
}

// corner is a vertex as the camera sees it: X and Y are pixels from the centre, times the depth.
type corner struct {
	x, y, depth float64
	vertex      *Vertex
	outside     uint8  // a bit for each edge of the picture that it is beyond
	bucket      int32  // its turn to be drawn in
	drawn       uint32 // one more than its place among the vertices, once it is there
}

type face struct {
	corners [3]uint32
	bucket  int32
}

// NewPainter returns a painter whose textured models use this image.
func NewPainter(texture *ebiten.Image) (*Painter, error) {
	p := &Painter{Depth: plugin.Depth{Near: near, Far: far}, haze: make([]float32, 3)}
	p.options.Images[0], p.options.Uniforms = texture, map[string]any{"Haze": p.haze, "Range": []float32{near, 1 / (far - near)}}
	p.options.Images[1] = newGrit()
	var err error
	if p.color, err = ebiten.NewShader(colorSource); err != nil {
		return nil, err
	}
	p.depth, err = ebiten.NewShader(slices.Concat(depthSource, plugin.DepthKage()))
	return p, err
}

// Begin starts a frame.
func (p *Painter) Begin(camera components.Camera, bounds image.Rectangle, light components.Light) {
	p.sight, p.parallel = camera.Projection(bounds), false
	s := &p.sight
	p.toSight = mgl64.Mat3FromRows(s.Right.Mul(s.Focal), s.Up.Mul(-s.Focal), s.Forward)
	p.reset(bounds, light)
}

// BeginAbove starts a frame that matches a view from above, with the origin in the middle and zoom
// pixels to the metre. A height shows as lift times that distance up the map, so walls have faces.
func (p *Painter) BeginAbove(zoom, lift float64, bounds image.Rectangle, light components.Light) {
	const altitude = 32 // over every model, yet near, where triangles are sorted finely
	middle := bounds.Min.Add(bounds.Max)
	p.sight = components.Projection{
		Eye:    components.Vec{0, altitude, lift * altitude},
		Centre: components.Point{float64(middle.X), float64(middle.Y)}.Mul(0.5),
	}
	p.toSight = mgl64.Mat3FromRows(mgl64.Vec3{zoom, 0, 0}, mgl64.Vec3{0, -lift * zoom, zoom}, mgl64.Vec3{0, -1, -lift})
	p.parallel = true
	p.reset(bounds, light)
}

func (p *Painter) reset(bounds image.Rectangle, light components.Light) {
	p.size, p.light = mgl64.Vec2{float64(bounds.Dx()), float64(bounds.Dy())}, light
	p.faces, p.vertices = p.faces[:0], p.vertices[:0]
}

// Pose places a model: its +Y points along Up, or straight up if that is zero.
type Pose struct {
	At, Up  components.Vec
	Heading float64 // of its +X, in radians from the world's +X towards +Z
	// Ground says that the model hides nothing. Such models are drawn first, in the order they came.
	Ground bool
}

func (pose Pose) turn() mgl64.Mat3 {
	up := components.Vec{0, 1, 0}
	if pose.Up != (components.Vec{}) {
		up = pose.Up
	}
	side := components.Vec{math.Cos(pose.Heading), 0, math.Sin(pose.Heading)}.Cross(up).Normalize()
	return mgl64.Mat3FromCols(up.Cross(side), up, side)
}

// TowardsSun returns the unit vector that points at a light's sun.
func TowardsSun(light components.Light) components.Vec {
	elevation, azimuth := light.SunElevation, light.SunAzimuth
	return components.Vec{math.Sin(azimuth) * math.Cos(elevation), math.Sin(elevation), -math.Cos(azimuth) * math.Cos(elevation)}
}

// misses says whether a sphere is behind the picture or beside it.
func (p *Painter) misses(centre mgl64.Vec3, radius float64) bool {
	if p.parallel {
		return math.Abs(centre[0])-p.size[0]/2 > radius*p.toSight[0]
	}
	return centre[2] < -radius || math.Abs(centre[0])-centre[2]*p.size[0]/2 > radius*(p.sight.Focal+p.size[0]/2)
}

// Add puts a model in the frame.
func (p *Painter) Add(m *Model, pose Pose) {
	from := p.toSight.Mul3x1(pose.At.Sub(p.sight.Eye))
	if p.misses(from, m.radius) {
		return
	}
	turn, first := pose.turn(), len(p.faces)
	to := p.toSight.Mul3(turn)
	p.sun = turn.Transpose().Mul3x1(TowardsSun(p.light))
	p.corners = p.corners[:0]
	for i := range m.vertices {
		v := &m.vertices[i].At
		p.corners = append(p.corners, corner{
			x: to[0]*v[0] + to[3]*v[1] + to[6]*v[2] + from[0], y: to[1]*v[0] + to[4]*v[1] + to[7]*v[2] + from[1],
			depth: to[2]*v[0] + to[5]*v[1] + to[8]*v[2] + from[2], vertex: &m.vertices[i],
		})
		c := &p.corners[i]
		if p.parallel {
			c.x, c.y = c.x*c.depth, c.y*c.depth
		}
		p.cull(c)
	}
	for _, t := range m.triangles {
		a, b, c := &p.corners[t[0]], &p.corners[t[1]], &p.corners[t[2]]
		switch {
		case a.outside&b.outside&c.outside != 0:
		case a.x*(b.y*c.depth-c.y*b.depth)+b.x*(c.y*a.depth-a.y*c.depth)+c.x*(a.y*b.depth-b.y*a.depth) >= 0: // it faces away
		case (a.outside|b.outside|c.outside)&behind == 0:
			p.faces = append(p.faces, face{[3]uint32{p.place(a), p.place(b), p.place(c)}, min(a.bucket, b.bucket, c.bucket)})
		default:
			p.addCut([3]*corner{a, b, c})
		}
	}
	if pose.Ground {
		for i := first; i < len(p.faces); i++ {
			p.faces[i].bucket = 0
		}
	}
}

// addCut adds what the near plane leaves of a triangle, which has three corners or four.
func (p *Painter) addCut(t [3]*corner) {
	var kept [4]uint32
	count := 0
	for i, at := range t {
		if at.depth >= near {
			kept[count], count = p.place(at), count+1
		}
		if next := t[(i+1)%3]; at.depth < near != (next.depth < near) {
			share := (near - at.depth) / (next.depth - at.depth)
			cut := corner{x: at.x + (next.x-at.x)*share, y: at.y + (next.y-at.y)*share, depth: near, vertex: &p.cut}
			p.cut = *at.vertex
			p.cut.Texel = at.vertex.Texel.Add(next.vertex.Texel.Sub(at.vertex.Texel).Mul(share))
			kept[count], count = p.place(&cut), count+1
		}
	}
	for i := 2; i < count; i++ {
		p.faces = append(p.faces, face{[3]uint32{kept[0], kept[i-1], kept[i]}, min(t[0].bucket, t[1].bucket, t[2].bucket)})
	}
}

func (p *Painter) cull(c *corner) {
	bit := func(beyond bool, bit uint8) uint8 {
		if beyond {
			return bit
		}
		return 0
	}
	x, y := c.depth*p.size[0]/2, c.depth*p.size[1]/2
	c.outside = bit(c.x < -x, 1) | bit(c.x > x, 2) | bit(c.y < -y, 4) | bit(c.y > y, 8) | bit(c.depth < near, behind)
	// The bits of a positive float rise with its logarithm.
	c.bucket = buckets - 1 - min(max(int32(math.Float32bits(float32(c.depth))), nearBits)>>14-nearBits>>14, buckets-1)
}

// place lights a corner and adds it to the vertices, once.
func (p *Painter) place(c *corner) uint32 {
	if c.drawn == 0 {
		v, inverse := c.vertex, 1/c.depth
		facing := v.Normal[0]*p.sun[0] + v.Normal[1]*p.sun[1] + v.Normal[2]*p.sun[2]
		direct, sky := mgl64.Clamp(facing*1.2+0.15, 0, 1)*0.8, 0.3+0.1*v.Normal[1]
		lit := func(albedo float64, sun, ambient uint8) float32 {
			s, a := float64(sun)/255, float64(ambient)/255
			return float32(albedo * math.Sqrt(s*s*direct+a*a*sky))
		}
		sun, ambient, haze := p.light.Sun, p.light.Ambient, 0.0
		if p.light.Visibility > 0 {
			haze = c.depth / (c.depth + p.light.Visibility)
		}
		p.vertices = append(p.vertices, ebiten.Vertex{
			DstX: float32(p.sight.Centre[0] + c.x*inverse), DstY: float32(p.sight.Centre[1] + c.y*inverse),
			ColorR: lit(v.Color[0], sun.R, ambient.R), ColorG: lit(v.Color[1], sun.G, ambient.G), ColorB: lit(v.Color[2], sun.B, ambient.B), ColorA: float32(haze),
			Custom0: float32(v.Texel[0] * inverse), Custom1: float32(v.Texel[1] * inverse), Custom2: float32(inverse), Custom3: float32(v.Texel[2] * inverse),
		})
		c.drawn = uint32(len(p.vertices))
	}
	return c.drawn - 1
}

// DrawColor paints the frame's models on the screen.
func (p *Painter) DrawColor(screen *ebiten.Image) {
	clear(p.counts[:])
	for _, f := range p.faces {
		p.counts[f.bucket+1]++
	}
	for i := range buckets {
		p.counts[i+1] += p.counts[i]
	}
	p.indices = append(p.indices[:0], make([]uint32, 3*len(p.faces))...)
	for _, f := range p.faces {
		copy(p.indices[3*p.counts[f.bucket]:], f.corners[:])
		p.counts[f.bucket]++
	}
	p.haze[0], p.haze[1], p.haze[2] = float32(p.light.Horizon.R)/255, float32(p.light.Horizon.G)/255, float32(p.light.Horizon.B)/255
	p.options.Blend = ebiten.BlendCopy
	screen.DrawTrianglesShader32(p.vertices, p.indices, p.color, &p.options)
}

// Draw paints the frame's models on the screen, and their depth into Depth.
func (p *Painter) Draw(screen *ebiten.Image) {
	p.DrawColor(screen)
	p.clearDepth(screen.Bounds())
	p.Depth.Image.DrawTrianglesShader32(p.vertices, p.indices, p.depth, &p.options)
}

// clearDepth clears only the rows that the last frame drew on, and notes this frame's.
func (p *Painter) clearDepth(bounds image.Rectangle) {
	const band = 32 // rows; the engine caches sub-images, so this makes few of them
	if p.Depth.Image == nil || p.Depth.Image.Bounds() != bounds {
		p.Depth.Image = Layer(p.Depth.Image, bounds)
	} else if !p.drawnOn.Empty() {
		p.Depth.Image.SubImage(p.drawnOn).(*ebiten.Image).Clear()
	}
	top, bottom := float32(bounds.Max.Y), float32(bounds.Min.Y)
	for i := range p.vertices {
		if y := p.vertices[i].DstY; y < top || y > bottom {
			top, bottom = max(min(top, y), -band), min(max(bottom, y), float32(bounds.Max.Y+band))
		}
	}
	p.drawnOn = bounds
	p.drawnOn.Min.Y, p.drawnOn.Max.Y = (int(top)/band-1)*band, (int(bottom)/band+2)*band
}

// DrawOver is Draw for models that stand in front of all that is in a depth image, which it leaves as it is.
func (p *Painter) DrawOver(screen, behind *ebiten.Image) {
	p.DrawColor(screen)
	if p.Depth.Image == nil || p.Depth.Image.Bounds() != screen.Bounds() {
		p.Depth.Image = Layer(p.Depth.Image, screen.Bounds())
	}
	p.drawnOn = screen.Bounds()
	p.Depth.Image.DrawImage(behind, &ebiten.DrawImageOptions{Blend: ebiten.BlendCopy})
	p.Depth.Image.DrawTrianglesShader32(p.vertices, p.indices, p.depth, &p.options)
}

// Layer returns a clear image with these bounds: the old one if it has them. That may be nil.
func Layer(old *ebiten.Image, bounds image.Rectangle) *ebiten.Image {
	if old != nil && old.Bounds() == bounds {
		old.Clear()
		return old
	}
	if old != nil {
		old.Deallocate()
	}
	return ebiten.NewImageWithOptions(bounds, &ebiten.NewImageOptions{Unmanaged: true})
}
