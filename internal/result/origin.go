package result

// Origin says who started a run, and how.
type Origin struct {
	// Flow is the path of the flow's file from the project's root, which is the same from any working folder.
	Flow string `json:"flow"`
	User string `json:"user"`
	Host string `json:"host"`
	// Via is the way in, such as cli or go.
	Via string `json:"via"`
	// Command is shared by the runs that one command has made.
	Command string `json:"command"`
	Version string `json:"version"`
	// ReplayOf is the id of the run that this one repeats.
	ReplayOf string `json:"replayOf,omitempty"`
}

// Recipe is what it takes to run a flow again. Of secrets it has only the names.
type Recipe struct {
	// Sources are the flow's own file, and then those that it calls or is set up by.
	Sources []Source `json:"sources,omitempty"`
	BaseURL string   `json:"baseUrl,omitempty"`
	Device  string   `json:"device,omitempty"`
	Timeout Duration `json:"timeoutMs,omitzero"`
	// Inputs are the values that came from outside the flow, and SetupInputs those that its setups got.
	Inputs      map[string]Input `json:"inputs,omitempty"`
	SetupInputs map[string]Input `json:"setupInputs,omitempty"`
	// Secrets names those that were read.
	Secrets []string `json:"secrets,omitempty"`
}

// Source is a flow's file as it was.
type Source struct {
	// Path starts at the project's root, and is written with slashes.
	Path string `json:"path"`
	Text FileID `json:"text"`
	// Checksum is set for a file that had a secret in it, which the text lacks.
	Checksum string `json:"checksum,omitempty"`
}

// ChecksumOf is long enough to notice an edit, and too short to confirm a guess at a password.
func ChecksumOf(text string) string { return string(IDOf([]byte(text))[:3]) }

// Input is a variable's value from outside.
type Input struct {
	Value any `json:"value,omitempty"`
	// Typed is false for text that may mean a number or a boolean.
	Typed bool `json:"typed,omitzero"`
	// Masked is true, and there is no value, for one that is or holds a secret.
	Masked bool `json:"masked,omitzero"`
}
