package table

import (
	"slices"
	"strings"
)

func (t *Table) readCSV(text, ending string) error {
	s := findHeader(text, ending, t.wanted)
	headerLine := 0
	for !s.done() {
		line := s.line
		cells, err := s.record()
		if err != nil {
			return err
		}
		if !slices.ContainsFunc(cells, func(cell string) bool { return cell != "" }) {
			continue
		}
		for i, cell := range cells {
			cells[i] = cellText(cell)
		}
		if headerLine == 0 {
			headerLine = line
			err = t.addHeader(cells, line)
		} else {
			err = t.addRecord(cells, line, headerLine, s.separator)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (t *Table) addHeader(cells []string, line int) error {
	for _, cell := range cells {
		if err := t.addColumn(strings.TrimSpace(cell), line); err != nil {
			return err
		}
	}
	return nil
}

func (t *Table) addRecord(cells []string, line, headerLine int, separator byte) error {
	for len(cells) > len(t.columns) && strings.TrimSpace(cells[len(cells)-1]) == "" {
		cells = cells[:len(cells)-1]
	}
	if len(cells) > len(t.columns) {
		return invalid(line, "the row has %d cells, but the header on line %d has %d", len(cells), headerLine, len(t.columns)).
			WithHint("put quotes around a cell that has %q in it", string(separator))
	}
	t.rows = append(t.rows, row{line: line, texts: cells})
	return nil
}
