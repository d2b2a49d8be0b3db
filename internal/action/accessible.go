package action

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/waymark/waymark/internal/diag"
	"github.com/waymark/waymark/internal/driver"
)

var impacts = []string{"minor", "moderate", "serious", "critical"}

// wcagTags leave out axe-core's best practices, which are advice.
var wcagTags = []string{"wcag2a", "wcag2aa", "wcag21a", "wcag21aa"}

type accessibleCheck struct {
	On     on       `json:"on" file:"short,unnamed"`
	Impact string   `json:"impact" enum:"minor,moderate,serious,critical" doc:"The least impact that fails; minor by default."`
	Tags   []string `json:"tags" enum:"wcag2a,wcag2aa,wcag2aaa,wcag21a,wcag21aa,wcag22aa,best-practice,section508,EN-301-549,ACT" doc:"The rules to run; WCAG 2.1 A and AA by default."`
	Ignore []string `json:"ignore" doc:"Rules to pass over, by id."`
}

func (a *accessibleCheck) judge(ctx context.Context, env *Env, target *driver.Locator) error {
	page, err := capability[driver.Auditor](env, "audit accessibility")
	if err != nil {
		return err
	}
	if len(a.Tags) == 0 {
		a.Tags = wcagTags
	}
	violations, err := page.Audit(ctx, target, a.Tags, env.Timeout)
	var rules, details []string
	for _, each := range violations {
		if slices.Contains(a.Ignore, each.Rule) || slices.Index(impacts, each.Impact) < slices.Index(impacts, cmp.Or(a.Impact, "minor")) {
			continue
		}
		const mostElements = 3
		rules = append(rules, each.Rule)
		details = append(details, fmt.Sprintf("%s (%s): %s: %s", each.Rule, each.Impact, each.Help, strings.Join(each.Elements[:min(len(each.Elements), mostElements)], ", ")))
	}
	if err != nil || len(rules) == 0 {
		return err
	}
	return &diag.Error{Code: diag.Assertion, Message: "these accessibility rules are broken: " + strings.Join(rules, ", "), Candidates: details}
}
