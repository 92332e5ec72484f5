package scene

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"maps"

	"github.com/squall/squall/components"
	"github.com/squall/squall/internal/safefile"
	"github.com/squall/squall/internal/sim/region"
	"github.com/squall/squall/internal/strictjson"
)

// What a file has room for. The rest is packed into images, and then goes beside it.
const (
	mostNumbersInGrid = components.MaxLayerSide * components.MaxLayerSide
	mostNumbersInFile = 1 << 20
	mostEmbeddedBytes = 24 << 20
)

// Text returns the scene as a file. It names the images that the scene was loaded with by their
// paths, and holds all else itself. It fails for a scene too large for that, which Save can write.
func (s *Scene) Text() ([]byte, error) {
	return s.text(func(name imageName, img imageFile) (imageName, error) {
		if img.embedded {
			return "", fmt.Errorf("the scene's grids take over %d MiB packed: use Save, which puts them beside it", mostEmbeddedBytes>>20)
		}
		return name, nil
	})
}

// Save writes the scene to a path on disk as os.WriteFile would, and beside it the images that it
// needs. It replaces no image. If it fails, the old file is whole and no new image is left.
func (s *Scene) Save(name string) error {
	images := newImageWriter(name, cmp.Or(s.origins, &origins{}).folder)
	text, err := s.text(images.place)
	if err == nil {
		err = safefile.Write(name, text)
	}
	if err != nil {
		images.undo()
	}
	return err
}

// text takes what gives an image its path.
func (s *Scene) text(place func(imageName, imageFile) (imageName, error)) ([]byte, error) {
	if err := s.Validate(); err != nil {
		return nil, err
	}
	w := &saver{
		file: file{Version: Version, Scene: *s.Clone()}, place: place,
		images: map[imageName]imageFile{}, names: map[imageName]imageName{}, strips: map[*region.Samples][]imageName{},
		tileSets: map[*region.TileSet]tileSetForm{},
	}
	w.file.fillDefaults()
	text, err := strictjson.Write(w.codec(cmp.Or(s.origins, &origins{})), &w.file)
	if err := cmp.Or(w.err, err); err != nil {
		return nil, err
	}
	if len(text) <= MaxFileSize {
		return text, nil
	}
	var compact bytes.Buffer
	if err := json.Compact(&compact, text); err != nil || compact.Len() > MaxFileSize {
		return nil, cmp.Or(err, fmt.Errorf("the scene takes %d MiB, and the limit is %d: split it in two", compact.Len()>>20, MaxFileSize>>20))
	}
	return compact.Bytes(), nil
}

// saver turns a scene's values into forms as the file is written.
type saver struct {
	file     file
	place    func(imageName, imageFile) (imageName, error)
	images   map[imageName]imageFile
	names    map[imageName]imageName // as the file has them
	strips   map[*region.Samples][]imageName
	tileSets map[*region.TileSet]tileSetForm
	// numbers and embedded are how much of the file's room is taken.
	numbers, embedded int
	err               error
}

func (w *saver) codec(known *origins) *strictjson.Codec {
	maps.Copy(w.images, known.images)
	maps.Copy(w.tileSets, known.tileSets)
	c := newCodec()
	strictjson.WriteAs(c, nil, func(name imageName) string { return string(w.nameInFile(name)) })
	writeForms(w, c, known.shapes, w.writeShape)
	writeForms(w, c, known.depths, w.writeDepth)
	writeForms(w, c, known.flows, w.writeCurrent)
	writeForms(w, c, known.normals, w.writeNormalMap)
	writeForms(w, c, known.layers, w.writeLayer)
	writeForms(w, c, nil, w.writeContents)
	return c
}

// writeForms has a value written as it was loaded, or else packed at most once.
func writeForms[T comparable, Form any](w *saver, c *strictjson.Codec, loaded map[T]Form, write func(T) Form) {
	known := map[T]Form{}
	maps.Copy(known, loaded)
	strictjson.WriteAs(c, nil, func(value T) Form {
		form, isKnown := known[value]
		if !isKnown {
			numbers := w.numbers
			form = write(value)
			if w.numbers == numbers { // what is written out takes its room each time
				known[value] = form
			}
		}
		return form
	})
}

// hasRoom reports whether a grid of so many numbers can be written out, and takes the room if so.
func (w *saver) hasRoom(numbers int) bool {
	if numbers > mostNumbersInGrid || w.numbers+numbers > mostNumbersInFile {
		return false
	}
	w.numbers += numbers
	return true
}

func fingerprint(data []byte) string {
	sum := sha256.Sum256(data)
	return fmt.Sprintf("%x", sum[:8])
}

// keep names a PNG after its contents.
func (w *saver) keep(data []byte) imageName {
	name := imageName(fingerprint(data) + ".png")
	w.images[name] = imageFile{data: data, embedded: true}
	return name
}

func (w *saver) nameInFile(name imageName) imageName {
	if _, done := w.names[name]; done || w.err != nil {
		return w.names[name]
	}
	if img := w.images[name]; img.embedded && w.embedded+len(img.data) <= mostEmbeddedBytes {
		w.embedded += len(img.data)
		w.file.Images, w.names[name] = append(w.file.Images, embeddedForm{string(name), img.data}), name
	} else {
		w.names[name], w.err = w.place(name, img)
	}
	return w.names[name]
}
