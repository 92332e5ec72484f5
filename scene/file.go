package scene

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"unicode/utf8"

	"github.com/squall/squall/internal/strictjson"
)

const (
	// Version is the format that Save writes, and the newest that Load reads.
	Version = 1
	// MaxFileSize is the most bytes in a scene file, or in an image that it names.
	MaxFileSize = 64 << 20
)

type file struct {
	Version int
	Scene
}

// Load reads a scene, and the images that it names relative to itself. An error gives the file,
// the line and the field. Use an embed.FS or os.DirFS.
func Load(files fs.FS, name string) (*Scene, error) {
	text, err := readLimited(files, name)
	if err != nil {
		return nil, err
	}
	text = bytes.TrimPrefix(text, []byte("\ufeff"))
	if !utf8.Valid(text) || bytes.IndexByte(text, 0) >= 0 {
		return nil, fmt.Errorf("%s is not UTF-8 text: save it with that encoding", name)
	}
	// A newer file is told so, and not about whichever new field comes first.
	var head struct{ Version int }
	if json.Unmarshal(text, &head) == nil && head.Version > Version {
		return nil, fmt.Errorf("%s: Version is %d, and this Squall reads up to %d: update Squall", name, head.Version, Version)
	}
	known := &origins{files: files, folder: path.Dir(name)}
	f, err := strictjson.Read[file](known.codec(), text)
	if err != nil {
		return nil, fmt.Errorf("%s:%w", name, err)
	}
	if f.Version < 1 {
		return nil, fmt.Errorf(`%s: Version is missing or under 1: begin the file with "Version": %d`, name, Version)
	}
	if err := f.check(); err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	known.files, known.images, f.origins = nil, nil, known
	return &f.Scene, nil
}

func readLimited(files fs.FS, name string) ([]byte, error) {
	opened, err := files.Open(name)
	if err != nil {
		return nil, err
	}
	defer func() { _ = opened.Close() }()
	tooLarge := fmt.Errorf("%s is over the limit of %d MiB", name, MaxFileSize>>20)
	if info, err := opened.Stat(); err == nil && info.Size() > MaxFileSize {
		return nil, tooLarge
	}
	text, err := io.ReadAll(io.LimitReader(opened, MaxFileSize+1))
	if len(text) > MaxFileSize {
		return nil, tooLarge
	}
	return text, err
}

// Text returns the scene as a file. Shapes, depths and layers that came from no image are written
// out in full.
func (s *Scene) Text() ([]byte, error) {
	if err := s.check(); err != nil {
		return nil, err
	}
	known := s.origins
	if known == nil {
		known = &origins{}
	}
	text, err := strictjson.Write(known.codec(), file{Version, *s})
	if len(text) > MaxFileSize {
		return nil, fmt.Errorf("the scene takes %d MiB, and the limit is %d: name its large grids as images", len(text)>>20, MaxFileSize>>20)
	}
	return text, err
}

// Save writes the scene to a path on disk. The file is either the old one or the new one, whatever
// happens on the way. Images' paths are written as they were read.
func (s *Scene) Save(name string) error {
	text, err := s.Text()
	if err != nil {
		return err
	}
	mode := fs.FileMode(0o644)
	if target, err := filepath.EvalSymlinks(name); err == nil {
		if info, err := os.Stat(target); err == nil {
			name, mode = target, info.Mode().Perm()
		}
	}
	draft, err := os.CreateTemp(filepath.Dir(name), "."+filepath.Base(name)+".*")
	if err != nil {
		return err
	}
	_, err = draft.Write(text)
	if err = errors.Join(err, draft.Chmod(mode), draft.Sync(), draft.Close()); err == nil {
		err = os.Rename(draft.Name(), name)
	}
	if err != nil {
		return errors.Join(err, os.Remove(draft.Name()))
	}
	return nil
}
