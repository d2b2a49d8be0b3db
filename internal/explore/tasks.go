package explore

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/waymark/waymark/internal/atlas"
	"github.com/waymark/waymark/internal/driver"
	"github.com/waymark/waymark/internal/screen"
	"github.com/waymark/waymark/internal/yamlfile"
)

// task is one thing to try in a state. Tasks are stored, for resuming.
type task struct {
	// From is the place of its state among the nodes.
	From        int
	Steps       []atlas.Step
	Instruction string
	// Control says to a person what it is about, and Part is what that adds to its state's identity.
	Control, Part string
	// Key tells it from other tasks of a route or, with IsChrome, of the app. With IsOwn it is tried in each state that has it.
	Key             string
	IsChrome, IsOwn bool
	// Href is that of a link, from its host on.
	Href string
	Menu string
	// IsMinor is for what seldom leads anywhere.
	IsMinor bool
	// Shown has the keys of the controls that its first steps have brought into view, as they open a menu. Depth counts those.
	Shown []string
	Depth int
	// Rows is nil unless it is one of a list's samples, which Sample then counts from 0.
	Rows   *rows
	Sample int
}

// planner makes the tasks of one look.
type planner struct {
	*look
	policy Policy
	// wants is false for a task that has had all its turns, so that its control need not be named.
	wants func(task) bool
	tasks []task
	skips []atlas.Skip
}

// plan passes over the controls that have these keys.
func (p *planner) plan(ctx context.Context, known []string) {
	submitted := map[int]bool{}
	for _, control := range p.Controls {
		members := control.Family.Members
		switch {
		case slices.Contains(known, control.Key) || control.Kind == screen.Other:
		case control == members[0] && isSampled(control.Family):
			p.planRows(ctx, members)
		case isSampled(control.Family):
		case p.submits(control):
			submitted[control.Group] = true
			p.planForm(ctx, control)
		default:
			p.add(p.taskFor(ctx, control, nil))
		}
	}
	for _, control := range p.Controls {
		if control.Kind == screen.Field && !submitted[control.Group] && !control.Family.IsRepeated && !slices.Contains(known, control.Key) && !control.Has(driver.Disabled) {
			submitted[control.Group] = control.Group != 0
			p.planForm(ctx, control)
		}
	}
}

func (p *planner) add(made *task) {
	if made != nil {
		p.tasks = append(p.tasks, *made)
	}
}

func described(control *screen.Control) string {
	const longest = 60
	caption := []rune(cmp.Or(control.Caption, relative(control.Facts["href"])))
	if len(caption) == 0 {
		return "the " + control.Role + " with no caption"
	}
	return fmt.Sprintf("%q", string(caption[:min(len(caption), longest)]))
}

func (p *planner) skip(control *screen.Control, reason string) {
	p.skips = append(p.skips, atlas.Skip{Control: control.Role + " " + strings.TrimPrefix(described(control), "the "+control.Role+" "), Reason: reason})
}

// mayTry notes why not.
func (p *planner) mayTry(control *screen.Control) bool {
	href := control.Facts["href"]
	if control.Kind != screen.Link {
		href = ""
	}
	path, _, _ := strings.Cut(href, "?")
	// An icon says what it does only in its classes.
	caption := control.Caption
	if screen.Steady(caption) == "" {
		caption += " " + p.Marks(control)
	}
	reason := p.policy.refusal(caption, href)
	if reason == "" && (control.Facts["download"] != "" || isFile.MatchString(path) && !strings.Contains(control.Caption, ".")) {
		reason = "it is a download"
	}
	if control.Kind == screen.Hover && !matchesAny(p.policy.Deny, caption) {
		return true
	}
	if reason != "" {
		p.skip(control, reason)
	}
	return reason == ""
}

func (p *planner) draft(control *screen.Control) task {
	made := task{Control: described(control), Key: control.Key, IsChrome: control.IsChrome, IsOwn: goesOn.MatchString(control.Caption)}
	if control.Role == "button" {
		made.Part = screen.PartOf(control)
	}
	if control.IsChrome && control.Kind == screen.Link {
		made.Menu = control.Caption
	}
	return made
}

// taskFor is nil for a control that there is nothing to do with.
func (p *planner) taskFor(ctx context.Context, control *screen.Control, of *rows) *task {
	if control.Kind == screen.Field || control.Has(driver.Disabled) || control.Kind == screen.Tab && control.Has(driver.Selected) || !p.mayTry(control) {
		return nil
	}
	made, href := p.draft(control), control.Facts["href"]
	page, fragment, _ := strings.Cut(href, "#")
	here, _, _ := strings.Cut(p.URL, "#")
	if made.Rows = of; control.Kind == screen.Link && (page != here || strings.HasPrefix(strings.TrimPrefix(fragment, "!"), "/")) {
		made.Href = relative(href)
	}
	made.IsMinor = control.Kind == screen.Toggle || control.Kind == screen.Dropdown
	if control.Kind == screen.Link && href == p.URL && !control.Has(driver.Hoverable) || p.session.Masker().Holds(href) {
		return nil
	}
	if control.Has(driver.Hoverable) && control.Kind != screen.Hover && of == nil {
		hovering := *control
		hovering.Kind, hovering.Key = screen.Hover, control.Key+" hover"
		p.add(p.taskFor(ctx, &hovering, nil))
	}
	if !p.wants(made) || control.Kind == screen.Dropdown && control.Facts["option"] == "" {
		return nil
	}
	action, verb, params := "click", "Click ", p.name(ctx, control.Node)
	switch {
	case params == nil:
		p.skip(control, "no locator has only it")
		return nil
	case control.Kind == screen.Hover:
		action, verb = "hover", "Hover over "
	case control.Kind == screen.Toggle && control.Has(driver.Checked):
		action, verb = "uncheck", "Uncheck "
	case control.Kind == screen.Toggle:
		action, verb = "check", "Check "
	case control.Kind == screen.Dropdown:
		action, verb, params = "select", fmt.Sprintf("Choose %q in ", control.Facts["option"]), params.With("option", text(control.Facts["option"]), "")
	case control.Has(driver.NewTab) && made.Href != "":
		action, verb, params = "navigate", "Open ", text(made.Href)
	case made.Href != "" && control.Family.IsRepeated && params.Get("nth") == nil && params.Get("within") == nil && p.isFeed():
		params = params.With("nth", yamlfile.NodeOf(1), "")
	}
	made.Steps, made.Instruction = []atlas.Step{step(action, params)}, verb+made.Control
	return &made
}
