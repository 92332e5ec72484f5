package editor

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"

	"github.com/squall/squall/components"
	"github.com/squall/squall/scene"
)

// maxUndo bounds the history. A step shares its shapes and painted heights with its neighbours.
const maxUndo = 500

// document is a scene, its history and its file. The scene is the truth; the world only shows it.
type document struct {
	path       string
	scene      *scene.Scene // is replaced by each edit, and never changed
	chosen     item
	undo, redo []step
	// Each state of the scene has a number, so that undoing back to the saved one is known to be clean.
	state, saved, states int
	seen                 fs.FileInfo // the file as it was last read, written or overruled; nil if absent
	dragging             bool        // the last undo step is that of a drag, which may add to it
}

type step struct {
	scene  *scene.Scene
	chosen item
	state  int
}

// open reads a file, or has an empty scene if there is none.
func open(path string) (*document, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	d := &document{path: path}
	if d.seen, err = os.Stat(path); errors.Is(err, fs.ErrNotExist) {
		d.scene = emptyScene(components.TopDown(32))
		_, err = os.Stat(filepath.Dir(path))
		return d, err
	}
	d.scene, err = d.read()
	return d, err
}

// read starts from the root, so that a scene may name images in the folders above it.
func (d *document) read() (*scene.Scene, error) {
	root := filepath.VolumeName(d.path) + string(filepath.Separator)
	return scene.Load(os.DirFS(root), filepath.ToSlash(d.path[len(root):]))
}

func (d *document) unsaved() bool { return d.state != d.saved }

// begin makes the present an undo step. Call it before changing the scene.
func (d *document) begin() {
	d.undo = append(d.undo[max(len(d.undo)-maxUndo, 0):], step{d.scene, d.chosen, d.state})
	d.states++
	d.redo, d.state, d.dragging = nil, d.states, false
}

// drag is begin for a change that goes on over many ticks, and is one step. A save, an undo or a
// reload in the middle of it starts another, so that the rest is never taken for saved.
func (d *document) drag() {
	if !d.dragging {
		d.begin()
		d.dragging = true
	}
}

// edit changes a copy of the scene, and takes it if it is valid. It reports whether that is any different.
func (d *document) edit(change func(*scene.Scene)) (changed bool, err error) {
	edited := d.scene.Clone()
	change(edited)
	for i := range edited.Waters {
		edited.Waters[i].FillDefaults() // as saving does, so that the panel and the Go show what is saved
	}
	for i := range edited.Lamps {
		edited.Lamps[i].FillDefaults()
	}
	if reflect.DeepEqual(edited, d.scene) {
		return false, nil
	}
	if err := edited.Validate(); err != nil {
		return false, err
	}
	d.drag()
	d.scene = edited
	return true, nil
}

// travel moves one step along the history, and reports whether there was one.
func (d *document) travel(from, to *[]step) bool {
	if len(*from) == 0 {
		return false
	}
	last := (*from)[len(*from)-1]
	*from, *to = (*from)[:len(*from)-1], append(*to, step{d.scene, d.chosen, d.state})
	d.scene, d.chosen, d.state, d.dragging = last.scene, last.chosen, last.state, false
	return true
}

// changedOnDisk reports whether something else has written the file.
func (d *document) changedOnDisk() bool {
	now, err := os.Stat(d.path)
	return err == nil && (d.seen == nil || !now.ModTime().Equal(d.seen.ModTime()) || now.Size() != d.seen.Size() || !os.SameFile(now, d.seen))
}

// overrule accepts that saving will replace what is on disk.
func (d *document) overrule() {
	d.seen, _ = os.Stat(d.path)
	d.saved = -1
}

// reload takes the file's scene, as a step that can be undone. If the file is bad, nothing changes.
func (d *document) reload() error {
	info, _ := os.Stat(d.path)
	loaded, err := d.read()
	if err != nil {
		return err
	}
	before, err := d.scene.Text()
	if after, _ := loaded.Text(); err != nil || !bytes.Equal(before, after) {
		d.begin()
	}
	d.scene, d.seen, d.saved, d.dragging = loaded, info, d.state, false
	if d.chosen.index >= d.chosen.kind.count(loaded) {
		d.chosen = item{}
	}
	return nil
}

func (d *document) save() error {
	if err := d.scene.Save(d.path); err != nil {
		return err
	}
	d.seen, _ = os.Stat(d.path)
	d.saved, d.dragging = d.state, false
	return nil
}
