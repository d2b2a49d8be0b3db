package flow

import (
	"time"

	"github.com/waymark/waymark/internal/yamlfile"
)

// SettingsFile marks a project's root and holds its defaults.
const SettingsFile = "waymark.yaml"

// Settings are the content of a SettingsFile. use and profiles stay nodes, as they may hold ${...}.
type Settings struct {
	BaseURL          BaseURL                         `json:"baseUrl" doc:"Where relative addresses start."`
	Use              *yamlfile.Node                  `json:"use" doc:"The surroundings of every flow."`
	Profiles         []yamlfile.Pair[*yamlfile.Node] `json:"profiles" file:"pairs" doc:"Named sets of what use takes. Every flow runs under each."`
	Server           *Server                         `json:"server" doc:"A command to start, and to wait for, before the flows."`
	Timeout          time.Duration                   `json:"timeout" doc:"How long each step may wait."`
	Workers          int                             `json:"workers" min:"1" doc:"Flows at a time."`
	Retries          int                             `json:"retries" min:"0" doc:"How often a failed flow is run again."`
	Capture          string                          `json:"capture" enum:"failure,all" doc:"For which steps pictures, the DOM and the outline are kept; failure by default."`
	History          *bool                           `json:"history" doc:"With false, no run is kept."`
	TestIDAttributes []string                        `json:"testIdAttributes" doc:"The attributes that testid means, in place of data-testid, data-test-id, data-test, data-qa and data-cy."`
	BrowserArgs      []string                        `json:"browserArgs" doc:"More switches for the browser."`
}

// Server is the app under test.
type Server struct {
	Command string        `json:"command" file:"short,required" doc:"Run by the shell, at the project's root."`
	URL     BaseURL       `json:"url" doc:"What to wait for; the base URL by default."`
	Timeout time.Duration `json:"timeout" doc:"How long it may take to answer; 60s by default."`
}

// LoadSettings reads a SettingsFile, which may be empty.
func LoadSettings(path string) (Settings, error) {
	var settings Settings
	root, err := yamlfile.Read(path)
	if err != nil || root.Kind == yamlfile.Null {
		return settings, err
	}
	err = yamlfile.Decoder{}.Decode(SettingsFile, root, &settings)
	for i, profile := range settings.Profiles {
		// Those who come from Playwright's projects write each profile's keys under use.
		if inner := profile.Value.Get("use"); inner != nil && len(profile.Value.Entries) == 1 {
			settings.Profiles[i].Value = inner
		}
	}
	return settings, err
}
