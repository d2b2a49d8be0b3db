package engine

import (
	"maps"
	"slices"
	"strings"

	"github.com/waymark/waymark/internal/action"
	"github.com/waymark/waymark/internal/diag"
	"github.com/waymark/waymark/internal/driver"
	"github.com/waymark/waymark/internal/flow"
	"github.com/waymark/waymark/internal/result"
	"github.com/waymark/waymark/internal/vars"
	"github.com/waymark/waymark/internal/yamlfile"
)

// checker walks a plan's steps in the order in which they would run. It implements action.Structure.
type checker struct {
	plan     *Plan
	names    *vars.Names
	mistakes diag.List
	checked  map[*flow.Flow]bool
	// callers ends with the flow being checked.
	callers []*flow.Flow
	at      position
}

// position is where in its flow the step being checked stands.
type position struct {
	step *flow.Step
	// later has the steps that follow it, in its block and in each block around it that a goto may reach.
	later  []flow.Block
	inLoop bool
	// lineOfID has the ids of the flow so far.
	lineOfID map[string]int
}

func (k *checker) checkTop() {
	top := k.plan.Flow
	k.checkFlow(top)
	for _, name := range slices.Sorted(maps.Keys(top.Callable)) {
		if unused := top.Callable[name]; !k.checked[unused] {
			// No caller says which variables it would get.
			names := k.names
			k.names = vars.NewNames(vars.Anything{})
			needed := k.plan.needed
			k.checkFlow(unused)
			k.names, k.plan.needed = names, needed
		}
	}
}

func (k *checker) checkFlow(checked *flow.Flow) {
	outer := k.at
	k.at, k.callers, k.checked[checked] = position{lineOfID: map[string]int{}}, append(k.callers, checked), true
	for _, variable := range checked.Variables {
		// A called flow may make a secret of its own default, or of what its caller gives it.
		if variable.Secret && checked != k.plan.Flow && (variable.Default != nil || k.names.Has(variable.Name)) {
			k.LearnSecret()
		}
		k.checkVariable(variable)
	}
	if checked == k.plan.Flow {
		k.checkUses()
	}
	for _, block := range []flow.Block{checked.Main, checked.Goals, checked.Cleanup} {
		k.mistakes.Add(k.CheckBlock(block, action.Branch))
	}
	for _, handler := range checked.Handlers {
		k.mistakes.Add(yamlfile.Decoder{Expand: k.names.Expand}.Decode("when", handler.When, &driver.Locator{}))
		k.mistakes.Add(k.CheckBlock(handler.Do, action.Branch))
	}
	k.at, k.callers = outer, k.callers[:len(k.callers)-1]
}

func (k *checker) checkVariable(variable flow.Variable) {
	if variable.Default != nil {
		value, err := variable.DefaultValue(k.names.Expand)
		if err == nil && !strings.Contains(variable.Default.Text, "${") {
			_, err = variable.Convert(value)
		}
		k.mistakes.Add(err)
	} else if !k.names.Has(variable.Name) {
		k.plan.needed = append(k.plan.needed, variable)
	}
	k.mistakes.Add(at(variable.Place, k.names.Declare(variable.Name)))
}

func (k *checker) checkUses() {
	layers := append(slices.Clone(k.plan.compiler.Uses), k.plan.Use)
	for _, session := range k.plan.Sessions {
		layers = append(layers, session.Value.Use)
	}
	_, err := flow.DecodeUse(k.names.Expand, layers...)
	k.mistakes.Add(err)
}

// CheckBlock implements action.Structure.
func (k *checker) CheckBlock(block flow.Block, kind action.BlockKind) error {
	outer := k.at
	defer func() { k.at = outer }()
	around := outer.later
	if kind == action.ConcurrentLoop {
		around = nil
	}
	var mistakes diag.List
	for i, step := range block {
		k.at = position{step, append(slices.Clip(around), block[i+1:]), outer.inLoop || kind != action.Branch, outer.lineOfID}
		mistakes.Add(k.checkStep(step))
	}
	return mistakes.Err()
}

func (k *checker) checkStep(step *flow.Step) error {
	options, err := step.Options(k.names.Expand)
	mistakes := diag.All(err)
	mistakes.Add(at(step.Place, k.checkOptions(options)))
	params, _, err := k.plan.compiler.Actions.Decode(step, k.names.Expand)
	mistakes.Add(err)
	if checker, ok := params.(action.Checker); ok {
		mistakes.Add(at(step.Params.Place, checker.Check(&action.Outline{Structure: k, Names: k.names, Step: step})))
	}
	if observer, ok := params.(action.Observer); ok && observer.LooksAtOnce() {
		k.plan.compiler.atOnce.Store(step, true)
	}
	return mistakes.Err()
}

func (k *checker) checkOptions(options flow.Options) error {
	if line := k.at.lineOfID[options.ID]; line != 0 && options.ID != "" {
		return diag.New(diag.Invalid, "the id %q is used twice", options.ID).WithHint("it is also on line %d", line)
	}
	k.at.lineOfID[options.ID] = k.at.step.Place.Line
	var sessions []string
	for _, session := range k.plan.Sessions {
		sessions = append(sessions, session.Key)
	}
	if options.Session != "" && !slices.Contains(sessions, options.Session) {
		mistake := diag.New(diag.Invalid, "there is no session %q", options.Session)
		if sessions == nil {
			return mistake.WithHint("declare it under sessions")
		}
		return mistake.WithHint("%s", diag.Suggest(options.Session, sessions))
	}
	if !slices.Contains([]string{"", "stop", "continue"}, options.OnError) {
		return k.CheckJump(options.OnError)
	}
	return nil
}

// CheckJump implements action.Structure.
func (k *checker) CheckJump(id string) error {
	var ids []string
	for _, step := range slices.Concat(k.at.later...) {
		if step.ID == id {
			return nil
		}
		ids = append(ids, step.ID)
	}
	mistake := diag.New(diag.Invalid, "no later step of this block, or of one around it, has the id %q", id)
	if closest := diag.Closest(id, append(ids, "continue", "stop")); closest != "" && k.at.lineOfID[id] == 0 {
		return mistake.WithHint("did you mean %q?", closest)
	}
	return mistake.WithHint("a flow only goes forward; to repeat steps, use while or retry")
}

// CheckBreak implements action.Structure.
func (k *checker) CheckBreak() error {
	if !k.at.inLoop {
		return diag.New(diag.Invalid, "this break is in no loop").WithHint("to pass over steps, use goto or if")
	}
	return nil
}

// CheckCall implements action.Structure. A flow is checked at its first call only.
func (k *checker) CheckCall(target string) error {
	callee, err := k.plan.compiler.resolve(k.callers[len(k.callers)-1], target)
	switch {
	case callee == nil:
		return blamingUser(err, k.at.step.Params.Place)
	case slices.Contains(k.callers, callee):
		cycle := append(slices.Clone(k.callers[slices.Index(k.callers, callee):]), callee)
		return diag.New(diag.Invalid, "the calls form a cycle: %s", chainOf(cycle)).WithHint("to repeat steps, use while")
	case k.checked[callee]:
		return nil
	}
	if callee.File != k.callers[len(k.callers)-1].File {
		k.plan.Files, k.plan.sources = append(k.plan.Files, callee.File), append(k.plan.sources, callee)
		k.mistakes.Add(err)
	}
	k.checkFlow(callee)
	return nil
}

// resolve finds what a flow calls.
func (c *Compiler) resolve(caller *flow.Flow, target string) (*flow.Flow, error) {
	if sub := caller.Callable[target]; sub != nil {
		return sub, nil
	}
	if strings.ContainsAny(target, "./") {
		return c.parse(flow.Beside(caller.File, target))
	}
	mistake := diag.New(diag.Invalid, "there is no subflow %q", target)
	if len(caller.Callable) == 0 {
		return nil, mistake.WithHint("declare it under subflows, or give a file's path")
	}
	return nil, mistake.WithHint("%s", diag.Suggest(target, slices.Sorted(maps.Keys(caller.Callable))))
}

func chainOf(flows []*flow.Flow) string {
	names := make([]string, len(flows))
	for i, each := range flows {
		names[i] = each.Name
	}
	return strings.Join(names, " → ")
}

// NeedBaseURL implements action.Structure.
func (k *checker) NeedBaseURL() {
	if k.plan.relative == nil {
		k.plan.relative = k.at.step
	}
}

// NeedFile implements action.Structure.
func (k *checker) NeedFile(path string) { k.plan.Files = append(k.plan.Files, path) }

// LearnSecret implements action.Structure.
func (k *checker) LearnSecret() { k.plan.learnsSecrets = true }

// NumberBaseline implements action.Structure.
func (k *checker) NumberBaseline() {
	k.plan.unnamedBaselines = append(k.plan.unnamedBaselines, k.at.step)
}

// ExpectCheckpoint implements action.Structure.
func (k *checker) ExpectCheckpoint(checkpoint result.Checkpoint) {
	k.plan.checkpoints = append(k.plan.checkpoints, checkpoint)
}

// at gives a place to the mistakes that have none.
func at(place diag.Place, err error) error {
	mistakes := slices.Clone(diag.All(err))
	for i, mistake := range mistakes {
		mistakes[i] = diag.From(mistake).At(place)
	}
	return mistakes.Err()
}
