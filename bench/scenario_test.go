package main

import (
	"cmp"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"testing"
)

var (
	flowAction = regexp.MustCompile(`(?m)^(?:(url)|  - (\w+)):`)
	// The last call of an awaited statement or of an expectation is its action or its matcher.
	specAction = regexp.MustCompile(`(?:await |expect\()[^;]*\.(?:(to)[A-Z]\w+|(\w+))\([^;]*;`)
	// flowNames holds the calls that a flow spells differently.
	flowNames = map[string]string{"goto": "url", "to": "assert", "press": "key", "selectOption": "select"}
)

func TestFlowAndSpecTakeTheSameSteps(t *testing.T) {
	for _, s := range allScenarios {
		flow, spec := actionsIn(t, s.flowPath(), flowAction), actionsIn(t, s.specPath(), specAction)
		if len(flow) == 0 || !slices.Equal(flow, spec) {
			t.Errorf("%s:\nflow %v\nspec %v", s, flow, spec)
		}
	}
}

// A feature takes Playwright other calls than Waymark, but both must check as much.
func TestFeatureFlowAndSpecMakeAsManyChecks(t *testing.T) {
	checks := func(actions []string) int {
		return len(slices.DeleteFunc(actions, func(action string) bool { return action != "assert" }))
	}
	for _, s := range featureScenarios {
		flow, spec := checks(actionsIn(t, s.flowPath(), flowAction)), checks(actionsIn(t, s.specPath(), specAction))
		if flow == 0 || flow != spec {
			t.Errorf("%s: the flow makes %d checks and the spec %d", s, flow, spec)
		}
	}
}

func actionsIn(t *testing.T, path string, pattern *regexp.Regexp) []string {
	t.Helper()
	source, err := os.ReadFile(filepath.Join("..", path))
	if err != nil {
		t.Fatal(err)
	}
	var actions []string
	for _, match := range pattern.FindAllStringSubmatch(string(source), -1) {
		action := match[1] + match[2]
		actions = append(actions, cmp.Or(flowNames[action], action))
	}
	return actions
}
