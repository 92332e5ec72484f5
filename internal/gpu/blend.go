package gpu

import "github.com/hajimehoshi/ebiten/v2"

// BlendMax keeps the greater of each channel.
func BlendMax() ebiten.Blend {
	blend := ebiten.BlendLighter
	blend.BlendOperationRGB, blend.BlendOperationAlpha = ebiten.BlendOperationMax, ebiten.BlendOperationMax
	return blend
}

// BlendScreen adds light less and less as the target nears white.
func BlendScreen() ebiten.Blend {
	blend := ebiten.BlendLighter
	blend.BlendFactorDestinationRGB = ebiten.BlendFactorOneMinusSourceColor
	blend.BlendFactorDestinationAlpha = ebiten.BlendFactorOneMinusSourceAlpha
	return blend
}

// BlendMaxAlpha keeps the greater alpha, and leaves the colour.
func BlendMaxAlpha() ebiten.Blend {
	blend := ebiten.BlendLighter
	blend.BlendFactorSourceRGB, blend.BlendOperationAlpha = ebiten.BlendFactorZero, ebiten.BlendOperationMax
	return blend
}

// BlendMultiplyColor multiplies the colour, and leaves alpha.
func BlendMultiplyColor() ebiten.Blend {
	return ebiten.Blend{
		BlendFactorSourceRGB:        ebiten.BlendFactorZero,
		BlendFactorSourceAlpha:      ebiten.BlendFactorZero,
		BlendFactorDestinationRGB:   ebiten.BlendFactorSourceColor,
		BlendFactorDestinationAlpha: ebiten.BlendFactorOne,
	}
}

// BlendAddWhereClear adds to the colour where alpha is zero, and leaves alpha.
func BlendAddWhereClear() ebiten.Blend {
	blend := ebiten.BlendLighter
	blend.BlendFactorSourceRGB, blend.BlendFactorSourceAlpha = ebiten.BlendFactorOneMinusDestinationAlpha, ebiten.BlendFactorZero
	return blend
}
