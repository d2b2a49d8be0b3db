package report_test

import (
	"strings"
	"testing"

	"github.com/waymark/waymark/internal/diag"
	"github.com/waymark/waymark/internal/report"
	"github.com/waymark/waymark/internal/result"
)

const explainedHeal = `shop.flow.yaml:3: healed: {role: button, name: Sign in}
  was:        button "Sign in"
  now:        button "Log in"  score 86
  because:    same id; same form
  runner-up:  link "Register"  score 41
  edit:       - {role: button, name: Sign in}
              + {role: button, name: Log in}
`

func printed(t *testing.T, show func(*report.Printer)) string {
	t.Helper()
	t.Setenv("CLICOLOR_FORCE", "0")
	var out strings.Builder
	show(report.NewPrinter(&out))
	return out.String()
}

func terminal(t *testing.T, flows ...result.Flow) string {
	t.Helper()
	return printed(t, func(printer *report.Printer) {
		progress, counts := report.NewProgress(printer, false), map[result.Status]int{}
		for _, flow := range flows {
			progress.FlowEnded(flow)
			counts[flow.Status]++
		}
		progress.RunEnded(result.Summary{Counts: counts})
	})
}

func strictFlow() result.Flow {
	flow := healedFlow("Strict")
	flow.Status, flow.Error = result.Failed, diag.New(diag.Healed, "a locator was healed")
	return flow
}

func TestAHealIsExplainedOnceHoweverOftenItWasRepeated(t *testing.T) {
	flow := healedFlow("Mended")
	indented := "  " + strings.ReplaceAll(strings.TrimSpace(explainedHeal), "\n", "\n  ")
	for name, text := range map[string]string{
		"verdict": report.Verdict(flow),
		"strict":  report.Verdict(strictFlow()),
		"run":     printed(t, func(p *report.Printer) { p.Run(flow) }),
		"setup":   report.Verdict(result.Flow{Earlier: []result.Flow{{Part: result.Attempt, Earlier: []result.Flow{flow}}}}),
		"step":    strings.Replace(printed(t, func(p *report.Printer) { p.Step(flow.Steps[1]) }), "line 3:", "shop.flow.yaml:3:", 1),
	} {
		if !strings.Contains(text, indented) || strings.Count(text, "healed: ") != 1 {
			t.Errorf("%s:\n%s", name, text)
		}
	}
}

func TestTheSummaryOffersTheEditsThatCanBeWritten(t *testing.T) {
	unwritable := healedFlow("Unwritable")
	unwritable.Steps[1].Heals[0].Edit = ""
	for _, each := range []struct {
		flows      []result.Flow
		holds, end string
	}{
		{[]result.Flow{{Status: result.Passed}, healedFlow("A"), healedFlow("B")}, "1 passed, 2 healed in", "Run with --apply-heals to write 1 healed locator.\n"},
		{[]result.Flow{strictFlow()}, "0 passed, 1 failed in", "1 healed locator.\n"},
		{[]result.Flow{unwritable}, "change the locator by hand", "1 healed in 0 ms\n"},
	} {
		if text := terminal(t, each.flows...); !strings.Contains(text, each.holds) || !strings.HasSuffix(text, each.end) {
			t.Errorf("want %q and %q in:\n%s", each.holds, each.end, text)
		}
	}
}

func TestAHealIsAWarningAtItsLocatorsLine(t *testing.T) {
	t.Setenv("GITHUB_WORKSPACE", "")
	want := "::warning file=shop.flow.yaml,line=3,title=Strict was healed::" +
		strings.ReplaceAll(strings.TrimSpace(strings.TrimPrefix(explainedHeal, "shop.flow.yaml:3: ")), "\n", "%0A") + "\n" +
		"::error file=shop.flow.yaml,title=Strict::a locator was healed\n"
	if got := printed(t, func(p *report.Printer) { p.Annotate(strictFlow()) }); got != want {
		t.Errorf("got:\n%swant:\n%s", got, want)
	}
}

func TestAHealedCasePassesUnlessTheRunIsStrict(t *testing.T) {
	var junit report.JUnit
	junit.Add(healedFlow("Mended"))
	junit.Add(strictFlow())
	var out strings.Builder
	err := junit.Write(&out, result.Summary{Status: result.Failed})
	if text := out.String(); err != nil || !strings.Contains(text, `tests="2" failures="1" errors="0"`) ||
		!strings.Contains(text, `<failure type="healed"`) || strings.Count(text, "<system-out>shop.flow.yaml:3: healed:") != 2 {
		t.Errorf("%v:\n%s", err, text)
	}
}

func TestAHealsTextStaysText(t *testing.T) {
	const text = "a\x1b]0;title\a\n::error::forged ##[error] [[ATTACHMENT|secret]]"
	flow := result.Flow{File: text, Status: result.Healed, Steps: []result.Step{{Heals: []result.Heal{healOf(text)}}}}
	var junit report.JUnit
	junit.Add(flow)
	var cases strings.Builder
	err := junit.Write(&cases, result.Summary{})
	if _, output, _ := strings.Cut(cases.String(), "<system-out>"); err != nil || strings.Contains(output, "[[ATTACHMENT|") {
		t.Errorf("%v:\n%s", err, output)
	}
	shown := printed(t, func(p *report.Printer) { p.Annotate(flow) }) + terminal(t, flow)
	for _, acting := range []string{"\x1b", "\a", "\n::", "##["} {
		if strings.Contains(shown, acting) {
			t.Errorf("the output holds %q: %q", acting, shown)
		}
	}
}
