package table

import "strings"

// scanner splits CSV into records. encoding/csv would either refuse cells such as ="007" and 5" disk, or, with
// LazyQuotes, let an unclosed quote swallow the rows after it.
type scanner struct {
	rest      string
	line      int
	separator byte
	padded    bool // Spaces around a cell are layout, as in "name, age".
}

func (s *scanner) done() bool { return s.rest == "" }

// record returns the next record's cells: none for a line that has only spaces and separators.
func (s *scanner) record() ([]string, error) {
	line, _, _ := strings.Cut(s.rest, "\n")
	if strings.Trim(line, " \t\u00a0"+string(s.separator)) == "" {
		s.skipLine()
		return nil, nil
	}
	var cells []string
	for {
		cell, err := s.cell()
		if err != nil {
			return nil, err
		}
		cells = append(cells, cell)
		if s.done() || s.rest[0] == '\n' {
			s.skipLine()
			return cells, nil
		}
		s.rest = s.rest[1:]
	}
}

func (s *scanner) skipLine() {
	_, s.rest, _ = strings.Cut(s.rest, "\n")
	s.line++
}

func (s *scanner) cell() (string, error) {
	if s.padded {
		s.rest = strings.TrimLeft(s.rest, " ")
	}
	if strings.HasPrefix(s.rest, `"`) {
		return s.quotedCell()
	}
	end := 0
	for !s.endsCell(s.rest[end:]) {
		end++
	}
	cell := s.rest[:end]
	s.rest = s.rest[end:]
	if s.padded {
		cell = strings.TrimRight(cell, " ")
	}
	return cell, nil
}

func (s *scanner) quotedCell() (string, error) {
	const hint = `put the whole cell in quotes, and write each quote inside it twice: "say ""yes"""`
	inside, end := s.rest[1:], 0
	for {
		quote := strings.IndexByte(inside[end:], '"')
		if quote < 0 {
			return "", invalid(s.line, "a quote is never closed").WithHint(hint)
		}
		end += quote
		if !strings.HasPrefix(inside[end:], `""`) {
			break
		}
		end += 2
	}
	cell, after := inside[:end], strings.TrimLeft(inside[end+1:], " ")
	if !s.endsCell(after) {
		return "", invalid(s.line, "a cell begins with a quote, but does not end with one").WithHint(hint)
	}
	s.rest = after
	s.line += strings.Count(cell, "\n")
	return strings.ReplaceAll(cell, `""`, `"`), nil
}

func (s *scanner) endsCell(text string) bool {
	return text == "" || text[0] == '\n' || text[0] == s.separator
}
