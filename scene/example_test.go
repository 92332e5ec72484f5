package scene_test

import (
	"fmt"
	"testing/fstest"

	"github.com/squall/squall/scene"
)

func ExampleLoad() {
	files := fstest.MapFS{
		"good.json": {Data: []byte(`{"Version": 1, "Waters": [{"Shape": {"Everywhere": true}, "Sea": {"WindSpeed": 9}}]}`)},
		"bad.json":  {Data: []byte(`{"Version": 1, "Waters": [{"Sea": {"WindSpeed": "strong"}}]}`)},
	}
	if level, err := scene.Load(files, "good.json"); err == nil {
		fmt.Println(level.Waters[0].Sea.WindSpeed) // then level.AddTo(fx.World)
	}
	_, err := scene.Load(files, "bad.json")
	fmt.Println(err)
	// Output:
	// 9
	// bad.json:1:49: Waters[0].Sea.WindSpeed: must be a number, and this begins "strong"}}]}
}
