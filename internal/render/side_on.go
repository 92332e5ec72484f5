package render

import (
	"math"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/squall/squall/internal/frame"
	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/sim/basin"
	"github.com/squall/squall/internal/sim/region"
	"github.com/squall/squall/kage"
)

// mirrorDepth is how many metres down the mirror image reaches, as in side_on.kage.
const mirrorDepth = 1.6

// tallestCrest returns a height in metres that the side-on surface stays within.
func tallestCrest(water *frame.Water) float64 {
	return water.TallestWave() + water.Material.Swell + 0.4*water.Surf.RunUp
}

// surfaceRow is the samples of one pool's surface. Sample i is at (first + i)·spacing metres.
type surfaceRow struct {
	first, spacing float64
	waves          []frame.Wave
	kinds          []uint8 // as side_on.kage has them
}

// indices returns the half-open range of samples within a span.
func (r *surfaceRow) indices(span region.Span) (from, to int) {
	index := func(x float64) int { return int(geom.Clamp(math.Ceil(x/r.spacing-r.first), 0, float64(len(r.waves)))) }
	return index(span.From), index(span.To)
}

func (r *surfaceRow) x(i int) float64 { return (r.first + float64(i)) * r.spacing }

// trace fills the row over a stretch of a pool. It matches Water.SectionAt, ring by ring instead of
// point by point.
func (r *surfaceRow) trace(job *Job, part *region.Part, stretch region.Span) {
	r.first = math.Floor(stretch.From/r.spacing) - 1
	count := int((stretch.To-stretch.From)/r.spacing) + 4
	if count > cap(r.waves) {
		r.waves, r.kinds = make([]frame.Wave, powerOfTwo(count)), make([]uint8, powerOfTwo(count))
	}
	r.waves, r.kinds = r.waves[:count], r.kinds[:count]
	clear(r.waves)
	clear(r.kinds)
	for _, span := range part.Top {
		opening := job.Frame.Space.OpeningOf(part, span)
		from, to := r.indices(opening.Span)
		surface := job.Frame.SurfaceAlong(job.Water, opening)
		surface.Sum(frame.Probe{First: geom.Pt(r.x(from), opening.Level), Spacing: r.spacing}, r.waves[from:to])
		for i := from; i < to; i++ {
			r.kinds[i] = uint8(128 + 127*min(r.waves[i].Foam, 1))
		}
		// The samples just inside the walls repeat, so that the line meets them level.
		if from < to {
			r.waves[max(from-1, 0)], r.waves[min(to, count-1)] = r.waves[from], r.waves[to-1]
		}
		first, last := r.indices(region.Span{From: opening.From - job.Water.Surf.RunUp, To: opening.To + job.Water.Surf.RunUp})
		for i := first; i < last; i++ {
			if r.kinds[i] == 0 {
				if height, thickness := job.Water.SwashAt(opening, r.x(i)); thickness > 0 {
					r.waves[i], r.kinds[i] = frame.Wave{Height: height}, uint8(geom.Clamp(thickness/0.005, 1, 127))
				}
			}
		}
	}
}

// appendTo writes the row as side_on.kage reads it.
func (r *surfaceRow) appendTo(t *table, tallest float64) {
	first := t.texels()
	t.resize(first + len(r.waves))
	for i, wave := range r.waves {
		texel, height := t.bytes[(first+i)*4:][:4], uint16(geom.Clamp(wave.Height/tallest, -1, 1)*32767+32768.5)
		texel[0], texel[1], texel[2], texel[3] = byte(height>>8), byte(height), byte(geom.Clamp(wave.Slope.X*48, -127, 127)+128.5), r.kinds[i]
	}
}

func (v *View) drawSideOn(job *Job) {
	perMetre, tallest := job.Frame.Space.UnitsPerMetre, tallestCrest(job.Water)
	inSight := job.ToArea.Inverse().Cover(job.pixels())
	v.row.spacing = job.field.toLocal.X.X / 2 / perMetre
	v.surface.resize(0)
	v.mesh.Reset()
	for i := range job.Water.Basin.Parts() {
		part := &job.Water.Basin.Parts()[i]
		crests := part.Bounds.Grow(job.field.toLocal.Stretch() + job.PixelSize + job.Water.Surf.RunUp*perMetre)
		crests.Min.Y -= tallest * perMetre
		box := crests.Intersect(inSight)
		if box.Empty() {
			continue
		}
		crests.Max.Y = part.Brim
		first := float64(v.surface.texels())
		v.row.trace(job, part, region.Span{From: box.Min.X / perMetre, To: box.Max.X / perMetre})
		v.row.appendTo(&v.surface, tallest)
		kindOf := func(b *block) blockKind {
			return blockKind{wet: b.wet || !job.field.boxOf(b.at).Intersect(crests).Empty()}
		}
		level := part.Bounds.Min.Y
		clearOfSurface := max(min(job.field.toLocal.Y.Y, part.Bounds.Size().Y/2), part.Brim-level)
		var beach float32
		if slices.ContainsFunc(job.Water.Beaches, func(b frame.Beach) bool { return b.Level == job.Frame.Space.OpeningOf(part, region.Span{}).Level }) {
			beach, clearOfSurface = 1, 1/job.ToArea.Y.Len()
		}
		like := ebiten.Vertex{
			ColorR:  float32(first + job.ToMetres.Origin.X/v.row.spacing - v.row.first),
			ColorG:  float32(level/perMetre - job.ToMetres.Origin.Y),
			ColorB:  float32(job.state.labels.of(basin.Pool(part.Pool))),
			ColorA:  float32(clearOfSurface / perMetre),
			Custom0: float32(first + 0.01), Custom1: float32(v.surface.texels()) - 1.01, Custom2: beach,
		}
		job.eachRun(cellsOver(job.field.toBlocks().Cover(box)), kindOf, func(run geom.Box, _ blockKind) { v.mesh.Quad(run, job.toTarget(), like) })
	}
	if v.surface.texels() == 0 {
		return
	}

	p := job.Cache.program(job.variant(kage.SideOn))
	job.bindWater(p)
	p.setAxes("ToMetres", job.ToMetres)
	p.Set("SurfaceStep", 1/v.row.spacing, tallest)
	p.Set("Shafts", job.Water.Material.Shafts)
	// Snell's law steepens the rays. The tiles are so long along them that they read as beams.
	slant := math.Asin(towardsSun(&job.Frame.Light).X() / 1.333)
	job.setLayers(p, "ShaftRays", layer{geom.Pt(4.5, 160), slant, geom.Pt(0.11, 1.3)}, layer{geom.Pt(2.9, 110), slant * 1.15, geom.Pt(-0.08, 1.1)})
	p.Draw(job.Target, &v.mesh, ebiten.BlendCopy, [4]*ebiten.Image{v.scene.Image, job.field.image, v.surface.upload(), job.patterns()})
}
