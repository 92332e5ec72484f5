// Package kage holds Squall's shader sources, one file to a phenomenon, and joins them into
// programs, since Kage has no imports. Games do not need it.
//
// Files whose names share a stem, such as bank and bank_none, define the same functions in
// different ways, and a program takes one of them.
package kage

import (
	"embed"
	"strings"
)

//go:embed *.kage
var files embed.FS

// Program is one complete shader.
type Program int

// The programs. Each family keeps the same order as its siblings, so a variant is an offset.
const (
	RippleCoarse Program = iota
	RippleFine
	RippleSmooth
	GeneralRippleCoarse
	GeneralRippleFine
	GeneralRippleSmooth
	TopDown
	TopDownPixelArt
	TopDownDebug
	TopDownOpen
	Lively
	LivelyPixelArt
	LivelyDebug
	LivelyOpen
	SideOn
	SideOnPixelArt
	SideOnDebug
	SeaFrame
	SeaLong
	Surface
	Puff
	Spray
	Slots
	Programs // how many there are
)

// String returns the names of the program's files.
func (p Program) String() string {
	const (
		ripples  = "common field wave_buffer ripple ripple_enlarge "
		water    = "common color field pattern refraction absorption reflection caustics foam "
		topDown  = water + "wave_buffer top_down "
		sideOn   = water + "shafts side_on "
		smooth   = "grid_smooth finish_smooth"
		pixelArt = "grid_snapped finish_palette"
		debug    = "grid_smooth finish_debug"
	)
	return [Programs]string{
		RippleCoarse:        ripples + "rings_plain ripple_coarse",
		RippleFine:          ripples + "rings_plain ripple_fine",
		RippleSmooth:        ripples + "rings_plain ripple_smooth",
		GeneralRippleCoarse: ripples + "rings_general ripple_coarse",
		GeneralRippleFine:   ripples + "rings_general ripple_fine",
		GeneralRippleSmooth: ripples + "rings_general ripple_smooth",
		TopDown:             topDown + "lively_none bank " + smooth,
		TopDownPixelArt:     topDown + "lively_none bank " + pixelArt,
		TopDownDebug:        topDown + "lively_none bank " + debug,
		TopDownOpen:         topDown + "lively_none bank_none " + smooth,
		Lively:              topDown + "lively bank " + smooth,
		LivelyPixelArt:      topDown + "lively bank " + pixelArt,
		LivelyDebug:         topDown + "lively bank " + debug,
		LivelyOpen:          topDown + "lively bank_none " + smooth,
		SideOn:              sideOn + smooth,
		SideOnPixelArt:      sideOn + pixelArt,
		SideOnDebug:         sideOn + debug,
		SeaFrame:            "sea_frame",
		SeaLong:             "common packed sea sea_long",
		Surface:             "common packed sea shore surface",
		Puff:                "puff",
		Spray:               "spray",
		Slots:               "slots",
	}[p]
}

// Source returns the program's Kage source.
func (p Program) Source() []byte { return Join(strings.Fields(p.String())...) }

// Join returns the named files under one header. A name that is not a file's is a bug, and panics.
func Join(names ...string) []byte {
	source := []byte("//kage:unit pixels\n\npackage main\n")
	for _, name := range names {
		part, err := files.ReadFile(name + ".kage")
		if err != nil {
			panic(err)
		}
		source = append(append(source, '\n'), part...)
	}
	return source
}
