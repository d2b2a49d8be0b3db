package action

import (
	"context"

	"github.com/waymark/waymark/internal/diag"
	"github.com/waymark/waymark/internal/yamlfile"
)

var _ = define[set]("set", "Gives variables values, in order.")

type set struct {
	aside
	Values *yamlfile.Node `json:"values" file:"whole" doc:"Names and values."`
}

func (s *set) each(expand yamlfile.Expander, use func(name *yamlfile.Node, value any, err error) error) error {
	for _, entry := range s.Values.Entries {
		var value any
		err := yamlfile.Decoder{Expand: expand}.Decode(entry.Key.Text, entry.Value, &value)
		if err = use(entry.Key, value, err); err != nil {
			return err
		}
	}
	return nil
}

func (s *set) Check(outline *Outline) error {
	if s.Values == nil {
		return nil // Decoding has said why.
	}
	if len(s.Values.Entries) == 0 {
		return invalid(`"set" takes names and values`).WithHint("write set: {count: 0}")
	}
	var mistakes diag.List
	_ = s.each(outline.Names.Expand, func(name *yamlfile.Node, _ any, err error) error { // It goes on after a mistake.
		mistakes.Add(joined(err, outline.Names.Declare(name.Text)))
		return nil
	})
	return mistakes.Err()
}

func (s *set) Run(_ context.Context, env *Env) error {
	return s.each(env.Expand, func(name *yamlfile.Node, value any, err error) error {
		if err == nil {
			env.Save(name.Text, value, false)
		}
		return err
	})
}
