package action

import (
	"cmp"
	"context"

	"github.com/waymark/waymark/internal/driver"
	"github.com/waymark/waymark/internal/result"
	"github.com/waymark/waymark/internal/table"
	"github.com/waymark/waymark/internal/yamlfile"
)

var _ = define[extract]("extract", "Reads text, attributes, lists, options or a table from the settled page. Finding nothing fails.")

type extract struct {
	driver.Locator
	Attribute string                 `json:"attribute" doc:"Reads this attribute instead of the text."`
	Fields    []yamlfile.Pair[field] `json:"fields" file:"pairs" doc:"Reads a record of each match: names with a CSS selector, or a locator and perhaps an attribute."`
	All       bool                   `json:"all" doc:"Reads every match, as a list."`
	Options   bool                   `json:"options" doc:"Reads a dropdown's options: label, value and selected."`
	Table     bool                   `json:"table" doc:"Reads a table's rows, by its headers."`
	To        dataFile               `json:"to" doc:"A CSV or JSON file that gathers the whole run's rows."`
	Saving
}

// field is a part of each match. With no locator it is the match itself.
type field struct {
	Selector string `json:"selector" file:"short,unnamed"`
	driver.Locator
	Attribute string `json:"attribute" doc:"Reads this attribute instead of the text."`
}

func (f *field) Validate() error {
	f.CSS = cmp.Or(f.CSS, f.Selector)
	return validateIfGiven(&f.Locator)
}

type dataFile string

func (d dataFile) Validate() error { return table.CheckOutput(string(d)) }

func (e *extract) Validate() error {
	switch {
	case e.SaveAs == "" && e.To == "":
		return invalid("what is read has nowhere to go").WithHint("add saveAs, to, or both")
	case countTrue(e.Attribute != "", e.Fields != nil, e.Options, e.Table) > 1:
		return invalid("these keys contradict each other").WithHint("use one of attribute, fields, options and table")
	default:
		return e.Locator.Validate()
	}
}

func (*extract) LooksAtOnce() bool { return false }

func (e *extract) reading() driver.Reading {
	reading := driver.Reading{Locator: &e.Locator, Kind: driver.ReadFields, All: e.All && !e.Table && !e.Options}
	switch {
	case e.Table:
		reading.Kind = driver.ReadTable
	case e.Options:
		reading.Kind = driver.ReadOptions
	case e.Fields == nil:
		reading.Fields = []driver.Field{{Name: cmp.Or(e.SaveAs, e.Attribute, "text"), Attribute: e.Attribute}}
	}
	for _, each := range e.Fields {
		reading.Fields = append(reading.Fields, driver.Field{Name: each.Key, Locator: nilIfZero(&each.Value.Locator), Attribute: each.Value.Attribute})
	}
	return reading
}

func (e *extract) Run(ctx context.Context, env *Env) error {
	content, err := e.readSettled(ctx, env)
	if err != nil {
		return err
	}
	env.Element = content.Element
	if e.SaveAs != "" {
		e.save(env, e.valueOf(content))
	} else {
		env.Extracted = e.valueOf(content)
	}
	if e.To != "" {
		path := env.path(string(e.To))
		env.Files = append(env.Files, path)
		return env.Gather(result.Rows{Path: path, Columns: content.Columns, Cells: content.Rows})
	}
	return nil
}

// readSettled settles again after an element that had to be waited for, as its first row seldom comes alone.
func (e *extract) readSettled(ctx context.Context, env *Env) (driver.Content, error) {
	var content driver.Content
	for range 2 {
		err := env.Wait(ctx, driver.Settled)
		if err == nil {
			content, err = env.Page.Read(ctx, e.reading(), env.Timeout)
		}
		if err != nil || !content.Waited {
			return content, err
		}
	}
	return content, nil
}

func (e *extract) valueOf(content driver.Content) any {
	isRecord := e.Fields != nil || e.Options || e.Table
	values := make([]any, len(content.Rows))
	for i, row := range content.Rows {
		if values[i] = row[0]; isRecord {
			record := make(map[string]any, len(row))
			for column, cell := range row {
				record[content.Columns[column]] = cell
			}
			values[i] = record
		}
	}
	if e.All || e.Options || e.Table {
		return values
	}
	return values[0]
}
