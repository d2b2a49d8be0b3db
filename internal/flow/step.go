package flow

import (
	"cmp"
	"maps"
	"math"
	"reflect"
	"slices"
	"sync/atomic"
	"time"

	"github.com/waymark/waymark/internal/diag"
	"github.com/waymark/waymark/internal/driver"
	"github.com/waymark/waymark/internal/yamlfile"
)

// Step is one action as it was written. Its values are decoded each time it runs, as they may hold ${...}.
type Step struct {
	Place  diag.Place
	ID     string
	Action string
	Params *yamlfile.Node
	// Beside has the keys that this action takes beside it, and Blocks has those of them that are lists of steps.
	Beside *yamlfile.Node
	Blocks map[string]Block

	options *yamlfile.Node
	written atomic.Pointer[string]
}

// Heading is the step less the steps inside it.
func (s *Step) Heading() *yamlfile.Node {
	entries := []yamlfile.Entry{{Key: s.Params.WithText(s.Action), Value: s.Params}}
	for _, entry := range slices.Concat(s.Beside.Entries, s.options.Entries) {
		if s.Blocks[entry.Key.Text] == nil {
			entries = append(entries, entry)
		}
	}
	return s.Params.WithEntries(entries)
}

// Written is the heading on one line.
func (s *Step) Written() string {
	if s.written.Load() == nil {
		s.written.Store(new(s.Heading().Line()))
	}
	return *s.written.Load()
}

// Block is a list of steps.
type Block []*Step

// NewStep makes a step with no options.
func NewStep(action string, params *yamlfile.Node) *Step {
	return &Step{Place: params.Place, Action: action, Params: params, Beside: params.WithEntries(nil), options: params.WithEntries(nil)}
}

// Options are the keys that may stand beside any action.
type Options struct {
	ID       string        `json:"id" file:"raw" doc:"Names the step for goto and onError, and in results."`
	Note     string        `json:"note" file:"raw" doc:"A remark for results."`
	Timeout  time.Duration `json:"timeout" doc:"How long it may wait. On a group, a loop over items or a call, it is that of the steps inside."`
	Retry    Retry         `json:"retry" doc:"Runs it again if it fails."`
	OnError  string        `json:"onError" file:"raw" doc:"stop, continue, or the id of a later step to go to. The flow still fails."`
	Optional bool          `json:"optional" doc:"Skips it if its element is not on the settled page."`
	Skip     bool          `json:"skip" doc:"Leaves it out."`
	Heal     *bool         `json:"heal" doc:"With false, its locator is only ever taken as written."`
	Session  string        `json:"session" file:"raw" doc:"Runs it as one of the flow's sessions."`
	Dialog   *DialogPolicy `json:"dialog" doc:"Answers its dialogs: accept, dismiss or {accept: TEXT}."`
}

// Retry says how often a step is run again.
type Retry struct {
	Times   int           `json:"times" file:"short,required" min:"0" max:"10000" doc:"How many more attempts."`
	Every   time.Duration `json:"every" doc:"The pause before the first of them; 100ms by default."`
	Backoff factor        `json:"backoff" min:"1" doc:"What each pause is multiplied by for the next, up to a minute."`
}

type factor float64

func (factor) Respell(node *yamlfile.Node) *yamlfile.Node {
	if number := map[string]string{"exponential": "2", "true": "2", "false": "1"}[node.Text]; number != "" {
		return node.WithText(number)
	}
	return node
}

// Pause is that before the nth retry, from 1.
func (r Retry) Pause(nth int) time.Duration {
	first := cmp.Or(r.Every, 100*time.Millisecond)
	return time.Duration(min(float64(first)*math.Pow(float64(cmp.Or(r.Backoff, 1)), float64(nth-1)), float64(max(first, time.Minute))))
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

func parseBlock(key string, list *yamlfile.Node, actions Vocabulary) (Block, error) {
	if len(list.Items) == 0 {
		return nil, list.Errorf("%q takes a list of one step or more", key).WithHint(`start each with "- ", as in "- click: Save"`)
	}
	var steps Block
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
		case !actions.has(key):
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
	if id := step.options.Get("id"); id != nil {
		step.ID = id.Text
	}
	words := actions[step.Action]
	var beside []yamlfile.Entry
	for _, entry := range unknown {
		if slices.Contains(words.Beside, entry.Key.Text) {
			beside = append(beside, entry)
		} else {
			mistakes.Add(misplaced(entry.Key, step.Action, words))
		}
	}
	if len(mistakes) > 0 {
		return nil, mistakes
	}
	step.Beside, step.Blocks = node.WithEntries(beside), map[string]Block{}
	for _, entry := range beside {
		if key := entry.Key.Text; slices.Contains(words.Blocks, key) {
			var err error
			step.Blocks[key], err = parseBlock(key, entry.Value, actions)
			mistakes.Add(err)
		}
	}
	return step, mistakes.Err()
}

func misplaced(key *yamlfile.Node, action string, words Words) error {
	mistake := key.Errorf("%q cannot stand beside %q", key.Text, action)
	if slices.Contains(words.Keys, key.Text) {
		return mistake.WithHint("it belongs inside %q: indent it further, or put it in the { }", action)
	}
	return mistake.WithHint("%s", diag.Suggest(key.Text, slices.Concat(words.Beside, OptionKeys)))
}

// actionsElsewhere maps other tools' words to ours.
var actionsElsewhere = map[string]string{
	"open": "navigate", "visit": "navigate", "loop": "foreach", "for": "foreach", "url": "navigate", "press": "key", "tap": "click",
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
func (w Words) HintForParamKey(key string) string {
	if slices.Contains(OptionKeys, key) || slices.Contains(w.Beside, key) {
		return "it stands beside the action, not inside it: put it on the next line, in line with the action's name"
	}
	return ""
}
