package app

import (
	"cmp"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/waymark/waymark/internal/action"
	"github.com/waymark/waymark/internal/diag"
	"github.com/waymark/waymark/internal/engine"
	"github.com/waymark/waymark/internal/flow"
	"github.com/waymark/waymark/internal/result"
	"github.com/waymark/waymark/internal/vars"
	"github.com/waymark/waymark/internal/yamlfile"
)

// saving writes a run's flow anew, with those that it calls and is set up by beside it.
type saving struct {
	sources
	recipe  *result.Recipe
	actions action.Registry
	output  string
	// names has where each flow goes, by its absolute path, and written what is to be in that file.
	names, written map[string]string
}

// Save writes a run's flow as it was, with the values that it got as defaults, and returns the files.
func (h *History) Save(run result.Flow, output string, force bool) ([]string, error) {
	if !isFlowFile(output) || strings.HasSuffix(output, ".json") {
		return nil, diag.New(diag.Usage, "%s would not be found as a flow", output).WithHint("end its name with .flow.yaml")
	}
	kept, err := h.sourcesOf(run)
	if err != nil {
		return nil, err
	}
	s := &saving{sources: kept, recipe: run.Recipe, actions: action.Builtin(), output: output, names: map[string]string{}, written: map[string]string{}}
	if _, err := s.add(kept.main, run.Recipe.Inputs); err != nil {
		return nil, err
	}
	paths := slices.Sorted(maps.Keys(s.written))
	if err := refuseExisting(paths...); err != nil && !force {
		return nil, err
	}
	for _, path := range paths {
		if err := writeContent(path, []byte(s.written[path])); err != nil {
			return nil, err
		}
	}
	return paths, nil
}

// add returns the path that a flow is saved under.
func (s *saving) add(path string, inputs map[string]result.Input) (string, error) {
	if name, known := s.names[absolute(path)]; known {
		return name, nil
	}
	name := s.freeName(path)
	s.names[absolute(path)], s.written[name] = name, ""
	parsed, err := flow.Parse(path, s.texts[absolute(path)], s.actions.Vocabulary())
	if err != nil {
		return "", err
	}
	setups := parsed.Setups()
	for _, node := range slices.Concat(setups, parsed.StorageStates(), s.actions.Paths(parsed)) {
		target := flow.Beside(path, node.Text)
		if _, isKept := s.texts[absolute(target)]; isKept {
			var own map[string]result.Input
			if slices.Contains(setups, node) {
				own = s.recipe.SetupInputs
			}
			if target, err = s.add(target, own); err != nil {
				return "", err
			}
		}
		if !filepath.IsAbs(node.Text) && !strings.HasPrefix(node.Text, "${") {
			node.Text = engine.Relative(filepath.Dir(s.output), target)
		}
	}
	document := parsed.Root
	if variables, err := s.variables(parsed, inputs); err != nil {
		return "", err
	} else if len(variables.Entries) > 0 {
		document = document.With("vars", variables, "steps")
	}
	if device := s.recipe.Device; device != "" {
		use := cmp.Or(parsed.Use, yamlfile.NodeOf(map[string]any{}))
		document = document.With("use", use.With("device", yamlfile.NodeOf(device), ""), "steps")
	}
	s.written[name] = document.Document()
	return name, nil
}

// freeName starts those of the other flows with _, so that they are not run by themselves.
func (s *saving) freeName(path string) string {
	name := s.output
	for n := 1; ; n++ {
		if _, taken := s.written[name]; !taken {
			return name
		}
		stem := fmt.Sprintf("_%s-%s-%d", flow.Stem(s.output), strings.TrimPrefix(flow.Stem(path), "_"), n)
		name = filepath.Join(filepath.Dir(s.output), strings.TrimSuffix(stem, "-1")+".flow.yaml")
	}
}

// variables puts the inputs that a flow does not declare first, as a default may use them.
func (s *saving) variables(parsed *flow.Flow, inputs map[string]result.Input) (*yamlfile.Node, error) {
	var all []flow.Variable
	for _, name := range slices.Sorted(maps.Keys(inputs)) {
		if !slices.ContainsFunc(parsed.Variables, func(declared flow.Variable) bool { return declared.Name == name }) {
			all = append(all, flow.Variable{Name: name})
		}
	}
	node := yamlfile.NodeOf(map[string]any{})
	for _, variable := range append(all, parsed.Variables...) {
		input, given := inputs[variable.Name]
		switch {
		case input.Masked || variable.Secret:
			variable.Secret, variable.Default = cmp.Or(variable.Secret, slices.Contains(s.recipe.Secrets, variable.Name)), nil
		case given:
			value, err := variable.FromInput(vars.Input{Value: vars.Plain(input.Value), Typed: input.Typed})
			if err != nil {
				return nil, diag.From(err)
			}
			variable.Required, variable.Default = false, yamlfile.NodeOf(value).Rewritten(withoutTemplates)
		}
		node = node.With(variable.Name, variable.Declaration(), "")
	}
	return node, nil
}

func withoutTemplates(scalar *yamlfile.Node) *yamlfile.Node {
	if strings.Contains(scalar.Text, "${") {
		return yamlfile.NodeOf(vars.Literal(scalar.Text))
	}
	return scalar
}
