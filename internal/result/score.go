package result

// Checkpoint is a milestone of a flow. One that was never reached is skipped.
type Checkpoint struct {
	Name     string `json:"name"`
	Line     int    `json:"line"`
	Critical bool   `json:"critical"`
	Status   Status `json:"status"`
	// At is how long after the flow's start it was judged.
	At         Duration `json:"atMs"`
	Screenshot string   `json:"screenshot,omitempty"`
}

// Score says how well a run with checkpoints did. Its numbers are from 0 to 1.
type Score struct {
	// CompletionRate is the share of checkpoints met.
	CompletionRate float64 `json:"completionRate"`
	// FunctionalScore is that share with critical ones counted twice.
	FunctionalScore float64 `json:"functionalScore"`
	// FinalStateCorrect is whether the flow got to its end, with the checkpoint that is written last holding.
	FinalStateCorrect bool `json:"finalStateCorrect"`
	// PathEfficiency is the flow's optimalSteps over StepsTaken, where it states them.
	PathEfficiency *float64 `json:"pathEfficiency,omitempty"`
	// StepsTaken counts the actions on the page, less the opening of the flow's url.
	StepsTaken int `json:"stepsTaken"`
	// Trajectory lists the pages that were shown.
	Trajectory []string `json:"trajectory"`
}

// NewScore scores checkpoints, which must not be empty, in their written order.
func NewScore(checkpoints []Checkpoint, optimalSteps, stepsTaken int, trajectory []string) *Score {
	var met, weight, weightMet float64
	for _, each := range checkpoints {
		own := 1.0
		if each.Critical {
			own = 2
		}
		if weight += own; each.Status == Passed {
			met, weightMet = met+1, weightMet+own
		}
	}
	score := &Score{
		CompletionRate: met / float64(len(checkpoints)), FunctionalScore: weightMet / weight,
		FinalStateCorrect: checkpoints[len(checkpoints)-1].Status == Passed, StepsTaken: stepsTaken, Trajectory: trajectory,
	}
	if optimalSteps > 0 {
		score.PathEfficiency = new(float64(optimalSteps) / float64(max(stepsTaken, optimalSteps)))
	}
	return score
}
