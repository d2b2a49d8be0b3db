// Package table reads the rows that a run is given, and writes the rows that it gathers, as CSV or JSON.
package table

import (
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/waymark/waymark/internal/diag"
	"github.com/waymark/waymark/internal/yamlfile"
)

// Table is the content of a data file. It does not change, so goroutines may share it. Rows count from 0.
type Table struct {
	wanted  map[string]string // The flow's variable names, by nameKey.
	columns []string
	byName  map[string]int
	byKey   map[string]int
	rows    []row
}

type row struct {
	line   int
	texts  []string    // From CSV, where the cells that a short row lacks are empty.
	fields map[int]any // From JSON, where an object may lack a column.
}

// Read reads CSV, TSV, a JSON list of objects or JSON Lines. The wanted names tell a CSV file's header from the notes
// above it.
func Read(path string, wanted []string) (*Table, error) {
	table := &Table{wanted: map[string]string{}, byName: map[string]int{}, byKey: map[string]int{}}
	for _, name := range wanted {
		if key := nameKey(name); key != "" {
			table.wanted[key] = name
		}
	}
	if err := table.read(path); err != nil {
		mistake := diag.From(err)
		mistake.File = path
		return nil, mistake
	}
	if len(table.rows) == 0 {
		return nil, diag.New(diag.Invalid, "the file has no rows").At(diag.Place{File: path, Line: 1}).
			WithHint("CSV needs a header with a row under it, and JSON a list with an object in it")
	}
	return table, nil
}

func (t *Table) read(path string) error {
	ending := endingOf(path)
	switch ending {
	case ".xlsx", ".xlsm", ".xlsb", ".xls", ".ods", ".numbers":
		return diag.New(diag.Invalid, "a %s workbook cannot be read", ending).WithHint(`save the sheet as "CSV UTF-8"`)
	case ".yaml", ".yml", ".toml", ".xml":
		return diag.New(diag.Invalid, "rows cannot be read from a %s file", ending).WithHint("use CSV or JSON")
	}
	text, err := yamlfile.ReadText(path)
	if err != nil {
		mistake := diag.From(err)
		if mistake.Line > 0 && ending == ".csv" {
			mistake.Hint = `save it with the encoding UTF-8; Excel calls that "CSV UTF-8"`
		}
		return mistake
	}
	if isJSON(ending, text) {
		return t.readJSON(text)
	}
	return t.readCSV(text, ending)
}

func endingOf(path string) string { return strings.ToLower(filepath.Ext(path)) }

func isJSON(ending, text string) bool {
	switch ending {
	case ".json", ".jsonl", ".ndjson":
		return true
	case ".csv", ".tsv":
		return false
	}
	return strings.IndexAny(strings.TrimSpace(text), "[{") == 0
}

// Len returns the number of rows.
func (t *Table) Len() int { return len(t.rows) }

// Columns returns the names as the file spells them, in its order.
func (t *Table) Columns() []string {
	return slices.DeleteFunc(slices.Clone(t.columns), func(name string) bool { return name == "" })
}

// Has reports whether a column has the name, ignoring letter case, spaces, _ and -.
func (t *Table) Has(name string) bool {
	_, found := t.column(name)
	return found
}

// Value returns a cell. It reports false when there is no such column, or when this row's JSON object lacks it.
func (t *Table) Value(row int, name string) (any, bool) {
	column, found := t.column(name)
	switch cells := t.rows[row]; {
	case !found:
		return nil, false
	case cells.fields != nil:
		value, present := cells.fields[column]
		return value, present
	case column < len(cells.texts):
		return cells.texts[column], true
	default:
		return "", true
	}
}

// Line returns the line of the file on which a row begins.
func (t *Table) Line(row int) int { return t.rows[row].line }

func (t *Table) column(name string) (int, bool) {
	if column, found := t.byName[name]; found {
		return column, true
	}
	column, found := t.byKey[nameKey(name)]
	return column, found
}

func (t *Table) addColumn(name string, line int) error {
	key := nameKey(name)
	earlier, taken := t.byKey[key]
	if variable, isWanted := t.wanted[key]; taken && isWanted {
		return invalid(line, "the columns %q and %q both match the variable %q", t.columns[earlier], name, variable).
			WithHint("rename or remove one; letter case, spaces, _ and - do not tell names apart")
	}
	if !taken && key != "" {
		t.byKey[key] = len(t.columns)
	}
	if _, repeated := t.byName[name]; !repeated && name != "" {
		t.byName[name] = len(t.columns)
	}
	t.columns = append(t.columns, name)
	return nil
}

// nameKey is equal for the spellings of one name, such as "First name", first_name and firstName.
func nameKey(name string) string {
	return strings.Map(func(r rune) rune {
		if r == '_' || unicode.In(r, unicode.White_Space, unicode.Dash, unicode.Cf) {
			return -1
		}
		return unicode.ToLower(r)
	}, norm.NFC.String(name))
}

func invalid(line int, format string, args ...any) *diag.Error {
	return diag.New(diag.Invalid, format, args...).At(diag.Place{Line: line})
}
