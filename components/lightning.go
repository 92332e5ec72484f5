package components

import (
	"cmp"
	"fmt"
	"image/color"

	"github.com/squall/squall/internal/check"
	"github.com/squall/squall/internal/sim/bolt"
)

// MaxSegments is the most segments in one Lightning.
const MaxSegments = 1_000_000

// Lightning is one or more trees of bolts. Edit it at any time; the next Update rebuilds it alone.
// Without shapes it is inert.
type Lightning struct {
	// Color is the glow's; the core is white-hot. Zero is a pale violet.
	Color color.RGBA
	// Width is that of the main channel, in metres. Zero is a 300th of the bolt's length, and no
	// more than a 200th of the screen's height.
	Width float64
	// Fractal is how it wanders and forks. Zero is NaturalFractal().
	Fractal Fractal
	// Animation is its life. Zero is NaturalAnimation().
	Animation Animation
	// Shapes are the lines that it follows, in any order.
	Shapes []BoltShape
	// Age is the seconds since it began, which Update advances. Set it to 0 to replay, or less to wait.
	Age float64
	// RemoveWhenDone has Update remove the component once it has faded.
	RemoveWhenDone bool
}

// BoltShape is one line of a Lightning.
type BoltShape struct {
	// Name is what its children and errors call it. It may be empty.
	Name string
	// Keys are two or more positions that the bolt passes through exactly, in the game's units.
	Keys []Vec
	// Parent names the shape that it forks from. Empty makes it a root.
	Parent string
	// ParentKey is the index, in the parent's Keys, of the position that it starts on.
	ParentKey int
}

// Fractal is the form of a bolt between its keys. Start from NaturalFractal: a field left zero is off.
type Fractal struct {
	// Depth is how many times the way from each key to the next is halved, up to 16.
	Depth int
	// Roughness is how far each halving strays, 0 to 1.
	Roughness float64
	// Forks is how many branches leave each such way, up to 100. They fork again, twice over.
	Forks int
	// ForkAngle is how far they turn from their parent, in radians.
	ForkAngle float64
	// Taper is how much thinner a branch is than its parent, and than its own start at its tip, 0 to 1.
	Taper float64
	// Seed picks one of the bolts that fit. Equal seeds give equal bolts.
	Seed uint64
}

// NaturalFractal is like lightning from a cloud to the ground.
func NaturalFractal() Fractal {
	return Fractal{Depth: 8, Roughness: 0.5, Forks: 11, ForkAngle: 0.65, Taper: 0.58}
}

// Animation is the life of a bolt. Start from NaturalAnimation: a field left zero is off.
type Animation struct {
	// GrowthSpeed is how many times in a second the leader would cover the whole tree. Zero is at once.
	GrowthSpeed float64
	// Hold is the seconds for which the channel burns after it first flashes.
	Hold float64
	// Flicker is how much it shimmers, and the chance that it strikes again while it holds, 0 to 1.
	Flicker float64
	// Fade is the seconds in which it then dies.
	Fade float64
	// Loop keeps it crawling between its keys for good, with no flash and no thunder.
	Loop bool
}

// NaturalAnimation is a strike slowed just enough to follow.
func NaturalAnimation() Animation {
	return Animation{GrowthSpeed: 6, Hold: 0.5, Flicker: 0.6, Fade: 0.35}
}

// Validate names the first bad field.
func (l *Lightning) Validate() error {
	f, fractal := check.Fields{Of: "Lightning"}, cmp.Or(l.Fractal, NaturalFractal())
	f.Range("Width", l.Width, 0, 1e4)
	f.Range("Age", l.Age, -MaxTime, 2*MaxTime)
	f.Range("Fractal.Depth", float64(fractal.Depth), 0, 16)
	f.Range("Fractal.Roughness", fractal.Roughness, 0, 1)
	f.Range("Fractal.Forks", float64(fractal.Forks), 0, 100)
	f.Range("Fractal.ForkAngle", fractal.ForkAngle, 0, 3.15)
	f.Range("Fractal.Taper", fractal.Taper, 0, 1)
	f.ZeroOrRange("Animation.GrowthSpeed", l.Animation.GrowthSpeed, 1e-3, 1e6)
	f.Range("Animation.Hold", l.Animation.Hold, 0, MaxTime)
	f.Range("Animation.Flicker", l.Animation.Flicker, 0, 1)
	f.Range("Animation.Fade", l.Animation.Fade, 0, 3600)
	for i, segments := 0, 0; i < len(l.Shapes) && f.Err == nil; i++ {
		shape := &l.Shapes[i]
		spans := len(shape.Keys) - 1 + min(len(shape.Parent), 1)
		if segments += spans * bolt.SegmentsPerSpan(fractal.Depth, fractal.Forks); segments > MaxSegments {
			f.Fail(l.shapeName(i), fmt.Sprintf("brings it to %d segments, and the most is %d", segments, MaxSegments), "lower Fractal.Depth or Fractal.Forks")
		}
		if len(shape.Keys) < 2 {
			f.Fail(l.shapeName(i), fmt.Sprintf("has %d keys", len(shape.Keys)), "give it two or more")
		}
		for key := 0; key < len(shape.Keys) && f.Err == nil; key++ {
			if at := shape.Keys[key]; !(at.Len() <= check.Far) {
				f.Position(fmt.Sprintf("%s.Keys[%d]", l.shapeName(i), key), at[:]...)
			}
		}
	}
	if f.Err == nil {
		l.checkParents(&f)
	}
	return f.Err
}

func (l *Lightning) shapeName(index int) string {
	if name := l.Shapes[index].Name; name != "" {
		return fmt.Sprintf("Shapes[%d] (%q)", index, name)
	}
	return fmt.Sprintf("Shapes[%d]", index)
}

func (l *Lightning) checkParents(f *check.Fields) {
	byName := map[string]int{}
	for i := 0; i < len(l.Shapes) && f.Err == nil; i++ {
		if other, taken := byName[l.Shapes[i].Name]; taken && l.Shapes[i].Name != "" {
			f.Fail(l.shapeName(i), fmt.Sprintf("has the name of Shapes[%d]", other), "rename one")
		}
		byName[l.Shapes[i].Name] = i
	}
	// Each walk towards a root marks its way, and stops at an earlier walk's mark.
	walks := map[int]int{}
	for start := 0; start < len(l.Shapes) && f.Err == nil; start++ {
		for at := start; l.Shapes[at].Parent != "" && f.Err == nil; {
			if walk, seen := walks[at]; seen {
				if walk == start {
					f.Fail(l.shapeName(at), "is its own ancestor", "make one shape of the cycle a root")
				}
				break
			}
			shape := &l.Shapes[at]
			parent, found := byName[shape.Parent]
			if walks[at] = start; !found {
				f.Fail(l.shapeName(at), fmt.Sprintf("has the Parent %q, which no shape is called", shape.Parent), "name one, or leave it empty")
			} else if keys := len(l.Shapes[parent].Keys); shape.ParentKey < 0 || shape.ParentKey >= keys {
				f.Fail(l.shapeName(at), fmt.Sprintf("has the ParentKey %d", shape.ParentKey), fmt.Sprintf("use 0 to %d", keys-1))
			}
			at = parent
		}
	}
}
