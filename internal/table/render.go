package table

import (
	"bufio"
	"encoding/json"
	"errors"
	"io"
	"strings"
)

func (s *spool) render(w io.Writer) error {
	out := bufio.NewWriter(w)
	if endingOf(s.path) == ".json" {
		return errors.Join(s.renderJSON(out), out.Flush())
	}
	return errors.Join(s.renderCSV(out), out.Flush())
}

func (s *spool) renderJSON(out io.Writer) error {
	keys := make([]string, len(s.columns))
	for i, column := range s.columns {
		var key strings.Builder
		if err := plainEncoder(&key).Encode(column); err != nil {
			return err
		}
		keys[i] = strings.TrimSpace(key.String()) + ": "
	}
	if s.size == 0 {
		return write(out, "[]\n")
	}
	before, fields := "[\n", make([]string, len(keys))
	err := s.eachRow(func(cells []json.RawMessage) error {
		for i, cell := range cells {
			fields[i] = keys[i] + string(cell)
		}
		object := before + "  {" + strings.Join(fields, ", ") + "}"
		before = ",\n"
		return write(out, object)
	})
	return errors.Join(err, write(out, "\n]\n"))
}

func (s *spool) renderCSV(out io.Writer) error {
	if len(s.columns) == 0 {
		return nil
	}
	header := csvLine(s.columns)
	if s.nonASCII {
		header = "\ufeff" + header // Without the mark, Excel takes the system's code page.
	} else if strings.HasPrefix(header, "ID") {
		header = `"` + s.columns[0] + `"` + header[len(s.columns[0]):] // Excel takes a file that begins so for SYLK.
	}
	if err := write(out, header); err != nil {
		return err
	}
	return s.eachRow(func(cells []json.RawMessage) error {
		texts := make([]string, len(cells))
		for i, cell := range cells {
			if cell[0] != '"' && string(cell) != "null" {
				texts[i] = string(cell)
			} else if err := json.Unmarshal(cell, &texts[i]); err != nil {
				return err
			}
		}
		return write(out, csvLine(texts))
	})
}

// csvLine quotes more than encoding/csv can be made to: any separator that a reader might guess, outer spaces, and a
// lone empty cell, which would be a blank line.
func csvLine(texts []string) string {
	cells := make([]string, len(texts))
	for i, text := range texts {
		cell := guardFormula(text)
		if strings.ContainsAny(cell, "\",;|\t\r\n") || cell != strings.TrimSpace(cell) || cell == "" && len(texts) == 1 {
			cell = `"` + strings.ReplaceAll(cell, `"`, `""`) + `"`
		}
		cells[i] = cell
	}
	return strings.Join(cells, ",") + "\n"
}

func write(out io.Writer, text string) error {
	_, err := io.WriteString(out, text)
	return err
}
