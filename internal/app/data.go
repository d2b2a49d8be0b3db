package app

import (
	"path/filepath"
	"strings"

	"github.com/waymark/waymark/internal/diag"
	"github.com/waymark/waymark/internal/table"
	"github.com/waymark/waymark/internal/vars"
)

// data is the file of --data. It is nil without one.
type data struct {
	*table.Table
	path string
}

func (d *data) rows() int {
	if d == nil {
		return 0
	}
	return d.Len()
}

// blame moves the error about a value of the wrong type to the row that has it.
func (d *data) blame(mistake *diag.Error, row int) *diag.Error {
	if d != nil && mistake.Code == diag.Invalid {
		mistake.Place = diag.Place{File: d.path, Line: d.Line(row)}
	}
	return mistake
}

// rowInputs put a row, from 0, ahead of everything but --var.
type rowInputs struct {
	*inputs
	data *data
	row  int
}

func (i *inputs) withRow(rows *data, row int) vars.Inputs {
	if rows == nil {
		return i
	}
	return rowInputs{i, rows, row}
}

func (r rowInputs) Lookup(name string, need vars.Need) (vars.Input, bool) {
	if _, given := r.given[name]; !given {
		if value, found := r.data.Value(r.row, name); found {
			return vars.Input{Value: value, Typed: strings.Contains(strings.ToLower(filepath.Ext(r.data.path)), "json")}, true
		}
	}
	return r.inputs.Lookup(name, need)
}
