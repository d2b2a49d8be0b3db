package explore

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/waymark/waymark/internal/atlas"
	"github.com/waymark/waymark/internal/driver"
	"github.com/waymark/waymark/internal/screen"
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

// rows is what the samples of one list have in common.
type rows struct {
	// Route has * where their addresses differ, and is "" if those are not of one pattern.
	Route string
	// IsOneRoute is true if only what the page shows can tell them apart.
	IsOneRoute bool
	// MayBeMenu is true if they are data only where they lead to lists of the same things.
	MayBeMenu bool
	// Family is the key of the first.
	Family  string
	Samples int
	// Rest goes with the first sample. It is tried if the samples turn out to be unlike each other.
	Rest []task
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
	}
	made.Steps, made.Instruction = []atlas.Step{step(action, params)}, verb+made.Control
	return &made
}

// planRows samples the first two, the last, and a few that are built otherwise.
func (p *planner) planRows(ctx context.Context, members []*screen.Control) {
	const mostSamples, mostLookedAt, longestRest = 6, 200, 20
	chosen, shapes := map[*screen.Control]bool{}, map[string]bool{}
	for at, each := range members[:min(len(members), mostLookedAt)] {
		shape := p.Shape(each)
		if !shapes[shape] && len(chosen) < mostSamples-1 || at < 2 || at == len(members)-1 && each.Kind == screen.Link {
			chosen[each] = true
		}
		shapes[shape] = true
	}
	own := rowsOf(members[0].Family)
	own.Family = members[0].Key
	var samples, rest []task
	for _, each := range members {
		if !chosen[each] && (len(members) > longestRest || each.Caption == members[0].Caption) {
			continue
		}
		before := len(p.skips)
		made := p.taskFor(ctx, each, &own)
		switch {
		case made == nil && len(samples) == 0 && len(p.skips) > before && each.Caption == members[len(members)-1].Caption:
			return
		case made == nil:
		case chosen[each]:
			made.Sample = len(samples)
			samples = append(samples, *made)
		default:
			made.Rows, made.Key = nil, made.Key+made.Control
			rest = append(rest, *made)
		}
	}
	if own.Samples = len(samples); len(samples) > 0 {
		first := own
		first.Rest, samples[0].Rows = rest, &first
		p.tasks = append(p.tasks, samples...)
	}
}

// rowsOf has no route for addresses with no fixed start, since that would hold for every page.
func rowsOf(family *screen.Family) rows {
	route, areAlike := family.Route()
	if areAlike || strings.HasPrefix(route, "/*") || strings.HasPrefix(route, "/#/*") {
		route = ""
	}
	const longestMenu = 8
	return rows{Route: route, IsOneRoute: areAlike, MayBeMenu: !family.IsRepeated || route == "" && !areAlike && len(family.Members) <= longestMenu}
}

// isSampled is also true for a few plain links of one pattern, as to a shop's categories.
func isSampled(family *screen.Family) bool {
	const fewest = 4
	first := family.Members[0]
	return family.IsRepeated || first.Kind == screen.Link && len(family.Members) >= fewest && !first.IsPassing && rowsOf(family).Route != ""
}

var (
	goesOn   = regexp.MustCompile(`(?i)\b(next|continue|proceed|finish|submit|confirm|done|skip|review)\b|下一步|继续|完成|提交|确认`)
	goesBack = regexp.MustCompile(`(?i)\b(cancel|back|previous|close|clear|show|hide|help)\b|取消|返回|上一步|关闭|^\PL*$`)
)

func (p *planner) submits(control *screen.Control) bool {
	if control.Group == 0 || control.Role != "button" || len(p.fieldsOf(control)) == 0 {
		return false
	}
	if p.IsForm(control.Group) {
		return control.Facts["type"] == "submit" && !goesBack.MatchString(cmp.Or(control.Caption, "go")) || goesOn.MatchString(control.Caption)
	}
	return !goesBack.MatchString(control.Caption)
}

func (p *planner) fieldsOf(member *screen.Control) []*screen.Control {
	const most = 40
	fields := slices.DeleteFunc(slices.Clone(p.Controls), func(each *screen.Control) bool {
		return each != member && (member.Group == 0 || each.Group != member.Group) || each.Kind != screen.Field && each.Kind != screen.Dropdown && each.Kind != screen.Toggle
	})
	return fields[:min(len(fields), most)]
}

// planForm sends a form by its button or, with none, by Enter in a field: filled in, and then so that it finds or takes nothing.
func (p *planner) planForm(ctx context.Context, sender *screen.Control) {
	fields, made := p.fieldsOf(sender), p.draft(sender)
	isSearch := slices.ContainsFunc(fields, p.isSearch)
	made.IsOwn = !isSearch
	if sender.Kind != screen.Field && !p.mayTry(sender) || !p.wants(made) {
		return
	}
	locator := p.name(ctx, sender.Node)
	if locator == nil {
		return
	}
	send, how := step("click", locator), "click "+made.Control
	if sender.Kind == screen.Field {
		send, how = step("key", locator.With("keys", text("Enter"), "")), "press Enter in "+made.Control
	}
	variant := func(key, instruction string, steps []atlas.Step) {
		own := made
		own.Key, own.Instruction, own.Steps, own.IsMinor = made.Key+key, instruction+" and "+how, slices.Concat(steps, []atlas.Step{send}), key != ""
		p.add(&own)
	}
	action := p.Attribute(sender.Group, "action")
	switch isPost := strings.EqualFold(p.Fact(sender.Group, "method"), "post"); {
	case sender.Group != 0 && !matchesAny(p.policy.Allow, sender.Caption, action) && (destroysByAddress.MatchString(action) || signsOut.MatchString(action)):
		p.skip(sender, "it looks destructive")
		return
	case isPost && !p.policy.Write && !matchesAny(p.policy.Allow, action):
		p.skip(sender, "it submits a form, which takes --write")
		return
	case isSearch:
		variant("", fmt.Sprintf("Search for %q", commonQuery), p.filling(ctx, fields, commonQuery))
		variant(" none", fmt.Sprintf("Search for %q", rareQuery), p.filling(ctx, fields, rareQuery))
	default:
		filling := p.filling(ctx, fields, "")
		if variant("", "Fill in the form", filling); len(filling) > 0 && !sender.Has(driver.Disabled) && sender.Kind != screen.Field {
			variant(" empty", "Leave the form empty", nil)
		}
	}
}
