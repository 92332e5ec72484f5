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
	RippleWiden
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
	Enlarge
	FanGround
	FanChop
	FanRings
	FanSurface
	FanSkin
	FanHorizon
	FanDepth
	OverWater
	OverWaterPixelArt
	OverWaterDebug
	UnderWater
	UnderWaterPixelArt
	UnderWaterDebug
	MirrorScreen
	MirrorImage
	SkyMade
	SkyImage
	Mote
	Bolt
	GlowBlur
	GlowAdd
	StormShape
	CloudSeaShape
	StormMarch
	CloudSeaMarch
	CloudPack
	CloudLight
	CloudDepths
	CloudAdd
	Hull
	FanShadow
	Programs // how many there are
)

// String returns the names of the program's files.
func (p Program) String() string {
	const (
		ripples  = "common field wave_buffer ripple ripple_enlarge "
		water    = "common color backdrop sun field pattern refraction absorption reflection caustics foam "
		topDown  = water + "wave_buffer top_down "
		sideOn   = water + "shafts side_on "
		smooth   = "grid_smooth finish_smooth"
		pixelArt = "grid_snapped finish_palette"
		debug    = "grid_smooth finish_debug"
		fan      = "common packed fan "
		cast     = fan + "lens depth fan_cast "
		solid    = "common depth solid "
		cloud    = "common cloud cloud_voxels "
		march    = cloud + "color aces lens depth solid sun flash cloud_noise cloud_cache cloud_ray cloud_march "
		shaded   = cast + "color backdrop aces sun flash pattern absorption caustics foam optics rain detail surroundings "
	)
	return [Programs]string{
		RippleCoarse:        ripples + "rings_plain ripple_coarse",
		RippleFine:          ripples + "rings_plain ripple_fine",
		RippleSmooth:        ripples + "rings_plain ripple_smooth",
		GeneralRippleCoarse: ripples + "rings_general ring_phase ripple_coarse",
		GeneralRippleFine:   ripples + "rings_general ring_phase ripple_fine",
		GeneralRippleSmooth: ripples + "rings_general ring_phase ripple_smooth",
		RippleWiden:         ripples + "rings_plain ripple_widen",
		TopDown:             topDown + "lively_none bank " + smooth,
		TopDownPixelArt:     topDown + "lively_none bank " + pixelArt,
		TopDownDebug:        topDown + "lively_none bank " + debug,
		TopDownOpen:         topDown + "lively_none bank_none " + smooth,
		Lively:              topDown + "lively rain bank " + smooth,
		LivelyPixelArt:      topDown + "lively rain bank " + pixelArt,
		LivelyDebug:         topDown + "lively rain bank " + debug,
		LivelyOpen:          topDown + "lively rain bank_none " + smooth,
		SideOn:              sideOn + smooth,
		SideOnPixelArt:      sideOn + pixelArt,
		SideOnDebug:         sideOn + debug,
		SeaFrame:            "sea_frame",
		SeaLong:             "common packed sea sea_long",
		Surface:             "common packed sea shore flow surface",
		Puff:                "puff",
		Spray:               "droplet spray",
		Slots:               "slots",
		Enlarge:             "common enlarge",
		FanGround:           fan + "field fan_ground",
		FanChop:             fan + "sea fan_chop",
		FanRings:            fan + "wave_buffer ripple ring_phase fan_rings",
		FanSurface:          fan + "wave_buffer sea shore fan_sea fan_surface",
		FanSkin:             fan + "sea shore flow fan_sea fan_skin",
		FanHorizon:          fan + "fan_horizon",
		FanDepth:            cast + "depth_write fan_depth",
		OverWater:           shaded + "over_water finish_smooth",
		OverWaterPixelArt:   shaded + "over_water finish_palette",
		OverWaterDebug:      shaded + "over_water finish_debug",
		UnderWater:          shaded + "under_water finish_smooth",
		UnderWaterPixelArt:  shaded + "under_water finish_palette",
		UnderWaterDebug:     shaded + "under_water finish_debug",
		MirrorScreen:        "common color lens depth mirror_screen",
		MirrorImage:         "common color lens mirror_image",
		SkyMade:             "common color aces lens sun flash pattern sky_made sky",
		SkyImage:            "common color lens sky_image sky",
		Mote:                solid + "droplet mote",
		Bolt:                solid + "color aces bolt",
		GlowBlur:            "glow glow_blur",
		GlowAdd:             "color aces glow glow_add",
		StormShape:          cloud + "cloud_noise storm cloud_shape",
		CloudSeaShape:       cloud + "packed cloud_noise cloud_sea_shape cloud_shape",
		StormMarch:          march + "storm",
		CloudSeaMarch:       march + "cloud_sea",
		CloudPack:           "cloud_pack",
		CloudLight:          cloud + "sun cloud_cache cloud_shade cloud_light",
		CloudDepths:         solid + "lens cloud_depths",
		CloudAdd:            solid + "color cloud_add",
		Hull:                "lens hull",
		FanShadow:           cloud + "packed fan sun cloud_cache fan_shadow",
	}[p]
}

// Source returns the program's Kage source.
func (p Program) Source() []byte { return Join(strings.Fields(p.String())...) }

// Join returns the named files under one header.
func Join(names ...string) []byte {
	source := []byte("//kage:unit pixels\n\npackage main\n")
	for _, name := range names {
		source = append(append(source, '\n'), File(name)...)
	}
	return source
}

// File returns one file's text. A name that is not a file's is a bug, and panics.
func File(name string) []byte {
	text, err := files.ReadFile(name + ".kage")
	if err != nil {
		panic(err)
	}
	return text
}
