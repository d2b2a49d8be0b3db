package action

import (
	"context"
	"encoding/json"
	"path/filepath"
	"strings"

	"github.com/waymark/waymark/internal/atlas"
	"github.com/waymark/waymark/internal/diag"
	"github.com/waymark/waymark/internal/flow"
)

var _ = define[goToState]("goToState", "Opens an explored app and takes the shortest path to one of its states. It does not run the map's setup.")

type goToState struct {
	aside
	Map   string `json:"map"   file:"required,path" doc:"The folder that explore has written."`
	State string `json:"state" file:"required" doc:"A state's name, id or route, or a feature's name."`
}

func (g *goToState) Check(outline *Outline) error {
	if g.Map == "" || g.State == "" || !isKnown(g.Map) {
		return nil
	}
	dir := flow.Beside(outline.Step.Place.File, g.Map)
	outline.NeedFile(filepath.Join(dir, atlas.File))
	index, err := atlas.OpenIndex(dir)
	if err == nil {
		defer index.Close()
		if isKnown(g.State) {
			_, err = g.directions(index)
		}
	}
	if err != nil {
		mistake := diag.From(err)
		mistake.Code = diag.Invalid
		return mistake
	}
	return nil
}

func (g *goToState) directions(index *atlas.Index) (*atlas.Directions, error) {
	node, err := index.FindExactly(g.State)
	if err != nil {
		return nil, err
	}
	return index.FromStart(node)
}

func (g *goToState) Run(ctx context.Context, env *Env) error {
	index, err := atlas.OpenIndex(env.path(g.Map))
	if err != nil {
		return err
	}
	directions, err := g.directions(index)
	if index.Close(); err != nil {
		// Neither optional nor healing may take it for a missing element.
		mistake := diag.From(err)
		mistake.Code = diag.Invalid
		return mistake
	}
	for _, step := range directions.Steps {
		if env.BaseURL == "" {
			step = onServer(step, flow.BaseURL(directions.Origin))
		}
		if err := env.RunText(ctx, string(step)); err != nil {
			return err
		}
	}
	return nil
}

// onServer makes a step that only navigates independent of a base URL.
func onServer(step atlas.Step, server flow.BaseURL) atlas.Step {
	var keys map[string]string
	if json.Unmarshal(step, &keys) != nil || !strings.HasPrefix(keys["navigate"], "/") {
		return step
	}
	keys["navigate"] = string(server) + keys["navigate"]
	moved, _ := json.Marshal(keys) // Strings always encode.
	return moved
}
