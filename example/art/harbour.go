package art

import (
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/squall/squall/example/solid"
)

// Placed is a model in its place.
type Placed struct {
	Model *solid.Model
	Pose  solid.Pose
}

// HarbourScenery is the harbour's models. The fixed ones are parted at the waterline, since a view
// from above draws the water between the two.
type HarbourScenery struct {
	Under, Over   []Placed
	Town          []Placed // beyond what shows from above
	Moored        []*solid.Model
	Launch        *solid.Model
	GateLeaf      *solid.Model // along +X from its hinge
	LaunchOutline Sprite       // for its shadow
	GateOutline   Sprite       // likewise, of a leaf
	Texture       *ebiten.Image
}

// BuildHarbour builds and paints the harbour, with the shadows of a sun in that direction.
func BuildHarbour(sun Vec) *HarbourScenery {
	var texels atlas
	fixed := func() mason { return mason{&solid.Model{}, &texels, 28, true} }
	loose := func() mason { return mason{&solid.Model{}, &texels, 36, false} }
	ground, under, over, town, hill := fixed(), fixed(), fixed(), fixed(), fixed()
	buildHarbourGround(ground)
	for _, q := range Quays() {
		buildQuay(over, under, q)
	}
	buildPier(over, under)
	buildLighthouse(over, Raised(lighthouseAt(), QuayTop))
	buildTown(town)
	buildHill(hill)

	launch, leaf := loose(), loose()
	buildLaunch(launch)
	buildGateLeaf(leaf)
	h := &HarbourScenery{
		Under:  []Placed{{ground.Model, solid.Pose{Ground: true}}, {Model: under.Model}},
		Over:   append(harbourProps(loose), Placed{Model: over.Model}),
		Town:   []Placed{{Model: town.Model}, {hill.Model, solid.Pose{Ground: true}}},
		Launch: launch.Model, GateLeaf: leaf.Model, LaunchOutline: paintLaunchOutline(), GateOutline: paintGateOutline(),
	}
	casters := append([]Placed{{Model: under.Model}, {Model: town.Model}}, h.Over...)
	for _, mooring := range Moorings() {
		m := loose()
		mooring.build(m, mooring.Size, Hex(mooring.color))
		h.Moored = append(h.Moored, m.Model)
		casters = append(casters, Placed{m.Model, solid.Pose{At: Raised(mooring.At, 0), Heading: mooring.Heading}})
	}
	h.Texture = texels.texture(bakedLight(Point{-45, -32}, Point{100, 50}, sun, casters))
	return h
}
