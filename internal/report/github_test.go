package report

import (
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/waymark/waymark/internal/diag"
	"github.com/waymark/waymark/internal/result"
)

func annotated(flow result.Flow) string {
	var out strings.Builder
	NewPrinter(&out).Annotate(flow)
	return out.String()
}

func TestAnnotations(t *testing.T) {
	t.Setenv("GITHUB_WORKSPACE", "")
	t.Setenv("CLICOLOR_FORCE", "1")
	missed := &diag.Error{Message: "no Save", Place: diag.Place{File: "a.flow.yaml", Line: 4, Column: 5, Source: "- click: Save"}, Hint: "look"}
	soft := &diag.Error{Message: "wrong", Place: diag.Place{File: "_b.flow.yaml", Line: 9}}
	for name, each := range map[string]struct {
		flow result.Flow
		want string
	}{
		"a pass": {result.Flow{Status: result.Passed}, ""},
		"each failure once": {
			result.Flow{Name: "Buy", Row: 2, Status: result.Failed, Error: missed, Steps: []result.Step{{Error: missed}, {Error: missed}, {Error: soft}}},
			"::error file=a.flow.yaml,line=4,col=5,title=Buy (row 2)::no Save%0A  hint:       look\n::error file=_b.flow.yaml,line=9,title=Buy (row 2)::wrong\n",
		},
		"flaky": {
			result.Flow{Name: "Buy", Status: result.Flaky, EarlierErrors: diag.List{soft, nil, soft}},
			"::warning file=_b.flow.yaml,line=9,title=Buy is flaky::wrong\n",
		},
		"no place": {
			result.Flow{Name: "Buy", File: "a.flow.yaml", Status: result.Failed, Error: diag.New(diag.Environment, "no browser")},
			"::error file=a.flow.yaml,title=Buy::no browser\n",
		},
		"interrupted": {result.Flow{Status: result.Failed, Error: diag.New(diag.Interrupted, "stopped")}, ""},
		"escapes": {
			result.Flow{Name: "a,line=1::b\r\n%0A##[c]", File: "x,y.yaml", Status: result.Failed, Error: &diag.Error{Message: "5%0A\r\n::stop-commands::x ##[d]"}},
			`::error file=x%2Cy.yaml,title=a%2Cline=1%3A%3Ab\r\n%250A##\[c]::5%250A\r\n::stop-commands::x ##\[d]` + "\n",
		},
	} {
		if got := annotated(each.flow); got != each.want {
			t.Errorf("%s:\n got %q\nwant %q", name, got, each.want)
		}
	}
}

func TestAnAnnotationsPathStartsAtTheWorkspace(t *testing.T) {
	workspace := t.TempDir()
	folder := filepath.Join(workspace, "e2e")
	if err := os.Mkdir(folder, 0o700); err != nil {
		t.Fatal(err)
	}
	t.Chdir(folder)
	t.Setenv("GITHUB_WORKSPACE", workspace)
	for path, want := range map[string]string{
		"a.yaml": "e2e/a.yaml", filepath.Join(workspace, "b.yaml"): "b.yaml", "../../outside.yaml": "../../outside.yaml",
	} {
		got := annotated(result.Flow{Status: result.Failed, Error: &diag.Error{Place: diag.Place{File: path}}})
		if !strings.HasPrefix(got, "::error file="+want+",") {
			t.Errorf("%s gives %q, want the file %s", path, got, want)
		}
	}
}

func TestTextCannotStartACommandInTheLog(t *testing.T) {
	command := regexp.MustCompile(`(?m)^[\s\p{Z}\p{Cf}]*::|##\w*\[`)
	for _, hostile := range []string{"::error::forged", " \u00a0\u200b::error::forged", "a ###[error]forged", "##vso[task.complete]forged", ":"} {
		failure := &diag.Error{Message: "forged", Place: diag.Place{File: hostile}, Candidates: []string{"first", hostile}, Found: "first\n" + hostile}
		flow := result.Flow{Name: hostile, Error: failure, Steps: []result.Step{{File: hostile, Notes: []string{hostile}}}}
		var out strings.Builder
		printer := NewPrinter(&out)
		NewProgress(printer, false).FlowEnded(flow)
		printer.Errors(diag.List{failure})
		printer.Line("  %s", hostile)
		if found := command.FindString(out.String()); found != "" || !strings.Contains(out.String(), "forged") {
			t.Errorf("the output holds %q:\n%s", found, &out)
		}

		var document JSON
		document.Add(flow)
		out.Reset()
		var run result.Run
		if err := document.Write(&out, result.Summary{Errors: diag.List{failure}}); err != nil {
			t.Fatal(err)
		}
		if err := json.Unmarshal([]byte(out.String()), &run); err != nil || run.Flows[0].Name != hostile || command.MatchString(out.String()) {
			t.Errorf("the JSON has a command, or has changed the text (%v):\n%s", err, &out)
		}
	}
}

func TestTextThatIsNoCommandIsLeftAlone(t *testing.T) {
	const harmless = "nothing matches a::before or #list[open]\n"
	if got := withoutCommands(harmless); got != harmless {
		t.Errorf("got %q", got)
	}
}
