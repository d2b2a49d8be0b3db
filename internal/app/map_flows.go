package app

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/waymark/waymark/internal/atlas"
	"github.com/waymark/waymark/internal/diag"
	"github.com/waymark/waymark/internal/engine"
	"github.com/waymark/waymark/internal/flow"
	"github.com/waymark/waymark/internal/vars"
	"github.com/waymark/waymark/internal/yamlfile"
)

// madeFromAMap is the first line of each such file.
const madeFromAMap = "# Made by Waymark from a map.\n"

// MapFlows is what has been written to cover a map.
type MapFlows struct {
	Cover atlas.Cover `json:"cover"`
	Files []string    `json:"files"`
	// Total counts the states or the transitions, and Uncovered has the ids of those that no flow has.
	Total     int      `json:"total"`
	Uncovered []string `json:"uncovered"`
	// Settings is the file that has been written to give the flows a base URL, if any.
	Settings string    `json:"settings,omitempty"`
	Warnings diag.List `json:"warnings"`
}

// WriteMapFlows writes flows that cover the map in dir.
func WriteMapFlows(dir, output string, cover atlas.Cover, force bool) (*MapFlows, error) {
	m, err := atlas.Load(dir)
	if err != nil {
		return nil, err
	}
	flows, uncovered := m.Flows(cover)
	if len(flows) == 0 {
		return nil, diag.New(diag.Usage, "the map in %s has no states", dir).WithHint("explore the app again")
	}
	written := &MapFlows{Cover: cover, Total: len(m.States), Uncovered: uncovered, Warnings: diag.List{}}
	if cover == atlas.CoverTransitions {
		written.Total = len(m.Transitions)
	}
	var files batch
	for _, each := range flows {
		text, err := flowText(each, setupFrom(output, dir, m))
		if err != nil {
			return nil, err
		}
		files.add(output, each.Name, ".flow.yaml", text)
	}
	if written.Files, err = files.write(force); err != nil {
		return nil, err
	}
	if stale := leftOver(output, written.Files); len(stale) > 0 {
		written.Warnings.Add(diag.New(diag.Usage, "these flows were made earlier, and may be out of date: %s", strings.Join(stale, ", ")))
	}
	var warning *diag.Error
	if written.Settings, warning, err = giveBaseURL(output, m, force); warning != nil {
		written.Warnings = append(written.Warnings, warning)
	}
	return written, err
}

// writeProblems replaces those of the exploring before.
func writeProblems(dir string, m *atlas.Map) error {
	// The underscore keeps them out of a run of the whole project, as they are meant to fail.
	const folder = "_problems"
	output := filepath.Join(dir, folder)
	var files batch
	for at := range m.Problems {
		problem := &m.Problems[at]
		problem.Flow = ""
		reproduction, reachable := m.Reproduction(*problem)
		if !reachable {
			continue
		}
		text, err := flowText(reproduction, setupFrom(output, dir, m))
		if err != nil {
			return err
		}
		problem.Flow = folder + "/" + filepath.Base(files.add(output, reproduction.Name, ".flow.yaml", text))
	}
	for _, path := range leftOver(output, files.paths) {
		_ = os.Remove(path) // It then only stays.
	}
	if _, err := files.write(true); err != nil || len(files.paths) == 0 {
		return err
	}
	_, _, err := giveBaseURL(output, m, true)
	return err
}

// leftOver lists a folder's flows that were made from a map, less the current ones.
func leftOver(folder string, current []string) (paths []string) {
	entries, _ := os.ReadDir(folder) // With no folder there are none.
	for _, entry := range entries {
		if path := filepath.Join(folder, entry.Name()); isFlowFile(path) && !slices.Contains(current, path) && isMadeFromAMap(path) {
			paths = append(paths, path)
		}
	}
	return paths
}

func isMadeFromAMap(path string) bool {
	text, _ := yamlfile.ReadText(path) // What cannot be read is not ours.
	return strings.HasPrefix(text, madeFromAMap)
}

// giveBaseURL lets flows with relative addresses run with no flags. Absolute ones would not follow --base-url. A project
// around them is left to rule, as settings of their own would cut them off from its secrets and its server.
func giveBaseURL(folder string, m *atlas.Map, force bool) (written string, warning *diag.Error, _ error) {
	root, marked := findRoot(folder)
	path := filepath.Join(root, flow.SettingsFile)
	if marked && (!force || absolute(root) != absolute(folder) || !isMadeFromAMap(path)) {
		settings, err := flow.LoadSettings(path)
		if err == nil && !settings.BaseURL.HasSameOrigin(flow.BaseURL(m.Origin())) {
			warning = diag.New(diag.Usage, "%s does not have the explored server as its baseUrl", path).WithHint("to test that server, run with --base-url %s", m.Origin())
		}
		return "", warning, nil
	}
	path = filepath.Join(folder, flow.SettingsFile)
	if _, err := os.Stat(".env"); err == nil && m.Setup != "" && absolute(folder) != absolute(".") {
		warning = diag.New(diag.Usage, "%s makes that folder a project, which does not read .env here", path).WithHint("move it here if the setup needs that")
	}
	return path, warning, writeContent(path, []byte(madeFromAMap+yamlfile.NodeOf(map[string]any{"baseUrl": m.Origin()}).Document()))
}

func setupFrom(folder, dir string, m *atlas.Map) string {
	if m.Setup == "" {
		return ""
	}
	return engine.Relative(folder, flow.Beside(filepath.Join(dir, atlas.File), m.Setup))
}

func flowText(made atlas.Flow, setup string) (string, error) {
	steps := &yamlfile.Node{Kind: yamlfile.List}
	for _, step := range made.Steps {
		node, err := yamlfile.Parse(atlas.File, string(step.Step))
		if err != nil || len(node.Entries) == 0 {
			return "", diag.New(diag.Invalid, "the map is damaged: %s is not a step", step.Step).WithHint("explore the app again")
		}
		if step.Note != "" {
			node = node.With("note", cmp.Or(node.Get("note"), yamlfile.NodeOf(step.Note)), "")
		}
		steps.Items = append(steps.Items, node)
	}
	document := yamlfile.NodeOf(map[string]any{})
	for _, entry := range [][2]string{{"name", made.Name}, {"description", made.Description}, {"url", vars.Literal(made.URL)}, {"setup", setup}} {
		if entry[1] != "" {
			document = document.With(entry[0], yamlfile.NodeOf(entry[1]), "")
		}
	}
	return madeFromAMap + document.With("steps", steps, "").Document(), nil
}
