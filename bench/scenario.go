package main

import "slices"

// A scenario is written twice, step for step: as a flow and as a Playwright spec.
type scenario struct {
	name string
	app  string // its name in the apps script, or lightPages
}

// lightPages stands for the benchmark's own pages where the name of an app is expected.
const lightPages = ""

var (
	plainForm      = scenario{"form", lightPages}
	lightScenarios = []scenario{plainForm, {"search", lightPages}, {"tickets", lightPages}}
	appScenarios   = []scenario{
		{"todomvc", "todomvc"},
		{"swagger", "swagger-new"},
		{"tiddlywiki", "tiddlywiki-new"},
		{"gitea", "gitea"},
	}
	allScenarios = slices.Concat(lightScenarios, appScenarios)

	featureScenarios = []scenario{
		{"drag", lightPages},
		{"upload", lightPages},
		{"tabs", lightPages},
		{"mock", lightPages},
		{"screenshot", lightPages},
		{"extract", lightPages},
	}
	// dataRow is only a flow.
	dataRow = scenario{"row", lightPages}
)

func (s scenario) String() string   { return s.name }
func (s scenario) flowPath() string { return "bench/flows/" + s.name + ".flow.yaml" }
func (s scenario) specPath() string { return "bench/specs/" + s.name + ".spec.ts" }

func splitByKind(scenarios []scenario) (light, apps []scenario) {
	for _, s := range scenarios {
		if s.app == lightPages {
			light = append(light, s)
		} else {
			apps = append(apps, s)
		}
	}
	return light, apps
}
