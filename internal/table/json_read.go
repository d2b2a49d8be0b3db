package table

import (
	"encoding/json"
	"errors"
	"strconv"
	"strings"

	"github.com/waymark/waymark/internal/diag"
	"github.com/waymark/waymark/internal/yamlfile"
)

const jsonShapeHint = `write a list of objects, such as [{"item": "tea"}], or one object on each line`

type jsonReader struct {
	table   *Table
	text    string
	decoder *json.Decoder
	// Lines are counted up to offset, and on from there, so that the text is counted once.
	offset, line int
}

func (t *Table) readJSON(text string) error {
	r := jsonReader{table: t, text: text, decoder: json.NewDecoder(strings.NewReader(text)), line: 1}
	r.decoder.UseNumber()
	for r.advance() {
		start, line := r.offset, r.line
		if err := r.readDocument(); diag.Is(err, diag.Invalid) {
			return err
		} else if err != nil {
			return syntaxMistake(text[start:], line, err)
		}
	}
	return t.refuseWrapper(text)
}

// advance moves to the next token, and reports whether there is one.
func (r *jsonReader) advance() bool {
	rest := strings.TrimLeft(r.text[r.decoder.InputOffset():], " \t\n,")
	next := len(r.text) - len(rest)
	r.line += strings.Count(r.text[r.offset:next], "\n")
	r.offset = next
	return rest != ""
}

func (r *jsonReader) readDocument() error {
	if r.text[r.offset] != '[' {
		return r.readObject()
	}
	if _, err := r.decoder.Token(); err != nil {
		return err
	}
	for r.decoder.More() {
		r.advance()
		if err := r.readObject(); err != nil {
			return err
		}
	}
	_, err := r.decoder.Token()
	return err
}

// readObject goes by tokens, as a map would lose the order of the keys and hide a repeated one.
func (r *jsonReader) readObject() error {
	object := row{line: r.line, fields: map[int]any{}}
	if opening, err := r.decoder.Token(); err != nil {
		return err
	} else if opening != json.Delim('{') {
		return invalid(r.line, "the row is not an object").WithHint(jsonShapeHint)
	}
	for r.decoder.More() {
		r.advance()
		if err := r.readField(object.fields); err != nil {
			return err
		}
	}
	r.table.rows = append(r.table.rows, object)
	_, err := r.decoder.Token()
	return err
}

func (r *jsonReader) readField(fields map[int]any) error {
	key, err := r.decoder.Token()
	if err != nil {
		return err
	}
	var value any
	if err := r.decoder.Decode(&value); err != nil {
		return err
	}
	name, _ := key.(string)
	if name == "" {
		return nil
	}
	column, known := r.table.byName[name]
	if !known {
		column = len(r.table.columns)
		if err := r.table.addColumn(name, r.line); err != nil {
			return err
		}
	}
	if _, repeated := fields[column]; repeated {
		return invalid(r.line, "the object has the key %q twice", name).WithHint("remove one")
	}
	fields[column] = withNumbers(value)
	return nil
}

// refuseWrapper catches {"rows": [...]}, which would pass for JSON Lines with a single row.
func (t *Table) refuseWrapper(text string) error {
	if len(t.rows) != 1 || !strings.HasPrefix(strings.TrimSpace(text), "{") {
		return nil
	}
	for key := range t.wanted {
		if t.Has(key) {
			return nil
		}
	}
	for column, name := range t.columns {
		if list, _ := t.rows[0].fields[column].([]any); len(list) > 0 {
			if _, isObject := list[0].(map[string]any); isObject {
				return invalid(t.rows[0].line, "the rows are inside %q, not at the top of the file", name).WithHint(jsonShapeHint)
			}
		}
	}
	return nil
}

// syntaxMistake parses the document again to place the error: a Decoder's offsets leave out what Token has read.
func syntaxMistake(document string, line int, err error) error {
	if syntax, ok := errors.AsType[*json.SyntaxError](json.Unmarshal([]byte(document), new(json.RawMessage))); ok {
		line += strings.Count(document[:max(syntax.Offset-1, 0)], "\n")
		err = syntax
	}
	return invalid(line, "the file is not valid JSON: %v", err).WithHint(jsonShapeHint)
}

func withNumbers(value any) any {
	if written, isNumber := value.(json.Number); isNumber {
		return exactNumber(written.String())
	}
	return yamlfile.Mapped(value, withNumbers)
}

// exactNumber returns the text itself where an int or a float64 would change its digits.
func exactNumber(text string) any {
	const floatDigits = 17
	if whole, err := strconv.Atoi(text); err == nil {
		return whole
	}
	mantissa, _, _ := strings.Cut(strings.ToLower(text), "e")
	digits := strings.Trim(strings.ReplaceAll(mantissa, ".", ""), "-0")
	number, err := strconv.ParseFloat(text, 64)
	if err != nil || len(digits) > floatDigits || !strings.ContainsAny(text, ".eE") {
		return text
	}
	return number
}
