package components

// The most that one world or scene holds in all. What components share counts once. docs/water.md
// says how each is counted.
const (
	MaxTotalGridBytes     = 1 << 30
	MaxTotalOutlinePieces = 1 << 24
	MaxTotalSegments      = 8_000_000
	MaxWaters             = 1 << 16
	MaxSolids             = 1 << 16 // and shelters, together
	MaxBolts              = 1 << 16
	MaxClouds             = 256
)

// LeastSegmentsPerKey is what a key of lightning counts for in that total, however few segments grow from it.
const LeastSegmentsPerKey = 16

// The gravity that bodies feel, in metres a second squared: the default, the least and the most.
const (
	EarthGravity = 9.81
	MinGravity   = 0.01
	MaxGravity   = 1000
)
