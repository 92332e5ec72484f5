package wavefield

import (
	"image"
	"math"

	"github.com/squall/squall/internal/geom"
	"github.com/squall/squall/internal/sim/union"
)

// stampRing has a band carry on from a ring.
func (f *Field) stampRing(source *Ring) {
	const (
		finestNumber = 2   // radians a cell
		mostCells    = 192 // from its centre to its rim
	)
	r := source.resolved(finestNumber / finestCell)
	r = r.resolved(finestNumber * mostCells / r.reach())
	level := max(int(math.Ceil(math.Log2(finestNumber/2/r.number()/finestCell)-0.3)), 0)
	if level >= Levels || r.reach() > 2*mostCells*CellOf(level) {
		return
	}
	cell, centre := CellOf(level), r.Centre.Sub(f.Anchor)
	number := r.number() * cell
	// The grid holds the weights of a spline, which lowers a wave by this much.
	lowering := math.Pow(math.Sin(number/2)/(number/2), 5)
	r.Amplitude = geom.Clamp(r.Amplitude/lowering, -tallestOf(level), tallestOf(level))
	f.tallest = max(f.tallest, math.Abs(r.Amplitude))

	w := f.solver.crew.First()
	var profile ringProfile
	// The band may have moved a little past the ring's time.
	ahead := timeOf(f.solver.step) - r.Time
	if !movesAt(0, level, f.solver.step) {
		ahead += timeStep
	}
	profile.fill(&r, min(ahead, 2*slowMove))
	box := geom.Around(centre).Grow(r.reach())
	first, last := tileOver(level, box.Min), tileOver(level, box.Max)
	walls := f.wallsRound(w, r.Centre, r.reach())
	for y := first.Y; y <= last.Y; y++ {
		for x := first.X; x <= last.X; x++ {
			bounds := (&tile{level: level, at: image.Pt(x, y)}).bounds()
			if hollow := r.Radius - ringWidths*r.Width; bounds.DistanceSquared(centre) > r.reach()*r.reach() || bounds.Centre().Sub(centre).Len()+Side*cell*0.71 < hollow {
				continue
			}
			if b := f.bandAt(0, level, image.Pt(x, y), float32(math.Abs(r.Amplitude))); b != nil && b.roughness <= 2 {
				b.addRing(&r, &profile, centre, walls)
			}
		}
	}
}

// ringProfile is a ring's height across its band, now and a move before.
type ringProfile struct {
	inner, perStep float64
	heights        [ringSamples + 2][2]float32
}

const ringSamples = 256

// fill takes the seconds by which now is later than the ring.
func (p *ringProfile) fill(r *Ring, ahead float64) {
	// Enough for twelve to a wave, since most rings have only two or three.
	samples := min(math.Ceil(2*ringWidths*r.Width*r.number()*2)+16, ringSamples)
	p.inner = max(r.Radius-ringWidths*r.Width, 0)
	p.perStep = samples / (r.reach() - p.inner)
	for i := range int(samples) + 1 {
		distance := p.inner + float64(i)/p.perStep
		p.heights[i] = [2]float32{float32(r.heightAt(distance, ahead)), float32(r.heightAt(distance, ahead-slowMove))}
	}
}

// wallsRound returns those within a reach of a point of the basin, in the field's metres.
func (f *Field) wallsRound(w *worker, centre geom.Point, reach float64) []geom.Segment {
	m, walls := &f.medium, f.solver.ringWalls[:0]
	perMetre := m.Basin.PerMetre()
	box := geom.Around(centre.Mul(perMetre)).Grow(reach * perMetre)
	member, _ := m.Basin.MemberAt(box.Centre())
	if member == union.None {
		return nil
	}
	liquid := &m.Liquids[member]
	trace := func(area union.Area, origin geom.Point) {
		area.TraceOutline(&w.edges, box.Move(origin), mostWalls)
		for _, edge := range w.edges.Outline {
			walls = append(walls, geom.Segment{A: edge.A.Sub(origin).Mul(1 / perMetre).Sub(f.Anchor), B: edge.B.Sub(origin).Mul(1 / perMetre).Sub(f.Anchor)})
		}
	}
	trace(m.banks(liquid.Tide > 0), geom.Point{})
	level := liquid.Datum + liquid.Tide*perMetre
	for _, area := range m.obstacles(level, level) {
		trace(area, m.Origin)
	}
	f.solver.ringWalls = walls
	return walls
}

func (b *band) addRing(r *Ring, profile *ringProfile, centre geom.Point, walls []geom.Segment) {
	t := b.tile
	seen, source, cell := t.measured(true).wet, t.toCells(centre), t.cell()
	for _, wall := range walls {
		shade(seen[:], geom.Segment{A: t.toCells(wall.A), B: t.toCells(wall.B)}, source)
	}
	own := image.Rect(halo, halo, halo+Side, halo+Side)
	cells := geom.Around(source).Grow(r.reach() / cell).Cells().Intersect(own)
	for y := cells.Min.Y; y < cells.Max.Y; y++ {
		for x := cells.Min.X; x < cells.Max.X; x++ {
			distance := geom.Pt(float64(x), float64(y)).Sub(source).Len() * cell
			if at := (distance - profile.inner) * profile.perStep; at >= 0 && distance < r.reach() && seen.has(x, y) {
				near, far, share := profile.heights[int(at)], profile.heights[int(at)+1], float32(at-math.Floor(at))
				b.now[y*stride+x] += near[0] + (far[0]-near[0])*share
				b.before[y*stride+x] += near[1] + (far[1]-near[1])*share
			}
		}
	}
	if !cells.Empty() {
		b.disturb(cells, float32(math.Abs(r.Amplitude)))
		b.shareBoth()
	}
}
