package flow

import (
	"maps"
	"reflect"
	"slices"
	"time"

	"github.com/waymark/waymark/internal/diag"
	"github.com/waymark/waymark/internal/driver"
	"github.com/waymark/waymark/internal/yamlfile"
)

// Step is one action as it was written. Its values are decoded each time it runs, as they may hold ${...}.
type Step struct {
	Place  diag.Place
	Action string
	Params *yamlfile.Node

	options *yamlfile.Node
}

// Options are the keys that may stand beside any action.
type Options struct {
	ID      string        `json:"id"      file:"raw"`
	Note    string        `json:"note"    file:"raw"`
	Timeout time.Duration `json:"timeout"`
	Skip    bool          `json:"skip"`
	Dialog  *DialogPolicy `json:"dialog"`
}

// OptionKeys lists the keys of Options.
var OptionKeys = yamlfile.Keys(reflect.TypeFor[Options]())

// DialogPolicy says how to answer the dialogs that a step brings up.
type DialogPolicy struct {
	Answer string  `json:"answer" file:"short,unnamed" enum:"accept,dismiss"`
	Accept *string `json:"accept" file:"blank"`
}

// Validate requires an answer.
func (p *DialogPolicy) Validate() error {
	if p.Answer == "" && p.Accept == nil {
		return diag.New(diag.Invalid, `"dialog" has no answer`).WithHint("write accept, dismiss or {accept: TEXT}")
	}
	return nil
}

// Reply is the policy as a driver takes it.
func (p *DialogPolicy) Reply() driver.DialogAnswer {
	return driver.DialogAnswer{Accept: p.Answer != "dismiss", Text: p.Accept}
}

// Options decodes the keys beside the action.
func (s *Step) Options(expand yamlfile.Expander) (Options, error) {
	var options Options
	err := yamlfile.Decoder{Expand: expand}.Decode("step", s.options, &options)
	return options, err
}

func parseSteps(list *yamlfile.Node, actions Vocabulary) ([]*Step, error) {
	if len(list.Items) == 0 {
		return nil, list.Errorf(`"steps" takes a list of one step or more`).WithHint(`start each with "- ", as in "- click: Save"`)
	}
	var steps []*Step
	var mistakes diag.List
	for _, item := range list.Items {
		step, err := ParseStep(item, actions)
		if mistakes.Add(err); step != nil {
			steps = append(steps, step)
		}
	}
	return steps, mistakes.Err()
}

// ParseStep sorts a mapping's keys into its one action and its options.
func ParseStep(node *yamlfile.Node, actions Vocabulary) (*Step, error) {
	if node.Kind != yamlfile.Map {
		return nil, node.Errorf("a step is an action with its value").
			WithHint(`write it as in "- click: Save", with a space after the colon`)
	}
	step := &Step{Place: node.Place}
	var options, unknown []yamlfile.Entry
	var mistakes diag.List
	for _, entry := range node.Entries {
		switch key := entry.Key.Text; {
		case slices.Contains(OptionKeys, key):
			options = append(options, entry)
		case actions[key] == nil:
			unknown = append(unknown, entry)
		case step.Action != "":
			mistakes.Add(entry.Key.Errorf("a step has one action, but this has %q and %q", step.Action, key).
				WithHint(`start a new step with "- "`))
		default:
			step.Action, step.Params = key, entry.Value
		}
	}
	step.options = node.WithEntries(options)
	if step.Action == "" {
		return nil, missingAction(node, unknown, actions)
	}
	for _, entry := range unknown {
		mistake := entry.Key.Errorf("%q cannot stand beside %q", entry.Key.Text, step.Action)
		if slices.Contains(actions[step.Action], entry.Key.Text) {
			mistakes.Add(mistake.WithHint("it belongs inside %q: indent it further, or put it in the { }", step.Action))
		} else {
			mistakes.Add(mistake.WithHint("%s", diag.Suggest(entry.Key.Text, OptionKeys)))
		}
	}
	if len(mistakes) > 0 {
		return nil, mistakes
	}
	return step, nil
}

// actionsElsewhere maps other tools' words to ours.
var actionsElsewhere = map[string]string{
	"open": "navigate", "visit": "navigate", "goto": "navigate", "url": "navigate", "press": "key", "tap": "click",
	"expect": "assert", "verify": "assert", "sleep": "delay", "input": "fill", "evaluate": "script", "eval": "script",
}

func missingAction(node *yamlfile.Node, unknown []yamlfile.Entry, actions Vocabulary) error {
	if len(unknown) == 0 {
		return node.Errorf("the step has no action").WithHint(`add one or, if this belongs to the step above, remove the "- "`)
	}
	key := unknown[0].Key
	mistake := key.Errorf("there is no action %q", key.Text)
	if ours := actionsElsewhere[key.Text]; ours != "" {
		return mistake.WithHint("did you mean %q?", ours)
	}
	return mistake.WithHint("%s", diag.Suggest(key.Text, slices.Sorted(maps.Keys(actions))))
}

// HintForParamKey explains an option that was written inside its action.
func HintForParamKey(key string) string {
	if slices.Contains(OptionKeys, key) {
		return "it stands beside the action, not inside it: put it on the next line, in line with the action's name"
	}
	return ""
}
