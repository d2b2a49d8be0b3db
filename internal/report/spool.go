package report

import (
	"bufio"
	"bytes"
	"compress/flate"
	"io"
	"iter"
	"strings"
)

// spool holds text until a report is written. It is kept compressed, as the flows of a long run differ little, and would
// otherwise be all of its memory. The zero value is ready.
type spool struct {
	packed bytes.Buffer
	packer *flate.Writer
}

func (s *spool) isEmpty() bool { return s.packer == nil }

func (s *spool) add(parts ...[]byte) {
	if s.packer == nil {
		s.packer, _ = flate.NewWriter(&s.packed, flate.BestSpeed) // The level is valid.
	}
	for _, part := range parts {
		_, _ = s.packer.Write(part) // A buffer takes everything.
	}
}

// addLine takes text that has no line break in it.
func (s *spool) addLine(text []byte) { s.add(text, []byte("\n")) }

// reader gives what has been added so far, and leaves the spool open for more.
func (s *spool) reader() io.Reader {
	const lastBlock = "\x01\x00\x00\xff\xff"
	if s.packer != nil {
		_ = s.packer.Flush() // As in add.
	}
	return flate.NewReader(io.MultiReader(bytes.NewReader(s.packed.Bytes()), strings.NewReader(lastBlock)))
}

// lines gives what addLine took, each with its place from 0.
func (s *spool) lines() iter.Seq2[int, []byte] {
	return func(yield func(int, []byte) bool) {
		text := bufio.NewReader(s.reader())
		for place := 0; ; place++ {
			line, err := text.ReadBytes('\n')
			if err != nil || !yield(place, line[:len(line)-1]) { // The only error is the end.
				return
			}
		}
	}
}
