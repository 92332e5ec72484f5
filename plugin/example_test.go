package plugin_test

import (
	"fmt"
	"image/color"
	"log"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/squall/squall/components"
	"github.com/squall/squall/plugin"
)

func Example() {
	fx, err := plugin.New(&plugin.Options{Space: components.TopDown(32)})
	if err != nil {
		log.Fatal(err)
	}
	if _, err := fx.AddWater(components.Water{Shape: components.Rect(0, 0, 320, 240), Material: components.Lake()}); err != nil {
		log.Fatal(err)
	}
	view := fx.NewView()

	// In the game's Update:
	fx.Update(1.0 / 60)

	// In its Draw:
	screen := ebiten.NewImage(320, 240)
	screen.Fill(color.RGBA{R: 214, G: 190, B: 140, A: 255})
	view.DrawWater(screen)

	red, _, blue, _ := screen.At(160, 120).RGBA()
	fmt.Println("blue water:", blue > red)
	// Output: blue water: true
}

func ExampleDepth() {
	depth := plugin.Depth{Near: 0.1, Far: 1000}
	fmt.Printf("%.3f\n", depth.Decode(depth.Encode(42)))
	// Output: 42.000
}
