package components

import "github.com/squall/squall/internal/budget"

// The most that one world or scene holds in all. What components share counts once. docs/water.md
// says how each is counted.
const (
	MaxTotalGridBytes     = budget.MaxGridBytes
	MaxTotalOutlinePieces = budget.MaxPieces
	MaxTotalSegments      = budget.MaxSegments
	MaxWaters             = budget.MaxWaters
	MaxBolts              = budget.MaxBolts
	MaxClouds             = budget.MaxClouds
)

// LeastSegmentsPerKey is what a key of lightning counts for in that total, however few segments grow from it.
const LeastSegmentsPerKey = 16
