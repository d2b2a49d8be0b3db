// Package flow is the structure of a flow and of its file. What each action takes is the action package's business.
package flow

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/waymark/waymark/internal/diag"
	"github.com/waymark/waymark/internal/yamlfile"
)

// Flow is a parsed flow file, or a subflow of one.
type Flow struct {
	Document
	File string
	// Text and Root are those of the whole file.
	Root      *yamlfile.Node
	Text      string
	Variables []Variable
	// Main begins with a navigate step where the file has a url.
	Main, Cleanup Block
	// Goals are the checkpoints of the whole flow, as steps.
	Goals    Block
	Handlers []Handler
	// Callable has the file's subflows, for the file's flow and for each of them.
	Callable map[string]*Flow
}

// Handler is an entry of interrupts.
type Handler struct {
	When *yamlfile.Node
	Do   Block
}

// Document is a flow's top-level keys as they are written.
type Document struct {
	Name         string                          `json:"name" doc:"Shown in reports. It defaults to the file's name."`
	Description  string                          `json:"description" doc:"What the flow is for."`
	URL          *yamlfile.Node                  `json:"url" doc:"Opened first, as by navigate."`
	Tags         []string                        `json:"tags" doc:"Words for --tag."`
	Serial       string                          `json:"serial" doc:"Flows that share this name never overlap."`
	Use          *yamlfile.Node                  `json:"use" doc:"The surroundings that the page sees."`
	Setup        *yamlfile.Node                  `json:"setup" doc:"A flow that runs once for the suite. Its cookies and storage start this one."`
	Sessions     []yamlfile.Pair[Session]        `json:"sessions" file:"pairs" doc:"More users, each with a browser context of their own."`
	Vars         *yamlfile.Node                  `json:"vars" doc:"Variables: each a value, or a declaration."`
	Steps        *yamlfile.Node                  `json:"steps" file:"required" doc:"What to do."`
	Finally      *yamlfile.Node                  `json:"finally" doc:"Steps that run last, after a failure or Ctrl-C too."`
	Subflows     []yamlfile.Pair[*yamlfile.Node] `json:"subflows" file:"pairs" doc:"Named lists of steps for executeFlow."`
	Interrupts   []Interrupt                     `json:"interrupts" doc:"Steps to run whenever an element gets in the way."`
	Checkpoints  []*yamlfile.Node                `json:"checkpoints" doc:"What checkpoint takes, to be met at any time and in any order."`
	OptimalSteps int                             `json:"optimalSteps" min:"1" doc:"The fewest actions that would do, for the score."`
}

// Session is another user.
type Session struct {
	Setup *yamlfile.Node `json:"setup" file:"short" doc:"The flow that signs this user in."`
	Use   *yamlfile.Node `json:"use" doc:"This user's surroundings, over the flow's."`
}

// Interrupt is a Handler as it is written.
type Interrupt struct {
	When *yamlfile.Node `json:"when" file:"required" doc:"A locator of what gets in the way."`
	Do   *yamlfile.Node `json:"do" file:"required" doc:"The steps that clear it."`
}

// Subflow is the long form of an entry of subflows.
type Subflow struct {
	Steps   *yamlfile.Node `json:"steps" file:"short,required" doc:"What to do."`
	Vars    *yamlfile.Node `json:"vars" doc:"Defaults for what the caller does not give."`
	Finally *yamlfile.Node `json:"finally" doc:"Steps that run last, after a failure too."`
}

// Vocabulary gives the words of each action, by its name.
type Vocabulary map[string]Words

// Words are the keys that an action takes: inside it, beside it, and those beside it that are lists of steps.
type Words struct {
	Keys, Beside, Blocks []string
}

func (v Vocabulary) has(action string) bool {
	_, found := v[action]
	return found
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

	p := parser{actions: actions}
	flow := &Flow{File: path, Text: text, Root: root, Callable: map[string]*Flow{}}
	p.mistakes.Add(yamlfile.Decoder{HintForKey: actions.hintForTopKey}.Decode("flow", root, &flow.Document))
	if flow.Name == "" {
		flow.Name = Stem(path)
	}
	p.body(flow)
	for _, entry := range flow.Subflows {
		var written Subflow
		p.mistakes.Add(yamlfile.Decoder{}.Decode(entry.Key, entry.Value, &written))
		sub := &Flow{File: path, Callable: flow.Callable}
		sub.Name, sub.Steps, sub.Vars, sub.Finally = entry.Key, written.Steps, written.Vars, written.Finally
		p.body(sub)
		flow.Callable[entry.Key] = sub
	}
	for _, each := range flow.Interrupts {
		if each.When != nil {
			flow.Handlers = append(flow.Handlers, Handler{When: each.When, Do: p.block("do", each.Do)})
		}
	}
	for _, node := range flow.Checkpoints {
		flow.Goals = append(flow.Goals, NewStep("checkpoint", node))
	}
	return flow, p.mistakes.Err()
}

// Opening returns the step that the flow's url stands for, or nil.
func (f *Flow) Opening() *Step {
	if f.URL == nil {
		return nil
	}
	return f.Main[0]
}

// Stem is a flow file's name without its endings.
func Stem(path string) string {
	name := filepath.Base(path)
	return strings.TrimSuffix(strings.TrimSuffix(name, filepath.Ext(name)), ".flow")
}

// Beside returns a path that is written in a file, as seen from the working folder.
func Beside(file, path string) string {
	if path = filepath.FromSlash(path); filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(filepath.Dir(file), path)
}

type parser struct {
	actions  Vocabulary
	mistakes diag.List
}

func (p *parser) body(flow *Flow) {
	if flow.Vars != nil {
		var err error
		flow.Variables, err = parseVariables(flow.Vars)
		p.mistakes.Add(err)
	}
	if flow.URL != nil {
		flow.Main = Block{NewStep("navigate", flow.URL)}
	}
	flow.Main = append(flow.Main, p.block("steps", flow.Steps)...)
	flow.Cleanup = p.block("finally", flow.Finally)
}

func (p *parser) block(key string, list *yamlfile.Node) Block {
	if list == nil {
		return nil
	}
	block, err := parseBlock(key, list, p.actions)
	p.mistakes.Add(err)
	return block
}

func (v Vocabulary) hintForTopKey(key string) string {
	switch {
	case v.has(key):
		return `it is an action: list it under steps, after "- "`
	case slices.Contains(OptionKeys, key):
		return "it belongs to a step"
	case key == "baseUrl" || key == "profiles" || key == "server":
		return "it belongs in " + SettingsFile
	default:
		return ""
	}
}
