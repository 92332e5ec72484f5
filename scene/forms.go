package scene

import (
	"io/fs"

	"github.com/squall/squall/components"
	"github.com/squall/squall/internal/sim/region"
	"github.com/squall/squall/internal/strictjson"
)

const (
	// Version is the format that Save writes, and the newest that Load reads.
	Version = 2
	// MaxFileSize is the most bytes in a scene file, or in an image that it names.
	MaxFileSize = 64 << 20
)

type file struct {
	Version int
	Scene
	// Images comes last, since writing the scene fills it.
	Images []embeddedForm
}

// Validate hides the scene's, which the reader would call before the forms have their values.
func (*file) Validate() error { return nil }

type embeddedForm struct {
	Name string
	Data []byte
}

// imageName is a path from the scene's folder, or the name of one of the file's own Images.
type imageName string

// imageFile is the bytes of a PNG or a JPEG.
type imageFile struct {
	data     []byte
	embedded bool // it has no path of its own
}

// origins remembers the images that a scene's values came from, so that saving names them again.
type origins struct {
	folder   fs.FileInfo // that the scene was read from, if known
	images   map[imageName]imageFile
	shapes   map[components.Shape]shapeForm
	tileSets map[*region.TileSet]tileSetForm
	depths   map[components.Depth]depthForm
	flows    map[components.Current]currentForm
	normals  map[components.NormalMap]normalMapForm
	layers   map[components.Layer]layerForm
}

// What Go makes with a constructor is written as a form, whose fields are alternatives.
type (
	shapeForm struct {
		Everywhere bool
		Rect       *components.Area
		Polygon    *polygonForm
		Cells      *cellsForm
		Tiles      *tilesForm
		Mask       *maskForm
		Grid       *maskGridForm
	}
	depthForm struct {
		Shelf     *shelfForm
		HeightMap *heightMapForm
		Grid      *gridForm
	}
	currentForm struct {
		Stream  *components.Point
		FlowMap *flowMapForm
		Grid    *flowGridForm
	}
	normalMapForm struct {
		Image  imageName
		Slopes *slopesForm
	}
	contentsForm struct {
		Shallows, Columns *stateForm
	}
	layerForm struct {
		Maps *layerMapsForm
		Grid *layerGridForm
	}
)

type (
	polygonForm struct {
		Outline []components.Point
		Holes   [][]components.Point
		Packed  imageName // in place of both
	}
	cellsForm struct {
		Size      float64
		Rows      []string  // ~ is water and . is land
		Image     imageName // in place of those
		OpenEdges bool
	}
	tilesForm struct {
		Size      float64
		Set       tileSetForm
		Numbers   numbers
		OpenEdges bool
	}
	tileSetForm struct {
		Image                 imageName
		Side, Margin, Spacing int
	}
	maskForm struct {
		Image     imageName
		Area      components.Area
		OpenEdges bool
	}
	maskGridForm struct {
		Area      components.Area
		Values    numbers // positive where there is water
		OpenEdges bool
	}
	gridForm struct {
		Area   components.Area
		Values numbers
	}
	shelfForm     struct{ Deepest, Width float64 }
	heightMapForm struct {
		Image        imageName
		Area         components.Area
		Black, White float64
	}
	flowMapForm struct {
		Image imageName
		Area  components.Area
		Speed float64
	}
	flowGridForm struct {
		Area components.Area
		X, Y numbers
	}
	stateForm struct {
		Strips []imageName
		Owed   float64 // the share of a step that has passed since its last
	}
	slopesForm    struct{ X, Y numbers }
	layerMapsForm struct {
		Bottom, Top  imageName
		Area         components.Area
		Black, White float64
	}
	layerGridForm struct {
		Area        components.Area
		Bottom, Top numbers
	}
)

// numbers is a grid's values, in rows or packed.
type numbers = strictjson.Either[[][]float32, packedForm]

// packedForm is samples in images, from the top down. A sample s stands for Scale·(s − Zero).
type packedForm struct {
	Strips      []imageName
	Scale, Zero float64
}
