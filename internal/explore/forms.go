package explore

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/waymark/waymark/internal/atlas"
	"github.com/waymark/waymark/internal/driver"
	"github.com/waymark/waymark/internal/screen"
)

var valuesByType = map[string]string{
	"email": "explorer@example.test", "url": "https://example.test/", "tel": "5550100199", "password": "Explore-it-2-ways", "date": "2030-01-15",
	"time": "10:30", "datetime-local": "2030-01-15T10:30", "month": "2030-01", "week": "2030-W03",
}

// valuesByName are tried in order, on all that a field is called.
var valuesByName = []struct {
	pattern *regexp.Regexp
	value   string
}{
	{regexp.MustCompile(`e-?mail|邮箱`), valuesByType["email"]},
	{regexp.MustCompile(`phone|mobile|\btel\b|电话|手机`), valuesByType["tel"]},
	{regexp.MustCompile(`url|website|网址`), valuesByType["url"]},
	{regexp.MustCompile(`zip|post(al)?[ _-]?code|邮编`), "10115"},
	{regexp.MustCompile(`card[ _-]?n|cc-number`), "4242424242424242"},
	{regexp.MustCompile(`\bdate\b|birthday|日期`), valuesByType["date"]},
	{regexp.MustCompile(`amount|price|quantity|qty|number|\bage\b|count\b|金额|数量`), "2"},
	{regexp.MustCompile(`full[ _-]?name|your name|姓名`), "Sam Sample"},
	{regexp.MustCompile(`street|address|地址`), "1 Example Street"},
	{regexp.MustCompile(`city|town|城市`), "Springfield"},
}

var searches = regexp.MustCompile(`search|filter|find|query|(^| )q( |$)|搜索|查找|筛选`)

// A search is tried with a letter that most texts have, and with a word that none has.
const commonQuery, rareQuery = "e", "zqxjzq"

func (l *look) allNamesOf(field *screen.Control) string {
	return strings.ToLower(strings.Join([]string{
		field.Caption, field.Facts["type"], field.Facts["autocomplete"], l.Attribute(field.Node, "name"), l.Attribute(field.Node, "id"), l.Attribute(field.Node, "placeholder"),
	}, " "))
}

func (l *look) isSearch(field *screen.Control) bool {
	return field.Kind == screen.Field && searches.MatchString(l.allNamesOf(field))
}

func (l *look) valueFor(field *screen.Control, query string) string {
	facts := field.Facts
	value := valuesByType[facts["type"]]
	switch {
	case l.isSearch(field):
		return query
	case facts["type"] == "number":
		return cmp.Or(facts["min"], "1")
	case value != "" && facts["min"] != "":
		return max(value, facts["min"])
	}
	for _, each := range valuesByName {
		if value == "" && each.pattern.MatchString(l.allNamesOf(field)) {
			value = each.value
		}
	}
	value = cmp.Or(value, map[bool]string{true: "123456", false: "Sample"}[facts["inputmode"] == "numeric"])
	const longest = 1000
	if least, _ := strconv.Atoi(facts["minlength"]); len(value) < least && least <= longest {
		value += strings.Repeat(value[len(value)-1:], least-len(value))
	}
	if most, _ := strconv.Atoi(facts["maxlength"]); most > 0 && len(value) > most {
		value = value[:most]
	}
	return value
}

// filling gives a value to each of the fields that needs one.
func (l *look) filling(ctx context.Context, fields []*screen.Control, query string) (steps []atlas.Step) {
	chosen := map[string]bool{}
	for _, field := range fields {
		group := l.Attribute(field.Node, "name")
		chosen[group] = chosen[group] || field.Has(driver.Checked)
	}
	for _, field := range fields {
		group := l.Attribute(field.Node, "name")
		needsCheck := field.Kind == screen.Toggle && !field.Has(driver.Checked) && (field.Has(driver.Required) && field.Role != "radio" || field.Role == "radio" && !chosen[group])
		needsValue := !field.Has(driver.Filled) && (field.Kind == screen.Field || field.Kind == screen.Dropdown && field.Facts["option"] != "")
		if field.Has(driver.Disabled) || !needsCheck && !needsValue {
			continue
		}
		switch locator := l.name(ctx, field.Node); {
		case locator == nil:
		case needsCheck:
			steps, chosen[group] = append(steps, step("check", locator)), true
		case field.Kind == screen.Dropdown:
			steps = append(steps, step("select", locator.With("option", text(field.Facts["option"]), "")))
		default:
			steps = append(steps, step("fill", locator.With("value", text(l.valueFor(field, query)), "")))
		}
	}
	return steps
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
