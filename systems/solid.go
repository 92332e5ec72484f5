package systems

import (
	"github.com/squall/squall/components"
	"github.com/squall/squall/internal/budget"
	"github.com/squall/squall/internal/check"
	"github.com/squall/squall/internal/opaque"
)

// solidSystem keeps the frame's solids and shelters true to the components.
type solidSystem struct {
	world    *World
	solids   tracker[components.Solid, struct{}]
	shelters tracker[components.Shelter, struct{}]
}

func (s *solidSystem) init(w *World) {
	s.world = w
	s.solids.init(w, w.stores.Solid, func(solid components.Solid) budget.Claim { return claimOfPrism("Solid", solid.Shape) })
	s.shelters.init(w, w.stores.Shelter, func(shelter components.Shelter) budget.Claim { return claimOfPrism("Shelter", shelter.Shape) })
}

func claimOfPrism(kind string, shape components.Shape) budget.Claim {
	claim := budget.Claim{Of: kind, Own: budget.Cost{Solids: 1}}
	claim.Share("Shape", opaque.Open(shape).Costs())
	return claim
}

func missingShape(kind string) error {
	return check.Fault(kind+".Shape", "is not set", "use Rect, Polygon, Cells, Tiles, Mask or Everywhere")
}

// AddSolid adds rock, a pier or a gate, which can be sampled and drawn round at once.
func (w *World) AddSolid(solid components.Solid) (Handle[components.Solid], error) {
	if solid.Shape == (components.Shape{}) {
		return Handle[components.Solid]{}, missingShape("Solid")
	}
	return w.solids.solids.add(solid, solid.Validate())
}

// AddShelter adds a roof, or with Dry a place that holds the water out.
func (w *World) AddShelter(shelter components.Shelter) (Handle[components.Shelter], error) {
	if shelter.Shape == (components.Shape{}) {
		return Handle[components.Shelter]{}, missingShape("Shelter")
	}
	return w.solids.shelters.add(shelter, shelter.Validate())
}
