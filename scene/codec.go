package scene

import (
	"bytes"
	"encoding/hex"
	"errors"
	"fmt"
	"image"
	"image/color"
	_ "image/jpeg" // for the images that scenes name
	_ "image/png"
	"io/fs"
	"path"
	"reflect"
	"slices"
	"strings"

	"github.com/squall/squall/components"
	"github.com/squall/squall/internal/strictjson"
)

// origins remembers how each immutable value was written, so that saving writes it the same way.
type origins struct {
	files   fs.FS
	folder  string
	images  map[string]image.Image
	shapes  map[components.Shape]shapeForm
	depths  map[components.Depth]depthForm
	flows   map[components.Current]currentForm
	normals map[components.NormalMap]normalMapForm
	layers  map[components.Layer]layerForm
}

func (o *origins) codec() *strictjson.Codec {
	c := &strictjson.Codec{}
	strictjson.Default(c, components.Daylight())
	strictjson.Default(c, components.Lake())
	strictjson.Default(c, components.NaturalWaves())
	strictjson.Default(c, components.NaturalFractal())
	strictjson.Default(c, components.NaturalAnimation())
	strictjson.Default(c, components.Cumulus())
	strictjson.WriteAs(c, readColor, writeColor)
	strictjson.WriteAs(c, readAxes, func(axes components.Axes) string { return axesNames()[axes] })
	remember(c, &o.shapes, o.readShape, writeShape)
	remember(c, &o.depths, o.readDepth, writeDepth)
	remember(c, &o.flows, o.readCurrent, writeCurrent)
	remember(c, &o.normals, o.readNormalMap, writeNormalMap)
	remember(c, &o.layers, o.readLayer, writeLayer)
	return c
}

type constructed interface {
	comparable
	Err() error
}

// remember adds a form whose fields are alternatives, of which a file gives exactly one.
func remember[T constructed, Form any](c *strictjson.Codec, known *map[T]Form, read func(Form) (T, error), write func(T) Form) {
	strictjson.WriteAs(c, func(form Form) (value T, err error) {
		var names []string
		given := 0
		for _, field := range reflect.VisibleFields(reflect.TypeFor[Form]()) {
			if names = append(names, field.Name); !reflect.ValueOf(form).FieldByIndex(field.Index).IsZero() {
				given++
			}
		}
		if given != 1 {
			return value, errors.New("needs exactly one of " + strings.Join(names, ", "))
		}
		if value, err = read(form); err != nil {
			return value, err
		}
		if *known == nil {
			*known = map[T]Form{}
		}
		(*known)[value] = form
		return value, value.Err()
	}, func(value T) Form {
		if form, has := (*known)[value]; has {
			return form
		}
		return write(value)
	})
}

// readColor takes "#rrggbb", or "#rrggbbaa" for the rare colour whose unused alpha is not 255.
func readColor(text string) (color.RGBA, error) {
	channels, err := hex.DecodeString(strings.TrimPrefix(text, "#"))
	if err != nil || len(channels) != 3 && len(channels) != 4 {
		return color.RGBA{}, fmt.Errorf(`is %q: write a colour as "#rrggbb"`, text)
	}
	channels = append(channels, 255)
	return color.RGBA{R: channels[0], G: channels[1], B: channels[2], A: channels[3]}, nil
}

func writeColor(c color.RGBA) string {
	if c.A == 255 {
		return fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B)
	}
	return fmt.Sprintf("#%02x%02x%02x%02x", c.R, c.G, c.B, c.A)
}

func axesNames() []string { return []string{"", "TopDown", "SideOn", "World3D"} }

func readAxes(name string) (components.Axes, error) {
	if index := slices.Index(axesNames(), name); index > 0 {
		return components.Axes(index), nil
	}
	return 0, fmt.Errorf("is %q: use one of %s", name, strings.Join(axesNames()[1:], ", "))
}

// image decodes a PNG or a JPEG once, after checking its size.
func (o *origins) image(name string) (image.Image, error) {
	if img := o.images[name]; img != nil {
		return img, nil
	}
	full := path.Join(o.folder, strings.ReplaceAll(name, `\`, "/"))
	if name == "" || !fs.ValidPath(full) || strings.ContainsAny(name[:1], `/\`) || strings.Contains(name, ":") {
		return nil, fmt.Errorf("names the image %q: give a path from the scene's folder that stays inside the files given to Load", name)
	}
	data, err := readLimited(o.files, full)
	if err != nil {
		return nil, err
	}
	header, _, err := image.DecodeConfig(bytes.NewReader(data))
	if err == nil && max(header.Width, header.Height) > components.MaxGridSide {
		return nil, fmt.Errorf("%s is %d×%d: use at most %d pixels a side", full, header.Width, header.Height, components.MaxGridSide)
	}
	img, _, err := image.Decode(bytes.NewReader(data))
	if err != nil {
		return nil, fmt.Errorf("%s is not a whole PNG or JPEG: %w", full, err)
	}
	if o.images == nil {
		o.images = map[string]image.Image{}
	}
	o.images[name] = img
	return img, nil
}
