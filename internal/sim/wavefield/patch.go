package wavefield

import (
	"image"

	"github.com/squall/squall/internal/geom"
)

const (
	// PatchMargin is the cells round a patch's own that the spline reads.
	PatchMargin = splineReach
	// PatchSide is the cells along a patch, with those.
	PatchSide = Side + 2*PatchMargin
	// subtreeLevel is that of the tiles whose descendants one core sums.
	subtreeLevel = 3
	// patchesPerCore is the least that are worth waking a core for.
	patchesPerCore = 10
)

// Patch is a tile's heights or its foam, to be drawn.
type Patch struct {
	Corner geom.Point // of its own cells, in metres from the basin's origin
	Cell   float64
	// Parts is those of its own cells that are disturbed, and that no later patch hides. Some may be empty.
	Parts [4]image.Rectangle

	values *grid
}

// Row returns one of the rows of spline weights.
func (p *Patch) Row(y int) *[PatchSide]float32 {
	return (*[PatchSide]float32)(p.values[(y+halo-PatchMargin)*stride+halo-PatchMargin:])
}

// Read returns the weights that the spline reads for its parts.
func (p *Patch) Read() image.Rectangle {
	whole, _ := joined(p.Parts)
	return image.Rectangle{Min: whole.Min, Max: whole.Max.Add(image.Pt(2*PatchMargin, 2*PatchMargin))}
}

// Viewer is what patches are drawn for.
type Viewer interface {
	// Shows reports whether any of the waves on cells of a size can be seen in a box, and whether all can.
	Shows(box geom.Box, cell float64) (some, all bool)
	// Reserve is shown the patches, which have no values yet. Take is then given each, on any goroutine.
	Reserve(patches []Patch)
	Take(index int, patch *Patch)
}

// summing is the job of making the patches.
type summing struct {
	viewer  Viewer
	patches []Patch
	tasks   []sumTask
	// The tasks of the coarse tiles come first. subtrees holds the first of each run of the others, and their end.
	coarse   []sumTask
	subtrees []int
}

type sumTask struct {
	tile  *tile // nil if its sum is up to date
	patch int   // or −1
}

// Patches returns those of the waves, from the coarsest, and then those of the foam. The next call of any
// field overwrites them.
func (f *Field) Patches(viewer Viewer) (waves, foam []Patch) {
	s := f.solver
	job := &s.summing
	job.viewer, job.patches, job.tasks, job.coarse, job.subtrees = viewer, job.patches[:0], job.tasks[:0], job.coarse[:0], job.subtrees[:0]
	for _, root := range f.rootList {
		if some, _ := viewer.Shows(root.bounds().Move(f.Anchor), root.cell()); some && root.wavesWithin > 0 {
			job.addWaves(root, image.Rectangle{})
		}
	}
	wavePatches := len(job.patches)
	for _, root := range f.rootList {
		job.addFoam(root)
	}
	job.subtrees = append(job.subtrees, len(job.tasks))
	viewer.Reserve(job.patches)
	job.run(s.crew.First(), job.coarse)
	runs := len(job.subtrees) - 1
	s.crew.Do(job, runs, max(runs*patchesPerCore/(len(job.tasks)+1), 1))
	job.viewer = nil
	return job.patches[:wavePatches], job.patches[wavePatches:]
}

func (job *summing) Do(w *worker, run int) {
	job.run(w, job.tasks[job.subtrees[run]:job.subtrees[run+1]])
}

func (job *summing) run(w *worker, tasks []sumTask) {
	for _, task := range tasks {
		if task.tile != nil {
			task.tile.sum(w, heightTerm)
		}
		if task.patch >= 0 {
			job.viewer.Take(task.patch, &job.patches[task.patch])
		}
	}
}

func (t *tile) patch(values *grid) Patch {
	return Patch{Corner: t.bounds().Min.Add(t.field.Anchor), Cell: t.cell(), values: values}
}

// shown returns the cells round a band's disturbed blocks.
func (b *band) shown() image.Rectangle {
	if b == nil || b.stirred == 0 {
		return image.Rectangle{}
	}
	return b.stirred.cells().Inset(-blockSide)
}

// addWaves takes the tile's cells that its ancestors' waves are on.
func (job *summing) addWaves(t *tile, disturbed image.Rectangle) {
	for _, b := range t.bands[:paces] {
		disturbed = disturbed.Union(b.shown())
	}
	if t.level == subtreeLevel {
		job.subtrees = append(job.subtrees, len(job.tasks))
	}
	var parts [4]image.Rectangle
	var finer [4]bool
	stirred, drawn, bounds := t.stirred(), false, t.bounds().Move(t.field.Anchor)
	for q := range parts {
		half := bounds.Size().Mul(0.5)
		corner := bounds.Min.Add(geom.Pt(float64(q&1)*half.X, float64(q>>1)*half.Y))
		box, child := geom.Box{Min: corner, Max: corner.Add(half)}, t.children[q]
		deeper := child != nil && child.wavesWithin > 0
		if parts[q] = disturbed.Intersect(quarterCells(q)); parts[q].Empty() && !deeper {
			continue
		}
		if some, _ := job.viewer.Shows(box, t.cell()); !some {
			parts[q] = image.Rectangle{}
			continue
		}
		if !parts[q].Empty() {
			g := t.sighted()
			parts[q] = parts[q].Intersect(g.watery[q])
			deeper = deeper || !parts[q].Empty() && g.needsFiner(t.level, q, 1)
		}
		if deeper {
			var all bool
			if finer[q], all = job.viewer.Shows(box, t.cell()/2); all {
				parts[q] = image.Rectangle{}
			}
		}
		drawn = drawn || !parts[q].Empty()
	}
	// One quad is cheaper than four that cover nearly as much.
	if whole, apart := joined(parts); finer == [4]bool{} && 4*whole.Dx()*whole.Dy() <= 5*apart {
		parts = [4]image.Rectangle{whole}
	}
	if stirred && (drawn || finer != [4]bool{}) {
		job.addSum(t, parts, drawn)
	}
	for q := range finer {
		if finer[q] {
			corner := image.Pt(q&1, q>>1).Mul(Side)
			job.addWaves(t.child(q), geom.Enlarge(disturbed, 2).Sub(corner).Intersect(image.Rect(0, 0, Side, Side)))
		}
	}
}

// joined returns the rectangle round some, and the sum of their own areas.
func joined(parts [4]image.Rectangle) (whole image.Rectangle, area int) {
	for _, part := range parts {
		whole, area = whole.Union(part), area+part.Dx()*part.Dy()
	}
	return whole, area
}

func (job *summing) addSum(t *tile, parts [4]image.Rectangle, drawn bool) {
	task := sumTask{patch: -1}
	if t.reserveSum(heightTerm) {
		task.tile = t
	}
	if drawn {
		patch := t.patch(t.sums[heightTerm])
		patch.Parts, task.patch = parts, len(job.patches)
		job.patches = append(job.patches, patch)
	}
	if t.level > subtreeLevel {
		job.coarse = append(job.coarse, task)
	} else {
		job.tasks = append(job.tasks, task)
	}
}

func (job *summing) addFoam(t *tile) {
	if t == nil || t.bandsWithin == t.wavesWithin {
		return
	}
	// Foam shows as far off as the longest waves do.
	if some, _ := job.viewer.Shows(t.bounds().Move(t.field.Anchor), CellOf(Levels-1)); !some {
		return
	}
	for _, child := range t.children {
		job.addFoam(child)
	}
	if b := t.bands[foamKind]; !b.shown().Empty() {
		patch := t.patch(b.now)
		patch.Parts[0] = b.shown().Intersect(image.Rect(0, 0, Side, Side))
		job.subtrees = append(job.subtrees, len(job.tasks))
		job.tasks, job.patches = append(job.tasks, sumTask{patch: len(job.patches)}), append(job.patches, patch)
	}
}
