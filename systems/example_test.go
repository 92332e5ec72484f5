package systems_test

import (
	"fmt"
	"log"

	"github.com/squall/squall/components"
	"github.com/squall/squall/systems"
)

// lake returns a world with a square of still water 100 m wide and 3 m deep.
func lake() *systems.World {
	world, err := systems.NewWorld(&systems.Options{Space: components.World3D(1)})
	if err == nil {
		_, err = world.AddWater(components.Water{Shape: components.Rect(-50, -50, 100, 100), Depth: components.Shelf(3, 0)})
	}
	if err != nil {
		log.Fatal(err)
	}
	return world
}

func ExampleWorld_Sample() {
	world := lake()
	surface, wet := world.Sample(components.Vec{10, 0, 10})
	fmt.Println(wet, surface.Depth)
	// Output: true 3
}

func ExampleWorld_Splash() {
	world := lake()
	world.Splash(components.Vec{}, 1)
	world.Update(0.5)
	near, _ := world.Sample(components.Vec{0.8, 0, 0})
	far, _ := world.Sample(components.Vec{20, 0, 0})
	fmt.Println(near.Height != 0, far.Height != 0)
	// Output: true false
}

func ExampleWorld_AddBody() {
	world := lake()
	crate, err := world.AddBody(components.Body{Size: components.Vec{1, 1, 1}, Floats: true, Density: 0.25})
	if err != nil {
		log.Fatal(err)
	}
	for range 600 {
		world.Update(1.0 / 60)
	}
	fmt.Printf("%.2f of it is under water\n", crate.Get().Submerged)
	// Output: 0.25 of it is under water
}

func ExampleWorld_Raycast() {
	hit, ok := lake().Raycast(components.Vec{0, 10, 0}, components.Vec{2, -1, 0})
	fmt.Printf("%v at x = %.0f\n", ok, hit.Surface.X())
	// Output: true at x = 20
}

func ExampleWorld_Strike() {
	world := lake()
	if _, err := world.Strike(components.Vec{0, 80, 0}, components.Vec{5, 0, 5}); err != nil {
		log.Fatal(err)
	}
	for range 15 {
		world.Update(1.0 / 60)
		for _, clap := range world.Thunder() {
			fmt.Println("thunder from", clap.Position)
		}
	}
	// Output: thunder from [5 0 5]
}

func ExampleWorld_SetWeather() {
	world := lake()
	if err := world.SetWeather(components.Overcast(), 60); err != nil {
		log.Fatal(err)
	}
	world.Update(30)
	fmt.Printf("%.0f m/s\n", world.Weather().Get().Now.WindSpeed)
	// Output: 5 m/s
}
