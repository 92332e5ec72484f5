package region

import "cmp"

// threshold tells wet samples from dry ones.
type threshold struct {
	zero float64
	side int // 1 if those over it are wet, and −1 if those under it are
}

func (t threshold) wet(sample float32) bool { return (float64(sample)-t.zero)*float64(t.side) > 0 }

// outline returns where the raster is positive. Rasters that agree on that share it.
func (r *Raster) outline() (*outline, error) {
	s, t := r.Samples, threshold{r.Zero, cmp.Compare(r.Scale, 0)}
	var err error
	traced := s.outlines.Get(t, func() (traced *outline) {
		dry := dryOutline(s.Cols, s.Rows, plainSet(1), 0)
		traced, err = dry.painted(dry.grid(), func(row, index int, l *line) { l.wet = s.word(t, row, index) })
		return traced
	})
	return traced, err
}

func (s *Samples) word(t threshold, row, index int) uint64 {
	span := s.words[row*wordsIn(s.Cols)+index]
	switch least, most := t.wet(span.least), t.wet(span.most); {
	case least && most:
		return lowBits(s.Cols - index*wordCells)
	case least || most:
		return wordOf(s.Cols, index, func(col int) bool { return t.wet(s.Values[row*s.Cols+col]) })
	}
	return 0
}
