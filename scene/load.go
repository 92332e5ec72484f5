package scene

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"reflect"
	"strings"
	"unicode/utf8"

	"github.com/squall/squall/components"
	"github.com/squall/squall/internal/budget"
	"github.com/squall/squall/internal/opaque"
	"github.com/squall/squall/internal/sim/fog"
	"github.com/squall/squall/internal/strictjson"
)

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
	l := newLoader(files, path.Dir(name))
	f, err := strictjson.Read[file](l.codec, text)
	if err != nil { // a newer file is told so, and not about whichever new field comes first
		var head struct{ Version int }
		_ = json.Unmarshal(text, &head)
		f.Version = head.Version
	}
	switch {
	case f.Version > Version:
		return nil, fmt.Errorf("%s: Version is %d, and this Squall reads up to %d: update Squall", name, f.Version, Version)
	case err != nil:
		return nil, fmt.Errorf("%s:%w", name, err)
	case f.Version < 1:
		return nil, fmt.Errorf(`%s: Version is missing or under 1: begin the file with "Version": %d`, name, Version)
	}
	clouds := budget.Cost{Clouds: len(f.Storms) + len(f.CloudSeas)}
	if err := cmp.Or(clouds.Check("Scene"), l.images.embed(f.Images)); err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	if err := l.construct(&f.Scene); err != nil {
		return nil, fmt.Errorf("%s:%w", name, err)
	}
	s := f.Scene
	if err := s.Validate(); err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	s.fillDefaults()
	s.origins = l.origins()
	return &s, nil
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

// loader notes a file's forms as it is read, and then constructs their values.
type loader struct {
	codec  *strictjson.Codec
	images imageReader
	ledger budget.Ledger
	// layerMaps holds the first layer of each pair of images and heights. Its key has no area.
	layerMaps map[layerMapsForm]*fog.Layer
	tileSets  map[tileSetForm]components.TileSet

	shapes   maker[components.Shape, shapeForm]
	depths   maker[components.Depth, depthForm]
	flows    maker[components.Current, currentForm]
	normals  maker[components.NormalMap, normalMapForm]
	layers   maker[components.Layer, layerForm]
	contents maker[components.Contents, contentsForm]
}

func newLoader(files fs.FS, folder string) *loader {
	l := &loader{
		codec: newCodec(), images: newImageReader(files, folder),
		layerMaps: map[layerMapsForm]*fog.Layer{}, tileSets: map[tileSetForm]components.TileSet{},
	}
	l.shapes.init(l, l.readShape, func(s components.Shape) budget.Costs { return opaque.Open(s).Costs() })
	l.depths.init(l, l.readDepth, func(d components.Depth) budget.Costs { return opaque.Open(d).Costs() })
	l.flows.init(l, l.readCurrent, func(c components.Current) budget.Costs { return opaque.Open(c).Costs() })
	l.normals.init(l, l.readNormalMap, func(n components.NormalMap) budget.Costs { return opaque.Open(n).Costs() })
	l.layers.init(l, l.readLayer, func(layer components.Layer) budget.Costs { return opaque.Open(layer).Costs() })
	l.contents.init(l, l.readContents, func(components.Contents) budget.Costs { return budget.Costs{} })
	return l
}

// construct goes over the forms twice. The first time it only sizes up their images, so that a scene
// that is too large is refused before any is decoded.
func (l *loader) construct(s *Scene) error {
	for _, l.images.sizing = range [2]bool{true, false} {
		for i := range s.Waters {
			water, at := &s.Waters[i], fmt.Sprintf("Waters[%d].", i)
			if err := cmp.Or(
				l.shapes.make(at+"Shape", &water.Shape), l.depths.make(at+"Depth", &water.Depth),
				l.normals.make(at+"Material.NormalMap", &water.Material.NormalMap), l.flows.make(at+"Current", &water.Current),
				l.contents.make(at+"Contents", &water.Contents),
			); err != nil {
				return err
			}
		}
		for i := range s.Solids {
			if err := l.shapes.make(fmt.Sprintf("Solids[%d].Shape", i), &s.Solids[i].Shape); err != nil {
				return err
			}
		}
		for i := range s.Shelters {
			if err := l.shapes.make(fmt.Sprintf("Shelters[%d].Shape", i), &s.Shelters[i].Shape); err != nil {
				return err
			}
		}
		for i := range s.CloudSeas {
			if err := l.layers.make(fmt.Sprintf("CloudSeas[%d].Layer", i), &s.CloudSeas[i].Layer); err != nil {
				return err
			}
		}
	}
	return nil
}

func (l *loader) origins() *origins {
	folder, _ := fs.Stat(l.images.files, l.images.folder)
	known := &origins{
		folder: folder, images: l.images.named,
		shapes: l.shapes.fromImages, depths: l.depths.fromImages, flows: l.flows.fromImages, normals: l.normals.fromImages, layers: l.layers.fromImages,
	}
	known.noteTileSets()
	return known
}

type constructed interface {
	comparable
	Err() error
}

// maker constructs the values of one type. Equal forms give one value, which their components share.
type maker[T constructed, Form any] struct {
	loader     *loader
	read       func(Form) (T, error)
	costs      func(T) budget.Costs
	waiting    map[string]*waitingForm[Form] // by path
	made       map[[sha256.Size]byte]T
	fromImages map[T]Form
}

type waitingForm[Form any] struct {
	form      Form
	place     strictjson.Place
	key       [sha256.Size]byte
	hasImages bool
}

func (m *maker[T, Form]) init(l *loader, read func(Form) (T, error), costs func(T) budget.Costs) {
	m.loader, m.read, m.costs = l, read, costs
	m.waiting, m.made, m.fromImages = map[string]*waitingForm[Form]{}, map[[sha256.Size]byte]T{}, map[T]Form{}
	strictjson.ReadLater[T](l.codec, func(form Form, place strictjson.Place) error {
		text, err := json.Marshal(form)
		m.waiting[place.Path] = &waitingForm[Form]{form: form, place: place, key: sha256.Sum256(text)}
		return cmp.Or(err, exactlyOne(reflect.ValueOf(form)))
	})
}

func exactlyOne(form reflect.Value) error {
	var names []string
	given := 0
	for _, field := range reflect.VisibleFields(form.Type()) {
		names = append(names, field.Name)
		if !form.FieldByIndex(field.Index).IsZero() {
			given++
		}
	}
	if given != 1 {
		return errors.New("needs exactly one of " + strings.Join(names, ", "))
	}
	return nil
}

// make constructs the value at a path, if the file has one.
func (m *maker[T, Form]) make(path string, into *T) error {
	waiting := m.waiting[path]
	if waiting == nil {
		return nil
	}
	if value, made := m.made[waiting.key]; made {
		*into = value
		return nil
	}
	value, err := m.read(waiting.form)
	if errors.Is(err, errOnlySized) {
		waiting.hasImages = true
		return nil
	}
	claim := budget.Claim{Of: reflect.TypeFor[T]().Name()}
	claim.Share("", m.costs(value))
	if err := cmp.Or(err, value.Err(), m.loader.ledger.Take(&claim)); err != nil {
		return waiting.place.Fault(err)
	}
	if waiting.hasImages {
		m.fromImages[value] = waiting.form
	}
	m.made[waiting.key], *into = value, value
	return nil
}
