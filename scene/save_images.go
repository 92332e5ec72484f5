package scene

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/squall/squall/internal/safefile"
)

// imageWriter puts a scene's images where its file will look for them.
type imageWriter struct {
	// folders is those of the file's name and of what that links to, since it may be loaded by either.
	// Each is empty or ends in a separator.
	folders    []string
	sceneNames []string
	loadedFrom fs.FileInfo
	made       []string // files and folders, in order
}

func newImageWriter(scene string, loadedFrom fs.FileInfo) *imageWriter {
	w := &imageWriter{loadedFrom: loadedFrom}
	for _, name := range [2]string{scene, safefile.Target(scene)} {
		folder, base := filepath.Split(name)
		w.folders, w.sceneNames = append(w.folders, folder), append(w.sceneNames, base)
	}
	return w
}

// place returns a path that has an image, having written it there if need be. It keeps the path that
// the image came by where it can, and else names it after its contents.
func (w *imageWriter) place(name imageName, img imageFile) (imageName, error) {
	own := name.slashed()
	if !img.embedded && w.offers(own, img.data) {
		return name, w.write(own, img.data)
	}
	stem, extension := "packed", path.Ext(own)
	if !img.embedded {
		stem = strings.TrimSuffix(path.Base(own), extension)
	}
	const tries = 100
	fresh := fmt.Sprintf("%s-%s", stem, fingerprint(img.data))
	for try := range tries {
		if candidate := fresh + strings.Repeat("+", try) + extension; w.offers(candidate, img.data) {
			return imageName(candidate), w.write(candidate, img.data)
		}
	}
	return "", fmt.Errorf("there is no free name in %s for the image %s", w.folders[0]+".", name)
}

// offers reports whether a path is free or has this very image, from each folder.
func (w *imageWriter) offers(name string, data []byte) bool {
	if slices.ContainsFunc(w.sceneNames, func(scene string) bool { return strings.EqualFold(scene, name) }) {
		return false
	}
	local := filepath.IsLocal(filepath.FromSlash(name))
	for _, folder := range w.folders {
		full := folder + filepath.FromSlash(name)
		_, err := os.Lstat(full)
		switch {
		case local && errors.Is(err, fs.ErrNotExist):
		case !local && !w.isHome(folder), !holds(full, data):
			return false
		}
	}
	return true
}

// isHome reports whether the scene was loaded from a folder. Only there is it known that whoever
// loads it can reach the folders above.
func (w *imageWriter) isHome(folder string) bool {
	info, err := os.Stat(folder + ".")
	return err == nil && w.loadedFrom != nil && os.SameFile(info, w.loadedFrom)
}

func holds(name string, data []byte) bool {
	if info, err := os.Stat(name); err != nil || !info.Mode().IsRegular() || info.Size() != int64(len(data)) {
		return false
	}
	there, err := os.ReadFile(name)
	return err == nil && bytes.Equal(there, data)
}

// write takes a path that is offered.
func (w *imageWriter) write(name string, data []byte) error {
	for _, folder := range w.folders {
		steps := strings.Split(name, "/")
		for i := range steps {
			full := folder + filepath.Join(steps[:i+1]...)
			if _, err := os.Lstat(full); err == nil {
				continue
			}
			var err error
			if i == len(steps)-1 {
				err = safefile.Create(full, data)
			} else {
				err = os.Mkdir(full, 0o777)
			}
			if err != nil {
				return err
			}
			w.made = append(w.made, full)
		}
	}
	return nil
}

// undo removes what it can of what was written.
func (w *imageWriter) undo() {
	for _, name := range slices.Backward(w.made) {
		_ = os.Remove(name)
	}
}
