// Package kage holds Squall's shader sources, one file to a phenomenon, and joins them into
// programs, since Kage has no imports. Games do not need it.
package kage

import (
	"embed"
	"fmt"
	"slices"
)

//go:embed *.kage
var files embed.FS

// Program is one complete shader.
type Program int

// The programs. Those that come in threes keep the same order in each.
const (
	RippleCoarse Program = iota
	RippleFine
	RippleSmooth
	PoolRippleCoarse
	PoolRippleFine
	PoolRippleSmooth
	TopDown
	TopDownPixelArt
	TopDownDebug
	TopDownOpen
	SideOn
	SideOnPixelArt
	SideOnDebug
	Spray
	Slots
	Programs // how many there are
)

func (p Program) parts() []string {
	ripples := []string{"common", "field", "wave_buffer", "ripple", "ripple_enlarge"}
	water := []string{"common", "color", "field", "pattern", "refraction", "absorption", "reflection", "caustics", "foam"}
	topDown, sideOn := slices.Concat(water, []string{"wave_buffer", "top_down"}), slices.Concat(water, []string{"shafts", "side_on"})
	return [Programs][]string{
		RippleCoarse:     slices.Concat(ripples, []string{"pool_only", "ripple_coarse"}),
		RippleFine:       slices.Concat(ripples, []string{"pool_only", "ripple_fine"}),
		RippleSmooth:     slices.Concat(ripples, []string{"pool_only", "ripple_smooth"}),
		PoolRippleCoarse: slices.Concat(ripples, []string{"pool_labelled", "ripple_coarse"}),
		PoolRippleFine:   slices.Concat(ripples, []string{"pool_labelled", "ripple_fine"}),
		PoolRippleSmooth: slices.Concat(ripples, []string{"pool_labelled", "ripple_smooth"}),
		TopDown:          slices.Concat(topDown, []string{"bank", "grid_smooth", "finish_smooth"}),
		TopDownPixelArt:  slices.Concat(topDown, []string{"bank", "grid_snapped", "finish_palette"}),
		TopDownDebug:     slices.Concat(topDown, []string{"bank", "grid_smooth", "finish_debug"}),
		TopDownOpen:      slices.Concat(topDown, []string{"bank_none", "grid_smooth", "finish_smooth"}),
		SideOn:           slices.Concat(sideOn, []string{"grid_smooth", "finish_smooth"}),
		SideOnPixelArt:   slices.Concat(sideOn, []string{"grid_snapped", "finish_palette"}),
		SideOnDebug:      slices.Concat(sideOn, []string{"grid_smooth", "finish_debug"}),
		Spray:            {"spray"},
		Slots:            {"slots"},
	}[p]
}

// String returns the names of the program's files.
func (p Program) String() string { return fmt.Sprint(p.parts()) }

// Source returns the program's Kage source.
func (p Program) Source() []byte { return Join(p.parts()...) }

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
