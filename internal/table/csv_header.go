package table

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
)

// headerSearchRecords bounds the titles and notes that may stand above a header.
const headerSearchRecords = 50

var separatorLine = regexp.MustCompile(`^(?i)"?sep=([[:punct:]\t ])"?[,;\t ]*\n`)

// candidate is a record near the top of the file, as one separator splits it.
type candidate struct {
	start   scanner
	cells   int
	filled  int
	matches int
}

// findHeader returns a scanner that has the file's separator and stands at its header: the record that names the
// most variables.
func findHeader(text, ending string, wanted map[string]string) scanner {
	top, separators := scanner{rest: text, line: 1}, ",;\t|"
	if ending == ".tsv" {
		separators = "\t,;|"
	}
	if stated := separatorLine.FindStringSubmatch(text); stated != nil {
		separators = stated[1]
		top.skipLine()
	}
	var best candidate
	var readings [][]candidate
	for _, separator := range []byte(separators) {
		top.separator = separator
		reading := candidates(top, wanted)
		readings = append(readings, reading)
		for _, record := range reading {
			if cmp.Or(record.matches-best.matches, record.filled-best.filled) > 0 {
				best = record
			}
		}
	}
	if best.matches > 0 {
		return best.start
	}
	top.separator = separators[0]
	return headerByShape(readings, top)
}

// headerByShape serves when no name helps. It takes the separator that splits the largest share of the records, and
// passes over only titles of one cell.
func headerByShape(readings [][]candidate, top scanner) scanner {
	header, largest := candidate{start: top}, 0.0
	for _, reading := range readings {
		first := slices.IndexFunc(reading, func(record candidate) bool { return record.filled > 1 })
		if first < 0 {
			continue
		}
		split := slices.DeleteFunc(slices.Clone(reading), func(record candidate) bool { return record.cells < 2 })
		share := float64(len(split)) / float64(len(reading))
		isBetter := cmp.Or(cmp.Compare(share, largest), reading[first].filled-header.filled) > 0
		if isBetter && (first == 0 || share > 0.5) {
			header, largest = reading[first], share
		}
	}
	return header.start
}

func candidates(s scanner, wanted map[string]string) []candidate {
	var found []candidate
	for !s.done() && len(found) < headerSearchRecords {
		record := candidate{start: s}
		record.start.padded = isPadded(s)
		s = record.start
		cells, err := s.record()
		s.padded = false
		if err != nil { // Notes may quote as they like, and a mistake in a row is reported when the row is read.
			s.skipLine()
			cells = []string{record.start.rest[:len(record.start.rest)-len(s.rest)]}
		}
		named := map[string]bool{}
		for _, cell := range cells {
			if strings.TrimSpace(cell) != "" {
				record.filled++
			}
			if key := nameKey(cellText(cell)); wanted[key] != "" {
				named[key] = true
			}
		}
		if record.cells, record.matches = len(cells), len(named); record.filled > 0 {
			found = append(found, record)
		}
	}
	return found
}

// isPadded reports whether a space follows every separator on the scanner's line.
func isPadded(s scanner) bool {
	line, _, _ := strings.Cut(s.rest, "\n")
	separator := string(s.separator)
	line = strings.TrimRight(line, " "+separator)
	count := strings.Count(line, separator)
	return count > 0 && count == strings.Count(line, separator+" ") && !isOneCell(s)
}

func isOneCell(s scanner) bool {
	cells, err := s.record()
	return err == nil && len(cells) == 1
}
