package table

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"unicode"

	"github.com/waymark/waymark/internal/diag"
)

// spool holds one file's rows on disk, each a JSON list in the order of the columns that were known by then.
type spool struct {
	path     string
	file     *os.File
	size     int64
	columns  []string
	nonASCII bool
}

func newSpool(path string) (*spool, error) {
	file, err := os.CreateTemp("", "waymark-rows-*")
	if err != nil {
		return nil, cannotGather(path, err)
	}
	// Without a name the file goes with the process, however that ends. Windows refuses, so discard tries again.
	_ = os.Remove(file.Name())
	return &spool{path: path, file: file}, nil
}

func (s *spool) discard() {
	s.file.Close()
	_ = os.Remove(s.file.Name())
}

func (s *spool) append(columns []string, rows [][]any) error {
	union, positions := merge(s.columns, columns)
	var batch bytes.Buffer
	encoder := plainEncoder(&batch)
	placed := make([]any, len(union))
	for _, cells := range rows {
		if len(cells) > len(columns) {
			return diag.New(diag.Invalid, "a row for %s has %d cells, but only %d columns", s.path, len(cells), len(columns))
		}
		clear(placed)
		for i, cell := range cells {
			placed[positions[i]] = cell
		}
		if err := encoder.Encode(placed); err != nil {
			return diag.New(diag.Invalid, "a value cannot be written to %s: %v", s.path, err)
		}
	}
	if _, err := s.file.WriteAt(batch.Bytes(), s.size); err != nil {
		return cannotGather(s.path, err)
	}
	s.size += int64(batch.Len())
	s.columns = union
	isNonASCII := func(r rune) bool { return r > unicode.MaxASCII }
	s.nonASCII = s.nonASCII || bytes.ContainsFunc(batch.Bytes(), isNonASCII) || strings.ContainsFunc(strings.Join(columns, ""), isNonASCII)
	return nil
}

// merge adds columns to the known ones and says where each stands. A page's table may repeat a heading, so repeats
// are numbered.
func merge(known, columns []string) (union []string, positions []int) {
	union = slices.Clone(known)
	taken := map[string]bool{}
	for _, column := range columns {
		name := column
		for number := 2; taken[name]; number++ {
			name = fmt.Sprintf("%s %d", column, number)
		}
		taken[name] = true
		position := slices.Index(union, name)
		if position < 0 {
			position, union = len(union), append(union, name)
		}
		positions = append(positions, position)
	}
	return union, positions
}

// eachRow visits the rows, each with a cell for every column: null where it had none.
func (s *spool) eachRow(visit func(cells []json.RawMessage) error) error {
	decoder := json.NewDecoder(io.NewSectionReader(s.file, 0, s.size))
	for {
		var cells []json.RawMessage
		if err := decoder.Decode(&cells); err == io.EOF {
			return nil
		} else if err != nil {
			return err
		}
		for len(cells) < len(s.columns) {
			cells = append(cells, json.RawMessage("null"))
		}
		if err := visit(cells); err != nil {
			return err
		}
	}
}

func plainEncoder(w io.Writer) *json.Encoder {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	return encoder
}

func cannotGather(path string, err error) error {
	return diag.New(diag.Environment, "cannot gather the rows for %s: %v", path, err).
		WithHint("check that %s exists and has room", os.TempDir())
}
