package scene

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	_ "image/jpeg" // for the images that scenes name
	"io/fs"
	"path"
	"strings"

	"github.com/squall/squall/components"
	"github.com/squall/squall/internal/budget"
	"github.com/squall/squall/internal/parallel"
	"github.com/squall/squall/internal/pixels"
	"github.com/squall/squall/internal/sim/region"
)

// errOnlySized stands in for an image that has been counted, and not yet decoded.
var errOnlySized = errors.New("the image is only sized")

// imageReader reads and decodes each of a scene's images once, however many times it is named.
type imageReader struct {
	files  fs.FS
	folder string
	named  map[imageName]imageFile
	opened map[string]*openImage // by path, or by "embedded:" and name
	packed map[string]*region.Samples

	sizing  bool
	counted map[string]bool
	total   budget.Cost
}

type openImage struct {
	key string
	imageFile
	size    image.Point
	decoded *pixels.Shared
}

func newImageReader(files fs.FS, folder string) imageReader {
	return imageReader{
		files: files, folder: folder, named: map[imageName]imageFile{}, opened: map[string]*openImage{},
		packed: map[string]*region.Samples{}, counted: map[string]bool{},
	}
}

func (r *imageReader) embed(images []embeddedForm) error {
	for i, img := range images {
		if _, taken := r.named[imageName(img.Name)]; taken {
			return fmt.Errorf("the Name of Images[%d] is %q, as an earlier one's is: rename one", i, img.Name)
		}
		r.named[imageName(img.Name)] = imageFile{data: img.Data, embedded: true}
	}
	return nil
}

// slashed returns the name as a clean path, whichever system it was written on.
func (name imageName) slashed() string { return path.Clean(strings.ReplaceAll(string(name), `\`, "/")) }

// open reads an image's bytes and its size.
func (r *imageReader) open(name imageName) (*openImage, error) {
	img := &openImage{key: "embedded:" + string(name), imageFile: r.named[name]}
	if !img.embedded {
		img.key = path.Join(r.folder, name.slashed())
		if name == "" || !fs.ValidPath(img.key) || path.IsAbs(name.slashed()) || strings.Contains(string(name), ":") {
			return nil, fmt.Errorf("names the image %q: give a path from the scene's folder that stays inside the files given to Load", name)
		}
	}
	if known := r.opened[img.key]; known != nil {
		r.named[name] = known.imageFile
		return known, nil
	}
	if !img.embedded {
		var err error
		if img.data, err = readLimited(r.files, img.key); err != nil {
			return nil, err
		}
	}
	header, _, err := image.DecodeConfig(bytes.NewReader(img.data))
	if err != nil {
		return nil, img.broken(err)
	}
	if max(header.Width, header.Height) > components.MaxGridSide {
		return nil, fmt.Errorf("%s is %d×%d: use at most %d pixels a side", img.key, header.Width, header.Height, components.MaxGridSide)
	}
	img.size = image.Pt(header.Width, header.Height)
	r.opened[img.key], r.named[name] = img, img.imageFile
	return img, nil
}

func (img *openImage) broken(err error) error {
	return fmt.Errorf("%s is not a whole PNG or JPEG: %w", img.key, err)
}

func (img *openImage) decode() (image.Image, error) {
	decoded, _, err := image.Decode(bytes.NewReader(img.data))
	if err != nil {
		return nil, img.broken(err)
	}
	return decoded, nil
}

// count adds what something will take to the total, once. It always returns an error.
func (r *imageReader) count(key string, bytes int) error {
	if !r.counted[key] {
		r.counted[key] = true
		r.total.GridBytes += bytes
	}
	if err := r.total.Check("Image"); err != nil {
		return err
	}
	return errOnlySized
}

// image returns a picture that is made into at least so many bytes for each pixel, and in all.
func (r *imageReader) image(name imageName, perPixel, least int) (image.Image, error) {
	img, err := r.open(name)
	if err != nil {
		return nil, err
	}
	if r.sizing {
		return nil, r.count(img.key, max(perPixel*img.size.X*img.size.Y, least))
	}
	if img.decoded == nil {
		decoded, err := img.decode()
		if err != nil {
			return nil, err
		}
		img.decoded = &pixels.Shared{Image: decoded}
	}
	return img.decoded, nil
}

// unpack joins strips of samples, of which there may be side each way.
func (r *imageReader) unpack(names []imageName, side int) (*region.Samples, error) {
	strips, firstRows := make([]*openImage, len(names)), make([]int, len(names))
	var size image.Point
	var key strings.Builder
	for i, name := range names {
		strip, err := r.open(name)
		if err != nil {
			return nil, err
		}
		if i > 0 && strip.size.X != size.X {
			return nil, fmt.Errorf("has Strips[%d] %d wide and the first %d: make them the same", i, strip.size.X, size.X)
		}
		strips[i], firstRows[i], size = strip, size.Y, image.Pt(strip.size.X, size.Y+strip.size.Y)
		key.WriteString(strip.key + "\x00")
	}
	if min(size.X, size.Y) < 1 || max(size.X, size.Y) > side {
		return nil, fmt.Errorf("has Strips of %d×%d in all: use 1 to %d a side", size.X, size.Y, side)
	}
	if r.sizing {
		return nil, r.count(key.String(), sampleBytes*size.X*size.Y)
	}
	if known := r.packed[key.String()]; known != nil {
		return known, nil
	}
	values, errs := make([]float32, size.X*size.Y), make([]error, len(strips))
	parallel.Split(len(strips), func(from, to int) {
		for i := from; i < to; i++ {
			var decoded image.Image
			if decoded, errs[i] = strips[i].decode(); errs[i] == nil {
				errs[i] = unpackSamples(values[firstRows[i]*size.X:], decoded)
			}
		}
	})
	r.packed[key.String()] = region.NewSamples(size.X, values)
	return r.packed[key.String()], errors.Join(errs...)
}
