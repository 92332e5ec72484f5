// Package shore is the coast of a sea: how far each point is from land, and the waves that break there.
package shore

import (
	"math"

	"github.com/squall/squall/internal/parallel"
)

// nearestSeeds returns, for each cell of a grid, the index of the nearest seed, or −1 if there are
// none. It is the exact Euclidean transform of Felzenszwalb and Huttenlocher (2012), in time linear
// in the cells: the nearest seed in each column, then the lower envelope of parabolas along each row.
func nearestSeeds(cols, rows int, seed func(cell int) bool) []int32 {
	nearest := make([]int32, cols*rows) // for now, the row of the nearest seed in the same column
	for cell := range nearest {
		switch {
		case seed(cell):
			nearest[cell] = int32(cell / cols)
		case cell < cols:
			nearest[cell] = -1
		default:
			nearest[cell] = nearest[cell-cols]
		}
	}
	for cell := len(nearest) - cols - 1; cell >= 0; cell-- {
		row, above, below := int32(cell/cols), nearest[cell], nearest[cell+cols]
		if below > row && (above < 0 || below-row < row-above) {
			nearest[cell] = below
		}
	}
	parallel.Split(rows, func(from, to int) {
		var envelope []parabola
		for row := from; row < to; row++ {
			envelope = sweepRow(nearest[row*cols:][:cols], row, envelope[:0])
		}
	})
	return nearest
}

// parabola is the squared distance to one seed along a row. It is the lowest from start on.
type parabola struct {
	col, row      int
	height, start float64
}

func sweepRow(cells []int32, row int, envelope []parabola) []parabola {
	for col, seedRow := range cells {
		if seedRow < 0 {
			continue
		}
		next := parabola{col, int(seedRow), float64(col*col + (int(seedRow)-row)*(int(seedRow)-row)), math.Inf(-1)}
		for ; len(envelope) > 0; envelope = envelope[:len(envelope)-1] {
			last := envelope[len(envelope)-1]
			if next.start = (next.height - last.height) / float64(2*(col-last.col)); next.start > last.start {
				break
			}
		}
		envelope = append(envelope, next)
	}
	for col, lowest := 0, 0; col < len(cells) && len(envelope) > 0; col++ {
		for lowest+1 < len(envelope) && envelope[lowest+1].start < float64(col) {
			lowest++
		}
		cells[col] = int32(envelope[lowest].row*len(cells) + envelope[lowest].col)
	}
	return envelope
}
