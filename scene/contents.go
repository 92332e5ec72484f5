package scene

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/squall/squall/components"
	"github.com/squall/squall/internal/check"
	"github.com/squall/squall/internal/opaque"
	"github.com/squall/squall/internal/parallel"
	"github.com/squall/squall/internal/pixels"
	"github.com/squall/squall/internal/sim/flow"
	"github.com/squall/squall/internal/sim/liquid"
	"github.com/squall/squall/internal/sim/shallow"
)

// stateCols is the pixels in a row of a flowing water's packed state.
const stateCols = 256

func (w *saver) writeContents(contents components.Contents) contentsForm {
	const rowBytes = 4 * stateCols
	held := opaque.Open(contents)
	data := held.State.Bytes()
	data = append(data, make([]byte, rowBytes-len(data)%rowBytes)...)
	strips := slices.Collect(slices.Chunk(data, 4*stripSamples))
	parallel.Split(len(strips), func(from, to int) {
		for i := from; i < to; i++ {
			strips[i] = encodeBytes(stateCols, strips[i])
		}
	})
	form := &stateForm{Owed: held.Clock.Owed}
	for _, strip := range strips {
		form.Strips = append(form.Strips, w.keep(strip))
	}
	if _, sideOn := held.State.(*liquid.State); sideOn {
		return contentsForm{Columns: form}
	}
	return contentsForm{Shallows: form}
}

func (l *loader) readContents(f contentsForm) (components.Contents, error) {
	form := cmp.Or(f.Shallows, f.Columns)
	fields := check.Fields{Of: "Contents"}
	fields.Range("Owed", form.Owed, -1, 1)
	var data []byte
	sized := false
	for i, name := range form.Strips {
		img, err := l.images.image(name, sampleBytes, 0)
		switch {
		case slices.Contains(form.Strips[:i], name):
			return components.Contents{}, fmt.Errorf("names %q twice: restore it from a saved file", name)
		case errors.Is(err, errOnlySized):
			sized = true
			continue
		case err != nil:
			return components.Contents{}, err
		}
		strip, err := bytesOf(img.(*pixels.Shared).Image)
		if err != nil {
			return components.Contents{}, err
		}
		data = append(data, strip...)
	}
	if sized {
		return components.Contents{}, errOnlySized
	}
	held, err := flow.Contents{Clock: flow.Clock{Owed: form.Owed}}, error(nil)
	if f.Columns != nil {
		held.State, err = liquid.ReadState(data)
	} else {
		held.State, err = shallow.ReadState(data)
	}
	if err = cmp.Or(fields.Err, err); err != nil {
		return components.Contents{}, err
	}
	return opaque.Seal[components.Contents](held), nil
}
