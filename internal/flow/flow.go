// Package flow is the structure of a flow and of its file. What each action takes is the action package's business.
package flow

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/waymark/waymark/internal/diag"
	"github.com/waymark/waymark/internal/yamlfile"
)

// Flow is a parsed flow file.
type Flow struct {
	File        string
	Name        string
	Description string
	Tags        []string
	Use         Use
	Variables   []Variable
	// Steps begins with a navigate step where the file has a url.
	Steps []*Step
}

// Vocabulary gives the keys that each action takes, by the action's name.
type Vocabulary map[string][]string

type document struct {
	Name        string         `json:"name"`
	Description string         `json:"description"`
	URL         *yamlfile.Node `json:"url"`
	Tags        []string       `json:"tags"`
	Use         Use            `json:"use"`
	Vars        *yamlfile.Node `json:"vars"`
	Steps       *yamlfile.Node `json:"steps"       file:"required"`
}

// Parse reads a flow. With mistakes it may still return the sound part, so that the caller can find more of them.
func Parse(path, text string, actions Vocabulary) (*Flow, error) {
	root, err := yamlfile.Parse(path, text)
	if err != nil {
		return nil, err
	}
	switch root.Kind {
	case yamlfile.Null:
		return nil, root.Errorf("the file is empty").WithHint("a flow has a url and a list of steps")
	case yamlfile.List:
		return nil, root.Errorf("a flow is a mapping, not a list").WithHint(`put a line "steps:" above the list`)
	default:
	}

	var mistakes diag.List
	var doc document
	mistakes.Add(yamlfile.Decoder{HintForKey: actions.hintForTopKey}.Decode("flow", root, &doc))
	flow := &Flow{File: path, Name: doc.Name, Description: doc.Description, Tags: doc.Tags, Use: doc.Use}
	if flow.Name == "" {
		name := filepath.Base(path)
		flow.Name = strings.TrimSuffix(strings.TrimSuffix(name, filepath.Ext(name)), ".flow")
	}
	if doc.Vars != nil {
		flow.Variables, err = parseVariables(doc.Vars)
		mistakes.Add(err)
	}
	if doc.URL != nil {
		flow.Steps = []*Step{{Place: doc.URL.Place, Action: "navigate", Params: doc.URL, options: root.WithEntries(nil)}}
	}
	if doc.Steps != nil {
		steps, err := parseSteps(doc.Steps, actions)
		flow.Steps = append(flow.Steps, steps...)
		mistakes.Add(err)
	}
	return flow, mistakes.Err()
}

func (v Vocabulary) hintForTopKey(key string) string {
	switch {
	case v[key] != nil:
		return `it is an action: list it under steps, after "- "`
	case slices.Contains(OptionKeys, key):
		return "it belongs to a step"
	case key == "baseUrl":
		return "it belongs in " + SettingsFile
	default:
		return ""
	}
}
