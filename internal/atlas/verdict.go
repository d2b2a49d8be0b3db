package atlas

// Verdict is how a state of the map has fared in a build.
type Verdict struct {
	State Brief `json:"state"`
	// Status is same, changed or lost.
	Status      string   `json:"status"`
	Differences []string `json:"differences"`
	// HasPicture is true if its picture has been compared, and Diff is the path of one that shows how it differs.
	HasPicture bool   `json:"pictureCompared"`
	Diff       string `json:"diff,omitempty"`
}

// The statuses of a verdict.
const (
	Same    = "same"
	Changed = "changed"
	Lost    = "lost"
)
